"""The enemy that a character is fighting, as far as the player knows it."""

import re
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from gambeson_rules.character.model import Part
from gambeson_rules.character.values import (
    Before,
    MaybeCount,
    Name,
    Setting,
    Switches,
    Whole,
    keyed,
    one_of,
    whole,
)
from gambeson_rules.errors import RulesError
from gambeson_rules.text import quoted

OTHER_REDUCTIONS_KEY = "other_reductions"


class Evasion(StrEnum):
    EVASION = "evasion"
    IMPROVED = "improved_evasion"


class Reduction(NamedTuple):
    amount: int
    passed_by: str

    @staticmethod
    def read(text: str) -> "Reduction":
        """Reads text such as "10/good", "DR 5/—" or "5"."""
        match = re.fullmatch(r"(?i)(?:dr)? ?(\d{1,9})(?![\d.])[ /]*(\D*)", text or "0")
        if not match:
            raise RulesError(
                f"needs an amount and what passes it, such as 10/good, not {quoted(text)}"
            )
        return Reduction(int(match[1]), match[2].strip("-–— "))


def _reduction(value: Any) -> str:
    text = "" if value is None else " ".join(str(value).split())
    Reduction.read(text)
    return text


def reductions_in(said: object) -> list[str]:
    return [each.strip() for each in re.split("[,;]", str(said or "")) if each.strip()]


def _details(details: dict[str, Any]) -> dict[str, Any]:
    for each in reductions_in(details.get(OTHER_REDUCTIONS_KEY)):
        Reduction.read(each)
    return details


class Foe(Part):
    name: Name = ""
    defenses: Annotated[dict[str, Whole], keyed()] = {}
    """Each is under the game's name for it, such as "touch AC"."""
    distance: MaybeCount = None
    hit_points: MaybeCount = None
    """It has this many hit points left."""
    reduction: Annotated[str, Before(_reduction)] = ""
    resists: str = ""
    immune: str = ""
    vulnerable: str = ""
    miss_chance: Annotated[int, whole(0, 100, blank=0)] = 0
    saves: Annotated[dict[str, Whole], keyed()] = {}
    """Its bonuses, by the short name of each save, such as "ref" or "dex"."""
    spell_resistance: MaybeCount = None
    constitution: MaybeCount = None
    """Its score, where that is how far below 0 hit points it dies."""
    evasion: Annotated[str | None, one_of("kind of evasion", Evasion, optional=True)] = None
    magic_resistance: bool = False
    """It has advantage on saves against spells."""
    situations: Switches = {}
    """These situations of the character's effects apply against it."""
    details: Annotated[dict[str, Setting], keyed(), AfterValidator(_details)] = {}
    """Answers to what the game asks of an attack, such as cover."""
    has_had: Annotated[dict[str, str], keyed()] = {}
    """For each entry whose bonus to a first hit is spent, the name that the target had then."""


NO_FOE = Foe.model_construct()
