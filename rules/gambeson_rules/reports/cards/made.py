"""The card of something that is being made, with what it would do for this character."""

from gambeson_rules.character.editing import edited, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.explaining import Row, in_units
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.reports.cards import card_for
from gambeson_rules.reports.cards.card import Card, blocks_of
from gambeson_rules.reports.comparing import differences


def made_card(game: Game, before: Sheet, after: Sheet, path: Path) -> Card:
    """The new entry is at `path` in `after`. A stance is compared as if it were on."""
    entry = value_at(after.character, path)
    card, title = card_for(after, entry, path), "What it would change"
    brought = []
    if isinstance(entry, Feature):
        brought = [
            Row("", each.title, f"From level {each.level}" if each.level else "")
            for each in value_at(after.character, path[:-1])
            if entry.brings(each)
        ]
        if not entry.active and entry.effects:
            after = game.compute(edited(after.character, (*path, "active"), True))
            title += ", switched on"
    changes = differences(before, after, shown=path)
    more = blocks_of(("Its spells", brought), (title, in_units(changes, before)))
    return card._replace(blocks=[*card.blocks, *more], notes="")
