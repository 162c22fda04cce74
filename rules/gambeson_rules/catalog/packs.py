"""A pack is one book's entries for a game. It can build on other packs."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

Record = dict[str, Any]
"""An entry as JSON holds it."""
HEADING = ("id", "name", "aliases", "pools", "for_class", "holds_spell")
"""The fields that an entry is found by. They are at hand before the rest of it has been read."""
MARKED = ("attacks",)
"""Of these fields, a heading need only say that the entry has them."""


class Manifest(NamedTuple):
    licence: str
    game: str = ""
    book: str = ""
    """A pack that only holds what others share has no game or book of its own."""
    builds_on: Sequence[str] = ()
    withdraws: Sequence[str] = ()
    """The ids of entries in the packs that it builds on, which have no place in its game."""


class Pack(NamedTuple):
    book: str
    read: Callable[[str], Sequence[Record]]
    """The entries of one section, or at least the heading of each."""
    in_full: Callable[[Record], Record] = dict
    """The entry that has this heading."""


def packs_of(
    game: str,
    manifests: Mapping[str, Manifest],
    read: Callable[[str, str], Sequence[Record]],
    in_full: Callable[[str, Record], Record],
) -> list[Pack]:
    """The two functions are those of a `Pack`, but are first told the pack's name."""
    books = books_of(game, manifests)
    packs = [Pack(books[name], partial(read, name), partial(in_full, name)) for name in books]
    withdrawn = {id for name in books for id in manifests[name].withdraws}
    return [_without(withdrawn, each) for each in packs] if withdrawn else packs


def _without(withdrawn: Container[str], pack: Pack) -> Pack:
    def read(section: str) -> list[Record]:
        return [each for each in pack.read(section) if each["id"] not in withdrawn]

    return pack._replace(read=read)


def books_of(game: str, manifests: Mapping[str, Manifest]) -> dict[str, str]:
    """By name, the packs that a game uses, each after those that it builds on, with its book."""
    books: dict[str, str] = {}

    def add(name: str, book: str) -> None:
        book = manifests[name].book or book
        for base in manifests[name].builds_on:
            add(base, book)
        books.setdefault(name, book)

    for name, manifest in manifests.items():
        if manifest.game == game:
            add(name, "")
    return books
