"""Percentage resistances: MR, PR, RR, or any that the player names."""

from fractions import Fraction
from functools import partial

from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import Family, Notation, StatRule
from gambeson_rules.engine.tally import Tally
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import key

FULL_TO_CASTER_LEVEL = 12
POINTS_A_LEVEL = 5
FIELDS = (Field(("details", "caster_level"), "Caster's level", placeholder="12 or less"),)


def resistance(target: str, hero: Hero) -> Tally:
    """The highest source, half of the second, a third of the third and so on."""
    sources = hero.bonuses(target)
    in_full = [each for each in sources if each.stacks or each.counted <= 0]
    ranked = [each for each in sources if not each.stacks and each.counted > 0]
    ranked.sort(key=lambda each: -each.counted)
    shares = [
        each._replace(counted=Fraction(each.counted, rank), reason=f"source {rank} counts 1/{rank}")
        for rank, each in enumerate(ranked[1:], 2)
    ]
    return Tally(*hero.base(target, Tally(*ranked[:1], *shares).rounded_down()), *in_full)


def _rule(name: str) -> StatRule:
    target = f"resistance.{name}"
    rule = partial(resistance, key(target))
    return StatRule(
        target, f"Resistance: {name}", rule, "resistance", Notation.PERCENT, rolled=True
    )


_USUAL = ("MR", "PR", "RR")
_SPELLINGS = {name: name for name in _USUAL} | {"magic resistance": "MR"}
FAMILIES = {"resistance": Family(_rule, _USUAL, _SPELLINGS)}


def shift_for(caster_level: int) -> int:
    """How many points such a caster takes off a resistance."""
    return POINTS_A_LEVEL * max(0, caster_level - FULL_TO_CASTER_LEVEL)


def plan(stat: Stat, request: RollRequest) -> Plan:
    level = attack_steps.detail(request, FIELDS[0]) or 0
    shift = shift_for(level)
    chance = max(0, stat.value - shift)
    swing = attack_steps.percentile(
        chance, Outcome(True, "resists"), Outcome(False, "fails to resist")
    )
    note = f"The d100 must show {chance} or less."
    if shift:
        note = f"{stat.text}, less {shift} for a level {level} caster, is {chance}%. {note}"
    return Plan(stat.label, (swing,), f"{chance}%", (note,))
