"""A class feature can offer a pool, such as domains. The class then holds a copy of the pick.

The feature's `choice` and the copy always agree: whichever of them has just changed leads.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from gambeson_rules.catalog.catalog import Catalog, lookup_key
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import edited
from gambeson_rules.character.features import Feature
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key

Picked = Subclass | Feature

_DEEPEST = 4
"""A pick can offer a pool of its own, as a hunter does its prey."""
MAX_OFFERS = 100


def with_picks(levels: ClassLevels, catalog: Catalog, earlier: ClassLevels | None) -> ClassLevels:
    answers = {f.reference: f.choice for _, f in earlier.own_features()} if earlier else {}
    for _ in range(_DEEPEST):
        before = levels = _with_distinct_offers(levels)
        for reference in [each.reference for _, each in _offers(levels)]:
            levels = _settled(levels, reference, answers, catalog)
        offered = {"", *(each.reference for _, each in _offers(levels))}
        for orphan in [each for each in levels.picked if each.picked_for not in offered]:
            levels = _dropped(levels, orphan)
        if levels is before:
            break
    return levels


def _with_distinct_offers(levels: ClassLevels) -> ClassLevels:
    """A pick points at its offer, so one with no name, or with another's, is given an id."""
    offers = list(_offers(levels))
    if len(offers) > MAX_OFFERS:
        raise RulesError(f"{levels.title} offers more than the limit of {MAX_OFFERS} picks")
    taken, seen = {each.reference for _, each in offers}, {""}
    spare_ids = (id for number in count(1) if (id := f"offer.{number}") not in taken)
    for path, offer in offers:
        if offer.reference in seen:
            levels = edited(levels, (*path, "id"), next(spare_ids))
        seen.add(offer.reference)
    return levels


def _offers(levels: ClassLevels) -> Iterator[tuple[Path, Feature]]:
    return ((path, each) for path, each in levels.features_in_force() if each.offers)


def _settled(
    levels: ClassLevels, reference: str, earlier: Mapping[str, object], catalog: Catalog
) -> ClassLevels:
    path, offer = next((e for e in _offers(levels) if e[1].reference == reference), ((), None))
    if offer is None:
        return levels
    held = next((each for each in levels.picked if each.picked_for == reference), None)
    if held is None and not offer.choice:
        return _adopting(levels, path, offer)
    if held and held.name == str(offer.choice):
        return levels
    if earlier.get(reference) == offer.choice:  # the pick was renamed or removed
        return edited(levels, (*path, "choice"), held.name if held else "")
    pool = catalog.pool(offer.offers, levels.options_added_to(offer.offers)) if offer.choice else []
    new = _chosen(offer, pool) if offer.choice else None
    levels = edited(levels, (*path, "choice"), new.name if new else offer.choice)
    levels = _dropped(levels, held) if held else levels
    if new is None:
        return levels
    spare = next(
        (e for e in levels.picked if not e.picked_for and key(e.name) == key(new.name)), None
    )
    return _swapped(levels, spare, _answering((spare or new).updated(name=new.name), offer))


def _answering(picked: Picked, offer: Feature) -> Picked:
    terms = {"terms": offer.terms} if isinstance(picked, Subclass) else {}
    return picked.updated(picked_for=offer.reference, **terms)


def _adopting(levels: ClassLevels, path: Path, offer: Feature) -> ClassLevels:
    """A member of the pool that was added by its name answers the offer."""
    added = levels.options_added_to(offer.offers)
    for each in levels.picked:
        is_member = offer.offers in each.pools or (each.source and each.source.id in added)
        if is_member and not each.picked_for:
            levels = edited(levels, (*path, "choice"), each.name)
            return _swapped(levels, each, _answering(each, offer))
    return levels


def member_named(name: str, pool: list[Listing]) -> Listing | None:
    wanted = lookup_key(name)
    return next((e for e in pool if wanted in map(lookup_key, (e.name, *e.aliases))), None)


def _chosen(offer: Feature, pool: list[Listing]) -> Picked:
    """In "Transmutation (Str)", the second part answers what the pick itself asks."""
    choice = str(offer.choice)
    name, answer = choice, ""
    if not member_named(choice, pool) and (
        parts := re.fullmatch(r"([^:(]+)[:(]([^)]+)\)?", choice)
    ):
        name, answer = parts[1], parts[2].strip()
    listing = member_named(name, pool)
    match listing and listing.entry:
        case Feature() as power:
            return power.updated(level=offer.level, waived=True, choice=answer or None)
        case Subclass() as subclass:
            asking = (at for at, each in enumerate(subclass.features) if each.has_choice)
            place = next(asking, None) if answer else None
            return (
                subclass
                if place is None
                else edited(subclass, ("features", place, "choice"), answer)
            )
    return Subclass(name=choice)


def _dropped(levels: ClassLevels, picked: Picked) -> ClassLevels:
    """What the player wrote in it stays, though it no longer counts."""
    features = picked.features if isinstance(picked, Subclass) else (picked,)
    is_published = picked.is_unedited or not features
    if is_published and not any(each.notes for each in (picked, *features)):
        return _swapped(levels, picked, None)
    kept = [e.only_notes() if is_published else e.updated(active=False) for e in features]
    remains = Subclass(
        name=f"{picked.name} (no longer picked)",
        notes=picked.notes if isinstance(picked, Subclass) else "",
        features=tuple(each for each in kept if each.notes or not is_published),
    )
    return _swapped(_swapped(levels, picked, None), None, remains)


def _swapped(levels: ClassLevels, old: Picked | None, new: Picked | None) -> ClassLevels:
    picked = [new if each is old else each for each in levels.picked] + ([] if old else [new])
    return levels.updated(
        subclasses=tuple(each for each in picked if isinstance(each, Subclass)),
        powers=tuple(each for each in picked if isinstance(each, Feature)),
    )
