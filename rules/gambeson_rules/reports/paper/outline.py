"""The parts of a sheet on paper. Every string is plain text, never markup."""

from typing import NamedTuple

from gambeson_rules.errors import RulesError
from gambeson_rules.reports.cards.card import Card

MOST_LETTERS = 3_000_000
MOST_BOXES = 40
"""A larger pool gets a line to write on."""


class Figure(NamedTuple):
    label: str
    text: str
    changes: bool = False
    """It changes in play, so it needs room to write."""


class Boxes(NamedTuple):
    """Something that runs out."""

    total: int
    left: int

    @property
    def ticks(self) -> list[bool]:
        """For each box, whether it is used; none if there would be too many."""
        boxes = range(self.total if self.total <= MOST_BOXES else 0)
        return [place < self.total - self.left for place in boxes]


class Column(NamedTuple):
    title: str = ""
    is_figure: bool = False


class Row(NamedTuple):
    cells: tuple[str, ...]
    """There is one for each column, and the first names the row."""
    note: str = ""
    on: bool | None = None
    """Whether it is equipped, trained or switched on, where that applies."""
    boxes: Boxes | None = None
    depth: int = 0
    """How many containers it is inside."""


class Table(NamedTuple):
    title: str
    columns: tuple[Column, ...]
    rows: list[Row]
    tick_means: str = ""


class Passage(NamedTuple):
    title: str
    text: str


class Outline(NamedTuple):
    name: str
    summary: str
    facts: list[Figure]
    portrait: str
    """It is encoded as in the character's file."""
    health: list[Figure]
    defenses: list[Figure]
    abilities: Table
    attacks: Table
    numbers: list[Table]
    """These have short rows, which are looked up during a turn."""
    lists: list[Table]
    """These list entries with their rules text."""
    story: list[Passage]
    spell_cards: list[Card]


def limit_length(outline: Outline) -> None:
    """Setting type takes far more memory than the text does."""
    if _letters(outline._replace(portrait="")) > MOST_LETTERS:
        raise RulesError(
            f"the sheet has more than the limit of {MOST_LETTERS:,} characters for paper: "
            "export it as Markdown"
        )


def _letters(part: object) -> int:
    if isinstance(part, list | tuple):
        return sum(map(_letters, part))
    return len(part) if isinstance(part, str) else 0
