"""What a turn looks up without acting: skills, the body's numbers, and what is in hand."""

from typing import NamedTuple

from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.items import Ammunition, Armor, Gear, Item, Weapon
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import Notation
from gambeson_rules.errors import Path
from gambeson_rules.upkeep.timing import running

Held = list[tuple[Path, Item]]
_FEWEST_SKILLS = 6
_A_BURDEN = 20
"""In pounds: gear this heavy is worth dropping in a fight."""


class Ability(NamedTuple):
    score: Stat
    modifier: Stat
    """The score itself, in a game whose scores are modifiers."""
    check: Stat | None


def abilities_of(sheet: Sheet) -> list[Ability]:
    stats = sheet.stats
    return [
        Ability(stats[name], stats.get(f"{name}_mod", stats[name]), stats.get(f"check.{name}"))
        for name in sheet.hero.book.abilities
    ]


def skills_that_matter(sheet: Sheet) -> list[Stat]:
    """The trained ones, the best first. If those are few, the best that need no training follow."""
    trained = sorted(sheet.listed("skill"), key=lambda stat: -stat.value)
    others = [stat for stat in sheet.group("skill") if stat not in trained]
    others = [stat for stat in others if not (stat.rule and stat.rule.needs_training)]
    others.sort(key=lambda stat: -stat.value)
    return trained + others[: max(0, _FEWEST_SKILLS - len(trained))]


def body_numbers(sheet: Sheet) -> list[Stat]:
    """Speeds and other distances first."""
    others = sorted(sheet.group("other"), key=lambda stat: not stat.form.unit)
    protections = (*sheet.group("resistance"), *sheet.listed("protection"))
    return [*others, *sheet.group("maneuver"), *protections, *sheet.group("casting")]


def body_numbers_that_matter(sheet: Sheet) -> list[Stat]:
    """Leaves out the casting stats, and any penalty or chance that is 0."""

    def matters(stat: Stat) -> bool:
        if stat.group == "casting" or stat.rule is None:
            return False
        if stat.name == "spell_failure" and not any(c.arcane for c in sheet.character.classes):
            return False
        if stat.rule.lacking and stat.rule.lacking(sheet.hero) and not sheet.is_overridden(stat):
            return False
        is_a_bonus = stat.rule.rolled and stat.form is Notation.SIGNED
        return bool(stat.value or stat.form.unit or stat.rule.names or is_a_bonus)

    return list(filter(matters, body_numbers(sheet)))


def senses_text(sheet: Sheet) -> str:
    """It names the features that are on and have the tag "sense"."""
    names = [each.title for _, each in running(sheet) if "sense" in each.tags]
    return f"Senses: {', '.join(dict.fromkeys(names))}" if names else ""


def _carried(sheet: Sheet) -> Held:
    return [(path, item) for path, item in sheet.character.gear() if not item.place.left_behind]


def arms_of(sheet: Sheet) -> Held:
    """Armor and shields, and then the weapons that are not part of the body."""
    gear = _carried(sheet)
    weapons = [(at, e) for at, e in gear if isinstance(e, Weapon) and not e.grip.granted_by]
    return [*(each for each in gear if isinstance(each[1], Armor)), *weapons]


def switchable_gear(sheet: Sheet) -> Held:
    """What else is put on or dropped in play: not a rope, and not a wand that is at hand."""

    gear = _carried(sheet)
    kinds_of_ammunition = sum(isinstance(item, Ammunition) for _, item in gear)

    def matters(item: Item) -> bool:
        if not isinstance(item, Gear):
            return isinstance(item, Ammunition) and (kinds_of_ammunition > 1 or not item.equipped)
        bears = any(not each.target.startswith(POOLS) for each in item.effects)
        is_stowed = item.features and not item.equipped
        return bool(bears or item.slot or is_stowed or item.weight >= _A_BURDEN)

    return [(path, item) for path, item in gear if matters(item)]
