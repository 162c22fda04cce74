"""What a card holds. The window and paper both show it."""

from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import NamedTuple

from gambeson_rules.engine.explaining import Row


class Fact(NamedTuple):
    label: str
    text: str


class KeyFact(Fact):
    """Paper has room for only these facts."""


class Block(NamedTuple):
    """Rows under a heading."""

    title: str
    rows: Sequence[Row]


class ForYou(Block):
    """What an entry does with this character's numbers."""


class Card(NamedTuple):
    title: str
    kind: str = ""
    """What it is and where it is from, such as "Level 3 evocation · Core Rulebook"."""
    tiles: Sequence[Fact] = ()
    """The few figures that are shown large."""
    summary: str = ""
    facts: Sequence[Fact] = ()
    blocks: Sequence[Block] = ()
    notes: str = ""
    """The player wrote these."""

    @property
    def text(self) -> str:
        """All of it, as one would paste it into a chat."""
        facts = (f"{label}: {text}" for label, text in (*self.tiles, *self.facts))
        lines = [self.title, self.kind, self.summary, *facts]
        for title, rows in self.blocks:
            lines += [title, *(" ".join(filter(None, row[:3])) for row in rows)]
        return "\n".join(filter(None, (*lines, self.notes)))

    @property
    def rows(self) -> list[Row]:
        """The card as plain rows, of which the first is its title."""
        facts = " · ".join(f"{label}: {text}" for label, text in self.facts)
        rows = [Row("", self.title, tone="total"), Row("", "", self.kind)]
        rows += [*_paragraphs(self.summary), Row("", "", facts)]
        for title, given in self.blocks:
            rows += [Row("", title, tone="aside"), *given]
        return [each for each in (*rows, *_paragraphs(self.notes)) if each.text or each.note]

    def reworded(self, word: Callable[[str], str]) -> "Card":
        """Applies `word` to all the text that the player did not write."""

        def reworded(row: Row) -> Row:
            return row._replace(text=word(row.text), note=word(row.note))

        return self._replace(
            tiles=[Fact(label, word(text)) for label, text in self.tiles],
            summary=word(self.summary),
            facts=[e._replace(label=word(e.label), text=word(e.text)) for e in self.facts],
            blocks=[each._replace(rows=list(map(reworded, each.rows))) for each in self.blocks],
        )


def _paragraphs(text: str) -> list[Row]:
    """Cuts the text into pieces that one row can show."""
    return [Row("", part) for line in text.splitlines()[:500] for part in wrap(line, 500)]


def facts_of(*pairs: tuple[str, object]) -> list[Fact]:
    """A pair whose text is empty is left out."""
    return [e if isinstance(e, Fact) else Fact(e[0], str(e[1])) for e in pairs if e[1]]


def blocks_of(*pairs: tuple[str, Sequence[Row]]) -> list[Block]:
    return [Block(title, rows) for title, rows in pairs if rows]


def for_you(rows: Sequence[Row]) -> list[Block]:
    return [ForYou("For you", rows)] if rows else []


def with_sign(amount: int) -> str:
    """Uses the printed minus sign, which cannot be taken for a hyphen in a sentence."""
    return f"{amount:+d}".replace("-", "−")
