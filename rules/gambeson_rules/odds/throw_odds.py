"""Every way that one throw can end, found by showing its judge every face. Loads numpy."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gambeson_rules.dice.algebra import at_least, joined
from gambeson_rules.dice.distribution import Distribution
from gambeson_rules.dice.effort import spend
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.odds import odds
from gambeson_rules.rolls.plan import (
    Contest,
    Damage,
    Judge,
    Mitigation,
    Outcome,
    SharedReduction,
    Swing,
    Veil,
)

Spread = NDArray[np.float64]
"""The chance of 0 damage, of 1, of 2 and so on, as far as it matters."""


class Turnout(NamedTuple):
    """What the rest of a turn can depend on, of how a throw has ended. None stands for either."""

    again: bool
    hit: bool | None
    fumble: bool | None
    soaked: int
    """What it uses up of a `SharedReduction`."""
    overcame: bool | None
    threatens: bool


class Ending(NamedTuple):
    chance: float
    outcome: Outcome
    damage: Distribution | None
    soaked: int = 0
    overcame: bool | None = None


class Branch:
    """The endings of a throw that go on alike."""

    def __init__(self, turnout: Turnout) -> None:
        self.turnout = turnout
        self.chance = 0.0
        self._damages: dict[Distribution | None, float] = defaultdict(float)
        self._spreads: dict[int, Spread] = {}

    def add(self, ending: Ending) -> None:
        self.chance += ending.chance
        self._damages[ending.damage] += ending.chance

    def spread(self, below: int) -> Spread:
        """Its chances add up to no more than the branch's own."""
        if below not in self._spreads:
            cases = [(p, _spread(damage, below)) for damage, p in self._damages.items() if damage]
            mixed = np.zeros(max((len(spread) for _, spread in cases), default=1))
            spend(len(cases) * (2_000 + 2 * len(mixed)))
            mixed[0] = self._damages.get(None, 0)
            for chance, spread in cases:
                mixed[: len(spread)] += chance * spread
            self._spreads[below] = mixed
        return self._spreads[below]


class Toss(NamedTuple):
    """All that a swing's odds depend on but its fixed bonus, so that like swings share them."""

    judge: Judge
    die: Expression
    bonus_dice: tuple[Expression, ...]
    under: bool
    veil: Veil | None
    barrier: Contest | None
    save: Contest | None
    mitigation: Mitigation | None

    @staticmethod
    def of(swing: Swing) -> "Toss":
        guards = (swing.veil, swing.barrier, swing.save, swing.mitigation)
        return Toss(swing.judge, swing.die, swing.bonus.dice, swing.under, *guards)


class ThrowOdds:
    def __init__(self, toss: Toss, bonus: int) -> None:
        self.endings = list(_endings(toss, bonus))
        self.hit = self.critical = self.mean = 0.0
        for chance, outcome, damage, _, _ in self.endings:
            self.hit += chance * bool(outcome.success)
            self.critical += chance * outcome.critical
            self.mean += chance * damage.mean if damage else 0
        self._branches: dict[tuple[bool, bool], list[Branch]] = {}

    @property
    def is_decided(self) -> bool:
        """False where the player has not said what the roll is against."""
        return all(ending.outcome.success is not None for ending in self.endings)

    @property
    def usual_damage(self) -> Distribution | None:
        """Gives the damage of the likeliest way to deal any."""
        weights: dict[Distribution, float] = defaultdict(float)
        for ending in self.endings:
            if ending.damage:
                weights[ending.damage] += ending.chance
        return max(weights, key=weights.__getitem__, default=None)

    def branches(self, hits_matter: bool, fumbles_matter: bool) -> list[Branch]:
        if (hits_matter, fumbles_matter) not in self._branches:
            found: dict[Turnout, Branch] = {}
            for ending in self.endings:
                outcome = ending.outcome
                hit = outcome.success is not False if hits_matter else None
                fumble = outcome.fumble if fumbles_matter else None
                turnout = Turnout(
                    outcome.again, hit, fumble, ending.soaked, ending.overcame, outcome.threatens
                )
                if turnout not in found:
                    found[turnout] = Branch(turnout)
                found[turnout].add(ending)
            self._branches[hits_matter, fumbles_matter] = list(found.values())
        return self._branches[hits_matter, fumbles_matter]


def chance_of_success(swing: Swing) -> float:
    """This is for a throw that nothing follows, such as a save."""
    outcomes = _outcomes(Toss.of(swing), swing.bonus.value)
    return min(1.0, fsum(chance for outcome, chance in outcomes if outcome.success))


def _endings(toss: Toss, bonus: int) -> Iterator[Ending]:
    """It takes the steps of `throw_once`, in the same order."""
    outcomes = _outcomes(toss, bonus)
    if toss.veil:
        outcomes = list(_veiled(outcomes, toss.veil))
    for outcome, chance in _confirmed(outcomes, toss, bonus):
        for share, passed, overcame in _contested(outcome, toss.barrier, toss):
            for part, final, _ in _contested(passed, toss.save, toss):
                for rest, damage, soaked in _dealt(final.damage, toss.mitigation):
                    yield Ending(chance * share * part * rest, final, damage, soaked, overcame)


def _outcomes(toss: Toss, bonus: int) -> list[tuple[Outcome, float]]:
    faces = _faces(toss.die, toss.bonus_dice, -1 if toss.under else 1)
    spend(20_000 + 3_000 * len(faces))
    judge, last = toss.judge, None
    outcomes: list[Outcome] = []
    chances: list[float] = []
    for natural, rolled, chance in faces:
        # Neighbouring faces mostly end alike, and comparing outcomes is quicker than hashing them.
        if (outcome := judge(natural, rolled + bonus)) == last:
            chances[-1] += chance
        else:
            outcomes.append(last := outcome)
            chances.append(chance)
    spend(6_000 * len(outcomes))
    return list(zip(outcomes, chances, strict=True))


def _veiled(outcomes: list[tuple[Outcome, float]], veil: Veil) -> Iterator[tuple[Outcome, float]]:
    spoiled = sum(chance for face, chance in odds(veil.die) if face <= veil.chance)
    for outcome, chance in outcomes:
        if outcome.success is False:
            yield outcome, chance
        else:
            yield outcome.veiled(), chance * spoiled
            yield outcome, chance * max(0, 1 - spoiled)


def _confirmed(
    outcomes: list[tuple[Outcome, float]], toss: Toss, bonus: int
) -> Iterator[tuple[Outcome, float]]:
    threats: dict[Swing, float] = {}
    for outcome, chance in outcomes:
        if outcome.confirm:
            threats[outcome.confirm] = threats.get(outcome.confirm, 0) + chance
        else:
            yield outcome, chance
    for confirm, threat in threats.items():
        second = Toss.of(confirm)._replace(bonus_dice=toss.bonus_dice + confirm.bonus.dice)
        for outcome, chance in _outcomes(second, bonus + confirm.bonus.value):
            yield outcome, threat * chance


def _contested(
    outcome: Outcome, contest: Contest | None, toss: Toss
) -> list[tuple[float, Outcome, bool | None]]:
    """For each way that it can go: the chance, what is left of the hit, and who won."""
    if not (contest and contest.meets(outcome)):
        return [(1.0, outcome, None)]
    won, by_type = chance_of_success(contest.swing), bool(toss.mitigation)
    ways = ((True, won), (False, 1 - won))
    return [(p, contest.applied(outcome, is_won, by_type), is_won) for is_won, p in ways if p > 0]


def _dealt(
    damage: Damage | None, mitigation: Mitigation | None
) -> list[tuple[float, Distribution | None, int]]:
    """For each amount that a shared reduction may stop: the chance, what is dealt, the amount."""
    if not (damage and mitigation):
        return [(1.0, damage and _floored(damage.roll), 0)]
    if not isinstance(mitigation, SharedReduction):
        first, *others = (_floored(mitigation(e)) for e in damage.by_missile(lambda term: term))
        return [(1.0, sum(others, first), 0)]
    parts = damage.by_type(lambda term: term)
    met, unmet = _floored(mitigation.met(parts)), _floored(mitigation.unmet(parts))
    most = mitigation.amount
    ways: list[tuple[float, Distribution | None, int]]
    ways = [(chance, unmet, total) for total, chance in met if total < most]
    if met.totals[-1] >= most:
        chance, enough = met.given(met.totals >= most)
        ways.append((chance, unmet + enough + Distribution.certain(-most), most))
    return ways


@lru_cache(maxsize=32)
def _faces(
    die: Expression, dice: tuple[Expression, ...], sign: int
) -> list[tuple[int, int, float]]:
    """Each natural roll, with each total that the bonus's dice make of it, and the chance."""
    naturals, extras = odds(die), odds(joined(0, dice))
    spend(3_000 * len(naturals) * len(extras))
    return [(n, sign * n + extra, p * q) for extra, q in extras for n, p in naturals]


@lru_cache(maxsize=64)
def _floored(damage: Expression) -> Distribution:
    """A hit never heals."""
    return odds(at_least(0, damage))


@lru_cache(maxsize=32)
def _spread(damage: Distribution, below: int) -> Spread:
    size = min(below, int(damage.totals[-1]) + 1)
    spend(5_000 + 30 * size)
    kept = damage.totals < size
    return np.bincount(damage.totals[kept], damage.chances[kept], size).astype(np.float64)
