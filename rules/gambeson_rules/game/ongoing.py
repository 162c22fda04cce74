"""What a character is under just now: buffs, conditions, concentration and ability damage."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from gambeson_rules.character.editing import Change, with_each
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import PASSING, Category, Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.tally import worth
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.upkeep.timing import lasting, time_text


class Bearing(Enum):
    HELPS = auto()
    HARMS = auto()
    NEITHER = auto()


class Ongoing(NamedTuple):
    name: str
    detail: str
    """Such as "7 rounds"."""
    bearing: Bearing
    subject: str | Path
    """What explains it: a number's name, or the path of a feature or a condition."""
    ending: Change | None = None
    """This change ends it. A feature has none, since it is simply switched off."""


def is_passing(feature: Feature) -> bool:
    """Whether it comes and goes in play, unlike a trait, and unlike a stance that costs nothing."""
    if feature.category in PASSING or feature.running.rounds_left or feature.running.concentrating:
        return True
    if feature.is_instant:
        return False
    lasts = feature.timing.duration or feature.is_paid_to_run or feature.is_spell
    return bool(lasts and feature.effects)


def ongoing(game: Game, sheet: Sheet) -> Iterator[Ongoing]:
    character = sheet.character
    for path, feature in lasting(sheet):
        if is_passing(feature):
            yield Ongoing(feature.title, _detail(sheet, feature), _bearing(game, feature), path)
    for place, lent in enumerate(character.features):
        if lent.loan.by:
            at, left = ("features", place), time_text(sheet, lent.loan.rounds_left)
            ending = Change(f"Give up {lent.title}", {(*at, "loan", "rounds_left"): 0})
            yield Ongoing(lent.title, left, Bearing.HELPS, at, ending)
    for name, label in game.conditions.own.items():
        if character.conditions.get(name):
            ending = Change(f"End {label}", {("conditions", name): None})
            yield Ongoing(label, "", Bearing.NEITHER, ("conditions", name), ending)
    for ability, damage in character.ability_damage.items():
        if damage:
            name = f"{ability.capitalize()} damage"
            ending = Change(f"Heal all {name}", {("ability_damage", ability): None})
            yield Ongoing(name, str(damage), Bearing.HARMS, ability, ending)


def condition_at(game: Game, sheet: Sheet, subject: str | Path) -> tuple[str, str] | None:
    """The name and the meaning of the game's own condition that `subject` points at."""
    if not isinstance(subject, tuple) or subject[:1] != ("conditions",):
        return None
    name = str(subject[1])
    return game.conditions.own[name], game.conditions.meaning(sheet.character, name)


def _detail(sheet: Sheet, feature: Feature) -> str:
    rounds, concentrating = feature.running.rounds_left, feature.running.concentrating
    return " · ".join(
        filter(None, (time_text(sheet, rounds) if rounds else "", "concentrating" * concentrating))
    )


def _bearing(game: Game, feature: Feature) -> Bearing:
    """A condition harms unless it is all bonuses, and a buff helps unless it is all penalties."""
    if not feature.active:
        return Bearing.NEITHER
    usual = Bearing.HARMS if feature.category == Category.CONDITION else Bearing.HELPS
    bearings = {_bearing_of(game, effect) or usual for effect in feature.effects}
    return bearings.pop() if len(bearings) == 1 else usual


def _bearing_of(game: Game, effect: Effect) -> Bearing | None:
    if effect.mode != "add" or effect.target in game.bonuses.flags:
        return {"advantage": Bearing.HELPS, "disadvantage": Bearing.HARMS}.get(effect.mode)
    if "-" not in (value := str(effect.value).strip()):
        return Bearing.HELPS
    return Bearing.HARMS if value.startswith("-") else None


class Shift(NamedTuple):
    rose: bool
    is_better: bool


def shifts(game: Game, sheet: Sheet) -> dict[str, Shift]:
    """By name, the numbers that would differ without all that is ongoing. A shape is no shift."""
    character = sheet.character
    passing = {
        id(each)
        for _, each in lasting(sheet)
        if each.active and is_passing(each) and each.category != Category.SHAPE
    }
    conditions = {n: on for n, on in character.conditions.items() if n not in game.conditions.own}
    if not (passing or character.ability_damage or conditions != character.conditions):
        return {}
    calm = with_each(character, lambda m: m.updated(active=False) if id(m) in passing else m)
    usual = _numbers(game.compute(calm.updated(conditions=conditions, ability_damage={})))
    found = {}
    for name, stat in _numbers(sheet).items():
        if name in usual and (change := worth(stat.tally) - worth(usual[name].tally)):
            found[name] = Shift(change > 0, stat.is_improved_by(change))
    return found


def _numbers(sheet: Sheet) -> dict[str, Stat]:
    attacks = (stat for each in sheet.at_hand for stat in (each.attack_stat, each.damage_stat))
    return sheet.stats | {stat.name: stat for stat in attacks}
