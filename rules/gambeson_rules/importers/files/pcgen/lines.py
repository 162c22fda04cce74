"""A `.pcg` file's lines, such as `SKILL:Heal|CLASSBOUGHT:[CLASS:Cleric|RANKS:3.0]`."""

import re
from collections import defaultdict
from functools import cached_property

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files.values import (
    LONGEST_NAME,
    check_length,
    leading_number,
    without_addresses,
)

MAX_LINES = 20_000
MAX_MARKS = 300_000
_ESCAPES = {
    "nl": "\n",
    "cr": "",
    "lf": "\n",
    "colon": ":",
    "pipe": "|",
    "lbracket": "[",
    "rbracket": "]",
    "amp": "&",
}
_ESCAPE = re.compile(f"&({'|'.join(_ESCAPES)});")
_MARK = re.compile(r"[][|]")


class Tag:
    """`NAME:value`, followed by more tags. A value in brackets is itself a tag."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        parts, depth, start = [], 0, 0
        for mark in _MARK.finditer(self._text):
            depth = max(0, depth + (mark[0] == "[") - (mark[0] == "]"))
            if mark[0] == "|" and not depth:
                parts.append(self._text[start : mark.start()])
                start = mark.end()
        pairs = (each.partition(":") for each in (*parts, self._text[start:]))
        return [(name, value) for name, _, value in pairs]

    @property
    def value(self) -> str:
        """The first tag's, which is a name."""
        return self.text[:LONGEST_NAME]

    @property
    def text(self) -> str:
        return _unescaped(self._pairs[0][1])

    def all(self, name: str) -> list[str]:
        return [_unescaped(value) for each, value in self._pairs if each == name]

    def get(self, name: str) -> str:
        """The last, since an ability's line says TYPE twice and means the second."""
        return (self.all(name) or [""])[-1]

    def amount(self, name: str) -> float:
        return max(0, leading_number(self.get(name)))

    def inner(self, name: str) -> list["Tag"]:
        return [Tag(value[1:-1]) for each, value in self._pairs if each == name]


class Lines:
    def __init__(self, data: bytes) -> None:
        if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
            raise RulesError(f"the file has more than the limit of {MAX_LINES:,} lines")
        if sum(map(data.count, (b"|", b"[", b"]", b"&", b","))) > MAX_MARKS:
            raise RulesError(f"the file has more than the limit of {MAX_MARKS:,} values")
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:  # older versions wrote in the system's encoding
            text = data.decode("cp1252", errors="replace")
        self._tags: dict[str, list[Tag]] = defaultdict(list)
        for line in re.split(r"[\r\n]+", text):
            self._tags[line.partition(":")[0].strip()].append(Tag(line.strip()))

    def all(self, name: str) -> list[Tag]:
        check_length(len(self._tags[name]))
        return self._tags[name]

    def get(self, name: str) -> str:
        return next((each.value for each in self._tags[name]), "")

    def text(self, name: str) -> str:
        return "\n".join(each.text for each in self.all(name))


def _unescaped(text: str) -> str:
    return without_addresses(_ESCAPE.sub(lambda found: _ESCAPES[found[1]], text)).strip()


def number(text: str) -> int:
    return int(leading_number(text))


def upright(name: str) -> str:
    """ "Light steel shield" for "Shield (Light/Steel)", and "Cloud giant" for "Giant ~ Cloud"."""
    head, bracket, tail = name[:LONGEST_NAME].replace(" ~ ", " (").partition(" (")
    if not bracket:
        return head
    return f"{re.sub(r'[()]', '', tail).replace('/', ' ')} {head}".capitalize()
