"""Weapon mastery. Each property is a flag that a feature sets for a kind of weapon."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gambeson_rules.character.editing import Change
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.errors import Path
from gambeson_rules.fifth import attacks
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Damage, FollowUp, Outcome, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.target_rules import Posture

_PROPERTIES = {
    "cleave": ("Cleave", "Cleave: attack a second creature"),
    "graze": ("Graze {modifier}", ""),
    "nick": ("Nick: no bonus action", ""),
    "push": ("Push 10 ft", "Push: 10 ft, if Large or smaller"),
    "sap": ("Sap", "Sap: its next attack has disadvantage"),
    "slow": ("Slow 10 ft", "Slow: 10 ft off its speed"),
    "topple": ("Topple DC {dc}", "Topple: Con DC {dc} or prone"),
    "vex": ("Vex", "Vex: your next attack on it has advantage"),
}
"""Each flag has the words that stand beside the weapon, and those that follow a hit."""
FLAGS = {
    "cleave": "Cleave (a hit brings an attack on a second creature)",
    "graze": "Graze (a miss deals your modifier)",
    "nick": "Nick (the off-hand attack takes no bonus action)",
    "push": "Push (a hit pushes 10 ft)",
    "sap": "Sap (a hit hinders the target's next attack)",
    "slow": "Slow (a hit takes 10 ft off its speed)",
    "topple": "Topple (a hit can knock prone)",
    "vex": "Vex (a hit gives your next attack advantage)",
    "studied_attacks": "Advantage on the attack after a miss",
}
NICKING = Field(("both_hands",), "With Nick's attack too", "flag")
CLEAVING = Field(
    ("details", "cleaving"),
    "Cleaving a second creature",
    "flag",
    default=False,
    hint="One attack, with no ability bonus to its damage.",
)


class _Opening(NamedTuple):
    """Advantage that one attack leaves for the next on the same target."""

    flag: str
    words: str
    follows_a_hit: bool

    @property
    def field(self) -> Field:
        return Field(("details", self.flag), self.words, "flag", default=False)

    @property
    def fresh_mark(self) -> str:
        return f"opened_by_{self.flag}"


_VEXED, _STUDIED = _OPENINGS = (
    _Opening("vex", "Vexed", follows_a_hit=True),
    _Opening("studied_attacks", "Studied", follows_a_hit=False),
)
POSTURES = tuple(Posture(e.words, e.field, fresh_mark=e.fresh_mark) for e in _OPENINGS)


def _has(hero: Hero, wielded: Wielded, flag: str) -> bool:
    is_idle = flag == "cleave" and attack_steps.is_ranged(wielded.weapon, attacks.STYLES)
    return not is_idle and hero.amount(flag, wielded.scope) > 0


def _wordings(hero: Hero, wielded: Wielded) -> Iterator[tuple[str, str]]:
    for flag, (beside, of_a_hit) in _PROPERTIES.items():
        if _has(hero, wielded, flag):
            modifier = int(attacks.attack_modifier(hero, wielded).counted)
            figures = {"modifier": max(0, modifier), "dc": 8 + hero.value("proficiency") + modifier}
            yield beside.format(**figures), of_a_hit.format(**figures)


def details(hero: Hero, wielded: Wielded) -> list[str]:
    return [beside for beside, _ in _wordings(hero, wielded)]


def _openings(hero: Hero) -> list[_Opening]:
    """Any attack can use an opening, whichever weapon made it."""
    return [each for each in _OPENINGS if each.flag in hero.effects.spellings]


def fields(sheet: Sheet, strike: Strike) -> list[Field]:
    nicking = [NICKING] if nicking_with(sheet, strike) else []
    cleaving = [CLEAVING] * _has(sheet.hero, strike.wielded, "cleave")
    return [*nicking, *cleaving, *(each.field for each in _openings(sheet.hero))]


def nicking_with(sheet: Sheet, main: Strike) -> Strike | None:
    """The light weapon in the off hand, if Nick makes its attack a part of the Attack action."""
    weapon = main.wielded.weapon
    if "nick" not in sheet.hero.effects.spellings or weapon.grip.off_hand:
        return None
    for other in sheet.strikes if "light" in weapon.tags else ():
        second = other.wielded.weapon
        is_ready = second.grip.off_hand and "light" in second.tags and not other.blocked
        if is_ready and _has(sheet.hero, other.wielded, "nick"):
            return other
    return None


def as_asked(hero: Hero, strike: Strike, request: RollRequest) -> Strike:
    """If the request is for a cleave, the strike becomes one attack with no ability bonus."""
    if not attack_steps.detail(request, CLEAVING):
        return strike
    bonus = sum(int(each.counted) for each in attacks.damage_modifier(hero, strike.wielded))
    damage = Tally(*strike.damage.parts, line("Cleave: no ability bonus", -max(0, bonus)))
    return strike._replace(damage=damage, damage_roll=damage.expression, routine=(0,))


def mastered(sheet: Sheet, strike: Strike, request: RollRequest, plan: Plan) -> Plan:
    """Adds what mastery brings to the plan's hits and misses."""
    hero, wielded = sheet.hero, strike.wielded
    graze, openings = _graze(hero, wielded), _openings(hero)
    sequels = (of_a_hit for _, of_a_hit in _wordings(hero, wielded) if of_a_hit)
    sequel = "" if attack_steps.detail(request, CLEAVING) else "; ".join(sequels)
    if not (plan.swings and (graze or sequel or openings)):
        return plan
    made = [each for each in openings if _has(hero, wielded, each.flag)]
    follow_up = FollowUp(*(each.words * (each in made) for each in (_VEXED, _STUDIED)))
    swings = (
        swing._replace(
            judge=partial(_judged, swing.judge, graze, sequel),
            follow_up=follow_up if made and request.against is not None else None,
        )
        for swing in plan.swings
    )
    return plan._replace(swings=tuple(swings))


def with_openings(sheet: Sheet, last: Strike, request: RollRequest, plan: Plan) -> Plan:
    """The first attack uses any advantage that is waiting, and the `last` may leave some."""
    if not (plan.swings and (openings := _openings(sheet.hero))):
        return plan
    first, *later = plan.swings
    made = [each for each in openings if _has(sheet.hero, last.wielded, each.flag)]
    held = (each.words for each in openings if attack_steps.detail(request, each.field))
    swings = (first._replace(edge=first.edge.better(*held)), *later)
    return plan._replace(swings=swings).followed_by(partial(_left_open, sheet, made))


def _graze(hero: Hero, wielded: Wielded) -> Damage | None:
    modifier = attacks.attack_modifier(hero, wielded)
    if modifier.counted <= 0 or not _has(hero, wielded, "graze"):
        return None
    tally = Tally(modifier._replace(source=f"Graze: {modifier.source}"))
    return Damage(tally.expression, tally, wielded.weapon.hit.damage_type)


def _judged(
    judge: Callable[[int, int], Outcome],
    graze: Damage | None,
    sequel: str,
    natural: int,
    total: int,
) -> Outcome:
    outcome = judge(natural, total)
    if outcome.success is False:
        return Outcome(False, "miss, but it grazes", graze) if graze else outcome
    if outcome.success is None and graze:
        return outcome._replace(sequel=f"a miss grazes for {graze.roll}")
    return outcome._replace(sequel=sequel)


def _left_open(sheet: Sheet, made: Sequence[_Opening], ends: Sequence[Outcome]) -> Change | None:
    """An attack uses up the openings that there were, and the last one may leave another."""
    now = sheet.character.target.details
    opened = [each for each in made if ends and ends[-1].success is each.follows_a_hit]
    edits: dict[Path, object] = {
        ("target", *each.field.path): each in opened or None
        for each in _OPENINGS
        if (each in opened) != bool(now.get(each.flag))
    }
    edits |= {("used_this_turn", each.fresh_mark): True for each in opened}
    name = f"Target: {opened[0].words}" if opened else "Use up the advantage"
    return Change(name, edits) if edits else None
