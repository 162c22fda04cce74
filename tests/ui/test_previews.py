"""The look before you equip, and what the roll dialog remembers."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from builders import after, buff, content, item, picked, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.editing import Change
from gambeson_rules.reports.comparing import differences
from gambeson_rules.reports.paper.markdown import markdown_of
from gambeson_rules.reports.paper.outlining import outline_of
from gambeson_ui.widgets.entry_card import CardView

AXE, CLUB = (item("weapon", name, damage="1d8") for name in ("Axe", "Club"))


def test_a_preview_shows_what_changes_in_a_spell():
    catalog = catalog_for("srd5")
    blast = picked(catalog, "Eldritch Blast", active=False, cast_as="Warlock")
    sheet = sheet_of(
        "srd5", picked(catalog, "Agonizing Blast"), blast, cha=18, levels={"Warlock": 2}
    )
    rows = differences(sheet, after(sheet, Change("", {("features", 0, "active"): False})))
    assert [row.text for row in rows] == ["Eldritch Blast damage 1d10+4 → 1d10"]


def test_an_immunity_is_gained_or_lost_and_has_no_figure():
    sheet = sheet_of("srd5", buff("Ward", "immune.fire", 1))
    without = after(sheet, Change("", {("features", 0, "active"): False}))
    assert [row[:2] for row in differences(sheet, without)] == [("Gone", "Immune to fire")]
    assert [row[:2] for row in differences(without, sheet)] == [("New", "Immune to fire")]


def test_a_preview_never_names_the_last_entry(start, qtbot):
    player = start(content("upheaval", AXE, CLUB))
    player.page("Gear")
    player.select("Club")
    (card,) = player.visible(CardView)
    qtbot.waitUntil(lambda: "Gone Club" in card.text())
    player.press("Up")
    assert "Club" not in card.text()


def test_a_defence_and_a_save_are_remembered_apart(start):
    hex = item("weapon", "Hex", style="save", damage="1d6")
    player = start(content("false-world", AXE, CLUB, hex))
    player.click("Roll dialog for Axe")
    asked = player.view.dialog.findChildren(type(player.field("Faces of your own dice")))
    label = next(each.field.label for each in asked if each.path == ("against",))
    player.fill(label, 16)
    player.choose("What to roll", "Hex")
    assert player.field("Target's Stat").editor.text() == ""
    player.choose("What to roll", "Club")
    assert player.field(label).editor.text() == "16"


def test_typing_replaces_a_remembered_target(start):
    player = start(content("upheaval", AXE))
    player.click("Roll dialog for Axe")
    player.fill("Target's AC", 2)
    player.click("Close")
    player.click("Roll dialog for Axe")
    QTest.keyClicks(QApplication.focusWidget(), "16")
    assert player.field("Target's AC").editor.text() == "16"


def test_a_targets_state_is_in_view_ends_with_a_rest_and_stays_off_paper(start):
    state = {
        "conditions": {"target.prone": True},
        "condition_values": {"target.prone": {"attack": 2}},
    }
    player = start(content("penumbra", AXE, **state))
    ticked = player.find(QAbstractButton, "Prone")
    assert (ticked.isChecked(), ticked.visibleRegion().isEmpty()) == (True, False)
    sheet = player.view.document.sheet
    assert sheet.strike("Axe").bonuses == [2]
    unticked = sheet_of("penumbra", AXE, condition_values=state["condition_values"])
    assert markdown_of(outline_of(sheet)) == markdown_of(outline_of(unticked))
    player.click("Rest")
    assert player.view.document.sheet.strike("Axe").bonuses == [0]
