"""The lists that every layout has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import (
    AT_WILL,
    BOOKKEEPING,
    DIFFERENCE,
    PASSING,
    Category,
    Feature,
)
from gambeson_rules.character.items import COINS, Armor, Gear, Item
from gambeson_rules.character.values import CREATURE_TYPES
from gambeson_rules.dice.printing import bare_dice
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import spell_dc
from gambeson_rules.engine.standard_stats import size_of
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import HURLED
from gambeson_rules.errors import Path
from gambeson_rules.text import key, signed, spaced
from gambeson_rules.upkeep.health import protections

Lines = Iterator[str | None]
"""A layout yields None for a line that has nothing to say."""
_BARE_HANDS = ("1d2", "1d3")
_FOR_BUILDING = {
    *("ability_increases", "class_skill", "extra_slot", "feats", "known", "proficient"),
    *("skill_points", "suspends_waived"),
}
"""Effects on these say what a character may pick, and the block lists the picks themselves."""
_ASIDE = re.compile(r"(\([^()\[\]]*\))|[,;()\[\]]")


def listable(name: str) -> str:
    """Removes the commas and stray brackets from a name, which would break up its list."""
    return " ".join(_ASIDE.sub(lambda found: found[1] or " ", name).split())


def line(label: str, entries: Iterable[str], joint: str = ", ", end: str = "") -> str | None:
    text = joint.join(filter(None, entries))
    return f"{label} {text}{end}" if text.strip() else None


def size(sheet: Sheet) -> str:
    return size_of(sheet.hero).capitalize()


def creature_type(sheet: Sheet) -> str:
    """Racial Hit Dice are levels in a creature's type. Without any, a racial trait may tell."""
    character = sheet.character
    traits = character.ancestry.features if character.ancestry else ()
    names = (each.name.lower() for each in (*character.classes, *traits))
    return next((each for each in names if each in CREATURE_TYPES), "humanoid")


def classes(sheet: Sheet) -> str:
    """Such as "Fighter (Archer) 5/Rogue 2"."""

    def title(levels: ClassLevels) -> str:
        picks = ", ".join(listable(re.sub("[()]", "", each.name)) for each in levels.subclasses)
        return f"{listable(levels.name) or 'Adventurer'} {picks and f'({picks}) '}{levels.level}"

    return "/".join(title(each) for each in sheet.character.classes if each.level)


def hit_points(sheet: Sheet) -> str:
    """Such as "12/20" for someone who is wounded."""
    most = sheet.stats["max_hp"].value
    return f"{sheet.hit_points}/{most}" if 0 <= sheet.hit_points < most else str(most)


def hit_dice(sheet: Sheet, space: str = "") -> str:
    """Such as "2d12+4d10+18"."""
    dice: Counter[str] = Counter()
    for each in sheet.hero.classes:
        dice[each.hit_dice] += each.level
    terms = [f"{number}{die}" for die, number in dice.items() if number and die.startswith("d")]
    diceless = tuple(each.updated(hit_dice="") for each in sheet.character.classes)
    rest = Hero(sheet.character.updated(classes=diceless), sheet.hero.book).value("max_hp")
    return f"{space}+{space}".join(terms) + added(rest, space) if terms else ""


def added(number: int, space: str = "") -> str:
    return f"{space}{signed(number)[0]}{space}{abs(number)}" if number else ""


def _own_features(sheet: Sheet) -> list[Feature]:
    """Leaves out the powers of items, and the features that the game makes for itself."""
    return [each for path, each in sheet.character.reached_features() if path[0] != "items"]


def _is_feat(feature: Feature) -> bool:
    """A stance does not say whether it is a feat, but its catalog entry does."""
    source = feature.source.id if feature.source else ""
    return feature.category == Category.FEAT or source.startswith(f"{Category.FEAT}.")


def _titles(features: Iterable[Feature]) -> list[str]:
    """A number in brackets says how often it was taken."""
    counts = Counter(listable(e.name if e.asks == "number" else e.title) for e in features)
    return [name if count == 1 else f"{name} ({count})" for name, count in counts.items()]


def feats(sheet: Sheet) -> list[str]:
    return sorted(_titles(filter(_is_feat, sheet.character.features)))


def traits(sheet: Sheet) -> list[str]:
    return _titles(each for each in sheet.character.features if each.category == Category.TRAIT)


def class_options(sheet: Sheet) -> list[str]:
    """What was picked from a pool, as rage powers and invocations are."""
    picks = (each for each in sheet.character.features if each.pools and not _is_feat(each))
    return _titles(each for each in picks if each.category != Category.TRAIT)


def qualities(sheet: Sheet) -> list[str]:
    """What race and classes give, and whatever else no other list has."""

    def is_listed_elsewhere(feature: Feature) -> bool:
        is_a_pick = feature.pools or _is_feat(feature) or feature.category == Category.TRAIT
        is_bookkeeping = feature.category in (*PASSING, Category.INCREASE, Category.OWN_NUMBER)
        is_bookkeeping |= not {DIFFERENCE, BOOKKEEPING}.isdisjoint(feature.tags)
        is_bookkeeping |= _only_builds(feature)
        is_own = any(feature is each for each in sheet.character.features)
        return feature.is_spell or is_bookkeeping or bool(is_a_pick and is_own)

    def title(feature: Feature) -> str:
        uses = _uses(sheet, feature)
        return listable(feature.title) + f" ({uses} uses)" * (uses > 1)

    own = (each for each in _own_features(sheet) if each.active or each.is_switched)
    return list(dict.fromkeys(title(each) for each in own if not is_listed_elsewhere(each)))


def _only_builds(feature: Feature) -> bool:
    targets = {each.target.partition(".")[0] for each in feature.effects}
    return bool(targets) and targets <= _FOR_BUILDING and not (feature.choice or feature.payer)


def _uses(sheet: Sheet, feature: Feature) -> int:
    return sum(stat.value for stat in sheet.group("uses") if key(stat.name) == key(feature.pool))


def running(sheet: Sheet) -> list[str]:
    """What is switched on, and so is in the block's numbers."""

    def title(feature: Feature) -> str:
        cast_at = feature.casting.caster_level
        return listable(feature.title) + (f" (CL {cast_at})" if cast_at else "")

    return [
        title(each)
        for _, each in sheet.character.reached_features()
        if each.active
        and (each.is_switched or each.category in PASSING)
        and any(not effect.target.startswith(POOLS) for effect in each.effects)
    ]


def skills(sheet: Sheet) -> list[Stat]:
    """Lists the skills that are trained, or that differ from their ability's modifier."""
    trained = {stat.name for stat in sheet.listed("skill")}

    def stands_out(stat: Stat) -> bool:
        rule = stat.rule
        if not rule or not rule.ability or rule.needs_training:
            return False
        return stat.value != sheet.hero.named(rule.ability)

    listed = (stat for stat in sheet.group("skill") if stat.name in trained or stands_out(stat))
    return sorted(listed, key=lambda stat: stat.label)


def bonuses(stats: Iterable[Stat]) -> list[str]:
    return [f"{listable(stat.label)} {signed(stat.value)}" for stat in stats]


def guarded(sheet: Sheet, family: str) -> list[tuple[str, int]]:
    """The protections of one family: what each is against, and how much."""
    return [(listable(spaced(harm)), stat.value) for harm, stat in protections(sheet, family)]


def gear(sheet: Sheet) -> list[str]:
    """What is in use comes first, and the coins last."""

    def title(item: Item) -> str:
        name = listable(_upright(item.title) if item.source else item.title)
        own = {key(effect.target) for effect in item.effects}
        for stat in sheet.family("charges"):
            name += f" ({sheet.left(stat.name)} charges)" * (key(stat.name) in own)
        name += f" ({item.quantity})" * (item.quantity != 1)
        is_for_wearing = isinstance(item, Armor) or (isinstance(item, Gear) and item.effects)
        return f"{name} (stowed)" if is_for_wearing and not item.equipped else name

    items = sorted((item for _, item in sheet.character.gear()), key=lambda e: not e.equipped)
    coins = sheet.character.coins
    purse = (f"{coins[coin]} {coin}" for coin in COINS if coins.get(coin))
    return [*(title(each) for each in items if each.quantity), *purse]


def _upright(name: str) -> str:
    """Such as "Hempen Rope (50 feet)" for "Rope, Hempen (50 feet)"."""
    bare, bracket, aside = name.partition(" (")
    noun, *kinds = bare.split(", ")
    lead, of, noun = noun.rpartition(" of ")
    return f"{lead}{of}{' '.join((*kinds[::-1], noun))}{bracket}{aside}"


def strikes(sheet: Sheet) -> list[Strike]:
    """Bare hands are listed if they are trained, or if there is no melee weapon."""
    own = [each for each in sheet.strikes if each.wielded.variant != HURLED]
    own = [each for each in own if not each.wielded.is_second_attack]
    is_armed = any(not is_ranged(each) for each in own)
    return [*own, *(each for each in sheet.unarmed if not is_armed or _is_improved(each))]


def _is_improved(unarmed: Strike) -> bool:
    return any(str(dice) not in _BARE_HANDS for dice in unarmed.own_dice)


def is_ranged(strike: Strike) -> bool:
    return strike.wielded.scope.has("ranged")


def weapon_name(strike: Strike) -> str:
    weapon, variant = strike.wielded.weapon, strike.wielded.variant
    way = f" ({weapon.variants[variant].title})" if isinstance(variant, int) else ""
    return listable(weapon.title + way)


def damage(strike: Strike, space: str = "") -> tuple[str, str]:
    """The weapon's dice with the bonus, and the other dice, such as " plus 1d6 fire"."""
    dice = list(map(bare_dice, strike.damage.dice))
    if not strike.own_dice:
        own = str(max(0, strike.damage.value))
    else:
        own = dice.pop(0).partition(" ")[0] + added(strike.damage.value, space)
    return own, "".join(f" minus {e[1:]}" if e.startswith("-") else f" plus {e}" for e in dice)


class Repertoire(NamedTuple):
    """One class's spells, or those that no class casts."""

    caster: ClassLevels | None
    by_level: dict[int, list[Feature]]


def repertoires(sheet: Sheet) -> Iterator[Repertoire]:
    casters = sheet.character.casters()
    by_name = {key(each.name): each for each in casters}
    lists: dict[str, dict[int, list[Feature]]] = defaultdict(lambda: defaultdict(list))
    for spell in sorted(_own_features(sheet), key=lambda each: each.name):
        if spell.is_cast_by_holder:
            level = spell.casting.spell_level
            owner = key(spell.casting.cast_as or (casters[0].name if casters else ""))
            is_innate = level is None or owner not in by_name or spell.uses.count
            is_innate = is_innate or AT_WILL in spell.tags
            lists["" if is_innate else owner][level or 0].append(spell)
    for owner, by_level in sorted(lists.items()):
        yield Repertoire(by_name.get(owner), dict(sorted(by_level.items())))


def by_uses(sheet: Sheet, innate: Repertoire) -> dict[str, list[str]]:
    """Spells that take no slot, under such as "At will" and "3/day"."""
    lists = defaultdict(list)
    for spell in (each for spells in innate.by_level.values() for each in spells):
        uses = _uses(sheet, spell)
        lists[f"{uses}/day" if uses else "At will"].append(with_dc(sheet, spell))
    return lists


def spell_name(spell: Feature) -> str:
    return listable(spell.name).lower()


def with_dc(sheet: Sheet, spell: Feature, times: int = 1) -> str:
    """Such as "web (2, DC 17)"."""
    asides = [str(times)] * (times > 1)
    if spell.impact.save:
        paths = sheet.hero.once(_paths_of_spells)
        asides.append(f"DC {spell_dc(sheet.hero, paths.get(id(spell), ()), spell.at_rest).value}")
    return spell_name(spell) + f" ({', '.join(asides)})" * bool(asides)


def _paths_of_spells(hero: Hero) -> dict[int, Path]:
    return {id(each): path for path, each in hero.effects.features if each.is_spell}


def slots(sheet: Sheet, level: int, *owners: str) -> int:
    rooms = ((stat.room, stat.value) for stat in sheet.listed("slots"))
    return sum(n for room, n in rooms if room.level == level and any(map(room.is_of, owners)))


def ordinal(number: int) -> str:
    is_teen = number % 100 // 10 == 1
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
