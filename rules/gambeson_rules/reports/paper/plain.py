"""A player's text, without the characters that no page can show."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffc\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def lines_of(text: str) -> list[str]:
    """Line breaks are kept, and any run of blank lines becomes one."""
    joined = "\n".join(map(one_line, text.splitlines())).strip()
    return re.sub(r"\n{3,}", "\n\n", joined).splitlines()
