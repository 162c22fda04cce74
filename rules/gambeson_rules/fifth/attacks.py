"""Attack bonuses, damage, range and critical hits."""

from collections.abc import Sequence
from functools import partial, reduce

from gambeson_rules.character.items import Critical, Hit, Weapon
from gambeson_rules.dice.algebra import joined, split, unlabeled, with_dice_repeated, with_operator
from gambeson_rules.dice.expression import Call, Dice, Expression, Operator
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import DAMAGE_TWICE, SECOND_ATTACK, Swap
from gambeson_rules.engine.parts import USUAL_STYLES, Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import OTHER_ENERGY_FLAGS, SPELL_ATTACK
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Tally
from gambeson_rules.engine.wielding import Wielded, attack_total, damage_dice, with_bonuses
from gambeson_rules.fifth.proficiency import proficient
from gambeson_rules.game import Game
from gambeson_rules.inventory.armor_kinds import is_proficient
from gambeson_rules.rolls import attack_steps, roll_fields, target_rules
from gambeson_rules.rolls.plan import Damage, Edge, Outcome, Plan, half_of
from gambeson_rules.rolls.request import RollRequest

STYLES = {**USUAL_STYLES, "natural": Style("Natural"), "spell": Style("Spell", ranged=True)}
UNARMED = Weapon(
    kind="weapon",
    name="Unarmed strike",
    style="unarmed",
    damage=1,
    hit=Hit(damage_type="bludgeoning"),
    tags=("unarmed_strike",),
)
PROPERTIES = ("finesse", "light", "heavy", "reach", "loading", "monk")
CASTING_ABILITY = "casting_ability"
ITEM_FLAGS = {
    "proficient": "Proficiency",
    "weapon_finesse": "Use the better of Str and Dex",
    CASTING_ABILITY: "Use your casting ability to hit and for damage",
    "extra_attacks": "Extra attacks",
    SECOND_ATTACK: "One more attack, made by itself",
    "full_strength": "Ability to off-hand damage",
    "reroll_damage": "Reroll weapon dice up to",
    "least_damage_die": "Each weapon die counts as at least",
    DAMAGE_TWICE: "Roll the weapon's dice twice and keep the better",
    "passes_resistance": "Weapon damage ignores resistance",
    "natural_20_damage": "Extra damage on a natural 20",
    **{flag: f"It deals {name} damage" for flag, name in OTHER_ENERGY_FLAGS.items()},
    "critical_range": "Widen the critical range by",
    "critical_dice": "Extra weapon dice on a critical",
    "critical_damage": "Extra damage on a critical",
    "half_on_miss": "Half damage on a miss",
    "later_damage": "Damage that follows a hit a turn later",
    **target_rules.FLAGS,
    "extra_slot": "Another list of spells",
}
FIELDS = (
    roll_fields.against("Target's AC", "AC"),
    roll_fields.DISTANCE,
    attack_steps.COVER,
    roll_fields.EDGE,
    roll_fields.MODIFIER,
    roll_fields.DAMAGE_MODIFIER,
)


def _class_behind(hero: Hero, flag: str) -> str:
    """The class that cast the running spell with this flag, if it names one."""
    running = (each for _, each in hero.effects.features if each.active)
    givers = (each for each in running if any(effect.target == flag for effect in each.effects))
    return next((each.casting.cast_as for each in givers), "")


def _ability(hero: Hero, wielded: Wielded) -> str:
    weapon = wielded.weapon
    if hero.amount(CASTING_ABILITY, wielded.scope) > 0:
        return hero.casting_ability(_class_behind(hero, CASTING_ABILITY))
    if weapon.ability:
        return weapon.ability
    if weapon.style == "spell":
        return hero.casting_ability()
    if "finesse" in weapon.tags or hero.amount("weapon_finesse", wielded.scope):
        return max(("str", "dex"), key=hero.named)
    return "dex" if weapon.style == "ranged" else "str"


def reach_of(wielded: Wielded) -> int:
    weapon = wielded.weapon
    return weapon.aim.reach or attack_steps.ADJACENT * (2 if "reach" in weapon.tags else 1)


def _threshold(hero: Hero, wielded: Wielded) -> int:
    widened = 20 - hero.amount("critical_range", wielded.scope)
    return max(2, min(Critical.read(wielded.weapon.critical).threshold, widened))


def _with_its_energy(hero: Hero, wielded: Wielded) -> Wielded:
    for flag, name in OTHER_ENERGY_FLAGS.items():
        if hero.amount(flag, wielded.scope) > 0:
            return wielded._replace(weapon=wielded.weapon.updated(hit={"damage_type": name}))
    return wielded


def attack_modifier(hero: Hero, wielded: Wielded) -> Line:
    return swapped(hero, Swap.ATTACK, hero.modifier(_ability(hero, wielded)), wielded.scope)


def damage_modifier(hero: Hero, wielded: Wielded) -> list[Line]:
    """The ability's line in the damage, if the weapon has one."""
    weapon = wielded.weapon
    if weapon.hit.strength_share == "0" or (
        weapon.style == "spell" and not weapon.hit.damage_ability
    ):
        return []
    usual = hero.modifier(weapon.hit.damage_ability or _ability(hero, wielded))
    modifier = swapped(hero, Swap.DAMAGE, usual, wielded.scope)
    is_weak = weapon.grip.off_hand and not hero.amount("full_strength", wielded.scope)
    if is_weak and modifier.counted > 0:
        return [modifier.denied("an off-hand attack adds no ability bonus")]
    return [modifier]


def strike(hero: Hero, wielded: Wielded) -> Strike:
    wielded = _with_its_energy(hero, wielded)
    weapon, ability, scope = wielded.weapon, _ability(hero, wielded), wielded.scope
    if weapon.style == "spell" and SPELL_ATTACK not in scope.keys:
        wielded = wielded._replace(scope=scope._replace(keys=(*scope.keys, SPELL_ATTACK)))
    (bonus,) = proficient(hero)
    if not is_proficient(hero, weapon, wielded.scope):
        bonus = bonus.denied("not proficient with this weapon")
    damage = _damage(hero, wielded)
    single = (
        weapon.grip.off_hand or weapon.style in ("spell", "natural") or "loading" in weapon.tags
    )
    count = (1 if single else hero.value("attacks")) + weapon.grip.count - 1
    count += hero.amount("extra_attacks", wielded.scope)
    distance = (
        "/".join(map(str, weapon.range))
        if attack_steps.is_ranged(weapon, STYLES)
        else f"reach {reach_of(wielded)}"
    )
    threshold = _threshold(hero, wielded)
    details = (
        STYLES[weapon.style].label,
        weapon.hit.damage_type,
        distance and f"{distance} ft",
        "off hand" if weapon.grip.off_hand else "",
        f"critical {threshold}+" if threshold < 20 else "",
    )
    return Strike(
        wielded,
        attack_total(hero, wielded, attack_modifier(hero, wielded), more=[bonus]),
        damage,
        damage.expression,
        standard_stats.routine(1 if wielded.is_second_attack else count),
        ability=ability,
        details=(*attack_steps.ammunition_details(wielded), *filter(None, details)),
        blocked=attack_steps.out_of_ammunition(wielded),
    )


def _damage(hero: Hero, wielded: Wielded) -> Tally:
    rerolled = hero.amount("reroll_damage", wielded.scope)
    least = hero.amount("least_damage_die", wielded.scope)
    operators = [Operator("ro", rerolled, "<=")] * (rerolled > 0)
    operators += [Operator("mi", least)] * (least > 1)

    def improved(dice: Line) -> Line:
        terms = tuple(reduce(with_operator, operators, term) for term in dice.offered_dice)
        return dice._replace(offered_dice=terms, dice=terms if dice.dice else ())

    dice = _rolled_twice(hero, wielded, damage_dice(hero, wielded, improved, improved))
    energies = (each for flag in OTHER_ENERGY_FLAGS for each in _switches(hero, wielded, flag))
    return with_bonuses(hero, wielded, "damage", dice, *damage_modifier(hero, wielded), *energies)


def _switches(hero: Hero, wielded: Wielded, flag: str) -> Sequence[Line]:
    """The effects on a flag that can be ticked, as lines that add nothing."""
    if flag not in hero.effects.spellings:
        return ()
    return hero.once_if_alike(_adding_nothing, flag, wielded.scope)


def _adding_nothing(hero: Hero, flag: str, scope: Scope) -> tuple[Line, ...]:
    lines = hero.with_bonuses(flag, scope).lines()
    return tuple(e._replace(offered=0, counted=0) for e in lines if e.situation or e.counted)


def _rolled_twice(hero: Hero, wielded: Wielded, dice: Tally) -> Tally:
    """The dice move to the line of the feature that rolls them twice, so a hit spends it."""
    switches = _switches(hero, wielded, DAMAGE_TWICE) if dice.dice else ()
    if not (in_force := next((each for each in switches if not each.reason), None)):
        return Tally(dice, *switches) if switches else dice
    better = (Call("max", (dice.expression, dice.expression)),)
    twice = in_force._replace(offered_dice=better, dice=better)
    return Tally(dice.denied(f"{in_force.source} rolls them twice"), twice)


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest, unwieldy: str) -> Plan:
    """`unwieldy` is why a heavy weapon would give this character disadvantage, if it would."""
    hero, ac, threshold = sheet.hero, request.against, _threshold(sheet.hero, strike.wielded)
    bonus = Tally(
        attack_steps.with_modifier(sheet, strike.attack, request),
        *attack_steps.cover(request),
    )
    edge = game.dice.edge(hero, strike.ability, request)
    edge = edge.worse(unwieldy) if unwieldy and "heavy" in strike.wielded.weapon.tags else edge
    edge = _at_a_distance(strike, request.distance, edge)
    damage = attack_steps.hit_damage(sheet, strike, request)
    damage = damage._replace(type=strike.wielded.weapon.hit.damage_type)
    critical = damage._replace(roll=_critical_roll(hero, strike, damage.tally))
    splash = None
    if hero.amount("half_on_miss", strike.wielded.scope):
        splash = damage._replace(roll=half_of(damage.roll))
    later = hero.with_bonuses("later_damage", strike.wielded.scope)
    damage, critical = _followed_by(damage, later), _followed_by(critical, later)
    best = _followed_by(critical, hero.with_bonuses("natural_20_damage", strike.wielded.scope))

    def judge(natural: int, total: int) -> Outcome:
        if natural >= threshold:
            return Outcome(True, "critical hit", best if natural == 20 else critical, critical=True)
        hits = game.dice.hits(hero, natural, total, ac)
        if hits is False and splash:
            return Outcome(False, "miss, for half damage", splash)
        return attack_steps.outcome(hits, damage, 1 if natural == 1 else None)

    return Plan(
        strike.label,
        attack_steps.swings(strike, request, bonus, judge, edge),
        "" if ac is None else f"AC {ac}",
        aftermath=partial(attack_steps.ammunition_spent, strike),
    )


def _followed_by(damage: Damage, later: Tally) -> Damage:
    """Adds damage that is rolled along with the hit, and that a critical hit never doubles."""
    if not (later.value or later.dice):
        return damage
    fixed, terms = split(damage.roll)
    roll = joined(fixed + later.value, [*terms, *later.dice])
    return damage._replace(roll=roll, tally=Tally(*damage.tally.parts, *later.parts))


def _critical_roll(hero: Hero, strike: Strike, damage: Tally) -> Expression:
    """A critical hit rolls every die twice, and then adds any damage of its own."""
    scope = strike.wielded.scope
    terms = [with_dice_repeated(term, 2) for term in damage.dice]
    first = next(map(unlabeled, strike.own_dice), None)
    if isinstance(first, Dice) and (more := hero.amount("critical_dice", scope)) > 0:
        terms.append(Dice(more, first.sides, first.operators))
    extra = hero.with_bonuses("critical_damage", scope)
    return joined(damage.value + extra.value, [*terms, *extra.dice])


def _at_a_distance(strike: Strike, distance: int | None, edge: Edge) -> Edge:
    weapon = strike.wielded.weapon
    if not attack_steps.is_ranged(weapon, STYLES):
        attack_steps.within_reach(strike, distance, reach_of(strike.wielded))
    elif distance is not None and weapon.range and distance > weapon.range[-1]:
        raise attack_steps.out_of_range(distance, f"{strike.label} carries {weapon.range[-1]} ft")
    elif distance is not None and weapon.range and distance > weapon.range[0]:
        return edge.worse("long range")
    elif distance is not None and distance <= attack_steps.ADJACENT:
        return edge.worse("a ranged attack within 5 ft of an enemy")
    return edge
