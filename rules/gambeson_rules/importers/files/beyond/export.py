"""The character's JSON, with its scattered lists indexed by what each entry belongs to."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files.beyond import codes
from gambeson_rules.importers.files.beyond.modifiers import Modifier
from gambeson_rules.importers.files.json_files import Node

_WRAPPERS = ("ddb", "data", "character")
_GROUPS = ("race", "class", "background", "feat")
_MOST_PARTS = 5_000
_OPTION_TYPES = (258900837, 306912077)


class Owner(NamedTuple):
    """What a modifier, an action or an option belongs to."""

    group: str
    id: str
    is_option: bool | None = False
    """Options are numbered apart from features. None where the file does not say."""


class Typed(IntEnum):
    """What a player can type over, in `characterValues`."""

    AC = 1
    MAGIC_AC = 2
    OTHER_AC = 3
    BASE_AC = 4
    PASSIVE_PERCEPTION = 5
    NAME = 8
    NOTES = 9
    DAMAGE_BONUS = 10
    ATTACK_BONUS = 12
    ATTACK = 13
    OFF_HAND = 18
    SILVER = 20
    ADAMANTINE = 21
    WEIGHT = 22
    SKILL = 23
    SKILL_BONUS = 24
    SKILL_MAGIC = 25
    SKILL_TRAINING = 26
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    SAVE = 38
    SAVE_BONUS = 39
    SAVE_MAGIC = 40
    SAVE_TRAINING = 41
    CREATURE_AC = 42
    CREATURE_HIT_POINTS = 43


class Export:
    def __init__(self, root: Node) -> None:
        self.infusions = root["ddb"]["infusions"]
        """The site keeps them apart. Some tools fetch them, and save them beside the character."""
        for name in _WRAPPERS * 2:
            root = root[name] if not root["classes"] and root[name] else root
        self.root = root
        self.classes = sorted(root["classes"], key=lambda each: not each["isStartingClass"])
        if not self.classes or not root["stats"]:
            raise RulesError("this D&D Beyond file has no character with a class and scores")
        self.is_of_2024 = any(map(is_class_of_2024, self.classes))
        self.unread: list[str] = []
        self.counted: list[Modifier] = []
        """Those of the features that the character has reached. Items keep their own."""
        self._parts = 0
        self._typed = {
            (each["typeId"].number, each["valueId"].text): each["value"]
            for each in root["characterValues"]
        }
        self._lists: dict[str, dict[Owner, list[Node]]] = {}
        for name in ("modifiers", "actions", "options"):
            self._lists[name] = {}
            for group in _GROUPS:
                for each in root[name][group]:
                    type = each["componentTypeId"].number
                    is_option = type in _OPTION_TYPES if type else None
                    owner = Owner(group, each["componentId"].text, is_option)
                    self._lists[name].setdefault(owner, []).append(each)

    def take(self, name: str, owner: Owner) -> list[Node]:
        """Its "modifiers", "actions" or "options". Each is given out once."""
        lists = self._lists[name]
        taken = lists.pop(owner, []) + lists.pop(owner._replace(is_option=None), [])
        self.count(1 + len(taken))
        return taken

    def left(self, name: str) -> Iterator[Owner]:
        return iter(list(self._lists[name]))

    def count(self, parts: int = 1) -> None:
        self._parts += parts
        if self._parts > _MOST_PARTS:
            raise RulesError(f"the character has more than the limit of {_MOST_PARTS:,} parts")

    def typed(self, what: Typed, of: object = "") -> Node:
        return self._typed.get((what, str(of)), Node())

    def differs(self, definition: Node) -> bool:
        """Whether it is homebrew, or of the other edition than the character's classes."""
        return bool(definition["isHomebrew"]) or codes.is_of_2024(definition) != self.is_of_2024


def is_class_of_2024(levels: Node) -> bool:
    """Each class of those rules starts with its "Core ... Traits"."""
    names = (codes.name_of(each["definition"]) for each in levels["classFeatures"])
    is_core = any(name.startswith("Core ") and name.endswith(" Traits") for name in names)
    return is_core or codes.is_of_2024(levels["definition"])
