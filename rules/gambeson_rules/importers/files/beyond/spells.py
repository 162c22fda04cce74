"""Spells: a class's own, and those that a race, a feat or a feature gives."""

from collections.abc import Iterator

from gambeson_rules.character.features import ALWAYS_PREPARED, AT_WILL, RITUAL_ONLY
from gambeson_rules.importers.files.beyond import codes, wording
from gambeson_rules.importers.files.beyond.actions import uses_of
from gambeson_rules.importers.files.beyond.export import Export, Typed
from gambeson_rules.importers.files.beyond.modifiers import Modifier
from gambeson_rules.importers.files.json_files import Node
from gambeson_rules.importers.files.values import ROUNDS, spell_aliases
from gambeson_rules.importers.files.worded_rules import ride_on_hits
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.text import plural

_TIMES = {1: "action", 3: "bonus action", 4: "reaction", 6: "minute", 7: "hour"}
_COMPONENTS = {1: "V", 2: "S", 3: "M"}
_RANGED, _MORE_POINTS = 2, 15
_OR_SLOT = {"or_slot": True}


def spell_of(export: Export, entry: Node) -> Thing:
    export.count()
    spell = entry["definition"]
    text = wording.text_of(spell)
    notes = export.typed(Typed.NOTES, entry["id"].text).text
    activation = spell["activation"]["activationType"].number
    duration = spell["duration"]
    rounds = duration["durationInterval"].number * ROUNDS.get(
        duration["durationUnit"].text.lower(), 0
    )
    rules = {
        "casting": {"spell_level": max(0, min(9, spell["level"].number))},
        "timing": {
            "action": codes.ACTIONS.get(activation),
            "concentration": bool(spell["concentration"]),
            "duration": max(0, rounds) or "",
        },
        "spell": _facts(spell),
        "impact": _impact(spell, text.lower()),
    }
    name = codes.name_of(spell) or "Spell"
    thing = Thing(Kind.SPELL, name, f"{text}\n{notes}".strip(), rules)
    thing.aliases = spell_aliases(name)
    thing.is_own = bool(spell["isHomebrew"])
    makes_a_weapon = any(each.text == "Creation" for each in spell["tags"])
    if not (makes_a_weapon or spell["range"]["aoeValue"]):
        ride_on_hits(thing)
    return thing


def _facts(spell: Node) -> Fields:
    reach, duration, activation = spell["range"], spell["duration"], spell["activation"]
    unit = _TIMES.get(activation["activationType"].number)
    lasts = duration["durationType"].text[:100]
    if count := duration["durationInterval"].number:
        lasts = plural(count, duration["durationUnit"].text[:20].lower())
        lasts = f"Up to {lasts}" if spell["concentration"] else lasts
    feet, area = reach["rangeValue"].number, reach["aoeValue"].number
    return {
        "school": spell["school"].text[:50],
        "casting_time": plural(activation["activationTime"].number or 1, unit) if unit else "",
        "range": f"{feet} ft" if feet else reach["origin"].text[:50],
        "area": f"{area}-ft {reach['aoeType'].text[:50].lower()}" if area else "",
        "components": ", ".join(_COMPONENTS.get(e.number, "") for e in spell["components"]),
        "lasts": lasts,
        "ritual": bool(spell["ritual"]),
    }


def _impact(spell: Node, text: str) -> Fields:
    impact: Fields = {}
    modifiers = [each for each in map(Modifier.read, spell["modifiers"]) if each.dice]
    if harm := next((each for each in modifiers if each.type == "damage"), None):
        type = harm.subtype if harm.subtype in codes.DAMAGE_TYPES.values() else ""
        impact |= {"damage": _dice(spell, harm), "damage_type": type}
    elif help := next((each for each in modifiers if each.subtype.endswith("hit-points")), None):
        impact["heals" if help.subtype == "hit-points" else "temporary"] = _dice(spell, help)
    if spell["requiresAttackRoll"] and not spell["asPartOfWeaponAttack"]:
        impact["attack"] = "ranged" if spell["attackType"].number == _RANGED else "melee"
    elif save := codes.ABILITY_IDS.get(spell["saveDcAbilityId"].number):
        impact["save"] = f"{save.capitalize()} {'half' if harm and 'half' in text else 'negates'}"
    if harm and spell["asPartOfWeaponAttack"] and not spell["level"].number:
        impact["harms_only"] = "a creature that you have just hit with a weapon"
    return impact


def _dice(spell: Node, modifier: Modifier) -> str:
    """With what a higher level of character or of slot adds."""
    dice, level = modifier.dice, spell["level"].number
    higher = modifier.node["atHigherLevels"]
    steps = [
        each
        for each in higher["higherLevelDefinitions"]
        or spell["atHigherLevels"]["higherLevelDefinitions"]
        if each["typeId"].number == _MORE_POINTS and codes.dice_of(each["dice"])
    ]
    scale = spell["scaleType"].text or higher["scaleType"].text
    if steps and scale == "characterlevel":
        count, sides = dice.partition(" ")[0].split("d")
        for each in sorted(steps, key=lambda step: step["level"].number)[:5]:
            count = (
                f"if(level >= {each['level'].number}, {each['dice']['diceCount'].number}, {count})"
            )
        dice = f"({count})d{sides}"
    elif steps and scale == "spellscale":
        more, every = steps[0]["dice"], max(1, steps[0]["level"].number)
        times = f"(slot_level - {level}) / {every} * {more['diceCount'].number}"
        count, _, rest = dice.partition("d")
        is_alike = rest.partition(" ")[0] == more["diceValue"].text
        dice = f"({count} + {times})d{rest}" if is_alike else dice
    return dice + " + casting" * bool(modifier.node["usePrimaryStat"])


def spells_of(export: Export, levels: Node) -> Iterator[Thing]:
    """A class that prepares from its whole list has the catalog's without holding them."""

    def worth(entry: Node) -> tuple[bool, bool]:
        """A list can have a spell from both editions."""
        is_ready = bool(entry["prepared"] or entry["alwaysPrepared"])
        return is_ready, not export.differs(entry["definition"])

    whole_list = levels["definition"]["knowsAllSpells"]
    lists = (
        e for e in export.root["classSpells"] if e["characterClassId"].text == levels["id"].text
    )
    entries = (entry for each in lists for entry in each["spells"])
    by_name = {codes.name_of(e["definition"]): e for e in sorted(entries, key=worth)}
    for entry in by_name.values():
        thing = spell_of(export, entry)
        thing.prepared = int(bool(entry["prepared"]))
        if entry["alwaysPrepared"]:
            thing.state["tags"] = [ALWAYS_PREPARED]
        elif whole_list and entry["definition"]["level"].number and not thing.prepared:
            thing.is_spare = True
        if entry["baseLevelAtWill"]:  # a wizard has mastered it
            thing.state |= {"tags": [*thing.state.get("tags", ()), AT_WILL], "cost": _OR_SLOT}
        yield thing


def granted_spells(export: Export, casters: dict[str, str]) -> Iterator[Thing]:
    """`casters` has the character's classes by the ability that each casts with."""
    found: dict[str, Thing] = {}
    by_slot: set[str] = set()
    as_ritual: set[str] = set()
    at_will: set[str] = set()
    for group in ("class", "race", "background", "feat"):
        for entry in export.root["spells"][group]:
            thing = spell_of(export, entry)
            thing = found.setdefault(thing.name, thing)
            ability = codes.ABILITY_IDS.get(entry["spellCastingAbilityId"].number, "")
            thing.state |= {"tags": [ALWAYS_PREPARED]} | cast_with(ability, casters, thing)
            if uses := uses_of(entry["limitedUse"]):
                thing.state["uses"] = uses
                thing.spent = max(0, entry["limitedUse"]["numberUsed"].number)
            by_slot |= {thing.name} if entry["usesSpellSlot"] else set()
            if entry["castOnlyAsRitual"] or entry["ritualCastingType"]:
                as_ritual.add(thing.name)
            elif entry["definition"]["level"].number and not (uses or entry["usesSpellSlot"]):
                at_will.add(thing.name)
    for name, thing in found.items():
        if name in at_will:
            thing.state.pop("uses", None)
            thing.state["tags"] = [ALWAYS_PREPARED, AT_WILL]
        elif name in as_ritual and name not in by_slot and "uses" not in thing.state:
            thing.state["tags"] = [ALWAYS_PREPARED, RITUAL_ONLY]
        if name in by_slot and (name in at_will or "uses" in thing.state):
            thing.state["cost"] = _OR_SLOT
        yield thing


def cast_with(ability: str, casters: dict[str, str], spell: Thing) -> Fields:
    """As the class that has that ability, or else with figures of its own."""
    if ability in casters or not ability:
        return {"casting": {"cast_as": casters[ability]}} if ability else {}
    impact = spell.rules["impact"]
    if "save" in impact:
        return {"impact": {"dc": f"8 + proficiency + {ability}"}}
    return {"delivery": {"ability": ability}} if "attack" in impact else {}
