"""Experience, skill picks and ability increases."""

from gambeson_rules.advancement import budgets
from gambeson_rules.advancement.budgets import Budget
from gambeson_rules.advancement.progression import Advancement
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Category
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.tally import Part, line
from gambeson_rules.text import key

EXPERIENCE = (
    *(300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000),
    *(120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
)
"""The table starts at level 2."""
POINT_BUY = budgets.PointBuy(27, 8, (0, 1, 2, 3, 4, 5, 7, 9))
BACKGROUND_SKILLS = 2
FEAT_POOLS = ("origin_feats", "fighting_styles", "epic_boons")


def _skill_picks(hero: Hero) -> list[Part]:
    """A background that is on the sheet brings its own skills."""
    first = [line(each.name, each.skill_points or 0) for each in hero.classes[:1]]
    has_one = any(each.category == Category.BACKGROUND for _, each in hero.effects.features)
    return [*first, *([] if has_one else [line("Background", BACKGROUND_SKILLS)])]


STATS = (
    budgets.allowance("skill_points", "Skills to pick", _skill_picks),
    budgets.allowance("ability_increases", "Ability increases (a feat takes 2)", lambda _: []),
)


def _picks(sheet: Sheet) -> list[Budget]:
    """A feat beyond those that a feature gives is paid for with ability increases."""
    return [
        each._replace(used=min(each.used, each.stat.value))
        if key(each.stat.member) in FEAT_POOLS
        else each
        for each in budgets.picks(sheet)
    ]


def _skills_and_increases(sheet: Sheet) -> list[Budget]:
    skills = sum(sheet.character.ranks.get(stat.name, 0) > 0 for stat in sheet.group("skill"))
    feats = budgets.count_of(sheet, lambda each: budgets.is_feat(each) and not each.picked_for)
    feats -= sum(each.used for each in _picks(sheet) if key(each.stat.member) in FEAT_POOLS)
    points = budgets.increases(sheet) + budgets.POINTS_A_FEAT * feats
    used = {"skill_points": skills, "ability_increases": points}
    return [Budget(sheet.stats[name], count) for name, count in used.items()]


def _spells_known(sheet: Sheet) -> list[Budget]:
    """A race's cantrip raises the limit of the class whose list it is on, if that is taken."""
    own = {key(each.name) for each in sheet.character.classes}
    limits = budgets.spells_known(sheet)
    return [each for each in limits if key(each.stat.room.owner) in own]


class FifthAdvancement(Advancement):
    point_buy = POINT_BUY

    def budgets(self, sheet: Sheet) -> list[Budget]:
        return [*_skills_and_increases(sheet), *_picks(sheet), *_spells_known(sheet)]

    def is_trained_already(self, hero: Hero, skill: str) -> bool:
        given = (each.offered for each in hero.bonuses(skill) if each.type == "proficiency")
        return hero.value("proficiency") in given

    def hit_die(self, levels: ClassLevels) -> str:
        return levels.hit_dice

    def experience_for(self, hero: Hero, level: int) -> int | None:
        return dict(enumerate(EXPERIENCE, 2)).get(level)
