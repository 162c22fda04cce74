"""What features offer or ask, and the companions that they give."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.advancement.archetypes import clashes
from gambeson_rules.advancement.choosing import (
    choice_field,
    is_for_building,
    kind_of_weapon,
    was_added,
)
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.building.creatures import companion_added
from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.filling import suited_to
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import REPEATABLE, Category, Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.fields import Choices
from gambeson_rules.errors import Path
from gambeson_rules.text import in_a_list, key

_TAKEN_ALREADY = "to pick something that you do not have already"
_RIDDEN = "ridden"
"""The tag of a feature whose companion is a mount, though it grows as any other of its kind."""


def choices(building: Building) -> Iterator[Choice]:
    for path, feature in asking(building):
        yield choice_of(building, path, feature)
    hero = building.sheet.hero
    settled = (each for _, each in hero.effects.features if not each.offers)
    targets = {effect.target for each in settled for effect in each.effects}
    for bond, kind in building.game.companions.items():
        if kind.levels_from in targets and hero.amount(kind.levels_from) > 0:
            yield _companion(building, bond)


def archetypes(building: Building) -> Iterator[Choice]:
    """Archetypes are offered by no feature. A class needs none, so the choice is never open."""
    listings = [e for e in building.catalog.listings(Section.SUBCLASSES) if e.for_class]

    def options(place: int, levels: ClassLevels, suited: list[Listing]) -> Iterator[Option]:
        held = [each.name for each in levels.subclasses]
        for each in sorted(suited, key=lambda each: each.name):
            if each.name in held:
                kept = [e for e in levels.subclasses if e.name != each.name]
                edits: dict[Path, object] = {("classes", place, "subclasses"): kept}
                change = partial(Change, f"Remove {each.name}", edits)
                yield Option(each.name, change, [Found.of(each)], is_taken=True)
            else:
                lacks = partial(_in_the_way, building, each, levels)
                change = partial(adding, Found.of(each), building.character, "")
                yield Option(each.name, change, [Found.of(each)], lacks=lacks)

    for place, levels in enumerate(building.character.classes):
        pools = levels.offered_pools
        unoffered = (each for each in listings if pools.isdisjoint(each.pools))
        if suited := suited_to(levels, unoffered):
            made = ", ".join(each.name for each in levels.subclasses if not each.picked_for)
            listed = partial(options, place, levels, suited)
            own = partial(Wanted, Kind.SUBCLASS, offer=("classes", place))
            title = f"{levels.name} archetypes"
            yield Choice(("archetypes", place), title, made, 0, listed, 1, True, wanted=own)


def _in_the_way(building: Building, archetype: Listing, levels: ClassLevels) -> list[str]:
    if not (levels.subclasses and isinstance(wanted := archetype.entry, Subclass)):
        return building.lacking(archetype)
    shared = ((each, in_a_list(clashes(wanted, each, levels))) for each in levels.subclasses)
    rivals = [f"to give up {e.title}, which also changes {what}" for e, what in shared if what]
    return building.lacking(archetype) + rivals


def asking(building: Building) -> list[tuple[Path, Feature]]:
    """A race's features come first. One that is switched off has nothing to ask yet."""
    found = [
        (path, each)
        for path, each in building.sheet.hero.effects.features
        if each.has_choice and each.active and is_for_building(path, each)
        if each.category != Category.INCREASE
    ]
    return sorted(found, key=lambda each: ("ancestry", "classes", "features").index(each[0][0]))


def choice_of(building: Building, path: Path, feature: Feature) -> Choice:
    field = choice_field(building.game, feature)
    title = feature.name + (f" (level {feature.level})" if feature.level > 1 else "")
    answers = _answers(building, feature)
    made = answers.get(feature.choice or None) or str(feature.choice or "")
    is_listed = feature.asks in ("weapon", "spell") and _has_books(building)
    is_typed = not (answers or feature.offers or is_listed)
    return Choice(
        path,
        title,
        "None" if feature.choice == "" else made,
        int(feature.choice is None),
        partial(_options, building, path, feature),
        about=feature.summary or feature.notes,
        field=field._replace(path=(*path, "choice"), label=title) if is_typed else None,
        follows_at_once=was_added(path, feature),
        wanted=partial(_own_answer, building, path, feature) if feature.offers else None,
    )


def _own_answer(building: Building, path: Path, offer: Feature) -> Wanted:
    """A homemade answer is a subclass if the pool holds subclasses, and else a power."""
    sections = {each.section for each in building.pool(offer.offers)}
    kind = Kind.SUBCLASS if Section.SUBCLASSES in sections else Kind.POWER
    return Wanted(kind, offer=path if path[0] == "classes" else (), pool=offer.offers)


def _has_books(building: Building) -> bool:
    return bool(building.catalog.packs)


def _answers(building: Building, feature: Feature) -> Choices:
    """Lists the answers that need no catalog."""
    if feature.asks == "skill":
        return {stat.name: stat.label for stat in building.sheet.group("skill")}
    answers = choice_field(building.game, feature).choices_for(building.character)
    return {value: label for value, label in answers.items() if value}


def _options(building: Building, path: Path, feature: Feature) -> Iterator[Option]:
    alike = (feature.offers, feature.asks)
    depth = 2 if feature.offers else -1  # a subclass picks from the same pool as its class
    taken = {
        each.choice
        for at, each in asking(building)
        if at != path and at[:depth] == path[:depth] and (each.offers, each.asks) == alike
        if feature.offers or (path[0] != "features" and REPEATABLE not in feature.tags)
    }
    pool = building.pool(feature.offers) if feature.offers else []
    originals = {each.original_id for each in pool if each.name in taken}

    def option(value: str, label: str) -> Option:
        change = partial(Change, f"Choose {label}", {(*path, "choice"): value})
        lacks = [_TAKEN_ALREADY] * bool(value and value in taken and not feature.offers)
        shown = feature.updated(choice=value)
        return Option(label, change, shown, lacks=lacks.copy, is_taken=value == feature.choice)

    def lacking(listing: Listing) -> list[str]:
        """An offer waives a feat's prerequisites, but not a power's."""
        is_twice = listing.original_id in originals and not getattr(listing.entry, "asks", None)
        needs = [] if listing.section is Section.FEATS else building.lacking(listing)
        return [_TAKEN_ALREADY] * is_twice + needs

    for each in pool:
        member = option(each.name, each.name)
        yield member._replace(shows=[Found.of(each)], lacks=partial(lacking, each))
    answers = _answers(building, feature)
    yield from (option(value, label) for value, label in answers.items())
    for each in building.catalog.listings(Section.WEAPONS) if feature.asks == "weapon" else ():
        if isinstance(each.entry, Weapon) and (kind := kind_of_weapon(each.entry)) not in answers:
            answers = {**answers, kind: kind}
            yield option(kind, kind)._replace(shows=[Found.of(each)])
    for each in building.catalog.listings(Section.SPELLS) if feature.asks == "spell" else ():
        if each.name not in answers:
            yield option(each.name, each.name)._replace(shows=[Found.of(each)])
    yield option("", "None")


def _companion(building: Building, bond: str) -> Choice:
    """The feature that gives it may ask for its kind, which then is the creature to make."""
    kind = building.game.companions[bond]
    givers = [
        (path, each)
        for path, each in asking(building)
        if each.asks == "option" and any(e.target == kind.levels_from for e in each.effects)
    ]
    wanted = [key(str(each.choice)) for _, each in givers if each.choice]

    def added(listing: Listing) -> Change:
        creature = listing.creature(building.game.key)
        bonded = creature.updated(choices=creature.choices | {"bond": bond})
        answered: dict[Path, str] = {
            (*path, "choice"): answer
            for path, each in givers
            for answer in _answers(building, each)
            if key(answer) == key(listing.name) and not each.choice
        }
        change = companion_added(building.game, building.sheet, bonded, building.new_id())
        return change.plus(answered)

    def options() -> Iterator[Option]:
        listings = list(building.catalog.listings(Section.CREATURES))
        usual = [each for each in listings if each.record.get("choices", {}).get("bond") == bond]
        for each in sorted(listings, key=lambda each: key(each.name) not in wanted):
            lacks = ["your referee's leave, as it is unusual"] * bool(usual and each not in usual)
            yield Option(each.name, partial(added, each), [Found.of(each)], lacks=lacks.copy)

    own = (each for each in building.character.companions if each.choices.get("bond") == bond)
    made = ", ".join(each.title for each in own)
    about = "Pick a creature, and it gets a sheet of its own under Companions."
    sources = (
        each
        for _, each in building.sheet.hero.effects.features
        if any(effect.target == kind.levels_from for effect in each.effects)
    )
    title = f"{'Mount' if all(_RIDDEN in each.tags for each in sources) else kind.label}'s sheet"
    return Choice(
        (bond, *wanted), title, made, int(not made), options, about=about, follows_at_once=True
    )
