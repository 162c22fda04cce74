"""What every reader does to a file's lists, numbers and texts."""

import re

from gambeson_rules.character.values import MAX_ENTRIES
from gambeson_rules.errors import RulesError

LONGEST_NAME = 200
LOOKS = ("gender", "age", "height", "weight", "eyes", "hair", "skin", "faith")
ROUNDS = {"turn": 1, "round": 1, "minute": 10, "hour": 600, "day": 14_400}
_BONDS = {"familiar": "familiar", "eidolon": "eidolon", "mount": "mount", "companion": "animal"}
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:\.\d{1,6})?")
_ADDRESS = re.compile(r"""(?i)\b(?:https?://|www\.)[^\s<>"\]}]*""")


def check_length(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise RulesError(f"a list has more than the limit of {MAX_ENTRIES:,} entries")


def bond_named(words: str) -> str:
    """The game's key for what a program calls an "Arcane Familiar" or a "Special Mount"."""
    return next((bond for word, bond in _BONDS.items() if word in words.lower()), "")


def spell_aliases(name: str) -> tuple[str, ...]:
    """The open rules have "Tiny Hut" without its wizard's name."""
    return (found[1],) if (found := re.fullmatch(r"\w+['’]s (.+)", name)) else ()


def leading_number(text: str) -> float:
    found = _NUMBER.match(text)
    return float(found[0]) if found else 0


def without_addresses(text: str) -> str:
    """A web address may name a player or her campaign. The markup around it stays whole."""
    return _ADDRESS.sub("", text) if "://" in text or "www." in text.lower() else text
