"""Weapons, armor and gear. Hero Lab lists one thing under as many headings as it suits."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.files.herolab.elements import (
    Count,
    amount,
    counts_of,
    description,
    each_of,
    name_of,
    number,
    words,
)
from gambeson_rules.importers.record import Attack
from gambeson_rules.importers.spelling import singular
from gambeson_rules.importers.statblock.damage import read_damage
from gambeson_rules.importers.stated import Fields, Kind, Thing, id_of
from gambeson_rules.importers.stated_d20 import StatedD20

_CONTENTS = re.compile(r" \((?:empty|\d+ @ [^()]*)\)")
_USES = re.compile(r"(?:,? ?\b\d+ charges?|,? ?\b\d+(?: \w+)?/day)(?=\))")
_COPIES = re.compile(r"(Scroll of .*) \(x([1-9])\)(.*)")
_NATURAL = re.compile(r"(.*?)(?: x([1-9]\d?))?(?: \(.*)?")
_PLUS = re.compile(r"\+(\d)(?:/\+\d)? ")
_MAKE = re.compile(r"\+\d(?:/\+\d)? |masterwork |mwk? ")
_SHIELD = re.compile(r"(?i)shield|buckler")
_DAMAGE_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_HANDS = ("mainhand", "bothhands", "offhand")
_FULL_WAND = 50
_NO_LIMIT = 99


def read_gear(character: Element, stated: StatedD20) -> None:
    counts = counts_of(character)
    weapons = [*each_of(character, "melee/weapon"), *each_of(character, "ranged/weapon")]
    weapons.sort(key=lambda each: each.get("equipped") not in _HANDS)
    armor = [e for e in each_of(character, "defenses/armor") if e.get("natural") != "yes"]
    arms = {*map(name_of, weapons), *map(name_of, armor)}
    others = [*each_of(character, "magicitems/item"), *each_of(character, "gear/item")]
    stated.things += _weapons(character, weapons)
    stated.things += (_armor(character, each) for each in armor)
    stated.things += (_gear(each, counts) for each in others if name_of(each) not in arms)


def _item(element: Element) -> Thing:
    name = _USES.sub("", _CONTENTS.sub("", name_of(element))).replace(" ()", "") or "Item"
    quantity = max(1, number(element, ".", "quantity"))
    if copies := _COPIES.match(name):
        name, quantity = copies[1] + copies[3], quantity * int(copies[2])
    price = max(0, amount(element, "cost", "value")) / quantity
    rules: Fields = {"weight": max(0, amount(element, "weight", "value"))}
    rules["price"] = f"{price:.2f}".rstrip("0").rstrip(".") + " gp" if price else ""
    powers = (f"{name_of(e)}: {description(e)}" for e in each_of(element, "itempower"))
    text = "\n".join(filter(None, (description(element), *(e.strip(": ") for e in powers))))
    return Thing(Kind.ITEM, name, text, rules, {"quantity": quantity})


def _gear(element: Element, counts: dict[str, Count]) -> Thing:
    printed, item = name_of(element), _item(element)
    count = counts.get(printed, Count())
    if printed.startswith("Wand of") and count.most:
        item.spent = max(0, _FULL_WAND - count.most + count.used)
        item.rules["effects"] = adds(f"charges.{item.name}", _FULL_WAND)
    elif count.most == item.state["quantity"] and "/day" not in printed:
        item.state["quantity"] = max(0, count.most - count.used)
    elif count.most:
        renews = "uses" if "/day" in printed else "charges"
        item.spent, item.rules["effects"] = count.used, adds(f"{renews}.{item.name}", count.most)
    return item


def _armor(character: Element, element: Element) -> Thing:
    item, is_worn = _item(element), element.get("equipped") == "yes"
    is_shield = _SHIELD.search(f"{item.name} {element.findtext('itemslot')}")
    plus = int(found[1]) if (found := _PLUS.match(item.name)) else 0
    item.state["equipped"] = is_worn
    item.rules |= {
        "kind": "shield" if is_shield else "armor",
        "bonus": number(element, ".", "ac") - plus,
        "enhancement": plus,
    }
    if is_worn and not is_shield:
        penalty = "penalties/penalty[@name='{}']".format
        most = number(character, penalty("Max Dex Bonus"), "value")
        item.rules["max_dex"] = most if 0 <= most < _NO_LIMIT else None
        item.rules["check_penalty"] = number(character, penalty("Armor Check Penalty"), "value")
    return item


def _weapons(character: Element, elements: list[Element]) -> Iterator[Thing]:
    """Spare ones of a kind become one pile. All are ready, since Hero Lab's sheet has them all."""
    thrown = {id(each) for each in character.iterfind("ranged/weapon")}
    in_melee = set(map(name_of, character.iterfind("melee/weapon")))
    well_made = set(map(name_of, character.iterfind("magicitems/item")))
    piles: dict[tuple[str, ...], Thing] = {}
    for each in elements:
        is_ranged = id(each) in thrown
        if (is_ranged and name_of(each) in in_melee) or each.get("damage") == "By Spell":
            continue
        weapon = _weapon(each, is_ranged=is_ranged)
        weapon.rules["masterwork"] = name_of(each) in well_made
        pile = piles.setdefault((weapon.name, each.get("equipped", "")), weapon)
        if pile is not weapon:
            pile.state["quantity"] += weapon.state["quantity"]
    hands = {hand: weapon for (_, hand), weapon in piles.items()}
    for weapon in piles.values():
        if weapon.rules["style"] == "natural" and not hands.keys().isdisjoint(_HANDS):
            weapon.state["aim"] = {"secondary": True}
    if (main := hands.get("mainhand")) and (off := hands.get("offhand")):
        main.key = "main-hand"
        off.state["grip"] = {"off_hand": True, "paired_with": id_of(main.key)}
    yield from piles.values()


def _weapon(element: Element, *, is_ranged: bool) -> Thing:
    item, hand = _item(element), element.get("equipped")
    damage = read_damage(f"{words(element, '.', 'damage')}/{words(element, '.', 'crit')}")
    category = words(element, ".", "categorytext")
    increment = number(element, "rangedattack", "rangeincvalue")
    style = "melee" if not is_ranged else "thrown" if "Thrown" in category else "ranged"
    if element.get("useradded") == "no" and "quantity" not in element.attrib:
        found = _NATURAL.fullmatch(item.name)
        assert found
        item.name, item.is_own = singular(found[1]) or item.name, True
        item.state["grip"] = {"count": int(found[2] or 1)}
        style = style if is_ranged else "natural"
    item.rules |= {
        "kind": "weapon",
        "style": style,
        "damage": damage.dice,
        "critical": damage.critical,
        "range": [increment] if increment > 0 else [],
        "hit": {"damage_type": _DAMAGE_TYPES.get(words(element, ".", "typetext")[:1], "")},
        "enhancement": int(plus[1]) if (plus := _PLUS.match(item.name)) else 0,
        "tags": [_MAKE.sub("", item.name.lower()), *(["natural"] if style == "natural" else [])],
    }
    if hand in _HANDS:
        item.state["proficient"] = True
        item.state |= {} if is_ranged else {"two_handed": hand == "bothhands"}
    if bonuses := re.findall(r"(?:^|/)([-+]?\d{1,3})", words(element, ".", "attack")):
        item.attack = Attack(item.name.lower(), tuple(map(int, bonuses)), damage, is_ranged)
    return item
