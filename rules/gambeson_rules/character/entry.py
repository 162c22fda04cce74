"""What everything has that a character can copy from a catalog."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field

from gambeson_rules.character.effects import Effect
from gambeson_rules.character.model import Model
from gambeson_rules.character.ownership import Own, State, digest_of
from gambeson_rules.character.remembering import remembered
from gambeson_rules.character.values import Count, Name, Setting, Short, Words, keyed
from gambeson_rules.text import key


class Source(Model):
    """The catalog entry that something is a copy of."""

    model_config = ConfigDict(defer_build=False)

    id: str
    name: Name
    digest: str
    """This digest of its rules as they were copied tells whether they have been edited."""
    library: bool = False
    """It is one of the player's own."""


class Copyable(Model):
    name: Own[Name] = ""
    summary: str = ""
    """What it does, in the catalog's words."""
    notes: Own[str] = ""
    """The player's own rules text and notes, which nothing overwrites."""
    source: State[Source | None] = None
    made_as: State[str] = ""
    """Its name when a catalog gained a namesake, which must not be filled in on top of it."""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def is_unedited(self) -> bool:
        """Whether it is a copy whose rules are still those that were copied."""
        return self.source is not None and self.source.digest == digest_of(self)

    @property
    def description(self) -> str:
        return "\n".join(filter(None, (self.summary, self.notes.strip())))


class Entry(Copyable):
    """Anything in a character's lists that carries effects."""

    holders_fields: ClassVar[tuple[str, ...]] = ("name",)

    id: State[str] = ""
    tags: Words = ()
    """What kind of thing it is, such as "longsword" and "martial", or a spell's "fire_domain"."""
    effects: Annotated[tuple[Effect, ...], Short] = ()
    recipe: Own[Annotated[tuple[Annotated[dict[str, Setting], keyed()], ...], Short]] = ()
    """The answers that it was made from, if any, so that it can be changed in the same way."""
    spent: State[Annotated[dict[str, Count], keyed()]] = Field(default_factory=dict)
    """What is used up of the uses and charges that are its alone, by stat or as "uses"."""

    @property
    def reference(self) -> str:
        """What another entry holds to point at this one."""
        return self.id or self.name

    @property
    @remembered
    def references(self) -> frozenset[str]:
        """The keys of every reference that finds this entry."""
        return frozenset(self._references())

    def _references(self) -> set[str]:
        return {key(self.id), key(self.name), *self.tags} - {""}

    @property
    def chosen_effects(self) -> Sequence[Effect | None]:
        return self.effects
