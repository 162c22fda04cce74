"""What every evening uses: Ctrl+K, the log, portraits, units, windows and the clipboard."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from builders import buff, content, item
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.dialogs.importing import ImportDialog
from gambeson_ui.widgets import system_dialogs
from gambeson_ui.widgets.number import Number
from gambeson_ui.widgets.portrait import portrait_image

BOW = item(
    "weapon", "Bow", style="ranged", damage="1d6", range=[60], weight=3, notes="Sings in the wind."
)
HERO = content("pf1", BOW, buff("Stance", "ac", 2, active=False), dex=14, name="Ana")
BLOCK = """Marsh Lurker CR 1
N Medium animal
Init +2; Senses scent; Perception +4
AC 15, touch 12, flat-footed 13 (+2 Dex, +3 natural)
hp 13 (2d8+4)
Fort +5, Ref +5, Will +3
Speed 30 ft.
Melee bite +3 (1d6+3)
Str 14, Dex 15, Con 14, Int 2, Wis 10, Cha 6
Base Atk +1; CMB +3; CMD 15
"""


@pytest.fixture
def player(start):
    return start(HERO)


def search(player, text):
    player.press("Ctrl+K")
    player.type_into(player.find(QLineEdit, "Search or roll"), text)
    player.press("Return")


def test_ctrl_k_rolls_switches_explains_reads_adds_and_commands(player):
    player.view.session.dice = TypedFaces([3, 4, 11])
    search(player, "2d6 + dex")
    search(player, "reflex")
    assert [line.split()[0] for line in player.view.side.log.text().splitlines()] == ["13", "9"]
    search(player, "stance")
    search(player, "add chain shirt")
    assert player.number("ac") == "18"
    search(player, "why cmd")
    assert player.view.side.why.title.text() == "Why CMD 12"
    search(player, "read bow")
    assert player.view.side.why.rows.text().endswith("Sings in the wind.")
    search(player, "undo")
    assert player.number("ac") == "14"


def test_the_log_is_still_there_after_a_restart_and_a_rename(start):
    player = start()
    player.click("New character: Upheaval")
    player.fill("Name", "Bo")
    player.press("Ctrl+I")
    logged = player.view.side.log.text()
    player.press("Ctrl+Q")
    assert "Initiative" in logged
    assert start().view.side.log.text() == logged


def test_a_portrait_is_shrunk_and_kept_inside_the_file(player, tmp_path, monkeypatch):
    picture = QImage(3000, 1500, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "face.png"))
    monkeypatch.setattr(system_dialogs, "picture_to_open", lambda _: tmp_path / "face.png")
    player.page("Journal")
    player.click("Choose a portrait…")
    player.press("Ctrl+S")
    stored = json.loads((tmp_path / "hero.gambeson").read_bytes())["portrait"]
    assert portrait_image(stored).size().toTuple() == (1024, 512)


def test_metric_changes_what_is_shown_and_typed_and_not_the_file(player):
    player.page("Rules")
    player.click("Metric: metres and kilograms")
    player.page("Gear")
    assert player.field("Weight of one (kg)").editor.text() == "1.5"
    player.fill("Range increment (m)", 30)
    player.page("Play")
    assert (player.number("speed"), player.view.document.character.items[0].range) == (
        "9 m",
        (100,),
    )
    player.click("Roll dialog for Bow")
    player.fill("Distance (m)", 31.5)
    assert "-2 Range increment 2, of 30 m each" in player.view.dialog.rows.text()


def test_two_characters_side_by_side_with_gear_copied_between_them(player):
    ana = player.view
    player.page("Gear")
    player.click("Copy")
    search(player, "own window")
    player.click("New character: 3.5")
    other = player.view
    assert (ana.isWindow(), ana.isVisible(), other.isVisible()) == (True, True, True)
    player.page("Gear")
    player.click("Paste", nth=0)
    assert other.document.character.items[0].notes == "Sings in the wind."
    player.click("Remove")
    player.press("Ctrl+Z")
    assert (len(ana.document.character.items), len(other.document.character.items)) == (1, 1)
    ana.close()
    assert player.window.tabs.count() == 2


def test_a_pasted_block_shows_each_total_and_becomes_a_living_sheet(start, qtbot):
    player = start()
    player.click("Paste a stat block…")
    QApplication.clipboard().setText(BLOCK)
    (dialog,) = player.visible(ImportDialog)
    player.type_into(dialog.text, "")
    player.press("Ctrl+V")
    qtbot.waitUntil(lambda: "as printed" in dialog.rows.text())
    player.click("Make the character")
    assert player.number("will") == "+3"  # the rules give +0
    player.page("Build")
    player.fill("Dexterity", 19)
    assert player.number("ac") == "17"


def test_a_dropped_file_is_read_as_a_block_and_what_is_no_block_says_why(start, tmp_path):
    player, data = start(), QMimeData()
    (tmp_path / "lurker.txt").write_text(BLOCK)
    data.setUrls([QUrl.fromLocalFile(tmp_path / "lurker.txt")])
    player.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    (dialog,) = player.visible(ImportDialog)
    assert "15 AC, as printed" in dialog.rows.text()
    assert "+0 Will: printed +3" in dialog.rows.text()
    dialog.open_with("Dear diary")
    assert "stat block" in dialog.rows.text()


def test_undo_takes_back_damage_straight_from_its_box(player):
    player.take(7)
    player.press("Ctrl+Z")
    assert player.view.document.character.hit_points.damage == 0


def test_the_log_says_when_one_of_its_steps_is_undone(player):
    player.take(3)
    player.press("Ctrl+Z")
    assert [row.text for row in player.view.session.log] == [
        "Undone: Take 3 damage",
        "Take 3 damage",
    ]


def test_ctrl_k_changes_options_and_says_when_it_finds_nothing(player):
    search(player, "metric")
    assert player.view.document.sheet.is_metric
    search(player, "zzzz")
    assert player.view.search.finder.names.stringList() == ['Make "zzzz"…']


def test_undo_takes_back_a_sentence_of_a_long_text(player):
    player.page("Journal")
    player.fill("Background", "Born at sea. Never left")
    player.press("Ctrl+Z")
    assert player.view.document.character.background == "Born at sea. "


def test_a_cure_cast_on_oneself_heals_by_the_level_of_the_class_that_has_it(start):
    levels = {"Wizard": 9, "Cleric": 3}
    player = start(content("pf1", levels=levels, wis=14, hit_points={"damage": 12}))
    player.add_from_catalog("cure light wounds")
    player.view.session.dice = TypedFaces([5])
    player.page("Spells")
    player.click("Prepare")
    player.click("Cast on myself")
    assert player.view.document.character.hit_points.damage == 12 - (5 + 3)


def test_a_hidden_form_gives_way_when_another_kind_of_item_takes_its_place(start):
    player = start(content("pf1", item("gear", "Rope"), BOW))
    player.page("Gear")
    player.select("Rope")
    player.click("Remove")
    player.page("Play")
    player.press("Ctrl+Z")
    player.page("Gear")
    assert player.field("Name").editor.text() == "Rope"


def test_full_rolls_both_hands_and_a_rider_can_follow_either_hit(start):
    sword = item("weapon", "Sword", damage="1d8")
    knife = item("weapon", "Knife", damage="1d4", tags=["light"], off_hand=True)
    player = start(content("srd35", sword, knife, levels={"Rogue": 1}, str=14))
    session = player.view.session
    session.dice = TypedFaces([15, 5, 16, 3, 6])
    player.click("Full attack with Sword")
    assert [row[:2] for row in session.log] == [
        (str(15 + 2 - 4), f"Sword: {5 + 2} damage if it hits"),
        (str(16 + 2 - 8), f"Knife: {3 + 1} damage if it hits"),
    ]
    player.choose("Add to the hit", "Attack 2: Sneak attack")
    assert session.log[0].text == f"Knife, with Sneak attack: {3 + 1 + 6} damage if it hits"


def test_a_single_attack_takes_no_penalty_for_the_weapon_in_the_off_hand(start):
    sword = item("weapon", "Sword", damage="1d8")
    knife = item("weapon", "Knife", damage="1d4", tags=["light"], off_hand=True)
    player = start(content("srd35", sword, knife, levels={"Rogue": 1}, str=14))
    session = player.view.session
    session.dice = TypedFaces([15, 5, 16, 3])
    player.click("Roll Sword")
    assert session.log[0][0] == str(15 + 2)
    player.click("Roll Knife")
    assert session.log[0][0] == str(16 + 2 - 8)


def test_a_formula_that_brings_up_more_fields_can_be_typed_to_its_end(start):
    player = start(content("pf1", {"name": "Mend", "spell_level": 1}))
    player.page("Features")
    player.fill("Heals", "caster_level + 1d4")
    assert player.field("Heals").editor.hasFocus()
    assert player.view.document.character.features[0].impact.heals == "caster_level + 1d4"
    assert player.field("Caster level").isVisible()


def test_thousands_of_uses_are_shown_a_hundred_at_a_time(start, qtbot):
    player = start(content("upheaval", *({"name": f"Trick {n}", "uses": 1} for n in range(2_000))))

    def shown():
        return sum(each.name.startswith("uses.") for each in player.visible(Number))

    for count in (100, 200):
        qtbot.waitUntil(lambda count=count: shown() >= count)
        assert shown() == count
        player.click("Show more")


@pytest.mark.parametrize(
    ("typed", "left"), [("4", 16), ("+4", 24), ("4 heal", 24), ("Healing 4", 24), ("4 temp", 20)]
)
def test_enter_does_what_the_words_say(start, typed, left):
    player = start(content("pf1", hit_points={"base": 30, "damage": 10}))
    player.type_into(player.view.header.health.amount, typed)
    player.press("Return")
    assert player.view.document.sheet.hit_points == left


def test_enter_presses_the_button_that_has_the_focus(start):
    player = start(content("pf1"))
    player.find(QAbstractButton, "Next round").setFocus()
    player.press("Return")
    assert player.view.document.character.round == 1


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("heal 5", "Heal 5"),
        ("2d6 temp", "Gain 2d6 temporary hit points"),
        ("7 fire damage", "Take 7 fire damage"),
        ("+1 longsword", "Add +1 longsword from the catalog"),
        ("Roll 2d6", "Roll 2d6"),
        ("8d6 fire damage", "Roll 8d6 fire"),
        ("heal +0", "Roll Heal +0"),
        ("2d6 fire", "Roll 2d6 fire"),
        ("d20 + str", "Roll 1d20"),
        ("d20 + strr", 'Unknown name "strr"'),
    ],
)
def test_search_or_roll_understands(start, typed, first):
    player = start(content("pf1"))
    player.press("Ctrl+K")
    finder = player.view.search.finder
    player.type_into(finder.query, typed)
    assert finder.list.model().index(0, 0).data().startswith(first)


@pytest.mark.parametrize(
    ("typed", "gold"), [("1,250", 1250), ("63+20", 83), ("1 000 - 5 + 1", 996)]
)
def test_gold_takes_thousands_and_sums(start, typed, gold):
    player = start(content("pf1"))
    player.page("Gear")
    player.click("Count coins")
    player.fill("Gold", typed)
    assert player.view.document.character.coins == {"gp": gold}


def test_a_signed_amount_typed_over_gold_changes_it_and_up_steps_from_there(start):
    player = start(content("pf1", coins={"gp": 63}))
    player.page("Gear")
    player.click("Count coins")
    player.fill("Gold", "-20")
    player.press("Up")
    assert player.view.document.character.coins == {"gp": 63 - 20 + 1}


def test_a_word_after_a_d20_is_not_rolled_as_if_it_counted(start):
    player = start(content("srd5"))
    player.press("Ctrl+K")
    player.type_into(player.view.search.finder.query, "d20 advantage")
    player.press("Return")
    assert player.view.session.log == []
