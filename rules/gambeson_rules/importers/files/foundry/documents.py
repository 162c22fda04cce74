"""An actor's items and their effects, alike for every version of the format."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gambeson_rules.character.character import MAX_WEAPONS
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files.foundry.words import name_of, text_of
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.values import ROUNDS
from gambeson_rules.text import key

PHYSICAL = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
_SECONDS_A_ROUND = 6
_LIMITS = {
    "class": ("classes", 30),
    "weapon": ("weapons", MAX_WEAPONS),
    "effects": ("active effects", 2_000),
    "activities": ("activities", 2_000),
}
_SPENT_BY = {
    "1Attack": "attack",
    "1Hit": "attack",
    "DamageDealt": "attack",
    "isAttacked": "attacked",
}
"""The special durations of the module Dynamic Active Effects."""
_MOST_CHANGES = 100
_DEEPEST_KEY = 6


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


class Change(NamedTuple):
    path: str
    """Without the "system." or "data." before it."""
    mode: str
    value: str


@dataclass
class ActiveEffect:
    name: str
    changes: list[Change]
    id: str = ""
    is_on: bool = True
    transfers: bool = True
    """It is its owner's own, and not one that is put on a target."""
    rounds: int = 0
    statuses: tuple[str, ...] = ()
    spent_by: str | None = None

    @staticmethod
    def read(node: Node) -> "ActiveEffect":
        time = node["duration"]
        unit = ROUNDS.get(time["units"].text.removesuffix("s"), 1 / _SECONDS_A_ROUND)
        rounds = time["rounds"].number or time["seconds"].number // _SECONDS_A_ROUND
        statuses = [*node["statuses"], node["flags"]["core"]["statusId"]]
        endings = [each.text for each in node["flags"]["dae"]["specialDuration"]]
        ends_with_a_turn = any(each.startswith(("turnStart", "turnEnd")) for each in endings)
        rounds = rounds or int(time["value"].number * unit) or time["turns"].number
        return ActiveEffect(
            name_of(node["name"] or node["label"]),
            list(map(_change, node["changes"] or node["system"]["changes"]))[:_MOST_CHANGES],
            node["_id"].text,
            not node["disabled"],
            bool(node["transfer"]),
            1 if ends_with_a_turn else max(0, rounds),
            tuple(each.text for each in statuses if each.text),
            next(filter(None, (_SPENT_BY.get(each.partition(":")[0]) for each in endings)), None),
        )


def _change(node: Node) -> Change:
    numbered = node["mode"].number
    mode = node["type"].text or (_MODES[numbered] if 0 <= numbered < len(_MODES) else "")
    given = node["value"]
    value = str(given.raw).lower() if isinstance(given.raw, bool) else formula_text(given)
    if mode == "subtract":
        mode, value = "add", f"-({value})"
    return Change(re.sub(r"^(?:system|data)\.", "", node["key"].text), mode, value)


def formula_text(node: Node) -> str:
    return str(node.amount) if isinstance(node.raw, float) else node.text


@dataclass(eq=False)
class Item:
    id: str
    type: str
    name: str
    system: Node
    flags: Node = field(default_factory=Node)
    effects: list[ActiveEffect] = field(default_factory=list)
    former_name: str = ""
    """What a magic item was called before an enchantment was added to it."""
    is_enchanted: bool = False
    is_marked_as_feat: bool = False
    """Old items have no subtype, but the module that made one may say that it is a feat."""
    is_running: bool = False
    """One of its passing effects is on the actor now."""

    @property
    def text(self) -> str:
        return text_of(self.system["description"]["value"])

    @property
    def identifier(self) -> str:
        return key(self.system["identifier"].text or self.name)

    @property
    def edition(self) -> str:
        return self.system["source"]["rules"].text

    @property
    def is_magical(self) -> bool:
        return self.has("mgc") or self.system["rarity"].text.lower() not in ("", "common")

    def has(self, property: str) -> bool:
        """Old files tick properties in a table, and new ones list them."""
        listed = self.system["properties"]
        is_ticked = listed[property] or self.system["components"][property]
        return bool(is_ticked) or any(each.raw == property for each in listed)

    def advancements(self, *types: str) -> Iterator[Node]:
        return (each for each in self.system["advancement"] if each["type"].text in types)

    def granted(self) -> Iterator[tuple[str, Node]]:
        """The id of each item that came with it, and the advancement that brought that."""
        for each in self.advancements("ItemGrant", "ItemChoice", "AbilityScoreImprovement"):
            added = each["value"]["added"] or each["value"]["feat"]
            for table in (added, *added):  # a choice keeps them by level
                yield from ((id, each) for id in table.names)


def read_items(actor: Node) -> tuple[list[Item], list[ActiveEffect]]:
    """The items, and those of the actor's effects that belong to none of them."""
    _check_counts(actor)
    items = list(map(_item, actor["items"]))
    by_id = {each.id: each for each in items}
    by_name = {key(each.name): each for each in items}
    if _copies_effects(actor):
        for effect in (effect for each in items for effect in each.effects):
            effect.is_on = False
    loose = []
    for node in actor["effects"]:
        effect = ActiveEffect.read(node)
        origin = (by_id.get(part) for part in node["origin"].text.split(".")[:10])
        if owner := next(filter(None, origin), None) or by_name.get(key(effect.name)):
            _hand_back(effect, owner)
        else:
            loose.append(effect)
    return items, loose


def _check_counts(actor: Node) -> None:
    """Before any is read, so that the refusal is quick."""
    counts = Counter(each["type"].text for each in actor["items"])
    counts["effects"] = sum(len(list(each["effects"])) for each in (actor, *actor["items"]))
    counts["activities"] = sum(len(list(system_of(e)["activities"])) for e in actor["items"])
    for name, (noun, most) in _LIMITS.items():
        if counts[name] > most:
            raise RulesError(f"the actor has more than the limit of {most:,} {noun}")


def _copies_effects(actor: Node) -> bool:
    """Before version 3, an item's effect counted only through the actor's copy of it."""
    version = actor["_stats"]["systemVersion"].text
    return version.startswith(("0.", "1.", "2.")) or not actor["system"]


def _hand_back(effect: ActiveEffect, owner: Item) -> None:
    """The actor's copy says whether it is on, so it takes the place of the item's own."""
    own = next((each for each in owner.effects if each.name == effect.name), None)
    effect.transfers = own.transfers if own else owner.type != "spell"
    effect.rounds = own.rounds if own else effect.rounds
    owner.effects = [*(each for each in owner.effects if each is not own), effect]
    is_passing = effect.rounds or not effect.transfers or owner.type == "spell"
    owner.is_running |= effect.is_on and bool(is_passing)


def _item(node: Node) -> Item:
    system = system_of(node)
    item = Item(node["_id"].text, node["type"].text, name_of(node["name"]), system)
    item.flags = node["flags"]["dnd5e"]
    pages = (node["flags"][module]["page"].text for module in ("srd5e", "plutonium"))
    item.is_marked_as_feat = "feats.html" in pages
    offered = {e["_id"].text for each in system["activities"] for e in each["effects"]}
    riders = {each.text for each in item.flags["riders"]["effect"]}
    for each in node["effects"]:
        effect = ActiveEffect.read(each)
        if "enchantment" not in (each["type"].text, each["flags"]["dnd5e"]["type"].text):
            item.effects += [effect] * (effect.id not in riders)
        elif effect.is_on and not (effect.rounds or effect.id in offered) and item.type in PHYSICAL:
            _enchant(item, effect)  # a passing one, such as Shillelagh, is left to its spell
    return item


def _enchant(item: Item, enchantment: ActiveEffect) -> None:
    """An enchantment changes its item's own fields, as "+1" does a plain sword's."""
    if item.is_magical and not item.is_enchanted:
        item.former_name = item.name
    item.is_enchanted = True
    for path, mode, value in enchantment.changes:
        if path == "name":
            name = value.replace("{}", item.name) if mode == "override" else item.name + value
            item.name = name_of(Node(name))
        elif path != "description.value" and (table := _table_of(item.system.raw, path)):
            holder, name = table
            holder[name] = _changed(Node(holder.get(name)), mode, value)


def _table_of(table: Any, path: str) -> tuple[dict[str, Any], str] | None:
    *steps, last = path.split(".", _DEEPEST_KEY)
    for step in steps:
        table = table.setdefault(step, {}) if isinstance(table, dict) else None
    return (table, last) if isinstance(table, dict) else None


def _changed(old: Node, mode: str, value: str) -> Any:
    if isinstance(old.raw, list):
        return [*old.raw, value] if mode == "add" else [value]
    if mode == "upgrade":
        return max(old.amount, Node(value).amount)
    if mode == "add" and old:
        is_a_sum = old.amount and Node(value).amount
        return old.amount + Node(value).amount if is_a_sum else f"{old.text} + {value}"
    return {"true": True, "false": False, "0": 0}.get(value, value)
