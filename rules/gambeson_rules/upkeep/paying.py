"""What one use of a feature costs, and paying it."""

from collections.abc import Iterable
from typing import NamedTuple

from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.feature_parts import ITEM, POOLS, SLOT
from gambeson_rules.character.features import Feature
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.text import key
from gambeson_rules.upkeep.spending import slots_from, spend

_MOST_AMOUNTS = 500


class Price(NamedTuple):
    purse: str | Path
    """The key of the stat that pays, or the path of an item's quantity."""
    amount: int
    left: int
    """What there is to pay with."""
    title: str
    """This is the title of the feature that is paid for."""

    def text(self, sheet: Sheet) -> str:
        """Such as "3 of your Sorcery Points"."""
        rule = sheet.hero.rules.get(self.purse) if isinstance(self.purse, str) else None
        return f"{self.amount} of your {rule.label}" if rule else str(self.amount)

    @property
    def warning(self) -> str:
        if self.left >= self.amount:
            return ""
        if not self.left:
            return f"There is nothing left to pay for {self.title}."
        return f"{self.title} costs {self.amount}, and you have {self.left} left."


def slots_for(sheet: Sheet, chosen: str = "", least: int = 1) -> str:
    """The slots that the player chose, or else the lowest that are left."""
    names = [stat.name for stat in slots_from(sheet, least)]
    return chosen if chosen in names else next(iter(names), "")


def price_of(
    sheet: Sheet, path: Path, feature: Feature, slots: str = "", spell_level: int = 0
) -> Price | None:
    """`slots` pay if it takes a spell slot. Its amount can depend on the `spell_level`."""
    if not feature.payer:
        return None
    amount = feature.running.amount or 1
    if feature.cost.amount != "" and not feature.cost.most:
        hero = sheet.hero.with_slot(spell_level) if spell_level else sheet.hero
        amount = max(0, hero.own_number(feature, path, "cost", "amount"))
    return _price(sheet, path, feature, feature.payer, slots)._replace(amount=amount)


def prices_of(
    sheet: Sheet, path: Path, feature: Feature, slots: str = "", spell_level: int = 0
) -> list[Price]:
    """As `price_of`, with its second cost."""
    first = price_of(sheet, path, feature, slots, spell_level)
    second = feature.cost.also and _price(sheet, path, feature, feature.cost.also, slots)
    second = second and second._replace(amount=feature.cost.also_amount)
    return [each for each in (first, second) if isinstance(each, Price)]


def _price(sheet: Sheet, path: Path, feature: Feature, pool: str, slots: str) -> Price:
    if pool == ITEM and path[:1] == ("items",):
        quantity = (*path[:2], "quantity")
        return Price(quantity, 1, value_at(sheet.character, quantity), feature.title)
    least = feature.casting.spell_level or 1
    stat = stat_for(sheet, path, slots_for(sheet, slots, least) if pool == SLOT else pool)
    return Price(stat, 1, sheet.left(stat) if stat in sheet.hero.rules else 0, feature.title)


def stat_for(sheet: Sheet, path: Path, pool: str) -> str:
    """The key of the stat that `pool` means to the feature at `path`.

    A pool can change how it renews, as a bard's inspiration does, and pact slots their level.
    """
    stat, room = key(sheet.hero.effects.pools.name_for(path, pool)), SpellRoom.named(pool)
    others = [family + stat.partition(".")[2] for family in POOLS if stat.startswith(POOLS)]
    if room.family == "slots" and room.level is None:
        others = [key(s.name) for s in slots_from(sheet, 1) if s.room.is_of(room.owner)]
    return next((s for s in (stat, *others) if s in sheet.hero.rules and sheet.hero.value(s)), stat)


def amounts(sheet: Sheet, path: Path, feature: Feature) -> list[tuple[int, str]]:
    """What the player can pick to spend on it, each with its label. 1 is always there."""
    if not feature.cost.most or not (price := price_of(sheet, path, feature)):
        return []
    most = min(sheet.hero.own_number(feature, path, "cost", "most"), price.left, _MOST_AMOUNTS)
    return [(amount, f"{amount} of your {price.left}") for amount in range(1, max(1, most) + 1)]


def paid(sheet: Sheet, name: str, prices: Iterable[Price | None]) -> Change:
    """What cannot be paid in full gets a warning, and takes what there is."""
    owed: dict[str | Path, Price] = {}
    for price in filter(None, prices):
        if earlier := owed.get(price.purse):
            titles = dict.fromkeys((earlier.title, price.title))
            price = price._replace(
                amount=earlier.amount + price.amount, title=" with ".join(titles)
            )
        owed[price.purse] = price
    stats = {at: each.amount for at, each in owed.items() if isinstance(at, str)}
    items = {at: max(0, e.left - e.amount) for at, e in owed.items() if isinstance(at, tuple)}
    warning = " ".join(filter(None, (each.warning for each in owed.values())))
    return spend(sheet, name, stats).plus(items)._replace(warning=warning)


def paid_to_use(sheet: Sheet, path: Path, feature: Feature) -> Change:
    return paid(sheet, f"Use {feature.title}", prices_of(sheet, path, feature))
