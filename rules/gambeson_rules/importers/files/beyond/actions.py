"""Actions: their uses, dice and saves, and the pools that they draw on."""

import re
from typing import NamedTuple

from gambeson_rules.character.model import overlaid
from gambeson_rules.importers.files import worded_rules
from gambeson_rules.importers.files.beyond import codes, wording
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.stated import Fields, Kind, Thing

_RENEWALS = {"1": "short_uses", "shortrest": "short_uses", "short rest": "short_uses"}
_TIMES = 2
"""As an operator on uses; the other adds."""
_WEAPON_ATTACK, _SPELL_ATTACK, _RANGED, _UNARMED = 1, 2, 2, 3
_SAVE_DC = re.compile(r"savedc:([a-z]{3}(?:,[a-z]{3}){0,5})")
_HEALS = re.compile(r"\b(?:regains?|restores?|heals?)\b[^.]{0,60}\b(?:hit points|hp)\b")


class Scale(NamedTuple):
    """What a class feature is worth at each level, the lowest first."""

    steps: list[Node]
    now: Node

    @staticmethod
    def of(feature: Node) -> "Scale":
        steps = feature["definition"]["levelScales"] or feature["levelScales"]
        return Scale(
            sorted(steps, key=lambda each: each["level"].number)[:20], feature["levelScale"]
        )

    @property
    def text(self) -> str:
        fixed = self.now["fixedValue"].text
        return codes.dice_of(self.now["dice"]) or fixed or self.now["description"].text[:50]

    def following(self, value: int, *path: str) -> str:
        """A formula for the figure at `path`, if that is where `value` comes from."""
        figures = [_at(each, path) for each in self.steps]
        is_its_own = value and _at(self.now, path) == value and all(figures)
        return self._by_level(list(map(str, figures))) if is_its_own else ""

    def dice(self, count: int, sides: int, label: str = "") -> str:
        """Those dice, growing as the scale does."""
        label = f"[{label}]" * bool(label)
        if not self.following(sides, *_SIDES):
            return f"{count}d{sides}{label}"
        grows = count == _at(self.now, _COUNT)
        return self._by_level(
            [f"{_at(e, _COUNT) if grows else count}d{_at(e, _SIDES)}{label}" for e in self.steps]
        )

    def _by_level(self, values: list[str]) -> str:
        formula = values[0] if values else ""
        for step, before, value in zip(self.steps[1:], values, values[1:], strict=False):
            if value != before:
                formula = f"if(class_level >= {step['level'].number}, {value}, {formula})"
        return formula


_COUNT, _SIDES = ("dice", "diceCount"), ("dice", "diceValue")
NO_SCALE = Scale([], Node())


def _at(node: Node, path: tuple[str, ...]) -> int:
    for name in path:
        node = node[name]
    return node.number


def uses_of(limit: Node, scale: Scale = NO_SCALE) -> Fields:
    """Empty if they are unlimited."""
    most = limit["maxUses"].number
    count = scale.following(most, "fixedValue") or scale.following(most, *_COUNT) or str(most)
    if ability := codes.ABILITY_IDS.get(limit["statModifierUsesId"].number):
        count = f"max(1, {_with(count, ability, limit['operator'])})"
    if limit["useProficiencyBonus"]:
        count = _with(count, "proficiency", limit["proficiencyBonusOperator"])
    if most < 0 or count == "0":
        return {}
    return {"count": count, "renews": _RENEWALS.get(limit["resetType"].text.lower(), "uses")}


def _with(count: str, name: str, operator: Node) -> str:
    return name if count == "0" else f"{count} {'*' if operator.number == _TIMES else '+'} {name}"


def action_of(action: Node, scale: Scale, casting: str, about: str = "") -> Thing:
    """`casting` is the ability of its saves unless it names one; `about` is its feature's text."""
    name, text = codes.name_of(action) or "Action", wording.text_of(action, scale.text)
    activation = action["activation"]["activationType"].number or action["activationType"].number
    uses = uses_of(action["limitedUse"], scale)
    cost = {} if uses else worded_rules.cost_in(name, text)
    rules = worded_rules.rules_in(name, f"{text}\n{about}", is_used=bool(uses or cost))
    impact = _impact(action, scale, casting, text.lower())
    is_added = not codes.ACTIONS.get(activation) and action["displayAsAttack"]
    if is_added and impact.pop("damage", ""):
        rules = worded_rules.rider(name, "damage", _typed(action, scale, impact.pop("damage_type")))
    elif "damage" in impact and "cost" in rules:
        rules = {}  # its dice are rolled by themselves
    timing = {"action": codes.ACTIONS.get(activation)}
    own = {"uses": uses, "cost": cost, "timing": timing, "impact": impact}
    spent = action["limitedUse"]["numberUsed"].number
    return Thing(Kind.ACTION, name, text, overlaid(rules, own), spent=max(0, spent))


def _dice(action: Node, scale: Scale, label: str = "") -> str:
    dice = action["dice"] or action["die"]
    count = dice["diceCount"].number or action["diceCount"].number
    sides = dice["diceValue"].number or action["diceType"].number
    more = dice["fixedValue"].number or action["fixedValue"].number
    return (
        scale.dice(count, sides, label) + f" + {more}" * bool(more)
        if count > 0 and sides > 0
        else ""
    )


def _typed(action: Node, scale: Scale, type: str) -> str:
    """What is added to its dice is of their type, and not of the weapon's."""
    whole = _dice(action, scale) + _added(action)
    if " + " not in whole:
        return _dice(action, scale, type)
    return f"({whole})[{type}]" if type else whole


def _ability(action: Node) -> str:
    return codes.ABILITY_IDS.get((action["abilityModifierStatId"] or action["statId"]).number, "")


def _added(action: Node) -> str:
    """Its ability adds to its damage, unless it is that of a save."""
    return f" + {_ability(action)}" if _ability(action) and not action["saveStatId"] else ""


def _dc(action: Node, casting: str) -> int | str:
    """Empty if nothing says which ability it goes by."""
    named = _SAVE_DC.search(action["snippet"].text)
    ability = f"max({named[1]})" if named else _ability(action) or casting
    return action["fixedSaveDc"].number or (ability and f"8 + proficiency + {ability}")


def _impact(action: Node, scale: Scale, casting: str, text: str) -> Fields:
    impact: Fields = {}
    dice, type = _dice(action, scale), codes.DAMAGE_TYPES.get(action["damageTypeId"].number)
    save = codes.ABILITY_IDS.get(action["saveStatId"].number)
    if save and (dc := _dc(action, casting)):
        halves = "half" in f"{text} {action['saveSuccessDescription'].text[:500]}".lower()
        impact["save"] = f"{save.capitalize()} {'half' if halves and dice else 'negates'}"
        impact["dc"] = dc
    elif action["actionType"].number == _SPELL_ATTACK and action["isProficient"] and dice:
        impact["attack"] = "ranged" if action["attackTypeRange"].number == _RANGED else "melee"
    if dice and (type or action["displayAsAttack"]):
        impact |= {"damage": dice + _added(action), "damage_type": type or ""}
    elif dice:
        impact["heals" if _HEALS.search(text) else "also_rolls"] = dice
    return impact


def weapon_of(action: Node, scale: Scale) -> Thing | None:
    """Claws, a bite, or another attack that needs no item."""
    dice = _dice(action, NO_SCALE)
    if action["actionType"].number != _WEAPON_ATTACK or not dice or action["saveStatId"]:
        return None
    if action["limitedUse"] or not (action["attackTypeRange"] or action["rangeId"]):
        return None
    is_ranged = (action["attackTypeRange"] or action["rangeId"]).number == _RANGED
    is_unarmed = action["attackSubtype"].number == _UNARMED
    near, far = action["range"]["range"].number, action["range"]["longRange"].number
    rules = {
        "kind": "weapon",
        "style": "ranged" if is_ranged else "unarmed" if is_unarmed else "melee",
        "damage": dice,
        "hit": {"damage_type": codes.DAMAGE_TYPES.get(action["damageTypeId"].number, "")},
        "range": [near, max(near, far)] if is_ranged and near > 0 else [],
        "ability": None if action["isMartialArts"] else _ability(action) or None,
        "proficient": bool(action["isProficient"]),
    }
    text = wording.text_of(action, scale.text)
    return Thing(Kind.ITEM, codes.name_of(action) or "Attack", text, rules, is_own=True)


class DicePool(NamedTuple):
    """Uses that are each a die, as superiority dice are."""

    name: str
    stat: str
    die: str

    @staticmethod
    def of(action: Thing, scale: Scale) -> "DicePool | None":
        uses, sides = action.rules["uses"], _at(scale.now, _SIDES)
        if not (uses and sides > 0 and uses["count"] != "1") or action.rules["impact"].get(
            "damage"
        ):
            return None
        name = action.name.rpartition(": ")[2]
        return DicePool(name, f"{uses['renews']}.{name}", scale.dice(1, sides))

    def pays_for(self, thing: Thing) -> None:
        """The die goes to the roll that its text or its name points at."""
        text, rules = thing.text.lower(), thing.rules
        impact = rules.setdefault("impact", {})
        if re.search(r"\badd[^.]{0,80}\bto (?:the|that|your) (?:attack )?roll", text):
            target = "attack" if "attack roll" in text else ""
        else:
            is_said = re.search(r"\badd[^.]{0,100}damage", text)
            target = "damage" if is_said or thing.name.endswith((" Attack", " Strike")) else ""
        if target and not rules.get("effects"):
            rules |= worded_rules.rider(thing.name, target, self.die)
            for rolled in ("also_rolls", "damage", "damage_type"):
                impact.pop(rolled, None)
        elif not (rules.get("effects") or impact.get("damage") or impact.get("heals")):
            impact["also_rolls"] = self.die
        rules["cost"] = rules.get("cost", {}) | {"pool": self.stat}
