"""Carrying capacity, and what weight and armor do to speed."""

from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Tally, line


def capacity(hero: Hero) -> Tally:
    """15 lb a point of Str: half when Tiny, and double for each size above Medium."""
    steps = max(-2, min(4, hero.value("size") + hero.amount("carries_as_larger")))
    pounds = 15 * hero.value("str") * 2 ** max(0, steps) // (2 if steps == -2 else 1)
    size = standard_stats.size_of(hero) + ", as if larger" * (steps > hero.value("size") >= -2)
    return hero.total("capacity", line(f"Str {hero.value('str')}, {size}", pounds))


def _carried(hero: Hero) -> int:
    return 0 if hero.option("ignore_load") else hero.value("weight")


def encumbrance(hero: Hero) -> int:
    """The variant rule gives 1 past a third of the capacity, and 2 past two thirds."""
    thirds = (1, 2) if hero.option("variant_encumbrance") else ()
    return sum(3 * _carried(hero) > third * hero.value("capacity") for third in thirds)


def speed(hero: Hero) -> Tally:
    whole = standard_stats.speed(hero)
    too_heavy = [item for _, item in hero.worn["armor"] if hero.value("str") < (item.strength or 0)]
    if hero.option("variant_encumbrance"):
        whole += line("Encumbrance", -10 * encumbrance(hero))
    elif too_heavy and not hero.amount("armor_speed"):
        whole += line(f"{too_heavy[0].title} needs Str {too_heavy[0].strength}", -10)
    if hero.amount("double_speed"):
        whole += line("Double speed", whole.value)
    if hero.amount("half_speed"):
        whole += line("Half speed", whole.value // 2 - whole.value)
    if whole.value < 0:
        whole += line("Never below 0", -whole.value)
    overloaded = _carried(hero) > hero.value("capacity")
    return whole.capped(5, lambda _: "you carry more than your capacity") if overloaded else whole


def burdens(hero: Hero) -> dict[str, int]:
    most = hero.value("capacity")
    loads = {"Encumbered": most // 3 + 1, "Heavily encumbered": 2 * most // 3 + 1}
    return loads if hero.option("variant_encumbrance") else {}
