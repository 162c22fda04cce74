"""Printing for people and for scripts."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def print_json(content: Any) -> None:
    print(json.dumps(content))


def printable(text: str) -> str:
    """A name from someone's file must not steer the terminal."""
    return text.translate(_CONTROLS)


def print_table(rows: Sequence[Sequence[str]], align: str, indent: str = "  ") -> None:
    """`align` has a < or a > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=False)
        )
        print(printable(indent + "  ".join(cells)).rstrip())


def print_rows(rows: Iterable[tuple[str, str, str, str]], indent: str = "  ") -> None:
    """Rows of a report: figure, text, note and tone. A heading is not indented."""
    for figure, text, note, tone in rows:
        figure = figure.replace("–", "--").rjust(0 if tone in ("total", "good", "bad") else 6)
        print(printable(f"{indent}{figure}  {text}" + (f"  [{note}]" if note else "")))
