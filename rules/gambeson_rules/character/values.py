"""The kinds of value that fields hold. Each accepts what a player would type for it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any

from pydantic_core import CoreSchema, core_schema

from gambeson_rules.character.model import respelled
from gambeson_rules.dice.expression import in_range
from gambeson_rules.dice.parser import parse
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, listed, pick, plain_signs, quoted, undirected, whole_number

MAX_ENTRIES = 5_000
_LONGEST_PHRASE = 200
ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
_ABILITY_KEYS = {key(name): code for code, name in ABILITIES.items()}
CREATURE_TYPES = (
    *("aberration", "animal", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "magical beast", "monstrosity", "monstrous humanoid", "humanoid", "ooze"),
    *("outsider", "plant", "undead", "vermin"),
)
SIZES = (
    *("fine", "diminutive", "tiny", "small", "medium"),
    *("large", "huge", "gargantuan", "colossal"),
)


class _Validator:
    """Pydantic's own validators read their function's signature anew for each field."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self._read = read


class ReadBy(_Validator):
    """A function that checks a value in full."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._read)


class Before(_Validator):
    """A function that prepares a value for its type's own check."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._read, handler(source))


class After(_Validator):
    """A function that checks or tidies a value which has passed its type's own check."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._read, handler(source))


def _blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def whole(least: int | None = None, most: int | None = None, *, blank: Any = ...) -> Any:
    """A whole number in a range; an empty field means `blank`, where that is given."""

    def read(value: Any) -> Any:
        if blank is not ... and _blank(value):
            return blank
        number = in_range(whole_number(value))
        if least is not None and number < least:
            raise RulesError(f"cannot be less than {least:,}")
        if most is not None and number > most:
            raise RulesError(f"cannot be more than {most:,}")
        return number

    return ReadBy(read)


def one_of(what: str, names: Iterable[str], *, optional: bool = False) -> Any:
    return ReadBy(lambda v: None if optional and _blank(v) else pick(what, v, names))


def ability(name: Any) -> str:
    """The game checks it. The usual six may also be written out in full."""
    return _ABILITY_KEYS.get(key(str(name)), key(str(name)))


def keyed(spell: Callable[[Any], str] = key) -> Any:
    """A table whose keys match in any spelling."""
    return Before(lambda v: respelled(v, spell) if isinstance(short(v), dict) else v)


def short(value: Any) -> Any:
    if isinstance(value, list | tuple | dict) and len(value) > MAX_ENTRIES:
        raise RulesError(f"has more than the limit of {MAX_ENTRIES:,} entries")
    return value


class Short:
    """A list within the limit. Only its first fault is reported, so no others are looked for."""

    @staticmethod
    def __get_pydantic_core_schema__(source: Any, handler: Any) -> CoreSchema:
        entries = handler(source) | {"fail_fast": True}
        return core_schema.no_info_before_validator_function(short, entries)


def _numbers(value: Any) -> Any:
    if isinstance(value, str):
        return short(listed(re.sub(r"(?i)f(ee)?t\.?|'", " ", value)))
    return () if value is None else [value] if type(value) is int else short(value)


def _words(value: Any) -> Any:
    if isinstance(value, str):
        return [word for word in short(value.split(",")) if word.strip()]
    return short(value)


def _number_or_text(value: Any) -> int | str:
    if type(value) is int:
        return in_range(value)
    if isinstance(value, str) and re.fullmatch(r"[\s+-]*\d+\s*%\s*", value):
        value = value.replace("%", "")
    if isinstance(value, str) and not re.fullmatch(r"\s*[+-]?\s*\d{1,18}\s*", plain_signs(value)):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):  # it could not be saved
            raise RulesError("holds something that is not a character")
        return value.strip()
    return in_range(whole_number(value))


def _formula(value: Any) -> int | str:
    if isinstance(value, str):
        return _typed_formula(value)
    return "" if value is None else _number_or_text(value)


@lru_cache(maxsize=4096)
def _typed_formula(text: str) -> int | str:
    formula = _number_or_text(text)
    if formula and isinstance(formula, str):
        try:
            parse(formula)
        except RulesError as error:
            formula = _number_or_text(_in_words(formula, error))
    return formula


def _in_words(text: str, error: RulesError) -> str:
    from gambeson_rules.dice.wording import from_words

    with suppress(RulesError):
        if len(text) <= _LONGEST_PHRASE:
            parse(formula := from_words(text))
            return formula
    raise error


def _setting(value: Any) -> bool | int | str:
    return value if isinstance(value, bool) else _number_or_text(value)


def target_name(value: Any) -> str:
    """The part after a dot keeps its spelling, since it can be a name of the player's own."""
    if not isinstance(value, str):
        raise RulesError(f"needs a name, not {quoted(value)}")
    return _typed_target(value)


@lru_cache(maxsize=4096)
def _typed_target(text: str) -> str:
    family, dot, member = re.sub("[.:]", ".", undirected(text), count=1).partition(".")
    if not dot and key(text) in _ABILITY_KEYS:
        return _ABILITY_KEYS[key(text)]
    return key(family) + dot + member.strip()


Name = Annotated[str, After(undirected)]
Whole = Annotated[int, whole()]
Bonus = Annotated[int, whole(blank=0)]
Count = Annotated[int, whole(0, blank=0)]
MaybeWhole = Annotated[int | None, whole(blank=None)]
MaybeCount = Annotated[int | None, whole(0, blank=None)]
Numbers = Annotated[tuple[Annotated[int, whole(0)], ...], Before(_numbers)]
Word = Annotated[str, Before(lambda v: key(v) if isinstance(v, str) else v)]
"""One of the game's own words; the game checks it."""
Words = Annotated[tuple[Word, ...], Before(_words)]
Target = Annotated[str, Before(target_name)]
MaybeAbility = Annotated[str | None, ReadBy(lambda v: None if _blank(v) else ability(v))]
Formula = Annotated[int | str, ReadBy(_formula)]
"""A number, or text holding dice or a formula; empty text means that there is none."""
Setting = Annotated[bool | int | str, ReadBy(_setting)]
Switches = Annotated[dict[str, bool], keyed()]


def _rising(distances: tuple[int, ...]) -> tuple[int, ...]:
    if 0 in distances or list(distances) != sorted(distances):
        raise RulesError("needs distances above 0, the nearest first")
    return distances


Distances = Annotated[Numbers, After(_rising)]
