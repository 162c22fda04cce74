"""Loads the code that every evening needs, so that no first click has to wait for it."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from gambeson_rules.character.character import Character
from gambeson_rules.character.items import KINDS
from gambeson_rules.games import GAMES, game_named
from gambeson_ui.loading import load

_MODULES = (
    "pages.turn.actions",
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


def preload(is_choosing: Callable[[], bool]) -> Iterator[None]:
    """What opening a character needs comes first, and while none is open that is every game."""
    load("pages.play")
    yield
    Character.model_rebuild()
    yield
    for kind in KINDS.values():
        kind.model_rebuild()
        yield
    for game in takewhile(lambda _: is_choosing(), list(GAMES)):
        game_named(game)
        yield
    for name in _MODULES:
        load(name)
        yield
