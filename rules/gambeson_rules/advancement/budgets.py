"""What levels give a character to hand out."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gambeson_rules.character.features import ALWAYS_PREPARED, FEATS, Category, Feature
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import cantrip_word
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import StatRule
from gambeson_rules.engine.tally import Part, line
from gambeson_rules.text import key
from gambeson_rules.upkeep import resources

SCORE_METHOD = Field(
    ("choices", "scores"),
    "Scores are",
    "choice",
    {
        "base": "Typed, before race",
        "typed": "Typed, with race and levels",
        "array": "The standard array",
        "rolled": "Rolled",
        "points": "Bought with points",
    },
    "typed",
    hint="Race and levels add to the scores, unless they are typed with both already in them.",
)
PICKS = resources.family("picks", "{}", "inner", "Talents")
"""How many features to pick, of those that are in the pool of the member's name."""

POINTS_A_FEAT = 2
"""Where a feat is taken in place of ability increases, it takes this many."""


class Budget(NamedTuple):
    """Something to hand out, such as skill ranks."""

    stat: Stat
    used: int

    @property
    def left(self) -> int:
        return self.stat.value - self.used

    @property
    def rest(self) -> str:
        return f"{self.left} left" if self.left >= 0 else f"{-self.left} too many"

    @property
    def text(self) -> str:
        return f"{self.used} of {self.stat.value}" + (f", {self.rest}" if self.left else "")


class PointBuy(NamedTuple):
    points: int
    lowest: int
    costs: tuple[int, ...]
    """These are the costs of the scores, from the lowest up."""

    @property
    def field(self) -> Field:
        return Field(
            ("choices", "points"),
            "Points to spend",
            default=self.points,
            shown=lambda character: SCORE_METHOD.read(character.choices.get("scores")) == "points",
        )

    def cost(self, score: int) -> int | None:
        step = score - self.lowest
        return self.costs[step] if 0 <= step < len(self.costs) else None

    def left(self, hero: Hero) -> int:
        scores = (hero.character.abilities.get(each, 10) for each in hero.book.abilities)
        points: int = hero.choice("points")
        return points - sum(self.cost(score) or 0 for score in scores)

    def text(self, hero: Hero) -> str:
        scores = {
            name: hero.character.abilities.get(a, 10) for a, name in hero.book.abilities.items()
        }
        if beyond := [name for name, score in scores.items() if self.cost(score) is None]:
            highest = self.lowest + len(self.costs) - 1
            return f"Points buy scores from {self.lowest} to {highest}, and {beyond[0]} is not one."
        left = self.left(hero)
        return f"Points left: {left}." if left >= 0 else f"Points overspent: {-left}."


def allowance(name: str, label: str, lines: Callable[[Hero], list[Part]]) -> StatRule:
    return StatRule(name, label, lambda hero: hero.total(name, *lines(hero)), "inner")


def by_level(name: str, label: str, count: Callable[[int], int]) -> StatRule:
    return allowance(name, label, lambda hero: [line(f"Level {hero.level}", count(hero.level))])


def is_feat(feature: Feature) -> bool:
    return feature.category == Category.FEAT or FEATS in feature.pools


def count_of(sheet: Sheet, wanted: Callable[[Feature], object]) -> int:
    return sum(bool(wanted(each)) for _, each in sheet.hero.effects.features if not each.loan.by)


def increases(sheet: Sheet) -> int:
    return count_of(sheet, lambda feature: feature.category == Category.INCREASE and feature.choice)


def counted_in(sheet: Sheet, feature: Feature) -> set[str]:
    """The pools whose picks it uses up: its own, or else one that an archetype adds it to."""
    character, own = sheet.character, set(feature.pools)
    if not sheet.hero.once(_has_added_options):
        return own
    counted = [key(stat.member) for stat in sheet.family("picks")]
    if is_feat(feature) or not own.isdisjoint(counted):
        return own
    names = {key(feature.name), feature.source.id if feature.source else "", *own}
    return own | {pool for pool in counted if names & character.options_added_to(pool)}


def _has_added_options(hero: Hero) -> bool:
    return any(e.adds_options for levels in hero.character.classes for e in levels.subclasses)


def picks(sheet: Sheet) -> list[Budget]:
    """What two classes could each have picked counts once, for the one with more room."""
    held = (
        each for _, each in sheet.hero.effects.features if not (each.picked_for or each.loan.by)
    )
    stats = {key(stat.member): stat for stat in sheet.family("picks")}
    places = ((sorted(counted_in(sheet, each) & stats.keys()), each.pick_cost) for each in held)
    used: Counter[str] = Counter()
    for pools, cost in sorted((each for each in places if each[0]), key=lambda e: len(e[0])):
        used[max(pools, key=lambda pool: stats[pool].value - used[pool])] += cost
    return [Budget(stat, used[pool]) for pool, stat in stats.items()]


def left_to_learn(hero: Hero, budgets: Iterable[Budget]) -> str:
    """Such as "Sorcerer cantrips: 2 left, level 1: 1 too many"."""
    parts, before = [], ""
    for each in (b for b in budgets if b.stat.family == "known" and b.left):
        _, name, level = each.stat.room
        what = {None: "spells", 0: f"{cantrip_word(hero, name)}s"}.get(level, f"level {level}")
        parts.append(f"{'' if name == before else name} {what}: {each.rest}".strip())
        before = name
    return f"To learn: {', '.join(parts)}" if parts else ""


def spells_known(sheet: Sheet) -> list[Budget]:
    """A limit that names no level is on all spells but cantrips."""
    features = (each for _, each in sheet.hero.effects.features if each.casting.cast_as)
    counted = (each for each in features if each.is_spell and ALWAYS_PREPARED not in each.tags)
    spells = {(key(each.name), each.casting.cast_as): each for each in counted}.values()
    levels = Counter(
        key(f"known.{each.casting.cast_as} level {each.casting.spell_level or 0}")
        for each in spells
    )
    levels.update(
        key(f"known.{each.casting.cast_as}") for each in spells if each.casting.spell_level
    )
    limits = (stat for stat in sheet.family("known") if stat.value)
    return [Budget(stat, levels[key(stat.name)]) for stat in limits]
