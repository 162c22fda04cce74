"""What levels give: base attack, saves and hit points. Each class is rounded by itself."""

from functools import partial

from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import StatRule
from gambeson_rules.engine.tally import Part, Tally, line
from gambeson_rules.games.common import stats
from gambeson_rules.games.common.levels import at_level, rolled_hit_points

SAVE_LABELS = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_SAVE_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}


def base_attack(hero: Hero) -> Tally:
    classes = enumerate(hero.classes)
    return hero.total(
        "bab", *(line(c.title, at_level(c.attack_bonus or 0, c, at)) for at, c in classes)
    )


def _vitality(hero: Hero, ability: str) -> str:
    return "cha" if ability == "con" and hero.amount("cha_for_con") else ability


def base_save(name: str, hero: Hero) -> Tally:
    lines = [
        line(f"{each.title} (good)", 2 + each.level // 2)
        if name in each.saves
        else line(each.title, each.level // 3)
        for each in hero.classes
        if each.level
    ]
    return Tally(*lines)


def _save(name: str, hero: Hero) -> Tally:
    ability = hero.modifier(_vitality(hero, _SAVE_ABILITIES[name]))
    return hero.total(name, base_save(name, hero), ability, also=["saves"])


SAVES = tuple(
    StatRule(name, label, partial(_save, name), "save", stats.SIGNED, True, _SAVE_ABILITIES[name])
    for name, label in SAVE_LABELS.items()
)


def skill_points(hero: Hero, first_level_times: int) -> list[Part]:
    """At least 1 a level, whatever the character's Int."""
    lines: list[Part] = []
    for levels in (each for each in hero.classes if each.level):
        each = max(1, (levels.skill_points or 0) + hero.named("int_lasting"))
        times = levels.level + (0 if lines else first_level_times - 1)
        lines.append(line(f"{levels.title}: {each} × {times}", each * times))
    return lines


def hit_points(hero: Hero) -> Tally:
    return rolled_hit_points(hero, _vitality(hero, "con"))
