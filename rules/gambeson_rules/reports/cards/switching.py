"""The part of a card that tells what switching its entry would change."""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import applied, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.engine.explaining import Row, in_units
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.playing import switched
from gambeson_rules.reports.cards.card import Block, blocks_of
from gambeson_rules.reports.comparing import differences


def if_switched(game: Game, sheet: Sheet, path: Path, catalog: Catalog) -> list[Block]:
    """There is no block if no number would change."""
    entry = value_at(sheet.character, path)
    if not isinstance(entry, Item | Feature):
        return []
    try:
        after = game.compute(applied(sheet.character, switched(game, sheet, path, catalog)))
        rows = differences(sheet, after)
    except RulesError as error:
        rows = [Row("", error.cause)]
    return blocks_of((_heading(entry), in_units(rows, sheet)))


def _heading(entry: Item | Feature) -> str:
    if isinstance(entry, Item):
        return "If you take it off" if entry.equipped else "If you equip it"
    if entry.is_on:
        return "If you end it" if entry.is_switched else "Without it"
    return "If you cast it on yourself" if entry.is_spell else "If you switch it on"
