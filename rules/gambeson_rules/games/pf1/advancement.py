"""Experience, favored classes, and what levels hand out."""

from collections import Counter
from collections.abc import Iterator

from gambeson_rules import d20
from gambeson_rules.advancement import budgets
from gambeson_rules.advancement.budgets import Budget
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.fields import Choices, Field, titled
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.tally import Part, line
from gambeson_rules.magic.caster_stats import granting
from gambeson_rules.text import key

_IN_HUNDREDS = {
    "slow": "30 75 140 230 350 530 770 1150 1600 2350 3300 4750 6650 9550 13500 19000 27000 38500 "
    "53500",
    "medium": "20 50 90 150 230 350 510 750 1050 1550 2200 3150 4450 6350 8900 13000 18000 25500 "
    "36000",
    "fast": "13 33 60 100 150 230 340 500 710 1050 1450 2100 2950 4250 6000 8500 12000 17000 24000",
}
"""The experience for level 2 and up."""
FAVORED_BONUSES = {"hit_point": "+1 hit point", "skill_rank": "+1 skill rank", "other": "Another"}
_FAVORED_TARGETS = {"hit_point": "max_hp", "skill_rank": "skill_points"}
CHOICES = (
    Field(("choices", "pace"), "Pace of experience", "choice", titled(*_IN_HUNDREDS), "medium"),
    Field(
        ("choices", "favored_class"),
        "Favored class",
        "suggest",
        lambda character: {e.name: e.name for e in character.classes if not e.prestige_levels},
        "",
        placeholder="your first",
        hint="A half-elf has two: put a comma between them.",
    ),
    Field(
        ("choices", "favored_bonus"),
        "Its usual bonus",
        "choice",
        {"": "Picked each level", **FAVORED_BONUSES},
        "",
    ),
)


def favored_classes(character: Character) -> set[str]:
    """A prestige class is never a favored class."""
    named = {key(name) for name in str(character.choices.get("favored_class", "")).split(",")}
    prestige = {key(each.name) for each in character.classes if each.prestige_levels}
    others = [key(each.name) for each in character.classes if not each.prestige_levels]
    return named - prestige - {""} or set(others[:1])


def favored_picks(character: Character) -> Counter[str]:
    """How many levels in a favored class have each bonus; "" counts those with none yet."""
    favored, picks = favored_classes(character), Counter[str]()
    usual = key(str(character.choices.get("favored_bonus", "")))
    for levels in (each for each in character.classes if key(each.name) in favored):
        own = [each.favored for each in character.levels if key(each.of) == key(levels.name)]
        picks.update(bonus or usual for bonus in own[: levels.level])
        picks[usual] += max(0, levels.level - len(own))
    return picks


def favored_features(character: Character) -> Iterator[Feature]:
    picks = favored_picks(character)
    for bonus, target in _FAVORED_TARGETS.items():
        if picks[bonus]:
            yield granting("Favored class", target, picks[bonus])


def _skill_ranks(hero: Hero) -> list[Part]:
    """Today's Int counts for every level, and each gives at least 1."""
    rates = [(c, max(1, (c.skill_points or 0) + hero.named("int_lasting"))) for c in hero.classes]
    return [line(f"{c.title}: {rate} a level", rate * c.level) for c, rate in rates]


def _favored_levels(hero: Hero) -> list[Part]:
    return [line("Levels in a favored class", favored_picks(hero.character).total())]


ALLOWANCES = (
    budgets.allowance("skill_points", "Skill ranks", _skill_ranks),
    budgets.by_level("feats", "Feats", lambda level: (level + 1) // 2),
    budgets.allowance("traits", "Traits", lambda _: [line("A new character", 2)]),
    budgets.allowance("favored_bonuses", "Favored class bonuses", _favored_levels),
)


class PathfinderAdvancement(d20.D20Advancement):
    most_ranks_above_level = 0
    point_buy = budgets.PointBuy(15, 7, (-4, -2, -1, 0, 1, 2, 3, 5, 7, 10, 13, 17))
    level_choices = CHOICES

    def budgets(self, sheet: Sheet) -> list[Budget]:
        picks = favored_picks(sheet.character)
        favored = Budget(sheet.stats["favored_bonuses"], picks.total() - picks[""])
        return [*super().budgets(sheet), favored]

    def experience_for(self, hero: Hero, level: int) -> int | None:
        table = _IN_HUNDREDS[hero.choice("pace")].split()
        return 100 * int(table[level - 2]) if 2 <= level <= len(table) + 1 else None

    def favored_bonuses(self, hero: Hero, levels: ClassLevels) -> Choices:
        if key(levels.name) not in favored_classes(hero.character):
            return {}
        usual = FAVORED_BONUSES.get(hero.choice("favored_bonus"))
        return {"": f"As usual: {usual}" if usual else "Not chosen", **FAVORED_BONUSES}
