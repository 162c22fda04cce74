"""What a choice and its options hold. Options are listed only when a picker asks for them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from gambeson_rules.advancement.budgets import Budget
from gambeson_rules.advancement.prerequisites import unmet
from gambeson_rules.building.wanted import Wanted
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.details import Start
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.faces import Faces
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game import Game
from gambeson_rules.text import holding, key


class Building(NamedTuple):
    """A character that is being built, and what it takes to change it."""

    game: Game
    sheet: Sheet
    catalog: Catalog
    new_id: Callable[[], str]
    dice: Faces
    level: int = 0
    """The level that is being taken, if one is. Feats and powers picked now belong to it."""
    before: Sheet | None = None
    """The character without that level."""

    @property
    def character(self) -> Character:
        return self.sheet.character

    @property
    def first_class(self) -> Listing | None:
        names = (each.published_name for each in self.character.classes)
        return self.catalog.find(next(names, ""), Section.CLASSES)

    @property
    def start(self) -> Start:
        return (self.first_class and self.first_class.details.start) or Start()

    @property
    def budgets(self) -> dict[str, Budget]:
        return {each.stat.name: each for each in self.game.advancement.budgets(self.sheet)}

    def pool(self, name: str) -> list[Listing]:
        """Lists a pool's members, with the options that the character's archetypes add."""
        return self.catalog.pool(name, self.character.options_added_to(name))

    def lacking(self, listing: Listing) -> list[str]:
        return unmet(self.sheet.hero, listing.outline) if listing.outline else []


class Option(NamedTuple):
    label: str
    change: Callable[[], Change]
    shows: Sequence[Found] | Feature = ()
    """What its card is about."""
    about: str = ""
    lacks: Callable[[], list[str]] = list
    """What the character would need to qualify for it."""
    is_taken: bool = False
    """In a choice of many, its change then takes it back."""

    @property
    def listing(self) -> Listing | None:
        """The one catalog entry that it stands for, if there is one."""
        found = () if isinstance(self.shows, Feature) else self.shows
        return found[0].listing if len(found) == 1 else None


class Choice(NamedTuple):
    key: object
    """This finds the same choice again after an edit."""
    title: str
    made: str
    """What has been chosen so far."""
    left: int
    options: Callable[[], Iterable[Option]] = tuple
    allowed: int = 1
    takes_many: bool = False
    about: str = ""
    field: Field | None = None
    """It has a field if its answer is typed and not picked."""
    follows_at_once: bool = False
    """Whether it is offered as soon as another choice opens it."""
    wanted: Callable[[], Wanted] | None = None
    """What the player could make as an answer, where no book has the right one."""
    is_optional: bool = False
    """Some tables do without it, so it is never open."""
    is_endless: bool = False
    """Any number may be picked, so its picker stays open."""

    @property
    def is_open(self) -> bool:
        return self.left > 0 and not self.is_optional

    @property
    def rest(self) -> str:
        if self.is_optional and not self.made:
            return ""
        if self.left < 0:
            return f"{-self.left} too many"
        return "" if not self.left else f"{self.left} left" if self.takes_many else "Open"

    def remembered(self) -> "Choice":
        """Keeps the options, for a picker that lists them again at each keystroke."""
        options = [each._replace(lacks=cache(each.lacks)) for each in self.options()]
        return self._replace(options=options.copy)

    def matching(self, search: str, qualified_only: bool) -> list[Option]:
        """The closest match comes first. What is taken stays in view, to be taken back."""
        wanted = key(search)
        found = holding(wanted.split("_"), self.options(), lambda each: key(each.label))
        if wanted:
            found.sort(key=lambda e: (not key(e.label).startswith(wanted), len(e.label)))
        return [each for each in found if not qualified_only or each.is_taken or not each.lacks()]
