"""The kinds of companion, and what a trained beast takes from its master."""

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.companions.bonds import FOLLOWER, Kind, gift
from gambeson_rules.engine.hero import Hero


def _trained_beast(master: Hero, companion: Character, level: int) -> Bond:
    bonus = master.value("proficiency")
    gains = gift("Its master's proficiency", ("ac", bonus), ("attack", bonus), ("damage", bonus))
    vigor = gift("4 for each of its master's levels", ("max_hp", 4 * level, {"mode": "rival"}))
    return Bond(level, 0, (gains, vigor))


BONDS = {
    "follower": FOLLOWER["follower"]._replace(label="Familiar, mount or follower"),
    "animal": Kind("Trained beast", _trained_beast, "companion_level"),
}
