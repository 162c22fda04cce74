"""An alignment as a player types it: in words, or by its initials."""

from gambeson_rules.text import key

_SIDES = {"l": "lawful", "c": "chaotic", "n": "neutral", "g": "good", "e": "evil"}


def sides_of(alignment: str) -> set[str]:
    """Both "LG" and "Lawful good" are lawful and good."""
    words = key(alignment).split("_")
    initials = (word for word in words if len(word) <= 2 and set(word) <= _SIDES.keys())
    return {*words, *(_SIDES[letter] for word in initials for letter in word)}


def rules_out(alignment: str, side: str) -> bool:
    """Whether it is known not to be "good" or "evil". "Any chaotic" could be either."""
    sides = sides_of(alignment)
    is_told = sides & ({"good", "evil"} if "any" in sides else {"good", "evil", "neutral"})
    return bool(is_told) and sides.isdisjoint({side, "non"})
