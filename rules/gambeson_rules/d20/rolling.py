"""The roll to hit: range, threats and their confirmation."""

from functools import partial

from gambeson_rules.character.foe import Foe
from gambeson_rules.d20 import attacks, firearms, misfires, pooled_shot, splashing
from gambeson_rules.d20.criticals import damage_rolls
from gambeson_rules.d20.damage import MOST_REPEATS
from gambeson_rules.d20.hands import two_weapon_penalties
from gambeson_rules.d20.immunities import Immunity, immunities_in
from gambeson_rules.d20.words import POOLED_SHOT
from gambeson_rules.dice.expression import Expression
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.moment import RUN_DAMAGE
from gambeson_rules.engine.names import EXTRA_ARROWS, WEAPON_DICE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Part, Tally, line
from gambeson_rules.engine.wielding import HURLED
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.plan import Damage, Hand, Judge, Outcome, Plan, Swing
from gambeson_rules.rolls.request import RollRequest

PENALTY_AN_INCREMENT = -2
VOLLEY_FEET = 30
MOST_INCREMENTS = {"thrown": 5, "ranged": 10}
FLANKING = Field(("details", "flanking"), "Flanking (+2)", "flag", default=False, once=True)
CHARGE = Field(("details", "charge"), "Charge (+2)", "flag", default=False, once=True)
INTO_MELEE = Field(("details", "into_melee"), "Into a melee", "flag", default=False)
ARMOR_PASSED = Field(
    ("details", "armor_passed"),
    "Target's armor and shield",
    default=0,
    hint="What they add to its AC. This weapon passes through them.",
)
BOTH_HANDS = Field(("both_hands",), "With the off hand too", "flag")
ALL_NATURAL = BOTH_HANDS._replace(label="With all natural weapons")
SINGLE = Field(
    ("single",),
    "A single attack, with no two-weapon penalty",
    "flag",
    shown=lambda request: not (request.full or request.both_hands),
)
_LETHAL_WITH = {"unarmed_strike": "improved_unarmed_strike", "whip": "whip_mastery"}
"""By a nonlethal weapon's tag, the feat that lets it deal lethal damage at no penalty."""
_TICKS = {
    FLANKING.path: ("Flanking", 2),
    CHARGE.path: ("Charge", 2),
    INTO_MELEE.path: ("Into a melee", -4),
}


def _ticks(strike: Strike) -> tuple[Field, ...]:
    return (
        (INTO_MELEE,)
        if attack_steps.is_ranged(strike.wielded.weapon, attacks.STYLES)
        else (FLANKING, CHARGE)
    )


def _ticked(hero: Hero, field: Field) -> Line:
    made = line(*_TICKS[field.path])
    reasons = (each.reason for each in hero.moment.bars if each.name == field.path[-1])
    return next(map(made.denied, reasons), made)


def fields(sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
    natural = strike.wielded.weapon.style == "natural"
    both = [ALL_NATURAL] if natural else [BOTH_HANDS, SINGLE]
    asked = (
        roll_fields.DISTANCE,
        attack_steps.COVER,
        roll_fields.MODIFIER,
        roll_fields.DAMAGE_MODIFIER,
    )
    return (
        *attack_steps.ac_or_touch_ac(strike),
        *asked,
        *([ARMOR_PASSED] if sheet.hero.amount("passes_armor", strike.wielded.scope) else ()),
        attack_steps.touch_field(strike),
        *_ticks(strike),
        *(both if attacks.made_with(sheet, strike) else ()),
    )


def plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    if sheet.hero.amount(POOLED_SHOT, strike.wielded.scope) > 0:
        if request.against is None:
            raise RulesError("its damage depends on how many rolls hit: give the AC", ("against",))
        once = request.model_copy(update={"full": False, "both_hands": False, "single": True})
        return pooled_shot.plan(sheet.hero, strike, partial(_own_plan, game, sheet, request=once))
    others = attacks.made_with(sheet, strike) if request.both_hands else []
    if not (others := [each for each in others if not each.blocked]):
        return _own_plan(game, sheet, strike, request)
    whole = request.model_copy(update={"full": True})
    if strike.wielded.weapon.style == "natural":
        others = [_without_shared_extras(sheet.hero, each) for each in others]
    main, *rest = (_own_plan(game, sheet, each, whole) for each in (strike, *others))
    both = attack_steps.with_off_hand(main, strike, list(zip(others, rest, strict=True)))
    return both._replace(swings=(*both.swings, *_rend(sheet.hero, strike)))


def _own_plan(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    plan_of = partial(_one_weapon, game, sheet, request=request)
    if strike.wielded.weapon.firearm.capacity:
        return misfires.shots(sheet.hero, strike, plan_of)
    return splashing.scattering(sheet.hero, strike, request.distance, plan_of(strike))


def _without_shared_extras(hero: Hero, strike: Strike) -> Strike:
    """An extra attack that any weapon could make, as from haste, is made with the first alone."""
    shared = Tally(*hero.shared_bonuses("extra_attacks", strike.wielded.scope)).value
    return strike._replace(routine=strike.routine[max(0, min(shared, len(strike.routine) - 1)) :])


def _rend(hero: Hero, strike: Strike) -> list[Swing]:
    tally = hero.with_bonuses("rend", strike.wielded.scope)
    if not (source := next((e.source for e in tally.lines() if e.counted or e.dice), "")):
        return []
    dealt = Outcome(True, "", attack_steps.damage_of(tally))
    return [Swing(Tally(), lambda *_: dealt, sides=0, title=source, needs=frozenset(Hand))]


def _one_weapon(game: Game, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    hero, ac, scope = sheet.hero, request.against, strike.wielded.scope
    ticked: list[Part] = [
        _ticked(hero, field) for field in _ticks(strike) if attack_steps.detail(request, field)
    ]
    if INTO_MELEE in _ticks(strike) and attack_steps.detail(request, INTO_MELEE):
        eased = Tally(*ticked, hero.with_bonuses("into_melee", scope))
        ticked = [eased.capped(0, lambda _: "there is no more penalty to ease")]
    is_touch = attack_steps.is_touch(strike, request)
    if hero.amount("passes_armor", scope) and not is_touch:
        passed = attack_steps.detail(request, ARMOR_PASSED)
        ticked += [line("Armor that it passes through", passed)] if passed else []
    ticked += _to_be_lethal(hero, strike, request.foe)
    if request.single and not request.full and attacks.made_with(sheet, strike):
        penalties = two_weapon_penalties(hero, strike.wielded)
        ticked += [line("A single attack", -int(each.counted)) for each in penalties]
    cover = attack_steps.cover(request)
    if cover and hero.amount("ignore_cover", scope) > 0:
        cover = [each.denied("you ignore cover") for each in cover]
    bonus = attack_steps.with_modifier(sheet, strike.attack, request)
    bonus = Tally(bonus, *ticked, *cover, *_distance(hero, strike, request.distance))
    threshold, multiplier = attacks.critical(hero, strike.wielded)
    tally = attack_steps.with_damage_modifier(sheet, strike.damage, request)
    tally = Tally(tally, *_for_the_run(hero, strike)) if hero.moment.run else tally
    to_confirm = hero.with_bonuses("critical_confirm", scope)
    always_confirms = hero.amount("confirms", scope) > 0
    _refuse_misuse(hero, strike, request)
    arrows = _extra_arrows(hero, strike, request.full)

    if not request.full and hero.amount("lone_attack_damage", scope):
        tally += hero.with_bonuses("lone_attack_damage", scope)
    has_vitals = game.targets.takes_criticals(hero, strike, request.foe)
    opening = following = damage_rolls(hero, strike, tally, multiplier, arrows, has_vitals)
    if arrows or hero.amount("later_attack_damage", scope):
        later_tally = tally + hero.with_bonuses("later_attack_damage", scope)
        following = damage_rolls(hero, strike, later_tally, multiplier, 0, has_vitals)

    def judge_of(normal: Damage, critical: Damage, difference: Expression) -> Judge:
        can_threaten = multiplier > 1 and (has_vitals or critical.roll != normal.roll)

        def confirm(natural: int, total: int) -> Outcome:
            if game.dice.hits(hero, natural, total, ac):
                return Outcome(True, "critical hit", critical, critical=True)
            return Outcome(True, "hit, not confirmed", normal)

        def threat(natural: int, total: int) -> Outcome:
            """With no AC to compare, both endings are rolled for the referee to pick."""
            if natural == 1:
                return Outcome(None, "threat, not confirmed", normal)
            either = normal._replace(if_critical=difference)
            return Outcome(None, f"threat, {total} to confirm", either)

        confirmation = Swing(to_confirm, threat if ac is None else confirm)

        def judge(natural: int, total: int) -> Outcome:
            hit = game.dice.hits(hero, natural, total, ac)
            if natural >= threshold and hit is not False and can_threaten:
                if always_confirms:
                    return Outcome(hit, "critical hit", critical, critical=True)
                return Outcome(hit, "threat", confirm=confirmation)
            return attack_steps.outcome(hit, normal, natural if natural in (1, 20) else None)

        return judge

    first, *later = attack_steps.swings(
        strike, request, bonus, judge_of(*following), game.dice.edge(hero, None, request)
    )
    if opening is not following:
        first = first._replace(judge=judge_of(*opening))
    if ammunition := strike.wielded.ammunition:
        later = later[: ammunition.quantity - 1 - arrows]
    return Plan(
        strike.label,
        (first, *later),
        attack_steps.ac_text(strike, request),
        (f"The first shot is {arrows + 1} arrows.",) if arrows else (),
        partial(attack_steps.ammunition_spent, strike, more=arrows),
    )


def _to_be_lethal(hero: Hero, strike: Strike, foe: Foe) -> list[Line]:
    """A fist, a sap or a whip deals nonlethal damage, unless it takes a penalty."""
    tags = strike.wielded.weapon.tags
    is_nonlethal = not strike.wielded.path or Immunity.NONLETHAL in tags
    if not (is_nonlethal and Immunity.NONLETHAL in immunities_in(foe.immune)):
        return []
    is_trained = any(_LETHAL_WITH.get(tag) in hero.effects.active for tag in tags)
    return [] if is_trained else [line("To deal lethal damage", -4)]


def _for_the_run(hero: Hero, strike: Strike) -> list[Line]:
    each_hit = hero.with_bonuses(RUN_DAMAGE, strike.wielded.scope).lines()
    return [line(e.source, int(e.counted) * hero.moment.run) for e in each_hit if e.counted]


def _refuse_misuse(hero: Hero, strike: Strike, request: RollRequest) -> None:
    volley, again = (hero.amount(t, strike.wielded.scope) for t in (EXTRA_ARROWS, WEAPON_DICE))
    if request.full and (volley or again):
        raise RulesError("what is ticked is a single attack, and no part of a full attack")
    if volley and (request.distance or 0) > VOLLEY_FEET:
        raise RulesError(f"several arrows at once carry only {VOLLEY_FEET} ft", ("distance",))


def _extra_arrows(hero: Hero, strike: Strike, full: bool) -> int:
    """Counts the extra arrows that fly with the first shot, on its roll."""
    count = hero.amount("full_attack_arrows" if full else EXTRA_ARROWS, strike.wielded.scope)
    ammunition = strike.wielded.ammunition
    return max(0, min(count, ammunition.quantity - 1 if ammunition else MOST_REPEATS))


def _distance(hero: Hero, strike: Strike, distance: int | None) -> list[Line]:
    weapon = strike.wielded.weapon
    if not attack_steps.is_ranged(weapon, attacks.STYLES):
        attack_steps.within_reach(strike, distance, attacks.reach_with(hero, strike.wielded))
        return []
    if distance is None:
        return []
    feet = attacks.increment(hero, strike.wielded)
    most = 1 if strike.wielded.variant == HURLED else MOST_INCREMENTS.get(weapon.style, 1)
    if weapon.firearm.capacity and not weapon.firearm.is_advanced:
        most = firearms.EARLY_INCREMENTS
    if feet and distance > (limit := feet * most):
        raise attack_steps.out_of_range(distance, f"{strike.label} carries {limit} ft")
    penalty = min(0, PENALTY_AN_INCREMENT + hero.amount("range_penalty", strike.wielded.scope))
    return [attack_steps.increment_penalty(strike, distance, feet, penalty)]
