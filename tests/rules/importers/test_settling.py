"""What a file answers without saying so is not asked again, and works."""

from random import random
from typing import Any

import pytest

from beyond_files import brought_in, character, dice, levels
from builders import switched_on
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building.choices import Building, choices_of
from gambeson_rules.character.features import ALWAYS_PREPARED
from gambeson_rules.dice.faces import RandomFaces
from gambeson_rules.engine.spells import spell_dc
from gambeson_rules.games import game_named
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.files.worded_rules import ride_on_hits
from gambeson_rules.importers.imported import Imported, imported
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Kind, Stated, Thing

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 16, "cha": 18}


def moved_in(*things: Thing, conventions: Any = SRD5, **stated: Any) -> Imported:
    record = Record(conventions, scores=dict(SCORES), stated=Stated(list(things), **stated))
    return imported(record, catalog_for)


def left(result: Imported) -> dict[str, int]:
    game = result.character.game
    building = Building(game_named(game), result.sheet, catalog_for(game), str, RandomFaces(random))
    return {each.title: each.left for each in choices_of(building)}


def warlock(level: int, *parts: Thing) -> Thing:
    return Thing(Kind.CLASS, "Warlock", level=level, parts=list(parts))


def granted(name: str, **state: Any) -> Thing:
    return Thing(Kind.SPELL, name, state={"tags": [ALWAYS_PREPARED], **state})


def test_a_pact_weapon_is_the_one_in_hand_and_strikes_twice() -> None:
    pact = warlock(5, Thing(Kind.PICK, "Pact of the Blade"), Thing(Kind.PICK, "Thirsting Blade"))
    stowed = Thing(Kind.ITEM, "Dagger", state={"equipped": False})
    result = moved_in(pact, stowed, Thing(Kind.ITEM, "Maul", state={"equipped": True}))
    maul = next(each for each in result.sheet.strikes if each.label == "Maul")
    assert (maul.attack.value, len(maul.routine)) == (3 + 3, 2)
    assert any("Thirsting Blade" in each and "Maul" in each for each in result.guesses)


def test_a_feats_spells_are_its_picks() -> None:
    spells = [granted("Guidance"), granted("Light"), granted("Bane", uses={"count": 1})]
    cleric, feat = Thing(Kind.CLASS, "Cleric", level=1), Thing(Kind.FEAT, "Magic Initiate (Cleric)")
    open_picks = left(moved_in(cleric, feat, *spells, conventions=SRD52))
    assert [n for title, n in open_picks.items() if title.startswith("Magic Initiate (")] == [0, 0]
    assert open_picks["Cleric cantrips"] == 3


def test_a_tomes_cantrips_and_unlisted_spells_count_as_known() -> None:
    names = ("Guidance", "Light", "Mending", "Message")
    tome = warlock(3, Thing(Kind.PICK, "Pact of the Tome"), *map(granted, names))
    own = Thing(Kind.SPELL, "Sleet Dart", rules={"casting": {"spell_level": 1}})
    open_picks = left(moved_in(tome, own))
    assert (open_picks["Warlock cantrips"], open_picks["Warlock spells"]) == (2, 4 - 1)


@pytest.mark.parametrize(("count", "others"), [(2, []), (4, []), (5, [1])])
def test_a_background_that_is_only_named_gives_up_to_two_skills(count: int, others: list) -> None:
    skills = ("arcana", "history", "stealth", "insight", "medicine")[:count]
    ranks = {f"skill.{each}": 1 for each in skills}
    result = moved_in(warlock(1), Thing(Kind.BACKGROUND, "Ferryman"), ranks=ranks)
    held = (each for each in result.character.features if each.name == "Other picks")
    assert (left(result)["Skills"], [each.effects[0].value for each in held]) == (0, others)


def test_a_degree_in_brackets_names_another_spell() -> None:
    cleric = Thing(
        Kind.CLASS, "Cleric", level=3, parts=[Thing(Kind.SPELL, "Invisibility (Greater)")]
    )
    (spell,) = moved_in(cleric).character.features
    assert (spell.name, spell.casting.spell_level) == ("Greater Invisibility", 4)


def test_a_running_spell_from_no_list_of_its_own_is_an_allys() -> None:
    aid = Thing(Kind.CONDITION, "Aid", state={"active": True})
    sheet = moved_in(warlock(1), aid).sheet
    assert sheet.character.features[0].casting.by_another
    assert sheet.hero.value("max_hp") == 8 + 2 + 5


def test_an_invocations_spell_has_the_warlocks_own_dc() -> None:
    rod = Thing(Kind.ITEM, "Bone Rod", rules={"effects": [{"target": "spell_dc", "value": 2}]})
    sheet = moved_in(warlock(5, Thing(Kind.PICK, "Mire the Mind")), rod).sheet
    assert spell_dc(sheet.hero, ("features", 0), sheet.character.features[0]).value == 8 + 3 + 4 + 2


@pytest.mark.parametrize(("tags", "rides"), [(["Debuff"], True), (["Creation"], False)])
def test_a_curses_dice_ride_on_hits_but_a_conjured_blades_do_not(tags: Any, rides: bool) -> None:
    jinx = {
        "name": "Jinx",
        "level": 1,
        "tags": tags,
        "activation": {"activationType": 3},
        "duration": {"durationInterval": 1, "durationUnit": "Hour"},
        "range": {"rangeValue": 90},
        "modifiers": [{"type": "damage", "subType": "necrotic", "die": dice(1, 6)}],
    }
    file = character(levels("Warlock", 1, 8), spells={"feat": [{"definition": jinx}]})
    spell = next(each for each in brought_in(file).character.features if each.name == "Jinx")
    assert [each.situation for each in spell.effects] == [spell.marks] * rides
    assert bool(spell.impact.damage) != rides


def test_dice_that_only_the_text_has_ride_too() -> None:
    rules = {"timing": {"action": "bonus_action", "duration": 10}, "spell": {"range": "Self"}}
    ride_on_hits(spell := Thing(Kind.SPELL, "Glow", "Hits deal an extra 1d8 fire damage.", rules))
    assert spell.rules["effects"] == [
        {"target": "damage", "value": "1d8[fire]", "situation": "Glow"}
    ]


def test_an_origin_feat_from_a_species_is_that_species_pick() -> None:
    feat = {"id": 7, "name": "Mender", "categories": [{"tagName": "Origin"}]}
    file = character(
        levels("Fighter", 1, 10), feats=[{"componentTypeId": 1960452172, "definition": feat}]
    )
    mender = next(each for each in brought_in(file).character.features if each.name == "Mender")
    assert (mender.pools, mender.picked_for) == (("origin_feats",), "")


def test_a_spell_for_one_weapon_asks_for_it_once_it_is_cast() -> None:
    wizard = Thing(Kind.CLASS, "Wizard", level=1, parts=[Thing(Kind.SPELL, "Magic Weapon")])
    sheet = moved_in(wizard).sheet
    assert not sheet.questions
    (question,) = switched_on(sheet, "Magic Weapon").questions
    assert question.prompt.startswith("Magic Weapon")


def test_a_paladin_has_one_free_smite() -> None:
    smite = granted("Divine Smite", uses={"count": 1}, cost={"or_slot": True})
    sheet = moved_in(Thing(Kind.CLASS, "Paladin", level=2), smite, conventions=SRD52).sheet
    assert [e.label for e in sheet.group("uses") if "Smite" in e.label] == ["Paladin's Smite"]


def test_a_spell_that_the_class_grants_is_held_once_though_the_file_has_it_twice() -> None:
    marks = [Thing(Kind.SPELL, "Hunter's Mark") for _ in range(2)]
    ranger = moved_in(Thing(Kind.CLASS, "Ranger", level=1), *marks, conventions=SRD52).character
    assert [each.name for _, each in ranger.reached_features()].count("Hunter's Mark") == 1


@pytest.mark.parametrize(("count", "open_picks"), [(1, 2), (2, 0), (3, 0)])
def test_a_whole_list_that_is_marked_always_prepared_is_known(count: int, open_picks: int) -> None:
    spells = map(granted, ("Goodberry", "Jump", "Alarm")[:count])
    ranger = Thing(Kind.CLASS, "Ranger", level=2, parts=list(spells))
    assert left(moved_in(ranger))["Ranger spells"] == open_picks
