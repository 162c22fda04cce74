"""The proficiency bonus, and the checks, saves and skills that it adds to at most once."""

from functools import partial

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.effect_lines import die_floor
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stat_rules import SIGNED, StatRule
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.text import key

TRAINING = {0: "–", 1: "Proficient", 2: "Expertise"}
SKILLS = {
    "Acrobatics": "dex",
    "Animal Handling": "wis",
    "Arcana": "int",
    "Athletics": "str",
    "Deception": "cha",
    "History": "int",
    "Insight": "wis",
    "Intimidation": "cha",
    "Investigation": "int",
    "Medicine": "wis",
    "Nature": "int",
    "Perception": "wis",
    "Performance": "cha",
    "Persuasion": "cha",
    "Religion": "int",
    "Sleight of Hand": "dex",
    "Stealth": "dex",
    "Survival": "wis",
}
GROUP_TARGETS = {
    "saves": "All saves",
    "checks": "All ability checks and skills",
    "skills": "All skills",
    **{f"{code}_checks": f"{name} checks and skills" for code, name in ABILITIES.items()},
}


def _bonus(hero: Hero) -> Tally:
    """A monster's bonus comes from its challenge, as a character's does from its level."""
    challenge = hero.choice("challenge")
    name, level = ("Level", hero.level) if challenge is None else ("Challenge", challenge)
    return hero.total("proficiency", line(f"{name} {level}", 2 + max(0, level - 1) // 4))


def proficient(hero: Hero, times: int = 1) -> list[Line]:
    name = "Expertise" if times > 1 else "Proficiency"
    return [line(name, times * hero.value("proficiency"), "proficiency")] if times > 0 else []


def _check(name: str, ability: str, hero: Hero) -> Tally:
    own = proficient(hero, min(2, hero.character.ranks.get(name, 0)))
    groups = ["checks", f"{ability}_checks", *["skills"] * name.startswith("skill.")]
    total = hero.total(name, hero.modifier(ability), *own, also=groups)
    floors = [
        die_floor(each.source, int(each.counted))
        for each in hero.bonuses("least_proficient_roll")
        if each.counted > 0 and _is_proficient(hero, total)
    ]
    floors += _least_totals(hero, "least_strength_check", total) if ability == "str" else []
    return Tally(*total.parts, *floors) if floors else total


def _least_totals(hero: Hero, flag: str, roll: Tally) -> list[Line]:
    """A least total is the same as a least face of the die."""
    offers = (each for each in hero.bonuses(flag) if each.counted > max(0, roll.value))
    return [die_floor(each.source, int(each.counted) - roll.value) for each in offers]


def _is_proficient(hero: Hero, check: Tally) -> bool:
    """Half of the bonus, as a bard adds to everything, is no proficiency."""
    added = sum(each.counted for each in check.lines() if each.type == "proficiency")
    return added >= hero.value("proficiency")


def initiative(hero: Hero) -> Tally:
    return _check("initiative", "dex", hero)


def _save(ability: str, hero: Hero) -> Tally:
    """Only the first class gives its saves."""
    trained = any(ability in levels.saves for levels in hero.classes[:1])
    total = hero.total(
        f"save.{ability}", hero.modifier(ability), *proficient(hero, trained), also=["saves"]
    )
    floors = _least_totals(hero, "least_strength_save", total) if ability == "str" else []
    return Tally(*total.parts, *floors) if floors else total


def _passive_perception(hero: Hero) -> Tally:
    perception = hero.stat("skill.perception")
    edges = {each.edge for each in perception.lines()}
    edge = 5 * (("advantage" in edges) - ("disadvantage" in edges))
    own = [standard_stats.BASE, line("Perception", perception.value)]
    return hero.total(
        "passive_perception", *own, *([line("Advantage or disadvantage", edge)] if edge else [])
    )


def _spell_dc(hero: Hero) -> Tally:
    """With no casting class, a feat's or a lineage's spells take the best mental ability."""
    ability = hero.modifier(hero.casting_ability())
    return hero.total("save_dc", line("Base", 8), *proficient(hero), ability, also=["spell_dc"])


def _skill(label: str, ability: str) -> StatRule:
    name = f"skill.{key(label)}"
    return StatRule(
        name,
        label,
        partial(_check, name, ability),
        "skill",
        SIGNED,
        rolled=True,
        ability=ability,
    )


STATS = (
    *standard_stats.each_ability(
        "check.{}", "{} check", "Check", lambda a, hero: _check(f"check.{a}", a, hero), rolled=True
    ),
    *standard_stats.each_ability("save.{}", "{} save", "Save", _save, rolled=True),
    StatRule("proficiency", "Proficiency bonus", _bonus, form=SIGNED),
    StatRule("passive_perception", "Passive Perception", _passive_perception),
    StatRule(
        "save_dc",
        "Spell save DC",
        _spell_dc,
        lacking=lambda hero: not hero.character.casting_ability(),
    ),
    *(_skill(label, ability) for label, ability in SKILLS.items()),
)
