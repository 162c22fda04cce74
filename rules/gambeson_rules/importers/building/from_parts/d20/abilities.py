"""Abilities that a file only names: which are picks, and what they tell of a class's offers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.picks import with_picks
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import edited
from gambeson_rules.character.features import Feature
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts.entries import listings_for, names_of
from gambeson_rules.importers.building.from_parts.placing import Placer
from gambeson_rules.importers.stated import Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import key

Stems = frozenset[str]
_FILLERS = frozenset(("a", "an", "of", "s", "the", "with"))
_STEM = 5
_SHORTEST_HINT = 3
_MOST_OFFERS = 30
_LONGEST_TEXT = 2_000


def sort_out(placer: Placer, stated: StatedD20) -> None:
    """No thing is left of the kind `ABILITY`."""
    draft = placer.draft
    named = [each for each in stated.things if each.kind is Kind.ABILITY]
    answers = {id(each) for each in _answer_offers(placer, stated, named)}
    _name_familiars(draft, stated.hints)
    held = {lookup_key(each.name) for _, each in draft.so_far().reached_features()}
    pickable = cache(partial(_pickable, draft))

    def as_what_it_is(thing: Thing) -> Thing:
        names = names_of(thing)
        unheld = names if held.isdisjoint(map(lookup_key, names)) else ()
        if not (found := next(filter(None, (pickable().get(_stems(e)) for e in unheld)), None)):
            return replace(thing, kind=Kind.FEATURE)
        kind = Kind.TRAIT if found.section is Section.TRAITS else Kind.PICK
        return replace(thing, kind=kind, name=found.name, aliases=(thing.name,))

    has_its_traits = bool((race := draft.fields.get("ancestry")) and race.source)
    stated.things = [
        as_what_it_is(each) if each.kind is Kind.ABILITY else each
        for each in stated.things
        if id(each) not in answers
        if not (has_its_traits and each.kind is Kind.ABILITY and each.is_spare)
    ]


def _stems(name: str) -> Stems:
    """So that "Increase Damage Reduction" is "increased damage reduction", in any order."""
    words = re.findall(r"[a-z]+", name.lower().replace("'", ""))
    return frozenset(word[:_STEM] for word in words) - _FILLERS


def _pickable(draft: Draft) -> dict[Stems, Listing]:
    """Its classes' powers and its race's alternate traits, with and without a heading."""
    pools = {pool for each in draft.classes for pool in each.offered_pools}
    pools |= {name for pool in pools for name in draft.so_far().options_added_to(pool)}
    sections = [Section.POWERS] if pools else []
    if (race := draft.fields.get("ancestry")) and race.source:
        pools.add(f"{race.source.id.partition('.')[2]}_traits")
        sections.append(Section.TRAITS)
    return {
        _stems(name): each
        for each in draft.catalog.listings(*sections)
        if not pools.isdisjoint((each.id, *each.pools))
        for name in (each.name, each.name.rpartition(": ")[2].partition(" (")[0])
    }


def _answer_offers(placer: Placer, stated: StatedD20, named: list[Thing]) -> Iterator[Thing]:
    """Yields each thing that was only the name of a pick."""
    draft, asked = placer.draft, set[tuple[int, str]]()
    signs = {
        lookup_key(name)
        for each in stated.things
        if each.kind is not Kind.ITEM
        for name in names_of(each)
    }
    for _ in range(_MOST_OFFERS):
        offers = (e for e in placer.open_offers(()) if (e[0], e[2].reference) not in asked)
        if not (next_offer := next(offers, None)):
            return
        place, path, offer = next_offer
        asked.add((place, offer.reference))
        levels = draft.classes[place]
        taken = {each.name for each in levels.picked}
        pool = [each for each in placer.pool(offer.offers) if each.name not in taken]
        spare = _stems(f"{offer.name} {offer.offers} {levels.name} subdomain") | _shared(pool)
        member, thing = next(_by_name(pool, named, spare), (None, None))
        member = member or _by_hint(pool, stated.hints, spare) or _by_parts(draft, pool, signs)
        if member:
            levels = edited(levels, (*path, "choice"), member.name)
            draft.classes[place] = with_picks(levels, draft.catalog, None)
        if thing:
            yield thing


def _shared(pool: list[Listing]) -> Stems:
    """A word that says only what kind of thing they are, as "domain" does."""
    counts = Counter(stem for each in pool for stem in _stems(each.name))
    return frozenset(stem for stem, count in counts.items() if count > max(1, len(pool) // 3))


def _by_name(
    pool: list[Listing], named: list[Thing], spare: Stems
) -> Iterator[tuple[Listing, Thing]]:
    """As "Cleric Domain (Sun)" names the Sun domain."""
    members = {_stems(each.name) - spare: each for each in reversed(pool)}
    for thing in named:
        for name in (thing.name.rpartition(": ")[2], *thing.aliases):
            if (stems := _stems(name) - spare) and stems in members:
                yield members[stems], thing


def _by_hint(pool: list[Listing], hints: list[str], spare: Stems) -> Listing | None:
    for hint in (each for each in hints if len(each) >= _SHORTEST_HINT):
        whole = [each for each in pool if _stems(each.name) - spare == _stems(hint) - spare]
        begun = [each for each in pool if re.search(rf"\b{re.escape(hint)}", each.name.lower())]
        for fitting in (whole if _stems(hint) - spare else [], begun):
            if len(fitting) == 1:
                return fitting[0]
    return None


def _by_parts(draft: Draft, pool: list[Listing], signs: set[str]) -> Listing | None:
    """The one whose own powers, bonus feats or revelations the character has most of."""
    parts = {each.name: set(map(lookup_key, _parts_of(each))) for each in pool}
    for power in draft.catalog.listings(Section.POWERS) if pool else ():
        sign = lookup_key(power.name.rpartition(": ")[2])
        for need in power.record.get("needs", ()) if sign in signs else ():
            if isinstance(of := need.get("of"), dict) and of.get("name") in parts:
                parts[of["name"]].add(sign)
    givers = Counter(name for each in parts.values() for name in each & signs)
    scores = {e.name: sum(1 / givers[name] for name in parts[e.name] & signs) for e in pool}
    best = max(pool, key=lambda each: scores[each.name], default=None)
    return best if best and scores[best.name] >= 1 else None


def _parts_of(member: Listing) -> Iterable[str]:
    for each in member.record.get("features", ()):
        yield each.get("name", "")
        yield from (e["only_for"] for e in each.get("effects", ()) if e["target"] == "waives")


def _name_familiars(draft: Draft, hints: list[str]) -> None:
    """Which creature it is decides what a familiar gives its master."""
    creatures = {key(word) for hint in hints for word in (hint, *re.findall(r"\w+", hint))}

    def named(each: Feature) -> Feature:
        if each.asks != "option" or each.choice or "familiar" not in each.name.lower():
            return each
        options = (effect.option for effect in each.effects)
        return each.updated(choice=next((e for e in options if e and key(e) in creatures), None))

    draft.change_features(named)


def read_descriptions(draft: Draft, stated: StatedD20) -> None:
    """Where a file has no figures, a feat that the catalog lacks has its bonus only in its text."""
    for thing in stated.things:
        is_described = thing.kind in (Kind.FEAT, Kind.TRAIT) and " bonus " in thing.text
        if not is_described or any(listings_for(draft, thing, Section.FEATS, Section.TRAITS)):
            continue
        from gambeson_rules.importers.entry_text.bonuses import read_bonuses

        sentences = re.split(r"(?<=[.!?])\s+", thing.text[:_LONGEST_TEXT])
        if effects := read_bonuses(sentences, draft.game)[0]:
            thing.rules["effects"] = effects
            draft.guesses.append(f"The bonus of {thing.name} was read from its description.")
