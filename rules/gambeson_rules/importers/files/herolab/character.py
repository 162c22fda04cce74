"""One `<character>` of an export."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from gambeson_rules.character.character import MAX_COMPANIONS
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.importers.conventions import Conventions
from gambeson_rules.importers.files.herolab import abilities, gear, lead, spells
from gambeson_rules.importers.files.herolab.elements import (
    description,
    each_of,
    name_of,
    number,
    plain_text,
    words,
)
from gambeson_rules.importers.files.values import bond_named
from gambeson_rules.importers.record import Dice, Record
from gambeson_rules.importers.stated import Kind, Thing
from gambeson_rules.importers.stated_d20 import OTHER, StatedD20
from gambeson_rules.text import capitalized, key

_TOTALS = {
    "ac": ("armorclass", "ac"),
    "touch_ac": ("armorclass", "touch"),
    "flat_footed_ac": ("armorclass", "flatfooted"),
    "initiative": ("initiative", "total"),
    "max_hp": ("health", "hitpoints"),
    "bab": ("attack", "baseattack"),
    "fort": ("saves/save[@abbr='Fort']", "save"),
    "ref": ("saves/save[@abbr='Ref']", "save"),
    "will": ("saves/save[@abbr='Will']", "save"),
    "cmb": ("maneuvers", "cmb"),
    "cmd": ("maneuvers", "cmd"),
}
_PARTS_OF_AC = {
    "armor": ("fromarmor",),
    "shield": ("fromshield",),
    "natural": ("fromnatural",),
    "deflection": ("fromdeflect",),
    "dodge": ("fromdodge",),
    OTHER: ("frommisc", "fromwisdom", "fromcharisma"),
}
_DICE = re.compile(r"(\d{1,3})(d[1-9]\d?)\b")
_HIT_POINT_BONUS = re.compile(r"[-+]\d{1,4}$")
_MOST_CLASSES = 50


def record_of(character: Element, conventions: Conventions, picks: Element | None = None) -> Record:
    """`picks` is the hero in a portfolio's lead file, which has what an export leaves out."""
    record = _alone(character, conventions, picks, stated := StatedD20())
    for place, each in enumerate(each_of(character, "minions/character")):
        if place >= MAX_COMPANIONS:
            record.unread.append(f"A companion too many: {name_of(each)}")
            continue
        minion = _alone(each, conventions, lead.of_minion(picks, name_of(each)), StatedD20())
        minion.bond = bond_named(words(each, ".", "type"))
        record.minions.append(minion)
        stated.hints += [minion.bond, words(each, "race").lower()]
    return record


def _alone(
    character: Element, conventions: Conventions, picks: Element | None, stated: StatedD20
) -> Record:
    size = words(character, "size").lower()
    stated.is_unburdened = words(character, "encumbrance", "level").startswith("Light")
    record = Record(
        conventions,
        program="Hero Lab",
        name=name_of(character),
        stated=stated,
        size=size if size in SIZES else None,
        alignment=words(character, "alignment"),
        languages=", ".join(map(name_of, each_of(character, "languages/language"))),
        coins={
            coin: count
            for coin in ("pp", "gp", "sp", "cp")
            if (count := number(character, "money", coin)) > 0
        },
        totals={
            stat: number(character, *place)
            for stat, place in _TOTALS.items()
            if words(character, *place).strip("-")  # a swarm has a dash for its CMD
        },
        notes=list(filter(None, _notes(character))),
    )
    if words(character, "movement/speed", "value"):
        record.speed, record.slowed = max(0, number(character, "movement/speed", "value")), True
    stated.fields["experience"] = max(0, number(character, "xp", "total"))
    _read_race(character, record, stated)
    _read_classes(character, stated)
    _read_health(character, record, stated)
    _read_figures(character, record, stated)
    _read_skills(character, record, stated)
    gear.read_gear(character, stated)
    abilities.read_abilities(character, record, stated)
    spells.read_spells(character, stated)
    if picks is not None:
        lead.read_picks(picks, stated)
    return record


def _read_race(character: Element, record: Record, stated: StatedD20) -> None:
    """3.5 lists a creature's types among its special abilities."""
    if race := capitalized(words(character, "race")):
        stated.things.append(Thing(Kind.RACE, race, aliases=(race.partition(",")[0],)))
        stated.fields["race"] = capitalized(words(character, "race", "racetext")) or race
    listed = [name_of(each).partition(" - ") for each in each_of(character, "otherspecials/*")]

    def named(path: str, heading: str) -> list[str]:
        names = [
            *map(name_of, each_of(character, path)),
            *(n for h, _, n in listed if h == heading),
        ]
        return [each.strip("()").lower() for each in names]

    types = named("types/type[@active='yes']", "Type") or named("types/type", "")
    record.type = next(iter(types), "")
    record.subtypes = tuple(named("subtypes/subtype", "Subtype"))


def _read_classes(character: Element, stated: StatedD20) -> None:
    skills = [
        key(re.sub(r"[():]", "", name) if name.startswith("Know") else re.split("[(:]", name)[0])
        for name in map(name_of, each_of(character, "skills/skill[@classskill='yes']"))
    ]
    stated.class_skills = list(dict.fromkeys(skills))
    for each in each_of(character, "classes/class")[:_MOST_CLASSES]:
        name, _, archetypes = (part.strip() for part in name_of(each).partition("("))
        names = filter(None, (part.strip(" ()") for part in re.split(r"[,(]", archetypes)))
        parts = [Thing(Kind.SUBCLASS, archetype) for archetype in names]
        if name and (level := number(each, ".", "level")) > 0:
            stated.things.append(Thing(Kind.CLASS, name, level=level, parts=parts))
    stated.favored_classes = [
        name_of(each).partition("(")[0].strip() for each in each_of(character, "favoredclasses/*")
    ]


def _read_health(character: Element, record: Record, stated: StatedD20) -> None:
    dice = words(character, "health", "hitdice")
    record.hit_dice = [Dice(int(count), die) for count, die in _DICE.findall(dice)]
    if dice:
        record.hit_point_bonus = int(found[0]) if (found := _HIT_POINT_BONUS.search(dice)) else 0
    if not record.hit_dice:  # 3.5 gives a monster's dice only as "Animal, Warpony +2"
        count = re.match(r"[^+]*\+(\d\d?)", words(character, "templates", "summary"))
        record.hit_dice_count = int(count[1]) if count else 1
    record.damage_taken = max(0, number(character, "health", "damage"))
    stated.fields["hit_points"] = {"nonlethal": max(0, number(character, "health", "nonlethal"))}


def _read_figures(character: Element, record: Record, stated: StatedD20) -> None:
    """The parts that Hero Lab prints beside each score and total."""
    for each in each_of(character, "attributes/attribute"):
        if (ability := name_of(each)[:3].lower()) not in ABILITIES:
            continue
        if words(each, "attrvalue", "text") in ("-", "--"):
            record.scores[ability] = None
        else:
            record.scores[ability] = base = number(each, "attrvalue", "base")
            stated.bonuses[ability, OTHER] = number(each, "attrvalue", "modified") - base
    for type, attributes in _PARTS_OF_AC.items():
        stated.bonuses["ac", type] = sum(number(character, "armorclass", a) for a in attributes)
    for save in ("fort", "ref", "will"):
        path = _TOTALS[save][0]
        stated.base_saves[save] = number(character, path, "base")
        stated.bonuses[save, "resistance"] = number(character, path, "fromresist")
        stated.bonuses[save, OTHER] = number(character, path, "frommisc")


def _read_skills(character: Element, record: Record, stated: StatedD20) -> None:
    for each in each_of(character, "skills/skill"):
        name = re.sub(r": (.*)", r" (\1)", name_of(each).lower())
        stated.skill_ranks[name] = number(each, ".", "ranks")
        if each.get("usable") != "no" and each.get("tools") != "needs":
            record.skills[name] = number(each, ".", "value")


def _notes(character: Element) -> Iterator[str]:
    facts = {
        "Deity": words(character, "deity"),
        "Templates": words(character, "templates", "summary"),
        **{n.title(): words(character, "personal", n) for n in ("gender", "age", "hair", "eyes")},
        "Skin": words(character, "personal", "skin"),
    }
    if number(character, "personal/charheight", "value"):
        facts["Height"] = words(character, "personal/charheight", "text")
        facts["Weight"] = words(character, "personal/charweight", "text")
    yield "; ".join(f"{label}: {fact}" for label, fact in facts.items() if fact.strip("0"))
    yield from map(description, (*each_of(character, "personal"), *each_of(character, "npc")))
    told = ((each, plain_text(each.text)) for each in each_of(character, "npc/*/npcinfo"))
    journal = ((each, description(each)) for each in each_of(character, "journals/journal"))
    yield from (f"{name_of(each)}: {text}" for each, text in (*told, *journal) if text)
