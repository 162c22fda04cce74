"""A spell or a power as an attack."""

from collections.abc import Callable, Sequence

from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.dice.expression import Expression, Number
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import (
    damage_type_of,
    needs_full_ac,
    save_of,
    save_texts,
    spell_amount,
    spell_bonuses,
    spell_damage,
    spell_scope,
)
from gambeson_rules.engine.standard_stats import routine
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Damage, Outcome, Plan, Swing
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import key
from gambeson_rules.upkeep.paying import paid, prices_of

FULL_ATTACKS = "full_attacks"
"""A power that is thrown, as a bomb is, makes one attack a turn without this flag."""
NO_SPLASH = "no_splash"
VOLLEY = "volley"
"""So many more conjured weapons strike beside the first, each at its full bonus."""


def spell_strike(
    strike_of: Callable[[Hero, Wielded], Strike], hero: Hero, path: Path, spell: Feature
) -> Strike:
    """It is worked out only when it is wanted, so a fault in it blocks just this spell."""
    if (damage_type := damage_type_of(hero, path, spell)) != spell.impact.damage_type:
        spell = spell.updated(impact={"damage_type": damage_type})
    weapon = Weapon(
        kind="weapon", name=spell.title, style="spell", summary=spell.summary, notes=spell.notes
    )
    scope = spell_scope(path, spell)
    wielded = Wielded(spell.title, path, weapon, scope, spell=spell)
    try:
        save, brief_save = save_texts(hero, path, spell)
        dice, cases = spell_damage(hero, path, spell)
        if not spell.impact.attack:
            own = line(spell.title, dice or 0)
            damage = spell_bonuses(hero, path, spell, "spell_damage", own, *cases)
            shown = brief_save or "hits"
            return Strike(
                wielded, Tally(), damage, damage.expression, details=(save,), instead_of_bonus=shown
            )
        weapon = _as_weapon(hero, path, spell, weapon, str(dice or ""))
        scope = scope._replace(facts=hero.book.weapons.facts(weapon))
        wielded = wielded._replace(weapon=weapon, scope=scope)
        if spell.impact.to_hit:
            strike = _conjured(hero, wielded, spell, dice or 0)
        else:
            strike = strike_of(hero, wielded)
    except RulesError as error:
        return Strike(wielded, Tally(), Tally(), Number(0), blocked=f"{spell.title}: {error.cause}")
    if not hero.book.magic:
        return strike._replace(routine=(0,), details=tuple(filter(None, (*strike.details, save))))
    kind = f"{spell.impact.attack} {'touch' if weapon.aim.touch else 'spell attack'}"
    damage = Tally(*strike.damage.parts, *cases)
    if spell.impact.splash:
        splash = splash_of(hero, wielded)
        save = f"splash {splash}, {save}".rstrip(", ") if splash else ""
    if not (wielded.casts_rays or hero.amount(FULL_ATTACKS, scope) > 0):
        strike = strike._replace(routine=(0,))
    return strike._replace(damage=damage, details=tuple(filter(None, (kind, save))))


def splash_of(hero: Hero, wielded: Wielded) -> int:
    """What those beside the place where it lands take."""
    spell = wielded.spell
    if not (spell and spell.impact.splash) or hero.amount(NO_SPLASH, wielded.scope) > 0:
        return 0
    return hero.own_number(spell, wielded.path, "impact", "splash")


def _conjured(hero: Hero, wielded: Wielded, spell: Feature, dice: Expression | int) -> Strike:
    """It fights by itself, so nothing that helps its caster's attacks helps its own."""
    attack = Tally(line(spell.title, hero.own_number(spell, wielded.path, "impact", "to_hit")))
    damage = Tally(line(spell.title, dice))
    fellows = spell_amount(hero, wielded.path, spell, VOLLEY)
    steps = routine(1 + fellows) if fellows > 0 else routine(wielded.weapon.grip.count, -5)
    return Strike(wielded, attack, damage, damage.expression, steps)


def _as_weapon(hero: Hero, path: Path, spell: Feature, weapon: Weapon, damage: str) -> Weapon:
    magic, own = hero.book.magic, spell.delivery
    touch = magic.touch if magic else own.touch
    its_class = hero.character.casting_ability(spell.casting.cast_as)
    return weapon.updated(
        style=own.style or hero.book.weapons.spell_style,
        damage=damage,
        ability=own.ability or (its_class if magic and not touch else None),
        range=own.range,
        critical=str(own.critical),
        proficient=own.proficient,
        conditions={"fizzled": True} if spell.casting.fizzled else {},
        aim={
            "tier": own.tier,
            "fumble": own.fumble,
            "touch": touch and not needs_full_ac(hero, path, spell),
            "reach": attack_steps.ADJACENT if spell.impact.attack == "melee" else None,
        },
        hit={
            "damage_type": spell.impact.damage_type,
            "damage_ability": own.damage_ability,
            "sized_for": "medium" if own.style == "natural" else None,
        },
        grip={"count": max(1, hero.own_number(spell, path, "impact", "rays"))},
    )


def unerring_plan(sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
    tally = attack_steps.with_damage_modifier(sheet, strike.damage, request)
    spell = strike.wielded.spell or Feature()
    damage = Damage(
        tally.expression,
        tally,
        spell.impact.damage_type,
        halved=save_of(sheet.hero, strike.wielded.path, spell).halves,
    )
    swing = Swing(Tally(), lambda *_: Outcome(True, "", damage), sides=0)
    return Plan(strike.label, (swing,), notes=tuple(filter(None, strike.details)))


def paid_for(plan: Plan, sheet: Sheet, path: Path, power: Feature) -> Plan:
    """A power is not cast, so it is its roll that spends a use: by default, one of its own name."""
    if not power.payer and key(f"uses.{power.name}") in sheet.hero.rules:
        power = power.updated(cost={"pool": f"uses.{power.name}"})
    if power.timing.duration or not (prices := prices_of(sheet, path, power)):
        return plan
    is_thrown = power.delivery.style == "thrown"

    def payment(outcomes: Sequence[Outcome]) -> Change:
        owed = prices * (len(outcomes) if is_thrown else 1)
        change = paid(sheet, f"Use {power.title}", owed)._replace(warning="")
        return change.plus({(*path, "running", "amount"): None} if power.running.amount else {})

    return plan._replace(aftermath=payment)
