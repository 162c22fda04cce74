"""How animal companions and mounts grow with their master's level."""

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.companions.bonds import Kind, gift
from gambeson_rules.d20 import bonds
from gambeson_rules.engine.hero import Hero


def _animal_companion(master: Hero, companion: Character, level: int) -> Bond:
    return bonds.grown(companion, level, 2 * (min(level, 20) // 3))


def _mount(master: Hero, companion: Character, level: int) -> Bond:
    """It grows at paladin levels 5, 8, 11 and 15."""
    steps = sum(level >= at for at in (5, 8, 11, 15))
    gains = ("ac", 2 + 2 * steps, bonds.HIDE), ("str", steps), ("int", 5 + steps, bonds.SET)
    features = (
        gift(f"Master's level {level}", *gains, ("speed", 10 * (steps > 1))),
        gift("Its master's base save is better", *bonds.shared_saves(master, companion, 2 * steps)),
    )
    return Bond(level, 2 * steps, features if steps else ())


BONDS = {
    "animal": Kind("Animal companion", _animal_companion, "companion_level"),
    "mount": Kind("Paladin's mount", _mount, "mount_level"),
    **bonds.KINDS,
}
