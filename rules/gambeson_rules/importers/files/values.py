"""What every reader does to a file's lists, numbers and texts."""

import re

from gambeson_rules.character.values import MAX_ENTRIES
from gambeson_rules.errors import RulesError

LONGEST_NAME = 200
LOOKS = ("gender", "age", "height", "weight", "eyes", "hair", "skin", "faith")
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{1,6})?")
_ADDRESS = re.compile(r"""(?i)\b(?:https?://|www\.)[^\s<>"\]}]*""")


def check_length(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise RulesError(f"a list has more than the limit of {MAX_ENTRIES:,} entries")


def leading_number(text: str) -> float:
    found = _NUMBER.match(text)
    return float(found[0]) if found else 0


def without_addresses(text: str) -> str:
    """A web address may name a player or her campaign. The markup around it stays whole."""
    return _ADDRESS.sub("", text) if "://" in text or "www." in text.lower() else text
