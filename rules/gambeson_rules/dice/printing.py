"""A roll in words."""

from gambeson_rules.dice.expression import written
from gambeson_rules.dice.roller import Pool, Roll


def show_faces(pool: Pool) -> str:
    """Such as "6, 1 dropped, 1 as 2"."""
    words = []
    for position, face in enumerate(pool.faces):
        worth = pool.worth(position)
        word = str(face) if worth in (face, None) else f"{face} as {worth}"
        words.append(f"{word} {pool.fates[position]}" if position in pool.fates else word)
    return ", ".join(words)


def show_roll(roll: Roll) -> str:
    """The expression with each pool's faces, such as "2d6 (5, 2) + 3"."""
    pools = iter(roll.pools)
    return written(roll.expression, lambda dice: f"{dice} ({show_faces(next(pools))})", " ")
