"""The fifth edition's System Reference Document, 5.1."""

from collections.abc import Iterable, Iterator

from gambeson_rules.character.items import Armor
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import StatRule
from gambeson_rules.engine.sheet import Sheet, Strike
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.games.common import stats
from gambeson_rules.games.common.ac_formulas import NEW_AC_FORMULA
from gambeson_rules.games.common.armor_kinds import armor_facts, untrained_armor
from gambeson_rules.games.common.levels import hit_die_warnings, rolled_hit_points
from gambeson_rules.games.game import Game
from gambeson_rules.games.srd5 import attacks, defense, forms, proficiency
from gambeson_rules.play.plan import Edge, Plan
from gambeson_rules.play.request import RollRequest


class Srd5(Game):
    key = "srd5"
    title = "5e"
    stats = (
        StatRule("ac", "AC", defense.armor_class, "defense"),
        stats.initiative(proficiency.initiative),
        stats.max_hp(lambda hero: rolled_hit_points(hero, "con")),
        *stats.SCORES,
        *proficiency.STATS,
        StatRule("speed", "Speed", defense.speed, form=stats.FEET),
        stats.ONE_ATTACK,
        stats.SIZE,
    )
    group_targets = proficiency.GROUP_TARGETS
    flags = defense.FLAGS
    item_flags = attacks.ITEM_FLAGS
    tag_facts = attacks.PROPERTIES
    bonus_types = (*Game.bonus_types, "proficiency")
    exclusive_types = frozenset({"enhancement", "proficiency", "shield"})
    has_advantage = True
    throws_melee = True
    styles = attacks.STYLES
    class_saves = ABILITIES
    choices = forms.CHOICES
    identity_fields = forms.IDENTITY
    class_fields = forms.CLASS
    sections = forms.SECTIONS
    item_fields = forms.ITEMS
    new_features = NEW_AC_FORMULA
    rank_choices = proficiency.TRAINING
    readings = forms.READINGS

    def facts(self, worn: Iterable[Armor]) -> dict[str, bool]:
        return armor_facts(defense.category(item) for item in worn if item.kind == "armor")

    def warnings(self, hero: Hero) -> Iterator[str]:
        return hit_die_warnings(hero.character)

    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        return attacks.strike(hero, wielded)

    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        return attacks.FIELDS

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        return attacks.plan(self, sheet, strike, request)

    def edge(self, hero: Hero, ability: str | None, request: RollRequest) -> Edge:
        untrained = hero.once(untrained_armor) if ability in ("str", "dex") else []
        reasons = (f"not proficient with {item.title}" for item in untrained)
        return super().edge(hero, ability, request).worse(*reasons)


GAME = Srd5()
