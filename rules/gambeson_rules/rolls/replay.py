"""Throwing a swing again with the faces that it has shown, so that only new dice are rolled."""

from collections import defaultdict, deque
from collections.abc import Collection

from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.roller import Pool
from gambeson_rules.rolls.resolve import Throw

Die = tuple[Pool, int]
"""One die of a throw, by its place in its pool."""


class Replay:
    """The faces that a throw has shown, by the size of die, and then fresh ones."""

    def __init__(
        self, throw: Throw, fresh: Faces, again: Collection[Die] = (), repeated: int = 0
    ) -> None:
        """The dice in `again` are thrown afresh. The first `repeated` pools of damage are
        followed by as many new ones.
        """
        self._fresh = fresh
        self._shown: dict[int, deque[int | None]] = defaultdict(deque)
        second = throw.confirmation
        confirming = (second.die, second.bonus_dice) if second else ()
        contested = (die for _, each in throw.contests for die in (each.die, each.bonus_dice))
        to_hit = (throw.die, throw.bonus_dice, throw.veil, *confirming, *contested)
        damage = throw.damage_roll.pools if throw.damage_roll else []
        more = throw.critical_roll.pools if throw.critical_roll else []
        for pool in (*(p for each in to_hit if each for p in each.pools), *damage[:repeated]):
            self._keep(pool, again)
        for pool in damage[:repeated]:
            self._shown[pool.dice.sides].extend([None] * pool.dice.count)
        for pool in (*damage[repeated:], *more):
            self._keep(pool, again)

    def _keep(self, pool: Pool, again: Collection[Die]) -> None:
        faces = (None if (pool, at) in again else face for at, face in enumerate(pool.faces))
        self._shown[pool.dice.sides].extend(faces)

    def draw(self, count: int, sides: int) -> list[int]:
        shown = self._shown[sides]
        kept = [shown.popleft() if shown else None for _ in range(count)]
        fresh = iter(self._fresh.draw(kept.count(None), sides) if None in kept else ())
        return [next(fresh) if face is None else face for face in kept]


def poor_dice(throw: Throw) -> list[Die]:
    """The damage dice that fell below their average, those with the most to gain first."""
    pools = throw.damage_roll.pools if throw.damage_roll else []
    gains = {(p, at): p.dice.sides + 1 - 2 * face for p in pools for at, face in enumerate(p.faces)}
    return sorted((die for die in gains if gains[die] > 0), key=lambda die: -gains[die])


def lowest_to_hit(throw: Throw) -> Die:
    """Finds the lowest of the dice that decided it. With advantage there are two."""
    pool = throw.die.pools[0]
    standing = (at for at in range(len(pool.faces)) if pool.fates.get(at) != "rerolled")
    return pool, min(standing, key=pool.faces.__getitem__)
