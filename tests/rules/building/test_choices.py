"""The list of choices: what each offers, and what taking another answer undoes."""

import pytest

from builders import after, building, picked, read_sheet, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building import class_ticks
from gambeson_rules.building.choices import choices_of, opened_since
from gambeson_rules.building.levelling import level_added
from gambeson_rules.character.editing import Change
from gambeson_rules.character.file_format import encode
from gambeson_rules.reports.stances import stance_amounts


def choice(sheet, title, *faces):
    return next(each for each in choices_of(building(sheet, *faces)) if each.title == title)


def pick(sheet, title, label, *faces):
    options = choice(sheet, title, *faces).options()
    return after(sheet, next(each for each in options if each.label == label).change())


def offered(sheet, title):
    return [each.label for each in choice(sheet, title).matching("", qualified_only=True)]


def gear(sheet):
    return sorted(each.name for each in sheet.character.items)


def test_another_answer_takes_the_place_of_the_gear_that_the_first_gave():
    sheet = pick(sheet_of("srd5", levels={"Barbarian": 1}), "Gear: weapon", "Greataxe")
    sheet = pick(read_sheet(encode(sheet.character)), "Gear: weapon", "Maul")
    assert gear(sheet) == ["Explorer's pack", "Javelin", "Maul"]
    assert next(each.quantity for each in sheet.character.items if each.name == "Javelin") == 4
    assert "Longbow" not in offered(sheet, "Gear: weapon")


def test_starting_gear_that_was_written_on_is_kept():
    sheet = pick(sheet_of("srd5", levels={"Wizard": 1}), "Gear: weapon", "Dagger")
    sheet = after(sheet, Change("", {("items", 0, "notes"): "My mother's"}))
    assert gear(pick(sheet, "Gear: weapon", "Quarterstaff")) == [
        "Dagger",
        "Quarterstaff",
        "Spellbook",
    ]


@pytest.mark.parametrize(
    ("field", "value"), [("enhancement", 1), ("name", "Sting"), ("quantity", 3)]
)
def test_starting_gear_that_was_improved_named_or_added_to_is_kept(field, value):
    sheet = pick(sheet_of("srd5", levels={"Wizard": 1}), "Gear: weapon", "Dagger")
    sheet = after(sheet, Change("", {("items", 0, field): value}))
    assert sheet.character.items[0] in pick(sheet, "Gear: weapon", "Quarterstaff").character.items


def test_starting_gold_is_handed_back_in_whatever_coins_it_has_become():
    sheet = sheet_of("pf1", levels={"Cleric": 1})
    sheet = pick(sheet, "Starting gear", "Starting gold", 5, 5, 5, 5)
    sheet = after(sheet, Change("", {("coins",): {"pp": 20}}))
    assert pick(sheet, "Starting gear", "Starting gold", 1, 1, 1, 1).character.coins == {"gp": 40}


def test_a_cleric_qualifies_for_a_warhammer_only_if_proficient():
    for race, weapons in (("Human", ["Mace"]), ("Dwarf", ["Mace", "Warhammer"])):
        assert offered(sheet_of("srd5", levels={"Cleric": 1}, race=race), "Gear: weapon") == weapons


@pytest.mark.parametrize(("game", "faces"), [("pf1", (6, 5, 4, 3)), ("srd35", (4, 4, 3, 2, 1))])
def test_starting_gold_takes_the_place_of_the_kit(game, faces):
    sheet = pick(sheet_of(game, levels={"Cleric": 1}), "Starting gear", "Cleric's kit")
    sheet = pick(sheet, "Starting gear", "Starting gold", *faces)
    assert (gear(sheet), sheet.character.coins) == ([], {"gp": 10 * sum(faces)})


def test_a_character_with_gear_of_its_own_is_not_asked_for_any():
    sheet = sheet_of("pf1", levels={"Cleric": 1}, coins={"gp": 3})
    assert "Starting gear" not in [each.title for each in choices_of(building(sheet))]


def test_a_cross_class_skill_in_3_5_takes_half_the_ranks_and_can_be_taken_back():
    sheet = pick(
        pick(sheet_of("srd35", levels={"Fighter": 1}), "Skills", "Hide"), "Skills", "Climb"
    )
    assert sheet.character.ranks == {"skill.hide": 2, "skill.climb": 4}
    assert pick(sheet, "Skills", "Hide").character.ranks == {"skill.climb": 4}


def test_a_backgrounds_skills_are_not_offered_again():
    sheet = pick(sheet_of("srd5", levels={"Cleric": 1}), "Background", "Acolyte")
    assert offered(sheet, "Skills") == ["History", "Medicine", "Persuasion"]


def test_a_domain_is_not_offered_twice():
    sheet = pick(sheet_of("pf1", levels={"Cleric": 1}), "First domain", "Air domain")
    assert "Air domain" not in offered(sheet, "Second domain")


def test_hit_dice_are_rolled_for_every_level_that_lacks_one():
    sheet = pick(sheet_of("pf1", levels={"Fighter": 3}), "Hit dice", "Roll", 2, 9)
    assert (sheet.stats["max_hp"].value, choice(sheet, "Hit dice").is_open) == (10 + 2 + 9, False)


@pytest.mark.parametrize(("scores", "constitution"), [("typed", 14), ("base", 16), ("array", 16)])
def test_race_adds_to_all_but_scores_that_are_typed_with_it(scores, constitution):
    sheet = sheet_of("pf1", race="Dwarf", con=14, choices={"scores": scores})
    assert sheet.stats["con"].value == constitution


@pytest.mark.parametrize(("game", "free"), [("pf1", 3 + 3 + 2 * 2), ("srd5", 6 + 2 * 2)])
def test_a_spellbook_is_owed_its_first_spells_and_two_for_each_level(game, free):
    sheet = pick(sheet_of(game, levels={"Wizard": 3}, int=16), "Spellbook", "Web")
    assert choice(sheet, "Spellbook").left == free - 1
    assert "Fireball" not in offered(sheet, "Spellbook")


def test_what_is_switched_on_in_play_asks_at_once_and_a_class_choice_waits():
    sheet = pick(
        sheet_of("srd5", levels={"Paladin": 3}), "Sacred Oath (level 3)", "Oath of Devotion"
    )
    path = next(at for at, each in sheet.hero.effects.features if each.name == "Sacred Weapon")
    sheet = after(sheet, Change("", {(*path, "active"): True}))
    waits = {each.subject: each.can_wait for each in sheet.questions}
    assert waits == {"Fighting Style": True, "Sacred Weapon": False}


def test_a_level_opens_only_what_it_brings():
    sheet = sheet_of("pf1", levels={"Barbarian": 1})
    risen = after(sheet, level_added(sheet.hero.book, sheet.hero))
    opened = opened_since(building(sheet), building(risen)._replace(level=2))
    assert [each.title for each in opened] == ["Prestige class", "Skills", "Rage powers"]


def test_a_subclass_replaces_the_features_that_are_ticked():
    sheet = sheet_of("pf1", levels={"Fighter": {"level": 2, "subclasses": [{"name": "Mine"}]}})
    ticks = class_ticks.replaced(sheet.character.classes[0], ("classes", 0), 0)
    sheet = after(sheet, next(each for each in ticks if each.label == "Bravery (level 2)").change)
    assert "Bravery" not in [each.name for _, each in sheet.hero.effects.features]


def test_unticking_one_knowledge_keeps_the_others_that_a_word_covered():
    sheet = sheet_of("pf1", levels={"Sage": {"skills": ["knowledge"]}})
    ticks = class_ticks.skills(sheet.hero.book, sheet.character.classes[0], ("classes", 0))
    hero = after(sheet, next(e for e in ticks if e.label == "Knowledge (local)").change).hero
    assert [hero.is_class_skill(f"skill.knowledge_{e}") for e in ("local", "arcana")] == [
        False,
        True,
    ]


def test_a_half_elf_qualifies_for_two_skills_of_any_class():
    assert "Stealth" not in offered(sheet_of("srd5", levels={"Paladin": 1}), "Skills")
    sheet = pick(sheet_of("srd5", levels={"Paladin": 1}, race="Half-elf"), "Skills", "Perception")
    assert "Stealth" in offered(sheet, "Skills")
    left = offered(pick(sheet, "Skills", "Stealth"), "Skills")
    assert ("Athletics" in left, "Arcana" in left) == (True, False)


def test_a_background_of_ones_own_gives_way_to_a_published_one():
    own = pick(sheet_of("srd5"), "Background", "One of my own")
    assert [each.name for each in own.character.features] == ["Own background"]
    character = pick(own, "Background", "Acolyte").character
    assert ([each.name for each in character.features], character.background) == (["Acolyte"], "")


def test_power_attack_asks_for_its_amount_in_one_place():
    sheet = sheet_of("srd35", picked(catalog_for("srd35"), "Power Attack", active=True))
    assert [each.label for each in stance_amounts(sheet)] == ["Power Attack by"]
    assert not sheet.questions


@pytest.mark.parametrize(("game", "level", "room"), [("pf1", 4, 1), ("srd5", 2, 1 + 2)])
def test_a_paladin_who_gains_spells_is_asked_to_prepare_them(game, level, room):
    sheet, risen = (sheet_of(game, levels={"Paladin": n}, cha=14) for n in (level - 1, level))
    opened = opened_since(building(sheet), building(risen)._replace(level=level))
    (choice,) = (each for each in opened if each.title == "Prepared Paladin spells")
    assert choice.left == room
    risen = after(risen, next(each for each in choice.options() if each.label == "Bless").change())
    (choice,) = (each for each in choices_of(building(risen)) if each.key == choice.key)
    assert (choice.made, choice.left) == ("Bless", room - 1)


def test_a_wizard_with_a_full_book_gains_two_spells_and_prepares_from_the_book():
    casting = {"spell_level": 1, "cast_as": "Wizard"}
    book = [{"name": f"Charm {n}", "casting": casting} for n in range(12)]
    sheet, risen = (sheet_of("pf1", *book, format=3, levels={"Wizard": n}, int=12) for n in (1, 2))

    def opened(now):
        rising = building(now)._replace(level=2, before=sheet)
        return {each.title: each for each in opened_since(building(sheet), rising)}

    assert opened(risen)["Spellbook"].left == 2
    offered = {each.label for each in opened(risen)["Prepared Wizard spells"].options()}
    assert offered == {each["name"] for each in book}
    assert opened(pick(risen, "Spellbook", "Grease"))["Spellbook"].left == 1
