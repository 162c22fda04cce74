"""PCGen's characters, whose every total is worked out here."""

import pytest

from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.file_format import encode
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files import read_file
from gambeson_rules.importers.imported import imported
from moving_files import ILSE, ability, brought_in, owned, pcg


def values(sheet, *stats):
    return [sheet.stats[each].value for each in stats]


def test_a_character_is_built_from_names_rolls_and_codes():
    sheet = brought_in(ILSE).sheet
    # AC is 10 + 6 armor + all 4 of Dex under mithral + 2 from shield of faith. The cloak is packed.
    assert values(sheet, "str", "ac", "initiative") == [16 + 2, 22, 4 + 2]
    assert values(sheet, "max_hp", "will") == [34 + 6 + 3, 1 + 2 + 2 + 1]
    sword = sheet.strike("Ember")
    # Base attack 5, Str 4, and 1 each from the plus, Weapon Focus and weapon training
    assert (sword.attack.value, sword.damage.value) == (12, 6 + 1 + 1)
    assert "fire" in str(sword.damage_roll)


def test_its_choices_and_belongings_arrive():
    character = brought_in(ILSE).character
    assert [each.name for each in character.classes[1].picked] == ["Sun domain", "Luck domain"]
    assert [each.spell for each in character.prepared] == ["Bless", "Bless"]
    assert (character.ranks, character.coins) == ({"skill.climb": 4}, {"gp": 17, "sp": 5})
    items = {each.name: each for each in character.items}
    assert items["Arrows"].quantity == 40
    assert items["Cloak of resistance +2"].place.inside == items["Backpack"].id
    assert b"Someone Real" not in encode(character)


def test_an_old_file_has_feat_lines_and_its_own_encoding():
    old = pcg(
        "FEAT:Toughness|APPLIEDTO:,|TYPE:GENERAL",
        "CHARACTERBIO:Née&colon; Ash&nl;Exiled",
        owned("Ring (Protection +1)", "Fingers"),
        owned("Shield (Heavy/Metal)", "Shield", "MWORKA.PLUS2S", id="0.1.2"),
        mode="35e",
        race="Dwarf",
        Fighter=(7, 3),
    )
    sheet = brought_in(old.encode("cp1252")).sheet
    assert values(sheet, "con", "cha", "max_hp", "ac") == [12, 8, 10 + 2 + 2 * 3, 10 + 1 + 2 + 2]
    assert "Née: Ash\nExiled" in sheet.character.notes


def test_a_monster_has_its_race_its_template_and_its_dice():
    troll = pcg(
        "TEMPLATESAPPLIED:[NAME:Half Dragon (Red)|CHOSENTEMPLATE:[NAME:Half Dragon]]",
        "TEMPLATESAPPLIED:[NAME:Half Dragon]",
        "EQUIPNAME:Claw (Natural/Primary)|QUANTITY:1.0",
        mode="35e",
        race="Troll",
        Giant=(4,) * 6,
    )
    sheet = brought_in(troll).sheet
    assert values(sheet, "str", "con", "bab", "fort") == [10 + 12 + 8, 10 + 12 + 2, 4, 5 + 7]
    assert values(sheet, "ac") == [10 - 1 + 2 + 5 + 4]
    assert str(sheet.strike("Claw").damage_roll).startswith("1d6")


@pytest.mark.parametrize(
    ("race", "more", "scores"),
    [
        ("Elf (Wood)", "", [12, 12, 8, 8]),
        ("Elf ~ Drow", "", [10, 12, 8, 12]),
        ("Human", "AGE:53", [7, 7, 7, 12]),
        ("Companion ~ Wolf", "", [12, 14, 14, 2]),
    ],
)
def test_scores_come_before_race_and_age(race, more, scores):
    sheet = brought_in(pcg(more, mode="35e", race=race, Fighter=(10,))).sheet
    assert values(sheet, "str", "dex", "con", "int") == scores


@pytest.mark.parametrize(
    ("dice", "size", "strength", "ac", "bite"),
    [(7, "small", 16, 10 + 1 + 2 + 6, "1d6"), (17, "huge", 16 + 14, 10 - 2 + 6 + 15, "2d8")],
)
def test_a_true_dragons_hit_dice_tell_its_age(dice, size, strength, ac, bite):
    file = pcg("EQUIPNAME:Bite (Natural/Primary)", race="Dragon (Red)", Dragon=(6,) * dice)
    sheet = brought_in(file).sheet
    assert (sheet.character.size, *values(sheet, "str", "ac")) == (size, strength, ac)
    assert str(sheet.strike("Bite").damage_roll).startswith(bite)


@pytest.mark.parametrize(
    ("name", "saves"), [("Outsider (Fort/Will)", [4, 1, 4]), ("Couatl Outsider", [1, 4, 4])]
)
def test_a_monsters_class_may_name_its_good_saves(name, saves):
    sheet = brought_in(pcg(race="Stranger", **{name: (5,) * 4})).sheet
    assert values(sheet, "bab", "fort", "ref", "will") == [4, *saves]


@pytest.mark.parametrize(
    ("master", "mode", "joined"),
    [("Ilse", "Pathfinder", 1), ("Another", "Pathfinder", 0), ("Ilse", "35e", 0)],
)
def test_a_familiar_comes_from_its_masters_folder_if_it_is_his(master, mode, joined):
    wizard = pcg("FOLLOWER:Soot|TYPE:Familiar|RACE:CAT|FILE:..\\pets\\soot.pcg", Wizard=(6, 6, 6))
    cat = pcg(f"MASTER:{master}|TYPE:Familiar", mode=mode, race="Cat", Animal=(4,))
    folder = {"soot.pcg": cat.encode()}
    result = imported(read_file(wizard.encode(), folder.__getitem__)[0], catalog_for)
    assert [each.choices["bond"] for each in result.character.companions] == ["familiar"] * joined
    assert any("Soot" in each for each in result.unread) != joined


def test_what_cannot_be_worked_out_is_told_of():
    result = brought_in(pcg("FOLLOWER:Rex|TYPE:Familiar|FILE:rex.pcg", race="Goosekin", Herd=(8,)))
    told = " ".join([*result.guesses, *result.unread])
    assert all(each in told for each in ("race Goosekin", "class Herd", "familiar Rex"))


def test_archetypes_picks_and_alternate_traits_are_catalog_copies():
    character = brought_in(
        pcg(
            ability("Rogue Archetype", "Rogue Archetype ~ Knife Master", "Archetype"),
            ability("Rogue Talent", "Rogue Talent ~ Fast Stealth"),
            ability("Halfling Racial Trait", "Halfling ~ Swift as Shadows"),
            ability("Sorcerer Bloodline", "Sorcerer Bloodline ~ Fey"),
            ability("Favored Enemy", "Favored Enemy ~ Undead"),
            race="Halfling",
            Rogue=(8, 5),
            Sorcerer=(3,),
            Ranger=(3,),
        )
    ).character
    picked = (each for levels in character.classes for each in levels.picked)
    assert [each.name for each in (*picked, *character.features) if each.source] == [
        "Knife Master",
        "Fey",
        "Rogue talent: fast stealth",
        "Swift as Shadows",
    ]
    assert "undead" in [each.choice for each in character.classes[2].features]


def test_crafted_items_have_their_bonuses_and_spells():
    wand = "SPL_CHRG&pipe;SPELLNAME&lbracket;Fireball&rbracket;CHARGES&lbracket;7&rbracket;"
    lines = (
        owned("Lucky Hat", "Head", "BNS_ENHC_AB&pipe;WIS=+4.BNS_AC_LUCK&pipe;+1", "Hat"),
        owned("My Wand", "Carried", wand, "Wand", id="0.1.2"),
        owned("Longbow (Composite)", "Carried", "BOWSTR&pipe;+2.MWORKW", id="0.1.3"),
    )
    sheet = brought_in(pcg(*lines, scores=(16, 10, 10, 10, 10, 10), Fighter=(10,))).sheet
    assert values(sheet, "wis", "ac") == [14, 11]
    assert sheet.left("charges.Wand of fireball") == 7
    assert [(each.attack.value, each.damage.value) for each in sheet.strikes] == [(1 + 1, 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pcg(mode="Starfinder"), "Starfinder"),
        ("PCGVERSION:2.0\nGAMEMODE:35e", "no character"),
        (pcg(*["FEAT:Run"] * 5_001), "limit of 5,000"),
        (pcg("\n" * 20_000), "limit of 20,000 lines"),
        (pcg("SKILL:" + "[" * 300_001), "limit of 300,000 values"),
    ],
    ids=lambda each: each[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_file(text.encode())


def test_a_buff_that_the_catalog_lacks_gives_its_own_bonuses():
    bonus = "TBBONUS:STAT&pipe;STR,DEX&pipe;4&pipe;TYPE=Morale|TBBONUS:COMBAT&pipe;AC&pipe;LEVEL/2"
    result = brought_in(pcg(f"TEMPBONUS:SPELL=Goose Fury|TBTARGET:PC|{bonus}", Fighter=(10,)))
    assert values(result.sheet, "str", "ac") == [14, 12]
    assert "no plain number" in " ".join(result.unread)


def templated(template, race, attack="Slam", mode="35e", **rolls):
    lines = f"TEMPLATESAPPLIED:[NAME:{template}]", f"EQUIPNAME:{attack} (Natural/Primary)"
    return brought_in(pcg(*lines, mode=mode, race=race, **(rolls or {"Fighter": (10,)}))).sheet


@pytest.mark.parametrize(("template", "ac"), [("Lich", 10 + 5), ("Vampire", 10 + 2 + 1 + 6)])
def test_only_a_lichs_natural_armor_does_not_add_to_its_races(template, ac):
    assert values(templated(template, "Gnoll"), "ac") == [ac]


@pytest.mark.parametrize(
    ("template", "race", "attack", "mode", "dice"),
    [
        ("Vampire", "Human", "Slam", "35e", "1d6"),
        ("Vampire", "Halfling", "Slam", "35e", "1d4"),
        ("Vampire", "Human", "Slam", "Pathfinder_RPG", "1d4"),
        ("Half Dragon", "Troll", "Bite", "35e", "1d8"),
        ("Half Dragon", "Griffon", "Bite", "35e", "2d6"),
    ],
)
def test_a_templates_attack_has_its_sizes_dice_or_its_races(template, race, attack, mode, dice):
    assert str(templated(template, race, attack, mode).strike(attack).damage_roll).startswith(dice)


def test_a_lich_of_35_keeps_its_twelve_sided_hit_dice():
    sheet = templated("Lich", "Human", Wizard=(12, 9, 3))
    assert values(sheet, "max_hp") == [12 + 9 + 3]
    assert sheet.character.classes[0].hit_dice == "d12"


@pytest.mark.parametrize(("race", "scores"), [("Human", [14, 14]), ("Wolf", [12 + 4, 2])])
def test_the_advanced_template_leaves_an_animals_int(race, scores):
    assert values(templated("Advanced", race, mode="Pathfinder_RPG"), "str", "int") == scores
