"""The names in a formula whose value depends on which feature uses them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.feature_levels import FEATURE_LEVELS, names_with_pick
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.effect_index import AN_ITEM, Granted, Scope
from gambeson_rules.engine.names import SPELL_LIKE
from gambeson_rules.engine.steps import level_reached
from gambeson_rules.engine.tally import Line, Tally, line
from gambeson_rules.errors import Path
from gambeson_rules.text import key

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero

_NO_FEATURE = Feature()


def as_cast(spell: Feature, lines: list[Line]) -> list[Line]:
    """Lets the lines count that belong to the metamagic that the spell is cast with."""
    return [
        each._replace(counted=each.offered, reason="", situation="")
        if each.situation in spell.running.cast_with
        else each
        for each in lines
    ]


def caster_level(hero: Hero, feature: Feature) -> int:
    """An ally who casts it, as for one with no casting class, is taken to be of one's level."""
    if feature.casting.caster_level is not None:
        return feature.casting.caster_level
    if feature.casting.by_another:
        return feature.casting.least_caster_level or hero.level
    if SPELL_LIKE in feature.tags:
        return hero.level_in(key(feature.casting.cast_as)) or hero.level
    its = hero.once(_classes).get(key(feature.casting.cast_as)) if feature.casting.cast_as else None
    if its and not its.prime:
        return max(1, its.level)  # as a monk's ki powers are
    is_borrowed = feature.is_spell and feature.casting.cast_as and not its
    if is_borrowed and (counted := hero.level_in(key(feature.casting.cast_as))):
        return counted  # as a dragon disciple's dragon form is
    levels = [
        hero.value(stat)
        if (stat := key(f"caster_level.{each.name}")) in hero.rules
        else each.caster_level_at(each.level)
        for each in hero.character.casters(feature.casting.cast_as)
    ]
    if max(levels, default=0) <= 0:
        return feature.casting.least_caster_level or hero.level
    scope = Scope((*feature.references, key(feature.casting.cast_as)), frozenset())
    own = as_cast(feature, hero.local_bonuses("caster_level", scope))
    return max(1, feature.casting.least_caster_level, max(levels) + hero.stack(*own).value)


def _classes(hero: Hero) -> dict[str, ClassLevels]:
    """The first of each name."""
    return {key(each.name): each for each in reversed(hero.classes)}


def own_name(hero: Hero, name: str, granted: Granted) -> int:
    effect, entry, path, _ = granted
    feature = entry if isinstance(entry, Feature) else _NO_FEATURE
    match name:
        case "class_level":
            held_back = level_reached(hero.character, granted)
            reached = held_back[0] if held_back else _class_level(hero, feature, path)
            added = hero.character.added_to_feature(path, feature) + _levels_lent(hero, granted)
            return reached + added
        case "first_class":
            return path[:1] != ("classes",) or path[1] == 0
        case "first_of_name":
            return hero.once(_first_places).get(key(entry.name), path[:2]) == path[:2]
        case "casting" if SPELL_LIKE in feature.tags:
            return hero.named("cha")
        case "casting":
            casting = feature.casting
            is_innate = (
                path[:1] == ("features",) and casting.caster_level and not casting.by_another
            )
            is_a_caster = is_innate or hero.character.casters()
            return hero.named(hero.casting_ability(casting.cast_as)) if is_a_caster else 0
        case "extras":
            return feature.extras_taken
        case "weapon_plus":
            return _weapon_plus(hero, key(effect.only_for))
        case "elapsed":
            return feature.running.elapsed
        case "sharers":
            return max(1, feature.running.sharers)
        case "spent":
            return feature.running.amount or 1
        case "slot_level":
            is_cast = feature.is_spell and not (effect.situation and feature.rides_a_roll)
            own = feature.running.cast_at if is_cast else hero.moment.slot_level
            return max(1, own or 0, feature.casting.spell_level or 0)
        case "ranks":
            return hero.character.ranks.get(key(effect.target), 0)
        case "caster_level":
            return caster_level(hero, feature)
    return feature.choice if isinstance(feature.choice, int) else bool(feature.choice)


def _weapon_plus(hero: Hero, name: str) -> int:
    """The best enhancement among the weapons in hand that have this name or tag."""
    pluses = (
        Tally(line("", item.enhancement), hero.with_bonuses("weapon_enhancement", scope))
        for place, item in enumerate(hero.character.items)
        if name in item.references and hero.effects.is_on(item)
        for scope in [AN_ITEM.including(("items", place), item)]
    )
    return max((each.within_ceilings().value for each in pluses), default=0)


def _class_level(hero: Hero, feature: Feature, path: Path) -> int:
    """Gives the level of the class that holds or casts it, or else the character's."""
    named = key(feature.casting.cast_as) if path[:1] != ("classes",) else ""
    levels = (each.level for each in hero.classes if named and key(each.name) == named)
    return next(levels, (named and hero.level_in(named)) or hero.character.level_at(path))


def _levels_lent(hero: Hero, granted: Granted) -> int:
    effect, entry, path, _ = granted
    is_asked = FEATURE_LEVELS in hero.effects.spellings and effect.target != FEATURE_LEVELS
    if not (is_asked and isinstance(entry, Feature)):
        return 0
    names = sorted(names_with_pick(entry, path, hero.character.classes))
    return hero.amount(FEATURE_LEVELS, Scope(tuple(names), frozenset()))


def _first_places(hero: Hero) -> dict[str, Path]:
    """By name, which class or entry first gave the character each feature."""
    return {key(entry.name): path[:2] for path, entry in reversed(hero.effects.entries)}
