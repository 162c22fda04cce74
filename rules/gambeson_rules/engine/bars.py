"""Bonuses that count for nothing against one target, such as a sneak attack on an ooze."""

from typing import NamedTuple

from gambeson_rules.character.effects import Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.text import key

PRECISION = "precision"
"""Damage of this type is not multiplied by a critical hit."""
SNEAK_ATTACK = "Sneak attack"
_FORCEFUL = "forceful"
"""An entry with this tag has that type only so as not to be multiplied, and needs no weak spot."""


class Bar(NamedTuple):
    name: str
    """It is `PRECISION`, or the key of an entry or of a situation."""
    reason: str
    unless: str = ""
    """A weapon with this quality is not held back by it."""

    def stops(self, effect: Effect, entry: Entry) -> bool:
        situation = key(effect.situation)
        if self.name != PRECISION:
            return self.name == situation or self.name in entry.references
        is_sneaky = effect.target == "damage" and key(SNEAK_ATTACK) in situation
        return is_sneaky or (effect.type == PRECISION and _FORCEFUL not in entry.tags)
