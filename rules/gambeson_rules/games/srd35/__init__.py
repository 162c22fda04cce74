"""The 3.5 System Reference Document: what it has beyond `d20`."""

from collections import Counter

from gambeson_rules import d20
from gambeson_rules.advancement import budgets
from gambeson_rules.character.level_order import history
from gambeson_rules.d20 import words
from gambeson_rules.d20.abilities import ability_stats
from gambeson_rules.d20.health import D20Health, stabilizing
from gambeson_rules.d20.sizes import size_line, steps_above
from gambeson_rules.engine.block_layout import BlockLayout
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.parts import Magic
from gambeson_rules.engine.scores import inborn_score
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SIGNED, Notation, StatRule
from gambeson_rules.engine.tally import Part, Tally, line
from gambeson_rules.games.srd35.companions import BONDS
from gambeson_rules.games.srd35.shapes import Srd35Shapes
from gambeson_rules.games.srd35.skills import SKILLS
from gambeson_rules.games.srd35.targets import Srd35Targets
from gambeson_rules.rolls import attack_steps
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.upkeep.timing import Rest


def grapple(hero: Hero) -> Tally:
    size = size_line(hero, 4 * steps_above("medium", hero))
    return hero.total(
        "grapple", line("Base attack", hero.value("bab")), hero.modifier("str"), *size
    )


def stabilize(hero: Hero) -> Tally:
    return hero.total("stabilize", line("Chance", 10))


def _skill_points(hero: Hero) -> list[Part]:
    """Each level uses the Int of its time and gives at least 1. The first counts four times."""
    levels: Counter[tuple[str, int]] = Counter()
    for taken in history(hero.character.model_copy(update={"classes": hero.classes})):
        of = hero.classes[taken.place]
        rate = max(1, (of.skill_points or 0) + inborn_score(hero, "int", taken.number) // 2 - 5)
        levels[of.name, rate] += 4 if taken.number == 1 else 1
    return [
        line(f"{name}: {rate} × {times}", rate * times) for (name, rate), times in levels.items()
    ]


class _Dice(d20.D20Dice):
    def check_plan(self, sheet: Sheet, stat: Stat, request: RollRequest) -> Plan:
        if stat.name != "stabilize":
            return super().check_plan(sheet, stat, request)
        swing = attack_steps.percentile(
            stat.value, Outcome(True, "stable"), Outcome(False, "still dying")
        )
        return stabilizing(sheet, swing, stat.text)


class _Advancement(d20.D20Advancement):
    most_ranks_above_level = 3
    point_buy = budgets.PointBuy(25, 8, (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16))

    def rank_cost(self, hero: Hero, skill: str) -> int:
        return 1 if hero.is_class_skill(skill) or not hero.has_class_skills else 2

    def experience_for(self, hero: Hero, level: int) -> int:
        return 500 * level * (level - 1)


class Srd35(d20.D20Game):
    key = "srd35"
    block_layout = BlockLayout.TABLE
    title = "3.5"
    stats = (
        *d20.STATS,
        *ability_stats(damage_lowers_score=True),
        StatRule("grapple", "Grapple", grapple, form=SIGNED, rolled=True),
        StatRule("stabilize", "Stabilize", stabilize, "inner", Notation.PERCENT, rolled=True),
        budgets.allowance("skill_points", "Skill points", _skill_points),
        budgets.by_level("feats", "Feats", lambda level: 1 + level // 3),
        *SKILLS.stats,
    )
    families = SKILLS.families | d20.FAMILIES
    health = D20Health(dead_at=lambda _: -10)
    magic = Magic(touch=True, dc_adds_level=True, cantrips_run_out=True, divine_cantrip="orison")
    companions = BONDS
    rests = (Rest(recovery=health.after_a_night),)
    dice = _Dice()
    targets = Srd35Targets()
    # Of one type, only the best bonus and the worst penalty count.
    bonuses = words.BONUSES._replace(
        exclusive=frozenset(
            sign + type
            for type in words.BONUS_TYPES
            if type not in words.STACKING_TYPES
            for sign in ("", "-")
        )
    )
    advancement = _Advancement()
    shapes = Srd35Shapes()


GAME = Srd35()
