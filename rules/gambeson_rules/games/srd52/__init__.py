"""The fifth edition's rules of 2024: System Reference Document 5.2.1."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.advancement.budgets import SCORE_METHOD
from gambeson_rules.character.character import Character
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.block_layout import BlockLayout
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.fifth import FifthDice, FifthEdition, attacks, defense, forms, spell_slots
from gambeson_rules.fifth.advancement import FifthAdvancement
from gambeson_rules.fifth.targets import FifthTargets
from gambeson_rules.game.consequences import OUTLASTS_INCAPACITY
from gambeson_rules.games.srd52 import mastery, resting
from gambeson_rules.games.srd52.shapes import SHAPES
from gambeson_rules.inventory.armor_kinds import untrained_armor
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest

HEAVY_WEAPON_SCORE = 13
_SCORE_METHODS = {
    "base": "Typed, before background",
    "typed": "Typed, with background and levels",
    "array": "The standard array",
    "rolled": "Rolled",
    "points": "Bought with points",
}
_READINGS = (
    "Typed scores have background and levels in them. Rolled or bought ones do not.",
    *forms.COMBAT_READINGS,
    "Great Weapon Fighting raises the weapon's own dice, and not those that a feature adds.",
    "A feat's or a lineage's spells use your class's ability, or else your best mental one.",
)


class Srd52Dice(FifthDice):
    least_hit_die = 1
    hindering = ("armor",)


class Srd52Targets(FifthTargets):
    postures = (*FifthTargets.postures, *mastery.POSTURES)


class Srd52Advancement(FifthAdvancement):
    @property
    def score_fields(self) -> tuple[Field, ...]:
        method = SCORE_METHOD._replace(
            choices=_SCORE_METHODS,
            hint="Background and levels add to the scores, unless they are typed in with them.",
        )
        return (method, *super().score_fields[1:])


def _trained_shields(hero: Hero) -> list[Tally]:
    untrained = {item.title for item in hero.once(untrained_armor)}
    return [
        each.denied("you are not trained with shields") if each.source in untrained else each
        for each in defense.shields_in_hand(hero)
    ]


def _grapple_dc(hero: Hero, wielded: Wielded) -> int:
    return 8 + hero.value("proficiency") + int(attacks.attack_modifier(hero, wielded).counted)


class Srd52(FifthEdition):
    key = "srd52"
    block_layout = BlockLayout.FIFTH_REVISED
    title = "5e (2024)"
    stats = tuple(
        stat._replace(rule=partial(defense.armor_class, shields=_trained_shields))
        if stat.name == FifthEdition.main_defense
        else stat
        for stat in FifthEdition.stats
    )
    forms = forms.FORMS._replace(
        identity=tuple(
            field._replace(label="Species") if field.path == ("race",) else field
            for field in forms.IDENTITY
        ),
        readings=_READINGS,
    )
    bonuses = FifthEdition.bonuses._replace(
        flags={
            **FifthEdition.bonuses.flags,
            resting.SHORT_REST_EASES: "A short rest eases exhaustion",
        },
        item_flags={
            **FifthEdition.bonuses.item_flags,
            **mastery.FLAGS,
            OUTLASTS_INCAPACITY: "A power goes on while you cannot act",
            resting.STEADY: "Damage cannot break concentration",
        },
    )
    dice = Srd52Dice()
    targets = Srd52Targets()
    health = resting.HEALTH
    rests = (resting.SHORT_REST, resting.LONG_REST)
    shapes = SHAPES
    advancement = Srd52Advancement()

    def innate(self, character: Character) -> Iterator[Feature]:
        return spell_slots.features(character, prepares_by_table=True)

    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        strike, more = super().strike(hero, wielded), mastery.details(hero, wielded)
        if wielded.weapon.style == "unarmed":
            more.append(f"grapple or shove DC {_grapple_dc(hero, wielded)}")
        return strike._replace(details=(*more, *strike.details))

    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        return (*attacks.FIELDS, *mastery.fields(sheet, strike))

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        is_cleaving = attack_steps.detail(request, mastery.CLEAVING)
        second = request.both_hands and not is_cleaving and mastery.nicking_with(sheet, strike)
        if not second:
            plan = self._own_plan(sheet, strike, request)
            return mastery.with_openings(sheet, strike, request, plan)
        whole = request.model_copy(update={"full": True})
        main, nick = (self._own_plan(sheet, each, whole) for each in (strike, second))
        both = attack_steps.with_off_hand(main, strike, [(second, nick)])
        return mastery.with_openings(sheet, second, request, both)

    def has_full_attack(self, sheet: Sheet, strike: Strike) -> bool:
        return super().has_full_attack(sheet, strike) or bool(mastery.nicking_with(sheet, strike))

    def _own_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        strike = mastery.as_asked(sheet.hero, strike, request)
        return mastery.mastered(sheet, strike, request, super().attack_plan(sheet, strike, request))

    def _unwieldy(self, hero: Hero, strike: Strike) -> str:
        ability = "dex" if strike.wielded.weapon.style == "ranged" else "str"
        is_weak = hero.value(ability) < HEAVY_WEAPON_SCORE
        return f"a heavy weapon needs {ability.capitalize()} {HEAVY_WEAPON_SCORE}" * is_weak


GAME = Srd52()
