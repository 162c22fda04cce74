"""What a turn holds, and using it up."""

from collections.abc import Mapping

from gambeson_rules.character.editing import Change
from gambeson_rules.engine.sheet import Sheet


def spend(sheet: Sheet, name: str, costs: Mapping[str, int]) -> Change:
    """Nothing is forbidden for lack of an action; the count only stops at none left."""
    costs = {
        **{sheet.hero.book.also_spends.get(stat, stat): n for stat, n in costs.items()},
        **costs,
    }
    used = {stat: sheet.stats[stat].value - sheet.left(stat) + cost for stat, cost in costs.items()}
    return Change(
        name, {("spent", stat): max(0, min(n, sheet.stats[stat].value)) for stat, n in used.items()}
    )


def next_round(sheet: Sheet) -> Change:
    renewed = {stat.name for stat in sheet.group("turn")}
    spent = {stat: n for stat, n in sheet.character.spent.items() if stat not in renewed}
    return Change("Next round", {("spent",): spent, ("round",): sheet.character.round + 1})
