"""What a character owns, in words: the rows of the Gear page, the purse and the load."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from gambeson_rules.catalog.adding import item_for
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.search import Found, search
from gambeson_rules.catalog.sections import ITEM_SECTIONS
from gambeson_rules.character.items import Armor, Item, Weapon
from gambeson_rules.dice.faces import Faces
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.inventory import carrying
from gambeson_rules.inventory.places import (
    all_inside,
    containers,
    holders,
    is_equippable,
)
from gambeson_rules.inventory.pricing import price, worth_text
from gambeson_rules.reports.cards import OWN_LIBRARY, line_for
from gambeson_rules.text import capitalized, spaced


class Group(StrEnum):
    IN_HAND = "In hand"
    WORN = "Worn"
    CARRIED = "Carried"
    LEFT = "Left behind"


class Owned(NamedTuple):
    heading: str
    """It is empty for a container and for its contents, since the container heads them."""
    path: Path
    item: Item
    title: str
    tick: bool | None
    """It is None if the item cannot be equipped."""
    is_container: bool = False


class Cells(NamedTuple):
    gives: str
    where: str
    number: str
    weight: str
    value: str


class Load(NamedTuple):
    title: str
    carried: int
    most: int
    limits: str

    @property
    def is_too_much(self) -> bool:
        return self.carried > self.most


def owned(sheet: Sheet, words: str = "") -> list[Owned]:
    """Lists the items that have all the `words`: in hand, worn, in containers, and the rest."""
    character = sheet.character
    inside, boxes = holders(character), dict(containers(character))
    order: list[Group | Path] = [Group.IN_HAND, Group.WORN, *boxes, Group.CARRIED, Group.LEFT]
    groups: dict[Group | Path, list[Owned]] = {each: [] for each in order}
    for path, item in character.gear():
        if path not in boxes and _has_words(item, words):
            group = inside.get(path) or _group_of(item)
            heading = group if isinstance(group, Group) else ""
            groups[group].append(Owned(heading, path, item, item.title, _tick(item)))
    for path, box in boxes.items():
        if groups[path] or _has_words(box, words):
            title = _with_weight(sheet, box, all_inside(inside, path))
            groups[path].insert(0, Owned("", path, box, title, _tick(box), is_container=True))
    return [each for members in groups.values() for each in members]


def cells_of(sheet: Sheet, path: Path, item: Item) -> Cells:
    return Cells(
        line_for(sheet, item, path),
        _where(sheet, item) if path else "",
        "" if item.quantity == 1 else f"{item.quantity:,}",
        _pounds_text(sheet, carrying.pounds_of(sheet.hero, item)),
        worth_text(sheet, item, item.quantity, path) or price(item, sheet.hero),
    )


class Ware(NamedTuple):
    """Something in the catalog that a search has found."""

    found: Found
    number: int
    """The player typed it before the name. With 0, the item comes in its usual lot."""

    def lot(self, sheet: Sheet, new_id: str = "", faces: Faces | None = None) -> Item:
        item = item_for(self.found, sheet.character, new_id, faces)
        return item.updated(quantity=self.number or item.quantity or 1)

    def cells(self, sheet: Sheet) -> Cells:
        where = OWN_LIBRARY if self.found.listing.own else ""
        return cells_of(sheet, (), self.lot(sheet))._replace(where=where)


def wares(text: str, catalog: Catalog) -> list[Ware]:
    """Searches the catalog for text such as "rope" or "3 potion of fly"."""
    count, words = 0, text.strip()
    if counted := re.fullmatch(r"([1-9]\d{0,5}) ?[x×]? (.+)", words):
        count, words = int(counted[1]), counted[2]
    found = search(words, catalog, ITEM_SECTIONS) if words else []
    if count and not found:
        found = search(re.sub(r"(?:es|s)\b", "", words, count=1), catalog, ITEM_SECTIONS)
    return [Ware(each, count) for each in found]


def equip_verb(item: Item) -> str:
    if not item.equipped:
        return "Equip" if is_equippable(item) else "Pick up"
    if not is_equippable(item):
        return ""
    return "Put away" if isinstance(item, Weapon) else "Take off"


def load_of(sheet: Sheet) -> Load | None:
    """Returns None in a game that weighs nothing."""
    hero = sheet.hero
    if not all(name in hero.rules for name in carrying.LOAD_STATS):
        return None
    carried, loads = hero.value("weight"), hero.book.goods.loads(hero)
    title = carrying.load_title(sheet.stats["load"].text) if "load" in hero.rules else "Load"
    limits = ", ".join(f"{name.lower()} from {least} lb" for name, least in loads.items())
    return Load(title, carried, hero.value("capacity"), sheet.worded(limits))


def attunement_text(sheet: Sheet) -> str:
    """The text is empty if the character owns nothing that needs attunement."""
    if not any("attunement" in item.tags for item in sheet.character.items):
        return ""
    return f"{carrying.attuned(sheet.hero)} of {carrying.most_attuned(sheet.hero)}"


def _tick(item: Item) -> bool | None:
    return item.equipped if equip_verb(item) else None


def _has_words(item: Item, words: str) -> bool:
    name = item.title.casefold()
    return all(word in name for word in words.casefold().split())


def _group_of(item: Item) -> Group:
    if item.place.left_behind:
        return Group.LEFT
    if isinstance(item, Weapon) or item.kind == "shield":
        return Group.IN_HAND
    return Group.WORN if is_equippable(item) and item.kind != "ammunition" else Group.CARRIED


def _with_weight(sheet: Sheet, box: Item, contents: Iterable[Path]) -> str:
    """Adds the full weight to a container's title, or for a magic bag what it holds."""
    held = (sheet.character.items[int(at[1])] for at in contents)
    pounds = sum((carrying.pounds_of(sheet.hero, each) for each in held), Fraction(0))
    if "weightless" in box.tags:
        return box.title + f" · holds {_pounds_text(sheet, pounds)}" * (pounds > 0)
    whole = _pounds_text(sheet, pounds + carrying.pounds_of(sheet.hero, box))
    return " · ".join(filter(None, (box.title, whole)))


def _pounds_text(sheet: Sheet, pounds: Fraction | int) -> str:
    return sheet.worded(carrying.pounds_text(pounds))


def _where(sheet: Sheet, item: Item) -> str:
    effects = sheet.hero.effects
    if not effects.is_carried(item):
        return "Left behind"
    if effects.is_melded(item):
        return "Melded"
    if (boxes := effects.containers_of(item)) and not (item.equipped and is_equippable(item)):
        holds_others = any(item is box for _, box in containers(sheet.character))
        return f"In {boxes[0].title}" if holds_others else ""
    if not effects.is_on(item):
        return "Put away"
    said = [_part_of_body(item), "attuned" * ("attunement" in item.tags)]
    worn = Counter(each.slot for each in sheet.character.items if item.slot and effects.is_on(each))
    said.append("too many" * (worn[item.slot] > carrying.room_in(item.slot, sheet.hero)))
    return capitalized(", ".join(filter(None, said)))


def _part_of_body(item: Item) -> str:
    if isinstance(item, Weapon):
        return "both hands" if item.two_handed else "off hand" * item.grip.off_hand
    return item.kind if isinstance(item, Armor) else spaced(item.slot)
