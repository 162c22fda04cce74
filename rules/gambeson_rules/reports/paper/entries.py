"""A character's lists on paper: features, spells, gear, ammunition and coins."""

from gambeson_rules.building.creatures import creature_rows
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import COINS, Ammunition, Item, Weapon
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.inventory.carrying import LOAD_STATS, pounds_of, pounds_text
from gambeson_rules.magic.preparing import shelves
from gambeson_rules.reports.cards import card_for
from gambeson_rules.reports.cards.card import Card, ForYou, KeyFact
from gambeson_rules.reports.cards.effects import effect_sentences
from gambeson_rules.reports.paper.outline import Boxes, Column, Row, Table
from gambeson_rules.reports.paper.typed import typed_into, typed_into_feature
from gambeson_rules.upkeep.timing import time_text


def features(sheet: Sheet) -> list[Table]:
    rows: dict[str, list[Row]] = {"Conditions": [], "Features": []}
    for path, each in sheet.hero.effects.features:
        if not each.is_cast_by_holder:
            row = Row((_feature_title(sheet, each),), _rules_text(sheet, path, each), each.active)
            rows["Conditions" if each.category == Category.CONDITION else "Features"].append(row)
    return [Table(title, (Column(),), own, "on") for title, own in rows.items()]


def _known_spells(sheet: Sheet) -> list[tuple[Path, Feature]]:
    features = sheet.hero.effects.features
    known = [(at, each) for at, each in features if each.is_cast_by_holder]
    return sorted(known, key=lambda each: (each[1].casting.spell_level or 0, each[1].title))


def spell_cards(sheet: Sheet) -> list[Card]:
    return [card_for(sheet, spell.at_rest, path) for path, spell in _known_spells(sheet)]


def spells(sheet: Sheet) -> Table:
    rows = [
        Row(
            (
                _feature_title(sheet, each) + _holder(sheet, path),
                "" if each.casting.spell_level is None else str(each.casting.spell_level),
            ),
            _rules_text(sheet, path, each),
            each.active,
        )
        for path, each in _known_spells(sheet)
    ]
    return Table("Spells", (Column(), Column("Level", is_figure=True)), rows, "on")


def _holder(sheet: Sheet, path: Path) -> str:
    return f" · {sheet.character.items[int(path[1])].title}" if path[0] == "items" else ""


def prepared(sheet: Sheet) -> Table:
    rows = [
        Row((each.title, shelf.stat.room.title), on=not each.prepared.used)
        for shelf in shelves(sheet)
        for each in shelf.spells
    ]
    return Table("Prepared", (Column(), Column()), rows, "ready")


def companions(sheet: Sheet) -> Table:
    rows = []
    for companion in sheet.companions:
        name, *others = creature_rows(companion)
        lines = (
            f"{row.figure} {row.text} {row.note and f'· {row.note}'}".strip() for row in others
        )
        rows.append(Row((name.text,), sheet.worded("\n".join([name.note, *lines]))))
    return Table("Companions", (Column(),), rows)


def gear(sheet: Sheet, game: Game) -> Table:
    """What is in a container follows it."""
    items = list(sheet.character.gear())
    containers_of = sheet.hero.effects.containers_of
    places = {id(item): place for place, (_, item) in enumerate(items)}

    def address(item: Item) -> list[int]:
        return [places[id(each)] for each in (*reversed(containers_of(item)), item)]

    rows = [_item_row(sheet, game, *each) for each in sorted(items, key=lambda e: address(e[1]))]
    return Table("Gear", (Column(), Column("Qty"), Column("Each")), rows, "equipped")


def ammunition(sheet: Sheet) -> Table:
    rows = [
        Row((item.title, str(item.quantity)), boxes=Boxes(item.quantity, item.quantity))
        for item in sheet.character.items
        if isinstance(item, Ammunition)
    ]
    return Table("Ammunition", (Column(), Column(is_figure=True)), rows)


def purse(sheet: Sheet) -> Table:
    coins = sheet.character.coins
    rows = [Row((name, f"{coins[coin]:,}")) for coin, name in COINS.items() if coins.get(coin)]
    loads = [sheet.stats[name] for name in LOAD_STATS if name in sheet.hero.rules]
    rows += [Row((stat.label, stat.text)) for stat in loads]
    return Table("Coins and load" if loads else "Coins", (Column(), Column(is_figure=True)), rows)


def _feature_title(sheet: Sheet, feature: Feature) -> str:
    left = feature.running.rounds_left
    states = [] if left is None else [time_text(sheet, left)]
    if feature.running.concentrating:
        states.append("concentrating")
    return " · ".join([feature.title, *(states if feature.active else ())])


def _item_row(sheet: Sheet, game: Game, path: Path, item: Item) -> Row:
    holders = sheet.hero.effects.containers_of(item)
    states = [f"In {holder.title}" for holder in holders[:1]]
    if item.place.left_behind:
        states.append("Left behind")
    states += [
        label for name, label in game.conditions.of_items.items() if item.conditions.get(name)
    ]
    variants = item.variants if isinstance(item, Weapon) else ()
    said = ((each, effect_sentences(sheet.hero, each, path)) for each in variants)
    notes = [
        " · ".join(states),
        typed_into(sheet, item),
        _rules_text(sheet, path, item),
        *(
            sheet.worded(f"{v.title}: {'; '.join(filter(None, (*does, v.notes)))}")
            for v, does in said
        ),
    ]
    weight = pounds_text(pounds_of(sheet.hero, item.updated(quantity=1)))
    cells = (item.title, str(item.quantity), sheet.worded(weight))
    return Row(cells, "\n".join(filter(None, notes)), item.equipped, depth=len(holders))


def _rules_text(sheet: Sheet, path: Path, entry: Item | Feature) -> str:
    """Joins the summary, numbers and notes. Room is short, so the facts share a line."""
    card = card_for(sheet, _as_printed(entry), path)
    told = [each.text for each in card.facts if isinstance(each, KeyFact)]
    is_resisted = isinstance(entry, Feature) and entry.spell.resisted
    facts = ", ".join([*told, *["spell resistance applies"] * is_resisted])
    numbers = (row.text for each in card.blocks if isinstance(each, ForYou) for row in each.rows)
    typed = typed_into_feature(sheet, path, entry) if isinstance(entry, Feature) else ""
    about = f"{card.summary} ({facts})".strip() if facts else card.summary
    return "\n".join(filter(None, (about, ". ".join(numbers), typed, sheet.worded(card.notes))))


def _as_printed(entry: Item | Feature) -> Item | Feature:
    """Drops effects that are always on, since the sheet's numbers and the summary have them."""
    if isinstance(entry, Feature):
        entry = entry.at_rest
    if not entry.summary or (
        isinstance(entry, Feature) and (entry.is_switched or not entry.active)
    ):
        return entry
    return entry.model_copy(update={"effects": tuple(e for e in entry.effects if e.tick)})
