"""Spells known, in the book and memorized, and the slots that are gone."""

import re
from xml.etree.ElementTree import Element

from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.files.herolab.elements import (
    description,
    each_of,
    name_of,
    number,
    words,
)
from gambeson_rules.importers.spelling import METAMAGIC
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import key

_TIMES = re.compile(r" \(x(\d\d?)\)$")
_FACTS = {"casting_time": "casttime", "range": "range", "lasts": "duration"}
_LEADING = re.compile(r"(?!Silent (?:Image|Table)\b|Heightened (?:Awareness|Reflexes))(\w+),? (.+)")
_TRAILING = re.compile(r"(.+)(?:, | \()(\w+)\)?")


def read_spells(character: Element, stated: StatedD20) -> None:
    classes = {key(each.name): each for each in stated.things if each.kind is Kind.CLASS}

    def class_of(printed: str) -> Thing | None:
        name = key(printed.partition("(")[0])
        return classes.get(name) or (next(iter(classes.values())) if len(classes) == 1 else None)

    for path in ("spellsknown", "spellbook", "spellsmemorized"):
        for each in each_of(character, f"{path}/spell"):
            caster = class_of(words(each, ".", "class"))
            spell = _spell(each, is_prepared=path == "spellsmemorized")
            spell.state["casting"]["cast_as"] = caster.name if caster else ""
            (caster.parts if caster else stated.things).append(spell)
    for each in each_of(character, "spellclasses/spellclass"):
        if caster := class_of(name_of(each)):
            _read_slots(each, caster, stated)


def _read_slots(element: Element, caster: Thing, stated: StatedD20) -> None:
    """A class that the catalog lacks has its slots under no class's name."""
    effects = []
    for each in each_of(element, "spelllevel")[:10]:
        level = f"level {number(each, '.', 'level')}"
        if (most := number(each, ".", "maxcasts")) > 0:
            effects += adds(f"slots.{level}", most)
        # Where spells are memorized, a slot is "used" as soon as it is filled.
        if element.get("spells") == "Spontaneous" and (used := number(each, ".", "used")) > 0:
            stated.spent |= {f"slots.{caster.name} {level}": used, f"slots.{level}": used}
    caster.rules["features"] = [{"name": "Spell slots", "effects": effects}] if effects else []


def _spell(element: Element, *, is_prepared: bool) -> Thing:
    printed = name_of(element)
    name, metamagic = _without_metamagic(_TIMES.sub("", printed))
    level = max(0, min(9, number(element, ".", "level")))
    facts = {fact: words(element, ".", attribute) for fact, attribute in _FACTS.items()}
    rules: Fields = {"spell": facts, "casting": {"spell_level": level}}
    if (save := words(element, ".", "save")).lower() not in ("", "none"):
        rules["impact"] = {"save": re.sub(r"^DC \d+ ", "", save)}
    casting = {} if metamagic else {"spell_level": level}  # the printed level is the slot's
    spell = Thing(Kind.SPELL, name, description(element), rules, metamagic=metamagic)
    spell.state = {"active": False, "casting": casting}
    if is_prepared:
        left = number(element, ".", "castsleft") if "castsleft" in element.attrib else None
        spell.prepared = int(found[1]) if (found := _TIMES.search(printed)) else max(1, left or 0)
        is_endless = left is None or element.get("unlimited") == "yes"
        spell.spent = 0 if is_endless else max(0, spell.prepared - (left or 0))
    return spell


def _without_metamagic(name: str) -> tuple[str, tuple[str, ...]]:
    """It is named before the spell or after it, by the version of Hero Lab."""
    feats: list[str] = []
    while True:
        if (found := _LEADING.fullmatch(name)) and found[1].lower() in METAMAGIC:
            word, name = found[1], found[2]
        elif (found := _TRAILING.fullmatch(name)) and found[2].lower() in METAMAGIC:
            name, word = found[1], found[2]
        else:
            return name, tuple(feats)
        feats.append(METAMAGIC[word.lower()])
