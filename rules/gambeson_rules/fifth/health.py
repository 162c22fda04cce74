"""Hit points, resistance, dropping to 0, death saves, concentration, hit dice and rests."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from gambeson_rules.advancement.class_totals import rolled_hit_points
from gambeson_rules.character.editing import Change, Offer, together
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SIGNED, Notation, StatRule
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.rolls.plan import Outcome, Plan, Swing
from gambeson_rules.text import key, plural
from gambeson_rules.upkeep import resources
from gambeson_rules.upkeep.health import Health, Vitality, covering
from gambeson_rules.upkeep.spending import spend
from gambeson_rules.upkeep.timing import HOUR, Rest, concentration_ended

SAVES_NEEDED = 3
LEAST_DC = 10
SHORT_REST = Rest("Short rest", HOUR, ("short_uses",), slots_of=("pact",), offers=("hit_dice",))
OUT_COLD = Feature(
    name="Unconscious",
    effects=(
        Effect(target="speed", value=0, mode="cap"),
        *(Effect(target=flag, value=1) for flag in ("incapacitated", "helpless", "easy_to_hit")),
    ),
)
FAMILIES = {
    **resources.family("short_uses", "{}", "uses", "Uses a short rest"),
    **resources.family("hit_dice", "Hit dice ({})", "uses", rolled=True),
    **resources.family("resist", "Resist {}", "protection", "fire", form=Notation.HALF),
    **resources.IMMUNITIES,
    **resources.VULNERABILITIES,
}


def _death_save(hero: Hero) -> Tally:
    return hero.total("death_save", also=["saves"])


def _concentration(hero: Hero) -> Tally:
    return hero.total("concentration", hero.stat("save.con"))


STATS = (
    StatRule("death_save", "Death save", _death_save, "inner", SIGNED, rolled=True),
    StatRule(
        "concentration",
        "Concentration",
        _concentration,
        "inner",
        SIGNED,
        rolled=True,
        ability="con",
    ),
)


class FifthHealth(Health):
    saves_counted = SAVES_NEEDED

    def concentration_dc(self, sheet: Sheet, taken: int) -> int | None:
        """Returns None if no save is needed."""
        return max(LEAST_DC, taken // 2)

    def mitigated(self, sheet: Sheet, amount: int, words: frozenset[str]) -> tuple[int, list[str]]:
        if immune := covering(sheet, "immune", words):
            return 0, [immune[0].label]
        notes = []
        if covering(sheet, "resist", words):
            notes.append(f"resistance stopped {amount - amount // 2}")
            amount //= 2
        if covering(sheet, "vulnerable", words):
            notes.append(f"vulnerability added {amount}")
            amount *= 2
        return amount, notes

    def wounded(
        self, sheet: Sheet, change: Change, taken: int, lost: int, words: frozenset[str]
    ) -> Change:
        """Hit points stop at 0. What is left over kills if it reaches the maximum."""
        now = sheet.character.hit_points
        left, most = max(0, sheet.hit_points), sheet.stats["max_hp"].value
        if most <= 0:
            return super().wounded(sheet, change, taken, lost, words)
        edits: dict[Path, Any] = {("hit_points", "damage"): min(most, now.damage + lost)}
        if lost - left >= most:
            edits["hit_points", "failures"] = SAVES_NEEDED
        elif lost and not left:
            edits["hit_points", "failures"] = now.failures + (2 if "critical" in words else 1)
            edits["hit_points", "successes"] = now.successes % SAVES_NEEDED  # no longer stable
        lapse = concentration_ended(sheet) if taken else None
        if lapse and lost and lost >= left:
            note = "; ".join(filter(None, (change.note, lapse.name)))
            return change.plus(edits | lapse.edits)._replace(note=note)
        dc = self.concentration_dc(sheet, taken)
        offer = Offer(
            f"Concentration save: DC {dc}, at {sheet.stats['concentration'].text}.",
            "concentration",
            dc,
        )
        return change.plus(edits)._replace(offer=offer if lapse and dc else None)

    def healed(self, sheet: Sheet, amount: int) -> Change:
        """Healing starts from 0, even if the maximum has since fallen below the damage."""
        return (
            super().healed(sheet, amount - min(0, sheet.hit_points))._replace(name=f"Heal {amount}")
        )

    def vitality(self, sheet: Sheet) -> Vitality:
        now = sheet.character.hit_points
        if sheet.hero.amount("dead") > 0:
            return Vitality.DEAD
        if sheet.hit_points > 0 or not now.damage:
            return Vitality.WELL
        if now.failures >= SAVES_NEEDED:
            return Vitality.DEAD
        return Vitality.STABLE if now.successes >= SAVES_NEEDED else Vitality.DYING

    def state(self, sheet: Sheet) -> str:
        if self.vitality(sheet) is not Vitality.DYING:
            return super().state(sheet)
        now = sheet.character.hit_points
        successes = plural(now.successes, "success", "successes")
        return f"dying: {successes}, {plural(now.failures, 'failure')}"


HEALTH = FifthHealth(dying_roll="death_save")


def after_a_long_rest(sheet: Sheet, share: Fraction = Fraction(1, 2)) -> Change:
    """A long rest restores every hit point and this share of hit dice, the largest first."""
    edits: dict[Path, Any] = {("hit_points",): {"base": sheet.character.hit_points.base}}
    regained = max(1, int(sheet.hero.level * share))
    dice = sheet.family("hit_dice")
    for stat in sorted(dice, key=lambda stat: -_sides(stat)):
        back = min(regained, stat.value - sheet.left(stat.name))
        edits |= spend(sheet, "", {stat.name: -back}).edits
        regained -= back
    return Change("", edits)


LONG_REST = Rest("Long rest", recovery=after_a_long_rest)


def _sides(hit_dice: Stat) -> int:
    digits = key(hit_dice.member).rpartition("d")[2]
    return max(1, int(digits[:3])) if digits.isdecimal() else 8


def spending_a_hit_die(sheet: Sheet, stat: Stat, least: int) -> Plan:
    if not sheet.left(stat.name):
        raise RulesError("there are none of those hit dice left")

    def aftermath(outcomes: Sequence[Outcome]) -> Change | None:
        return together(
            HEALTH.healed(sheet, outcomes[0].amount),
            spend(sheet, "one hit die less", {stat.name: 1}),
        )

    times = 2 if sheet.hero.amount("double_hit_dice") > 0 else 1
    if sheet.hero.amount("best_hit_dice") > 0:
        least = max(least, _sides(stat) + sheet.hero.named("con"))
    swing = Swing(
        Tally(sheet.hero.modifier("con")),
        lambda _, total: Outcome(None, "", amount=times * max(least, total)),
        sides=_sides(stat),
    )
    return Plan("Hit die", (swing,), aftermath=aftermath)


def death_save(sheet: Sheet, check: Plan) -> Plan:
    """10 or more succeeds. A natural 1 is two failures, and a 20 brings back a hit point."""
    revives = 20 - sheet.hero.amount("death_save_range")

    def judge(natural: int, total: int) -> Outcome:
        if natural >= revives:
            return Outcome(True, "back with 1 hit point", critical=True)
        if natural == 1:
            return Outcome(False, "two failures", fumble=True)
        return Outcome(total >= LEAST_DC, "success" if total >= LEAST_DC else "failure")

    def aftermath(outcomes: Sequence[Outcome]) -> Change | None:
        now, (outcome,) = sheet.character.hit_points, outcomes
        if HEALTH.vitality(sheet) is not Vitality.DYING:
            return None
        if outcome.critical:
            return HEALTH.healed(sheet, 1)
        if outcome.success:
            return Change("A death save succeeds", {("hit_points", "successes"): now.successes + 1})
        return Change(
            "A death save fails", {("hit_points", "failures"): now.failures + 1 + outcome.fumble}
        )

    return Plan(
        check.title, (check.swings[0]._replace(judge=judge),), f"DC {LEAST_DC}", aftermath=aftermath
    )


def keeping_concentration(sheet: Sheet, check: Plan) -> Plan:
    return check._replace(
        aftermath=lambda outcomes: (
            concentration_ended(sheet) if outcomes[0].success is False else None
        )
    )


def failing_outright(check: Plan) -> Plan:
    failure = Outcome(False, "failure: you cannot move")
    return check._replace(swings=(check.swings[0]._replace(judge=lambda *_: failure),))


def hit_points(hero: Hero) -> Tally:
    whole = rolled_hit_points(hero, "con")
    return (
        whole + line("Halved", whole.value // 2 - whole.value) if hero.amount("half_hp") else whole
    )
