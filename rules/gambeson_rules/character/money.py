"""Coins: reading them as people type them, and paying with change. Sums are in coppers."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from gambeson_rules.character.items import COINS, PLAIN_COIN
from gambeson_rules.errors import RulesError
from gambeson_rules.text import plain_signs, quoted

Coins = Mapping[str, int]

COPPERS = {"pp": 1_000, "gp": 100, PLAIN_COIN: 100, "ep": 50, "sp": 10, "cp": 1}
_SPENT_FIRST = ("gp", PLAIN_COIN, "ep", "sp", "cp", "pp")
_AMOUNT = (
    r"(?P<sign>[+-])? ?(?P<count>(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12})(?:\.\d{1,3})?)(?!\d) ?"
    r"(?P<coin>[a-z]+)?\.?(?: (?:pieces?|coins?))?(?:[ ,;]|and )*"
)


class Currency(NamedTuple):
    coins: tuple[str, ...]
    change: tuple[str, ...]
    """A merchant counts these out, the largest first. A bare number means the largest."""
    example: str

    def read(self, text: str) -> dict[str, int]:
        """Reads text such as "120 gp, 3 sp" or "-5 gp". A sign holds until the next one."""
        typed, pattern = " ".join(plain_signs(text).lower().split()), re.compile(_AMOUNT)
        spellings = {word: coin for coin in self.coins for word in _spellings(coin)}
        coins: dict[str, int] = {}
        place, sign = 0, 1
        while place < len(typed) or not coins:
            amount = pattern.match(typed, place)
            is_bare = amount and amount[0] == typed and not amount["coin"]
            coin = self.change[0] if is_bare else amount and spellings.get(amount["coin"])
            if not (amount and coin):
                raise RulesError(f"needs an amount such as {self.example}, not {quoted(text)}")
            sign = {"+": 1, "-": -1}.get(amount["sign"], sign)
            whole, part = divmod(Fraction(amount["count"].replace(",", "")), 1)
            smaller = self.counted_out(int(part * COPPERS[coin]))
            if sum_of(smaller) != part * COPPERS[coin]:
                raise RulesError(f"no coin is small enough to make {quoted(text)}")
            for each, count in ((coin, whole), *smaller.items()):
                coins[each] = coins.get(each, 0) + sign * count
            place = amount.end()
        return coins

    def counted_out(self, coppers: int) -> dict[str, int]:
        """What is less than the smallest coin is dropped."""
        coins = {}
        for coin in self.change:
            coins[coin], coppers = divmod(coppers, COPPERS[coin])
        return {coin: count for coin, count in coins.items() if count}

    def text(self, coins: Coins | int) -> str:
        """Words these very coins, or a sum in coppers as a merchant would count it out."""
        held = self.counted_out(coins) if isinstance(coins, int) else coins
        counts = {coin: held[coin] for coin in COPPERS if held.get(coin)} or {self.change[0]: 0}
        return " ".join(
            f"{count:,} {'coin' if (coin, count) == (PLAIN_COIN, 1) else coin}"
            for coin, count in counts.items()
        )

    def purse_after(self, purse: Coins, coins: Coins) -> dict[str, int]:
        """Negative `coins` are paid: in kind if the purse has them, or else with change made.

        A purse that is short ends up empty.
        """
        held = {coin: purse.get(coin, 0) + coins.get(coin, 0) for coin in COPPERS}
        owed = -sum_of({coin: count for coin, count in held.items() if count < 0})
        held = {coin: max(0, count) for coin, count in held.items()}
        for coin in _SPENT_FIRST:
            count = min(held[coin], owed // COPPERS[coin])
            held[coin] -= count
            owed -= count * COPPERS[coin]
        if owed and (broken := next((coin for coin in reversed(held) if held[coin]), None)):
            held[broken] -= 1
            for coin, count in self.counted_out(COPPERS[broken] - owed).items():
                held[coin] += count
        return {coin: count for coin, count in held.items() if count}


METALS = Currency(("pp", "gp", "ep", "sp", "cp"), ("gp", "sp", "cp"), "120 gp, 3 sp")
PLAIN = Currency((PLAIN_COIN,), (PLAIN_COIN,), "120")
"""For a game that names no money."""


def sum_of(coins: Coins) -> int:
    return sum(COPPERS[coin] * count for coin, count in coins.items())


def _spellings(coin: str) -> tuple[str, ...]:
    return coin, coin[0], COINS[coin].lower().removesuffix("s")
