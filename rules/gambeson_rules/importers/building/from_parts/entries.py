"""From a thing to an entry: the catalog's copy, or one that is built from the file's rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeVar

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.character.editing import validated
from gambeson_rules.character.entry import Copyable, Entry
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.model import Part, overlaid
from gambeson_rules.engine.vocabulary import check_vocabulary
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.building.draft import Draft, blank
from gambeson_rules.importers.spelling import american
from gambeson_rules.importers.stated import Fields, Kind, Thing

C = TypeVar("C", bound=Copyable)
_ADDED_TO = ("effects", "tags")
_CATEGORIES = {
    Kind.PICK: Category.POWER,
    Kind.BACKGROUND: Category.BACKGROUND,
    Kind.FEAT: Category.FEAT,
    Kind.TRAIT: Category.TRAIT,
    Kind.SPELL: Category.SPELL,
    Kind.CONDITION: Category.CONDITION,
}
_LEFT_OUT = "{}: {} has no counterpart here, and is left out"
_DEGREE = re.compile(r"^([^()]+) \((lesser|greater|mass|communal)\)$", re.IGNORECASE)
"""Restoration (Lesser) is another spell than Restoration."""
_ASIDE = re.compile(r" ?\(([^()]*)\)$")


def names_of(thing: Thing) -> tuple[str, ...]:
    """Its names in full, and then without an aside in brackets or a heading before a colon."""
    return _spellings(thing.name, *thing.aliases)


@lru_cache(maxsize=4096)
def _spellings(*given: str) -> tuple[str, ...]:
    whole = [_DEGREE.sub(r"\2 \1", name) for name in given]
    bare = [_ASIDE.sub("", name) for name in whole]
    short = [name.partition(": ")[2] for name in bare]
    names = (american(name.lower()) for name in dict.fromkeys((*whole, *bare, *short)))
    return tuple(dict.fromkeys(filter(lookup_key, names)))


def answers_of(thing: Thing) -> list[str]:
    """The aside of "Magic Initiate (Cleric)" is one."""
    return [*thing.choices, *_ASIDE.findall(thing.name)]


def listings_for(draft: Draft, thing: Thing, *sections: str) -> Iterator[Listing]:
    for name in () if thing.is_own else names_of(thing):
        yield from draft.catalog.named(name, *sections)


def own_name(draft: Draft, thing: Thing, section: str) -> str:
    """A class or race with the catalog's name would be filled in from it as the file opens."""
    return f"{thing.name} (imported)" if draft.catalog.find(thing.name, section) else thing.name


def with_state(draft: Draft, copy: C, thing: Thing, **more: object) -> C:
    """The catalog's `copy` with the file's text and state."""
    copy = with_text(copy, thing, **more)
    return made(draft, type(copy), vars(copy), thing) if thing.state else copy


def with_text(copy: C, thing: Thing, **more: object) -> C:
    return copy.updated(notes=_joined(copy.notes, thing.text), **more)


def built_feature(draft: Draft, thing: Thing, **more: object) -> Feature:
    fields: Fields = {"name": thing.name, "notes": thing.text, "level": thing.level}
    tell_what_is_left_out(draft, thing)
    fields["category"] = _CATEGORIES.get(thing.kind, "")
    feature = made(draft, Feature, overlaid(fields | thing.rules, more), thing)
    is_off = feature.is_switched or feature.mends or feature.impact.damage or feature.impact.save
    is_off = is_off and not (feature.cost.paid == "tick" and not feature.is_switched)
    return feature.updated(active=False) if is_off and "active" not in thing.state else feature


def tell_what_is_left_out(draft: Draft, thing: Thing) -> None:
    draft.unread += (_LEFT_OUT.format(thing.name, each) for each in dict.fromkeys(thing.left_out))


def made(draft: Draft, model: type[C], fields: Fields, thing: Thing) -> C:
    """With the thing's state. A rule that no sheet can hold is left out, and the player is told."""
    state = {name: value for name, value in thing.state.items() if name in model.model_fields}
    fields = added_to(fields, state)  # the catalog's staff may be gear, and the file's a weapon
    while True:
        try:
            return _sound(draft, validated(model, fields))
        except RulesError as error:
            name, place = (*error.path, None, None)[:2]
            if name not in fields or name in ("name", "kind"):
                raise
            draft.unread.append(f"{thing.name}: a rule was left out ({name}: {error.cause})")
            if name == "effects" and isinstance(place, int) and place < len(fields[name]) < 100:
                fields[name] = [each for at, each in enumerate(fields[name]) if at != place]
            else:
                del fields[name]


def added_to(fields: Fields, more: Fields) -> Fields:
    longer = {name: [*fields.get(name, ()), *more[name]] for name in _ADDED_TO if name in more}
    tables = {name: dict(part) for name in more if isinstance(part := fields.get(name), Part)}
    return overlaid(fields | tables, more | longer)  # as tables, parts are validated again


def _sound(draft: Draft, entry: C) -> C:
    if isinstance(entry, Entry):
        holder = blank().updated(**{"items" if isinstance(entry, Item) else "features": (entry,)})
        try:
            check_vocabulary(holder, draft.game)
        except RulesError as error:
            raise RulesError(error.cause, error.path[2:]) from None
    return entry


def _joined(held: str, text: str) -> str:
    return held if text in held else f"{held}\n{text}".strip()
