"""A player's own creations, as one file that a group can share. It holds data, and no code."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from gambeson_rules.catalog.details import Details
from gambeson_rules.catalog.listing import Copy, Listing
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.sections import ADDABLE, CATEGORIES, ITEM_SECTIONS, Section
from gambeson_rules.character.character import Character, Race
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import validated, value_at
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.file_format import format_of, placed, read_json
from gambeson_rules.character.items import Armor, Item, Weapon
from gambeson_rules.character.migrations import migrated_library
from gambeson_rules.character.model import Model
from gambeson_rules.character.ownership import Belongs, record_of
from gambeson_rules.character.values import Count, Name, Short, one_of
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key

LIBRARY_FORMAT = 2
_SECTIONS: dict[type, Section] = {
    Weapon: Section.WEAPONS,
    Armor: Section.ARMOR,
    ClassLevels: Section.CLASSES,
    Subclass: Section.SUBCLASSES,
    Race: Section.RACES,
}


class Creation(NamedTuple):
    game: str
    section: Section
    record: Record

    @property
    def listing(self) -> Listing:
        return Listing(self.section, self.record)

    @property
    def kind(self) -> str:
        """What a player would call it. Stats, rolls and resources are all kept among the feats."""
        entry = self.listing.entry
        if isinstance(entry, Item):
            return entry.kind
        if not isinstance(entry, Feature):
            return {"classes": "class", "subclasses": "subclass", "races": "race"}[self.section]
        if entry.category == Category.OWN_NUMBER:
            return "roll" if any(e.target.startswith("roll.") for e in entry.effects) else "stat"
        return entry.category or (
            "resource" if entry.uses.count and not entry.effects else "feature"
        )

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.game, self.section, key(self.record["name"])


def creation_at(character: Character, path: Path, game: str) -> Creation:
    """The item, feature, class, subclass or race at `path`."""
    entry = value_at(character, path)
    if isinstance(entry, Race):
        speed = entry.speed if character.speed is None else character.speed
        entry = entry.model_copy(
            update={"name": character.race, "size": character.size, "speed": speed}
        )
    record = _record(entry)
    if not entry.name.strip():
        raise RulesError("give it a name first")
    if not isinstance(entry, Feature) and entry.features:
        record["features"] = [
            _record(each) | {"id": each.id, "level": each.level} for each in entry.features
        ]
    if isinstance(entry, Subclass):
        record["for_class"] = character.classes[int(path[1])].name
    if (
        isinstance(entry, Feature)
        and entry.casting.cast_as
        and entry.casting.spell_level is not None
    ):
        record["spell_levels"] = {key(entry.casting.cast_as): entry.casting.spell_level}
    if isinstance(entry, Feature):
        beside = (each for each in value_at(character, path[:-1]) if entry.brings(each))
        brought = [_record(each) | {"name": each.name, "level": each.level} for each in beside]
        record |= {"brings": brought} if brought else {}
    if attacks := character.shape_attacks(entry):
        record["attacks"] = [_record(each) for _, each in attacks]
    return Creation(game, _section(entry), record)


def _record(entry: Model) -> Record:
    record = record_of(entry, Belongs.TO_PLAYER)
    runs = isinstance(entry, Feature) and entry.is_switched
    return record | {"active": False} if runs else record


def _section(entry: Copy) -> Section:
    if isinstance(entry, Item):
        return _SECTIONS.get(type(entry), Section.GEAR)
    if isinstance(entry, Feature):
        category = Category.SPELL if entry.is_spell else entry.category
        return next((s for s, each in CATEGORIES.items() if each == category), Section.FEATS)
    return _SECTIONS[type(entry)]


def with_creation(creations: Iterable[Creation], *new: Creation) -> list[Creation]:
    """Each new creation takes the place of any that has its name."""
    replaced = {each.identity for each in new}
    return [*(each for each in creations if each.identity not in replaced), *new]


def merged(creations: Iterable[Creation], incoming: Iterable[Creation]) -> list[Creation]:
    """Nothing is replaced: one that differs from its namesake gets a number."""
    kept = {each.identity: each for each in creations}
    held = set(map(_content, kept.values()))
    numbers: Counter[object] = Counter()
    for each in incoming:
        if _content(each) in held:
            continue
        held.add(_content(each))
        name, identity = each.record["name"], each.identity
        while each.identity in kept:
            numbers[identity] += 1
            each = each._replace(record=each.record | {"name": f"{name} ({numbers[identity] + 1})"})
        kept[each.identity] = each
    return list(kept.values())


def _content(creation: Creation) -> str:
    """The same for an entry and for its numbered copy."""
    name = re.sub(r" \(\d+\)$", "", creation.record["name"])
    return json.dumps(
        [creation.game, creation.section, creation.record | {"name": name}], sort_keys=True
    )


class _Named(Model):
    name: Name


class _Stored(Model):
    game: str
    section: Annotated[str, one_of("section", ADDABLE)]
    entry: dict[str, Any]


def _checked(data: Any) -> Creation:
    stored = _Stored.model_validate(data)
    record = {key(name): value for name, value in stored.entry.items()}
    name = _Named.model_validate({"name": record["name"]} if "name" in record else {}).name
    details = Details.model_validate({n: v for n, v in record.items() if n in Details.model_fields})
    only_in_packs = details.aliases or details.start or details.id or "holds_spell" in record
    if only_in_packs or ("kind" in record) != (stored.section in ITEM_SECTIONS):
        raise RulesError(f"is not one of the {stored.section}")
    for brought in details.brings:
        _Named.model_validate({"name": brought["name"]} if "name" in brought else {})
        Feature.model_validate(brought)
    record |= {"name": name} | details.model_dump(mode="json", exclude_defaults=True)
    creation = Creation(key(stored.game).replace("_", "-"), Section(stored.section), record)
    entry = creation.listing.entry
    known = {
        name: value
        for name, value in record_of(entry, Belongs.TO_RULES).items()
        if name in ("kind", "pools")
    }
    return creation._replace(record=record | known)


class _File(Model):
    library: Count
    entries: Annotated[tuple[Annotated[Any, BeforeValidator(_checked)], ...], Short] = ()


def encode_library(creations: Sequence[Creation]) -> bytes:
    entries = [{"game": c.game, "section": c.section, "entry": c.record} for c in creations]
    content = {"library": LIBRARY_FORMAT, "entries": entries}
    data = json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n"
    decode_library(data)  # never write what could not be read
    return data


def decode_library(data: bytes) -> list[Creation]:
    content = read_json(data)
    if not isinstance(content, dict) or "library" not in map(key, content):
        raise RulesError("this is not a library file")
    content = migrated_library(content, format_of(content, "library", LIBRARY_FORMAT))
    try:
        return list(validated(_File, content).entries)
    except RulesError as error:
        raise placed(error, content) from None
