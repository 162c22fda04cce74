"""An active effect's changes as the sheet's effects."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.files.foundry.documents import ActiveEffect, Change
from gambeson_rules.importers.files.foundry.formulas import Formulas, constant
from gambeson_rules.importers.files.foundry.words import SKILLS, gear_word
from gambeson_rules.importers.stated import Fields

AC_FORMULAS = {
    "mage": ("Mage Armor", "13 + dex"),
    "draconic": ("Draconic Resilience", "13 + dex"),
    "unarmoredMonk": ("Unarmored Defense", "10 + dex + wis"),
    "unarmoredBarb": ("Unarmored Defense", "10 + dex + con"),
    "unarmoredBard": ("Unarmored Defense", "10 + dex + cha"),
}
"""By Foundry's calculation: what usually gives it, and the formula."""
_HALF = {"type": "proficiency", "value": "ceil(proficiency / 2)"}
SPECIAL_TRAITS: dict[str, tuple[str, list[Fields]]] = {
    "diamondSoul": (
        "Diamond Soul",
        [{"target": "saves", "type": "proficiency", "value": "proficiency"}],
    ),
    "halflingLucky": ("Lucky", [{"target": "reroll_ones"}]),
    "initiativeAdv": ("Advantage on initiative", [{"target": "initiative", "mode": "advantage"}]),
    "initiativeAlert": ("Alert", [{"target": "initiative", "value": 5}]),
    "jackOfAllTrades": (
        "Jack of All Trades",
        [_HALF | {"target": "checks", "value": "proficiency / 2"}],
    ),
    "observantFeat": ("Observant", [{"target": "passive_perception", "value": 5}]),
    "powerfulBuild": ("Powerful Build", [{"target": "carries_as_larger"}]),
    "reliableTalent": ("Reliable Talent", [{"target": "least_proficient_roll", "value": 10}]),
    "remarkableAthlete": (
        "Remarkable Athlete",
        [_HALF | {"target": f"{a}_checks"} for a in ("str", "dex", "con")],
    ),
    "savageAttacks": ("Savage Attacks", [{"target": "critical_dice", "when": "melee"}]),
}
"""By the box that Foundry ticks for it: what usually gives it, and its effects."""
_ROLLS = {
    **{f"abilities.{a}.save": f"save.{a}" for a in ABILITIES},
    **{f"abilities.{a}.check": f"{a}_checks" for a in ABILITIES},
    **{f"skills.{short}": f"skill.{name}" for short, name in SKILLS.items()},
    "attributes.init": "initiative",
    "attributes.death": "death_save",
    "attributes.concentration": "concentration",
}
_ATTACKS = {
    "mwak": "melee and not spell",
    "rwak": "ranged and not spell",
    "weapon": "not spell",
    "All-Attacks": "",
    "All-Damage": "",
}
BONUSES: dict[str, Fields] = {
    **{f"abilities.{a}.bonuses.save": {"target": f"save.{a}"} for a in ABILITIES},
    **{f"abilities.{a}.bonuses.check": {"target": f"{a}_checks"} for a in ABILITIES},
    **{f"skills.{s}.bonuses.check": {"target": f"skill.{name}"} for s, name in SKILLS.items()},
    **{
        f"bonuses.{kind}.{roll}": {"target": roll, "when": when}
        for kind, when in _ATTACKS.items()
        for roll in ("attack", "damage")
    },
    # The sheet has one kind of spell attack, and an item that helps the one helps the other.
    "bonuses.rsak.attack": {"target": "attack", "when": "spell"},
    "bonuses.rsak.damage": {"target": "damage", "when": "spell"},
    "bonuses.spell.attack": {"target": "attack", "when": "spell"},
    "bonuses.spell.dc": {"target": "spell_dc"},
    "bonuses.abilities.save": {"target": "saves"},
    "bonuses.abilities.check": {"target": "checks"},
    "bonuses.abilities.skill": {"target": "skills"},
    "skills.prc.bonuses.passive": {"target": "passive_perception"},
    "attributes.init.bonus": {"target": "initiative"},
    "attributes.init.value": {"target": "initiative"},
    "attributes.hp.bonuses.overall": {"target": "max_hp"},
    "attributes.death.bonuses.save": {"target": "death_save"},
    "attributes.concentration.bonuses.save": {"target": "concentration"},
}
"""The fields that hold a bonus, whether an effect or the player puts it there."""
PER_LEVEL = "attributes.hp.bonuses.level"
MAX_HP = ("attributes.hp.max", "attributes.hp.tempmax")
_NUMBERS = {
    **{f"abilities.{a}.value": a for a in ABILITIES},
    **dict.fromkeys(MAX_HP, "max_hp"),
    **{f"attributes.ac.{part}": "ac" for part in ("bonus", "cover", "value")},
    "attributes.movement.walk": "speed",
    "attributes.movement.bonus": "speed",
    "attributes.movement.all": "speed",
    "attributes.prof": "proficiency",
    "attributes.attunement.max": "more_attunement",
    "attributes.encumbrance.bonuses.overall": "capacity",
    "attributes.encumbrance.bonuses.maximum": "capacity",
}
_MODES = {"add": "add", "custom": "add", "upgrade": "floor", "downgrade": "cap", "override": "set"}
_SPEEDS = {"0.5": "half_speed", ".5": "half_speed", "2": "double_speed"}
GUARDS = {"dr": "resist", "di": "immune", "ci": "immune", "dv": "vulnerable"}
_NO_NUMBER = re.compile(
    r"ATL\.|token\.|StatusEffect|macro\.tokenMagic|details\.|tools\.|flags\.tidy|bonuses\.msak\."
    r"|attributes\.(?:senses|movement|ac\.(?:flat|formula))|traits\.(?:languages|toolProf|size)"
    r"|abilities\.\w+\.max|skills\.\w+\.bonuses\.passive|flags\.dnd5e\.halflingNimbleness"
)
"""What the sheet holds as text, if at all."""
_EDGE = re.compile(
    r"flags\.midi-qol\.(advantage|disadvantage)\."
    r"(?:attack\.(all|mwak|rwak)|ability\.(save|check)\.(\w+)|skill\.(\w+)|(deathSave|concentration))"
)


class Translated(NamedTuple):
    effects: list[Fields]
    left_out: list[str]
    """Words for what has no counterpart on the sheet."""


def translated(active_effects: Iterable[ActiveEffect], formulas: Formulas) -> Translated:
    found = Translated([], [])
    for each in active_effects:
        for change in each.changes:
            effects = _effects(change, each, formulas)
            found.effects.extend({"value": 1} | effect for effect in effects or ())
            if effects is None and not _NO_NUMBER.match(change.path):
                found.left_out.append(f'a part of the effect "{each.name}"')
    return found._replace(left_out=list(dict.fromkeys(found.left_out)))


def _effects(change: Change, whole: ActiveEffect, formulas: Formulas) -> list[Fields] | None:
    path, mode, value = change
    if path in BONUSES or path == PER_LEVEL:
        bonus = formulas.read(value)
        effect = BONUSES.get(path, {"target": "max_hp"})
        return [effect | {"value": f"level * ({bonus})" if path == PER_LEVEL else bonus}] * bool(
            bonus
        )
    if path in _NUMBERS:
        return _number(_NUMBERS[path], mode, value, formulas)
    if edge := _EDGE.fullmatch(path):
        return _module_edge(edge)
    match path.split("."):
        case ["attributes", "ac", "calc" | "calcs"]:
            return _armor_formula(value, whole, formulas)
        case ["attributes", "ac", "min"]:
            return [{"target": "ac", "mode": "floor", "value": formulas.read(value) or 0}]
        case ["traits", guard, "value"] if guard in GUARDS and not value.startswith("-"):
            return [{"target": f"{GUARDS[guard]}.{value}"}]
        case ["traits", "weaponProf" | "armorProf", "value"]:
            return [{"target": "proficient", "only_for": gear_word(value)}]
        case ["abilities", ability, "proficient"]:
            return _proficiency(f"save.{ability}", value)
        case ["skills", skill, "value"] if skill in SKILLS:
            return _proficiency(f"skill.{SKILLS[skill]}", value)
        case [*roll, "roll", "mode" | "min" as part] if ".".join(roll) in _ROLLS:
            return _roll_setting(_ROLLS[".".join(roll)], part, constant(formulas.read(value)) or 0)
        case ["flags", "dnd5e", trait]:
            return _special_trait(trait, value)
    return None


def _number(target: str, mode: str, value: str, formulas: Formulas) -> list[Fields] | None:
    if mode == "multiply":
        return [{"target": _SPEEDS[value]}] if target == "speed" and value in _SPEEDS else None
    ours = "rival" if target == "ac" and mode in ("override", "upgrade") else _MODES.get(mode)
    if target == "max_hp" and mode != "downgrade":
        ours = "add"  # a temporary maximum starts at 0, so to set it is to add it
    amount = formulas.read(value)
    return [{"target": target, "mode": ours, "value": amount or 0}] if ours else None


def _armor_formula(calculation: str, whole: ActiveEffect, formulas: Formulas) -> list[Fields]:
    """Shields and bonuses add to a formula, but a flat number is the whole of it."""
    beside = {each.path: each.value for each in whole.changes}
    rival = {"target": "ac", "mode": "rival"}
    if calculation in AC_FORMULAS:
        when = "unarmored" + " and not shielded" * (
            calculation in ("unarmoredMonk", "unarmoredBard")
        )
        return [rival | {"value": AC_FORMULAS[calculation][1], "when": when}]
    if calculation == "custom":
        return _custom_formula(beside.get("attributes.ac.formula", ""), formulas)
    if not (flat := formulas.read(beside.get("attributes.ac.flat", ""))):
        return []
    modes = {"natural": ["set"], "flat": ["floor", "cap"]}.get(calculation, [])
    return [{"target": "ac", "mode": mode, "value": flat} for mode in modes]


def _custom_formula(text: str, formulas: Formulas) -> list[Fields]:
    """One that starts from the worn armor is a bonus to it."""
    if "@attributes.ac.armor" in text or "@attributes.ac.base" in text:
        rest = formulas.read(
            re.sub(r"@(?:attributes\.ac\.(?:armor|base|dex)|abilities\.dex\.mod)", "0", text)
        )
        return [{"target": "ac", "value": rest}] * bool(rest)
    formula = formulas.read(text, attributes_ac_dex="dex")
    return [{"target": "ac", "mode": "rival", "value": formula}] * bool(formula)


def _proficiency(target: str, times: str) -> list[Fields] | None:
    value = {"0.5": "proficiency / 2", "1": "proficiency", "2": "2 * proficiency"}.get(times)
    return [{"target": target, "type": "proficiency", "value": value}] if value else None


def _roll_setting(target: str, part: str, number: int) -> list[Fields]:
    if part == "min":
        return [{"target": target, "mode": "least_roll", "value": number}]
    return [{"target": target, "mode": "advantage" if number > 0 else "disadvantage"}] * bool(
        number
    )


def _special_trait(trait: str, value: str) -> list[Fields] | None:
    if value in ("false", "0"):
        return []
    number = constant(value) or 0
    if trait == "weaponCriticalThreshold" and number:
        return [{"target": "critical_range", "value": 20 - number, "when": "not spell"}]
    if trait == "meleeCriticalDamageDice" and number:
        return [{"target": "critical_dice", "value": number, "when": "melee"}]
    return SPECIAL_TRAITS[trait][1] if trait in SPECIAL_TRAITS else None


def _module_edge(found: re.Match[str]) -> list[Fields] | None:
    """Most tables give advantage through the module Midi QoL."""
    mode, attack, roll, ability, skill, other = found.groups()
    targets = {
        **_ROLLS,
        "abilities.all.save": "saves",
        "abilities.all.check": "checks",
        "skills.all": "skills",
        "deathSave": "death_save",
        "concentration": "concentration",
    }
    if attack:
        return [{"target": "attack", "mode": mode, "when": _ATTACKS.get(attack, "")}]
    target = targets.get(other or (f"skills.{skill}" if skill else f"abilities.{ability}.{roll}"))
    return [{"target": target, "mode": mode}] if target else None
