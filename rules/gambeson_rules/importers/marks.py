"""Digests of what an import brought. They tell a later one what has changed, and on which side."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar
from zlib import crc32

from gambeson_rules.character.character import Character
from gambeson_rules.character.entry import Copyable
from gambeson_rules.character.model import Model
from gambeson_rules.character.ownership import Belongs, record_of
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.text import key

T = TypeVar("T")
Mark = tuple[str, object]
"""The label of a place in the character, and what stands there."""

LISTS = ("classes", "items", "features", "subclasses", "powers")
"""The fields, of a character or of one of its parts, that hold parts."""
OURS = ("id", "journal", "target", "setups", "spell_lists", "books", "round", "used_this_turn")
"""No other program's file has these."""
_APART = (*LISTS, *OURS, "ancestry", "companions", "prepared", "notes", "origin", "catalog")
PLAIN = tuple(name for name in Character.model_fields if name not in _APART)
"""A character's fields that are taken whole, or by key if they are tables."""


class Marks:
    def __init__(self, text: str) -> None:
        self._digests = {each[:8]: each[8:] for each in text.split()}

    def has(self, label: str) -> bool:
        return _digest(label) in self._digests

    def agree(self, label: str, value: object) -> bool:
        """Whether the import brought just this. What was empty left no mark."""
        return self._digests.get(_digest(label), "") == (_digest(value) if _says(value) else "")


def written(marks: Iterable[Mark]) -> str:
    return " ".join(_digest(label) + _digest(value) for label, value in marks if _says(value))


def marks_of(character: Character) -> Iterator[Mark]:
    yield from plain_marks(character)
    yield "/notes", character.notes
    yield from _part_marks("/ancestry", character.ancestry)
    yield from _list_marks("", character)
    yield from labelled("/prepared", character.prepared, spell_name).items()
    friends = labelled("/companions", character.companions, lambda each: key(each.title))
    yield from dict.fromkeys(friends, True).items()


def plain_marks(character: Character) -> Iterator[Mark]:
    for name in PLAIN:
        if isinstance(value := getattr(character, name), dict):
            yield from ((f"/{name}/{each}", value[each]) for each in value)
        else:
            yield f"/{name}", value


def _list_marks(label: str, holder: Model) -> Iterator[Mark]:
    for name in lists_of(holder):
        for at, part in labelled(f"{label}/{name}", getattr(holder, name), part_name).items():
            yield from _part_marks(at, part)


def _part_marks(label: str, part: Copyable) -> Iterator[Mark]:
    rules, state = sides_of(part)
    yield from ((label, rules), (f"{label}/state", state), (f"{label}/notes", part.notes))
    yield from _list_marks(label, part)


def sides_of(part: Copyable) -> tuple[object, object]:
    """Its rules, and what a player sets. Neither has its notes, or the parts that it holds."""
    bare = part.updated(notes="", source=None, **dict.fromkeys(lists_of(part), ()))
    rules, whole = record_of(bare, Belongs.TO_RULES), record_of(bare, Belongs.TO_CHARACTER)
    state = {name: value for name, value in whole.items() if value != rules.get(name)}
    return [type(part).__name__, rules], state


def lists_of(holder: Model) -> list[str]:
    return [name for name in LISTS if name in holder.__dict__]


def labelled(holder: str, members: Iterable[T], name_of: Callable[[T], str]) -> dict[str, T]:
    """Namesakes are numbered in their order."""
    seen: Counter[str] = Counter()
    found = {}
    for each in members:
        seen[name := name_of(each)] += 1
        found[f"{holder}/{name}#{seen[name]}"] = each
    return found


def part_name(part: Copyable) -> str:
    return f"{key(part.name)}:{choice_of(part)}"


def choice_of(part: Copyable) -> str:
    return key(str(part.__dict__.get("choice") or ""))


def spell_name(spell: Prepared) -> str:
    return ":".join(map(key, (spell.spell, spell.slots, *spell.metamagic)))


def _says(value: object) -> bool:
    return value not in (None, "", (), {})


def _digest(value: object) -> str:
    text = value if isinstance(value, str) else _ENCODER.encode(value)
    return f"{crc32(text.encode()):08x}"


def _record(model: Model) -> dict[str, Any]:
    return record_of(model, Belongs.TO_CHARACTER)


_ENCODER = json.JSONEncoder(sort_keys=True, default=_record, check_circular=False)
