"""What adding a catalog entry does to a character."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.filling import suits
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import ITEM_SECTIONS, Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change, validated
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import KINDS, Item, Weapon
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.remembering import remembered
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.parser import parse
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.names import ADDS_LIST, ADDS_SPELL
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, quoted, spaced


class _Lists(NamedTuple):
    """Where one class finds its spells."""

    caster: ClassLevels
    names: tuple[str, ...]
    """These name the class's own lists, and then those of its domains."""
    added: Mapping[str, int]
    """By name, the levels of the spells that its features add."""
    lent: dict[str, int]
    """The other classes' lists that it can learn from, each with its highest level."""


class Learnable(NamedTuple):
    """A spell that is on one of a class's lists."""

    listing: Listing
    caster: str
    level: int
    list_name: str

    def found(self) -> Found:
        extras = {"casting": {"spell_level": self.level, "cast_as": self.caster}}
        return Found(self.listing, self.listing.name, extras)


def adding(found: Found, character: Character, new_id: str, faces: Faces | None = None) -> Change:
    """A race or class needs only its name, since `filled_in` does the rest."""
    name, listing = f"Add {found.name}", found.listing
    if listing.section is Section.RACES:
        return Change(f"Become {found.name}", {("race",): found.name})
    if listing.section is Section.CLASSES:
        named = [each for each in character.classes if each.name.strip()]
        level = 1 if named or not character.classes else character.classes[0].level
        kept = character.classes if named else ()
        return Change(name, {("classes",): (*kept, {"name": found.name, "level": level})})
    if listing.section is Section.SUBCLASSES:
        return _subclass_added(found, character)
    if offer := open_offer(listing, character):
        return Change(name, {(*offer, "choice"): listing.name})
    if listing.section in ITEM_SECTIONS:
        item = character.as_acquired(item_for(found, character, new_id, faces))
        return Change(name, {("items",): (*character.items, item, *listing.details.attacks)})
    record = record_for(found, character) | {"id": new_id}
    change = Change(name, {("features",): (*character.features, record)})
    attacks = [
        each
        if isinstance(each, Weapon) and each.grip.granted_by
        else each.updated(grip={"granted_by": new_id})
        for each in listing.details.attacks
    ]
    return change.plus({("items",): (*character.items, *attacks)}) if attacks else change


def item_for(found: Found, character: Character, new_id: str, faces: Faces | None) -> Item:
    """`faces` roll how many beads, doses or the like it comes with."""
    record = record_for(found, character) | {"id": new_id}
    item = validated(KINDS[record["kind"]], record)
    if isinstance(item, Weapon) and item.range and item.style in ("melee", "thrown"):
        item = item.updated(grip={"is_counted": True})
    return (
        item.updated(features=tuple(_counted(e, faces) for e in item.features)) if faces else item
    )


def open_offer(listing: Listing, character: Character) -> Path | None:
    """The first class feature that still waits for a pick such as this."""
    for place, levels in enumerate(character.classes if listing.pools else ()):
        for path, feature in levels.features_in_force():
            is_open = feature.level <= levels.level and not feature.choice
            if is_open and feature.offers in listing.pools:
                return "classes", place, *path
    return None


def _counted(power: Feature, faces: Faces) -> Feature:
    if power.uses.roll == "":
        return power
    return power.updated(uses={"rolled": max(1, roll(parse(str(power.uses.roll)), faces).total)})


def record_for(found: Found, character: Character) -> Record:
    """The item or feature as this character would hold it: with its class, if it has one."""
    record, listing = found.record(), found.listing
    if listing.spell_levels and "casting" not in found.extras:
        lists = _lists_of(character)
        own = next(_learnable(listing, lists), None)
        lowest = {"casting": {"spell_level": listing.usual_level, "by_another": not lists}}
        return overlaid(record, own.found().extras if own else lowest)
    if listing.section is Section.POWERS:
        for levels in character.classes:
            pools = levels.offered_pools
            added = (levels.options_added_to(each) for each in pools)
            if not pools.union(*added).isdisjoint((listing.id, *listing.pools)):
                return overlaid(record, {"casting": {"cast_as": levels.name}})
    return record


def as_buff(found: Found) -> Found:
    """The spell as someone else casts it on the character."""
    casting = {"spell_level": found.listing.usual_level, "by_another": True}
    return found._replace(extras={"casting": casting})


def is_learnable(spell: Listing, character: Character, highest: int) -> bool:
    return any(each.level <= highest for each in _learnable(spell, _lists_of(character)))


def _subclass_added(found: Found, character: Character) -> Change:
    for place, levels in enumerate(character.classes):
        if suits(found.listing, levels):
            subclasses = (*levels.subclasses, found.record())
            return Change(f"Add {found.name}", {("classes", place, "subclasses"): subclasses})
    if wanted := found.listing.for_class:
        raise RulesError(f"{found.name} is for the class {quoted(wanted)}: add that first")
    raise RulesError(f"none of your classes can pick {found.name}")


def class_spells(character: Character, catalog: Catalog) -> Iterator[Learnable]:
    lists = _lists_of(character)
    for listing in catalog.listings(Section.SPELLS) if lists else ():
        yield from _learnable(listing, lists)


def _lists_of(character: Character) -> list[_Lists]:
    return [
        _Lists(each, _names_of(each), _added_to(each), _lent_to(each, character))
        for each in character.casters()
    ]


@remembered
def _names_of(caster: ClassLevels) -> tuple[str, ...]:
    return (*caster.spell_lists, *caster.singled_out("extra_slot"))


@remembered
def _added_to(caster: ClassLevels) -> Mapping[str, int]:
    givers = {id(each): each for each in caster.singled_out(ADDS_SPELL).values()}
    return {
        key(effect.only_for): effect.value
        for giver in givers.values()
        for effect in giver.chosen_effects
        if effect and effect.target == ADDS_SPELL and isinstance(effect.value, int)
    }


@remembered
def _lenders_in(caster: ClassLevels) -> tuple[Feature, ...]:
    return tuple(caster.singled_out(ADDS_LIST).values())


def _lent_to(caster: ClassLevels, character: Character) -> dict[str, int]:
    name = key(caster.published_name)
    powers = (e for e in character.features if e.effects and key(e.casting.cast_as) == name)
    return {
        key(effect.only_for): effect.value
        for giver in (*_lenders_in(caster), *powers)
        for effect in giver.effects
        if effect.target == ADDS_LIST and isinstance(effect.value, int)
    }


def _learnable(listing: Listing, lists: list[_Lists]) -> Iterator[Learnable]:
    levels = listing.spell_levels
    for caster, names, added, lent in lists:
        found: dict[int, str] = {}
        if added and (level := added.get(key(listing.name))) is not None:
            found[level], names = key(caster.name), names[len(caster.spell_lists) :]
        for name in (name for name in names if name in levels):
            found.setdefault(levels[name], name)
        for name, highest in () if found else lent.items():
            found |= {levels[name]: name} if levels.get(name, highest + 1) <= highest else {}
        for level, name in found.items():
            yield Learnable(listing, caster.name, level, spaced(name))
