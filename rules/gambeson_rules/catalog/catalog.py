"""All that one game's packs and the player's library offer. A section is read when first needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from functools import cached_property
from itertools import chain

from gambeson_rules.catalog.class_lists import ClassLists
from gambeson_rules.catalog.listing import Links, Listing
from gambeson_rules.catalog.packs import Pack
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.entry import Source
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, quoted

ID_PREFIXES = {
    "race": Section.RACES,
    "class": Section.CLASSES,
    "subclass": Section.SUBCLASSES,
    "weapon": Section.WEAPONS,
    "armor": Section.ARMOR,
    "gear": Section.GEAR,
    "item": Section.MAGIC_ITEMS,
    "feat": Section.FEATS,
    "power": Section.POWERS,
    "trait": Section.TRAITS,
    "spell": Section.SPELLS,
    "condition": Section.CONDITIONS,
    "background": Section.BACKGROUNDS,
    "quality": Section.QUALITIES,
    "creature": Section.CREATURES,
    "enemy": Section.ENEMIES,
    "feature": Section.FEATURES,
    "list": Section.SPELL_LISTS,
    "monster": Section.MONSTERS,
    "template": Section.TEMPLATES,
}
"""An id starts with one of these, so that only its own section is read to find it."""
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


def lookup_key(name: str) -> str:
    """Books write "Shield, heavy steel", "heavy steel shield" and "Half-plate" or "halfplate"."""
    head, comma, tail = name.partition(",")
    name = tail + head if comma else name
    if name.isascii():  # as thousands of a catalog's are, and this is several times as quick
        return name.encode().translate(None, _NO_LETTERS).decode().lower()
    return "".join(filter(str.isalnum, key(name)))


class Catalog:
    def __init__(
        self,
        packs: Sequence[Pack] = (),
        revision: Callable[[], str] = str,
        own: Callable[[], Sequence[Listing]] = tuple,
    ) -> None:
        """With no arguments, it is the empty catalog of a game that has none."""
        self.packs = packs
        self.own = own
        self.whole = self
        """This is the catalog with every book, even if this one lists only some."""
        self._revision = revision
        self._allowed: frozenset[str] = frozenset()
        """The keys of the only books whose entries it offers; empty for all."""
        self._sections: dict[str, dict[str, Listing]] = {}
        self._names: dict[str, dict[str, list[Listing]]] = {}

    @cached_property
    def revision(self) -> str:
        """Changes whenever any entry does; empty if there is no catalog."""
        return self._revision()

    def differs_from(self, revision: str) -> bool:
        """Whether copies that were last compared with `revision` may have fixes to take."""
        return self.revision not in ("", revision)

    @property
    def has_entries(self) -> bool:
        return bool(self.packs or self.own())

    @property
    def books(self) -> list[str]:
        return list(dict.fromkeys(pack.book for pack in self.packs if pack.book))

    def allowing(self, books: Sequence[str]) -> "Catalog":
        """The same catalog, which lists only these books' entries, and the library's.

        Any entry is still found by its id or name, so what a character has keeps working.
        """
        view = copy(self)  # it shares the sections that have been read, and those that will be
        view._allowed = frozenset(map(key, books))
        return view

    def with_library(self, own: Callable[[], Sequence[Listing]]) -> "Catalog":
        """The same packs, each section of which is still read only once, and a player's entries."""
        joined = copy(self)
        joined.own, joined.whole, joined._revision = own, joined, lambda: self.revision
        return joined

    def book_labels(self, listings: Iterable[Listing | None]) -> list[str]:
        """The book of each, to show beside its name; none in a game that has only one."""
        return [each.book if each else "" for each in listings] if self.books[1:] else []

    def allows(self, listing: Listing) -> bool:
        return not self._allowed or listing.own or key(listing.book) in self._allowed

    def section(self, name: str) -> Mapping[str, Listing]:
        """The packs' entries by id. One in a later pack takes the place of one with its id."""
        if name not in self._sections:
            section, listed = Section(name), {}
            for pack in self.packs:
                links = Links(pack.in_full, self._linked, lambda: self._spell_lists)
                for heading in pack.read(name):
                    listed[heading["id"]] = Listing(section, heading, pack.book, links)
            self._sections[name] = {id: listed[id] for id in sorted(listed)}
        return self._sections[name]

    def listings(self, *sections: str) -> Iterator[Listing]:
        own = [each for each in self.own() if each.section in sections]
        listed = chain.from_iterable(self.section(name).values() for name in sections)
        return chain(own, filter(self.allows, listed) if self._allowed else listed)

    def with_id(self, id: str) -> Listing | None:
        section = ID_PREFIXES.get(id.partition(".")[0])
        return self.section(section).get(id) if section else None

    def original_of(self, source: Source) -> Listing | None:
        """An entry that was merged into another is found by its old name, as an alias."""
        if source.library:
            return next((each for each in self.own() if each.id == source.id), None)
        section = ID_PREFIXES.get(source.id.partition(".")[0])
        return self.with_id(source.id) or (self.find(source.name, section) if section else None)

    def find(self, name: str, *sections: str) -> Listing | None:
        """Finds an entry by its name or an alias, in the first of `sections` that has it."""
        return next(self.named(name, *sections), None)

    def named(self, name: str, *sections: str) -> Iterator[Listing]:
        for section in sections:
            yield from (e for e in self.own() if e.section == section and key(e.name) == key(name))
            yield from self._by_name(section).get(lookup_key(name), ())

    def pool(self, name: str, added: Set[str] = frozenset()) -> list[Listing]:
        """What a feature that offers this pool can pick. `added` has more ids, names or pools."""
        pickable = self.listings(Section.SUBCLASSES, Section.POWERS, Section.FEATS)
        return [
            each
            for each in pickable
            if name in each.pools or (added and added & {each.id, key(each.name), *each.pools})
        ]

    def _by_name(self, section: str) -> dict[str, list[Listing]]:
        if section not in self._names:
            names = self._names[section] = defaultdict(list)
            for each in self.section(section).values():
                names[lookup_key(each.name)].insert(0, each)
                for alias in each.aliases:
                    names[lookup_key(alias)].append(each)
        return self._names[section]

    def _linked(self, id: str) -> Listing:
        if listing := self.with_id(id):
            return listing
        raise RulesError(f"the catalog has no entry {quoted(id)}")

    @cached_property
    def _spell_lists(self) -> ClassLists:
        return ClassLists(
            [pack.in_full(each) for pack in self.packs for each in pack.read(Section.SPELL_LISTS)]
        )
