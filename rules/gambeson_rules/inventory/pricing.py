"""What items cost, and what all of them are worth. Sums are in coppers."""

import re
from fractions import Fraction
from functools import lru_cache

from gambeson_rules.character.items import Item
from gambeson_rules.character.money import COPPERS, Currency, sum_of
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.upkeep.paying import stat_for

_CHARGES = "charges."
_FOR_SEVERAL = re.compile(r"(?i)(.*) for ([1-9]\d{0,5})")


def price(item: Item, hero: Hero) -> str:
    """Words the price for a player, such as "2,312 gp" or "921 gp for 20"."""
    goods = hero.book.goods
    if item.price or (listed := _read(item.listed.price, goods.currency)) is None:
        return item.price or item.listed.price
    if (gold := goods.price(hero, item, listed / COPPERS["gp"])) is None:
        return ""
    shown = goods.currency.text(max(0, round(gold * COPPERS["gp"])))
    return f"{shown} for {item.listed.count}" if item.listed.count > 1 else shown


def worth(sheet: Sheet, item: Item, count: int, path: Path = ()) -> Fraction | None:
    """Values `count` of the item, if it has a price. The character holds it at `path`."""
    each = _read(price(item, sheet.hero), sheet.hero.book.goods.currency)
    return None if each is None else each * (count * _share_left(sheet, item, path))


def worth_text(sheet: Sheet, item: Item, count: int, path: Path = ()) -> str:
    """The text is empty if the item has no price."""
    whole = worth(sheet, item, count, path)
    return "" if whole is None else sheet.hero.book.goods.currency.text(round(whole))


def wealth(sheet: Sheet) -> int:
    """The coins and all that has a price, carried or not."""
    owned = (worth(sheet, item, item.quantity, path) for path, item in sheet.character.gear())
    return sum_of(sheet.character.coins) + sum(round(each) for each in owned if each)


@lru_cache(maxsize=2_048)
def _read(text: str, currency: Currency) -> Fraction | None:
    """The price of one. A price is free text, so it may be no sum at all."""
    several = _FOR_SEVERAL.fullmatch(text.strip())
    try:
        coppers = sum_of(currency.read(several[1] if several else text))
    except RulesError:
        return None
    return Fraction(coppers, int(several[2]) if several else 1) if coppers >= 0 else None


def _share_left(sheet: Sheet, item: Item, path: Path) -> Fraction | int:
    """A wand is worth the share of its charges that it still has."""
    for effect in item.effects if path and "rechargeable" not in item.tags else ():
        stat = effect.target.startswith(_CHARGES) and stat_for(sheet, path, effect.target)
        if stat and stat in sheet.hero.rules and (most := sheet.hero.value(stat)) > 0:
            return Fraction(max(0, sheet.left(stat)), most)
    return 1
