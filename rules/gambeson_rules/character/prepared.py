"""Spells that have been made ready."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Name, Short, Word, Words
from gambeson_rules.text import capitalized, key, spaced


class SpellRoom(NamedTuple):
    """What a stat such as `slots.wizard level 3` or `known.bard` counts."""

    family: str
    owner: str
    """A class's name, "pact" or "arcanum"; empty for slots that all classes share."""
    level: int | None

    @staticmethod
    @lru_cache(maxsize=512)
    def named(stat: str) -> "SpellRoom":
        """Players and catalogs write these names, and nothing else reads them apart."""
        family, _, member = stat.partition(".")
        parts = re.fullmatch(r"(?is)(.*?)[ _-]*(?:level[ _-]*)?(\d{1,2})", member[:200])
        return (
            SpellRoom(family, parts[1], int(parts[2])) if parts else SpellRoom(family, member, None)
        )

    @property
    def slot_level(self) -> int:
        return 1 if self.level is None else self.level

    @property
    def is_pool(self) -> bool:
        """Whether what is prepared in it stays ready, and is not used up by casting."""
        return self.family == "prepared"

    @property
    def title(self) -> str:
        level = "" if self.level is None else f" level {self.level}"
        return capitalized(f"{spaced(self.owner)}{level}".strip())

    def is_of(self, owner: str) -> bool:
        return key(self.owner) == key(owner)

    def holds(self, level: int) -> bool:
        """An arcanum is a spell of just its level."""
        return self.slot_level == level if self.is_of("arcanum") else self.slot_level >= level


class Prepared(Model):
    spell: str
    """Its id or name."""
    slots: Word
    """The stat that has room for it, such as `slots.wizard_level_3`."""
    metamagic: Words = ()
    used: bool = False

    @property
    def room(self) -> SpellRoom:
        return SpellRoom.named(self.slots)


class SpellList(Model):
    """A day's spells, kept to be prepared again."""

    name: Name = ""
    spells: Annotated[tuple[Prepared, ...], Short] = ()
