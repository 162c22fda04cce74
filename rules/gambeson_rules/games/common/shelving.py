"""Putting an entry into a list and taking it out. A shape's attacks come and go with it."""

from collections.abc import Callable, Mapping
from typing import Any

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.effects import SHAPE
from gambeson_rules.errors import Path


def inserted(
    character: Character, name: str, path: Path, entry: Mapping[str, Any], new_id: Callable[[], str]
) -> Change:
    """Under an id of its own. If it has one already, it is a copy of the entry with that id."""
    entries, place, own = value_at(character, path[:-1]), int(path[-1]), new_id()
    original = next((each for each in entries if each.id and each.id == entry.get("id")), None)
    attacks = [
        dict(attack) | {"id": new_id(), "granted_by": own}
        for _, attack in character.shape_attacks(original)
    ]
    copy = {**entry, "id": own} | ({"active": False} if entry.get("category") == SHAPE else {})
    change = Change(name, {path[:-1]: (*entries[:place], copy, *entries[place:])})
    return change.plus({("items",): (*character.items, *attacks)}) if attacks else change


def removed(character: Character, path: Path) -> Change:
    entries, place = value_at(character, path[:-1]), int(path[-1])
    change = Change(
        f"Remove {entries[place].title}", {path[:-1]: entries[:place] + entries[place + 1 :]}
    )
    if attacks := {at[1] for at, _ in character.shape_attacks(entries[place])}:
        items = [item for at, item in enumerate(character.items) if at not in attacks]
        return change.plus({("items",): items})
    return change
