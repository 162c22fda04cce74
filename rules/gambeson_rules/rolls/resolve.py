"""Carrying a plan out with dice."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.algebra import joined
from gambeson_rules.dice.expression import Expression, Number
from gambeson_rules.dice.faces import Faces, FacesNeeded, TypedFaces
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.rolls.plan import Contest, Hand, Outcome, Plan, Progress, SharedReduction, Swing


class Throw(NamedTuple):
    """One swing as it fell."""

    swing: Swing
    die: Roll
    bonus_dice: Roll | None
    total: int
    outcome: Outcome
    damage_roll: Roll | None
    confirmation: "Throw | None" = None
    critical_roll: Roll | None = None
    veil: Roll | None = None
    """The d% for the target's miss chance."""
    contests: "tuple[tuple[Contest, Throw], ...]" = ()

    @property
    def verdicts(self) -> list[str]:
        """Lists the throw's own verdict, and then those of its contests."""
        outcomes = (self.outcome, *(throw.outcome for _, throw in self.contests))
        return [each.verdict for each in outcomes if each.verdict]

    @property
    def may_be_halved(self) -> bool:
        """Whether a save that has not been thrown would halve its damage."""
        return bool(self.outcome.damage and self.outcome.damage.halved and not self.swing.save)

    @property
    def overcame(self) -> bool | None:
        """How it fared against the swing's barrier, if it came that far."""
        met = (throw for contest, throw in self.contests if contest is self.swing.barrier)
        return next((throw.outcome.success for throw in met), None)

    @property
    def natural(self) -> int:
        return self.die.total

    @property
    def damage(self) -> int:
        """What gets past the target's protections."""
        return self._dealt(share=1)

    @property
    def damage_after_a_save(self) -> int:
        return self._dealt(share=2)

    @property
    def amounts(self) -> dict[str, int]:
        """The damage as it was rolled, by its types."""
        whole = Counter[str]()
        for each in self._amounts_by_missile:
            whole.update(each)
        return dict(whole)

    @property
    def _amounts_by_missile(self) -> list[dict[str, int]]:
        if not (self.damage_roll and self.outcome.damage):
            return []
        faces = TypedFaces([face for pool in self.damage_roll.pools for face in pool.faces])

        def as_it_fell(term: Expression) -> Expression:
            return Number(roll(term, faces).total)

        return [
            {kind: roll(part, faces).total for kind, part in parts.items()}
            for parts in self.outcome.damage.by_missile(as_it_fell)
        ]

    @property
    def soaked(self) -> int:
        """What it uses up of a damage reduction that the turn's hits share."""
        if not (self.damage_roll and isinstance(shared := self.swing.mitigation, SharedReduction)):
            return 0
        met = shared.met({kind: Number(amount) for kind, amount in self.amounts.items()})
        return max(0, min(shared.amount, roll(met, TypedFaces([])).total))

    def _dealt(self, share: int) -> int:
        if not (self.damage_roll and self.swing.mitigation):
            return max(0, self.damage_roll.total // share) if self.damage_roll else 0
        mitigation = self.swing.mitigation
        is_shared = isinstance(mitigation, SharedReduction)
        blows = [self.amounts] if is_shared else self._amounts_by_missile
        met = ({kind: Number(n // share) for kind, n in each.items()} for each in blows)
        return sum(max(0, roll(mitigation(each), TypedFaces([])).total) for each in met)


class Result(NamedTuple):
    plan: Plan
    throws: tuple[Throw, ...]
    origins: tuple[tuple[int, Progress], ...] = ()
    """For each throw, its swing's place in the plan and what had gone before it."""

    @property
    def sure_damage(self) -> int:
        """Leaves out the damage that waits for the referee to say whether it hits."""
        return sum(throw.damage for throw in self.throws if throw.outcome.success is not None)

    @property
    def change(self) -> Change | None:
        attacks = (throw for throw in self.throws if not throw.swing.needs)
        return self.plan.aftermath(
            [each.outcome._replace(is_off_hand=each.swing.hand is Hand.OFF) for each in attacks]
        )


def resolve(plan: Plan, faces: Faces) -> Result:
    """Each attack ends, damage and all, before the next begins."""
    throws: list[Throw] = []
    origins, place, so_far = [], 0, Progress()
    while place < len(plan.swings) and len(throws) != plan.most_throws:
        again = False
        if swing := plan.swings[place].given(so_far):
            throws.append(throw := throw_once(swing, faces))
            origins.append((place, so_far))
            is_hit = throw.outcome.success is not False
            fumble, threatens = throw.outcome.fumble, throw.outcome.threatens
            so_far = so_far.after(swing, is_hit, fumble, throw.soaked, throw.overcame, threatens)
            again = throw.outcome.again
        place += not again
    return Result(plan, tuple(throws), tuple(origins))


def throw_once(swing: Swing, faces: Faces) -> Throw:
    """In order: its die, a miss chance, a confirmation, spell resistance, a save, and damage."""
    throw = _judged(swing, faces)
    outcome, veil, second, contests = throw.outcome, None, None, []
    if swing.veil and outcome.success is not False:
        veil = roll(swing.veil.die, faces)
        outcome = outcome.veiled() if veil.total <= swing.veil.chance else outcome
    if confirm := outcome.confirm:
        second = _judged(confirm._replace(bonus=swing.bonus + confirm.bonus), faces)
        outcome = second.outcome
    for contest in filter(None, (swing.barrier, swing.save)):
        if contest.meets(outcome):
            with _needed_for(f"{contest.swing.title}, against {contest.against}"):
                contests.append((contest, thrown := _judged(contest.swing, faces)))
            outcome = contest.applied(outcome, bool(thrown.outcome.success), bool(swing.mitigation))
    throw = throw._replace(
        outcome=outcome, confirmation=second, veil=veil, contests=tuple(contests)
    )
    if outcome.damage is None:
        return throw
    with _needed_for(f"{_so_far(throw)}, for {outcome.damage.roll}"):
        damage = roll(outcome.damage.roll, faces)
    more = roll(outcome.damage.if_critical, faces) if outcome.damage.if_critical else None
    return throw._replace(damage_roll=damage, critical_roll=more)


def _so_far(throw: Throw) -> str:
    return ", ".join(throw.verdicts) or (str(throw.total) if throw.swing.sides else "damage")


def _judged(swing: Swing, faces: Faces) -> Throw:
    die = roll(swing.die, faces)
    bonus_dice = roll(joined(0, swing.bonus.dice), faces) if swing.bonus.dice else None
    total = swing.total(die.total, bonus_dice.total if bonus_dice else 0)
    return Throw(swing, die, bonus_dice, total, swing.judge(die.total, total), damage_roll=None)


@contextmanager
def _needed_for(purpose: str) -> Iterator[None]:
    """A player who types the faces is told what the next ones are for."""
    try:
        yield
    except FacesNeeded as needed:
        needed.purpose = f"{purpose}. "
        raise
