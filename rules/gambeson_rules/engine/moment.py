"""What is true of one roll, besides the character who makes it."""

from collections.abc import Iterable
from typing import NamedTuple

from gambeson_rules.engine.bars import Bar
from gambeson_rules.text import key

RUN_DAMAGE = "run_damage"
"""The flag that makes `Moment.run` matter."""


class Moment(NamedTuple):
    situations: frozenset[str] = frozenset()
    """The keys of what the player has ticked."""
    slot_level: int = 0
    """The level of the spell slot that is being spent."""
    distance: int | None = None
    has_hit: bool = False
    """Whether an earlier attack of this turn has hit."""
    has_attacked: bool = False
    """Whether an earlier attack of this roll has ended what lasts for one attack."""
    run: int = 0
    """The hits in a row that have come just before this attack."""
    delivered: int = 0
    """The hits of this turn that a spell held in the weapon has already ridden on."""
    used_up: frozenset[str] = frozenset()
    """The keys of the entries whose bonus to a first hit an earlier roll has had."""
    bars: tuple[Bar, ...] = ()
    """What counts for nothing against the target."""
    presumes_conscious: bool = False
    """Set while consciousness is being worked out, since that cannot depend on itself."""
    is_out_cold: bool = False
    """Whether its wounds have taken the character's senses."""

    @staticmethod
    def ticking(situations: Iterable[str]) -> "Moment":
        return Moment(frozenset(map(key, situations)))


AT_REST = Moment()
