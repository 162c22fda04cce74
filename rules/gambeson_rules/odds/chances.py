"""Exact odds of a plan. This module loads numpy, so import it on first use."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, reduce
from math import fsum
from typing import NamedTuple

import numpy as np

from gambeson_rules.dice.distribution import TAIL
from gambeson_rules.dice.effort import limited_effort, spend
from gambeson_rules.engine.tally import Tally
from gambeson_rules.odds.throw_odds import (
    Branch,
    Spread,
    ThrowOdds,
    Toss,
    Turnout,
    chance_of_success,
)
from gambeson_rules.rolls.plan import Outcome, Plan, Progress, Swing

_NO_THROW = Swing(Tally(), lambda *_: Outcome(False, ""), sides=0)


class Chances(NamedTuple):
    hit: float
    critical: float
    mean: float
    drops: float | None = None
    """The chance of dealing the target's hit points, where they are known."""
    overcomes: float | None = None
    """The chance of passing its spell resistance, where that counts."""
    fails_save: float | None = None
    is_aimed: bool = True
    """False where nothing is thrown to hit."""
    barrier: str = ""

    @property
    def hurdles(self) -> dict[str, float]:
        """The chance of passing each throw that stands before the damage, by a few words for it."""
        named = {
            "to hit": self.hit if self.is_aimed else None,
            f"to pass {self.barrier}": self.overcomes,
            "to fail its save": self.fails_save,
        }
        return {words: chance for words, chance in named.items() if chance is not None}


def chances(plan: Plan, hit_points: int | None = None) -> Chances:
    """The first attack's chances, and the expected damage of them all."""
    with limited_effort():
        return PlanOdds(plan).chances(hit_points)


class _Point:
    """How far a turn has come, and what is thrown there."""

    def __init__(self, course: "_Course", place: int, so_far: Progress) -> None:
        self._course, self._place, self._so_far = course, place, so_far
        self.is_the_end = place == len(course.plan.swings)
        swing = None if self.is_the_end else course.plan.swings[place].given(so_far)
        self.swing = swing = swing or _NO_THROW
        self._toss, self._bonus = Toss.of(swing), swing.bonus.value
        self._by_bonus = course.throws.setdefault(self._toss, {})
        is_new_hand = course.hands_matter and swing.hand not in so_far.hands
        self.hits_matter = bool(swing.follow_up or is_new_hand or so_far.hits < course.telling_hits)
        self._onward: dict[Turnout, _Point] = {}

    def odds(self, shift: int) -> ThrowOdds:
        if (bonus := self._bonus + shift) not in self._by_bonus:
            self._by_bonus[bonus] = ThrowOdds(self._toss, bonus)
        return self._by_bonus[bonus]

    def after(self, turnout: Turnout) -> "_Point":
        if turnout not in self._onward:
            so_far, again = self._so_far.after(self.swing, *turnout[1:]), turnout.again
            self._onward[turnout] = self._course.point(self._place + (not again), so_far)
        return self._onward[turnout]


class _Course:
    """The ways that a plan can go, as far as they have been followed. Any bonus can use them."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.hands_matter = any(swing.needs for swing in plan.swings)
        self.fumbles_matter = any(swing.after_fumbles for swing in plan.swings)
        self.telling_hits = max((swing.telling_hits for swing in plan.swings), default=0)
        self.throws: dict[Toss, dict[int, ThrowOdds]] = {}
        self._points: dict[tuple[int, Progress], _Point] = {}
        self.start = self.point(0, Progress())

    def point(self, place: int, so_far: Progress) -> _Point:
        if (place, so_far) not in self._points:
            spend(10_000)
            self._points[place, so_far] = _Point(self, place, so_far)
        return self._points[place, so_far]


_Step = tuple[_Point, float, ThrowOdds, list[Branch]]
"""Where a throw may be made, the chance of coming there, and how it may go."""


class PlanOdds:
    """It goes as `resolve` does: a bonus attack repeats its swing, while ammunition lasts."""

    def __init__(self, plan: Plan | _Course, shift: int = 0) -> None:
        self._course = _Course(plan) if isinstance(plan, Plan) else plan
        self._shift = shift

    def shifted(self, amount: int) -> "PlanOdds":
        """Adds so much to every total, which is as good as changing what it is against."""
        return PlanOdds(self._course, self._shift + amount)

    @property
    def first(self) -> ThrowOdds:
        return self._course.start.odds(self._shift)

    @property
    def throws(self) -> list[ThrowOdds]:
        """Gives the odds of each attack, as if all before it had missed."""
        swings = enumerate(self._course.plan.swings)
        points = (self._course.point(at, Progress(throws=at)) for at, s in swings if not s.needs)
        return [each.odds(self._shift) for each in points]

    @cached_property
    def mean(self) -> float:
        return fsum(chance * throw.mean for turn in self._turns for _, chance, throw, _ in turn)

    def chances(self, hit_points: int | None) -> Chances:
        drops = None if hit_points is None else chance_of_at_least(hit_points, [self])
        swing = self._course.start.swing
        overcomes, fails_save = (
            chance_of_success(each.swing) if each and not each.splash else None
            for each in (swing.barrier, swing.save)
        )
        hit, critical, is_aimed = self.first.hit, self.first.critical, bool(swing.sides)
        barrier = swing.barrier.noun if swing.barrier else ""
        return Chances(hit, critical, self.mean, drops, overcomes, fails_save, is_aimed, barrier)

    def spread(self, below: int, start: Spread) -> Spread:
        """The chance of each total under `below`, once this damage is added to `start`."""
        reached, ended = {self._course.start: start}, np.zeros(1)
        for turn in self._turns:
            following: dict[_Point, Spread] = {}
            for point, _, _, branches in turn:
                so_far = reached.pop(point)
                for branch in branches:
                    damage, to = branch.spread(below), point.after(branch.turnout)
                    spend(5_000 + len(so_far) * len(damage) / 4)
                    after = np.convolve(so_far, damage)[:below]
                    following[to] = _either(following[to], after) if to in following else after
            ended = reduce(_either, reached.values(), ended)
            reached = following
        return reduce(_either, reached.values(), ended)

    @cached_property
    def _turns(self) -> list[list[_Step]]:
        """For the first throw, the second and so on."""
        course, turns = self._course, list[list[_Step]]()
        reached = {course.start: 1.0}
        while reached and len(turns) != course.plan.most_throws:
            spend(2_000 * len(reached))
            turns.append([])
            following: dict[_Point, float] = defaultdict(float)
            for point, chance in reached.items():
                throw = point.odds(self._shift)
                branches = throw.branches(point.hits_matter, course.fumbles_matter)
                turns[-1].append((point, chance, throw, branches))
                for branch in branches:
                    following[point.after(branch.turnout)] += chance * branch.chance
            reached = {to: p for to, p in following.items() if p > TAIL and not to.is_the_end}
        return turns


def chance_of_at_least(damage: int, plans: Iterable[PlanOdds]) -> float:
    """The damage is that of all `plans` together. Only totals that fall short are worked out."""
    if damage <= 0:
        return 1.0
    short = np.ones(1)
    for plan in plans:
        short = plan.spread(damage, short)
    return max(0.0, 1 - float(short.sum()))


def _either(one: Spread, other: Spread) -> Spread:
    shorter, longer = sorted((one, other), key=len)
    both = longer.copy()
    both[: len(shorter)] += shorter
    return both
