"""The buttons that fill in the whole target, from the catalog or from a stat block."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.building.creatures import creature_of
from gambeson_rules.catalog.enemies import enemy_of
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import TARGETS, Section
from gambeson_rules.character.editing import Change
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game.creature_target import can_be_a_target, enemy_targeted, targeted
from gambeson_rules.games import game_named
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, panel, row
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.taking import Taking


def target_buttons(session: Session) -> QWidget:
    document, game = session.document, session.document.game

    def facing(creature: Sheet) -> Change:
        return targeted(game, document.sheet, creature, document.catalog)

    def picked(found: Found) -> Change:
        if found.listing.section is Section.ENEMIES:
            return enemy_targeted(game, document.sheet, enemy_of(found.listing), document.catalog)
        return facing(creature_of(game, found.listing))

    def also_takes(other_game: str) -> bool:
        return can_be_a_target(game, game_named(other_game))

    taking = Taking(picked, "Make the target", takes_one=True)
    pick = partial(session.picker_wanted.emit, TARGETS, taking)
    paste = partial(session.block_wanted.emit, "target", facing, also_takes)
    buttons = (
        button("Pick a creature…", pick, "small"),
        button("Paste a stat block…", paste, "small"),
    )
    return panel(row(*buttons, STRETCH, spacing=TIGHT))
