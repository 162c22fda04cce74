"""Undoing what web pages and PDFs do to text."""

import re
import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒\u2015", "-")
    | dict.fromkeys("\u2018’", "'")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff")
    | {"×": "x", "\u2044": "/"}
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff]")
_BROKEN_WORD = re.compile(r"(?<=[^\W_][-/])\n")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")


def cleaned(text: str) -> str:
    """Plain characters, single spaces, no empty lines, and no line break inside a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("\u00ad\n", "")).translate(_PLAIN)
    lines = (" ".join(line.split()) for line in _CONTROLS.sub(" ", text).splitlines())
    return _BROKEN_WORD.sub("", "\n".join(filter(None, lines)))


def without_thousands(text: str) -> str:
    return _THOUSANDS.sub("", text)
