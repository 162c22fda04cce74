"""Ability scores, told apart by where they come from: the body, a shape, a passing spell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gambeson_rules.character.features import Category, Feature
from gambeson_rules.engine.effect_index import WHOLE_HERO, Granted
from gambeson_rules.engine.tally import line

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero


def unshaped(hero: Hero, ability: str) -> int:
    """Gives the ability's modifier as it would be if no shape had set the score."""
    if (shape := _shape_setting(hero, ability)) is None:
        return hero.named(ability)
    score, given = hero.value(ability), _set_to(hero, shape)
    own = score - given + inborn_score(hero, ability, hero.level)
    return hero.named(ability) + own // 2 - score // 2


def _set_to(hero: Hero, setting: Granted) -> int:
    value = hero.worked_out(setting.effect.value, setting.path, WHOLE_HERO, setting)
    return int(line("", value).counted)


def inborn_score(hero: Hero, ability: str, level: int) -> int:
    """Gives the typed score, with what race and the increases up to `level` add."""
    gains = [
        each.effect.value
        for each in hero.effects.general(ability, "add")
        if _is_inborn(each) and getattr(each.entry, "level", 0) <= level
    ]
    return hero.character.abilities.get(ability, 10) + sum(n for n in gains if isinstance(n, int))


def _shape_setting(hero: Hero, ability: str) -> Granted | None:
    shapes = (each for each in hero.effects.general(ability, "set") if _is_shape(each))
    return next(shapes, None) if ability in hero.book.abilities else None


def lasting_modifier(hero: Hero, ability: str) -> int:
    """Gives the ability's modifier without the effects that run out."""
    granted = hero.effects.general(ability, "add")
    if not any(map(_runs_out, granted)) or f"{ability}_mod" not in hero.rules:
        return hero.named(ability)
    lines = hero.bonuses(ability)
    lasting = (line for each, line in zip(granted, lines, strict=True) if not _runs_out(each))
    passing = hero.stack(*lines).value - hero.stack(*lasting).value
    return (hero.value(ability) - passing - 10) // 2


def _runs_out(granted: Granted) -> bool:
    entry = granted.entry
    return isinstance(entry, Feature) and bool(entry.timing.duration or entry.payer)


def is_left_behind(hero: Hero, granted: Granted) -> bool:
    """What race and levels add is no part of a score that a shape sets."""
    return _is_inborn(granted) and _shape_setting(hero, granted.effect.target) is not None


def _is_inborn(granted: Granted) -> bool:
    increase = isinstance(granted.entry, Feature) and granted.entry.category == Category.INCREASE
    return increase or granted.path[:1] == ("ancestry",)


def _is_shape(granted: Granted) -> bool:
    return isinstance(granted.entry, Feature) and granted.entry.category == Category.SHAPE
