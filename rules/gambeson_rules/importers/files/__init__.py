"""Telling which program wrote a file, from its content alone, and reading it into records.

These files come from strangers. A reader never runs what a file holds, follows an address in it,
or keeps what it says of other people.
"""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.record import Record
from gambeson_rules.text import in_a_list

MAX_BYTES = 50_000_000
MAX_CHARACTERS = 100
_HEAD = 2_000
_PRIVATE = "this holds no character. On D&D Beyond, set yours to Public and save the page again"
Beside = Callable[[str], bytes]
"""Reads the file of this name in the same folder, or raises a `RulesError`."""


class Format(NamedTuple):
    title: str
    sign: bytes
    """A pattern for the start of the file, after any byte order mark and blank lines."""
    reader: str
    """The module of this package whose `read` turns the bytes into a list of records."""
    holds: bytes = b""
    """What the file has somewhere, where its start is like another format's."""
    has_followers: bool = False
    """Its companions are in files of their own, so its `read` also takes a `Beside`."""


FORMATS: tuple[Format, ...] = (
    Format("Hero Lab's portfolios", rb"PK\x03\x04", "herolab"),
    Format(
        "Hero Lab's XML", rb"<\?xml|<!DOCTYPE document|<document\b", "herolab", holds=b"<document"
    ),
    Format("PCGen's characters", rb"(?:#[^\n]*\n\s*)*PCGVERSION:", "pcgen", has_followers=True),
    Format("D&D Beyond's PDF export", rb"%PDF-", "beyond.pdf"),
    Format("its character JSON", rb"\{", "beyond.character", holds=b'"bonusStats"'),
    Format("actors of Foundry's dnd5e", rb"\{", "foundry", holds=b'"items"'),
)


class UnknownFile(RulesError):
    def __init__(self, why: str = "this is no file that Gambeson can import") -> None:
        titles = [*(each.title for each in FORMATS), "3.5, Pathfinder and 5e stat blocks as text"]
        super().__init__(f"{why}. It reads {in_a_list(titles)}")


def format_of(data: bytes) -> Format | None:
    """None for a stat block, and for what is unknown."""
    head = data[:_HEAD].removeprefix(b"\xef\xbb\xbf").lstrip()
    alike = (each for each in FORMATS if re.match(each.sign, head, re.DOTALL))
    return next((each for each in alike if each.holds in data), None)


def read_file(data: bytes, beside: Beside = lambda _: b"") -> list[Record]:
    """Its characters in the file's order. A minion is in its master's record."""
    if len(data) > MAX_BYTES:
        raise RulesError("the file is larger than the limit of 50 MB")
    if format := format_of(data):
        read = import_module(f"{__name__}.{format.reader}").read
        records: list[Record] = read(data, beside) if format.has_followers else read(data)
        check_count(len(records))
        return records
    from gambeson_rules.importers.statblock import NotABlock, read_block

    try:
        return [read_block(block_text(data))]
    except NotABlock as error:
        raise UnknownFile(_PRIVATE if b'"success"' in data[:_HEAD] else error.cause) from None


def check_count(characters: int) -> None:
    """A reader that can count its characters first asks before it reads them."""
    if not characters:
        raise RulesError("the file holds no character")
    if characters > MAX_CHARACTERS:
        raise RulesError(f"the file holds more than the limit of {MAX_CHARACTERS} characters")


def block_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise UnknownFile(
            "this is not UTF-8 text: if an editor such as Notepad saved it, save it as UTF-8"
        ) from None
