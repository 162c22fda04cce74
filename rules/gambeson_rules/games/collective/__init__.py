"""The Collective (smileylich.com/dnd/collective). It looks like AD&D and is not."""

from collections.abc import Iterable, Iterator

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.parts import Bonuses, Weapons
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import StatRule
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.engine.unarmed import typed_unarmed
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.game import Game
from gambeson_rules.games.collective import attacks, forms, hit_points, resistances, to_hit
from gambeson_rules.games.collective.targets import CollectiveTargets
from gambeson_rules.rolls.defense import Defense
from gambeson_rules.rolls.dice_rules import DiceRules
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest


def _segments(hero: Hero) -> Tally:
    return hero.total("segments", line("A round", 10))


class _Dice(DiceRules):
    margin_decides = True

    def check_fields(self, stat: Stat) -> tuple[Field, ...]:
        return resistances.FIELDS if stat.group == "resistance" else super().check_fields(stat)

    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        if stat.group == "resistance":
            return resistances.plan(stat, request)
        return super().check_plan(sheet, stat, request)


class _Defense(Defense):
    def needed(self, defense: Stat) -> int:
        return to_hit.other_way(defense.value)


class Collective(Game):
    key = "collective"
    title = "The Collective"
    stats = (
        *to_hit.STATS,
        standard_stats.max_hp(hit_points.hit_points),
        *standard_stats.SCORES,
        StatRule("segments", "Segments", _segments, "turn"),
        standard_stats.ONE_ATTACK,
    )
    families = {**resistances.FAMILIES, **Game.families}
    abilities = ABILITIES
    main_defense = "ac"
    forms = forms.FORMS
    counts_minutes = False
    dice = _Dice()
    defense = _Defense()
    targets = CollectiveTargets()
    weapons = Weapons(attacks.STYLES, spell_style="grafted")
    bonuses = Bonuses(
        ("untyped", "enhancement"),
        pieces=("armor", "shield"),
        stacks_label="Written with a plus: adds in full",
    )
    advancement = hit_points.CollectiveAdvancement()

    def level_of(self, classes: Iterable[ClassLevels]) -> int:
        return max((each.level for each in classes), default=0)

    def warnings(self, hero: Hero) -> Iterator[str]:
        yield from to_hit.warnings(hero.character)
        yield from hit_points.warnings(hero)

    def unarmed(self, character: Character) -> Weapon:
        return typed_unarmed(character, "Fists", "natural")

    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        return attacks.strike(hero, wielded)

    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        return attacks.fields(sheet.hero)

    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        return attacks.plan(self, sheet, strike, request)


GAME = Collective()
