"""Using up what runs out: actions, uses, charges, spell slots and hit dice."""

from collections.abc import Mapping

from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import Path
from gambeson_rules.text import key


def spend(sheet: Sheet, name: str, costs: Mapping[str, int]) -> Change:
    """Nothing is forbidden for want of it; the count only stops at none left.

    A negative cost gives back.
    """
    rules = sheet.hero.rules
    costs = {rules[s].also_spends or s: n for s, n in costs.items() if s in rules} | dict(costs)
    edits: dict[Path, int | None] = {}
    for stat, cost in costs.items():
        if key(stat) in sheet.hero.rules:
            most = sheet.hero.value(key(stat))
            edits |= counted(sheet, stat, max(0, min(most - sheet.left(stat) + cost, most)))
    return Change(name, edits)


def with_its_action(sheet: Sheet, feature: Feature, using: Change) -> Change:
    """Makes `using` spend its action. An attack spends its own when it is rolled."""
    stat = sheet.hero.book.actions.get(feature.timing.action or "")
    if not stat or feature.impact.attack:
        return using
    return using.plus(spend(sheet, "", {stat: 1}).edits)


def counted(sheet: Sheet, stat: str, spent: int) -> dict[Path, int | None]:
    """The edits after which so much of `stat` is spent."""
    if not (home := sheet.hero.effects.pools.homes.get(key(stat))):
        return {("spent", key(stat)): spent or None}
    moved: dict[Path, int | None] = {("spent", key(stat)): None}
    return moved | {(*home.path, "spent", home.slot): spent or None}


def slots_from(sheet: Sheet, level: int) -> list[Stat]:
    """The slots that could hold a spell of `level`, with the one to use first."""
    slots = [stat for stat in sheet.listed("slots") if stat.room.holds(level)]
    return sorted(slots, key=lambda stat: (not sheet.left(stat.name), stat.room.slot_level))
