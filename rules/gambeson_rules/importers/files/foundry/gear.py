"""What the actor carries."""

import re
from collections.abc import Mapping
from dataclasses import replace

from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.character.items import CATEGORIES, COINS
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.spells import SPELL_ATTACK
from gambeson_rules.fifth.defense import MEDIUM_DEX_CAP
from gambeson_rules.importers.files.foundry.activities import (
    Activity,
    Roll,
    activities_of,
    new_roll,
)
from gambeson_rules.importers.files.foundry.documents import Item
from gambeson_rules.importers.files.foundry.formulas import constant
from gambeson_rules.importers.files.foundry.rules import Rules, is_used_up
from gambeson_rules.importers.files.foundry.spells import spell
from gambeson_rules.importers.files.foundry.words import gear_word
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.stated import Fields, Kind, Thing

_PROPERTIES = {
    "amm": "ammunition",
    "fin": "finesse",
    "hvy": "heavy",
    "lgt": "light",
    "lod": "loading",
    "rch": "reach",
    "thr": "thrown",
    "two": "two_handed",
    "ver": "versatile",
}
_MODIFIER = re.compile(r"\s*\+?\s*@(?:mod|abilities\.\w{3}\.mod)\b")
_PLUS = re.compile(r"\+\s*(\d)\s*$")
_POUNDS = {"kg": 2.5, "tn": 2000}
_UNARMORED = 10
_ATTUNED = 2


def gear(item: Item, rules: Rules, cast_by: Mapping[str, Item]) -> Thing:
    """`cast_by` has the spells that items cast, by the item's and the activity's ids."""
    system = item.system
    thing = Thing(Kind.ITEM, item.name, item.text, key=item.id, inside=system["container"].text)
    thing.base = gear_word((system["type"]["baseItem"] or system["baseItem"]).text)
    thing.aliases, thing.attuned = _aliases(item), _attunement(system)
    thing.rules = {"kind": "gear", "tags": ["attunement"] * (thing.attuned is not None)}
    thing.rules |= {"weight": _weight(system["weight"]), "price": _price(system["price"])}
    is_worn = item.type in ("weapon", "equipment", "loot")
    quantity = system["quantity"].number if system["quantity"].is_given else 1
    thing.state = {
        "quantity": max(0, quantity),
        "equipped": bool(system["equipped"]) or not is_worn,
    }
    ways, kind = activities_of(item), _kind(system)
    if item.type == "weapon":
        attack = next((each for each in ways if each.attack), Activity())
        ways = [each for each in ways if not each.attack]
        _add_weapon(thing, item, attack, rules)
    elif kind == "ammo":
        ways = []
        thing.rules |= {"kind": "ammunition"}
        _enhance(thing, system["magicalBonus"].number or system["attackBonus"].number)
    elif kind in (*CATEGORIES, "shield", "natural") and system["armor"]["value"].number:
        _add_armor(thing, item, kind)
    figures = len(thing.rules.get("effects", ()))
    rules.add_to(thing, item, [each for each in ways if not each.casts])
    for effect in thing.rules["effects"][figures:] if item.type == "weapon" else ():
        if effect.get("when") == "spell":  # or a staff's bonus would be for its own blows
            effect["only_for"] = SPELL_ATTACK
    for way in ways:
        if cast := cast_by.get(f".Item.{item.id}.Activity.{way.id}"):
            thing.parts.append(_held_spell(cast, item, way, rules))
    if not item.is_magical and thing.base:  # the catalog's plain copy lacks what the player added
        thing.state["effects"] = thing.rules["effects"][figures:]
        del thing.rules["effects"][figures:]
    return thing


def _aliases(item: Item) -> tuple[str, ...]:
    """The books write "+1 longsword", "scroll of shield" and "potion of greater healing"."""
    name = item.name
    spellings = (
        re.sub(r"^(.*?),? (\+\d)$", r"\2 \1", name),
        re.sub(r"(?i)^spell scroll(?::| of) ", "Scroll of ", name),
        re.sub(r"(?i) \((?:\d+ [\w.]+|vial|flask|bag of [\d,]+)\)$", "", name),
        re.sub(r"^(\w+ of) ([\w ]+) \((\w+)\)$", r"\1 \3 \2", name),
        item.former_name,
    )
    return tuple(each for each in spellings if each not in ("", name))


def _kind(system: Node) -> str:
    kinds = (system["type"]["value"], system["weaponType"], system["consumableType"])
    return next((each.text for each in kinds if each.text), system["armor"]["type"].text)


def _attunement(system: Node) -> bool | None:
    """None where it needs none."""
    needed = system["attunement"]
    if needed.number or needed.text == "required":
        return needed.number == _ATTUNED or bool(system["attuned"])
    return None


def _weight(weight: Node) -> float:
    return max(0, (weight["value"].amount or weight.amount) * _POUNDS.get(weight["units"].text, 1))


def _price(price: Node) -> str:
    amount, coin = price["value"].amount or price.amount, price["denomination"].text
    if amount % 1 and coin in ("", "gp"):
        amount, coin = amount * 100, "cp"
    return f"{round(amount)} {coin if coin in COINS else 'gp'}" if amount > 0 else ""


def _enhance(thing: Thing, plus: int) -> None:
    thing.state |= {"enhancement": plus} if plus > 0 else {}


def _add_armor(thing: Thing, item: Item, kind: str) -> None:
    system, armor = item.system, item.system["armor"]
    value = armor["value"].number
    _enhance(thing, armor["magicalBonus"].number)
    if kind == "shield":
        thing.rules |= {"kind": "shield", "bonus": value}
        thing.base = "shield"
    else:
        category = kind if kind in CATEGORIES else "light"
        thing.rules |= {"kind": "armor", "bonus": value - _UNARMORED, "category": category}
        thing.rules |= {"strength": system["strength"].number or None}
        if (most := armor["dex"].number) and (category, most) != ("medium", MEDIUM_DEX_CAP):
            thing.state["max_dex"] = most
        thing.rules["tags"] += [f"{category}_armor"]
        if (system["stealth"] or item.has("stealthDisadvantage")) and not thing.base:
            thing.rules["effects"] = [
                {"target": "skill.stealth", "mode": "disadvantage", "value": 1}
            ]


def _add_weapon(thing: Thing, item: Item, attack: Activity, rules: Rules) -> None:
    system, kind = item.system, _kind(item.system)
    base = system["damage"]["base"]
    own, *others = [*([new_roll(base)] if base else []), *attack.rolls] or [Roll("", "")]
    dice = _MODIFIER.sub("", own.formula)
    to_hit, plus = rules.formulas.read(attack.attack_bonus), system["magicalBonus"].number
    # Before there was a field for it, a weapon's plus was typed into both of its rolls.
    if (typed := _PLUS.search(dice)) and int(typed[1]) == constant(to_hit):
        dice, to_hit, plus = dice[: typed.start()], "", plus + int(typed[1])
    _enhance(thing, plus)
    is_ranged = kind.endswith("R") or (attack.attack == "ranged" and not item.has("thr"))
    style = "ranged" if is_ranged else "unarmed" if "unarmed" in item.name.lower() else "melee"
    distances = [system["range"][each].number for each in ("value", "long")]
    modifier = attack.ability if attack.ability in ABILITIES else "dex" if is_ranged else "str"
    more = {"attack": to_hit, "damage": rules.summed(others, modifier, own.type)}
    thing.rules |= {
        "kind": "weapon",
        "style": style,
        "damage": rules.formulas.read(re.sub(r"\[[^\[\]]*\]", "", dice)),
        "range": sorted(n for n in distances if n > 0) if is_ranged or item.has("thr") else (),
        "two_handed": item.has("two"),
        "hit": {"damage_type": own.type} | _versatile(item, own),
        "effects": [{"target": name, "value": value} for name, value in more.items() if value],
    }
    thing.rules["tags"] += [tag for short, tag in _PROPERTIES.items() if item.has(short)]
    thing.rules["tags"] += [each for each in ("simple", "martial") if kind.startswith(each)]
    if thing.base and not thing.rules["damage"]:  # the ordinary weapon's figures then hold
        thing.rules = {name: thing.rules[name] for name in ("kind", "tags", "effects")}
    if attack.ability in ABILITIES and not item.has("fin"):
        thing.state["ability"] = (
            attack.ability if attack.ability != ("dex" if is_ranged else "str") else None
        )
    if system["proficient"] or kind == "natural":
        thing.state["proficient"] = True


def _versatile(item: Item, own: Roll) -> Fields:
    """Unless the file says otherwise, two hands roll the next larger die."""
    listed = item.system["damage"]["versatile"]
    dice = re.match(r"(\d\d?)d(\d\d?)\b", listed.text or new_roll(listed).formula)
    usual = re.match(r"(\d\d?)d(\d\d?)\b", own.formula)
    if not (item.has("ver") and usual):
        return {}
    return {"versatile": dice[0] if dice else f"{usual[1]}d{int(usual[2]) + 2}"}


def _held_spell(cast: Item, holder: Item, way: Activity, rules: Rules) -> Thing:
    thing = spell(cast, rules)
    paid = rules.cost(holder, replace(way, most=""), has_uses=bool(holder.system["uses"]["max"]))
    thing.state, thing.prepared = {"cost": {"pool": ITEM}} if is_used_up(holder) else paid, 0
    return thing
