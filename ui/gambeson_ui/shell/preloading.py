"""Loads the code that every evening needs, so that no first click has to wait for it."""

from collections.abc import Iterator
from importlib import import_module

from gambeson_rules.character.character import Character
from gambeson_rules.character.items import KINDS

_MODULES = (
    "sheet.last_roll",
    "sheet.look",
    "widgets.entry_card",
    "widgets.grouped_list",
    "pages.gear",
    "pages.entries",
    "pages.spells",
    "pages.build",
    "dialogs.roll_dialog",
    "dialogs.palette",
    "dialogs.level_up",
)
"""None loads numpy or an importer, which take much memory and which many players never need."""


def preload() -> Iterator[None]:
    """What opening a character needs comes first, since the player may still be choosing one."""
    import_module("gambeson_ui.pages.play")
    yield
    Character.model_rebuild()
    yield
    for kind in KINDS.values():
        kind.model_rebuild()
        yield
    for name in _MODULES:
        import_module(f"gambeson_ui.{name}")
        yield
