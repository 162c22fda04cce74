"""How each game's books make and print a creature. A reader puts its game's in the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

FULL, MOST, HALF = Fraction(1), Fraction(3, 4), Fraction(1, 2)
Effects = Sequence[Mapping[str, Any]]


class Progression(NamedTuple):
    attack_rate: Fraction
    """The base attack that each Hit Die gives."""
    saves: str = ""
    die: str = "d8"
    skill_points: int = 2


@dataclass(frozen=True)
class Conventions:
    game: str
    types: Mapping[str, Progression] = field(default_factory=dict)
    """What the Hit Dice of each creature type give."""
    saves_by_kind: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """Where a subtype, or a word such as "dire", changes a type's usual good saves."""
    traits: Mapping[str, Effects] = field(default_factory=dict)
    """By type or subtype."""
    dice_by_size: Mapping[str, str] = field(default_factory=dict)
    """Where a creature's size, and not its type, gives its Hit Die."""
    class_skill_bonus: int = 0
    by_proficiency: bool = False
    """Its totals come from a proficiency bonus, and not from base attack and itemized parts."""
    names_races: bool = False
    """A race is printed even for a creature with no class."""
    hides_classes: bool = False
    """A lone warrior level, or a lycanthrope's class, is printed only as Hit Dice."""
    repeats_weapons: bool = False
    """A weapon with fewer attacks than before is the same one, and no other way to use it."""
    one_primary: bool = False
    """Only the first natural weapon is primary."""
    groups_natural_weapons: bool = False
    ignores_uncanny_dodge: bool = False


def adds(target: str, value: int | str, type: str = "untyped", **more: str) -> list[dict[str, Any]]:
    return [{"target": target, "value": value, "type": type, **more}]
