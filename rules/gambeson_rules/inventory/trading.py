"""Buying, selling, looting, spending and giving. Each is one step, named for the journal."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.feature_parts import ITEM, Running
from gambeson_rules.character.items import Ammunition, Gear, Item, Place, Weapon
from gambeson_rules.character.money import Coins, Currency, sum_of
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.inventory.places import all_inside, holders, is_container, is_equippable
from gambeson_rules.inventory.pricing import worth
from gambeson_rules.text import key, quoted


class Gift(NamedTuple):
    """One change for the giver and one for whoever receives it."""

    given: Change
    received: Change


def read_count(text: str, most: int = 1_000_000) -> int:
    digits = text.strip().replace(",", "")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= most):
        raise RulesError(f"needs a number from 1 to {most:,}, not {quoted(text)}")
    return int(digits)


def offered_price(sheet: Sheet, path: Path, count: int) -> str:
    """A merchant offers half of the item's worth. The text is empty if it has no price."""
    whole = worth(sheet, value_at(sheet.character, path), count, path)
    return "" if whole is None else _currency(sheet).text(whole // 2)


def looted(sheet: Sheet, typed: str, reason: str = "") -> Change:
    """Adds the coins that were typed, or spends them if they have a minus sign."""
    coins = _currency(sheet).read(typed)
    is_spent = sum_of(coins) < 0
    amount = _currency(sheet).text(_negated(coins) if is_spent else coins)
    name = " ".join(reason.split()) or f"{'Spend' if is_spent else 'Loot'} {amount}"
    return _with_coins(Change(name, {}), sheet, coins)


def added(sheet: Sheet, item: Item, count: int) -> Change:
    """Arrows, potions and the like join those that the character is carrying."""
    character, name = sheet.character, f"Add {_counted(item, count)}"
    likeness, is_carried = _likeness(item), sheet.hero.effects.is_carried
    for path, owned in character.gear() if _is_stackable(item) else ():
        if owned.name == item.name and _likeness(owned) == likeness and is_carried(owned):
            return Change(name, {(*path, "quantity"): owned.quantity + count})
    item = character.as_acquired(item)
    return Change(name, {("items",): (*character.items, item.updated(quantity=count))})


def bought(sheet: Sheet, item: Item, count: int, price: str) -> Change:
    change = added(sheet, item, count)._replace(name=f"Buy {_counted(item, count)}")
    return _with_coins(change, sheet, _negated(_read_price(sheet, price)))


def sold(sheet: Sheet, path: Path, count: int, price: str) -> Change:
    """What was inside it stays with the character."""
    character = sheet.character
    name = f"Sell {_counted(value_at(character, path), count)}"
    change = Change(name, {("items",): _without(character, path, count)})
    return _with_coins(change, sheet, _read_price(sheet, price))


def given_away(character: Character, path: Path, count: int) -> Change:
    name = f"Give away {_counted(value_at(character, path), count)}"
    return Change(name, {("items",): _without(character, path, count)})


def gift(
    giver: Character, path: Path, count: int, receiver: Sheet, new_id: Callable[[], str]
) -> Gift:
    """It arrives put away, with its charges as they are and with all that is inside it."""
    item: Item = value_at(giver, path)
    contents = all_inside(holders(giver), path) if count == item.quantity else {}
    ids = {each: new_id() for each in (path, *contents)}
    parcel = _handed_over(item, ids[path], "")
    inner = [_handed_over(value_at(giver, at), ids[at], ids[box]) for at, box in contents.items()]
    received = added(receiver, parcel, count)
    if inner:
        received = received._replace(
            edits={("items",): (*receiver.character.items, parcel, *inner)}
        )
    kept, what = _without(giver, path, count, list(contents)), _counted(item, count)
    return Gift(
        Change(f"Give {what} to {receiver.character.title}", {("items",): kept}),
        received._replace(name=f"Receive {what} from {giver.title}"),
    )


def replayed(items: Sequence[Item], before: Sequence[Item], after: Sequence[Item]) -> list[Item]:
    """`items`, with what came or went between `before` and `after`, and with every later edit."""
    owed = Counter[str]()
    for sign, listed in ((1, after), (-1, before)):
        for each in listed:
            owed[each.id or each.name] += sign * each.quantity
    for listed in (items, before, after):
        for name, count in Counter(each.id or each.name for each in listed).items():
            if count > 1 and owed[name]:
                raise RulesError(f"it has more than one {name}")
    kept = []
    for item in items:
        change = max(-item.quantity, owed[item.id or item.name])
        owed[item.id or item.name] -= change
        if item.quantity + change or not change:
            kept.append(item.updated(quantity=item.quantity + change) if change else item)
    for item in (*after, *before):
        if (count := owed.pop(item.id or item.name, 0)) < 0:
            raise RulesError(f"{item.title} is gone")
        kept += [item.updated(quantity=count)] if count else []
    return kept


def _counted(item: Item, count: int) -> str:
    return item.title if count == 1 else f"{item.title} × {count:,}"


def _currency(sheet: Sheet) -> Currency:
    return sheet.hero.book.goods.currency


def _negated(coins: Coins) -> Coins:
    return {coin: -count for coin, count in coins.items()}


def _read_price(sheet: Sheet, text: str) -> Coins:
    coins = _currency(sheet).read(text)
    if min(coins.values()) < 0:
        raise RulesError(f"a price cannot be below 0, as {quoted(text)} is")
    return coins


def _with_coins(change: Change, sheet: Sheet, coins: Coins) -> Change:
    purse, currency = sheet.character.coins, _currency(sheet)
    if (short := -sum_of(purse) - sum_of(coins)) > 0:
        raise RulesError(f"you are {currency.text(short)} short")
    return change.plus({("coins",): currency.purse_after(purse, coins)})


def _is_stackable(item: Item) -> bool:
    is_plain = isinstance(item, Gear) and not (item.slot or item.effects or is_container(item))
    used_up = all(power.cost.pool == ITEM for power in item.features)
    return isinstance(item, Ammunition) or (is_plain and used_up)


def _likeness(item: Item) -> Item:
    """What two must share to be one stack."""
    powers = tuple(power.updated(active=False, running=Running()) for power in item.features)
    return item.updated(id="", quantity=1, equipped=True, place=Place(), features=powers)


def _without(character: Character, path: Path, count: int, also: Sequence[Path] = ()) -> list[Item]:
    kept = []
    for place, item in enumerate(character.items):
        at = ("items", place)
        gone = count if at == path else item.quantity if at in also else None
        if gone is None:
            kept.append(item)
        elif gone < item.quantity or _is_still_needed(item, character):
            kept.append(item.updated(quantity=item.quantity - gone))
    return kept


def _is_still_needed(item: Item, character: Character) -> bool:
    """An empty stack stays while its potion is working, or while a weapon would shoot it."""
    shot = {key(each.grip.ammunition) for each in character.items if isinstance(each, Weapon)}
    is_working = any(power.active and power.outlasts_its_item for power in item.features)
    return is_working or (isinstance(item, Ammunition) and not shot.isdisjoint(item.references))


def _handed_over(item: Item, new_id: str, inside: str) -> Item:
    """Removes all that tied the item to its last owner."""
    powers = tuple(
        power.updated(active=False, running=Running()) if power.is_switched else power
        for power in item.features
    )
    item = item.updated(id=new_id, place=Place(inside=inside), features=powers, equipped=True)
    if isinstance(item, Weapon):
        item = item.updated(grip={"ammunition": "", "paired_with": "", "granted_by": ""})
    return item.updated(equipped=not is_equippable(item))
