"""D&D Beyond's JSON to a record. Its campaign, its user and its addresses are never read."""

from collections.abc import Iterator

from gambeson_rules.character.features import BOOKKEEPING
from gambeson_rules.character.items import COINS
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.files.beyond import adjustments, codes, features, spells
from gambeson_rules.importers.files.beyond.creatures import add_creatures
from gambeson_rules.importers.files.beyond.export import Export, Typed
from gambeson_rules.importers.files.beyond.items import items_of
from gambeson_rules.importers.files.beyond.modifiers import highest_score
from gambeson_rules.importers.files.json_files import Node, parsed
from gambeson_rules.importers.files.rules_text import plain
from gambeson_rules.importers.files.values import LOOKS
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Fields, Kind, Stated, Thing, inspiration

_MOST_CLASSES, _MOST_LEVELS = 20, 100
_FIXED, _LANGUAGE, _VARIANT_LOAD = 1, 3, 3
_RANKS = {"proficiency": 1, "expertise": 2}
_TYPED_RANKS = {1: 0, 2: 0, 3: 1, 4: 2}
_STORY = {
    "traits": {
        "personalityTraits": "Personality",
        "ideals": "Ideals",
        "bonds": "Bonds",
        "flaws": "Flaws",
        "appearance": "Appearance",
    },
    "notes": {
        "backstory": "Backstory",
        "allies": "Allies",
        "organizations": "Organizations",
        "enemies": "Enemies",
        "personalPossessions": "Other possessions",
        "otherHoldings": "Holdings",
        "otherNotes": "Notes",
    },
}


def read(data: bytes) -> list[Record]:
    export = Export(parsed(data))
    root, stated = export.root, Stated()
    stated.things = list(_things(export))
    stated.ranks = _ranks(export)
    stated.spent = _spent(export)
    stated.fields = _fields(export)
    if root["preferences"]["hitPointType"].number != _FIXED:
        stated.rolled = root["baseHitPoints"].number or None
    trained = [e.subtype for e in export.counted if e.type == "proficiency"]
    stated.trained = [codes.training_tag(e) for e in trained if codes.is_a_weapon_or_armor(e)]
    sizes = [e.subtype for e in export.counted if e.type == "size"]
    record = Record(
        SRD52 if export.is_of_2024 else SRD5,
        program=codes.PROGRAM,
        key=root["id"].text[:100],
        name=codes.name_of(root),
        stated=stated,
        size=next((each for each in sizes if each in codes.SIZES.values()), None),
        alignment=codes.ALIGNMENTS.get(root["alignmentId"].number, ""),
        languages=_languages(export),
        scores=dict(_scores(export)),
        proficient_saves=tuple(_saves(export, trained)),
        damage_taken=max(0, root["removedHitPoints"].number),
        coins={c: n for c in COINS if (n := root["currencies"][c].number) > 0},
        notes=[_tools(export), *_story(root)],
    )
    add_creatures(export, record)
    record.unread = export.unread
    return [record]


def _things(export: Export) -> Iterator[Thing]:
    levels = [each["level"].number for each in export.classes]
    if len(levels) > _MOST_CLASSES or not 0 < min(levels) <= sum(levels) <= _MOST_LEVELS:
        raise RulesError(f"the character's classes need levels from 1 to {_MOST_LEVELS} in all")
    level, casters = sum(levels), dict[str, str]()
    yield from features.race_of(export, level)
    for each in export.classes:
        thing, weapons = features.class_of(export, each)
        thing.parts += spells.spells_of(export, each)
        casters.setdefault(features.casting_of(each), thing.name)
        yield from (thing, *weapons)
    yield from features.background_of(export, level)
    yield from features.feats_of(export, level)
    yield from features.strays_of(export, level)
    yield from spells.granted_spells(export, casters)
    yield from items_of(export)
    for each in list(export.root["conditions"])[: len(codes.CONDITIONS)]:
        if name := codes.CONDITIONS.get(each["id"].number):
            yield Thing(Kind.CONDITION, name, choices=(each["level"].text,))
    if export.root["inspiration"]:
        yield inspiration()
    if effects := list(adjustments.effects(export)):
        rules = {"effects": effects, "tags": [BOOKKEEPING]}
        yield Thing(Kind.FEATURE, f"Adjusted in {codes.PROGRAM}", rules=rules)


def _scores(export: Export) -> Iterator[tuple[str, int]]:
    """With race, levels and feats, which stop at the score's maximum. Items come on top."""
    base, bonus, typed = (
        {each["id"].number: each["value"].number for each in export.root[name]}
        for name in ("stats", "bonusStats", "overrideStats")
    )
    for id, ability in codes.ABILITY_IDS.items():
        own = [each for each in export.counted if each.score == ability]
        score = base.get(id) or 10
        raised = score + sum(each.value for each in own if each.type == "bonus")
        score = min(raised, max(score, highest_score(export.counted, ability))) + bonus.get(id, 0)
        yield ability, typed.get(id) or max([score, *(e.value for e in own if e.type == "set")])


def _ranks(export: Export) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for each in export.counted:
        if each.type in _RANKS and (stat := codes.SKILL_STATS.get(each.subtype)):
            ranks[stat] = max(ranks.get(stat, 0), _RANKS[each.type])
    for id, name in codes.SKILL_IDS.items():
        if (typed := export.typed(Typed.SKILL_TRAINING, id).number) in _TYPED_RANKS:
            ranks[codes.SKILL_STATS[name]] = _TYPED_RANKS[typed]
    return {stat: number for stat, number in ranks.items() if number}


def _saves(export: Export, trained: list[str]) -> Iterator[str]:
    for id, (name, ability) in enumerate(codes.ABILITY_NAMES.items(), 1):
        typed = _TYPED_RANKS.get(export.typed(Typed.SAVE_TRAINING, id).number)
        if typed or f"{name}-saving-throws" in trained:
            yield ability


def _fields(export: Export) -> Fields:
    root = export.root
    hit_points = {
        "base": root["bonusHitPoints"].number,
        "temporary": max(0, root["temporaryHitPoints"].number),
        "successes": max(0, root["deathSaves"]["successCount"].number),
        "failures": max(0, root["deathSaves"]["failCount"].number),
    }
    experience = max(0, root["currentXp"].number)
    is_laden = root["preferences"]["encumbranceType"].number == _VARIANT_LOAD
    options = {"variant_encumbrance" if is_laden else "ignore_load": True}
    return {
        "overrides": adjustments.overrides_of(export),
        "hit_points": hit_points,
        "experience": experience,
        "options": options,
    }


def _spent(export: Export) -> dict[str, int]:
    root = export.root
    spent = {f"slots.level {e['level'].number}": e["used"].number for e in root["spellSlots"]}
    spent["slots.pact"] = sum(each["used"].number for each in root["pactMagic"])
    for each in export.classes:
        dice = f"hit_dice.d{each['definition']['hitDice'].number}"
        spent[dice] = spent.get(dice, 0) + each["hitDiceUsed"].number
    return {stat: number for stat, number in spent.items() if number > 0}


def _languages(export: Export) -> str:
    names = [e.label for e in export.counted if e.type == "language" and "choose" not in e.subtype]
    custom = (e for e in export.root["customProficiencies"] if e["type"].number == _LANGUAGE)
    return ", ".join(dict.fromkeys((*names, *map(codes.name_of, custom))))


def _tools(export: Export) -> str:
    """The proficiencies that change no number here."""
    rolls = ("saving-throws", "self", *codes.SKILL_STATS)
    names = [
        each.label
        for each in export.counted
        if each.type == "proficiency" and not each.subtype.endswith(rolls)
        if not (codes.is_a_weapon_or_armor(each.subtype) or "choose" in each.subtype)
    ]
    custom = (e for e in export.root["customProficiencies"] if e["type"].number != _LANGUAGE)
    names += map(codes.name_of, custom)
    return f"Also proficient with: {', '.join(dict.fromkeys(names))}" if names else ""


def _story(root: Node) -> Iterator[str]:
    looks = [f"{name.capitalize()}: {root[name].text[:200]}" for name in LOOKS if root[name]]
    yield plain("; ".join(looks))
    for part, labels in _STORY.items():
        for name, label in labels.items():
            if text := plain(root[part][name].text):
                yield f"{label}: {text}"
