"""Attack bonuses, damage, range and the roll to hit."""

from functools import partial

from gambeson_rules.character.items import Weapon
from gambeson_rules.dice.algebra import times, with_dice_repeated
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped, swapped_lines
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import Swap
from gambeson_rules.engine.parts import USUAL_STYLES, Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Tally, line, remark
from gambeson_rules.engine.wielding import Wielded, attack_total, damage_total
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.games.upheaval.classes import levels_in, prime_ability
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest

STYLES = {**USUAL_STYLES, "spell": Style("Spell", ranged=True, is_magic=True)}
RANGE_PENALTIES = {"near": 0, "medium": -4, "far": -8}

IN_SIGHT = Field(("details", "in_sight"), "In line of sight", "flag", default=True)


def is_ranged(weapon: Weapon) -> bool:
    return attack_steps.is_ranged(weapon, STYLES)


def reach(weapon: Weapon) -> int:
    return attack_steps.ADJACENT if weapon.aim.reach is None else weapon.aim.reach


def threatened_distance(hero: Hero) -> Tally:
    held = [item for item in hero.character.items if isinstance(item, Weapon)]
    melee = [w for w in held if not STYLES[w.style].ranged and hero.effects.is_on(w)]
    if not melee:
        return hero.total("threat", remark("No melee weapon", "only a melee weapon threatens"))
    longest = max(melee, key=reach)
    return hero.total("threat", line(longest.title, reach(longest)))


def strike(hero: Hero, wielded: Wielded) -> Strike:
    weapon = wielded.weapon
    ability = weapon.ability or _usual_ability(hero, weapon)
    to_hit = swapped(hero, Swap.ATTACK, hero.modifier(ability), wielded.scope)
    attack = attack_total(hero, wielded, _proficiency(hero, weapon), to_hit)
    usual = _damage_ability(hero, weapon, ability)
    damage = damage_total(hero, wielded, *swapped_lines(hero, Swap.DAMAGE, usual, wielded.scope))
    distance = "/".join(map(str, weapon.range)) if is_ranged(weapon) else f"reach {reach(weapon)}"
    touch = "touch" if weapon.aim.touch else ""
    details = (STYLES[weapon.style].label, distance and f"{distance} ft", touch)
    return Strike(
        wielded,
        attack,
        damage,
        damage.expression,
        (0,) if weapon.style == "spell" else hero.once(_routine),
        ability=ability,
        details=(*filter(None, details), *attack_steps.ammunition_details(wielded)),
        blocked=attack_steps.out_of_ammunition(wielded),
    )


def _routine(hero: Hero) -> tuple[int, ...]:
    return standard_stats.routine(hero.value("attacks"), -abs(hero.option("extra_attack_penalty")))


def _usual_ability(hero: Hero, weapon: Weapon) -> str:
    if weapon.style == "spell":
        return (
            "int" if levels_in(hero.character, "wizard") else prime_ability(hero.character) or "int"
        )
    return "dex" if STYLES[weapon.style].ranged else "str"


def _proficiency(hero: Hero, weapon: Weapon) -> Line:
    reading = ""
    if weapon.style == "spell":
        if level := levels_in(hero.character, "wizard"):
            return line(f"Wizard {level}", level)
        reading = "only a wizard's spell attack is published; others use Combat Proficiency"
    bonus = line("Combat Proficiency", hero.value("bab"), reading=reading)
    return bonus.denied("not proficient with this weapon") if weapon.proficient is False else bonus


def _damage_ability(hero: Hero, weapon: Weapon, attack_ability: str) -> list[Line]:
    if weapon.hit.damage_ability:
        return [hero.modifier(weapon.hit.damage_ability)]
    if weapon.style == "spell":
        return []
    if weapon.style == "thrown" and hero.named("str") > hero.named(attack_ability):
        return [hero.modifier("str", reading="thrown damage takes the better of Str and Dex")]
    return [hero.modifier(attack_ability)]


def fields(strike: Strike) -> tuple[Field, ...]:
    return (
        *attack_steps.ac_or_touch_ac(strike),
        roll_fields.DISTANCE,
        attack_steps.COVER,
        roll_fields.EDGE,
        roll_fields.MODIFIER,
        roll_fields.DAMAGE_MODIFIER,
        attack_steps.touch_field(strike),
        *([IN_SIGHT] if is_ranged(strike.wielded.weapon) else []),
    )


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, distance, ac = sheet.hero, request.distance, request.against
    bonus = attack_steps.with_modifier(sheet, strike.attack, request)
    edge = game.dice.edge(hero, strike.ability, request)
    if not is_ranged(strike.wielded.weapon):
        attack_steps.within_reach(strike, distance, reach(strike.wielded.weapon))
    elif not attack_steps.detail(request, IN_SIGHT):
        raise RulesError("a ranged attack needs line of sight to its target")
    elif distance is not None:
        bonus += _range_penalty(strike, distance)
        if distance <= attack_steps.ADJACENT:
            edge = edge.worse("a ranged attack within 5 ft")
    bonus = Tally(bonus, *attack_steps.cover(request))
    damage = attack_steps.hit_damage(sheet, strike, request)
    doubled = {"dice": with_dice_repeated(damage.roll, 2), "total": times(2, damage.roll)}
    critical = doubled.get(hero.option("natural_20_damage"))

    def judge(natural: int, total: int) -> Outcome:
        if natural == 20 and critical:
            return Outcome(True, "critical hit", damage._replace(roll=critical), critical=True)
        hit = game.dice.hits(hero, natural, total, ac)
        return attack_steps.outcome(hit, damage, natural if natural in (1, 20) else None)

    return Plan(
        strike.label,
        attack_steps.swings(strike, request, bonus, judge, edge),
        attack_steps.ac_text(strike, request),
        aftermath=partial(attack_steps.ammunition_spent, strike),
    )


def _range_penalty(strike: Strike, distance: int) -> Line:
    limits = strike.wielded.weapon.range
    if not limits:
        return remark("Range", f"{strike.label} has no range typed, so none applies")
    for limit, (band, penalty) in zip(limits, RANGE_PENALTIES.items(), strict=True):
        if distance <= limit:
            reading = "a range band includes its upper bound" if distance == limit else ""
            return line(f"{band.capitalize()} range, to {limit} ft", penalty, reading=reading)
    raise attack_steps.out_of_range(distance, f"the far range of {strike.label} is {limits[-1]} ft")
