"""Each field of an entry says whose it is: the book's, the player's, or the moment's.

An unmarked field is part of the entry's rules. To change one is to edit the entry, and an edited
copy takes no more fixes from the catalog.
"""

import json
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, TypeVar
from zlib import crc32

from gambeson_rules.character.model import Model, Part

T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Belongs(IntEnum):
    TO_RULES = 0
    TO_PLAYER = 1
    TO_CHARACTER = 2


Own = Annotated[T, Belongs.TO_PLAYER]
"""What a player sets in ordinary use, such as a sword's name and plus. It outlasts a fix."""
State = Annotated[T, Belongs.TO_CHARACTER]
"""As `Own`, but it means nothing to another character, so a shared entry leaves it behind."""


@cache
def owners(model: type[Model]) -> dict[str, Belongs]:
    return {
        name: next((each for each in field.metadata if isinstance(each, Belongs)), Belongs.TO_RULES)
        for name, field in model.model_fields.items()
    }


@cache
def _defaults(model: type[Model], up_to: Belongs) -> tuple[tuple[str, Any], ...]:
    fields = ((n, model.model_fields[n]) for n, owner in owners(model).items() if owner <= up_to)
    return tuple((name, {} if field.default_factory else field.default) for name, field in fields)


def record_of(model: Model, up_to: Belongs) -> dict[str, Any]:
    """As a file would hold it, without what is more personal than `up_to`."""
    values, record = model.__dict__, {}
    for name, default in _defaults(type(model), up_to):
        if (value := values[name]) is default or value == default:
            continue
        if isinstance(value, Model):
            if not (value := record_of(value, up_to)):
                continue
        elif isinstance(value, tuple):
            value = [_member(each, up_to) for each in value]
        record[name] = value
    return record


def _member(value: Any, up_to: Belongs) -> Any:
    if not isinstance(value, Model):
        return value
    held = {name: value.__dict__[name] for name in value.holders_fields if value.__dict__[name]}
    return held | record_of(value, up_to)


def digest_of(model: Model) -> str:
    """The digest covers its rules alone, so it changes only if they are edited."""
    rules = json.dumps(record_of(model, Belongs.TO_RULES), sort_keys=True)
    return f"{crc32(rules.encode()):08x}"


def with_own(new: M, old: M, *, but: tuple[str, ...] = ()) -> M:
    """The rules of `new`, with all that the player had set on `old`."""
    own = {}
    for name, owner in owners(type(new)).items():
        if name in but or name not in old.__dict__:
            continue
        if owner is not Belongs.TO_RULES:
            own[name] = old.__dict__[name]
        elif isinstance(part := new.__dict__[name], Part):
            own[name] = with_own(part, old.__dict__[name])
    return new.model_copy(update=own)
