"""A choice that is made in play, such as Magic Weapon's weapon, stays open for its first use."""

from gambeson_rules.advancement.choosing import is_for_building
from gambeson_rules.character.features import Feature
from gambeson_rules.importers.building.draft import Draft


def reopen_choices_of_play(draft: Draft) -> None:
    """The steps before this one close every choice that the source does not answer."""
    if any(_is_closed_too_early(each) for _, each in draft.so_far().reached_features()):
        draft.change_features(lambda e: e.updated(choice=None) if _is_closed_too_early(e) else e)


def _is_closed_too_early(feature: Feature) -> bool:
    is_waiting = bool(feature.asks) and feature.choice == "" and not feature.active
    return is_waiting and not is_for_building(("features",), feature)
