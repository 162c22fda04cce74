"""Items whose names have the catalog's words in another order, or a few more of them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.search import find_item
from gambeson_rules.catalog.sections import ITEM_SECTIONS
from gambeson_rules.character.items import Item
from gambeson_rules.importers.building.gear import MOST_WORDS
from gambeson_rules.importers.spelling import american, singular
from gambeson_rules.importers.stated import Kind, Thing

_FILLERS = {"a", "and", "of", "the", "type", "level", "s"}
_HIGHEST_CASTER = 20
_MAKE = re.compile(r"\+\d|masterwork|mwk?\b")
_HOLDER = re.compile(r"(?:potion|oil|scroll|wand) of [^(+]+?(?= [(+])")
_WORD = re.compile(r"\+?[a-z\d]+")
_RATING = re.compile(r" \((?:str \+\d+|\+\d+ str)\)$")


def other_names(thing: Thing, catalog: Catalog) -> Iterator[str]:
    """Those that the catalog may know it by, the likeliest first."""
    names = [american(each.lower()) for each in (thing.name, *thing.aliases)]
    for name in names:
        if known := next(
            filter(None, map(_by_words(catalog).get, map(_words, _shorter(name)))), ""
        ):
            yield known
    if holder := _HOLDER.match(names[0]):
        yield holder[0]
    if thing.rules.get("kind") or _MAKE.match(names[0]):
        yield from _with_fewer_words(names[0])


def _words(name: str) -> frozenset[str]:
    return frozenset(map(singular, set(_WORD.findall(name.lower())) - _FILLERS))


@lru_cache(maxsize=4)
def _by_words(catalog: Catalog) -> dict[frozenset[str], str]:
    listings = catalog.listings(*ITEM_SECTIONS)
    return {_words(name): each.name for each in listings for name in (*each.aliases, each.name)}


def _shorter(name: str) -> Iterator[str]:
    """As "Rope (Silk/50 ft.)" is silk rope: with ever less of what is in its brackets."""
    yield name
    head, _, aside = name.partition(" (")
    pieces = re.split(r"[/,(]", aside)[:MOST_WORDS]
    for kept in reversed(range(len(pieces))):
        yield " ".join([head, *pieces[:kept]])


def _with_fewer_words(name: str) -> Iterator[str]:
    """Without a quality or a material that the catalog lacks. Its plus and its last word stay."""
    rating = found[0] if (found := _RATING.search(name)) else ""
    words = name.partition(" (")[0].split()[-MOST_WORDS:]
    make = [each for each in words if _MAKE.match(each)]
    words = [each for each in words if each not in make]
    for count in range(len(words)):
        for start in range(len(words) - count if count else 1):
            yield " ".join([*make, *words[:start], *words[start + count :]]) + rating


def name_caster_levels(things: list[Thing], catalog: Catalog) -> None:
    """A wand's name may leave out its caster level, which its price goes up with."""
    for thing in things:
        is_bare = (
            thing.kind is Kind.ITEM and thing.name.startswith("Wand of") and "(" not in thing.name
        )
        if not (is_bare and thing.rules.get("price") and (plain := find_item(thing.name, catalog))):
            continue
        wand = cast(Item, plain.listing.entry)
        for least in (each.casting.caster_level for each in wand.features[:1]):
            usual, paid = (_gold(each) for each in (wand.price, thing.rules["price"]))
            level = least * paid / usual if least and usual else 0
            if paid > usual and level in range(2, _HIGHEST_CASTER + 1):
                thing.name += f" (CL {level:g})"


def _gold(price: str) -> float:
    found = re.fullmatch(r"([\d,]+(?:\.\d+)?) gp", price)
    return float(found[1].replace(",", "")) if found else 0
