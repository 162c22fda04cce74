"""Which of a character's situations, such as "Against undead", a creature is known to fit."""

import re

from gambeson_rules.character.alignment import sides_of
from gambeson_rules.character.character import Character
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game.target_chips import target_situations
from gambeson_rules.upkeep.health import words_of

_KINDS_NAMED = re.compile(r"(?i)^(?:against|smiting|first hit on|.* smite on) (.+)")
_TYPE_LINE = re.compile(
    r"(?i)(?:\w+ ){0,2}?(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
    r"(?:-size)? (.+)"
)
_FILLERS = frozenset({"a", "an", "the", "creature", "foe"})
_SPELLINGS = {"law": "lawful", "chao": "chaotic"}
_SIDES = frozenset({"lawful", "chaotic", "good", "evil"})


def situations_against(sheet: Sheet, kind: str, alignment: str) -> list[str]:
    """Only those that name its type, race or alignment. The player ticks any others."""
    kinds, sides = _words(kind), _SIDES & sides_of(alignment)
    if {"evil", "outsider"} <= kinds:
        kinds |= {"fiend"}

    def fits(words: frozenset[str]) -> bool:
        # An evil outsider is one of that subtype, which its alignment does not tell.
        return bool(words) and words <= (kinds if "outsider" in words else kinds | sides)

    return [name for name in target_situations(sheet) if any(map(fits, _alternatives(name)))]


def subtypes_of(creature: Character) -> set[str]:
    """A creature's subtypes, such as "air", are the tags of its features."""
    return {tag for each in creature.features for tag in each.tags if not each.source}


def type_and_race(creature: Character) -> str:
    """A stat block's type is the first line of its notes, and a catalog creature's is its class."""
    printed = _TYPE_LINE.match(creature.notes)
    classes = (each.name for each in creature.classes if " " not in each.name)
    return " ".join(
        [printed[1] if printed else "", creature.race, *classes, *subtypes_of(creature)]
    )


def alignment_of(creature: Character) -> str:
    """The catalog gives its animals and elementals none, since all are neutral."""
    is_neutral = not _words(type_and_race(creature)).isdisjoint({"animal", "elemental"})
    return creature.alignment or "neutral" * is_neutral


def _alternatives(situation: str) -> list[frozenset[str]]:
    """In "cold outsiders and elementals", the first word may be meant for both, so one is kept."""
    if not (named := _KINDS_NAMED.match(situation)):
        return []
    first, *others = map(_words, re.split(r",| or | and ", named[1]))
    return [first, *others] if len(first) == 1 else [first]


def _words(text: str) -> frozenset[str]:
    singular = (re.sub("ves$", "f", word).removesuffix("s") for word in words_of(text))
    return frozenset(_SPELLINGS.get(word, word) for word in singular) - _FILLERS
