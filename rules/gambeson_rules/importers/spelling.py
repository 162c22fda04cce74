"""The catalogs spell as the books do, and a player may not."""

import re
from collections.abc import Mapping

_RESPELLINGS = {
    r"\b(arm|arb|cand|clam|col|fav|hon|rum|sav|splend|val|vap|vig)our": r"\1or",
    r"\b(def|off)ence": r"\1ense",
    r"\b(lit|mit|sab|scept|spect)re(?=s?\b)": r"\1er",
    r"(anal|hypnot|maxim|neutral|paral|pulver|special|stabil)([iy])s(?=e|ing|ation)": r"\1\2z",
    r"\b(jewel|marvel|travel)l": r"\1",
    r"\bgrey": "gray",
    r"\bmanoeuvre": "maneuver",
    r"\bmithril": "mithral",
    r" & ": " and ",
}
METAMAGIC = {
    "empowered": "empower spell",
    "enlarged": "enlarge spell",
    "extended": "extend spell",
    "heightened": "heighten spell",
    "maximized": "maximize spell",
    "quickened": "quicken spell",
    "silent": "silent spell",
    "still": "still spell",
    "stilled": "still spell",
    "bouncing": "bouncing spell",
    "dazing": "dazing spell",
    "intensified": "intensified spell",
    "reach": "reach spell",
    "rime": "rime spell",
    "selective": "selective spell",
    "toppling": "toppling spell",
    "widened": "widen spell",
}
"""By the word that a spell's name takes from it."""
CATALOG_WORDINGS = {
    r"Armor Proficiency \((\w+)\)": r"\1 Armor Proficiency",
    r".*Channel (?:Positive|Negative) Energy": "Channel energy",
}
"""Where the programs for 3.5 and Pathfinder name a thing otherwise than the books."""
_PLURALS = {"hooves": "hoof", "knives": "knife", "staves": "staff"}
_BRITISH = re.compile("|".join(_RESPELLINGS))


def american(words: str) -> str:
    """For words in lower case."""
    for british, usual in _RESPELLINGS.items() if _BRITISH.search(words) else ():
        words = re.sub(british, usual, words)
    return words


def singular(name: str) -> str:
    if not name.endswith("s"):
        return name
    head, space, last = name.rpartition(" ")
    if last in _PLURALS:
        return head + space + _PLURALS[last]
    return re.sub(r"(?:(?<=ch)|(?<=sh)|(?<=ss))es$|(?<![su])s$", "", name)


def reworded(name: str, wordings: Mapping[str, str]) -> tuple[str, ...]:
    """`name` in each wording whose pattern it fits."""
    found = ((re.fullmatch(pattern, name), wording) for pattern, wording in wordings.items())
    return tuple(match.expand(wording) for match, wording in found if match)


def joined_by_and(text: str) -> list[str]:
    """The three of "bite, claw and sting"."""
    return re.split(r",? and |, ?", text)
