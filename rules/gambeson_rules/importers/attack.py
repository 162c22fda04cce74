"""An attack as a source prints it. A record and its stated parts both hold some."""

import re
from typing import NamedTuple

_FLAT = re.compile(r"(?:^|[-+])\d+\b")


class Rider(NamedTuple):
    """Damage that a hit deals beside the weapon's own."""

    amount: str
    """Such as "1d6"."""
    type: str = ""
    situation: str = ""
    """Such as "against undead", if it does not always count."""


class Damage(NamedTuple):
    dice: str = ""
    """Such as "1d8"; a plain number for a tiny bite; empty if none is printed."""
    bonus: int = 0
    critical: str = ""
    riders: tuple[Rider, ...] = ()
    type: str = ""

    @property
    def flat(self) -> int | None:
        """The part that is not rolled."""
        amounts = [self.dice, *(each.amount for each in self.riders if not each.situation)]
        terms = (int(term) for each in amounts for term in _FLAT.findall(each))
        return self.bonus + sum(terms) if self.dice else None


class Attack(NamedTuple):
    name: str
    bonuses: tuple[int, ...]
    damage: Damage
    ranged: bool = False
    touch: bool = False
    spell: bool = False
    number: int = 1
    """Two, for "2 claws"."""
    reach: int | None = None
    range: tuple[int, ...] = ()
    remark: str = ""
    """What else a hit does."""
