"""D&D Beyond's modifiers as effects. Each has a type, a subtype and perhaps a restriction."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gambeson_rules.importers.files.beyond import codes
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.stated import Fields
from gambeson_rules.text import capitalized, key

USUAL_HIGHEST = 20
_BY_PROFICIENCY = 1
"""Among a modifier's `bonusTypes`."""
_ROLLS = {
    "initiative": "initiative",
    "saving-throws": "saves",
    "ability-checks": "checks",
    "death-saving-throws": "death_save",
    **codes.SKILL_STATS,
    **{f"{name}-saving-throws": f"save.{code}" for name, code in codes.ABILITY_NAMES.items()},
    **{f"{name}-ability-checks": f"{code}_checks" for name, code in codes.ABILITY_NAMES.items()},
}
_ATTACKS = {
    "weapon-attacks": "not spell",
    "melee-attacks": "melee",
    "ranged-attacks": "ranged",
    "melee-weapon-attacks": "melee and not spell",
    "ranged-weapon-attacks": "ranged and not spell",
    "one-handed-melee-attacks": "melee and sole_weapon and not (two_handed or unarmed or spell)",
    "unarmed-attacks": "unarmed",
    "natural-attacks": "natural",
    "strength-attacks": "melee and not spell",
    "spell-attacks": "spell",
}
"""With the attacks that each is for."""
_BONUSES: dict[str, Fields] = {
    **{name: {"target": target} for name, target in _ROLLS.items()},
    **{name: {"target": "attack", "when": when} for name, when in _ATTACKS.items()},
    "spell-attacks": {"target": "attack", "only_for": "spell_attack"},
    "armor-class": {"target": "ac"},
    "armored-armor-class": {"target": "ac", "when": "armored"},
    "unarmored-armor-class": {"target": "ac", "when": "unarmored"},
    "dual-wield-armor-class": {"target": "ac", "when": "two_weapons"},
    "speed": {"target": "speed"},
    "speed-walking": {"target": "speed"},
    "unarmored-movement": {"target": "speed", "when": "unarmored and not shielded"},
    "passive-perception": {"target": "passive_perception"},
    "proficiency-bonus": {"target": "proficiency"},
    "spell-save-dc": {"target": "spell_dc"},
    "spell-group-healing": {"target": "healing"},
}
_NO_NUMBER_HERE = re.compile(r"choose-|.*-score(-maximum)?$|magic$|hit-points$|passive-|speed-")
"""Bonuses that are read elsewhere, or to a number that the sheet does not have."""
_TRAINING = {
    "proficiency": "proficiency",
    "expertise": "2 * proficiency",
    "twice-proficiency": "2 * proficiency",
    "half-proficiency": "proficiency / 2",
    "half-proficiency-round-up": "ceil(proficiency / 2)",
}
_NEVER_TICKED = ("proficient", "max_hp")
_DENIED = re.compile(r"(?i)n['’]t\b|\b(?:not|no|without|unless)\b")
_IN_USE = re.compile(
    r"(?i)(?:while|when) (?:you (?:are )?)?(?:hold|wear|wield)(?:ing)?(?: it| th(?:e|is) \w+)?\.?"
)
_HIGHER_BY = re.compile(r"\+(\d\d?) to (?:score maximum|maximum score)")
_HIGHEST_IS = re.compile(r"maximum (?:of|is now) (\d\d)")
_GUARDS = {"resistance": "resist", "immunity": "immune", "vulnerability": "vulnerable"}
_SWITCHES: dict[tuple[str, str], Fields] = {
    ("ignore", "heavy-armor-speed-reduction"): {"target": "armor_speed"},
    ("speed-reduction", "remove"): {"target": "armor_speed"},
    ("ignore", "offhand-modifier-restrictions"): {"target": "full_strength"},
    ("ignore", "dual-wield-modifier-restrictions"): {"target": "full_strength"},
    ("carrying-capacity", "large"): {"target": "carries_as_larger"},
    ("set", "ac-max-dex-armored-modifier"): {"target": "ac", "when": "medium_armor and dex > 2"},
}


class Modifier(NamedTuple):
    type: str
    subtype: str
    node: Node

    @staticmethod
    def read(node: Node) -> "Modifier":
        return Modifier(node["type"].text[:100], node["subType"].text[:100], node)

    @property
    def value(self) -> int:
        return self.node["value"].number or self.node["fixedValue"].number

    @property
    def ability(self) -> str:
        return codes.ABILITY_IDS.get(self.node["statId"].number, "")

    @property
    def dice(self) -> str:
        return codes.dice_of(self.node["dice"] or self.node["die"])

    @property
    def label(self) -> str:
        return self.node["friendlySubtypeName"].text[:100] or self.subtype.replace("-", " ")

    @property
    def restriction(self) -> str:
        return plain(self.node["restriction"].text[:300]).partition("\n")[0]

    @property
    def score(self) -> str:
        """The ability whose score it changes, if any."""
        name, _, rest = self.subtype.partition("-")
        return codes.ABILITY_NAMES.get(name, "") if rest == "score" else ""

    @property
    def amount(self) -> str:
        by_proficiency = any(each.number == _BY_PROFICIENCY for each in self.node["bonusTypes"])
        fixed = self.dice or (str(self.value) if self.value else "")
        return " + ".join(filter(None, (fixed, self.ability, "proficiency" * by_proficiency)))

    @property
    def is_understood(self) -> bool:
        """Whether a bonus that it gives reaches the sheet, or has no place there."""
        is_a_bonus = self.type == "bonus" and self.amount
        return not is_a_bonus or bool(_NO_NUMBER_HERE.match(self.subtype) or _bonus(self, "level"))


def highest_score(modifiers: list[Modifier], ability: str) -> int:
    """A modifier of its own raises it, or else words beside the bonus do."""
    raising = (each for each in modifiers if each.subtype == "ability-score-maximum")
    words = " ".join(each.restriction.lower() for each in modifiers if each.score == ability)
    more = sum(each.value for each in raising if each.ability in ("", ability))
    more = more or sum(map(int, _HIGHER_BY.findall(words)))
    return max([USUAL_HIGHEST + more, *map(int, _HIGHEST_IS.findall(words))])


def effects_of(modifiers: list[Modifier], level: str = "level") -> list[Fields]:
    """Those of one feature or item. `level` names the level that they go by."""
    on_checks = {each.type for each in modifiers if each.subtype == "ability-checks"}
    # Initiative is a check here, where D&D Beyond needs a modifier for each.
    modifiers = [e for e in modifiers if not (e.subtype == "initiative" and e.type in on_checks)]
    return [
        _restricted(effect, each)
        for each in modifiers
        for effect in _effects(each, modifiers, level)
    ]


def _restricted(effect: Fields, modifier: Modifier) -> Fields:
    """What the sheet cannot see is ticked. D&D Beyond counts a penalty or a new base regardless."""
    words = modifier.restriction
    if "heavy armor" in words.lower() and effect.get("when") in (None, "armored"):
        worn = "not heavy_armor" if _DENIED.search(words) else "heavy_armor"
        return effect | {"when": " and ".join(filter(None, (effect.get("when"), worn)))}
    if _IN_USE.fullmatch(words):
        return effect
    is_ticked = modifier.type in ("bonus", "damage", "advantage", "disadvantage", *_TRAINING)
    is_ticked = is_ticked and modifier.value >= 0 and effect["target"] not in _NEVER_TICKED
    return effect | {"situation": capitalized(words)} if words and is_ticked else effect


def _effects(modifier: Modifier, others: list[Modifier], level: str) -> Iterator[Fields]:
    type, subtype = modifier.type, modifier.subtype
    if switch := _SWITCHES.get((type, subtype)):
        yield {"value": 1} | switch
    elif type == "bonus":
        yield from _bonus(modifier, level)
    elif type == "set":
        yield from _base(modifier, others)
    elif type == "damage" and modifier.amount:
        yield _damage(modifier)
    elif type in ("advantage", "disadvantage"):
        yield from _edge(modifier)
    elif type in _TRAINING and subtype in _ROLLS:
        yield {"target": _ROLLS[subtype], "value": _TRAINING[type], "type": "proficiency"}
    elif type == "proficiency" and codes.is_a_weapon_or_armor(subtype):
        yield {"target": "proficient", "value": 1, "only_for": codes.training_tag(subtype)}
    elif type in _GUARDS and subtype and not modifier.restriction:
        yield {"target": f"{_GUARDS[type]}.{subtype.replace('-', ' ')}", "value": 1}
    elif (type, subtype) == ("eldritch-blast", "bonus-damage") and modifier.amount:
        yield {"target": "damage", "value": modifier.amount, "only_for": key(type)}
    elif type == "monk-weapon" and subtype:
        yield {"target": "weapon_finesse", "value": 1, "only_for": codes.training_tag(subtype)}


def _bonus(modifier: Modifier, level: str) -> list[Fields]:
    subtype, amount = modifier.subtype, modifier.amount
    if not amount:
        return []
    if subtype in _BONUSES:
        return [_BONUSES[subtype] | {"value": amount}]
    if subtype == "hit-points-per-level":
        return [{"target": "max_hp", "value": f"({amount}) * {level}"}]
    if subtype == "hit-points" and not modifier.dice:
        return [{"target": "max_hp", "value": amount}]
    rest = subtype.partition("-")[2]
    of_a_class = {
        "spell-attacks": {"target": "attack", "only_for": "spell_attack"},
        "spell-save-dc": {"target": "spell_dc"},
        "cantrip-damage": {"target": "spell_damage", "only_for": "cantrip"},
    }
    return [of_a_class[rest] | {"value": amount}] if rest in of_a_class else []


def _base(modifier: Modifier, others: list[Modifier]) -> Iterator[Fields]:
    subtype, value = modifier.subtype, modifier.value
    if modifier.score and value:
        yield {"target": modifier.score, "value": value, "mode": "floor"}
    elif subtype == "minimum-base-armor":
        yield {"target": "ac", "value": value, "mode": "rival"}
    elif subtype == "unarmored-armor-class":
        terms = (str(10 + value), _dex_in_armor(others), modifier.ability)
        formula = " + ".join(filter(None, terms))
        yield {"target": "ac", "value": formula, "mode": "rival", "when": "unarmored"}
    elif subtype == "extra-attacks" and value:
        yield {"target": "attacks", "value": 1 + value, "mode": "rival"}
    elif subtype in ("innate-speed-walking", "speed-walking") and value:
        yield {"target": "speed", "value": value, "mode": "rival"}


def _dex_in_armor(modifiers: list[Modifier]) -> str:
    for each in modifiers:
        if each.subtype == "unarmored-dex-ac-bonus":
            return ""
        if each.subtype == "ac-max-dex-modifier":
            return f"min(dex, {each.value})" if each.value else ""
    return "dex"


def _damage(modifier: Modifier) -> Fields:
    subtype, amount = modifier.subtype, modifier.amount
    if subtype in codes.DAMAGE_TYPES.values():
        typed = f"{amount}[{subtype}]" if amount == modifier.dice and "+" not in amount else amount
        return {"target": "damage", "value": typed}
    if subtype in _ATTACKS:
        return {"target": "damage", "value": amount, "when": _ATTACKS[subtype]}
    if codes.is_a_weapon_or_armor(subtype):
        return {"target": "damage", "value": amount, "only_for": codes.training_tag(subtype)}
    return {"target": "damage", "value": amount, "situation": capitalized(modifier.label)}


def _edge(modifier: Modifier) -> Iterator[Fields]:
    edge = {"value": 1, "mode": modifier.type}
    if modifier.subtype in _ROLLS:
        yield edge | {"target": _ROLLS[modifier.subtype]}
    elif modifier.subtype in _ATTACKS:
        yield edge | {"target": "attack", "when": _ATTACKS[modifier.subtype]}
