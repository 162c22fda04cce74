"""Making a character, levelling it and running its companion, by clicks and keys."""

import json

import pytest
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QListView

from builders import content
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.dialogs.question import QuestionBar
from gambeson_ui.pages.choice_list import ChoiceList
from gambeson_ui.widgets.entry_card import CardView
from gambeson_ui.widgets.rows import RowsView


def still_open(player):
    return [each for each in player.visible(ChoiceList)[-1].choices if each.is_open]


@pytest.mark.parametrize(("game", "wisdom"), [("3.5", 15), ("Pathfinder", 15 + 2), ("5e", 15 + 1)])
def test_a_first_level_cleric_takes_at_most_15_choices(start, qtbot, game, wisdom):
    """With no suggestions: each choice is its button, and Enter on what the picker shows."""
    player = start()
    player.click(f"New character: {game}")
    player.pick("Race", "human")
    player.pick("Class", "cleric")
    made, wanted = 2, {"Ability scores": ["wisdom"], "Feats": ["toughness", "iron will"]}
    while (waiting := still_open(player)) and made <= 15:
        if not player.visible(QDialog):
            player.click(f"Choose {waiting[0].title}", 0)
        if wishes := wanted.get(waiting[0].title):
            player.type_into(player.find(QLineEdit, "Search"), wishes.pop())
        player.press("Return")
        made += 1
    sheet = player.view.document.sheet
    assert made <= 15
    assert (sheet.stats["wis"].value, bool(sheet.strikes), sheet.warnings) == (wisdom, True, ())
    bar = player.view.pages.bar
    qtbot.waitUntil(lambda: bar.tabText(bar.currentIndex()) == "Build")
    player.press("Ctrl+Z")
    qtbot.waitUntil(lambda: bar.tabText(bar.currentIndex()) == "Build (1)")


def test_a_picker_shows_cards_and_hides_what_is_out_of_reach(start):
    player = start(content("pf1", levels={"Cleric": 1}, str=10))
    assert not player.visible(QuestionBar)
    player.page("Build")
    player.click("Choose Feats")
    player.type_into(player.find(QLineEdit, "Search"), "power attack")
    assert not player.find(QListView, "Found").model().rowCount()
    player.click("I qualify")
    assert "You would need\nStr 13" in player.find(CardView, "Details").text()
    player.type_into(player.find(QLineEdit, "Search"), "weapon focus")
    player.press("Return")
    player.type_into(player.find(QLineEdit, "Search"), "longsword")
    player.press("Return")
    assert player.view.document.character.features[0].title == "Weapon Focus (longsword)"


def test_picking_a_familiar_offers_to_make_it(start):
    player = start(content("pf1", levels={"Wizard": 1}))
    player.page("Build")
    player.pick("Arcane bond", "familiar", "cat")
    (cat,) = player.view.document.character.companions
    assert (cat.name, cat.choices["bond"]) == ("Cat", "familiar")
    assert player.view.document.sheet.stats["skill.stealth"].value == 3


def test_a_level_tells_its_features_and_lists_only_its_own_choices(start):
    player = start(content("srd5", levels={"Paladin": 2}))
    player.press("Ctrl+U")
    assert [each.title for each in still_open(player)] == ["Sacred Oath (level 3)"]
    assert any("disease" in each.text() for each in player.visible(QLabel))
    player.pick("Sacred Oath (level 3)", "devotion")
    player.click("Level up")
    assert player.view.document.character.classes[0].subclasses[0].name == "Oath of Devotion"


def test_a_homemade_class_ticks_its_skills_and_proficiencies(start):
    player = start(content("pf1", levels={"Warden": 1}, ranks={"skill.acrobatics": 1}))
    player.page("Build")
    for title in ("Class skills", "Weapon and armor proficiencies"):
        player.click(title)
        player.find(QListView, title).setFocus()
        player.press("Home", "Space")
    hero = player.view.document.sheet.hero
    assert hero.value("skill.acrobatics") == 1 + 3
    assert [each.only_for for each in hero.classes[0].features[0].effects] == ["simple"]


def test_a_newcomer_needs_only_a_race_a_class_and_one_button(start):
    player = start()
    player.click("New character: Pathfinder")
    player.fill_in({"Race": "Dwarf", "Class": "Fighter"})
    player.click("Suggest the rest")
    sheet = player.view.document.sheet
    assert sorted(sheet.character.abilities.values()) == [8, 10, 12, 13, 14, 15]
    assert sheet.stats["con"].value == sheet.character.abilities["con"] + 2
    assert (len(sheet.character.features), bool(sheet.strikes), still_open(player)) == (2, True, [])
    player.press("Ctrl+Z")
    assert not player.view.document.character.items


def test_points_are_counted_as_scores_are_typed_and_race_then_adds(start):
    player = start(content("srd5", levels={"Fighter": 1}, race="Half-orc"))
    player.page("Build")
    player.choose("Scores are", "Bought with points")
    player.fill("Strength", 15)
    assert f"Points left: {27 - 9 - 5 * 2}." in [each.text() for each in player.visible(QLabel)]
    assert player.view.document.sheet.stats["str"].value == 15 + 2


def test_rolled_scores_drop_the_lowest_die(start):
    player = start(content("upheaval"))
    player.page("Build")
    player.view.session.dice = TypedFaces([6, 6, 6, 1] + [2, 3, 4, 5] * 5)
    player.click("Roll 4d6, drop the lowest")
    assert list(player.view.document.character.abilities.values()) == [18, *[12] * 5]


def test_a_level_with_all_its_choices_is_one_step_to_undo(start):
    player = start(content("pf1", levels={"Fighter": 3}, str=15))
    before = player.view.document.character
    player.press("Ctrl+U")
    player.choose("Class of this level", "Rogue")
    player.fill("Hit die (d8)", 9)
    player.click("Level up")
    assert player.field("Hit die (d8)").problem == "a d8 shows 1 to 8"
    player.fill("Hit die (d8)", 7)
    player.pick("Ability increases", "strength")
    player.fill("Ranks in Stealth", 2)
    player.click("Add a feat or power…")
    player.search_and_add("iron will")
    assert "Strength 15 → 16" in player.find(RowsView, "What changes").text()
    player.click("Level up")
    stats = player.view.document.sheet.stats
    numbers = [stats[name].value for name in ("max_hp", "str", "will", "skill.stealth")]
    assert numbers == [10 + 6 + 6 + 7, 16, 1 + 2, 2 + 3]
    player.press("Ctrl+Z")
    assert player.view.document.character == before


def test_a_past_level_is_edited_in_place(start):
    player = start(content("srd35", levels={"Fighter": 3}))
    player.page("Build")
    player.click("Each level")
    player.find(QListView, "Levels").setFocus()
    player.press("Up")
    player.fill("Hit die (d10)", 1)
    assert player.number("max_hp") == f"{10 + 1 + 6}/17"
    player.fill("Negative levels", 1)
    assert player.number("max_hp") == "12/12"


def test_a_companions_sheet_edits_its_masters_file_and_closes_when_it_is_gone(start, tmp_path):
    player = start(content("srd35", levels={"Druid": 1}))
    player.page("Companions")
    player.click("Add companion")
    player.click("Open its sheet")
    player.take(3)
    player.press("Ctrl+E", "Ctrl+S")
    saved = json.loads((tmp_path / "hero.gambeson").read_text())
    assert (saved["round"], saved["companions"][0]["hit_points"]) == (1, {"damage": 3})
    player.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [view.is_companion for view in player.window.views] == [False]


def test_a_spell_that_armor_spoils_is_taken_back(start):
    player = start(content("pf1", levels={"Sorcerer": 1}, cha=11))
    player.add_from_catalog("leather armor", "shield spell")
    player.page("Spells")
    player.click("Cast on myself")
    player.view.session.dice = TypedFaces([10])
    player.click("Roll it")
    assert (player.number("ac"), player.number("slots.Sorcerer level 1")) == ("12", "2 of 3")


def rising_fighter(start):
    """His scores are typed, and the class that is offered first gives no increase."""
    player = start(content("srd5", format=3, levels={"Fighter": 5, "Rogue": 1}, str=15))
    assert "Ability increases" not in open_titles(player)
    player.press("Ctrl+U")
    player.choose("Class of this level", "Fighter")
    return player


def open_titles(player):
    if not player.visible(ChoiceList):
        player.press("Ctrl+5")
    return {each.title: each.left for each in still_open(player)}


def test_typed_scores_are_offered_only_the_increase_of_the_new_level(start):
    player = rising_fighter(start)
    assert open_titles(player)["Ability increases"] == 2
    player.pick("Ability increases", "strength")
    player.click("Close")
    player.click("Level up")
    assert open_titles(player)["Ability increases"] == 1
    player.pick("Ability increases", "strength +")
    assert player.view.document.sheet.stats["str"].value == 17
    assert "Ability increases" not in open_titles(player)


@pytest.mark.parametrize("is_put_off", [False, True])
def test_a_feat_takes_the_place_of_a_new_levels_increase(start, is_put_off):
    player = rising_fighter(start)
    if is_put_off:
        player.click("Level up")
    player.pick("Ability increases", "grappler")
    if not is_put_off:
        player.click("Level up")
    features = player.view.document.character.features
    assert [(each.name, each.level) for each in features] == [("Grappler", 7)]
    assert "Ability increases" not in open_titles(player)


def test_a_character_with_no_class_can_make_its_own(start):
    player = start(content("srd35"))
    player.page("Build")
    player.pick("Class", "Lamplighter")
    player.click("Make it")
    assert [each.title for each in player.view.document.character.classes] == ["Lamplighter 1"]


def test_a_homemade_pick_can_be_named_by_a_number(start):
    player = start(content("srd52", levels={"Fighter": 1}))
    player.page("Build")
    player.pick("Fighting Style", "47")
    player.click("Make it")
    assert [each.name for each in player.view.document.character.classes[0].powers] == ["47"]
