"""The order in which a character took its levels."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.text import key

MOST_LEVELS = 1_000


class Taken(NamedTuple):
    number: int
    """The character's level."""
    place: int
    """This is the index of its class among the character's."""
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
