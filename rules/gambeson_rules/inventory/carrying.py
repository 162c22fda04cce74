"""Weight, coins, hands, body slots and weapon sets."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.items import COINS, Item, Weapon
from gambeson_rules.character.money import Currency
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.tally import Amount, Line, Tally
from gambeson_rules.errors import Path
from gambeson_rules.text import plural, spaced

COINS_A_POUND = 50
OVERLOADED = "Overloaded"
LOAD_STATS = ("weight", "capacity")


def coin_fields(currency: Currency) -> tuple[Field, ...]:
    return tuple(Field(("coins", coin), COINS[coin], "total", default=0) for coin in currency.coins)


def pounds_of(hero: Hero, item: Item) -> Amount:
    """Weighs the whole stack."""
    return _pounds(item.weight, item.quantity, hero.book.goods.weight_share(hero, item))


@lru_cache(maxsize=1024)
def _pounds(each: float, quantity: int, share: Amount) -> Amount:
    """Fractions are slow, and a pack holds few different weights."""
    pounds = Fraction(str(each)) * quantity * share
    return pounds.numerator if pounds.denominator == 1 else pounds


def pounds_text(pounds: Amount) -> str:
    return f"{round(float(pounds), 2):.12g} lb" if pounds else ""


def weight(hero: Hero) -> Tally:
    lines = []
    for item in hero.character.items:
        if item.weight and item.quantity:
            pounds = pounds_of(hero, item)
            title = item.title if item.quantity == 1 else f"{item.title} × {item.quantity}"
            made, holders = Line(title, pounds, pounds), hero.effects.containers_of(item)
            if not hero.effects.is_carried(item):
                made = made.denied("it is not with you")
            elif hero.effects.is_melded(item):
                made = made.denied("it has melded into your shape")
            elif magic := next((each for each in holders if "weightless" in each.tags), None):
                made = made.denied(f"it weighs nothing inside {magic.title}")
            lines.append(made)
    if coins := sum(hero.character.coins.values()):
        pounds = Fraction(coins, COINS_A_POUND)
        lines.append(Line(plural(coins, "coin"), pounds, pounds))
    own = Tally(*hero.base("weight", Tally(*lines).rounded_down()))
    return own + hero.stack(*hero.bonuses("weight")).reversed()


def room_in(slot: str, hero: Hero) -> int:
    return 2 + hero.amount("more_rings") if slot == "ring" else 1


def load_title(name: str) -> str:
    """Gives "Heavy load" for "Heavy". "Overloaded" stands alone."""
    return name if name == OVERLOADED else f"{name} load"


def most_attuned(hero: Hero) -> int:
    return 3 + hero.amount("more_attunement")


def attuned(hero: Hero) -> int:
    items = hero.character.items
    return sum("attunement" in item.tags and hero.effects.is_on(item) for item in items)


def needs_shield_hand(item: Item) -> bool:
    """A shield bash needs no free hand, since it is made with the shield."""
    if not isinstance(item, Weapon) or "shield_bash" in item.tags:
        return False
    return item.equipped and item.style == "melee" and (item.two_handed or item.grip.off_hand)


def warnings(hero: Hero) -> Iterator[str]:
    shields = [item for _, item in hero.worn["shield"] if "buckler" not in item.tags]
    used = [item for item in hero.character.items if hero.effects.is_on(item)]
    for weapon in filter(needs_shield_hand, used if shields else ()):
        yield f"{weapon.title} needs the hand that holds {shields[0].title}."
    for kind, pieces in hero.worn.items():
        if len(pieces) > 1:
            yield f"{pieces[0][1].title} and {pieces[1][1].title}: only one {kind} at a time."
    for slot, count in Counter(item.slot for item in used if item.slot).items():
        if count > (room := room_in(slot, hero)):
            yield f"{count} items use the {slot} slot, which holds {room}."
    if (count := attuned(hero)) > most_attuned(hero):
        yield f"{count} items in use need attunement; you can attune to {most_attuned(hero)}."


def other_hand(hero: Hero, path: Path) -> Change | None:
    """Moving a weapon to the off hand or back, in a game that has one."""
    weapon = value_at(hero.character, path)
    if not (isinstance(weapon, Weapon) and hero.book.forms.has_off_hand):
        return None
    if weapon.style in ("natural", "spell") or (weapon.two_handed and not weapon.grip.off_hand):
        return None
    name = "Move to the main hand" if weapon.grip.off_hand else "Move to the off hand"
    return Change(name, {(*path, "grip", "off_hand"): not weapon.grip.off_hand})


def weapon_sets(character: Character) -> Iterator[Change]:
    """Readying a set equips what is in it, and puts away what is only in other sets."""
    members = [(place, item) for place, item in enumerate(character.items) if item.place.sets]
    for name in dict.fromkeys(name for _, item in members for name in item.place.sets):
        edits: dict[Path, bool] = {
            ("items", place, "equipped"): name in item.place.sets for place, item in members
        }
        yield Change(f"Ready {spaced(name)}", edits)
