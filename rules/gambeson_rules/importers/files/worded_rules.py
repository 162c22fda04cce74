"""Rules that a 5e file holds nowhere but in its text."""

import re
from collections.abc import Iterator

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.fifth.proficiency import SKILLS
from gambeson_rules.importers.files.values import ROUNDS
from gambeson_rules.importers.stated import Fields, Thing
from gambeson_rules.text import key

_CODES = {name.lower(): code for code, name in ABILITIES.items()}
_ABILITY = "|".join(_CODES)
_AMOUNT = rf"(\+\d\d?|your proficiency bonus|your (?:{_ABILITY}) modifier)( \((?:at least|min))?"
_BONUS_TO = {
    "ac": r"(?:your )?(?:ac|armor class)\b",
    "damage": r"(?:your |the )?(?:weapon )?damage rolls",
    "attack": r"(?:your |the )?attack rolls",
    "concentration": r"(?:any )?con\w*\.? sav[^.]{0,50}concentration",
}
_LASTING = re.compile(r"\b(?:for|lasts) (?:up to )?(\d\d?|one) (minute|hour)")
_POINTS = re.compile(r"(?:spend|expend)\w* (\d\d?|one|an?) (ki|focus|sorcery) point")
_POOLS = {"ki": "Ki", "focus": "Focus Points", "sorcery": "Sorcery Points"}
_USE_OF = re.compile(
    r"(?:uses? of (?:your )?|use your )(channel divinity|bardic inspiration|wild shape)"
)
_EXTRA = re.compile(r"\b(?:extra|additional) (\d\d?d\d\d?) (?:weapon |([a-z]{4,11}) )?damage")
_TRADE = re.compile(r"[-–−](\d) penalty to the attack.{0,80}\+(\d\d?) (?:to the attack.s )?damage")
_OTHER_ABILITY = re.compile(
    rf"use your ({_ABILITY}) modifier,? instead of str[^.]{{0,40}}attack and damage rolls"
)
_ONE_TERM = re.compile(r"(?:\d+|\(.*\))d\d+")
_AT_WILL = re.compile(
    r"\b(?:cast|keep) ([^.]{3,120}?),? (?:at will|at no cost|an unlimited number of)"
)
_WITHOUT_A_SLOT = re.compile(
    r"\bcasts? ([^.]{3,120}?),? (?:without (?:expend|us)ing a|with no) (?:spell )?slot"
)
_LIMITED = re.compile(r"\b(?:once|twice|times|rest|points?|charges?|uses?|ritual|when|until)\b")
_MARKED = "Against the target of {}"


def rules_in(name: str, text: str, *, is_used: bool) -> Fields:
    """Only what the player switches on, ticks or chooses, so a misreading changes no total."""
    text, rules = text.lower(), Fields()
    if is_used and (lasts := _LASTING.search(text)) and (effects := list(_bonuses(text))):
        rounds = (int(lasts[1]) if lasts[1].isdecimal() else 1) * ROUNDS[lasts[2]]
        rules = {"effects": effects, "timing": {"duration": rounds}}
    elif trade := _TRADE.search(text):
        when = "ranged and not spell" if "ranged weapon" in text else "melee and heavy"
        changes = {"attack": -int(trade[1]), "damage": int(trade[2])}
        effects = [{"target": name, "value": n, "when": when} for name, n in changes.items()]
        rules = {"effects": effects, "category": "stance"}
    elif swap := _OTHER_ABILITY.search(text):
        rules = {"asks": "weapon", "effects": with_ability(_CODES[swap[1]], only_for="$")}
    elif (extra := _EXTRA.search(text)) and "hit" in text:
        dice = extra[1] + (f"[{extra[2]}]" if extra[2] else "")
        rules = rider(name, "damage", dice, once="once " in text)
    return rules


def cast_at_will(text: str) -> list[str]:
    """The phrases that name what a feature casts without limit, such as "jump on yourself"."""
    text = text.lower()
    if "cast" not in text and "keep " not in text:
        return []
    unpaid = _WITHOUT_A_SLOT.findall(text)
    return _AT_WILL.findall(text) + (unpaid if unpaid and not _LIMITED.search(text) else [])


def with_ability(ability: str, **scope: str) -> list[Fields]:
    return [{"target": f"{use}_with_{ability}", "value": 1, **scope} for use in ("hits", "damages")]


def rider(name: str, target: str, dice: str, *, once: bool = False) -> Fields:
    """Dice that are ticked for one roll, which then pays for them."""
    effect = {"target": target, "value": dice, "situation": name, "once": once}
    return {"effects": [effect], "cost": {"paid": "tick"}}


def ride_on_hits(spell: Thing) -> None:
    """A hex's or a smite's dice are added to a hit. Files give them bare, or only in the text."""
    rules = spell.rules
    timing, impact = rules.get("timing", {}), rules.get("impact", {})
    is_lasting = timing.get("action") == "bonus_action" and timing.get("duration")
    if not is_lasting or impact.get("attack") or "half" in impact.get("save", ""):
        return
    dice, type = impact.get("damage") or impact.get("also_rolls"), impact.get("damage_type", "")
    if not (dice or impact.get("heals")) and (said := _EXTRA.search(spell.text.lower())):
        dice, type = said[1], said[2] or ""
    if not dice:
        return
    situation = spell.name
    if rules["spell"]["range"][:1].isdecimal():  # it is cast at someone, who stays marked
        situation = rules["marks"] = _MARKED.format(spell.name)
    value = f"{dice}[{type}]" if type.isalpha() and _ONE_TERM.fullmatch(dice) else dice
    rider = {"target": "damage", "value": value, "situation": situation}
    rules["effects"] = [*rules.get("effects", ()), rider]
    rules["impact"] = {name: impact[name] for name in ("save", "dc") if name in impact}


def cost_in(name: str, text: str) -> Fields:
    """The pool that it draws on, as "Channel Divinity: Path to the Grave" does."""
    text = text.lower()
    if points := _POINTS.search(text):
        amount = {"amount": int(points[1])} if points[1].isdecimal() and points[1] != "1" else {}
        return {"pool": f"uses.{_POOLS[points[2]]}"} | amount
    heading, colon, _ = name.partition(": ")
    if use := _USE_OF.search(text):
        return {"pool": f"uses.{use[1]}"}
    return {"pool": f"uses.{heading}"} if colon and heading == "Channel Divinity" else {}


def _bonuses(text: str) -> Iterator[Fields]:
    for target, words in _BONUS_TO.items():
        before = rf"{_AMOUNT}[^.]{{0,6}} bonus to {words}"
        after = rf"bonus to {words}.{{0,60}}?equals?(?: to)? {_AMOUNT}"
        if found := re.search(before, text) or re.search(after, text):
            yield {"target": target, "value": _formula(found[1], at_least_one=bool(found[2]))}
    if re.search(r"critical hit on a roll of 19", text):
        yield {"target": "critical_range", "value": 1}
    if swap := re.search(rf"use your ({_ABILITY}) modifier for the attack and damage", text):
        yield from with_ability(_CODES[swap[1]])
    for skill in re.findall(r"advantage on \w+ \(([a-z ]{5,20})\) checks", text):
        if "disadvantage" not in text and skill in map(str.lower, SKILLS):
            yield {"target": f"skill.{key(skill)}", "value": 1, "mode": "advantage"}
    if faster := re.search(r"speed increases by (\d\d?)", text):
        yield {"target": "speed", "value": int(faster[1])}


def _formula(amount: str, *, at_least_one: bool) -> str:
    word = amount.removeprefix("your ").split()[0]
    formula = _CODES.get(word, word)
    return f"max(1, {formula})" if at_least_one else formula
