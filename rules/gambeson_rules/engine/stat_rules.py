"""How a game declares a number: its name, its rule, and where and how it is shown."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, NamedTuple

from gambeson_rules.engine.tally import Tally
from gambeson_rules.units import Unit

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero

Group = Literal[
    "defense",
    "header",
    "ability",
    "save",
    "skill",
    "turn",
    "uses",
    "slots",
    "casting",
    "maneuver",
    "resistance",
    "protection",
    "other",
    "inner",
]
"""Where a sheet shows a stat. An "inner" one only feeds others."""
SECTION_TITLES: dict[Group, str] = {
    "turn": "This turn",
    "save": "Saves",
    "uses": "Uses",
    "slots": "Spell slots",
    "casting": "Spellcasting",
    "protection": "Protections",
    "maneuver": "Maneuvers",
    "resistance": "Resistances",
    "other": "Other numbers",
    "skill": "Trained skills",
}
RUNS_OUT: tuple[Group, ...] = ("turn", "uses", "slots")


class Notation(StrEnum):
    """How a stat's value is written."""

    PLAIN = "{}"
    SIGNED = "{:+d}"
    FEET = "{} ft"
    POUNDS = "{} lb"
    PERCENT = "{}%"
    HALF = "half"
    YES = "yes"

    @property
    def is_switch(self) -> bool:
        """Whether a character only has it or lacks it."""
        return self in (Notation.YES, Notation.HALF)

    @property
    def unit(self) -> Unit | None:
        return {Notation.FEET: Unit.FEET, Notation.POUNDS: Unit.POUNDS}.get(self)


SIGNED, FEET = Notation.SIGNED, Notation.FEET


class StatRule(NamedTuple):
    name: str
    label: str
    rule: Callable[[Hero], Tally]
    group: Group = "other"
    form: Notation = Notation.PLAIN
    rolled: bool = False
    ability: str | None = None
    """The ability that it belongs to or is rolled with."""
    needs_training: bool = False
    """Whether it is a skill that cannot usually be tried untrained."""
    lower_is_better: bool = False
    short_label: str = ""
    names: tuple[str, ...] = ()
    """What 0, 1, 2 and so on are called, for a stat that is a degree of something."""
    lacking: Callable[[Hero], object] | None = None
    """Whether the character has no such number, so that a dash is shown for it."""
    derived: bool = False
    """It only restates another stat, so it takes no effects or override of its own."""
    feeds: bool = True
    """Whether other numbers may be worked out from it."""
    also_spends: str = ""
    """The stat that goes too when one of this is used, as an attack takes an action."""
    family: str = ""
    member: str = ""
    """For one of a family: what follows the dot in its name."""


class Family(NamedTuple):
    """Stats that the player names, such as `resistance.fire`; each exists once it has an effect."""

    rule: Callable[[str], StatRule]
    examples: tuple[str, ...] = ()
    spellings: Mapping[str, str] = {}
    """The member that a player means by a bare name, such as "MR"."""
