"""Some items make one class feature work, or come, as if the character were of a higher level."""

from collections.abc import Iterable

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.character.stacked_levels import names_of
from gambeson_rules.errors import Path
from gambeson_rules.text import key

FEATURE_LEVELS = "feature_levels"
LEVELS_EARLY = "levels_early"


def names_with_pick(feature: Feature, path: Path, classes: tuple[ClassLevels, ...]) -> set[str]:
    """What such an effect can name: the feature, the pick that it is a power of, or their pools."""
    names = names_of(feature)
    if feature.is_spell and not feature.payer:
        return names  # a bloodline's bonus spells are not among its powers
    if feature.category == Category.SHAPE and feature.payer:
        kinds = {f"{word}_shape" for word in key(feature.name).split("_")}  # as in "bear_shape"
        return names | kinds | {key(feature.payer.partition(".")[2])}  # as wild shape does
    if path[:1] == ("classes",) and path[2:3] == ("subclasses",):
        pick = classes[int(path[1])].subclasses[int(path[3])]
        return names | {key(pick.name), *pick.pools}
    if feature.category != Category.FEAT:  # a revelation needs its mystery
        return names | {key(each.of.name) for each in feature.needs}
    return names


def levels_early(items: Iterable[Item]) -> dict[str, int]:
    """Maps features to levels. It decides which effects exist, so only plain numbers count."""
    return {
        key(effect.only_for): effect.value
        for item in items
        if item.equipped and not item.place.left_behind
        for effect in item.effects
        if effect.target == LEVELS_EARLY and isinstance(effect.value, int)
    }
