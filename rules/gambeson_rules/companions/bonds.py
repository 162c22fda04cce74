"""Companions: what each kind of bond passes from a master."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero

Gain = tuple[str, int] | tuple[str, int, dict[str, Any]]
"""An effect's target, its value and perhaps more of its fields."""


class Kind(NamedTuple):
    label: str
    rule: Callable[[Hero, Character, int], Bond]
    """It is given the master, the companion, and the master's level for this bond."""
    levels_from: str = ""
    """The target whose effects give that level. Without any, it is the master's own."""


FOLLOWER = {"follower": Kind("Follower", lambda master, companion, level: Bond(level))}
ADJUSTMENT = Field(
    ("choices", "bond_adjustment"),
    "Master's level, adjusted by",
    default=0,
    hint="Such as -3 for a stronger kind of animal. Formulas know the result as master_level.",
)


def bond_field(kinds: Mapping[str, Kind]) -> Field:
    labels = {name: kind.label for name, kind in kinds.items()}
    return Field(("choices", "bond"), "Bond", "choice", labels, "follower")


def bond_of(master: Hero, companion: Character, kinds: Mapping[str, Kind]) -> Bond:
    kind = kinds[bond_field(kinds).read(companion.choices.get("bond"))]
    level = master.amount(kind.levels_from) if _is_given(kind.levels_from, master) else master.level
    level += ADJUSTMENT.read(companion.choices.get("bond_adjustment"))
    return kind.rule(master, companion, max(0, min(level, 1_000)))


def _is_given(target: str, master: Hero) -> bool:
    """Whether any effect aims at it, if only from a later level. A class's usually does."""
    entries = (entry for _, entry in reversed(master.character.entries()))
    return bool(target) and any(e.target == target for entry in entries for e in entry.effects)


def gift(name: str, *gains: Gain) -> Feature:
    """An effect that adds 0 is left out."""
    made = (
        Effect(target=gain[0], value=gain[1], **(gain[2] if len(gain) == 3 else {}))
        for gain in gains
    )
    return Feature(name=name, effects=tuple(e for e in made if e.value or e.mode != "add"))
