"""Effects, and the entries that carry them."""

from typing import Annotated, Literal

from pydantic import ConfigDict

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Formula, Short, Target, Word, one_of
from gambeson_rules.text import key

MODES = {"add": "Add", "set": "Set the base to", "rival": "Use if better", "cap": "Limit to"}


class Effect(Model):
    """One change to one number. A positive value always helps."""

    model_config = ConfigDict(defer_build=False)  # built once, for every kind of entry to reuse

    target: Target
    type: Word = "untyped"
    value: Formula
    mode: Annotated[Literal["add", "set", "rival", "cap"], one_of("mode", MODES)] = "add"
    when: Formula = ""
    """A condition that the sheet can see, such as `unarmored` or `melee and level >= 5`."""
    situation: str = ""
    """A condition that only the player can see, such as "against giants"; ticked for one roll."""
    only_for: str = ""
    """The id or name of the one item that this touches."""
    stacks: bool = False
    """Adds in full, whatever else of its type there is."""

    @property
    def is_plain(self) -> bool:
        """Whether it simply adds, always and to everything."""
        return self.mode == "add" and not (
            self.when or self.situation or self.only_for or self.stacks
        )


class Entry(Model):
    """Anything in a character's lists."""

    name: str = ""
    id: str = ""
    effects: Annotated[tuple[Effect, ...], Short] = ()
    notes: str = ""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def reference(self) -> str:
        """What another entry holds to point at this one."""
        return self.id or self.name

    @property
    def references(self) -> set[str]:
        """The keys of every reference that finds this entry."""
        return {key(self.id), key(self.name)} - {""}


class Feature(Entry):
    """A feat, trait, buff or house rule."""

    active: bool = True
