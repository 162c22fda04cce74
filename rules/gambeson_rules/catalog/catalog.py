"""One game's catalog. Its sections arrive as plain values, each when it is first needed."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from gambeson_rules.text import key

Record = dict[str, Any]
"""An entry as a file would hold it."""

ITEM_SECTIONS = ("weapons", "armor", "gear", "magic_items")
FEATURE_SECTIONS = ("feats", "spells", "conditions", "backgrounds")
SECTIONS = ("races", "classes", *ITEM_SECTIONS, *FEATURE_SECTIONS, "qualities", "creatures")
OWN = "own_"
"""Before a section's name: its part that is from the player's library."""


class Listing(NamedTuple):
    section: str
    record: Record
    own: bool = False
    """It is from the player's library."""

    @property
    def name(self) -> str:
        return str(self.record["name"])


def lookup_key(name: str) -> str:
    """Books write "Shield, heavy steel", "heavy steel shield" and "Half-plate" or "halfplate"."""
    head, comma, tail = name.partition(",")
    return "".join(filter(str.isalnum, key(tail + head if comma else name)))


class Catalog:
    def __init__(
        self,
        load: Callable[[str], Sequence[Record]] = lambda _: (),
        revision: Callable[[], str] = str,
        own: Callable[[], Sequence[Listing]] = tuple,
    ) -> None:
        """With no arguments, the empty catalog of a game that has none."""
        self.own = own
        self._load = load
        self._revision = revision
        self._sections: dict[str, Sequence[Record]] = {}
        self._names: dict[str, dict[str, Record]] = {}

    @cached_property
    def revision(self) -> str:
        """Changes whenever any entry does; empty if there is no catalog."""
        return self._revision()

    def differs_from(self, revision: str) -> bool:
        """Whether copies that were last compared with `revision` may have fixes to take."""
        return self.revision not in ("", revision)

    @property
    def has_entries(self) -> bool:
        return bool(self.revision or self.own())

    def section(self, name: str) -> Sequence[Record]:
        if name not in self._sections:
            self._sections[name] = self._load(name)
        return self._sections[name]

    def listings(self, *sections: str) -> Iterator[Listing]:
        yield from (each for each in self.own() if each.section in sections)
        yield from (Listing(name, record) for name in sections for record in self.section(name))

    def find(self, name: str, *sections: str) -> Listing | None:
        """By name or by one of its `aliases`, in the first of `sections` that has it."""
        for section in sections:
            for each in self.own():
                if each.section == section.removeprefix(OWN) and key(each.name) == key(name):
                    return each
            if section not in self._names:
                records = self.section(section)
                aliases = {lookup_key(a): each for each in records for a in each.get("aliases", ())}
                self._names[section] = aliases | {
                    lookup_key(each["name"]): each for each in records
                }
            if record := self._names[section].get(lookup_key(name)):
                return Listing(section, record)
        return None
