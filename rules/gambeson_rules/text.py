"""Names and numbers as people type them, and as they like to read them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from gambeson_rules.errors import RulesError

T = TypeVar("T")

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-") | {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "\u200b": ""}
)
_GAPS = re.compile(r"[\s_-]+")
_DIGITS = r"[1-9]\d{0,2}(?:[,\s]\d{3}){1,5}|\d{1,18}"


def plain_signs(text: str) -> str:
    """`text` with printed dashes and operators turned into the ones on a keyboard."""
    return text if text.isascii() else text.translate(_PLAIN_SIGNS)


def undirected(name: str) -> str:
    """Removes the controls that reverse all that follows, which make "+12" read "21+"."""
    return name if name.isascii() else re.sub("[\u202a-\u202e\u2066-\u2069]", "", name)


@lru_cache(maxsize=32_768)
def key(name: str) -> str:
    """What two spellings of a name share, whatever their letter case, spaces and dashes."""
    if not name.isascii():  # macOS writes an accent apart from its letter
        name = unicodedata.normalize("NFKC", plain_signs(undirected(name)))
    return _GAPS.sub("_", name.strip().casefold())


def holding(words: Iterable[str], among: Iterable[T], text_of: Callable[[T], str]) -> list[T]:
    """Keeps what has every word in its text. Each word narrows the search for the next."""
    found = list(among)
    for word in filter(None, words):
        found = [each for each in found if word in text_of(each)]
    return found


def quoted(value: object) -> str:
    """A player's text, cut short enough for a message."""
    text = str(value)[:61].encode(errors="replace").decode()
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}…"'


def unknown(what: str, name: object, valid: Iterable[str]) -> RulesError:
    """The error for a name that is not among `valid`; it offers the nearest one."""
    from difflib import get_close_matches

    spellings = {key(each): each for each in valid}
    nearest = get_close_matches(key(str(name)[:100]), spellings, n=1, cutoff=0)
    advice = f"the nearest is {quoted(spellings[nearest[0]])}" if nearest else "there are none"
    return RulesError(f"unknown {what} {quoted(name)}; {advice}")


def pick(what: str, name: object, valid: Iterable[str]) -> str:
    """The one of `valid` that `name` spells."""
    names = tuple(valid)
    if name in names:
        return str(name)
    wanted = key(str(name))
    for each in names:
        if key(each) == wanted:
            return each
    raise unknown(what, name, names)


def whole_number(value: object) -> int:
    """An integer from a JSON number or from typed text such as "+3", "− 1" or "1,250"."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if match := re.fullmatch(rf"([+-]?)\s*({_DIGITS})", plain_signs(str(value)).strip()):
        return int(match[1] + re.sub(r"\D", "", match[2]))
    raise RulesError("needs a whole number" + (f", not {quoted(value)}" if value != "" else ""))


def summed(text: str) -> int:
    """What a running total such as "63 + 20 - 5" comes to."""
    return sum(map(whole_number, re.split(r"(?<=\d)\s*(?=[+-])", plain_signs(text), maxsplit=50)))


def listed(text: str) -> list[str]:
    """The parts of a typed list such as "60/120/240" or "11, 5"."""
    return re.findall(r"[^\s,;/]+", text)


def spaced(word: object) -> str:
    """Writes a key such as `cold_iron` as words."""
    return str(word).replace("_", " ")


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def without_shared_prefix(names: Iterable[str]) -> list[str]:
    """In a list of nothing but hexes, "Hex: cackle" is "Cackle"."""
    whole = list(names)
    parts = [each.partition(": ") for each in whole]
    is_shared = len({prefix for prefix, _, _ in parts}) == 1 and all(rest for _, _, rest in parts)
    return [capitalized(rest) for _, _, rest in parts] if is_shared else whole


def signed(number: int) -> str:
    return f"{number:+d}"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def in_a_list(words: Iterable[str], last: str = "and") -> str:
    """Such as "Climb, Ride and Swim"."""
    *others, final = [*words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
