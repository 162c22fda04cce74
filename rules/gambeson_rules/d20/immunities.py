"""What a target's immunities say besides types of damage."""

import re
from enum import StrEnum
from functools import lru_cache

from gambeson_rules.upkeep.health import words_of


class Immunity(StrEnum):
    """Each value is how a target's immunities spell it."""

    CRITICAL_HITS = "critical hits"
    PRECISION = "precision damage"
    FLANKING = "flanking"
    NONLETHAL = "nonlethal"
    MAGIC = "magic"
    """As a golem's, which stops the spells that allow spell resistance."""
    INCORPOREAL = "nonmagical attacks (incorporeal)"


_TELLING_WORDS = {
    Immunity.CRITICAL_HITS: {"critical", "criticals", "crits"},
    Immunity.PRECISION: {"precision", "sneak"},
    Immunity.FLANKING: {"flanking"},
    Immunity.NONLETHAL: {"nonlethal"},
    Immunity.INCORPOREAL: {"incorporeal"},
}
_ALL_MAGIC = re.compile(r"(?i)(?:^|[,;]| and )\s*(?:magic|spells)\s*(?:$|[,;]| and )")
"""The word stands alone, so that "magic missile" is not taken for it."""


@lru_cache(maxsize=64)
def immunities_in(text: str) -> frozenset[Immunity]:
    words = words_of(text)
    found = {each for each, telling in _TELLING_WORDS.items() if words & telling}
    return frozenset(found | ({Immunity.MAGIC} if _ALL_MAGIC.search(text) else set()))
