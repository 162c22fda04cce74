"""What the 2014 and 2024 rules of the fifth edition share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction

from gambeson_rules.advancement import budgets
from gambeson_rules.advancement.class_totals import class_warnings
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor, Item, Weapon
from gambeson_rules.character.money import METALS
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.goods import Goods
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.parts import USUAL_TYPES, Bonuses, Magic, Training, Weapons
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import SPELL_FLAGS
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import FEET, Notation, StatRule
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.fifth import (
    advancement,
    attacks,
    bonds,
    bonus_attacks,
    defense,
    flags,
    forms,
    health,
    load,
    proficiency,
    spell_slots,
)
from gambeson_rules.fifth.health import LONG_REST, SHORT_REST
from gambeson_rules.fifth.shapes import SHAPES
from gambeson_rules.fifth.targets import FifthTargets
from gambeson_rules.game import Game
from gambeson_rules.inventory import carrying
from gambeson_rules.inventory.armor_kinds import armor_facts, untrained_armor
from gambeson_rules.magic.caster_stats import LIMITS, class_stats
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.attack_steps import BonusAttack
from gambeson_rules.rolls.dice_rules import DiceRules
from gambeson_rules.rolls.plan import Edge, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep import resources
from gambeson_rules.upkeep.health import Vitality
from gambeson_rules.upkeep.timing import Rest


class FifthDice(DiceRules):
    margin_decides = True
    has_advantage = True
    least_hit_die = 0
    """The least that spending a hit die heals."""
    hindering: tuple[str, ...] = ("armor", "shield")
    """The kinds of item that give disadvantage to one who is not trained in them."""

    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        if stat.family == "hit_dice":
            return health.spending_a_hit_die(sheet, stat, self.least_hit_die)
        check = super().check_plan(sheet, stat, request)
        helpless = (
            sheet.hero.amount("helpless") or health.HEALTH.vitality(sheet) is not Vitality.WELL
        )
        if stat.name in ("save.str", "save.dex") and helpless:
            return health.failing_outright(check)
        if stat.name == "death_save":
            return health.death_save(sheet, check)
        return health.keeping_concentration(sheet, check) if stat.name == "concentration" else check

    def edge(self, hero: Hero, ability: str | None, request: RollRequest) -> Edge:
        untrained = hero.once(untrained_armor) if ability in ("str", "dex") else []
        reasons = (
            f"not proficient with {item.title}" for item in untrained if item.kind in self.hindering
        )
        laden = (
            ["heavily encumbered"]
            if ability in ("str", "dex", "con") and load.encumbrance(hero) > 1
            else []
        )
        edge = super().edge(hero, ability, request).worse(*reasons, *laden)
        return edge._replace(lucky=hero.amount("reroll_ones") > 0)


def _price(hero: Hero, item: Item, listed: Fraction) -> Fraction | None:
    """Magic has no price in the book."""
    return None if item.enhancement or item.material or item.qualities.added else listed


def _is_light_melee(weapon: Weapon) -> bool:
    return "light" in weapon.tags and weapon.style != "ranged"


class FifthEdition(Game):
    out_cold = health.OUT_COLD
    stats: tuple[StatRule, ...] = (
        StatRule("ac", "AC", defense.armor_class, "defense"),
        standard_stats.initiative(proficiency.initiative),
        standard_stats.max_hp(health.hit_points),
        *standard_stats.SCORES,
        *proficiency.STATS,
        StatRule("speed", "Speed", load.speed, form=FEET),
        StatRule(
            "weight", "Carried", carrying.weight, "inner", Notation.POUNDS, lower_is_better=True
        ),
        StatRule("capacity", "Carrying capacity", load.capacity, "inner", Notation.POUNDS),
        *health.STATS,
        *advancement.STATS,
        standard_stats.ONE_ATTACK,
        standard_stats.SIZE,
    )
    families = {
        **resources.OWN,
        **resources.OTHER_SPEEDS,
        **resources.SLOTS,
        **LIMITS,
        **budgets.PICKS,
        **resources.LENT_LISTS,
        **spell_slots.CLASS_STATS,
        **health.FAMILIES,
    }
    targets = FifthTargets()
    goods = Goods(price=_price, loads=load.burdens, currency=METALS)
    health = health.HEALTH
    rests: tuple[Rest, ...] = (SHORT_REST, LONG_REST)
    magic = Magic(
        touch=False,
        dc_adds_level=False,
        highest=spell_slots.highest_spell,
        casters=spell_slots.CASTERS,
    )
    abilities = ABILITIES
    main_defense = "ac"
    forms = forms.FORMS
    dice = FifthDice()
    weapons = Weapons(
        attacks.STYLES, tags=attacks.PROPERTIES, throws_melee=True, ammunition_stacks=True
    )
    bonuses = Bonuses(
        (*USUAL_TYPES, "proficiency"),
        exclusive=frozenset({"enhancement", "proficiency", "shield"}),
        group_targets=proficiency.GROUP_TARGETS,
        flags=flags.FLAGS,
        item_flags=attacks.ITEM_FLAGS | SPELL_FLAGS,
    )
    actions = dict.fromkeys(("action", "bonus_action", "reaction", "free"), "")
    training = Training(saves=ABILITIES, degrees=proficiency.TRAINING)
    companions = bonds.BONDS
    shapes = SHAPES
    advancement = advancement.FifthAdvancement()

    def members(self, character: Character) -> Iterable[str]:
        """With one casting class, `save_dc` says it all."""
        names = list(class_stats(character, *spell_slots.CLASS_STATS))
        return names if len(character.casters()) > 1 else ()

    def facts(self, worn: Iterable[Armor]) -> dict[str, bool]:
        return armor_facts(defense.category(item) for item in worn if item.kind == "armor")

    def warnings(self, hero: Hero) -> Iterator[str]:
        yield from carrying.warnings(hero)
        yield from class_warnings(hero.character)

    def innate(self, character: Character) -> Iterator[Feature]:
        yield from spell_slots.features(character)

    def unarmed(self, character: Character) -> Weapon:
        return attacks.UNARMED

    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        return attacks.strike(hero, wielded)

    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        return (
            *attacks.FIELDS,
            *attack_steps.bonus_attack_fields(self.bonus_attacks(sheet, strike)),
        )

    def bonus_attacks(self, sheet: Sheet, strike: Strike) -> list[BonusAttack]:
        return bonus_attacks.offered(sheet, strike, _is_light_melee)

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        plan, whole = (
            self._own_plan(sheet, strike, request),
            request.model_copy(update={"full": True}),
        )
        others = self._made_after(sheet, strike, request)
        plans = [(each, self._own_plan(sheet, each, whole)) for each in others]
        return attack_steps.with_off_hand(plan, strike, plans) if plans else plan

    def _made_after(self, sheet: Sheet, strike: Strike, request: RollRequest) -> list[Strike]:
        """The attacks with other weapons that the roll goes on with."""
        wanted = value_at(request, attack_steps.BONUS_ATTACK.path)
        offered = self.bonus_attacks(sheet, strike) if wanted else ()
        return [each.strike for each in offered if each.answer == wanted][:1]

    def _own_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        return attacks.plan(self, sheet, strike, request, self._unwieldy(sheet.hero, strike))

    @abstractmethod
    def _unwieldy(self, hero: Hero, strike: Strike) -> str:
        """Why this attack would have disadvantage if its weapon were heavy; empty if not."""
