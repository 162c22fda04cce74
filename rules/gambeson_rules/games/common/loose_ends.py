"""Warnings for what a character holds but its sheet cannot use: nothing is ignored unseen."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from gambeson_rules.character.character import Character
from gambeson_rules.character.items import KINDS, Item, Weapon
from gambeson_rules.engine.fields import Field
from gambeson_rules.text import key

_ONLY_DESCRIBE = {"category", "proficient", "two_handed", "variants", "attack_override"}


def loose_ends(
    character: Character, game: str, item_fields: Mapping[str, tuple[Field, ...]]
) -> Iterator[str]:
    unused = {
        kind: _unused_fields(kind, frozenset(field.path[0] for field in item_fields.get(kind, ())))
        for kind in KINDS
    }
    for item in character.items:
        for name, default in unused[item.kind]:
            if item.__dict__[name] != default:
                yield f"{item.title}: {game} has no use for its {name.replace('_', ' ')}."
    pointers = list(_pointers(character))
    if pointers:
        known = {reference for _, entry in character.entries() for reference in entry.references}
        for title, reference, what in pointers:
            if key(reference) not in known:
                yield f"{title}: {what} is no longer on the sheet."


@cache
def _unused_fields(kind: str, asked: frozenset[str | int]) -> list[tuple[str, Any]]:
    always = asked | _ONLY_DESCRIBE | Item.model_fields.keys()
    fields = KINDS[kind].model_fields
    return [(name, field.default) for name, field in fields.items() if name not in always]


def _pointers(character: Character) -> Iterator[tuple[str, str, str]]:
    for entry in (*character.items, *character.features):
        if isinstance(entry, Weapon) and entry.granted_by:
            yield entry.title, entry.granted_by, "the feature that grants it"
        if isinstance(entry, Weapon) and entry.ammunition:
            yield entry.title, entry.ammunition, "its ammunition"
        for effect in entry.effects:
            if effect.only_for:
                yield entry.title, effect.only_for, "the item that it is for"
