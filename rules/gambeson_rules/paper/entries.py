"""A character's lists on paper: features, spells, gear, ammunition and coins."""

from collections.abc import Iterator

from gambeson_rules.character.effects import Entry, Feature
from gambeson_rules.character.items import COINS, Ammunition, Item, Weapon
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.games.game import Game
from gambeson_rules.paper.outline import Boxes, Column, Row, Table
from gambeson_rules.play.timing import time_text


def features(sheet: Sheet, game: Game) -> Table:
    rows = [
        Row((_feature_title(each),), _rules_text(sheet, game, each), each.active)
        for each in _features_of(sheet)
        if not each.is_spell
    ]
    return Table("Features", (Column(),), rows, "on")


def spells(sheet: Sheet, game: Game) -> Table:
    known = [each for each in _features_of(sheet) if each.is_spell]
    rows = [
        Row(
            (_feature_title(each), "" if each.spell_level is None else str(each.spell_level)),
            _rules_text(sheet, game, each),
            each.active,
        )
        for each in sorted(known, key=lambda spell: (spell.spell_level or 0, spell.title))
    ]
    return Table("Spells", (Column(), Column("Level", is_figure=True)), rows, "on")


def gear(sheet: Sheet, game: Game) -> Table:
    """What is in a container follows it."""
    items, containers_of = sheet.character.items, sheet.hero.effects.containers_of
    places = {id(item): place for place, item in enumerate(items)}

    def address(item: Item) -> list[int]:
        return [places[id(each)] for each in (*reversed(containers_of(item)), item)]

    rows = [_item_row(sheet, game, item) for item in sorted(items, key=address)]
    return Table("Gear", (Column(), Column("Qty"), Column("Each")), rows, "equipped")


def ammunition(sheet: Sheet) -> Table:
    rows = [
        Row((item.title, str(item.quantity)), boxes=Boxes(item.quantity, item.quantity))
        for item in sheet.character.items
        if isinstance(item, Ammunition)
    ]
    return Table("Ammunition", (Column(), Column(is_figure=True)), rows)


def purse(sheet: Sheet, game: Game) -> Table:
    coins = sheet.character.coins
    rows = [Row((name, f"{coins[coin]:,}")) for coin, name in COINS.items() if coins.get(coin)]
    loads = [sheet.stats[name] for name in game.purse.shows] if game.purse else []
    rows += [Row((stat.label, stat.text)) for stat in loads]
    return Table("Coins and load" if loads else "Coins", (Column(), Column(is_figure=True)), rows)


def _features_of(sheet: Sheet) -> Iterator[Feature]:
    return (each for _, each in sheet.character.reached_entries() if isinstance(each, Feature))


def _feature_title(feature: Feature) -> str:
    states = [] if feature.rounds_left is None else [time_text(feature.rounds_left)]
    states += ["concentrating"] * feature.concentrating
    return " · ".join([feature.title, *(states if feature.active else ())])


def _item_row(sheet: Sheet, game: Game, item: Item) -> Row:
    holders = sheet.hero.effects.containers_of(item)
    states = [f"In {holder.title}" for holder in holders[:1]] + ["Left behind"] * item.left_behind
    states += [label for name, label in game.item_conditions.items() if item.conditions.get(name)]
    variants = item.variants if isinstance(item, Weapon) else ()
    notes = [
        " · ".join(states),
        _rules_text(sheet, game, item),
        *(f"{each.title}: {sheet.worded(each.notes)}" for each in variants if each.notes.strip()),
    ]
    pounds = f"{item.weight:f}".rstrip("0").rstrip(".")
    cells = (item.title, str(item.quantity), sheet.worded(f"{pounds} lb") if item.weight else "")
    return Row(cells, "\n".join(filter(None, notes)), item.equipped, depth=len(holders))


def _rules_text(sheet: Sheet, game: Game, entry: Entry) -> str:
    return sheet.worded(entry.notes.strip())
