"""What a turn holds, and the maneuvers that spend it."""

from collections.abc import Sequence
from functools import partial

from gambeson_rules.character.editing import Change, together
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SIGNED, StatRule
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import plural
from gambeson_rules.upkeep.spending import spend

MANEUVERS = {"taunt": "cha", "feint": "cha", "reposition": "str", "grapple": "str", "trip": "dex"}
ACTIONS = {"action": "actions", "move": "moves", "free": "free_actions"}
FROM_RANGE = Field(("details", "from_range"), "From range (-3)", "flag", default=False)
_BY_VOICE = ("maneuver.taunt", "maneuver.feint")


def _actions(hero: Hero) -> Tally:
    count = 1 + (hero.level >= 7) + (hero.level >= 14)
    return hero.total("actions", line(f"Level {hero.level}", count))


def _free_actions(hero: Hero) -> Tally:
    ability = max(("dex", "wis", "int"), key=hero.named)
    best = hero.modifier(ability, reading="Free Actions come from the best of Dex, Wis and Int")
    return hero.total("free_actions", best if best.counted >= 1 else line("At least", 1))


def _one(name: str, hero: Hero) -> Tally:
    return hero.total(name, line("Without feats", 1))


def _maneuver(name: str, ability: str) -> StatRule:
    target = f"maneuver.{name}"

    def rule(hero: Hero) -> Tally:
        return hero.total(target, hero.modifier(ability), also=["maneuvers", "checks"])

    return StatRule(
        target, name.capitalize(), rule, "maneuver", SIGNED, rolled=True, ability=ability
    )


STATS = (
    StatRule("actions", "Actions", _actions, "turn"),
    StatRule("attacks", "Attacks a turn", partial(_one, "attacks"), "turn", also_spends="actions"),
    StatRule("moves", "Moves", partial(_one, "moves"), "turn"),
    StatRule("free_actions", "Free Actions", _free_actions, "turn"),
    *(_maneuver(name, ability) for name, ability in MANEUVERS.items()),
)


def maneuver_fields(stat: Stat) -> tuple[Field, ...]:
    asked = (roll_fields.against("Opponent's total"), roll_fields.MODIFIER)
    return asked if stat.name in _BY_VOICE else (*asked, FROM_RANGE)


def range_penalty(request: RollRequest) -> list[Line]:
    return [line("From range", -3)] if attack_steps.detail(request, FROM_RANGE) else []


def at_its_range(stat: Stat, request: RollRequest) -> Stat:
    if stat.name in _BY_VOICE:
        return stat
    return stat._replace(tally=Tally(stat.tally, *range_penalty(request)))


def costing(sheet: Sheet, plan: Plan, attack: bool) -> Plan:
    """Makes each roll spend an Action. Only an attack counts against the turn's attacks."""
    costs = ("actions", "attacks") if attack else ("actions",)
    lacking = [name for name in costs if sheet.left(name) < len(plan.swings)]
    notes = [f"This is more {lacking[0]} than you have left this turn."] if lacking else []

    def aftermath(outcomes: Sequence[Outcome]) -> Change | None:
        name = f"{plan.title} takes {plural(len(outcomes), 'Action')}"
        spent = spend(sheet, name, dict.fromkeys(costs, len(outcomes)))
        return together(spent, plan.aftermath(outcomes))

    return plan._replace(notes=(*plan.notes, *notes), aftermath=aftermath)
