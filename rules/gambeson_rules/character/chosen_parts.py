"""A pick may give only the powers or spells that are chosen from it, as crossed bloodlines do."""

from collections.abc import Iterator

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.feature_parts import Terms
from gambeson_rules.character.features import BASIC, BONUS_SPELL, POWER, Feature
from gambeson_rules.text import key


def _asked_as(part: Feature, terms: Terms) -> str:
    """The kind of choice that must name this part of a pick, if any must."""
    if part.is_spell:
        return BONUS_SPELL if terms.chosen_spells else ""
    return POWER if terms.chosen_powers and BASIC not in part.tags else ""


def is_passed_over(part: Feature, terms: Terms, levels: ClassLevels) -> bool:
    if not (kind := _asked_as(part, terms)):
        return False
    return not any(
        each.asks == kind and each.level <= levels.level and key(str(each.choice)) == key(part.name)
        for _, each in levels.features_in_force()
    )


def parts_to_choose(levels: ClassLevels, asker: Feature) -> Iterator[Feature]:
    """Yields the parts of the class's picks that are of the asker's level or lower."""
    for pick in levels.subclasses:
        for part in pick.features:
            if _asked_as(part, pick.terms) == asker.asks and part.level <= asker.level:
                yield part
