"""A file stands alone, so a bare name of a class, subclass or race is filled in with a copy."""

from collections.abc import Collection, Container, Iterable
from typing import TypeVar, cast

from gambeson_rules.catalog.bringing import with_what_is_brought
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.picks import with_picks
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character, Race
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.effects import CHOSEN
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.ownership import with_own
from gambeson_rules.character.renaming import with_renamings
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.errors import Path
from gambeson_rules.text import key

_MAY_ARM = (Category.FEAT, Category.TRAIT, Category.POWER, Category.STANCE)
Holder = TypeVar("Holder", ClassLevels, Race, Subclass)


def filled_in(
    character: Character,
    catalog: Catalog,
    earlier: Character | None = None,
    abilities: Collection[str] = ABILITIES,
) -> Character:
    """What is only a catalog's name gets what the catalog says of it. `earlier` is the character
    before the latest edit, and `abilities` are its game's.
    """
    character = with_renamings(character, earlier) if earlier else character
    for place, companion in enumerate(character.companions):
        before = (c for c in (earlier.companions if earlier else ()) if c.id == companion.id)
        if (
            filled := filled_in(companion, catalog, next(before, None), abilities)
        ) is not companion:
            character = edited(character, ("companions", place), filled)
    before_filling = earlier or character
    if not (earlier and character.classes == earlier.classes):
        character = _with_classes(character, catalog, earlier)
    is_alike = character.classes == before_filling.classes
    if not (is_alike and character.features == before_filling.features):
        character = with_natural_attacks(character, catalog, before_filling)
        character = with_what_is_brought(character, catalog, before_filling)
    if not catalog.has_entries:
        return character
    raced = _with_race(character, catalog, earlier)
    is_new = raced.ancestry is not character.ancestry
    if is_new:
        raced = with_natural_attacks(raced, catalog, character)
    had_typed_scores = earlier.has_typed_scores if earlier else is_new or raced.has_typed_scores
    if (earlier and is_new) or had_typed_scores != raced.has_typed_scores:
        return _with_racial_scores(raced, abilities)
    return raced


def _with_classes(character: Character, catalog: Catalog, earlier: Character | None) -> Character:
    settled = {each.name: each for each in (earlier or character).classes}
    classes = []
    for levels in character.classes:
        if listing := _newly_named(levels, levels.name, Section.CLASSES, catalog, settled):
            levels = _filled(levels, listing, catalog)
        for _ in range(2):  # an archetype may be what offers the next, as a domain to a hunter
            if any(not (each.features or each.source) for each in levels.subclasses):
                subclasses = (_subclass(each, levels, catalog) for each in levels.subclasses)
                levels = levels.updated(subclasses=tuple(subclasses))
        before = settled.get(levels.name) if earlier else None
        classes.append(with_picks(_replacing_by_id(levels), catalog, before))
    same = tuple(classes) == character.classes
    return character if same else edited(character, ("classes",), classes)


def _attack_givers(character: Character) -> set[str]:
    """The catalog's ids of whatever it has that may give claws or a weapon."""
    subclasses = (each for levels in character.classes for each in levels.subclasses)
    granted = (e for at, e in character.reached_features() if e.is_spell or at[0] == "classes")
    taken = (e for e in character.features if e.category in _MAY_ARM)
    copies = (character.ancestry, *subclasses, *taken)
    return {each.source.id for each in copies if each.source} | {
        each.source.id if each.source else each.id for each in granted
    }


def with_natural_attacks(
    character: Character, catalog: Catalog, earlier: Character | None = None
) -> Character:
    """A bloodline's claws, or a dragon form's bite, come and go with what gives them."""
    now, before = _attack_givers(character), _attack_givers(earlier) if earlier else set()

    def attacks_of(ids: set[str]) -> list[Item]:
        listings = filter(None, map(catalog.with_id, sorted(ids)))
        armed = (each for each in listings if "attacks" in each.heading)
        return [attack for listing in armed for attack in listing.details.attacks]

    gained, lost = attacks_of(now - before), attacks_of(before - now)
    if not (gained or lost):
        return character
    kept = [each for each in character.items if each not in lost]
    names = {each.name for _, each in character.gear() if each not in lost}
    return edited(character, ("items",), (*kept, *(e for e in gained if e.name not in names)))


def _subclass(old: Subclass, levels: ClassLevels, catalog: Catalog) -> Subclass:
    """Two classes can each have one of the same name."""
    bare = old.name.strip() and not (old.features or old.source or old.picked_for)
    bare = bare and old.name != old.made_as
    namesakes = catalog.named(old.name, Section.SUBCLASSES) if bare else ()
    listing = next((each for each in namesakes if suits(each, levels)), None)
    return _filled(old, listing, catalog).updated(name=listing.name) if listing else old


def suits(subclass: Listing, levels: ClassLevels) -> bool:
    return bool(suited_to(levels, [subclass]))


def suited_to(levels: ClassLevels, subclasses: Iterable[Listing]) -> list[Listing]:
    names, pools = {key(levels.name), key(levels.published_name)}, levels.offered_pools
    added = {option for pool in pools for option in levels.options_added_to(pool)}
    return [
        each
        for each in subclasses
        if key(each.for_class) in names or each.id in added or not pools.isdisjoint(each.pools)
    ]


def _replacing_by_id(levels: ClassLevels) -> ClassLevels:
    """A file that a person wrote may name what a subclass replaces."""
    if not levels.replaced or levels.replaced <= {key(e.reference) for e in levels.features}:
        return levels

    ids: dict[str, list[str]] = {}
    for feature in levels.features:
        ids.setdefault(key(feature.name), []).append(key(feature.reference))
    subclasses = (
        each.updated(replaces=tuple(id for word in each.replaces for id in ids.get(word, [word])))
        for each in levels.subclasses
    )
    return levels.updated(subclasses=tuple(subclasses))


def _with_race(character: Character, catalog: Catalog, earlier: Character | None) -> Character:
    """A race that was known `earlier`, and is now something unknown, loses the old one's traits."""
    race = before = character.ancestry
    name = character.race
    if listing := _newly_named(before, name, Section.RACES, catalog, {(earlier or character).race}):
        race = _filled(before, listing, catalog).updated(name=listing.name)
    elif before.source and earlier and earlier.race != name:
        akin = key(before.name) in key(name) or catalog.find(name, Section.RACES)
        race = before if akin else Race(features=_players_features(before, catalog))
    if race is not before:
        character = edited(character, ("ancestry",), race)
        if character.size == before.size:
            character = edited(character, ("size",), race.size)
    return character


def _with_racial_scores(character: Character, abilities: Collection[str]) -> Character:
    """A race's changes to scores are on only where the scores do not include them."""
    edits: dict[Path, bool] = {}
    for place, feature in enumerate(character.ancestry.features):
        targets = {effect.target for effect in feature.effects}
        if targets and targets.issubset([CHOSEN] if feature.asks == "ability" else abilities):
            edits["ancestry", "features", place, "active"] = not character.has_typed_scores
    return applied(character, Change("", edits))


def _newly_named(
    old: Holder, name: str, section: Section, catalog: Catalog, settled: Container[str]
) -> Listing | None:
    """The library answers only to a name that has just been typed: a namesake may be someone
    else's.
    """
    copied_as = old.source.name if old.source else old.made_as
    listing = catalog.find(name, section) if name.strip() and name != copied_as else None
    if not listing or key(listing.name) == key(copied_as) or (listing.own and name in settled):
        return None
    return listing


def _filled(old: Holder, listing: Listing, catalog: Catalog) -> Holder:
    """What the player typed or added stays; what came from another class or race goes."""
    new: Holder = cast(Holder, listing.entry)
    defaults = type(old).model_fields
    typed = {} if old.source else {n: v for n, v in old if v != defaults[n].default}
    features = (*new.features, *_players_features(old, catalog))
    return with_own(new, old, but=("source",)).updated(**typed | {"features": features})


def _players_features(old: Holder, catalog: Catalog) -> tuple[Feature, ...]:
    """Keeps the features that the player added, and the player's notes on the others."""
    former = catalog.original_of(old.source) if old.source else None
    published: tuple[Feature, ...] = (
        former.entry.features if former and not isinstance(former.entry, Feature) else ()
    )
    names, notes = {each.name for each in published}, {"", *(each.notes for each in published)}
    return tuple(
        each.only_notes() if each.name in names else each
        for each in old.features
        if each.name not in names or each.notes not in notes
    )
