"""Pathfinder's skills, with what size and class add to them."""

from gambeson_rules.d20.sizes import size_line, steps_above
from gambeson_rules.d20.skills import Skills
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Line, line

CLASS_SKILL_BONUS = 3
_SIZE_STEPS = {"skill.stealth": -4, "skill.fly": -2}
_PHYSICAL = {
    "str": "Climb, Swim",
    "dex": "Acrobatics, Disable Device, Escape Artist, Fly, Ride, Sleight of Hand, Stealth",
}


def _skill_extras(hero: Hero, name: str) -> list[Line]:
    lines = (
        size_line(hero, _SIZE_STEPS[name] * steps_above("medium", hero))
        if name in _SIZE_STEPS
        else []
    )
    if hero.character.ranks.get(name, 0) > 0 and hero.is_class_skill(name):
        lines.append(line("Class skill", CLASS_SKILL_BONUS))
    return lines


SKILLS = Skills(
    {
        **_PHYSICAL,
        "int": "Appraise, Linguistics, Spellcraft",
        "wis": "Heal, Perception, Sense Motive, Survival",
        "cha": "Bluff, Diplomacy, Disguise, Handle Animal, Intimidate, Use Magic Device",
    },
    hindered=", ".join(_PHYSICAL.values()),
    trained_only="Disable Device, Handle Animal, Knowledge, Linguistics, Profession, "
    "Sleight of Hand, Spellcraft, Use Magic Device",
    extras=_skill_extras,
)
