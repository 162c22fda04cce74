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
from gambeson_rules.fifth import (
    FifthDice,
    FifthEdition,
    attacks,
    bonus_attacks,
    defense,
    forms,
    spell_slots,
)
from gambeson_rules.fifth.advancement import FifthAdvancement
from gambeson_rules.fifth.targets import FifthTargets
from gambeson_rules.game.consequences import OUTLASTS_INCAPACITY
from gambeson_rules.games.srd52 import mastery, resting
from gambeson_rules.games.srd52.shapes import SHAPES
from gambeson_rules.inventory.armor_kinds import untrained_armor
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.attack_steps import BonusAttack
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
        return (*super().attack_fields(sheet, strike), *mastery.fields(sheet, strike))

    def bonus_attacks(self, sheet: Sheet, strike: Strike) -> list[BonusAttack]:
        """A light weapon gives one extra attack a turn, and Nick makes that one for nothing."""
        is_nicking = mastery.nicking_with(sheet, strike)
        return bonus_attacks.offered(sheet, strike, lambda e: "light" in e.tags and not is_nicking)

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        if request.both_hands and mastery.nicking_with(sheet, strike):
            request = request.model_copy(update={"full": True})
        *_, last = strike, *self._made_after(sheet, strike, request)
        plan = super().attack_plan(sheet, strike, request)
        return mastery.with_openings(sheet, last, request, plan)

    def _made_after(self, sheet: Sheet, strike: Strike, request: RollRequest) -> list[Strike]:
        if attack_steps.detail(request, mastery.CLEAVING):
            return []
        nick = request.both_hands and mastery.nicking_with(sheet, strike)
        return [*([nick] if nick else ()), *super()._made_after(sheet, strike, request)]

    def has_full_attack(self, sheet: Sheet, strike: Strike) -> bool:
        return super().has_full_attack(sheet, strike) or bool(mastery.nicking_with(sheet, strike))

    def _own_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        strike = mastery.as_asked(sheet.hero, strike, request)
        return mastery.mastered(sheet, strike, request, super()._own_plan(sheet, strike, request))

    def _unwieldy(self, hero: Hero, strike: Strike) -> str:
        ability = "dex" if strike.wielded.weapon.style == "ranged" else "str"
        is_weak = hero.value(ability) < HEAVY_WEAPON_SCORE
        return f"a heavy weapon needs {ability.capitalize()} {HEAVY_WEAPON_SCORE}" * is_weak


GAME = Srd52()
