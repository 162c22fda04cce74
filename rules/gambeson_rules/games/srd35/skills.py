"""The skills of 3.5, with their synergies and what size, armor and speed add."""

from gambeson_rules.d20.sizes import size_line, steps_above
from gambeson_rules.d20.skills import Skills
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Line, line

SYNERGY_RANKS = 5
_SYNERGIES = {
    "balance": ("tumble",),
    "diplomacy": ("bluff", "sense_motive", "knowledge_nobility"),
    "gather_information": ("knowledge_local",),
    "intimidate": ("bluff",),
    "jump": ("tumble",),
    "knowledge_nature": ("survival",),
    "ride": ("handle_animal",),
    "sleight_of_hand": ("bluff",),
    "spellcraft": ("knowledge_arcana",),
    "tumble": ("jump",),
}
"""Only the synergies that always apply are here. The others depend on the task."""


def _skill_extras(hero: Hero, name: str) -> list[Line]:
    skill, ranks = name.removeprefix("skill."), hero.character.ranks
    lines = [
        line(f"Synergy: {hero.rules[f'skill.{other}'].label}", 2)
        for other in _SYNERGIES.get(skill, ())
        if ranks.get(f"skill.{other}", 0) >= SYNERGY_RANKS
    ]
    if skill == "hide":
        lines += size_line(hero, -4 * steps_above("medium", hero))
    elif skill == "swim" and (penalty := hero.value("check_penalty")):
        lines.append(line("Armor check penalty, again for Swim", penalty))
    elif skill == "jump" and (tens := int((hero.value("speed") - 30) / 10)):
        lines.append(line(f"Speed {hero.value('speed')} ft", tens * (4 if tens > 0 else 6)))
    return lines


SKILLS = Skills(
    {
        "str": "Climb, Jump, Swim",
        "dex": "Balance, Escape Artist, Hide, Move Silently, Open Lock, Ride, Sleight of Hand, "
        "Tumble, Use Rope",
        "con": "Concentration",
        "int": "Appraise, Decipher Script, Disable Device, Forgery, Search, Spellcraft",
        "wis": "Heal, Listen, Sense Motive, Spot, Survival",
        "cha": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, "
        "Use Magic Device",
    },
    hindered="Balance, Climb, Escape Artist, Hide, Jump, Move Silently, "
    "Sleight of Hand, Swim, Tumble",
    trained_only="Decipher Script, Disable Device, Handle Animal, Knowledge, Open Lock, "
    "Profession, Sleight of Hand, Spellcraft, Tumble, Use Magic Device",
    extras=_skill_extras,
)
