"""Attacks, with their two critical thresholds and explosive damage."""

from collections.abc import Sequence
from functools import lru_cache

from gambeson_rules.character.editing import Change, together
from gambeson_rules.character.items import Critical, Weapon
from gambeson_rules.dice.algebra import with_dice_exploding, with_dice_repeated
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import Swap
from gambeson_rules.engine.parts import USUAL_STYLES, Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Part, Tally
from gambeson_rules.engine.wielding import Wielded, attack_total, damage_total
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.games.penumbra import conditions, training
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest

STYLES = {
    **USUAL_STYLES,
    "improvised": Style("Improvised"),
    "spell": Style("Spell", ranged=True, is_magic=True),
}


def casting_modifier(hero: Hero) -> Line:
    if picked := hero.choice("casting_ability"):
        return hero.modifier(picked)
    return hero.modifier("int", reading="you cast with Int until you pick a spellcasting attribute")


def _modifier(hero: Hero, weapon: Weapon) -> Line:
    if weapon.ability:
        return hero.modifier(weapon.ability)
    if weapon.style == "spell":
        return casting_modifier(hero)
    return hero.modifier("dex" if weapon.style == "ranged" else "str")


def strike(hero: Hero, wielded: Wielded) -> Strike:
    weapon = wielded.weapon
    modifier = _modifier(hero, weapon)
    to_hit = swapped(hero, Swap.ATTACK, modifier, wielded.scope)
    to_damage = swapped(hero, Swap.DAMAGE, modifier, wielded.scope)
    trained = training.bonus(hero, weapon.aim.tier, weapon.training)
    if weapon.proficient is False:
        trained = [each.denied("not trained with this weapon") for each in trained]
    wear = {target: conditions.degradation(hero, weapon, target) for target in ("attack", "damage")}
    attack = attack_total(hero, wielded, to_hit, *trained, *wear["attack"])
    damage = _damage(hero, wielded, to_damage, *wear["damage"])
    states = [name for name, on in weapon.conditions.items() if on]
    blocked = attack_steps.out_of_ammunition(wielded)
    if "fizzled" in states:
        blocked = f"{weapon.title} has fizzled, and comes back with a rest"
    details = [STYLES[weapon.style].label, *states]
    if (threshold := Critical.read(weapon.critical).threshold) != 20:
        details.append(f"critical {threshold}+")
    if weapon.aim.fumble != 1:
        details.append(f"critical miss to {weapon.aim.fumble}")
    return Strike(
        wielded,
        attack,
        damage,
        damage.expression,
        standard_stats.routine(1 if weapon.style == "spell" else hero.value("attacks")),
        details=(*details, *attack_steps.ammunition_details(wielded)),
        blocked=blocked,
    )


def _damage(hero: Hero, wielded: Wielded, *own: Line) -> Tally:
    damage = damage_total(hero, wielded, *own)
    bonuses = (
        *hero.local_bonuses("damage", wielded.scope),
        *hero.shared_bonuses("damage", wielded.scope),
    )
    if all(each.type != "training" for each in bonuses):
        return damage
    return Tally(*map(_without_training, damage.parts))


@lru_cache(maxsize=64)
def _without_training(part: Part) -> Tally:
    """Weapons share their longest parts, so each is gone through once."""
    reason = "training never adds to damage"
    return Tally(*(e.denied(reason) if e.type == "training" else e for e in part.lines()))


def explodes(hero: Hero, total: int, ac: int, critical: bool) -> bool:
    return total >= 2 * ac and (critical or not hero.option("explode_on_critical_only"))


def _thresholds(weapon: Weapon) -> tuple[Field, Field]:
    threshold = Critical.read(weapon.critical).threshold
    return (
        Field(("details", "critical"), "Critical hit from", default=threshold, once=True),
        Field(("details", "fumble"), "Critical miss up to", default=weapon.aim.fumble, once=True),
    )


def fields(strike: Strike) -> tuple[Field, ...]:
    asked = (
        roll_fields.against("Target's AC", "AC"),
        roll_fields.MODIFIER,
        roll_fields.DAMAGE_MODIFIER,
    )
    return (*asked, *_thresholds(strike.wielded.weapon))


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, weapon, ac = sheet.hero, strike.wielded.weapon, request.against
    critical_from, fumble_to = (
        attack_steps.detail(request, field) for field in _thresholds(weapon)
    )
    if not 0 <= fumble_to < critical_from <= 20:
        raise RulesError("the thresholds are faces of a d20, with the critical miss below the hit")
    damage = attack_steps.hit_damage(sheet, strike, request)
    doubled = with_dice_repeated(damage.roll, 2)

    def judge(natural: int, total: int) -> Outcome:
        if natural <= fumble_to:
            return Outcome(False, "critical miss", fumble=True)
        critical = natural >= critical_from
        if not critical and (ac is None or total < ac):
            return attack_steps.outcome(None if ac is None else False, damage)
        dice, verdict = (doubled, "critical hit") if critical else (damage.roll, "hit")
        if ac is not None and explodes(hero, total, ac, critical):
            dice, verdict = with_dice_exploding(dice), f"explosive {verdict}"
        return Outcome(True, verdict, damage._replace(roll=dice), critical)

    def aftermath(outcomes: Sequence[Outcome]) -> Change | None:
        fumbled = any(outcome.fumble for outcome in outcomes)
        mishap = conditions.critical_miss(strike.wielded) if fumbled else None
        return together(mishap, attack_steps.ammunition_spent(strike, outcomes))

    bonus = attack_steps.with_modifier(sheet, strike.attack, request)
    unknown = "Damage explodes at twice the target's AC; give the AC to have that rolled."
    return Plan(
        strike.label,
        attack_steps.swings(strike, request, bonus, judge, game.dice.edge(hero, None, request)),
        "" if ac is None else f"AC {ac}",
        (unknown,) if ac is None else (),
        aftermath,
    )
