"""Underfoot: a small game that shares as little as it can with those that ship.

It has three abilities of its own, rolls under on a d12, and its armor reduces damage.
"""

from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.armor import worn_pieces
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.parts import Forms, Style, Weapons
from gambeson_rules.engine.stat_rules import Notation, StatRule
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import line
from gambeson_rules.engine.wielding import attack_total, damage_total
from gambeson_rules.forms import shared_fields
from gambeson_rules.game import Game
from gambeson_rules.rolls import attack_steps, roll_fields
from gambeson_rules.rolls.dice_rules import DiceRules
from gambeson_rules.rolls.plan import Edge, Plan
from gambeson_rules.upkeep.health import Health

ABILITIES = {"brawn": "Brawn", "grace": "Grace", "wits": "Wits"}
USUAL_SCORE = 6
STYLES = {"melee": Style("Close"), "ranged": Style("Far", ranged=True)}


def _score(ability, hero):
    return hero.total(ability, line("Score", hero.character.abilities.get(ability, USUAL_SCORE)))


def _evasion(hero):
    own = line("A third of Grace", hero.value("grace") // 3)
    return hero.total("evasion", own, *worn_pieces(hero, "shield"))


def _soak(hero):
    return hero.total("soak", *worn_pieces(hero, "armor"))


def _hit_points(hero):
    return hero.total("max_hp", line("Twice Brawn", 2 * hero.value("brawn")))


class _Dice(DiceRules):
    sides = 12
    under = True


class _Health(Health):
    def mitigated(self, sheet, amount, words):
        soaked = min(amount, sheet.stats["soak"].value)
        return amount - soaked, [f"armor soaked {soaked}"] if soaked else []


class Underfoot(Game):
    key = "underfoot"
    title = "Underfoot"
    abilities = ABILITIES
    stats = (
        StatRule("evasion", "Evasion", _evasion, "defense"),
        StatRule("soak", "Soak", _soak, "header"),
        standard_stats.max_hp(_hit_points),
        *standard_stats.each_ability(
            "{}", "{}", "Score", _score, Notation.PLAIN, ABILITIES, rolled=True
        ),
    )
    main_defense = "evasion"
    dice = _Dice()
    health = _Health()
    weapons = Weapons(STYLES)
    forms = Forms(
        identity=(shared_fields.NAME,),
        classes=(shared_fields.CLASS_NAME, shared_fields.LEVEL),
        sections=(shared_fields.ability_section("Abilities", USUAL_SCORE, abilities=ABILITIES),),
        items={
            "weapon": (
                shared_fields.style_pick(STYLES.items()),
                shared_fields.DAMAGE,
                shared_fields.ability_pick(("ability",), "Attacks with", "Its style's", ABILITIES),
            ),
            "armor": (Field(("bonus",), "Soak"),),
            "shield": (Field(("bonus",), "Bonus to Evasion"),),
            "gear": (),
        },
    )

    def strike(self, hero, wielded):
        weapon = wielded.weapon
        ability = weapon.ability or ("grace" if STYLES[weapon.style].ranged else "brawn")
        damage = damage_total(hero, wielded)
        attack = attack_total(hero, wielded, hero.modifier(ability))
        return Strike(wielded, attack, damage, damage.expression, ability=ability)

    def attack_fields(self, sheet, strike):
        return (roll_fields.against("Target's Evasion", "Evasion"), roll_fields.MODIFIER)

    def attack_plan(self, sheet, strike, request):
        """It hits if the die is under the ability by the target's Evasion or more."""
        evasion, damage = request.against, attack_steps.damage_of(strike.damage)

        def judge(natural, total):
            return attack_steps.outcome(self.dice.hits(sheet.hero, natural, total, evasion), damage)

        bonus = attack_steps.with_modifier(sheet, strike.attack, request)
        swings = attack_steps.swings(strike, request, bonus, judge, Edge(), self.dice.swing)
        return Plan(strike.label, swings, "" if evasion is None else f"Evasion {evasion}")


GAME = Underfoot()
