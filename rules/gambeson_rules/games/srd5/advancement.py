"""Experience, skill picks and ability increases; companions and shapes."""

from typing import Any

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Budget, Sheet, Strike
from gambeson_rules.engine.tally import Part, line
from gambeson_rules.games.common import budgets
from gambeson_rules.games.common.bonds import FOLLOWER, Kind, gift

EXPERIENCE = (
    *(300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000),
    *(120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
)
"""For level 2 and up."""
POINT_BUY = budgets.PointBuy(27, 8, (0, 1, 2, 3, 4, 5, 7, 9))
BACKGROUND_SKILLS = 2
POINTS_A_FEAT = 2


def _skill_picks(hero: Hero) -> list[Part]:
    """A background that is on the sheet brings its own skills."""
    first = [line(each.name, each.skill_points or 0) for each in hero.classes[:1]]
    has_one = any(each.category == "background" for _, each in hero.effects.features)
    return [*first, *([] if has_one else [line("Background", BACKGROUND_SKILLS)])]


STATS = (
    budgets.allowance("skill_points", "Skills to pick", _skill_picks),
    budgets.allowance("ability_increases", "Ability increases (a feat takes 2)", lambda _: []),
)


def own_budgets(sheet: Sheet) -> list[Budget]:
    skills = sum(n > 0 for stat, n in sheet.character.ranks.items() if stat.startswith("skill."))
    points = budgets.increases(sheet) + POINTS_A_FEAT * budgets.count_of(sheet, budgets.is_feat)
    used = {"skill_points": skills, "ability_increases": points}
    return [Budget(sheet.stats[name], count) for name, count in used.items()]


def _trained_beast(master: Hero, companion: Character, level: int) -> Bond:
    bonus = master.value("proficiency")
    gains = gift("Its master's proficiency", ("ac", bonus), ("attack", bonus), ("damage", bonus))
    vigor = gift("4 for each of its master's levels", ("max_hp", 4 * level, {"mode": "rival"}))
    return Bond(level, 0, (gains, vigor))


BONDS = {
    "follower": FOLLOWER["follower"]._replace(label="Familiar, mount or follower"),
    "animal": Kind("Trained beast", _trained_beast, "companion_level"),
}


def shape_fields(creature: Sheet, usual: dict[str, Any]) -> dict[str, Any]:
    armor = {"target": "ac", "mode": "rival", "value": creature.stats["ac"].value}
    return usual | {
        "effects": [*usual["effects"], armor],
        "hit_points": creature.stats["max_hp"].value,
    }


def shape_attack(strike: Strike) -> dict[str, Any]:
    """The beast attacks with its own proficiency, and not its wearer's."""
    own = {"target": "attack", "mode": "set", "value": strike.attack.value}
    weapon = strike.wielded.weapon
    return {"proficient": False, "ability": strike.ability, "effects": [*weapon.effects, own]}
