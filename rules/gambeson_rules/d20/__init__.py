"""What 3.5 and Pathfinder have in common."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from gambeson_rules.advancement import budgets, prerequisites
from gambeson_rules.advancement.budgets import Budget
from gambeson_rules.advancement.class_totals import class_warnings
from gambeson_rules.advancement.progression import Advancement
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor, Weapon
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.companions.shapes import Shapes
from gambeson_rules.d20 import (
    attacks,
    classes,
    defense,
    forms,
    gear,
    load,
    prices,
    rolling,
    skills,
    spell_slots,
    weapon_rolls,
    words,
)
from gambeson_rules.d20.health import FAMILIES as PROTECTIONS
from gambeson_rules.d20.health import OUT_COLD
from gambeson_rules.d20.skills import unknown_class_skills
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.parts import Magic, Training, Weapons
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import FEET, SIGNED, Notation, StatRule
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.game import Game
from gambeson_rules.inventory import carrying
from gambeson_rules.inventory.armor_kinds import armor_facts
from gambeson_rules.magic import caster_stats
from gambeson_rules.rolls.dice_rules import DiceRules
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep import resources


def _initiative(hero: Hero) -> Tally:
    return hero.total("initiative", hero.modifier("dex"), also=["checks", "dex_checks"])


STATS = (
    *defense.STATS,
    standard_stats.initiative(_initiative),
    standard_stats.max_hp(classes.hit_points),
    *classes.SAVES,
    StatRule("bab", "Base attack", classes.base_attack, form=SIGNED),
    StatRule("normal_speed", "Normal speed", gear.normal_speed, "inner", FEET, derived=True),
    StatRule("speed", "Speed", gear.speed, form=FEET),
    StatRule("check_penalty", "Armor check penalty", gear.check_penalty),
    StatRule(
        "spell_failure",
        "Arcane spell failure",
        gear.spell_failure,
        form=Notation.PERCENT,
        rolled=True,
        lower_is_better=True,
    ),
    *load.STATS,
    budgets.by_level("ability_increases", "Ability increases", lambda level: level // 4),
    standard_stats.BASE_SPEED,
    standard_stats.SIZE,
)
FAMILIES = {
    **resources.OWN,
    **resources.OTHER_SPEEDS,
    **resources.LENT_LISTS,
    **resources.family("levels_as", "Levels that count as a {}'s", "inner", "fighter"),
    **spell_slots.SLOTS,
    **skills.CLASS_SKILLS,
    **caster_stats.LIMITS,
    **budgets.PICKS,
    **prerequisites.QUALIFYING,
    **weapon_rolls.FAMILY,
    **spell_slots.CLASS_STATS,
    **spell_slots.CASTING_SCORES,
    **PROTECTIONS,
}


_CLASS_STATS = spell_slots.CLASS_STATS | spell_slots.CONCENTRATION


class D20Dice(DiceRules):
    margin_decides = True

    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        if stat.name == "spell_failure":
            return spell_slots.failure_plan(stat)
        return super().check_plan(sheet, stat, request)

    def natural_check(self, stat: Stat, natural: int) -> bool | None:
        """Saves and combat maneuvers are decided by a natural 1 or 20, and skills are not."""
        return (
            {1: False, 20: True}.get(natural)
            if stat.name in (*classes.SAVE_LABELS, "cmb")
            else None
        )


class D20Advancement(Advancement):
    most_ranks_above_level: ClassVar[int]
    negative_levels = "Energy drained"

    def budgets(self, sheet: Sheet) -> list[Budget]:
        ranks = sheet.character.ranks.items()
        used = {
            "skill_points": sum(count * self.rank_cost(sheet.hero, stat) for stat, count in ranks),
            "feats": budgets.count_of(sheet, budgets.is_feat),
            "ability_increases": budgets.increases(sheet),
        }
        return [
            *(Budget(sheet.stats[name], n) for name, n in used.items()),
            *budgets.picks(sheet),
            *super().budgets(sheet),
        ]

    def most_ranks(self, hero: Hero) -> int:
        return hero.level + self.most_ranks_above_level

    def hit_die(self, levels: ClassLevels) -> str:
        return levels.hit_dice


class D20Shapes(Shapes):
    def __init__(self) -> None:
        super().__init__(("str", "dex", "con"), "uses.wild_shape", "600 * class_level")

    def shape_attack(self, creature: Sheet, strike: Strike) -> dict[str, Any]:
        return {
            "hit": {"sized_for": strike.wielded.weapon.hit.sized_for or creature.character.size}
        }


class D20Game(Game):
    magic: Magic
    abilities = ABILITIES
    main_defense = "ac"
    out_cold = OUT_COLD
    forms = forms.FORMS
    weapons = Weapons(
        attacks.STYLES,
        ranges=("the increment",),
        tags=words.TAG_FACTS,
        throws_melee=True,
        implied=attacks.implied_facts,
        full_attack="Full attack",
    )
    actions = dict.fromkeys(("standard", "full_round", "move", "swift", "immediate", "free"), "")
    training = Training(saves=classes.SAVE_LABELS)
    goods = prices.GOODS

    def members(self, character: Character) -> Iterator[str]:
        casting = (name for name in self.families if name in _CLASS_STATS)
        return caster_stats.class_stats(character, *casting)

    def innate(self, character: Character) -> Iterator[Feature]:
        yield from spell_slots.features(character, self.magic.cantrips_run_out)
        yield from gear.adamantine(character)

    def as_worn(self, armor: Armor) -> Armor:
        return gear.as_worn(armor)

    def facts(self, worn: Iterable[Armor]) -> Mapping[str, int]:
        pieces = list(worn)
        suits = (gear.category(item) for item in pieces if item.kind == "armor")
        return {**armor_facts(suits), **gear.figures_of(pieces)}

    def warnings(self, hero: Hero) -> Iterator[str]:
        most = self.advancement.most_ranks(hero)
        for name, ranks in hero.character.ranks.items():
            if ranks > most:
                yield f"{hero.rules[name].label} has {ranks} ranks; your level allows {most}."
        yield from carrying.warnings(hero)
        yield from class_warnings(hero.character)
        yield from unknown_class_skills(hero)
        for levels in hero.character.classes:
            if levels.name.strip() and levels.attack_bonus == "":
                yield f"{levels.title}: pick its base attack and good saves on the Build page."

    def unarmed(self, character: Character) -> Weapon:
        return attacks.UNARMED

    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        return attacks.strike(hero, wielded)

    def has_full_attack(self, sheet: Sheet, strike: Strike) -> bool:
        return super().has_full_attack(sheet, strike) or bool(attacks.made_with(sheet, strike))

    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        return rolling.fields(sheet, strike)

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        return rolling.plan(self, sheet, strike, request)
