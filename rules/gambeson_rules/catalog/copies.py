"""A file stands alone, so it holds copies. A copy that is unedited takes later fixes."""

import json
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from gambeson_rules.catalog.catalog import FEATURE_SECTIONS, OWN, Catalog, Listing, Record
from gambeson_rules.character.character import Character, Race
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import edited, validated
from gambeson_rules.character.effects import CHOSEN, STANCE, Feature
from gambeson_rules.character.items import KINDS, Item
from gambeson_rules.character.renaming import with_renamings
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.errors import Path
from gambeson_rules.text import key

Copy = Item | Feature | ClassLevels | Subclass | Race
Holder = TypeVar("Holder", ClassLevels, Race)

_PLAYERS_OWN = {
    *("name", "id", "source", "notes", "level", "hp_rolls", "hit_points"),
    *(
        "active",
        "choice",
        "caster_level",
        "cast_as",
        "equipped",
        "enhancement",
        "masterwork",
        "material",
    ),
    *("quantity", "ammunition", "granted_by", "two_handed", "off_hand", "paired_with", "count"),
    *("strength_rating", "proficient", "attack_override", "conditions", "price"),
    *("inside", "left_behind", "sets", "spell_level", "rounds_left", "elapsed", "concentrating"),
    *("waived", "wounds", "cast_at", "cast_with", "subclasses"),
}
"""The fields that a player sets in the ordinary use of an entry, which is not editing it."""
_LEVELS_OWN = {"name", "level", "hp_rolls", "hit_points", "subclasses"}
_FEATURES_OWN = {
    "rounds_left",
    "elapsed",
    "concentrating",
    "active",
    "choice",
    "caster_level",
    "cast_as",
    "notes",
    *("waived", "cast_at", "cast_with"),
}


class Source(NamedTuple):
    section: str
    name: str
    digest: str

    @staticmethod
    def of(copy: Copy) -> "Source":
        place, _, digest = copy.source.rpartition("@")
        section, _, name = place.partition("/")
        return Source(section, name, digest)


def _digest(copy: Copy) -> str:
    exclude: dict[str, Any] = dict.fromkeys(_PLAYERS_OWN, True)
    rules = copy.model_dump(
        exclude_defaults=True, exclude=exclude | {"features": {"__all__": _FEATURES_OWN}}
    )
    return f"{crc32(json.dumps(rules, sort_keys=True).encode()):08x}"


def copy_of(listing: Listing) -> Copy:
    """The entry as a character holds it, marked with where it came from."""
    record: Record = {
        name: value
        for name, value in listing.record.items()
        if name not in ("aliases", "spell_levels", "start", "for_class", "attacks")
    }
    models: dict[str, type[Any]] = {"classes": ClassLevels, "subclasses": Subclass, "races": Race}
    model = models.get(listing.section, Feature)
    if "kind" in record:
        model = KINDS[record["kind"]]
    elif listing.own:
        pass  # it says all of itself
    elif listing.section in FEATURE_SECTIONS:
        record["category"] = listing.section.removesuffix("s")
        if listing.section == "spells":
            lists = listing.record.get("spell_levels", {})
            domains = [name for name in lists if name.endswith("_domain")]
            classes = [f"{name}_{lists[name]}" for name in lists if domains and name not in domains]
            record |= {"active": False, "tags": [*record.get("tags", ()), *domains, *classes]}
        elif listing.section == "feats" and not record.get("active", True):
            record["category"] = STANCE
    elif listing.section == "classes":
        features = record.get("features", ())
        record["features"] = [
            f if f.get("active", True) else f | {"category": STANCE} for f in features
        ]
    copy: Copy = validated(model, record)
    section = OWN * listing.own + listing.section
    return copy.model_copy(update={"source": f"{section}/{listing.name}@{_digest(copy)}"})


def _renewed(old: Copy, new: Copy) -> Copy:
    """`new`, with everything that the player had set on `old`."""
    own = {name: value for name, value in old if name in _PLAYERS_OWN and name != "source"}
    if isinstance(old, ClassLevels | Race) and isinstance(new, ClassLevels | Race):
        earlier = {(each.name, each.level): each for each in old.features}
        own["features"] = tuple(
            _renewed_feature(was, each) if (was := earlier.get((each.name, each.level))) else each
            for each in new.features
        )
        kept = {(each.name, each.level) for each in new.features}
        own["features"] += tuple(  # dropped from the catalog, but in use or written on
            was if _is_in_use(was) else _only_notes(was)
            for place, was in earlier.items()
            if place not in kept and (was.notes or _is_in_use(was))
        )
    return new.model_copy(update=own)


def _picks_moved_out(
    old: ClassLevels, new: ClassLevels, catalog: Catalog
) -> tuple[ClassLevels, list[Feature]]:
    """What is in use, and has gone from the class to the feats, becomes a pick that counts."""
    names, rest, picks = {each.name for each in new.features}, [], []
    for was in old.features:
        moved = was.name not in names and was.level <= old.level and _is_in_use(was)
        listing = catalog.find(was.name, "feats") if moved else None
        if listing and not listing.own and any(e and e.value for e in was.chosen_effects):
            pick = cast(Feature, copy_of(listing))
            own = {"notes": was.notes, "waived": True, "choice": was.choice if pick.asks else None}
            picks.append(pick.model_copy(update=own))
        else:
            rest.append(was)
    return old.model_copy(update={"features": tuple(rest)}), picks


def _is_in_use(feature: Feature) -> bool:
    return feature.active and bool(feature.is_switched or feature.choice)


def _renewed_feature(old: Feature, new: Feature) -> Feature:
    """A switch that has become a choice: on was its first option."""
    own = {name: getattr(old, name) for name in _FEATURES_OWN}
    if old.category == STANCE and not old.asks and new.asks == "option" and new.active:
        own |= {"active": True, "choice": new.effects[0].option if old.active else ""}
    return new.model_copy(update=own)


def is_as_published(copy: Copy) -> bool:
    source = Source.of(copy)
    return source.digest == _digest(copy) and not source.section.startswith(OWN)


def filled_in(
    character: Character, catalog: Catalog, earlier: Character | None = None
) -> Character:
    """A class or race that is only a catalog's name gets what the catalog says of it.

    A race that was known `earlier`, and is now something unknown, loses the old one's traits.
    """
    character = with_renamings(character, earlier) if earlier else character
    if not catalog.has_entries:
        return character
    for place, companion in enumerate(character.companions):
        was = (
            next((c for c in earlier.companions if c.id == companion.id), None) if earlier else None
        )
        if (filled := filled_in(companion, catalog, was)) is not companion:
            character = edited(character, ("companions", place), filled)
    settled = earlier or character
    names = {"races": {settled.race}, "classes": {each.name for each in settled.classes}}
    made: dict[str, Copy] = {}
    classes = tuple(_filled(e, e.name, "classes", catalog, names, made) for e in character.classes)
    if classes != character.classes:
        character = edited(character, ("classes",), classes)
    before, name = character.ancestry, character.race
    race = _filled(before, name, "races", catalog, names, {})
    if race is before and before.source and earlier and earlier.race != name:
        akin = key(before.name) in key(name) or catalog.find(name, "races")
        race = before if akin else Race(features=_players_features(before, catalog))
    if race is not before:
        character = edited(character, ("ancestry",), race)
        if character.size == before.size:
            character = edited(character, ("size",), race.size)
    if earlier and (race is not before or earlier.has_typed_scores != character.has_typed_scores):
        character = _with_racial_scores(character)
    return character


def _with_racial_scores(character: Character) -> Character:
    for place, feature in enumerate(character.ancestry.features):
        targets = {effect.target for effect in feature.effects}
        if targets and targets <= ({CHOSEN} if feature.asks == "ability" else ABILITIES.keys()):
            path = ("ancestry", "features", place, "active")
            character = edited(character, path, not character.has_typed_scores)
    return character


def _filled(
    old: Holder,
    name: str,
    section: str,
    catalog: Catalog,
    settled: dict[str, set[str]],
    made: dict[str, Copy],
) -> Holder:
    """What the player typed or added stays; what came from another class or race goes.

    The library answers only to a name that has just been typed: a namesake may be someone else's.
    """
    listing = _newly_named(old, name, section, catalog)
    if not listing or (listing.own and name in settled[section]):
        return old
    if listing.name not in made:  # a file can name one class thousands of times
        made[listing.name] = copy_of(listing)
    new: Holder = cast(Holder, made[listing.name])
    defaults = type(old).model_fields
    typed = {
        field: value
        for field, value in old
        if (field in _LEVELS_OWN if old.source else value != defaults[field].default)
    }
    if section == "races":
        typed.pop("name", None)
    features = (*new.features, *_players_features(old, catalog))
    return new.model_copy(update=typed | {"features": features})


def _players_features(old: ClassLevels | Race, catalog: Catalog) -> tuple[Feature, ...]:
    """Those that the player added, and whatever the player wrote on the others."""
    source = Source.of(old)
    former = catalog.find(source.name, source.section) if old.source else None
    records = former.record.get("features", ()) if former else ()
    names = {each.get("name", "") for each in records}
    notes = {"", *(each.get("notes", "") for each in records)}
    return tuple(
        _only_notes(each) if each.name in names else each
        for each in old.features
        if each.name not in names or each.notes not in notes
    )


def _only_notes(feature: Feature) -> Feature:
    return Feature(name=feature.name, level=feature.level, notes=feature.notes)


def _newly_named(copy: Copy, name: str, section: str, catalog: Catalog) -> Listing | None:
    if not name.strip() or Source.of(copy).name == name:
        return None
    listing = catalog.find(name, section)
    return listing if listing and listing.name != Source.of(copy).name else None


def updated(character: Character, catalog: Catalog) -> tuple[Character, list[str]]:
    """The character with its unedited copies brought up to date, and what that changed."""
    if not catalog.revision or character.catalog == catalog.revision:
        return character, []
    copies: list[tuple[Path, Copy]] = [(("ancestry",), character.ancestry)]
    for name in ("classes", "items", "features"):
        copies += [((name, place), each) for place, each in enumerate(getattr(character, name))]
    news: list[str] = []
    for place, companion in enumerate(character.companions):
        companion, theirs = updated(companion, catalog)
        character, news = edited(character, ("companions", place), companion), news + theirs
    for path, old in copies:
        source = Source.of(old)
        listing = catalog.find(source.name, source.section) if old.source else None
        if (
            listing
            and not listing.own
            and Source.of(new := copy_of(listing)).digest != source.digest == _digest(old)
        ):
            if isinstance(old, ClassLevels) and isinstance(new, ClassLevels):
                old, picks = _picks_moved_out(old, new, catalog)
                character = edited(character, ("features",), (*character.features, *picks))
            new = _renewed(old, new)
            changed = [
                name.replace("_", " ") for name, value in new if value != getattr(old, name, None)
            ]
            news.append(f"{old.name} ({', '.join(name for name in changed if name != 'source')})")
            character = edited(character, path, new)
    return edited(character, ("catalog",), catalog.revision), news
