"""A character while it is being put together."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Copy
from gambeson_rules.character.character import FORMAT, Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import validated
from gambeson_rules.character.features import BOOKKEEPING, Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.model import Model
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.companions.bonds import bond_of
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.games import game_named
from gambeson_rules.importers.record import Attack, Record
from gambeson_rules.importers.spelling import american
from gambeson_rules.text import key

M = TypeVar("M", bound=Model)


class Use(NamedTuple):
    """A printed attack, and the weapon that makes it."""

    attack: Attack
    place: int
    """Among the items."""
    thrown: bool = False
    """It is the throw of a melee weapon."""

    @property
    def strike(self) -> str:
        return f"weapon.{self.place}" + (".thrown" if self.thrown else "")


class Draft:
    def __init__(self, record: Record, catalog: Catalog, master: Hero | None = None) -> None:
        self.record = record
        self.master = master if record.bond else None
        """A minion's figures have what its master gives it in them."""
        self.catalog = catalog
        self.game = game_named(record.conventions.game)
        self.classes: list[ClassLevels] = []
        self.items: list[Item] = []
        self.features: list[Feature] = []
        self.uses: list[Use] = []
        self.skills: dict[str, int] = {}
        """The printed bonuses, by stat."""
        self.prepared: list[tuple[str, int, Prepared]] = []
        """Each with its class and the level of its slot."""
        self.unread = list(record.unread)
        self.guesses: list[str] = []
        self._last_hero: tuple[dict[str, Any], Hero] | None = None
        """With the parts that it was made of. Many steps look, and few of them change anything."""
        bond = {"bond": record.bond} if record.bond in self.game.companions else {}
        self.fields: dict[str, Any] = {
            "format": FORMAT,
            "game": record.conventions.game,
            "name": record.name,
            "size": record.size or "medium",
            "alignment": record.alignment,
            "languages": record.languages,
            "coins": record.coins,
            "abilities": {name: n for name, n in record.scores.items() if n is not None},
            "absent": {name: True for name, score in record.scores.items() if score is None},
            "choices": {"unrolled_hit_dice": "average"} | bond,
            "catalog": catalog.revision,
        }
        """The character's other fields."""
        if ("options", "ignore_load") in self.game.names.settings:
            self.fields["options"] = {"ignore_load": True}  # as the books do

    def character(self) -> Character:
        notes = "\n".join(filter(None, (*self.record.notes, *self.unread, *self.guesses)))
        return validated(Character, self._parts() | {"notes": notes})

    def sheet(self) -> Sheet:
        return self.game.compute(self.so_far())

    def glance(self) -> Sheet:
        """For a step that reads only a few of the sheet's numbers."""
        return self.game.sheet_of(self.hero())

    def hero(self, **changes: Any) -> Hero:
        """The rules' view of the parts so far. Unlike a sheet, it works out only what is asked."""
        parts = {n: dict(v) if type(v) is dict else v for n, v in (self._parts() | changes).items()}
        if self._last_hero is None or self._last_hero[0] != parts:
            self._last_hero = parts, Hero(self.so_far(**changes), self.game)
        return self._last_hero[1]

    def so_far(self, **changes: Any) -> Character:
        """Unlike `character`, it is not validated."""
        character = blank().model_copy(update=self._parts() | changes)
        if self.master is None:
            return character
        bond = bond_of(self.master, character, self.game.companions)
        return character.model_copy(update={"bond": bond})

    def take(self, character: Character) -> None:
        """Goes on from an edit of `so_far`."""
        self.classes, self.items = list(character.classes), list(character.items)
        self.features = list(character.features)
        self.fields |= {"ancestry": character.ancestry, "spent": character.spent}

    def set_fields(self, fields: Mapping[str, Any]) -> None:
        """Any of the character's own, as a file would write them."""
        read = validated(Character, {"format": FORMAT, "game": self.game.key, **fields})
        self.fields |= {name: getattr(read, name) for name in fields}

    def _parts(self) -> dict[str, Any]:
        return self.fields | {
            "classes": tuple(self.classes),
            "items": tuple(self.items),
            "features": tuple(self.features),
        }

    def find(self, model: type[M], name: str, section: str) -> M | None:
        copy = _copy(self.catalog, name, section)
        return copy if isinstance(copy, model) else None

    def reached_features(self) -> Iterator[Feature]:
        yield from self.features
        for levels in self.classes:
            yield from (
                each for _, each in levels.features_in_force() if each.level <= levels.level
            )

    def change_features(self, change: Callable[[Feature], Feature]) -> None:
        self.features = list(map(change, self.features))
        self.classes = [changed_features(levels, change) for levels in self.classes]

    def switch(self, name: str, *, on: bool) -> None:
        self.change_features(lambda f: f.updated(active=on) if key(f.name) == key(name) else f)

    def change_item(self, place: int, /, **fields: Any) -> None:
        self.items[place] = self.items[place].updated(**fields)


def changed_features(levels: ClassLevels, change: Callable[[Feature], Feature]) -> ClassLevels:
    subclasses = (e.updated(features=tuple(map(change, e.features))) for e in levels.subclasses)
    features, powers = tuple(map(change, levels.features)), tuple(map(change, levels.powers))
    return levels.updated(features=features, powers=powers, subclasses=tuple(subclasses))


def feature(name: str, *effects: Mapping[str, Any], **fields: Any) -> Feature:
    own = {"name": name, "effects": effects, "category": Category.POWER}
    return validated(Feature, own | fields)


def bookkeeping(name: str, *effects: Mapping[str, Any], notes: str = "") -> Feature:
    return feature(name, *effects, notes=notes, tags=(BOOKKEEPING,))


@lru_cache(maxsize=1)
def blank() -> Character:
    return Character(format=FORMAT, game="")


@lru_cache(maxsize=8192)
def _copy(catalog: Catalog, name: str, section: str) -> Copy | None:
    listing = catalog.find(name, section) or catalog.find(american(name), section)
    return listing.entry if listing else None
