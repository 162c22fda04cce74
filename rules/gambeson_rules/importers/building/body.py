"""Scores, hit points and speed, less what gear and features already add to them."""

from bisect import bisect_left

from gambeson_rules.character.character import HitPoints
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.hero import Hero
from gambeson_rules.importers.building.draft import Draft

_TRIES_AT_SPEED = 4
_SQUARE = 5


def fit_scores(draft: Draft) -> None:
    """A printed score has the belt and the rage in it, and a character's own does not."""
    racial = draft.fields["ancestry"].features if "ancestry" in draft.fields else ()
    entries = (*draft.items, *racial, *draft.reached_features())
    if any(effect.target in ABILITIES for entry in entries for effect in entry.effects):
        hero, printed = draft.hero(), draft.fields["abilities"]
        draft.fields["abilities"] = {a: 2 * score - hero.value(a) for a, score in printed.items()}


def without_dice(draft: Draft) -> tuple[ClassLevels, ...]:
    """With these classes, `max_hp` is what Con, feats and type add to the dice."""
    return tuple(levels.updated(hit_dice="") for levels in draft.classes)


def fit_hit_points(draft: Draft, hero: Hero) -> None:
    """`hero` has no hit dice. The rest of the printed bonus is a favored class's, or the like."""
    record = draft.record
    has_bonus = record.hit_point_bonus is not None and not record.conventions.by_proficiency
    hit_points = HitPoints(damage=record.damage_taken)
    if has_bonus and (rest := (record.hit_point_bonus or 0) - hero.value("max_hp")):
        hit_points = hit_points.updated(base=rest)
    draft.fields["hit_points"] = hit_points


def fit_speed(draft: Draft, hero: Hero) -> None:
    """`hero` has its race's speed. Finds the base that armor and features make the printed one."""
    record = draft.record
    comparable = record.slowed or not hero.worn["armor"]
    if record.speed is None or (comparable and hero.value("speed") == record.speed):
        return
    draft.fields["speed"] = record.speed
    if not record.speed or not (hero.bonuses("speed") or (record.slowed and hero.worn["armor"])):
        return
    unburdened = {} if record.slowed else {"items": ()}
    base = record.speed
    for _ in range(_TRIES_AT_SPEED):
        gap = record.speed - draft.hero(speed=base, **unburdened).value("speed")
        if not gap:
            draft.fields["speed"] = base
            return
        base = max(0, base + gap)
    bases = range(0, record.speed + 1, _SQUARE)  # haste doubles a slow speed, so the gap misleads
    at = bisect_left(
        bases, record.speed, key=lambda n: draft.hero(speed=n, **unburdened).value("speed")
    )
    draft.fields["speed"] = bases[min(at, len(bases) - 1)]
