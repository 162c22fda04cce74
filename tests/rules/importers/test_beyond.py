"""D&D Beyond's JSON and PDF, by the rules' arithmetic."""

import json

import pytest

from beyond_files import (
    DUELIST,
    PAGES,
    TACTICIAN,
    action,
    brought_in,
    character,
    dice,
    feature,
    item,
    levels,
    modifier,
    pdf_of,
    swelling_pdf,
)
from builders import after, read_sheet
from gambeson_rules.character.editing import Change
from gambeson_rules.character.file_format import encode
from gambeson_rules.dice.formula import bind
from gambeson_rules.dice.parser import parse
from gambeson_rules.errors import RulesError


def sheet_from(file):
    return read_sheet(encode(brought_in(file).character))


def values(sheet, *names):
    return [sheet.hero.value(name) for name in names]


def named(sheet, name):
    return next((at, each) for at, each in sheet.character.entries() if each.name == name)


def switched_on(sheet, name):
    return after(sheet, Change("", {(*named(sheet, name)[0], "active"): True}))


@pytest.mark.parametrize("wrap", [dict, lambda c: {"data": c}, lambda c: {"ddb": {"character": c}}])
def test_totals_come_from_the_parts_that_are_reached_and_attuned(wrap):
    sheet = sheet_from(wrap(TACTICIAN))
    assert values(sheet, "str", "con", "speed") == [16 + 2, 14 + 2, 25]
    assert values(sheet, "ac", "max_hp", "skill.stealth") == [16 + 1, 31 + 4 * 3, 2 + 2]
    assert (sheet.character.size, sheet.hero.value("resist.acid")) == ("small", 1)


def test_the_days_state_arrives():
    sheet = sheet_from(TACTICIAN)
    pools = ("short_uses.second_wind", "short_uses.tactic_dice", "hit_dice.d10")
    assert list(map(sheet.left, pools)) == [0, 3, 3]
    assert (sheet.hit_points, sheet.character.hit_points.temporary) == (43 - 6, 3)
    assert named(sheet, "Exhaustion")[1].choice == 1
    torch, pack = named(sheet, "Torch")[1], named(sheet, "Backpack")[1]
    assert (torch.quantity, torch.place.inside) == (5, pack.id)


def test_a_subclass_of_dice_pays_for_its_options_and_grows():
    sheet = sheet_from(TACTICIAN)
    path, cut = named(sheet, "Low Cut")
    assert sheet.hero.own_number(cut, path, "impact", "dc") == 8 + 2 + 4
    assert (cut.cost.pool, cut.cost.paid) == ("short_uses.Tactic Dice", "tick")
    assert cut.notes == "Add the die to the attack’s damage."
    later = after(sheet, Change("", {("classes", 0, "level"): 10}))
    assert later.hero.value("short_uses.tactic_dice") == 5


def test_a_power_that_only_its_text_describes_is_switched_on():
    sheet = sheet_from(DUELIST)
    assert (sheet.strikes[0].attack.value, sheet.strikes[0].damage.value) == (4 + 3, 4)  # by Cha
    assert switched_on(sheet, "Grudge").strikes[0].damage.value == 4 + 3
    assert [each.hero.value("ac") for each in (sheet, switched_on(sheet, "Sword Dance"))] == [
        12,
        15,
    ]
    assert sheet.left("uses.sword_dance") == 3
    assert "{{" not in named(sheet, "Grudge")[1].notes


def test_the_first_class_spells_and_typed_values():
    sheet = sheet_from(DUELIST)
    assert values(sheet, "max_hp", "save.cha", "save.int") == [8 + 2 * 5 + 2 * 4 + 5 * 2, 7, 3]
    assert values(sheet, "skill.arcana") == [3 + 2 * 3]
    assert [each.spell for each in sheet.character.prepared] == ["Shield"]
    assert sheet.left("slots.pact_level_2") == 1
    path, dart = named(sheet, "Sleet Dart")
    assert (dart.casting.cast_as, dart.impact.save) == ("Warlock", "Dex half")
    raised = sheet.spell_strike(path, dart.updated(running={"cast_at": 2}))
    assert raised.damage.dice[0].count == 3
    assert named(sheet, "Sun Blade")[1].source.name == "Mace"
    (owl,) = sheet.companions
    assert (owl.character.name, owl.hero.value("ac"), owl.strikes[0].attack.value) == ("Pip", 11, 3)


@pytest.mark.parametrize(
    ("modifiers", "stat", "value"),
    [
        ([("set", "unarmored-armor-class", 3)], "ac", 13 + 2),
        ([("set", "unarmored-armor-class", 7), ("ignore", "unarmored-dex-ac-bonus")], "ac", 17),
        ([("set", "minimum-base-armor", 17)], "ac", 17),
        ([("bonus", "hit-points-per-level", 2)], "max_hp", 10 + 2 + 2),
        ([("set", "strength-score", 21)], "str", 21),
        ([("bonus", "charisma-score", 4)], "cha", 20),
        ([("bonus", "ability-checks", 1), ("bonus", "initiative", 1)], "initiative", 2 + 1),
        ([("half-proficiency", "ability-checks")], "skill.history", 3 + 1),
        ([("proficiency", "wisdom-saving-throws")], "save.wis", 2),
        ([("set", "innate-speed-walking", 40)], "speed", 40),
    ],
)
def test_an_items_modifiers(modifiers, stat, value):
    charm = item(1, "Charm", grantedModifiers=[modifier(1, *each) for each in modifiers])
    sheet = sheet_from(character(levels("Fighter", 1, 10), inventory=[charm]))
    assert sheet.hero.value(stat) == value


LEATHER = item(8, "Leather", armorClass=11, armorTypeId=1)
MAIL = item(8, "Chain Mail", armorClass=16, armorTypeId=3)


@pytest.mark.parametrize(
    ("worn", "words", "ac"),
    [
        (MAIL, "While wearing heavy armor", 16 + 1),
        (LEATHER, "While wearing heavy armor", 11 + 2),
        (MAIL, "while you aren’t wearing heavy armor", 16),
        (MAIL, "While holding the staff", 16 + 1),
        (MAIL, "Against ranged attacks", 16),
    ],
)
def test_a_restriction_counts_where_the_sheet_can_see_it(worn, words, ac):
    ward = item(
        1, "Ward", grantedModifiers=[modifier(1, "bonus", "armor-class", 1, restriction=words)]
    )
    file = character(levels("Fighter", 1, 10), inventory=[worn, ward])
    assert sheet_from(file).hero.value("ac") == ac


def test_a_boon_passes_20_and_natural_armor_counts_under_worse_armor():
    file = character(
        levels("Fighter", 19, 10),
        scores=(20, 14, 10, 10, 10, 10),
        race={"fullName": "Scalefolk", "racialTraits": [feature(1, "Natural Armor")]},
        modifiers={
            "race": [modifier(1, "set", "unarmored-armor-class", 4)],
            "feat": [modifier(2, "bonus", "strength-score", 1, restriction="Maximum of 30")],
        },
        inventory=[LEATHER],
    )
    assert values(sheet_from(file), "str", "ac") == [21, 14 + 2]


def test_what_was_set_by_hand_arrives():
    belt = item(1, "Girdle", grantedModifiers=[modifier(1, "set", "strength-score", 21)])
    file = character(
        levels("Fighter", 1, 10),
        inventory=[belt],
        overrideStats=[{"id": 1, "value": 12}],
        customDefenseAdjustments=[{"type": 2, "adjustmentId": 9}, {"type": 1, "adjustmentId": 2}],
        inspiration=True,
    )
    sheet = sheet_from(file)
    assert values(sheet, "str", "resist.fire", "immune.charmed") == [12, 1, 1]
    assert named(sheet, "Inspiration")[1].active


def test_an_infusion_counts_if_it_was_saved_too_and_else_is_told_of():
    bare = character(levels("Artificer", 10, 8, feature(1, "Infuse Item", 2)), inventory=[MAIL])
    by_level = [{"id": n, "modifiers": [modifier(0, "bonus", "armor-class", n)]} for n in (1, 2)]
    infusions = {
        "item": [{"inventoryMappingId": 8, "definitionKey": "i", "modifierGroupId": 2}],
        "infusions": {"definitionData": [{"definitionKey": "i", "modifierData": by_level}]},
    }
    infused = brought_in({"ddb": {"character": bare, "infusions": infusions}})
    assert (infused.sheet.hero.value("ac"), infused.unread) == (16 + 2, [])
    assert "infused" in brought_in(bare).unread[0]


def test_a_class_of_2024_makes_a_character_of_2024_whose_older_feat_keeps_its_rules():
    fighter = levels("Fighter", 1, 10, feature(1, "Core Fighter Traits"))
    bonus = {"feat": [modifier(9, "bonus", "initiative", 5)]}
    sheet = sheet_from(character(fighter, feats=[feature(9, "Alert")], modifiers=bonus))
    assert (sheet.character.game, sheet.hero.value("initiative")) == ("srd52", 2 + 5)


@pytest.mark.parametrize("file", [DUELIST, pdf_of(PAGES)], ids=["json", "pdf"])
def test_nothing_of_users_or_addresses_is_kept(file):
    saved = encode(brought_in(file).character).decode()
    assert not [word for word in ("somebody", "referee", "Companion", "http") if word in saved]


def test_a_pdfs_totals_are_proved_from_its_names():
    result = brought_in(pdf_of(PAGES))
    computed = {each.stat: (each.printed, each.computed) for each in result.checks}
    assert computed == {
        "ac": (19, 16 + 2 + 1),
        "initiative": (2, 2),
        "max_hp": (37, 10 + 2 * 6 + 5 + 4 * 2),
        "attack": (6, 3 + 2),
    }
    sheet = result.sheet
    assert values(sheet, "max_hp", "skill.athletics", "speed", "resist.acid") == [37, 7, 25, 1]
    assert (sheet.hit_points, sheet.character.coins["gp"]) == (30, 1_200)
    assert sheet.left("short_uses.ward_step") == 2


def test_a_pdfs_spells_keep_their_level_across_pages():
    sheet = sheet_from(pdf_of(PAGES))
    dart = named(sheet, "Sleet Dart")[1]
    assert (dart.casting.spell_level, dart.casting.cast_as) == (1, "Fighter")
    assert [each.spell for each in sheet.character.prepared] == ["Bane"]
    assert sheet.hero.value("slots.level_1") == 3  # a third of 3 levels, and 1
    assert dart.spell.ritual


@pytest.mark.parametrize(("trained", "ac"), [("Light Armor", 12 + 2), ("Heavy Armor", 16)])
def test_a_pdfs_character_wears_the_best_armor_that_it_is_trained_in(trained, ac):
    boxes = {
        "CLASS LEVEL": "Drifter 1",
        "DEX": "14",
        "ProficienciesLang": f"=== ARMOR ===\n{trained}",
    }
    boxes |= {"Eq Name0": "Leather", "Eq Name1": "Chain Mail", "Eq Name2": "Studded Leather"}
    assert sheet_from(pdf_of([boxes])).hero.value("ac") == ac


def test_a_pdfs_rows_of_one_name_are_a_stack():
    (torches,) = (
        each
        for each in sheet_from(pdf_of([*PAGES, {"Eq Name0": "Torch"}])).character.items
        if each.name == "Torch"
    )
    assert torches.quantity == 5 + 1


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: b'{"bonusStats":[' + b"0," * 2_000_001 + b"0]}", "limit of 2,000,000 values"),
        (lambda: b'{"bonusStats":' + b"[" * 100_000, "nested too deeply"),
        (lambda: b'{"bonusStats":"' + b"<b>" * 500_001 + b'"}', "HTML tags"),
        (lambda: b'{"bonusStats":[]}', "no character"),
        (lambda: b'{"id":0,"success":false,"data":null}', "set yours to Public"),
        (lambda: json.dumps(character(levels("Bard", 10**9, 8))).encode(), "levels from 1"),
        (lambda: b"%PDF-1.4 and no more %%EOF", "damaged"),
        (lambda: pdf_of([{"Name": "A tax form"}]), "Export to PDF"),
        (lambda: swelling_pdf(60_000_000), "50 MB"),
        (lambda: swelling_pdf(900_000, tables=15), "limit"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_cause(file, cause):
    with pytest.raises(RulesError, match=cause):
        brought_in(file())


def test_the_ability_that_a_rider_adds_is_of_the_riders_type():
    rolls = {"dice": dice(1, 8), "damageTypeId": 13, "abilityModifierStatId": 4}
    jolt = action(7, "Jolt", 8, displayAsAttack=True, **rolls)
    file = character(levels("Fighter", 1, 10, feature(7, "Jolt")), actions={"class": [jolt]})
    (effect,) = named(sheet_from(file), "Jolt")[1].effects
    assert str(bind(parse(effect.value), {"int": -1}.__getitem__)) == "(1d8-1)[force]"
