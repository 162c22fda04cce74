"""What every recipe is: a few answers, the fields that ask for them, and the rules they make."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Self

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.model import Model
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.game import Game


class Context(NamedTuple):
    """Whom something is being made for."""

    game: Game
    catalog: Catalog
    character: Character
    owner: ClassLevels | None = None
    """The class that it will be a part of, if any."""


class Recipe(Model):
    key: ClassVar[str] = "text"
    """Its name in a file."""
    label: ClassVar[str] = "What its text says"
    about: ClassVar[str] = (
        "Paste a spell, feat or item from your book, and its fields are filled in. "
        "For whatever is not understood, pick one of the other recipes."
    )
    counts_levels: ClassVar[bool] = False
    """Whether its numbers can grow with a level."""

    @classmethod
    def suits(cls, context: Context) -> bool:
        return True

    @classmethod
    def usual(cls, context: Context) -> Self:
        """Makes the recipe with the answers that are the likeliest in this game."""
        return cls()

    @classmethod
    def fields(cls, context: Context) -> Iterable[Field]:
        return ()

    def rules(self, name: str, context: Context) -> Record:
        """The fields of a feature that does this, as a file would hold them."""
        return {}

    def brings(self, context: Context) -> list[Record]:
        """The features that stand beside it, such as the spells that it grants."""
        return []

    def answers(self) -> dict[str, Any]:
        """Gives the answers as the entry keeps them, without those that are at their default."""
        return {"recipe": self.key} | self.model_dump(exclude_defaults=True)


def pick_of(name: str, label: str, choices: Choices, **more: Any) -> Field:
    return Field((name,), label, "choice", choices, **more)
