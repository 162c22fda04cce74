"""What size does to rolls and to damage dice."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from gambeson_rules.character.values import SIZES
from gambeson_rules.dice.algebra import unlabeled, with_dice_changed
from gambeson_rules.dice.expression import Dice
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.standard_stats import SIZE_MODIFIERS, size_of
from gambeson_rules.engine.tally import Line, line

_LADDER = [
    (1, 1),
    (1, 2),
    (1, 3),
    (1, 4),
    (1, 6),
    (1, 8),
    (2, 6),
    (3, 6),
    (4, 6),
    (6, 6),
    (8, 6),
    (12, 6),
]
_D8_LADDER = [(1, 10), (2, 8), (3, 8), (4, 8), (6, 8), (8, 8), (12, 8)]
_LARGER = {
    **dict(pairwise(_LADDER)),
    **dict(pairwise(_D8_LADDER)),
    (2, 4): (2, 6),
    (1, 12): (3, 6),
    (2, 10): (4, 8),
}
_SMALLER = {
    **dict(pairwise(reversed(_LADDER))),
    **dict(pairwise(reversed(_D8_LADDER))),
    (2, 4): (1, 6),
    (1, 10): (1, 8),
    (1, 12): (1, 10),
    (2, 6): (1, 10),
    (2, 8): (2, 6),
    (2, 10): (2, 8),
}


def steps_above(size: str, hero: Hero) -> int:
    return SIZES.index(size_of(hero)) - SIZES.index(size)


def size_line(hero: Hero, value: int) -> list[Line]:
    return [line(f"{size_of(hero).capitalize()} size", value)] if value else []


def size_modifier(hero: Hero) -> list[Line]:
    """The modifier to attacks and AC is untyped here, so that a spell's size bonus adds."""
    return size_line(hero, SIZE_MODIFIERS[size_of(hero)])


def resized(damage: Line, steps: int) -> Line:
    """A weapon's damage for a wielder `steps` sizes larger. Only its first dice grow."""
    if not steps or not damage.offered_dice:
        return damage
    head, *rest = damage.offered_dice
    if not isinstance(first := unlabeled(head), Dice):
        return damage
    pair, table = (first.count, first.sides), _LARGER if steps > 0 else _SMALLER
    for _ in range(abs(steps)):
        pair = table.get(pair, pair)
    dice = (with_dice_changed(head, partial(replace, count=pair[0], sides=pair[1])), *rest)
    source = f"{damage.source} ({first}, sized {'up' if steps > 0 else 'down'})"
    return damage._replace(source=source, offered_dice=dice, dice=dice if damage.dice else ())
