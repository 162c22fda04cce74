"""Carrying capacity, and what a load does."""

from fractions import Fraction
from typing import NamedTuple

from gambeson_rules.character.items import Armor, Gear, Item
from gambeson_rules.engine.effect_index import WHOLE_HERO
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.standard_stats import size_of
from gambeson_rules.engine.stat_rules import Notation, StatRule
from gambeson_rules.engine.tally import Tally, line, remark
from gambeson_rules.inventory import carrying


class Load(NamedTuple):
    name: str
    max_dex: int | None = None
    check_penalty: int = 0


LOADS = (
    Load("Light"),
    Load("Medium", 3, -3),
    Load("Heavy", 1, -6),
    Load(carrying.OVERLOADED, 0, -6),
)
_HEAVY_FROM_STR_10 = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)
_HEAVY_FROM_STR_20 = (400, 460, 520, 600, 700, 800, 920, 1040, 1200, 1400)
_ON_TWO_AND_FOUR_LEGS = {
    "fine": (1 / 8, 1 / 4),
    "diminutive": (1 / 4, 1 / 2),
    "tiny": (1 / 2, 3 / 4),
    "small": (3 / 4, 1),
    "medium": (1, 3 / 2),
    "large": (2, 3),
    "huge": (4, 6),
    "gargantuan": (8, 12),
    "colossal": (16, 24),
}


class Sizing(NamedTuple):
    """What multiplies the listed price and weight of arms that are made for one size."""

    price: Fraction | int = 1
    weight: Fraction | int = 1


_TINY_OR_SMALLER = Sizing(Fraction(1, 2), Fraction(1, 10))
_ARMS_BY_SIZE = {
    **dict.fromkeys(("fine", "diminutive", "tiny"), _TINY_OR_SMALLER),
    "small": Sizing(1, Fraction(1, 2)),
    "medium": Sizing(),
    "large": Sizing(2, 2),
    "huge": Sizing(4, 5),
    "gargantuan": Sizing(8, 8),
    "colossal": Sizing(16, 12),
}
_UNDER_MEDIUM = ("fine", "diminutive", "tiny", "small")


def sizing(hero: Hero, item: Item) -> Sizing:
    """The figures of a homemade item are its own. Armor for four legs costs double."""
    if not item.source or isinstance(item, Gear):
        return Sizing()
    sized = _ARMS_BY_SIZE[hero.character.size]
    is_barding = isinstance(item, Armor) and hero.amount("four_legs") > 0
    return sized._replace(price=2 * sized.price) if is_barding else sized


def weight_share(hero: Hero, item: Item) -> Fraction | int:
    is_light = item.material in ("mithral", "darkwood")
    share = sizing(hero, item).weight
    if isinstance(item, Gear) and hero.character.size in _UNDER_MEDIUM:
        share = Fraction(item.small_percent, 100)
    return Fraction(share, 2) if is_light else share


def _capacity(hero: Hero) -> Tally:
    """The most that is still a heavy load. Every 10 Str past 20 is four times as much."""
    helped = hero.amount("carrying_str")
    score, size = max(0, min(hero.value("str") + helped, 120)), size_of(hero)
    if score < 20:
        pounds = 10 * score if score < 10 else _HEAVY_FROM_STR_10[score - 10]
    else:
        pounds = _HEAVY_FROM_STR_20[score % 10] * 4 ** (score // 10 - 2)
    factor = _ON_TWO_AND_FOUR_LEGS[size][hero.amount("four_legs") > 0]
    source = f"Str {score}" + (f", of which {helped:+} is for carrying" if helped else "")
    source += "" if factor == 1 else f", × {factor:g} for its build"
    usual = int(pounds * factor)
    shares = hero.with_bonuses("capacity_percent", WHOLE_HERO).lines()
    more = (line(each.source, usual * int(each.counted) // 100) for each in shares if each.counted)
    return hero.total("capacity", line(source, usual), *more)


def _limits(hero: Hero) -> tuple[int, int, int]:
    """The most that is still a light, a medium and a heavy load."""
    most = hero.value("capacity")
    return most // 3, 2 * most // 3, most


def burdens(hero: Hero) -> dict[str, int]:
    return {load.name: limit + 1 for load, limit in zip(LOADS[1:-1], _limits(hero), strict=False)}


def _load(hero: Hero) -> Tally:
    if hero.option("ignore_load") or hero.character.absent.get("str"):
        return hero.total("load", remark("Light", "the load is ignored"))
    carried, limits = hero.value("weight"), _limits(hero)
    most = limits[-1]
    source = f"{carried} lb; light to {limits[0]} lb, medium to {limits[1]} lb, heavy to {most} lb"
    return hero.total("load", line(source, sum(carried > limit for limit in limits)))


def load_steps(hero: Hero) -> int:
    """Returns 0 for a light load, and up to 3 for more than a heavy one."""
    return max(0, min(hero.value("load"), len(LOADS) - 1))


STATS = (
    StatRule("weight", "Carried", carrying.weight, "inner", Notation.POUNDS, lower_is_better=True),
    StatRule("capacity", "Heaviest load", _capacity, "inner", Notation.POUNDS),
    StatRule("load", "Load", _load, lower_is_better=True, names=tuple(each.name for each in LOADS)),
)
