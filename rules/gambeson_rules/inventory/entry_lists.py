"""Putting an entry into a list and taking it out. A shape's attacks come and go with it."""

from collections.abc import Callable, Mapping
from typing import Any

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.features import Category, Feature, without_rules_of
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.ownership import Belongs, record_of
from gambeson_rules.errors import Path


def copied(character: Character, path: Path, *, to_share: bool) -> dict[str, Any]:
    """Gives the entry as a file holds it. A copy `to_share` has no links to its neighbours."""
    entry = value_at(character, path)
    record = record_of(entry, Belongs.TO_PLAYER if to_share else Belongs.TO_CHARACTER)
    record.pop("id", None)
    record |= {"source": entry.source.model_dump(exclude_defaults=True)} if entry.source else {}
    attacks = [copied(character, at, to_share=True) for at, _ in character.shape_attacks(entry)]
    return record | {"attacks": attacks} if attacks else record


def inserted(
    character: Character, name: str, path: Path, entry: Mapping[str, Any], new_id: Callable[[], str]
) -> Change:
    """Inserts the entry under a new id."""
    entries, place, copy = value_at(character, path[:-1]), int(path[-1]), {**entry, "id": new_id()}
    attacks = copy.pop("attacks") if isinstance(copy.get("attacks"), list) else []
    own = [
        overlaid(each, {"id": new_id(), "grip": {"granted_by": copy["id"]}})
        for each in attacks
        if isinstance(each, dict)
    ]
    copy |= {"active": False} if entry.get("category") == Category.SHAPE else {}
    change = Change(name, {path[:-1]: (*entries[:place], copy, *entries[place:])})
    return change.plus({("items",): (*character.items, *own)}) if own else change


def removed(character: Character, path: Path) -> Change:
    entries, place = value_at(character, path[:-1]), int(path[-1])
    gone, kept = entries[place], entries[:place] + entries[place + 1 :]
    if isinstance(gone, Feature):
        kept = without_rules_of(kept, gone.brings)
    change = Change(f"Remove {gone.title}", {path[:-1]: kept})
    if attacks := {at[1] for at, _ in character.shape_attacks(entries[place])}:
        items = [item for at, item in enumerate(character.items) if at not in attacks]
        return change.plus({("items",): items})
    return change
