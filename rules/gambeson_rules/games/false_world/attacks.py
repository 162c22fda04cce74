"""Weapons and magic: range increments, reach, charges and Stat Saves."""

from functools import partial

from gambeson_rules.character.items import Weapon
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped, swapped_lines
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import Swap
from gambeson_rules.engine.parts import Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.engine.wielding import Wielded, attack_total, damage_total, magic
from gambeson_rules.game import Game
from gambeson_rules.games.false_world import turn
from gambeson_rules.games.false_world.skills import weapon_focus
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Outcome, Plan, Swing
from gambeson_rules.rolls.request import RollRequest

STYLES = {
    "melee": Style("Melee"),
    "unarmed": Style("Unarmed"),
    "ranged": Style("Ranged", ranged=True),
    "thrown": Style("Ranged melee", ranged=True),
    "spell": Style("Targeted magic", ranged=True, is_magic=True),
    "save": Style("Stat Save magic", ranged=True, is_magic=True),
    "dwarf_magic": Style("Dwarf Magic attack", ranged=True, is_magic=True),
    "maneuver": Style("Dwarf Magic maneuver", ranged=True, is_magic=True),
}
POLEARM_REACH = 10
CHARGE = Field(("details", "charge"), "Charge (+2, +4 damage)", "flag", default=False, once=True)


def reach(weapon: Weapon) -> int:
    usual = POLEARM_REACH if weapon.aim.skill == "polearms" else attack_steps.ADJACENT
    return usual if weapon.aim.reach is None else weapon.aim.reach


def strike(hero: Hero, wielded: Wielded) -> Strike:
    weapon, style = wielded.weapon, STYLES[wielded.weapon.style]
    weapon = weapon.updated(aim={"skill": "magic"}) if wielded.spell else weapon
    picked = [hero.modifier(weapon.hit.damage_ability)] if weapon.hit.damage_ability else []
    damage = damage_total(hero, wielded, *swapped_lines(hero, Swap.DAMAGE, picked, wielded.scope))
    details = (style.label, *_distances(weapon), *attack_steps.ammunition_details(wielded))
    made = Strike(wielded, Tally(), damage, damage.expression, details=details)
    if weapon.style == "save":
        return _asking_for_a_save(made)
    ability = weapon.ability or ("dex" if style.ranged else "str")
    usual = "an attack adds Str in melee and Dex otherwise, until you pick its Stat"
    stat = hero.modifier(ability, reading="" if weapon.ability else usual)
    stat = swapped(hero, Swap.ATTACK, stat, wielded.scope)
    attacks = min(hero.value("attacks"), hero.value("actions"))
    if weapon.style == "maneuver":
        own = (*magic(hero, wielded, "attack"), *hero.local_bonuses("attack", wielded.scope))
        check = Tally(stat, *weapon_focus(hero, weapon), *own, *hero.bonuses("maneuvers", "checks"))
        return made._replace(attack=check.overridden(weapon.grip.attack_override))
    return made._replace(
        attack=attack_total(hero, wielded, stat, *weapon_focus(hero, weapon)),
        routine=standard_stats.routine(attacks),
        blocked=attack_steps.out_of_ammunition(wielded),
    )


def _distances(weapon: Weapon) -> list[str]:
    if not STYLES[weapon.style].ranged:
        return [f"reach {reach(weapon)} ft"]
    limits = [] if _limit(weapon) is None else [f"limit {weapon.aim.range_limit} ft"]
    return [*(f"increment {feet} ft" for feet in weapon.range), *limits]


def _limit(weapon: Weapon) -> int | None:
    return weapon.aim.range_limit if weapon.style == "thrown" else None


def _asking_for_a_save(strike: Strike) -> Strike:
    weapon = strike.wielded.weapon
    stat = (weapon.aim.save_ability or "stat").capitalize()
    if weapon.aim.save_dc is None:
        return strike._replace(instead_of_bonus="DC ?", blocked=f"{strike.label} needs its save DC")
    dc = Tally(line(f"{stat} save DC, as typed", weapon.aim.save_dc))
    return strike._replace(
        attack=dc, routine=(), instead_of_bonus=f"{stat} DC {weapon.aim.save_dc}"
    )


def fields(strike: Strike) -> tuple[Field, ...]:
    style = strike.wielded.weapon.style
    modifiers = (roll_fields.MODIFIER, roll_fields.DAMAGE_MODIFIER)
    if style == "save":
        return (
            Field(("against",), "Target's Stat", placeholder="0", noun="Stat"),
            roll_fields.DAMAGE_MODIFIER,
        )
    if style == "maneuver":
        return (roll_fields.against("Opponent's total", "total"), *modifiers, turn.FROM_RANGE)
    asked = (roll_fields.against("Target's Defense", "Defense"), roll_fields.DISTANCE, *modifiers)
    return asked if STYLES[style].ranged else (*asked, CHARGE)


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, weapon, target = sheet.hero, strike.wielded.weapon, request.against
    if weapon.style == "save":
        return turn.costing(sheet, _save_plan(game, sheet, strike, request), attack=False)
    bonus = attack_steps.with_modifier(sheet, strike.attack, request)
    harm = attack_steps.with_damage_modifier(sheet, strike.damage, request)
    is_attack = weapon.style != "maneuver"
    if not is_attack:
        far = request.distance is not None and request.distance > attack_steps.ADJACENT
        asked = request.model_copy(update={"details": {"from_range": True}}) if far else request
        bonus = Tally(bonus, *turn.range_penalty(asked))
    elif STYLES[weapon.style].ranged:
        bonus = Tally(bonus, *_range_penalty(strike, request.distance))
    else:
        attack_steps.within_reach(strike, request.distance, reach(weapon))
        if attack_steps.detail(request, CHARGE):
            bonus, harm = bonus + line("Charge", 2), harm + line("Charge", 4)
    damage = attack_steps.damage_of(harm)

    def judge(natural: int, total: int) -> Outcome:
        hit = game.dice.hits(hero, natural if is_attack else None, total, target)
        outcome = attack_steps.outcome(hit, damage)
        return outcome._replace(verdict="miss on a tie") if total == target and not hit else outcome

    against = (
        "" if target is None else f"Defense {target}" if is_attack else f"the opponent's {target}"
    )
    swings = attack_steps.swings(strike, request, bonus, judge, game.dice.edge(hero, None, request))
    made = Plan(
        strike.label, swings, against, aftermath=partial(attack_steps.ammunition_spent, strike)
    )
    return turn.costing(sheet, made, is_attack)


def _range_penalty(strike: Strike, distance: int | None) -> list[Line]:
    weapon = strike.wielded.weapon
    if distance is None:
        return []
    if (limit := _limit(weapon)) is not None and distance > limit:
        raise attack_steps.out_of_range(distance, f"the limit of {strike.label} is {limit} ft")
    return [
        attack_steps.increment_penalty(strike, distance, weapon.range[0] if weapon.range else 0, -1)
    ]


def _save_plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    """The die is the target's, so the spell succeeds when the roll fails."""
    dc = strike.attack.value
    damage = attack_steps.hit_damage(sheet, strike, request)

    def judge(natural: int, total: int) -> Outcome:
        if game.dice.beats(total, dc):
            return Outcome(False, "the target saves")
        return Outcome(True, "the target fails its save", damage)

    save = Swing(Tally(line("Target's Stat", request.against or 0)), judge)
    return Plan(strike.label, (save,), f"DC {dc}")
