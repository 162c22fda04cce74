"""The few figures that the roll dialog shows before a roll. Loads numpy."""

from typing import NamedTuple

from gambeson_rules.dice.effort import FOR_A_KEYSTROKE, limited_effort
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.odds import odds
from gambeson_rules.errors import RulesError
from gambeson_rules.odds.chances import PlanOdds
from gambeson_rules.odds.chart import amount, percent
from gambeson_rules.rolls.plan import Plan

_MOST_LISTED = 12
_MOST_FIGURES = 3
"""No more fit side by side."""


class Outlook(NamedTuple):
    figures: dict[str, str] = {}
    """Each figure is under its caption."""
    note: str = ""


def outlook(roll: Plan | Expression) -> Outlook:
    try:
        with limited_effort(FOR_A_KEYSTROKE):
            if isinstance(roll, Plan):
                return _of_a_plan(roll)
            return Outlook({"Mean": amount(odds(roll).mean)})
    except RulesError as error:
        return Outlook(note=error.cause)


def _of_a_plan(plan: Plan) -> Outlook:
    whole = PlanOdds(plan)
    first = whole.first
    damage = first.usual_damage
    if not (plan.damage or damage or plan.swings[0].save or plan.swings[0].barrier):
        return Outlook({"Success": percent(first.hit)} if first.is_decided else {})
    if not first.is_decided:
        figures = {"Damage of a hit": amount(damage.mean)} if damage else {}
        return Outlook(figures, "say what it is against, for the chance to hit")
    found = whole.chances(plan.hit_points or None)
    chances = {
        "To hit": found.hit if found.is_aimed else None,
        "Critical": found.critical or None if found.fails_save is None else None,
        "Fails its save": found.fails_save,
    }
    figures = {caption: percent(each) for caption, each in chances.items() if each is not None}
    figures["Expected damage"] = amount(found.mean)
    if found.drops is not None:
        figures["To drop it"] = percent(found.drops)
    aside = ""
    if len(figures) > _MOST_FIGURES:
        second = list(figures)[1]
        aside = f"{second.lower()}: {figures.pop(second)}"
    hits = [percent(throw.hit) for throw in whole.throws[:_MOST_LISTED]]
    notes = (
        aside,
        len(hits) > 1
        and f"each attack hits: {', '.join(hits)}" + ", …" * (len(whole.throws) > _MOST_LISTED),
        found.overcomes is not None and f"{percent(found.overcomes)} to pass spell resistance",
        plan.awaits_a_save and "before any save",
    )
    return Outlook(figures, "; ".join(each for each in notes if each))
