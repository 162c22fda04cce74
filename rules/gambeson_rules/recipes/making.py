"""Putting what a blueprint describes on a character, and changing it later."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import Subclass
from gambeson_rules.character.editing import Change, validated, value_at
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.features import FEATS, Feature
from gambeson_rules.character.items import KINDS, Item
from gambeson_rules.character.model import Part, overlaid
from gambeson_rules.character.ownership import digest_of, with_own
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.recipes.blueprint import Blueprint, recipe_from
from gambeson_rules.recipes.recipe import Context
from gambeson_rules.text import key


class Made(NamedTuple):
    change: Change
    path: Path
    """Where the character then has it."""


def context_at(context: Context, path: Path) -> Context:
    """A character with no class yet has no owner at the path of its first."""
    classes = context.character.classes
    is_in_a_class = classes and path[:1] == ("classes",)
    return context._replace(owner=classes[int(path[1])] if is_in_a_class else None)


def entry_from(blueprint: Blueprint, context: Context, facts: Record | None = None) -> Any:
    """Makes the item or feature. `facts` are more of its fields, such as its prerequisites."""
    record = overlaid(facts or {}, blueprint.rules(context)) | _players_own(blueprint)
    if blueprint.kind.is_item:
        return validated(KINDS[blueprint.kind], record | {"kind": blueprint.kind.value})
    return validated(Feature, overlaid(record, _level_and_caster(blueprint, context)))


def _players_own(blueprint: Blueprint) -> Record:
    return {"name": blueprint.title, "notes": blueprint.text, "recipe": blueprint.answers()}


def _level_and_caster(blueprint: Blueprint, context: Context) -> Record:
    casting: Record = {"cast_as": blueprint.of_class}
    if blueprint.kind is Kind.SPELL:
        casters = context.character.casters(blueprint.of_class)
        casting = {
            "cast_as": casters[0].name if casters else "",
            "spell_level": blueprint.spell_level,
        }
    return {"level": blueprint.level, "casting": casting}


def made(
    blueprint: Blueprint, context: Context, wanted: Wanted, new_id: str, facts: Record | None = None
) -> Made:
    character, step = context.character, f"Make {blueprint.title}"
    if blueprint.kind.holds_features:
        edits, path = _holder_made(blueprint, context, wanted)
        return Made(Change(step, edits), path)
    entry = entry_from(blueprint, context, facts).updated(id=new_id)
    if isinstance(entry, Item):
        items = (*character.items, character.as_acquired(entry))
        return Made(Change(step, {("items",): items}), ("items", len(character.items)))
    home, answer = (*wanted.holder, "features"), {}
    if wanted.pool:
        entry = entry.updated(pools=tuple(dict.fromkeys((*entry.pools, wanted.pool))))
    if wanted.offer[2:]:
        home, answer = (*wanted.offer[:2], "powers"), {(*wanted.offer, "choice"): entry.name}
        entry = entry.updated(level=value_at(character, wanted.offer).level, waived=True)
    held = value_at(character, home)
    brought = _brought(blueprint, context, entry)
    return Made(Change(step, {home: (*held, entry, *brought), **answer}), (*home, len(held)))


def _brought(blueprint: Blueprint, context: Context, giver: Feature) -> list[Feature]:
    features = (validated(Feature, each) for each in blueprint.brought(context))
    return [
        each.updated(id=giver.id_for(each.name), level=max(each.level, giver.level))
        for each in {key(each.name): each for each in features}.values()
    ]


def subclass_places(context: Context) -> dict[Path, str]:
    """Where a new subclass could go, with a label: as the pick of a feature, or beside any."""
    pools = {pool for each in context.catalog.listings(Section.SUBCLASSES) for pool in each.pools}
    places: dict[Path, str] = {}
    for place, levels in enumerate(context.character.classes):
        name = levels.name.strip() or "Your class"
        for at, offer in levels.features_in_force():
            if offer.offers in pools:
                places["classes", place, *at] = f"{name}: {offer.name}"
        places["classes", place] = f"{name}: an archetype"
    return places


def _holder_made(
    blueprint: Blueprint, context: Context, wanted: Wanted
) -> tuple[dict[Path, Any], Path]:
    character, name = context.character, blueprint.title
    if blueprint.kind is Kind.RACE:
        return {("race",): name, ("ancestry", "notes"): blueprint.text}, ("ancestry",)
    if blueprint.kind is Kind.CLASS:
        named = [each for each in character.classes if each.name.strip()]
        if wanted.offer and named:
            new = {"name": name, "level": named[0].level, "notes": blueprint.text}
            return {("classes",): (new, *named[1:])}, ("classes", 0)
        level = 1 if named or not character.classes else character.classes[0].level
        new = {"name": name, "level": level, "notes": blueprint.text}
        return {("classes",): (*named, new)}, ("classes", len(named))
    if not (places := list(subclass_places(context))[blueprint.place :]):
        raise RulesError("a subclass needs a class: pick one on the Build page first")
    levels, offer = value_at(character, places[0][:2]), value_at(character, places[0])
    subclass, edits = Subclass(name=name, notes=blueprint.text), dict[Path, Any]()
    if isinstance(offer, Feature):
        subclass, edits = subclass.updated(pools=(offer.offers,)), {(*places[0], "choice"): name}
    home = (*places[0][:2], "subclasses")
    return edits | {home: (*levels.subclasses, subclass)}, (*home, len(levels.subclasses))


def settled_path(character: Character, path: Path, name: str) -> Path:
    """A pick that takes another's place moves up its list, as the old one is dropped."""
    if path[2:3] not in (("subclasses",), ("powers",)) or path[4:]:
        return path
    places = [at for at, each in enumerate(value_at(character, path[:3])) if each.name == name]
    if not places:
        raise RulesError("it needs a name with a letter in it")
    return (*path[:3], places[-1])


def blueprint_of(entry: Entry, context: Context) -> Blueprint | None:
    """Returns what the entry was made from, or None if its rules have since been edited."""
    try:
        steps = tuple(map(recipe_from, entry.recipe))
        blueprint = Blueprint(name=entry.name, text=entry.notes, kind=_kind_of(entry))
        if isinstance(entry, Feature):
            casting = entry.casting
            blueprint = blueprint.updated(
                level=entry.level, of_class=casting.cast_as, spell_level=casting.spell_level
            )
        blueprint = blueprint.updated(steps=steps)
        is_faithful = steps and digest_of(entry) == digest_of(
            _with_rules_of(entry, blueprint, context)
        )
    except RulesError:  # a file can hold any answers
        return None
    return blueprint if is_faithful else None


def _kind_of(entry: Entry) -> Kind:
    if isinstance(entry, Item):
        return Kind(entry.kind) if entry.kind in [*Kind] else Kind.GEAR
    if not isinstance(entry, Feature):
        raise RulesError("no recipe makes this")
    if FEATS in entry.pools:
        return Kind.FEAT
    return Kind(entry.category) if entry.category in [*Kind] else Kind.FEATURE


def _with_rules_of(entry: Any, blueprint: Blueprint, context: Context) -> Any:
    """The pools that it was picked from stay, whatever its recipe says."""
    rules = blueprint.rules(context)
    rules |= {"pools": entry.pools} if "pools" in rules else {}
    return _overlaid(entry, rules)


def _overlaid(entry: Any, changes: Record) -> Any:
    """The entry's parts become tables first, so that what is put into them is validated."""
    record = {name: dict(each) if isinstance(each, Part) else each for name, each in entry}
    return validated(type(entry), overlaid(record, changes))


def _defaults_of(entry: Entry, rules: Record) -> Iterator[tuple[str, Any]]:
    """The defaults of all that these rules had set."""
    for name, value in rules.items():
        default = type(entry).model_fields[name].default
        if isinstance(default, Part):
            yield name, {field: getattr(default, field) for field in value}
        elif name != "pools":
            yield name, default


def remade(blueprint: Blueprint, context: Context, path: Path, facts: Record | None = None) -> Made:
    """What no recipe decides, such as prerequisites and the uses spent, stays as it is."""
    old = value_at(context.character, path)
    before = blueprint_of(old, context)
    bare = old.updated(**dict(_defaults_of(old, before.rules(context)))) if before else old
    new = _with_rules_of(_overlaid(bare, facts or {}), blueprint, context)
    own = _players_own(blueprint) | (
        _level_and_caster(blueprint, context) if isinstance(old, Feature) else {}
    )
    new = _overlaid(new, own)
    if isinstance(old, Item):
        pairs = zip(new.features, old.features, strict=False)
        kept = (with_own(now, was, but=("name", "active")) for now, was in pairs)
        powers = (*kept, *new.features[len(old.features) :])
        return Made(Change(f"Change {new.title}", {path: new.updated(features=powers)}), path)
    new = new.updated(active=old.active) if new.is_switched == old.is_switched else new
    held = value_at(context.character, path[:-1])
    earlier = {each.id: each for each in held if old.brings(each)}
    brought = (
        with_own(each, earlier.get(each.id, each), but=("level",))
        for each in _brought(blueprint, context, new)
    )
    entries = [new if each is old else each for each in held if not old.brings(each)]
    change = Change(f"Change {new.title}", {path[:-1]: (*entries, *brought)})
    return Made(change, (*path[:-1], entries.index(new)))
