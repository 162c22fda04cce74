"""A character level by level: taking the next one, and changing any that is past."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels, LevelTaken
from gambeson_rules.character.editing import Change
from gambeson_rules.character.effects import CHOSEN, Feature
from gambeson_rules.engine.hero import Hero
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.games.common.budgets import INCREASE
from gambeson_rules.text import key

MOST_LEVELS = 1_000


class Taken(NamedTuple):
    number: int
    """The character's level."""
    place: int
    """Of its class, among the character's."""
    class_level: int
    favored: str = ""


def history(character: Character) -> list[Taken]:
    """The recorded levels that the classes still have, then the rest, class by class."""
    return list(islice(_history(character), MOST_LEVELS))


def _history(character: Character) -> Iterator[Taken]:
    classes, number = character.classes, 0
    places = {key(each.name): place for place, each in reversed(list(enumerate(classes)))}
    counts = [0] * len(classes)
    recorded = ((places.get(key(each.of)), each.favored) for each in character.levels)
    rest = ((place, "") for place, each in enumerate(classes) for _ in range(each.level))
    for source in (recorded, rest):
        for place, favored in source:
            if place is not None and counts[place] < classes[place].level:
                number, counts[place] = number + 1, counts[place] + 1
                yield Taken(number, place, counts[place], favored)


def _records(character: Character) -> list[LevelTaken]:
    classes = character.classes
    return [LevelTaken(of=classes[e.place].name, favored=e.favored) for e in history(character)]


def _regrouped(character: Character, records: Sequence[LevelTaken]) -> dict[Path, Any]:
    """The classes that these levels add up to, the first level's first."""
    own = {key(each.name): each for each in character.classes}
    if len(own) < len(character.classes) or character.level > MOST_LEVELS:
        raise RulesError("give each class a name of its own first, and at most 1,000 levels in all")
    names = [key(each.of) for each in records]
    spelled = {key(each.of): each.of for each in records}
    classes = [
        dict(own.get(name) or ClassLevels(name=of)) | {"level": names.count(name)}
        for name, of in spelled.items()
    ]
    classes += [
        dict(each) for each in character.classes if not each.level and key(each.name) not in names
    ]
    return {("classes",): classes, ("levels",): records}


def level_added(character: Character, name: str) -> Change:
    records = [*_records(character), LevelTaken(of=name)]
    return Change(f"Level up to {len(records)}", _regrouped(character, records))


def level_removed(character: Character) -> Change:
    """The last one. What was taken at it waits, unused, until the level is taken again."""
    *records, _ = _records(character)
    if not records:
        raise RulesError("a character keeps its first level")
    return Change(f"Give up level {len(records) + 1}", _regrouped(character, records))


def level_changed(character: Character, taken: Taken, **fields: str) -> Change:
    records = _records(character)
    records[taken.number - 1] = records[taken.number - 1].model_copy(update=fields)
    return Change(f"Change level {taken.number}", _regrouped(character, records))


def _roll_place(hero: Hero, taken: Taken) -> int:
    """Among its class's rolls; -1 for a hero's first die, which is not rolled."""
    average = hero.character.choices.get("unrolled_hit_dice") == "average"
    first = not average and not any(each.level for each in hero.character.classes[: taken.place])
    return taken.class_level - 1 - first


def is_rolled(hero: Hero, taken: Taken) -> bool:
    return _roll_place(hero, taken) >= 0


def face_of(hero: Hero, taken: Taken) -> int | None:
    rolls, place = hero.character.classes[taken.place].hp_rolls, _roll_place(hero, taken)
    return rolls[place] if 0 <= place < len(rolls) else None


def with_face(hero: Hero, taken: Taken, sides: int, face: int | None) -> Change:
    """Dice before it that were never rolled are written down as what they counted for."""
    if face is not None and not 1 <= face <= sides:
        raise RulesError(f"a d{sides} shows 1 to {sides}")
    rolls, place = [*hero.character.classes[taken.place].hp_rolls], _roll_place(hero, taken)
    usual = sides // 2 + 1
    if face is None and place >= len(rolls) - 1:
        rolls = rolls[:place]
    else:
        rolls += [usual] * (place + 1 - len(rolls))
        rolls[place] = face or usual
    name = f"Change the hit die of level {taken.number}"
    return Change(name, {("classes", taken.place, "hp_rolls"): rolls})


def features_at(hero: Hero, taken: Taken) -> list[tuple[Path, Feature]]:
    """What its class gives at this level, and what the player took at it."""

    def comes_now(path: Path, feature: Feature) -> bool:
        if path[0] == "classes":
            return path[1] == taken.place and max(1, feature.level) == taken.class_level
        return feature.level == taken.number

    return [(path, each) for path, each in hero.effects.features if comes_now(path, each)]


def increase_added(character: Character, level: int) -> Change:
    effect = {"target": CHOSEN, "value": 1}
    feature = {"name": "Ability increase", "category": INCREASE, "asks": "ability", "choice": ""}
    features = (*character.features, feature | {"level": level, "effects": [effect]})
    return Change("Add an ability increase", {("features",): features})
