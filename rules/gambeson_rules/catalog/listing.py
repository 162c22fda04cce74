"""One entry of a catalog. Its heading is at hand; the rest is read and validated on first use."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from gambeson_rules.catalog.class_lists import ClassLists
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.qualities import Quality
from gambeson_rules.catalog.sections import CATEGORIES, ITEM_SECTIONS, Section
from gambeson_rules.character.character import FORMAT, Character, Race
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import validated
from gambeson_rules.character.entry import Source
from gambeson_rules.character.features import FEATS, Category, Feature
from gambeson_rules.character.items import KINDS, Item
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.ownership import digest_of
from gambeson_rules.text import key, pick

if TYPE_CHECKING:  # a start reads no entry, and so need not build these models
    from gambeson_rules.catalog.details import Details

Copy = Item | Feature | ClassLevels | Subclass | Race

_HOLDERS: dict[Section, type[Copy]] = {
    Section.CLASSES: ClassLevels,
    Section.SUBCLASSES: Subclass,
    Section.RACES: Race,
    Section.QUALITIES: Quality,
}


class Links(NamedTuple):
    """How an entry finds the rest of itself, and what it refers to by id."""

    in_full: Callable[[Record], Record]
    listing: Callable[[str], "Listing"]
    spell_lists: Callable[[], ClassLists]


class Listing:
    def __init__(
        self, section: Section, heading: Record, book: str = "", links: Links | None = None
    ) -> None:
        """One with no `links` is from the player's library, and says all of itself."""
        self.section = section
        self.book = book
        self.name: str = heading["name"]
        self.id: str = heading.get("id") or f"{section}.{key(self.name)}"
        self.aliases: Sequence[str] = heading.get("aliases", ())
        self.pools: Sequence[str] = heading.get("pools", ())
        self.for_class: str = heading.get("for_class", "")
        self.own = links is None
        self.heading = heading
        self._links = links

    @cached_property
    def record(self) -> Record:
        return self._links.in_full(self.heading) if self._links else self.heading

    @property
    def summary(self) -> str:
        return str(self.record.get("summary", ""))

    @cached_property
    def details(self) -> "Details":
        from gambeson_rules.catalog.details import DETAILS, Details

        return validated(Details, {n: v for n, v in self.record.items() if n in DETAILS})

    @cached_property
    def search_text(self) -> str:
        """Its names as keys, and again without spaces, so that "halfplate" finds half-plate."""
        names = key(" ".join([self.name, *self.aliases]))
        return f"{names} {names.replace('_', '')}"

    @cached_property
    def outline(self) -> Feature | Subclass | None:
        """Enough of `entry` to judge its prerequisites by, and far quicker; None if it has none."""
        if not self.record.get("needs") or self.section not in (*CATEGORIES, Section.SUBCLASSES):
            return None
        record = {"name": self.name, "needs": self.record["needs"]}
        if self.section is Section.SUBCLASSES:
            return validated(Subclass, record)
        return validated(Feature, record | {"pools": self._held_pools})

    @property
    def _held_pools(self) -> Sequence[str]:
        return [FEATS, *self.pools] if self.section is Section.FEATS and self._links else self.pools

    @property
    def original_id(self) -> str:
        """Gives the id of the entry that it is a variant of, or else its own."""
        return self.details.varies.of if self.details.varies else self.id

    @property
    def is_prestige(self) -> bool:
        return bool(self.record.get("prestige_levels"))

    @property
    def spell_levels(self) -> Mapping[str, int]:
        """Gives the spell's level on each list that has it."""
        if self._links is None:
            return self.details.spell_levels
        return self._links.spell_lists().levels_of(self.id)

    @property
    def usual_level(self) -> int:
        """A listed spell's level when no class of the character's casts it."""
        uncommon = self._links.spell_lists().uncommon if self._links else ()
        return min((name in uncommon, level) for name, level in self.spell_levels.items())[1]

    @cached_property
    def entry(self) -> Copy:
        """As a character holds it, marked with where it came from."""
        record = self._as_held()
        model: type[Any] = _HOLDERS.get(self.section, Feature)
        if self.section in ITEM_SECTIONS:
            model = KINDS[pick("kind", record.get("kind"), KINDS)]
        copy: Copy = validated(model, record)
        source = Source(id=self.id, name=self.name, digest=digest_of(copy), library=self.own)
        return copy.updated(source=source)

    def is_known_to_match(self, source: Source) -> bool:
        """Whether a pack's index says that the entry has not changed since this copy was made."""
        indexed = (self.id, self.name, self.heading.get("digest"))
        return indexed == (source.id, source.name, source.digest)

    def sibling(self, record: Record) -> "Listing":
        """An entry that no pack lists, as if it stood beside this one."""
        links = self._links and self._links._replace(in_full=dict)
        return Listing(self.section, record, self.book, links)

    def creature(self, game: str) -> Character:
        record = {name: value for name, value in self._rules().items() if name != "summary"}
        return validated(Character, record | {"format": FORMAT, "game": game})

    def _rules(self) -> Record:
        from gambeson_rules.catalog.details import DETAILS

        return {n: value for n, value in self.record.items() if n not in DETAILS}

    def _as_held(self) -> Record:
        """Adds what the entry's section implies, and writes out the features that it grants."""
        record = self._rules()
        if self._links is None:
            return record
        if "borrows" in self.record and (borrowed := self.details.borrows):
            lent = self._links.listing(borrowed.of).record["features"]
            feature = next(each for each in lent if each.get("id") == borrowed.feature)
            rules = {name: value for name, value in feature.items() if name not in ("id", "level")}
            record = overlaid(rules, record | {"summary": feature["summary"]})
        if "varies" in self.record and (varied := self.details.varies):
            original = self._links.listing(varied.of).record["features"]
            kept = (each for each in original if each.get("id") not in varied.without)
            record["features"] = sorted([*record["features"], *kept], key=itemgetter("level"))
        if "features" in record:
            record["features"] = [self._granted(each, self._links) for each in record["features"]]
        if self.section is Section.SPELLS:
            tags = [*record.get("tags", ()), *self._links.spell_lists().tags_of(self.id)]
            return record | {"category": Category.SPELL, "active": False, "tags": tags}
        if self.section is Section.FEATS:
            record["pools"] = self._held_pools
        if self.section in (Section.FEATS, Section.POWERS) and not record.get("active", True):
            return {"category": Category.STANCE} | record
        return (
            {"category": CATEGORIES[self.section]} | record
            if self.section in CATEGORIES
            else record
        )

    def _granted(self, feature: Record, links: Links) -> Record:
        """A feature that is written in place, or `{"grant": id}` with what differs here."""
        if "grant" in feature:
            granted = links.listing(feature["grant"])
            shared = granted._as_held() | {"id": granted.id, "pools": ()}
            if granted.section is Section.FEATS:
                shared |= {"waived": True} | (
                    {} if shared["category"] == Category.STANCE else {"category": ""}
                )
            if granted.spell_levels:
                shared = overlaid({"casting": {"spell_level": granted.usual_level}}, shared)
            differences = {n: v for n, v in feature.items() if n != "grant"}
            if granted.section is Section.SPELLS:
                differences["tags"] = [*shared["tags"], *feature.get("tags", ())]
            feature = overlaid(shared, differences)
        is_stance = self.section is not Section.RACES and not feature.get("active", True)
        return {"category": Category.STANCE} | feature if is_stance else feature
