"""The steps of an attack roll that games share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from gambeson_rules.character.editing import Change, together
from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.parts import Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.errors import RulesError
from gambeson_rules.rolls import roll_fields
from gambeson_rules.rolls.plan import Damage, Edge, Hand, Outcome, Plan, Swing
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import key, plural

ADJACENT = 5
COVER = Field(
    ("details", "cover"),
    "Target's cover",
    default=0,
    hint="What cover adds to the target's defence; it comes off your roll.",
)
BONUS_ATTACK = Field(("details", "bonus_attack"), "With your bonus action", "choice", default="")
_VERDICTS = {True: "hit", False: "miss", None: ""}


def detail(request: RollRequest, field: Field) -> Any:
    """The answer to one of the game's own questions in the roll dialog."""
    try:
        return field.read(request.details.get(str(field.path[-1])))
    except RulesError as error:
        raise error.inside(*field.path) from None


def with_modifier(sheet: Sheet, bonus: Tally, request: RollRequest) -> Tally:
    """Adds the one-off modifier that the player typed for this roll."""
    return _with_one_off(sheet, bonus, request.modifier, roll_fields.MODIFIER)


def with_damage_modifier(sheet: Sheet, damage: Tally, request: RollRequest) -> Tally:
    """Adds the one-off damage that the player typed for this roll."""
    return _with_one_off(sheet, damage, request.damage_modifier, roll_fields.DAMAGE_MODIFIER)


def _with_one_off(sheet: Sheet, tally: Tally, formula: int | str, field: Field) -> Tally:
    if not formula:
        return tally
    return tally + line("One-off modifier", sheet.hero.worked_out(formula, field.path))


def hit_damage(sheet: Sheet, strike: Strike, request: RollRequest) -> Damage:
    """The damage of a plain hit, with any one-off damage."""
    return damage_of(with_damage_modifier(sheet, strike.damage, request))


def damage_of(tally: Tally) -> Damage:
    return Damage(tally.expression, tally)


def outcome(hit: bool | None, damage: Damage, natural: int | None = None) -> Outcome:
    """A plain hit or miss; give `natural` where the die alone decided it."""
    verdict = _VERDICTS[hit] + (f" on a natural {natural}" if natural else "")
    return Outcome(hit, verdict, None if hit is False else damage)


def swings(
    strike: Strike,
    request: RollRequest,
    bonus: Tally,
    judge: Callable[[int, int], Outcome],
    edge: Edge,
    swing: Callable[[Tally, Callable[[int, int], Outcome], Edge], Swing] = Swing,
) -> tuple[Swing, ...]:
    """One attack or the routine, for as long as the ammunition lasts. `swing` gives the die."""
    steps = strike.routine if request.full else strike.routine[:1]
    if ammunition := strike.wielded.ammunition:
        steps = steps[: ammunition.quantity]
    edge = edge.with_effects(bonus)
    return tuple(
        swing(bonus + line("Later attack", step) if step else bonus, judge, edge) for step in steps
    )


class BonusAttack(NamedTuple):
    """Another weapon's attacks, which a bonus action adds to the turn."""

    strike: Strike
    is_started: bool = False
    """A power that is on gives them, and so has taken the bonus action already."""

    @property
    def answer(self) -> str:
        return key(self.strike.label)


def bonus_attack_fields(offered: Sequence[BonusAttack]) -> list[Field]:
    choices = {each.answer: each.strike.label for each in offered}
    return [BONUS_ATTACK._replace(choices={"": "No attack", **choices})] if choices else []


def with_off_hand(main: Plan, strike: Strike, others: Sequence[tuple[Strike, Plan]]) -> Plan:
    """Continues `main` with other weapons. Only the first of those can use anything up."""
    more = [_in_the_off_hand(s, plan.title, e.name) for e, plan in others for s in plan.swings]
    (second, its_plan), ammunition = others[0], strike.wielded.ammunition
    is_shared = ammunition is not None and ammunition is second.wielded.ammunition
    if ammunition and is_shared:
        more = more[: max(0, ammunition.quantity - len(main.swings))]

    def aftermath(ends: Sequence[Outcome]) -> Change | None:
        first = main.aftermath([each for each in ends if not each.is_off_hand])
        later = [each for each in ends if each.is_off_hand]
        both = together(first, its_plan.aftermath(later) if later else None)
        spent = ammunition_spent(strike, ends) if is_shared else None
        return both.plus(spent.edits)._replace(name=spent.name) if both and spent else both

    return main._replace(swings=(*main.swings, *more), aftermath=aftermath)


def _in_the_off_hand(swing: Swing, title: str, weapon: str) -> Swing:
    instead = tuple(each and _in_the_off_hand(each, title, weapon) for each in swing.after_fumbles)
    return swing._replace(title=title, hand=Hand.OFF, weapon=weapon, after_fumbles=instead)


def percentile(chance: int, within: Outcome, beyond: Outcome) -> Swing:
    """A d100, which is `within` the chance if it shows that or less."""
    return Swing(Tally(), lambda natural, _: within if natural <= chance else beyond, sides=100)


def is_ranged(weapon: Weapon, styles: Mapping[str, Style]) -> bool:
    return weapon.is_ranged(styles[weapon.style].ranged)


def cover(request: RollRequest) -> list[Line]:
    amount = detail(request, COVER)
    return [line("Target's cover", -abs(amount))] if amount else []


def touch_field(strike: Strike) -> Field:
    label = "Touch attack" + f", within {strike.touch_within} ft" * bool(strike.touch_within)
    usual = strike.wielded.weapon.aim.touch or bool(strike.touch_within)
    return Field(("details", "touch"), label, "flag", default=usual)


def is_touch(strike: Strike, request: RollRequest) -> bool:
    is_too_far = 0 < strike.touch_within < (request.distance or 0)
    return bool(detail(request, touch_field(strike))) and not is_too_far


def ac_or_touch_ac(strike: Strike) -> tuple[Field, Field]:
    touches = partial(is_touch, strike)
    return (
        roll_fields.against("Target's AC", "AC")._replace(
            shown=lambda request: not touches(request)
        ),
        roll_fields.against("Target's touch AC", "touch AC")._replace(shown=touches),
    )


def ac_text(strike: Strike, request: RollRequest) -> str:
    defense = "touch AC" if is_touch(strike, request) else "AC"
    return "" if request.against is None else f"{defense} {request.against}"


def out_of_range(distance: int, limit: str) -> RulesError:
    return RulesError(f"{distance} ft is out of range: {limit}", ("distance",))


def within_reach(strike: Strike, distance: int | None, reach: int) -> None:
    if distance is not None and distance > reach:
        raise out_of_range(distance, f"{strike.label} has a reach of {reach} ft")


def increment_penalty(strike: Strike, distance: int, feet: int, penalty: int) -> Line:
    """`penalty` for each increment of `feet` after the first. `feet` is 0 if it has none."""
    if not feet:
        return remark("Range", f"{strike.label} has no increment typed, so none applies")
    number = max(1, -(-distance // feet))
    return line(f"Range increment {number}, of {feet} ft each", penalty * (number - 1))


def ammunition_details(wielded: Wielded) -> tuple[str, ...]:
    ammunition = wielded.ammunition
    if ammunition is None:
        return ()
    state = f"{ammunition.quantity} left" if ammunition.equipped else "not equipped"
    return (f"{ammunition.title}: {state}",)


def out_of_ammunition(wielded: Wielded) -> str:
    ammunition = wielded.ammunition
    if ammunition is None or (ammunition.equipped and ammunition.quantity):
        return ""
    return f"{wielded.name} has no ammunition {'left' if ammunition.equipped else 'equipped'}"


def ammunition_spent(strike: Strike, outcomes: Sequence[Outcome], more: int = 0) -> Change | None:
    wielded = strike.wielded
    if wielded.ammunition is None:
        return None
    shots = len(outcomes) + more
    left = max(0, wielded.ammunition.quantity - shots)
    name = f"{plural(shots, 'shot')} from {strike.label}"
    return Change(name, {(*wielded.ammunition_path, "quantity"): left})
