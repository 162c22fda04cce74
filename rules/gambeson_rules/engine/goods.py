"""How a game weighs and prices what a character owns."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from gambeson_rules.character.items import Item
from gambeson_rules.character.money import PLAIN, Currency

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero


class Goods(NamedTuple):
    """Each default is that of a game in which an item weighs and costs what it says."""

    weight_share: Callable[[Hero, Item], Fraction | int] = lambda hero, item: 1
    """How much of its listed weight an item has, for its size and material."""
    price: Callable[[Hero, Item, Fraction], Fraction | None] = lambda hero, item, listed: listed
    """It turns the listed price in gold into the item's as made, or None if there is none."""
    loads: Callable[[Hero], Mapping[str, int]] = lambda hero: {}
    """The least weight of each load that is a burden, by its name."""
    currency: Currency = PLAIN
