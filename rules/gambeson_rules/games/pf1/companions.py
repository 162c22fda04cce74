"""How animal companions and mounts grow with their master's level."""

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.companions.bonds import Kind
from gambeson_rules.d20 import bonds
from gambeson_rules.engine.hero import Hero
from gambeson_rules.games.pf1 import eidolons


def _extra_dice(companion: Character, level: int) -> int:
    """A companion starts with 2 Hit Dice, and gains three for every four master's levels."""
    return (3 * min(level, 20) + 6) // 4 - companion.level if level else 0


def _animal_companion(master: Hero, companion: Character, level: int) -> Bond:
    return bonds.grown(companion, level, _extra_dice(companion, level))


def _mount(master: Hero, companion: Character, level: int) -> Bond:
    return bonds.grown(
        companion, level, _extra_dice(companion, level), ("int", 6, {"mode": "rival"})
    )


BONDS = {
    "animal": Kind("Animal companion", _animal_companion, "companion_level"),
    "mount": Kind("Paladin's mount", _mount, "mount_level"),
    **eidolons.KINDS,
    **bonds.KINDS,
}
