"""A scaling feature grows in steps, and an archetype can give up some of them.

The steps are read from the feature's own formulas, so a class need not list them. Each later step
moves down to fill the gap: without armor training 2, what would be the third step is the second.
"""

from collections.abc import Iterator
from functools import lru_cache

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels, Skip
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.formula import bind
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.effect_index import Granted
from gambeson_rules.text import key

DICE = {"impact.damage": "Its damage", "impact.heals": "Its healing"}
"""What a skip can single out, besides an effect's target."""


def steps_of(feature: Feature, only: str, up_to: int) -> list[int]:
    """The level at which the feature comes, and each at which one of its numbers changes."""
    first = max(1, feature.level)
    formulas = (each for name, each in _formulas(feature) if not only or key(only) == key(name))
    later = (level for each in set(formulas) for level in _changes(each, first, up_to))
    return sorted({first, *later})


def _formulas(feature: Feature) -> Iterator[tuple[str, str]]:
    named = [(each.target, each.value) for each in feature.effects]
    named += [(each.target, each.when) for each in feature.effects]
    named += zip(DICE, (feature.impact.damage, feature.impact.heals), strict=True)
    named.append((feature.pool, feature.uses.count))
    return ((name, each) for name, each in named if isinstance(each, str) and each)


@lru_cache(maxsize=256)
def _changes(formula: str, first: int, last: int) -> list[int]:
    def at(level: int) -> object:
        return bind(parse(formula), lambda name: level if name == "class_level" else 1)

    return [level for level in range(first + 1, last + 1) if at(level) != at(level - 1)]


def _skips(levels: ClassLevels, feature: Feature, target: str) -> list[tuple[str, Skip]]:
    """Lists the skips that bear on one of the feature's numbers, with their archetypes."""
    return [
        (subclass.title, skip)
        for subclass in levels.subclasses
        for skip in subclass.skips
        if skip.of in feature.references and key(skip.only) in ("", key(target))
    ]


def level_reached(character: Character, granted: Granted) -> tuple[int, str] | None:
    """The class level that an effect counts as having, and the archetype that holds it back.

    It is 0 if every step so far is given up, and there is no answer if none is.
    """
    effect, feature, path, _ = granted
    if path[:1] != ("classes",) or path[2] != "features" or not isinstance(feature, Feature):
        return None
    levels = character.classes[int(path[1])]
    if not (levels.subclasses and (skips := _skips(levels, feature, effect.target))):
        return None
    name, first = skips[0]
    steps = steps_of(feature, first.only, levels.level)
    lost = len({level for _, skip in skips for level in skip.levels}.intersection(steps))
    return ([0, *steps][len(steps) - lost], name) if lost else None
