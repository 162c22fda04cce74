"""Pasted text to a `Record`. The game and the layout are told from the labels."""

import re

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.record import Record

MAX_BYTES = 200_000
_EDITIONS = {each.game: each for each in (SRD5, SRD52)}
_ONCE_A_BLOCK = (r"hit dice:? \d", r"base atk [-+]\d", r"(?:hit points|hp):? \d+ \(\d+d")


class NotABlock(RulesError):
    """The text has no layout that is known."""


def read_block(text: str, game: str = "") -> Record:
    """The editions of 5e share their monsters, so either's block is read for the `game` given."""
    record = _read(text)
    if record.conventions.game in _EDITIONS and game in _EDITIONS:
        record.conventions = _EDITIONS[game]
    return record


def _read(text: str) -> Record:
    # Other programs' readers borrow from this package, and need none of these.
    from gambeson_rules.importers.statblock import obsidian
    from gambeson_rules.importers.statblock.cleaning import cleaned
    from gambeson_rules.importers.statblock.fields import evenly_spaced
    from gambeson_rules.importers.statblock.layouts import LAYOUTS

    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise RulesError("the text is larger than the limit of 200 kB for a stat block")
    if obsidian.SIGN.search(text):
        return obsidian.read(text)
    text = cleaned(text)
    lower = evenly_spaced(text).lower()
    if any(len(re.findall(f"^{label}", lower, re.MULTILINE)) > 1 for label in _ONCE_A_BLOCK):
        raise RulesError("this holds more than one stat block: give them one at a time")
    for signs, read in LAYOUTS:
        if all(re.search(sign.replace(" ", r"\s"), lower, re.MULTILINE) for sign in signs):
            return read(text)
    raise NotABlock(
        "this is not a stat block of 3.5, Pathfinder or 5e: "
        + ("it has no Armor Class, Hit Dice or ability scores" if text else "there is no text")
    )
