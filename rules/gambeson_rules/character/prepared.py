"""Spells that have been made ready."""

from typing import Annotated

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Name, Short, Word, Words


class Prepared(Model):
    spell: str
    """Its id or name."""
    slots: Word
    """The stat that has room for it, such as `slots.wizard_level_3`."""
    metamagic: Words = ()
    used: bool = False


class SpellList(Model):
    """A day's spells, kept to be prepared again."""

    name: Name = ""
    spells: Annotated[tuple[Prepared, ...], Short] = ()
