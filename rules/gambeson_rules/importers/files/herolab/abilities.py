"""Feats, traits, and all that Hero Lab lists as special."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.files.herolab.elements import (
    Count,
    counts_of,
    description,
    each_of,
    name_of,
    without_figures,
    words,
)
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.spelling import CATALOG_WORDINGS, reworded
from gambeson_rules.importers.statblock.protections import read_protections
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import key

_LISTS = {
    "feats/feat": Kind.FEAT,
    "traits/trait": Kind.TRAIT,
    "flaws/flaw": Kind.TRAIT,
    "skilltricks/*": Kind.FEATURE,
    "animaltricks/*": Kind.FEATURE,
}
_TRAINING = {
    "Simple Weapon Proficiency - All": "simple",
    "Martial Weapon Proficiency - All": "martial",
    "Armor Proficiency (Light)": "light_armor",
    "Armor Proficiency (Medium)": "medium_armor",
    "Armor Proficiency (Heavy)": "heavy_armor",
    "Shield Proficiency": "shields",
    "Tower Shield Proficiency": "tower_shield",
}
_OTHER_NAMES = CATALOG_WORDINGS | {
    r"(\w+ Weapon Proficiency) - All": r"\1",
    r"(Weapon Familiarity)(?: -|:) .+": r"\1",
    r"Turn Undead|Rebuke Undead": "Turn or rebuke undead",
    r"(Bardic Performance|Raging Song|Judgment of|Revelation|Deed|Hex): (.+)": r"\2",
    r"(.+) & (.+)": r"\1 and \2",
}
_RANKED = re.compile(
    r"(Favored Enemy|Favored Terrain|Weapon Training)(?::| \()([^+]+?)\)? ?\+(\d\d?)", re.IGNORECASE
)
_PROTECTIONS = {
    r"Damage Reduction \((.+)\)": r"DR \1",
    r"Energy Resistance, (\w+) \((\d+)\)": r"resist \1 \2",
    r"((?:Immunity|Vulnerability) to [-\w ]+)": r"\1",
}
_SPELL_RESISTANCE = re.compile(r"Spell Resistance \((\d\d?)\)")
_NO_ABILITY = ("Type - ", "Subtype - ", "Familiar Bonus")
_FOR_THE_DAY = re.compile(r"\d+ ?(?:\w+ ?)?/ ?day", re.IGNORECASE)


def read_abilities(character: Element, record: Record, stated: StatedD20) -> None:
    counts = counts_of(character)
    seen = {key(without_figures(name_of(each))) for each in character.iter("itempower")}
    seen |= {key(without_figures(each.name)) for each in stated.things if each.kind is Kind.ITEM}
    levels = sum(each.level for each in stated.things if each.kind is Kind.CLASS)
    has_racial_dice = sum(each.number for each in record.hit_dice) > levels
    for path, kind in _LISTS.items():
        for each in each_of(character, path):
            if each.get("useradded") == "no" and name_of(each) in _TRAINING:
                stated.trained.append(_TRAINING[name_of(each)])
            elif not name_of(each).endswith("Weapon Proficiencies"):  # a class's own
                stated.things.append(thing := _thing(kind, each, counts))
                is_given = kind is Kind.FEAT and each.get("useradded") == "no"
                thing.is_granted = is_given and not has_racial_dice  # those come with their feats
                seen.add(key(thing.name))
    race = key(words(character, "race", "name")) or None
    ranked: dict[str, list[str]] = defaultdict(list)
    spell_like = each_of(character, "spelllike/special")
    spells = {id(each) for each in spell_like if not name_of(each).endswith(("(Sp)", "(Su)"))}
    for each in each_of(character, "*/special"):
        name = name_of(each)
        if id(each) in spells:
            stated.things.append(_spell_like(each, counts))
        elif found := _RANKED.match(name):
            head, _, tail = re.sub(r"[()]", "", found[2]).strip().partition(", ")
            ranked[found[1]].append(f"{tail} {head} +{found[3]}".strip())
        elif protections := reworded(name, _PROTECTIONS):
            read_protections(record, protections[0])
        elif key(without_figures(name)) not in seen and not name.startswith(_NO_ABILITY):
            stated.things.append(thing := _thing(Kind.ABILITY, each, counts))
            thing.is_spare = name.startswith("+") and key(each.get("sourcetext", "")) == race
            seen.add(key(without_figures(name)))
        if name.startswith("Arcane Bond ("):
            stated.hints.append("bonded object")
    phrases = (f"{topic} ({', '.join(picks)})" for topic, picks in ranked.items())
    record.qualities = ", ".join(phrases).lower()


def _thing(kind: Kind, element: Element, counts: dict[str, Count]) -> Thing:
    printed = name_of(element)
    name, count = without_figures(printed), counts.get(printed, Count())
    rules: Fields = {}
    if count.most and _FOR_THE_DAY.search(printed):
        rules = {"uses": {"count": count.most}, "active": False}
    elif resistance := _SPELL_RESISTANCE.match(printed):
        rules = {"effects": adds("spell_resistance", int(resistance[1]))}
    text = description(element)
    # What the catalog lacks is read at the table, so it keeps Hero Lab's figures.
    figures = printed if re.search(r"\d", printed) else ""
    aside = name.partition(" (")[2].removesuffix(")")
    return Thing(
        kind,
        name,
        text,
        rules | ({"summary": figures} if figures else {}),
        aliases=reworded(name, _OTHER_NAMES)[:1],
        choices=(aside,) if aside else (),
        spent=count.used,
    )


def _spell_like(element: Element, counts: dict[str, Count]) -> Thing:
    printed = name_of(element)
    count = counts.get(printed, Count())
    state: Fields = {"active": False, "casting": {"spell_level": None}}
    if count.most and _FOR_THE_DAY.search(printed):
        state["uses"] = {"count": count.most}
    remark = words(element, ".", "name").partition(" (")[2].removesuffix(")")
    text = "\n".join(filter(None, (remark if "," in remark else "", description(element))))
    return Thing(Kind.SPELL, without_figures(printed), text, state=state, spent=count.used)
