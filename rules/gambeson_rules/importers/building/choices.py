"""The choices that class features ask for, as far as the block gives them away."""

import re
from collections.abc import Iterator
from functools import partial

from gambeson_rules.advancement.choosing import SCHOOLS
from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.filling import suits
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.picks import member_named, with_picks
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.features import Feature
from gambeson_rules.importers.building.draft import Draft, changed_features
from gambeson_rules.importers.building.progressions import SPECIALISTS
from gambeson_rules.text import capitalized, key

_ORDINAL = re.compile(r"^(?:first|second|third|fourth|fifth) | \d$")
_DEPTH = 2
"""A pick can ask something in its turn."""
_FIRST_STEP = 2
"""A favored enemy or terrain starts at +2, and each increase adds as much."""


def answer_choices(draft: Draft) -> None:
    """One that the record does not give is left empty, so that the player is not asked."""
    picks: dict[str, Iterator[str]] = {}
    options = [option for each in draft.record.classes for option in each.options]
    asked: set[tuple[str, str]] = set()

    def answered(feature: Feature, levels: ClassLevels) -> Feature:
        place = (levels.name, feature.reference)
        if (
            not feature.has_choice
            or feature.level > levels.level
            or feature.choice
            or place in asked
        ):
            return feature
        asked.add(place)
        topic = _ORDINAL.sub("", feature.name.lower())
        pick = next(picks.setdefault(topic, _picks(draft, topic)), "")
        if feature.offers:
            pool = draft.catalog.pool(feature.offers)
            named = next((each for each in options if member_meant(each, pool)), "")
            options[:] = [each for each in options if each != named]
            pick = (
                pick or named or (_mentioned(draft, pool) if topic == feature.name.lower() else "")
            )
            if pick in options:  # the class line names it too
                options.remove(pick)
                pick = member_meant(pick, pool) or pick.title()
            pick = _familiar(draft, pick, pool) or member_meant(pick, pool) or capitalized(pick)
        elif feature.asks == "option":
            offered = {lookup_key(effect.option): effect.option for effect in feature.effects}
            pick = offered.get(lookup_key(pick), "")
        elif feature.asks == "school":
            pick = pick if pick in SCHOOLS else ""
        elif feature.asks not in ("text", "weapon"):
            pick = ""
        return feature.updated(choice=pick)

    def left_for(levels: ClassLevels) -> list[str]:
        printed = (each for each in draft.record.classes if levels.name.lower() in each.name)
        names = (name for each in printed for name in each.options)
        return [name for name in names if name in options and name not in SPECIALISTS]

    for place, levels in enumerate(draft.classes):
        for name in left_for(levels):  # first, since an archetype changes what is asked
            if (known := _subclass(draft, levels, name)) and not known.pools:
                levels = levels.updated(subclasses=(*levels.subclasses, known))
                options.remove(name)
        for _ in range(_DEPTH):
            levels = with_picks(
                changed_features(levels, partial(answered, levels=levels)), draft.catalog, None
            )
        others = [_subclass(draft, levels, e) or Subclass(name=e.title()) for e in left_for(levels)]
        draft.classes[place] = levels.updated(subclasses=(*levels.subclasses, *others))


def member_meant(name: str, pool: list[Listing], loosely: bool = True) -> str:
    """The pick that `name` means, as "life" does the Life domain. What is in brackets stays."""
    bare, bracket, answer = name.partition(" (")
    if member_named(name, pool):
        return name
    words = _words(bare)
    readings = (
        [each for each in pool if key(each.name).startswith(f"{key(bare)}_")],
        [each for each in pool if words <= _words(each.name)],
        [each for each in pool if _words(each.name) <= words],
        [each for each in pool if any(_words(n) <= words for n in each.aliases)],
    )
    fitting = (each[0] for each in readings[: None if loosely else 2] if words and len(each) == 1)
    listing = member_named(bare, pool) or next(fitting, None)
    return f"{listing.name}{bracket}{answer}" if listing else ""


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z]+", name.lower()))


def _mentioned(draft: Draft, pool: list[Listing]) -> str:
    """Some picks are printed as qualities of their own, as "order of the lion" is."""
    qualities = {each.partition(" (")[0] for each in draft.record.qualities.split(", ")}
    return next((each.name for each in pool if each.name.lower() in qualities), "")


def _familiar(draft: Draft, pick: str, pool: list[Listing]) -> str:
    """An arcane bond with a familiar is printed as just the creature, such as "raven"."""
    creature = draft.catalog.find(pick.removesuffix(" familiar"), Section.CREATURES)
    return member_meant(f"familiar ({creature.name})", pool) if creature else ""


def _subclass(draft: Draft, levels: ClassLevels, name: str) -> Subclass | None:
    named = (
        each.entry for each in draft.catalog.named(name, Section.SUBCLASSES) if suits(each, levels)
    )
    return next((each for each in named if isinstance(each, Subclass)), None)


def _picks(draft: Draft, topic: str) -> Iterator[str]:
    """What the block lists after the topic, as in "weapon training (bows +2, axes +1)"."""
    if topic in ("arcane school", "specialty"):
        yield from _schools(draft)
    heading = re.escape(topic.removeprefix("form of ").removesuffix(" increase")).replace(
        "enemy", "enem(?:y|ies)"
    )
    heading = heading.replace("opposed", "opposition")
    lists = re.findall(rf"{heading}s?(?: \d)? \(([^()]{{1,300}})", draft.record.qualities)
    parts = [entry.strip().partition(" +") for each in lists for entry in re.split("[,;]", each)]
    ranked = [(name, int(plus) if plus.isdecimal() else 0) for name, _, plus in parts]
    for name, bonus in sorted(ranked, key=lambda each: -each[1]):
        increases = min(10, bonus // _FIRST_STEP - 1)
        yield from [name] * (increases if topic.endswith("increase") else 1)


def _schools(draft: Draft) -> Iterator[str]:
    """A Pathfinder transmuter's option also names the ability that the school enhances."""
    enhanced = re.search(r"physical enhancement \+\d \((str|dex|con)", draft.record.qualities)
    for name, school in SPECIALISTS.items():
        if any(name in (*each.name.split(), *each.options) for each in draft.record.classes):
            yield f"{school} ({enhanced[1]})" if enhanced and name == "transmuter" else school
