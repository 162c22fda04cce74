"""The card of an item, and the line that stands for it in a list."""

from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.items import Ammunition, Armor, Critical, Item, Weapon
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.effect_index import AN_ITEM
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path
from gambeson_rules.inventory.carrying import pounds_of, pounds_text
from gambeson_rules.inventory.pricing import price
from gambeson_rules.reports.cards.card import (
    Card,
    Fact,
    KeyFact,
    blocks_of,
    facts_of,
    for_you,
    with_sign,
)
from gambeson_rules.reports.cards.effects import effect_sentences
from gambeson_rules.reports.cards.features import allowance, feature_line, left_text, pool_text
from gambeson_rules.text import capitalized, key, spaced
from gambeson_rules.upkeep.paying import stat_for

_LONGEST_TILE = 16


def item_card(sheet: Sheet, item: Item, path: Path) -> Card:
    hero, figures = sheet.hero, _figures(sheet, item, path)
    variants = item.variants if isinstance(item, Weapon) else ()
    effects = [Row("", capitalized(each)) for each in effect_sentences(hero, item, path)]
    effects += (Row("", v.title, "; ".join(effect_sentences(hero, v, path))) for v in variants)
    powers = [
        Row("", power.title, _power_text(sheet, item, path, place))
        for place, power in enumerate(item.features)
    ]
    return Card(
        item.title,
        capitalized(_kind(sheet, item)),
        [each for each in figures if len(each.text) <= _LONGEST_TILE],
        item.summary,
        [*(each for each in figures if len(each.text) > _LONGEST_TILE), *_facts(sheet, item, path)],
        for_you(effects) + blocks_of(("Powers", powers)),
    )


def item_line(sheet: Sheet, item: Item, path: Path) -> str:
    """The line is empty if the item has no numbers."""
    said = effect_sentences(sheet.hero, item, path, briefly=True)
    if strike := _strike(sheet, path):
        in_some_cases = item.updated(effects=tuple(e for e in item.effects if e.situation))
        said = [
            strike.damage_stat.text,
            *effect_sentences(sheet.hero, in_some_cases, path, briefly=True),
        ]
    elif isinstance(item, Weapon | Ammunition) and item.damage:
        said.insert(0, _own_dice(sheet, item))
    elif isinstance(item, Armor):
        said.insert(0, f"{with_sign(item.bonus + item.enhancement)} {sheet.main_defense.label}")
    for place, power in enumerate(item.features):
        at = path and (*path, "features", place)
        does = feature_line(sheet, power, at) if len(item.features) == 1 else power.title
        said += [does, left_text(sheet, power, at) if power.uses.count else ""]
    return "; ".join(filter(None, (*said, _charges(sheet, item, path))))


def _strike(sheet: Sheet, path: Path) -> Strike | None:
    return next((each for each in sheet.strikes if each.wielded.path == path), None)


def _own_dice(sheet: Sheet, item: Weapon | Ammunition) -> str:
    return dice_in_words(sheet.hero.worked_out(item.damage, scope=AN_ITEM))


def _kind(sheet: Sheet, item: Item) -> str:
    if isinstance(item, Weapon):
        style = sheet.hero.book.weapons.styles[item.style].label
        return f"{style} weapon" + ", two-handed" * item.two_handed
    if isinstance(item, Armor) and item.category:
        worn_as = sheet.hero.book.as_worn(item).category
        return f"{item.category} {item.kind}" + f", worn as {worn_as}" * (worn_as != item.category)
    return f"{item.kind}, {spaced(item.slot)} slot" if item.slot else item.kind


def _figures(sheet: Sheet, item: Item, path: Path) -> list[Fact]:
    if isinstance(item, Armor):
        worn = sheet.hero.book.as_worn(item)
        return facts_of(
            (sheet.main_defense.short_label, with_sign(worn.bonus + worn.enhancement)),
            ("Most Dex", worn.max_dex is not None and with_sign(worn.max_dex)),
            ("Checks", worn.check_penalty and with_sign(-worn.check_penalty)),
            ("Spell failure", worn.spell_failure and f"{worn.spell_failure}%"),
            ("Needs Str", worn.strength),
        )
    if not isinstance(item, Weapon | Ammunition):
        return []
    critical = ""
    if isinstance(item, Weapon) and item.critical:
        threshold, multiplier = Critical.read(item.critical)
        critical = f"{threshold}–20/" * (threshold < 20) + f"×{multiplier}"
    if strike := _strike(sheet, path):
        return facts_of(("To hit", strike.attack_stat.text), ("Damage", strike.damage_stat.text))
    return facts_of(
        ("Damage dice", item.damage and _own_dice(sheet, item)),
        ("Enhancement", item.enhancement and with_sign(item.enhancement)),
        ("Critical", critical),
    )


def _facts(sheet: Sheet, item: Item, path: Path) -> list[Fact]:
    facts, strike = [], _strike(sheet, path)
    if isinstance(item, Weapon):
        versatile = item.hit.versatile and sheet.hero.worked_out(item.hit.versatile, scope=AN_ITEM)
        distances = "/".join(map(str, item.range))
        facts = facts_of(
            ("In use", strike and " · ".join(strike.details)),
            ("Damage type", item.hit.damage_type),
            ("In two hands", versatile and dice_in_words(versatile)),
            KeyFact("Range", f"{distances} ft" if distances and not strike else ""),
            ("Reach", item.aim.reach and not strike and f"{item.aim.reach} ft"),
            ("Capacity", item.firearm.capacity),
            ("Misfires up to", not strike and item.firearm.misfire),
            ("Properties", ", ".join(spaced(t) for t in item.tags if t not in key(item.name))),
        )
    return facts + facts_of(
        ("Uses", _charges(sheet, item, path)),
        ("Material", item.material and spaced(item.material).capitalize()),
        ("Number", item.quantity > 1 and item.quantity),
        ("Weight", pounds_text(pounds_of(sheet.hero, item.updated(quantity=1)))),
        ("Price", price(item, sheet.hero)),
    )


def _charges(sheet: Sheet, item: Item, path: Path) -> str:
    said = []
    for effect in (each for each in item.effects if each.target.startswith(POOLS)):
        stat = stat_for(sheet, path, effect.target)
        if path and stat in sheet.hero.rules:
            said.append(pool_text(sheet, stat))
        elif isinstance(effect.value, int):
            said.append(allowance(effect.target, effect.value))
    return ", ".join(dict.fromkeys(said))


def _power_text(sheet: Sheet, item: Item, path: Path, place: int) -> str:
    power, at = item.features[place], path and (*path, "features", place)
    does = capitalized(feature_line(sheet, power, at)) or power.summary
    return " · ".join(filter(None, (does, left_text(sheet, power, at) if power.uses.count else "")))
