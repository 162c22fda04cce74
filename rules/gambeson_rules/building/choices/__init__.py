"""Every choice that building a character takes, open or made, in the order of the books."""

from gambeson_rules.building.choices import (
    allowances,
    features,
    gear,
    increases,
    lent_lists,
    origins,
    prepared,
    prestige,
    traits,
)
from gambeson_rules.building.choices.choice import Building, Choice, Option

__all__ = ["Building", "Choice", "Option", "choices_of", "open_count", "opened_since"]


def choices_of(building: Building) -> list[Choice]:
    return [
        *prestige.classes(building),
        *_needed(building),
        *prepared.choices(building),
        *features.archetypes(building),
        *traits.choices(building),
    ]


def _needed(building: Building) -> list[Choice]:
    return [
        *origins.choices(building),
        *prestige.advanced_casters(building),
        *features.choices(building),
        *increases.choices(building),
        *allowances.choices(building),
        *lent_lists.choices(building),
        *gear.choices(building),
    ]


def open_count(building: Building) -> int:
    return sum(each.is_open for each in _needed(building))


def opened_since(before: Building, now: Building) -> list[Choice]:
    """Lists the choices that are new, or that allow more picks than they did."""
    allowed = {each.key: each.allowed for each in choices_of(before)}
    return [each for each in choices_of(now) if each.allowed > allowed.get(each.key, 0)]
