"""A prerequisite of a feat, a power or a class."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import ConfigDict

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Before, Count, Short, one_of


class NeedKind(StrEnum):
    FEATURE = "feature"
    STAT = "stat"
    RANKS = "ranks"
    CLASS = "class"
    LEVEL = "level"
    CASTER_LEVEL = "caster_level"
    MASTER_LEVEL = "master_level"
    SPELL_LEVEL = "spell_level"
    ALIGNMENT = "alignment"
    PICKS = "picks"
    DICE = "dice"
    WORDS = "words"


NEED_KINDS: dict[str, str] = {
    NeedKind.FEATURE: "A feat, feature or race",
    NeedKind.STAT: "A score or other number",
    NeedKind.RANKS: "Ranks in a skill",
    NeedKind.CLASS: "Levels in a class",
    NeedKind.LEVEL: "A character level",
    NeedKind.CASTER_LEVEL: "A caster level",
    NeedKind.MASTER_LEVEL: "A companion's master's level",
    NeedKind.SPELL_LEVEL: "Spells of some level",
    NeedKind.ALIGNMENT: "An alignment",
    NeedKind.PICKS: "Several feats or powers of a kind",
    NeedKind.DICE: "Dice of a feature, such as sneak attack",
    NeedKind.WORDS: "Something for the referee to judge",
}


KINDS_OF_CASTER = {
    "any": "spells",
    "arcane": "arcane spells",
    "divine": "divine spells",
    "spontaneous": "arcane spells cast without preparing",
    "extracts": "extracts",
}


class Named(Model):
    """A feat, feature or class. Its name is kept beside its id, since a file stands alone."""

    model_config = ConfigDict(defer_build=False)

    id: str = ""
    """It is empty if no catalog has the entry."""
    name: str = ""

    def __str__(self) -> str:
        return self.name


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


class Need(Model):
    model_config = ConfigDict(defer_build=False)

    kind: Annotated[str, one_of("kind of prerequisite", NEED_KINDS)] = NeedKind.FEATURE
    of: Annotated[Named, Before(_named)] = Named()
    choice: str = ""
    """What that feature must have been taken for; `CHOSEN` for the same as this one."""
    stat: str = ""
    """A stat or a skill. A family such as "craft" stands for any of its members."""
    least: Count = 1
    times: Count = 1
    """How many of a family's skills must have those ranks."""
    caster: Annotated[str, one_of("kind of caster", KINDS_OF_CASTER)] = "any"
    words: str = ""
    """Also an alignment, such as "evil" or "not lawful", or the pools and names that count."""
    alternative: bool = False
    """It will do in place of the one before it."""


Needs = Annotated[tuple[Need, ...], Short]
