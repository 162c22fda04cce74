"""A copy that the player has not edited takes the catalog's later fixes."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

from gambeson_rules.catalog import spell_items
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Copy, Listing
from gambeson_rules.catalog.moved_rules import with_powers_running, with_spells_merged
from gambeson_rules.catalog.picks import with_picks
from gambeson_rules.catalog.qualities import Quality, with_qualities
from gambeson_rules.catalog.search import ORDINARY_PRICE
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.entry import Copyable, Source
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.ownership import Belongs, digest_of, record_of, with_own
from gambeson_rules.errors import Path
from gambeson_rules.text import key, spaced

C = TypeVar("C", bound=Copy)

_WORDING = {"summary", "spell", "action", "id", "tags", "pools", "category"}
"""The fields whose change is no news, since they only describe an entry."""
_PLAYERS_WORDS = {
    "small_percent": "weight if Small",
    "effects": "what it does",
    "needs": "prerequisites",
}
_MOST_NAMED = 6


def updated(character: Character, catalog: Catalog) -> tuple[Character, list[str]]:
    """The character with its unedited copies brought up to date, and what that changed."""
    if not catalog.differs_from(character.catalog):
        return character, []
    news: list[str] = []
    for place, companion in enumerate(character.companions):
        companion, theirs = updated(companion, catalog)
        character = edited(character, ("companions", place), companion)
        news += theirs
    if character.catalog:
        character = _keeping_homemade(character, catalog, news)
    fixed: dict[Path, Any] = {
        ("ancestry",): _fixed(character.ancestry, catalog, news),
        ("classes",): [_fixed_class(each, catalog, news) for each in character.classes],
        ("items",): [_fixed(each, catalog, news) for each in character.items],
        ("features",): [_fixed(each, catalog, news) for each in character.features],
        ("catalog",): catalog.revision,
    }
    character, merged = with_spells_merged(applied(character, Change("", fixed)), character)
    return character, list(dict.fromkeys(news + merged))


def _keeping_homemade(character: Character, catalog: Catalog, news: list[str]) -> Character:
    """What an earlier catalog lacked, its player made up for, so a copy would count it twice.

    A class that is only a name was added by a script, or was never worked on.
    """
    made: list[tuple[Path, Copyable, str, Section]] = [
        (("ancestry",), character.ancestry, character.race, Section.RACES)
    ]
    for place, levels in enumerate(character.classes):
        if levels.hit_dice or levels.attack_bonus or levels.features or levels.hit_points:
            made.append((("classes", place), levels, levels.name, Section.CLASSES))
            made += (
                (("classes", place, "subclasses", at), each, each.name, Section.SUBCLASSES)
                for at, each in enumerate(levels.subclasses)
            )
    for path, part, name, section in made:
        is_unsettled = name.strip() and not (part.source or part.made_as)
        if is_unsettled and (listing := catalog.find(name, section)) and not listing.own:
            character = edited(character, (*path, "made_as"), name)
            news.append(f"{listing.name} (now in the catalog; yours stays as you made it)")
    return character


def _fixed(old: C, catalog: Catalog, news: list[str]) -> C:
    if (new := _published(old, catalog)) is None:
        return old
    if not isinstance(old, Feature):
        earlier = list(cast(Any, old).features)
        features = [_taking_over(each, earlier) for each in cast(Any, new).features]
        new = _keeping(cast(C, new.updated(features=tuple(features))), earlier)
    if isinstance(new, Item) and isinstance(old, Item):
        new = cast(C, with_powers_running(new, old))
    news += _what_changed(old, new)
    return new


def _fixed_class(old: ClassLevels, catalog: Catalog, news: list[str]) -> ClassLevels:
    """A feature may have moved from the class to one of its picks, and takes its state along."""
    old = old.updated(
        subclasses=tuple(_fixed(each, catalog, news) for each in old.subclasses),
        powers=tuple(_fixed(each, catalog, news) for each in old.powers),
    )
    if (new := _published(old, catalog)) is None:
        return old
    earlier = list(old.features)
    seen = {f.reference for at, f in old.own_features() if at[0] != "features"}
    while unseen := [(at, f) for at, f in new.own_features() if f.reference not in seen]:
        for path, feature in unseen:
            seen.add(feature.reference)
            new = edited(new, path, _taking_over(feature, earlier))
        new = with_picks(new, catalog, None)
    new = _keeping(new, earlier)
    news += _what_changed(old, new)
    return new


def _published(old: C, catalog: Catalog) -> C | None:
    """A fresh copy with the player's settings, if the entry has changed and `old` is unedited."""
    if not old.source or old.source.library or not (listing := _original(old.source, catalog)):
        return None
    has_qualities = isinstance(old, Item) and old.qualities.added
    if listing.is_known_to_match(old.source) and not has_qualities:
        return None
    if type(new := listing.entry) is not type(old):
        return None
    if has_qualities:
        return cast(C | None, _with_its_qualities(cast(Item, new), cast(Item, old), catalog))
    if new.source == old.source or not old.is_unedited:
        return None
    return _with_settings(cast(C, new), old, but=("source",))


def _with_its_qualities(plain: Item, old: Item, catalog: Catalog) -> Item | None:
    """As `_published`, for an item that takes the fixes to its qualities as well as its own."""
    listings = [catalog.with_id(each.id) for each in old.qualities.added]
    qualities = [e.entry for e in listings if e and isinstance(e.entry, Quality)]
    if len(qualities) < len(listings) or not old.is_unedited:
        return None
    new = plain.updated(**with_qualities(plain, qualities))
    if (new.source, new.qualities.added) == (old.source, old.qualities.added):
        return None
    return _with_settings(new, old, but=("source",)).updated(
        qualities={"added": new.qualities.added}
    )


def _original(source: Source, catalog: Catalog) -> Listing | None:
    """No pack lists a wand of this or that spell, so it is made again."""
    if listing := catalog.original_of(source):
        return listing
    made = spell_items.named(source.name, catalog)
    return made if made and made.id == source.id else None


def _with_settings(new: C, old: C, but: tuple[str, ...]) -> C:
    """What has just become something to switch on, or has ceased to be, starts afresh."""
    if isinstance(new, Feature) and isinstance(old, Feature):
        if new.is_switched != old.is_switched:
            but += ("active",)
        if new.asks != old.asks and "number" in (new.asks, old.asks):
            but += ("choice",)
        if old.casting == type(old.casting)():
            but += ("casting",)
    if isinstance(new, Item) and isinstance(old, Item):
        books = (new.listed.price, ORDINARY_PRICE.format(new.listed.price))
        but += ("price",) if old.price in books else ()  # the player never set it
    return with_own(new, old, but=but)


def _taking_over(new: Feature, earlier: list[Feature]) -> Feature:
    """Gives `new` the state of the feature that it once was, and removes that from `earlier`."""
    namesakes = [each for each in earlier if key(each.name) == key(new.name)]
    likeliest = (
        *(each for each in earlier if each.id == new.id != ""),
        *(each for each in namesakes if each.level == new.level),
        *(each for each in namesakes if not each.id),
    )
    if not likeliest:
        return new
    earlier.remove(likeliest[0])
    return _with_settings(new, likeliest[0], but=new.holders_fields)


def _keeping(new: C, dropped: list[Feature]) -> C:
    """What is kept of the dropped features is no edit, so the copy still takes the next fix."""
    if not (new.source and (kept := tuple(_worth_keeping(dropped)))):
        return new
    whole = new.updated(features=(*cast(Any, new).features, *kept))
    return cast(C, whole.updated(source=new.source.updated(digest=digest_of(whole))))


def _worth_keeping(dropped: list[Feature]) -> Iterator[Feature]:
    """Of the features that the catalog has dropped, keeps those in use and those with notes."""
    for each in dropped:
        if (
            each.active
            and (each.is_switched or each.choice)
            and any(e and e.value for e in each.chosen_effects)
        ):
            yield each
        elif each.notes:
            yield each.only_notes()


def _what_changed(old: Copy, new: Copy) -> list[str]:
    """Such as "Longsword (damage, damage type)"; nothing if only its wording did."""
    before, after = (dict(_facts(record_of(each, Belongs.TO_RULES))) for each in (old, new))
    if "price" not in before:  # to be given one is no fix
        after.pop("price", None)
    names = [name for name in after | before if before.get(name) != after.get(name)]
    listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if names[_MOST_NAMED:] else "")
    return [f"{old.name} ({listed})"] if names else []


def _facts(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Its rules under the names that a player would know them by."""
    for name, value in record.items():
        if name in _WORDING:
            continue
        if name == "features":
            yield from ((each.get("name", ""), dict(_facts(each))) for each in value)
        elif isinstance(value, dict):
            yield from _facts(value)
        else:
            yield _PLAYERS_WORDS.get(name, spaced(name)), value
