"""A weapon's attack bonuses, reach and threat range."""

from gambeson_rules.character.items import Critical, Hit, Weapon
from gambeson_rules.d20 import firearms, gear, incorporeal
from gambeson_rules.d20.damage import damage_with
from gambeson_rules.d20.hands import (
    is_light,
    is_sidearm,
    partner_of,
    shield_magic,
    two_weapon_penalties,
)
from gambeson_rules.d20.sizes import size_modifier
from gambeson_rules.d20.words import HALF_DAMAGE
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.ability_swaps import swapped_lines
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import Swap
from gambeson_rules.engine.parts import USUAL_STYLES, Style
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.engine.wielding import (
    HURLED,
    Wielded,
    attack_total,
)
from gambeson_rules.inventory.armor_kinds import is_proficient, untrained_armor
from gambeson_rules.magic import held_spells
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Damage
from gambeson_rules.text import key

STYLES = {**USUAL_STYLES, "natural": Style("Natural"), "spell": Style("Spell", ranged=True)}
UNARMED = Weapon(
    kind="weapon",
    name="Unarmed strike",
    summary="Without Improved Unarmed Strike, its damage is nonlethal.",
    style="unarmed",
    damage="1d3",
    hit=Hit(damage_type="bludgeoning", sized_for="medium"),
    tags=("unarmed_strike", "light", "monk"),
)
DAMAGE_KINDS = ("bludgeoning", "piercing", "slashing")
MOST_ITERATIVES = 4
_REACH = {
    "fine": 0,
    "diminutive": 0,
    "tiny": 0,
    "large": 10,
    "huge": 15,
    "gargantuan": 20,
    "colossal": 30,
}


def strike(hero: Hero, wielded: Wielded) -> Strike:
    hero, weapon = incorporeal.as_it_strikes(hero, wielded), wielded.weapon
    bab = hero.value("bab") + hero.amount("attack_bab", wielded.scope)
    ability = swapped_lines(hero, Swap.ATTACK, _ability(hero, wielded), wielded.scope)
    own = (line("Base attack", bab), *ability, *size_modifier(hero))
    attack = attack_total(hero, wielded, *own, more=_circumstances(hero, wielded))
    damage = damage_with(hero, wielded)
    rolled = Damage(damage.expression, damage, weapon.hit.damage_type)
    is_halved = hero.amount(HALF_DAMAGE, wielded.scope) > 0
    details = (
        STYLES[weapon.style].label,
        _handling(hero, wielded),
        _critical_text(critical(hero, wielded)),
        weapon.hit.damage_type,
    )
    made = Strike(
        wielded,
        attack,
        damage,
        (rolled.in_half() if is_halved else rolled).roll,
        _routine(hero, wielded, bab),
        details=(
            *attack_steps.ammunition_details(wielded),
            *filter(None, details),
        ),
        blocked=attack_steps.out_of_ammunition(wielded),
        touch_within=_touch_within(hero, wielded),
    )
    made = held_spells.carrying(hero, made)
    return firearms.as_a_firearm(hero, made) if weapon.firearm.capacity else made


def _touch_within(hero: Hero, wielded: Wielded) -> int:
    """Within this many feet, the weapon needs to hit only touch AC."""
    weapon, scope = wielded.weapon, wielded.scope
    if count := weapon.firearm.touch_increments + hero.amount("touch_increments", scope):
        is_ranged = attack_steps.is_ranged(weapon, STYLES)
        return max(0, count) * (increment(hero, wielded) if is_ranged else reach(hero, weapon))
    return reach_with(hero, wielded) if hero.amount("touch_attacks", scope) > 0 else 0


def implied_facts(weapon: Weapon) -> list[str]:
    kinds = [each for each in DAMAGE_KINDS if each in weapon.hit.damage_type.lower()]
    return kinds + ["firearm"] * bool(weapon.firearm.capacity)


def reach(hero: Hero, weapon: Weapon) -> int:
    if weapon.aim.reach is not None:
        return weapon.aim.reach
    return _REACH.get(standard_stats.size_of(hero), attack_steps.ADJACENT) * (
        2 if "reach" in weapon.tags else 1
    )


def reach_with(hero: Hero, wielded: Wielded) -> int:
    more = hero.amount("reach_feet", wielded.scope)
    return max(attack_steps.ADJACENT, reach(hero, wielded.weapon) + more)


def increment(hero: Hero, wielded: Wielded) -> int:
    """Returns 0 if the weapon has no range increment."""
    typed = wielded.weapon.range[0] if wielded.weapon.range else 0
    scaled = typed * max(1, 100 + hero.amount("range_percent", wielded.scope)) // 100
    return scaled and max(1, scaled + hero.amount("range_feet", wielded.scope))


def critical(hero: Hero, wielded: Wielded) -> Critical:
    if wielded.weapon.firearm.misfires:  # it is broken
        return Critical(20, 2)
    threshold, multiplier = Critical.read(wielded.weapon.critical)
    if hero.amount("always_threatens", wielded.scope) > 0:
        threshold = 2
    elif hero.amount("keen", wielded.scope) > 0:
        threshold = max(2, 21 - 2 * (21 - threshold))
    threshold = max(2, threshold - max(0, hero.amount("critical_range", wielded.scope)))
    return Critical(
        threshold, max(1, min(20, multiplier + hero.amount("critical_multiplier", wielded.scope)))
    )


def _critical_text(critical: Critical) -> str:
    threat = "" if critical.threshold == 20 else f"{critical.threshold}-20/"
    return "" if critical == (20, 2) else f"{threat}×{critical.multiplier}"


def _handling(hero: Hero, wielded: Wielded) -> str:
    weapon = wielded.weapon
    if attack_steps.is_ranged(weapon, STYLES):
        return f"{increment(hero, wielded)} ft" if weapon.range else ""
    grips = {
        "off hand": weapon.grip.off_hand,
        "two hands": weapon.two_handed,
        "secondary": weapon.aim.secondary,
    }
    return next((grip for grip, held in grips.items() if held), "")


def _ability(hero: Hero, wielded: Wielded) -> list[Line]:
    weapon = wielded.weapon
    if weapon.ability:
        return [hero.modifier(weapon.ability)]
    if attack_steps.is_ranged(weapon, STYLES) or hero.character.absent.get("str"):
        return [hero.modifier("dex")]
    nimble = is_light(weapon) or "finesse" in weapon.tags or weapon.style == "spell"
    nimble = nimble or hero.amount("counts_as_finesse", wielded.scope) > 0
    if nimble and hero.amount("weapon_finesse", wielded.scope):
        shields = [gear.penalty_of(item) for _, item in hero.worn["shield"]]
        finesse = [
            line("Dex (Weapon Finesse)", hero.named("dex")),
            *(s for s in shields if s.counted),
        ]
        if Tally(*finesse).value > hero.named("str"):
            return finesse
    return [hero.modifier("str")]


def _circumstances(hero: Hero, wielded: Wielded) -> list[Line]:
    weapon, ammunition = wielded.weapon, wielded.ammunition
    lines = [
        *two_weapon_penalties(hero, wielded),
        *hero.once(_unwieldy_armor),
        *shield_magic(hero, wielded),
        *firearms.if_broken(weapon),
    ]
    if any(
        item and gear.is_masterwork(item) and not item.enhancement for item in (weapon, ammunition)
    ):
        lines.append(line("Masterwork", 1, "enhancement"))
    if not is_proficient(hero, weapon, wielded.scope):
        lines.append(line("Not proficient", -4))
    if weapon.aim.secondary:
        lines.append(line("Secondary attack", -2 if hero.amount("multiattack") else -5))
    if weapon.strength_rating is not None and hero.named("str") < weapon.strength_rating:
        lines.append(line(f"Too weak for its +{weapon.strength_rating} Str rating", -2))
    return lines


def _unwieldy_armor(hero: Hero) -> list[Line]:
    penalties = map(gear.penalty_of, untrained_armor(hero))
    return [
        each._replace(source=f"Not proficient with {each.source}")
        for each in penalties
        if each.counted
    ]


def made_with(sheet: Sheet, main: Strike) -> list[Strike]:
    """What joins this attack in a full attack: the off hand, or the other natural weapons."""
    weapon = main.wielded.weapon
    if main.wielded.is_second_attack:
        return []
    if weapon.style == "natural":
        others = sheet.strikes_with(lambda e: e.weapon.style == "natural" and e.variant is None)
        return [each for each in others if _limb(each.wielded.weapon) != _limb(weapon)]
    if weapon.grip.off_hand or not (weapon.style == "melee" or is_sidearm(weapon)):
        return []
    partner = partner_of(sheet.hero, weapon)
    if partner and attack_steps.is_ranged(partner, STYLES) and not is_sidearm(partner):
        return []
    return list(sheet.strikes_with(lambda each: each.weapon is partner)[:1])


def _limb(weapon: Weapon) -> str:
    """A stat block can list one bite twice: as the main attack, and as a secondary one."""
    return key(weapon.grip.limb or weapon.name)


def iteratives(bab: int) -> int:
    return min(MOST_ITERATIVES, (bab + 4) // 5)


def _routine(hero: Hero, wielded: Wielded, bab: int) -> tuple[int, ...]:
    weapon = wielded.weapon
    if wielded.is_second_attack:
        return (0,)
    if weapon.style == "spell" or wielded.variant == HURLED:
        return standard_stats.routine(weapon.grip.count)
    iterates = weapon.style != "natural" and not weapon.grip.off_hand
    steps = [*standard_stats.routine(iteratives(bab) if iterates else 1, -5)]
    extras = {
        0: hero.amount("extra_attacks", wielded.scope) + weapon.grip.count - 1,
        -5: hero.amount("extra_attacks_5", wielded.scope),
        -10: hero.amount("extra_attacks_10", wielded.scope),
    }
    for step, count in extras.items():
        if count > 0:
            steps += [step + each for each in standard_stats.routine(count)]
    first, *later = sorted(steps, reverse=True)
    change = hero.amount("later_attacks", wielded.scope)
    return (first, *(each + change for each in later))[: _most_throws(wielded)]


def _most_throws(wielded: Wielded) -> int | None:
    """Each weapon is thrown once a turn, since even a returning one is not back in time."""
    weapon = wielded.weapon
    is_counted = weapon.grip.is_counted or weapon.quantity > 1
    if weapon.style != "thrown" or wielded.ammunition or not is_counted:
        return None
    return max(weapon.quantity, weapon.grip.count)
