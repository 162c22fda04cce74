"""What Hit Dice give, for creature types and for the classes that the catalogs lack."""

from gambeson_rules.importers.conventions import FULL, HALF, MOST, Progression
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Fields

USUAL_DIE = "d8"
_FORMULAS = {FULL: "level", MOST: "3 * level / 4", HALF: "level / 2"}
_ATTACK_BY_DIE = {"d4": HALF, "d6": HALF, "d8": MOST}
PSIONIC_CLASSES = {
    "psion": Progression(HALF, "will"),
    "psychic warrior": Progression(MOST, "fort"),
    "soulknife": Progression(MOST, "ref will", skill_points=4),
    "wilder": Progression(MOST, "will", skill_points=4),
}
VARIANTS = {("monk", "unchained"): Progression(FULL, "fort ref", "d10", 4)}
"""By class and variant, where that has a table of its own."""
SPECIALISTS = {
    "abjurer": "abjuration",
    "conjurer": "conjuration",
    "diviner": "divination",
    "enchanter": "enchantment",
    "evoker": "evocation",
    "illusionist": "illusion",
    "necromancer": "necromancy",
    "transmuter": "transmutation",
    "universalist": "universalist",
}
"""Wizards, who are printed under the name of their school."""
NPC_CLASSES = ("adept", "aristocrat", "commoner", "expert", "warrior")
CLASS_BY_DIE = {
    "d4": "wizard",
    "d6": "rogue",
    "d8": "warrior",
    "d10": "fighter",
    "d12": "barbarian",
}
"""For a humanoid whose block names no class."""


def table_of(gives: Progression) -> Fields:
    """As a class's fields."""
    table = {"attack_bonus": _FORMULAS[gives.attack_rate], "saves": gives.saves.split()}
    return table | {"skill_points": gives.skill_points}


def die_of_type(record: Record) -> str:
    by_size = record.conventions.dice_by_size.get(record.size or "")
    of_its_type = record.conventions.types.get(record.type)
    return by_size or (of_its_type.die if of_its_type else USUAL_DIE)


def of_type(record: Record, type: str, die: str) -> Progression:
    usual = record.conventions.types.get(type) or of_class("", die)
    words = {*record.subtypes, *record.name.lower().replace(",", " ").split()[:1]}
    for (kind, word), saves in record.conventions.saves_by_kind.items():
        if kind == type and word in words:
            return usual._replace(saves=saves)
    return usual


def of_class(name: str, die: str) -> Progression:
    """Base attack goes with the hit die, but for a few classes."""
    return PSIONIC_CLASSES.get(name) or Progression(_ATTACK_BY_DIE.get(die, FULL), "")
