"""Pathfinder, first edition: what it has beyond `d20`."""

from collections.abc import Iterator
from fractions import Fraction

from gambeson_rules import d20
from gambeson_rules.character.character import Character
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.d20 import prices, words
from gambeson_rules.d20.abilities import ability_stats
from gambeson_rules.d20.health import D20Health, stabilizing
from gambeson_rules.d20.spell_slots import CONCENTRATION
from gambeson_rules.engine.block_layout import BlockLayout
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.parts import Magic
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SIGNED, StatRule
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.games.pf1 import eidolons
from gambeson_rules.games.pf1.advancement import ALLOWANCES, PathfinderAdvancement, favored_features
from gambeson_rules.games.pf1.companions import BONDS
from gambeson_rules.games.pf1.maneuvers import maneuver_bonus, maneuver_defense
from gambeson_rules.games.pf1.shapes import PathfinderShapes
from gambeson_rules.games.pf1.skills import SKILLS
from gambeson_rules.games.pf1.targets import PathfinderTargets
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep.timing import Rest


def stabilize(hero: Hero) -> Tally:
    below = min(0, hero.value("max_hp") - hero.character.hit_points.damage)
    return hero.total(
        "stabilize",
        hero.modifier("con"),
        line("Hit points below 0", below),
        also=["con_checks", "checks"],
    )


class _Dice(d20.D20Dice):
    has_second_rolls = True

    def natural_check(self, stat: Stat, natural: int) -> bool | None:
        if stat.name == "stabilize" and natural == 20:
            return True
        return super().natural_check(stat, natural)

    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        if stat.name != "stabilize":
            return super().check_plan(sheet, stat, request)
        check = super().check_plan(sheet, stat, request.at_dc(10))
        return stabilizing(sheet, check.swings[0], check.against)


FLAGS = words.FLAGS | {
    **eidolons.FLAGS,
    "death_threshold": "More hit points below 0 before death",
    "concentration": "Concentration checks",
    "agile_maneuvers": "Dex for CMB",
    "cha_for_cmd": "Cha in place of Dex for CMD, if it is better",
    "defensive_training": "Hit Dice for CMD",
    "better_training": "Every bonus from weapon training",
    "better_luck": "Every luck bonus",
    "better_resist": "Every energy resistance",
}
BONUS_TYPES = (*words.BONUS_TYPES, "trait", "training")


def _price(hero: Hero, item: Item, listed: Fraction) -> Fraction | None:
    """Unlike 3.5's, the table of adamantine has no row for a shield."""
    is_unlisted = item.kind == "shield" and item.material == "adamantine" != item.listed.material
    return None if is_unlisted else prices.price(hero, item, listed)


class Pathfinder(d20.D20Game):
    goods = prices.GOODS._replace(price=_price)
    key = "pf1"
    block_layout = BlockLayout.BESTIARY
    title = "Pathfinder"
    stats = (
        *d20.STATS,
        *ability_stats(damage_lowers_score=False),
        StatRule("cmb", "CMB", maneuver_bonus, form=SIGNED, rolled=True),
        StatRule("cmd", "CMD", maneuver_defense, feeds=False),
        StatRule("stabilize", "Stabilize", stabilize, "inner", SIGNED, rolled=True),
        *ALLOWANCES,
        *SKILLS.stats,
    )
    families = SKILLS.families | d20.FAMILIES | CONCENTRATION
    targets = PathfinderTargets(
        enhanced={3: "cold iron, silver", 4: "adamantine", 5: "good, evil, lawful, chaotic"},
        materials={"mithral": "silver"},
        dies_by_constitution=True,
    )
    health = D20Health(
        dead_at=lambda sheet: -sheet.stats["con"].value - sheet.hero.amount("death_threshold")
    )
    magic = Magic(touch=True, dc_adds_level=True, opposed_slots=2, divine_cantrip="orison")
    rests = (Rest(recovery=health.after_a_night),)
    dice = _Dice()
    bonuses = words.BONUSES._replace(
        types=BONUS_TYPES, exclusive=frozenset(BONUS_TYPES) - words.STACKING_TYPES, flags=FLAGS
    )
    companions = BONDS
    advancement = PathfinderAdvancement()
    shapes = PathfinderShapes()

    def warnings(self, hero: Hero) -> Iterator[str]:
        yield from super().warnings(hero)
        yield from eidolons.warnings(hero)

    def innate(self, character: Character) -> Iterator[Feature]:
        yield from super().innate(character)
        yield from favored_features(character)


GAME = Pathfinder()
