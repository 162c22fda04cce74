"""Character traits and alternate racial traits. A table may use neither, so neither is open."""

from collections.abc import Iterator
from functools import partial

from gambeson_rules.advancement import alternates
from gambeson_rules.building.choices.allowances import Held, held_features, to_add
from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.features import Feature

TRAITS = "traits"
"""The pool of all character traits, and the stat that counts how many are allowed."""
DRAWBACKS = "drawbacks"
_ABOUT = "If your table uses traits, pick each from a different list. A drawback allows one more."


def choices(building: Building) -> Iterator[Choice]:
    if TRAITS in building.sheet.hero.rules and not building.character.bond:
        yield from _alternates(building)
        yield from _character_traits(building)


def _character_traits(building: Building) -> Iterator[Choice]:
    held = held_features(building, lambda each: {TRAITS, DRAWBACKS}.intersection(each.pools))
    offered = [*_in_pool(building, TRAITS), *_in_pool(building, DRAWBACKS)]
    allowed = building.sheet.hero.value(TRAITS)
    left = allowed - sum(TRAITS in each.pools for _, each in held)

    def lacking(listing: Listing) -> list[str]:
        lists = set(listing.pools) - {TRAITS}
        alike = (each.title for _, each in held if lists.intersection(each.pools))
        return [*building.lacking(listing), *(f"a list other than that of {e}" for e in alike)]

    def options() -> Iterator[Option]:
        return to_add(building, held, map(Found.of, offered), lacking)

    if offered or held:
        choice = Choice(TRAITS, "Traits", _titles(held), left, options, allowed, True, _ABOUT)
        yield choice._replace(is_optional=True, wanted=partial(Wanted, Kind.TRAIT, pool=TRAITS))


def _alternates(building: Building) -> Iterator[Choice]:
    """The pool of `race.half_elf` is `half_elf_traits`."""
    character, race = building.character, building.character.ancestry
    pool = f"{race.source.id.partition('.')[2]}_{TRAITS}" if race.source else ""
    held = held_features(building, lambda each: each.replaces or pool in each.pools)
    offered = _in_pool(building, pool)

    def lacking(listing: Listing) -> list[str]:
        entry = listing.entry
        rivals = alternates.rivals(character, entry) if isinstance(entry, Feature) else ()
        return [f"{trait}, which {other.title} replaces" for other, trait in rivals]

    if offered or held:
        options = partial(to_add, building, held, [Found.of(each) for each in offered], lacking)
        about = "Each takes the place of some of your race's usual traits."
        title, made = "Alternate racial traits", _titles(held)
        yield Choice("alternates", title, made, 0, options, 1, True, about, is_endless=True)


def _in_pool(building: Building, pool: str) -> list[Listing]:
    return [each for each in building.catalog.listings(Section.TRAITS) if pool in each.pools]


def _titles(held: Held) -> str:
    return ", ".join(each.title for _, each in held)
