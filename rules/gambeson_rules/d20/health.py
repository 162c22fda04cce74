"""Damage reduction, energy resistance, nonlethal damage, dying and natural healing."""

from collections.abc import Callable, Sequence

from gambeson_rules.character.editing import Change
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat_rules import Notation
from gambeson_rules.rolls.plan import Outcome, Plan, Swing
from gambeson_rules.upkeep import resources
from gambeson_rules.upkeep.health import (
    HEALING_TAKEN,
    PHYSICAL,
    Health,
    Vitality,
    covering,
    protections,
    words_of,
)

FAMILIES = {
    **resources.family("reduction", "DR, passed by {}", "protection", "nothing", "magic"),
    **resources.family(
        "ranged_reduction", "DR against ranged weapons, passed by {}", "protection", "magic"
    ),
    **resources.family("resist", "Resist {}", "protection", "fire"),
    **resources.family("halved", "Half damage from {}", "protection", "fire", form=Notation.YES),
    **resources.family("doubled", "Double damage from {}", "protection", "fire", form=Notation.YES),
    **resources.IMMUNITIES,
    **resources.VULNERABILITIES,
}
OUT_COLD = Feature(
    name="Unconscious",
    effects=(
        Effect(target="dex", value=0, mode="cap"),
        Effect(target="loses_dex", value=1),
        Effect(target="ac", value=-4, situation="Against melee attacks", group="helpless"),
        Effect(target="speed", value=0, mode="cap"),
    ),
)
_NONLETHAL = frozenset({"nonlethal"})
_MISSILES = frozenset({"ranged", "arrow", "bolt"})


def passes(bypass: str, words: frozenset[str]) -> bool:
    """`bypass` is such as "cold iron", "magic and silver" or "good or evil"."""
    ways = bypass.lower().replace("_", " ").split(" or ")
    return any(words_of(way) - {"and"} <= words for way in ways)


class D20Health(Health):
    has_ability_damage = True

    def __init__(self, dead_at: Callable[[Sheet], int]) -> None:
        super().__init__(dying_roll="stabilize")
        self._dead_at = dead_at

    def kind_of(self, words: frozenset[str]) -> object:
        return PHYSICAL if words & PHYSICAL else words

    def mitigated(self, sheet: Sheet, amount: int, words: frozenset[str]) -> tuple[int, list[str]]:
        kinds = words - {"cold"} if "iron" in words else words
        if immune := covering(sheet, "immune", kinds):
            return 0, [immune[0].label]
        notes = []
        if covering(sheet, "vulnerable", kinds):
            notes.append(f"vulnerability added {amount // 2}")
            amount += amount // 2
        offered = protections(sheet, "reduction")
        offered += protections(sheet, "ranged_reduction") if words & _MISSILES else []
        reductions = [stat for name, stat in offered if not passes(name, words)]
        reductions = reductions if words & (PHYSICAL | _MISSILES) else []
        guards = {  # resistance to nonlethal damage is a damage reduction, so only the best counts
            "damage reduction": [*reductions, *covering(sheet, "resist", kinds & _NONLETHAL)],
            "resistance": covering(sheet, "resist", kinds - _NONLETHAL),
        }
        if amount and covering(sheet, "doubled", kinds):
            notes.append(f"doubling added {amount}")
            amount *= 2
        for name, stats in guards.items():
            if stopped := min(amount, max((stat.value for stat in stats), default=0)):
                notes.append(f"{name} stopped {stopped}")
                amount -= stopped
        if amount and covering(sheet, "halved", kinds):
            notes.append(f"halving stopped {amount - amount // 2}")
            amount //= 2
        return amount, notes

    def wounded(
        self, sheet: Sheet, change: Change, taken: int, lost: int, words: frozenset[str]
    ) -> Change:
        if "nonlethal" in words:
            return change.plus(
                {("hit_points", "nonlethal"): sheet.character.hit_points.nonlethal + lost}
            )
        unsteady = change.plus({("hit_points", "successes"): 0}) if lost else change
        return super().wounded(sheet, unsteady, taken, lost, words)

    def vitality(self, sheet: Sheet) -> Vitality:
        left, now = sheet.hit_points, sheet.character.hit_points
        if not now.damage and not now.nonlethal:
            return Vitality.WELL
        if left < 0 and left <= self._dead_at(sheet):
            return Vitality.DEAD
        if left < 0:
            return Vitality.STABLE if now.successes else Vitality.DYING
        if now.nonlethal > left + now.temporary:
            return Vitality.UNCONSCIOUS
        if left == 0:
            return Vitality.DISABLED
        return Vitality.STAGGERED if now.nonlethal == left + now.temporary else Vitality.WELL

    def state(self, sheet: Sheet) -> str:
        nonlethal = sheet.character.hit_points.nonlethal if sheet.hit_points >= 0 else 0
        words = (super().state(sheet), f"{nonlethal} nonlethal" if nonlethal else "")
        return ", ".join(filter(None, words))

    def after_a_night(self, sheet: Sheet) -> Change:
        """A night heals a hit point a level, all nonlethal damage, and 1 of each ability."""
        damage = {a: n - 1 for a, n in sheet.character.ability_damage.items() if n > 1}
        healed = self.healed(sheet, sheet.hero.level + sheet.hero.amount(HEALING_TAKEN))
        return healed.plus({("hit_points", "nonlethal"): 0, ("ability_damage",): damage})


def stabilizing(sheet: Sheet, swing: Swing, against: str) -> Plan:
    """Success steadies a dying character, and failure costs a hit point."""

    def aftermath(outcomes: Sequence[Outcome]) -> Change | None:
        now = sheet.character.hit_points
        if sheet.hit_points >= 0 or now.successes:
            return None
        if outcomes[0].success:
            return Change("Become stable", {("hit_points", "successes"): 1})
        return Change("Lose 1 hit point", {("hit_points", "damage"): now.damage + 1})

    return Plan("Stabilize", (swing,), against, aftermath=aftermath)
