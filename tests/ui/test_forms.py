import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from builders import buff, content, item
from gambeson_rules.character import file_format
from gambeson_rules.games import GAMES
from gambeson_ui.pages import PAGES
from gambeson_ui.widgets.number import Number
from gambeson_ui.workspace import document

AXE = item("weapon", "Axe", damage="1d8")
HERO = content(
    "upheaval",
    item("armor", "Jack", bonus=3),
    AXE,
    buff("Dance", "ac", 1, "dodge"),
    dex=14,
    levels={"Fighter": 2},
)


@pytest.fixture
def player(start):
    player = start(HERO)
    player.page("Build")
    return player


def steps(player):
    history = player.view.document.history
    return [history.text(place) for place in range(history.index())]


def marks(player):
    return [label.text() for label in player.visible(QLabel) if label.property("role") == "error"]


def test_each_keystroke_shows_at_once_and_the_typing_is_one_named_step(player):
    player.fill("Dexterity", 18, nth=0)
    assert player.number("ac") == "18"
    assert steps(player) == ["Change Dexterity"]


def test_undo_and_redo_work_from_inside_the_field(player):
    player.fill("Dexterity", 18, nth=0)
    player.press("Ctrl+Z")
    assert (player.number("ac"), player.field("Dexterity", 0).editor.text()) == ("16", "14")
    player.press("Ctrl+Shift+Z")
    assert (player.number("ac"), player.field("Dexterity", 0).editor.text()) == ("18", "18")


def test_a_bad_value_is_marked_with_its_cause_and_changes_nothing(player):
    before = player.view.document.character
    player.fill("Dexterity", "18x", nth=0)
    player.press("Tab")
    assert marks(player) == ['Needs a whole number, not "18x".']
    assert player.view.document.character == before
    assert steps(player) == []


def test_bad_text_outlives_other_edits_until_escape(player):
    player.fill("Level", "two")
    player.fill("Race", "Elf")
    assert player.field("Level").editor.text() == "two"
    player.field("Level").editor.setFocus()
    player.press("Esc")
    assert (player.field("Level").editor.text(), marks(player)) == ("2", [])


def test_a_formula_that_would_loop_is_marked_at_its_field(player):
    player.page("Features")
    player.fill("Value", "touch_ac")
    player.press("Return")
    assert "depends on itself" in marks(player)[0]
    assert player.number("ac") == "16"


def test_typing_in_the_middle_keeps_the_cursor(player):
    player.fill("Name", "Ana ")
    player.press("Left", "Left")
    QTest.keyClicks(QApplication.focusWidget(), "nn")
    assert player.view.document.character.name == "Annna "


def test_up_and_down_step_a_number(player):
    player.fill("Level", 3)
    player.press("Up", "Up", "Down")
    assert player.view.document.character.level == 4


def test_the_wheel_changes_no_field(player):
    for label in ("Size", "Level"):
        place, buttons, keys = (
            QPointF(5, 5),
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
        turn = QWheelEvent(
            place,
            place,
            QPoint(),
            QPoint(0, -120),
            buttons,
            keys,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(player.field(label).editor, turn)
    assert steps(player) == []


def test_entries_are_added_duplicated_removed_and_brought_back(player):
    def names():
        return [each.name for each in player.view.document.character.items]

    player.page("Gear")
    player.select("Jack")
    player.click("Duplicate")
    assert names() == ["Jack", "Jack (copy)", "Axe"]
    player.click("Remove")
    assert names() == ["Jack", "Axe"]
    assert player.field("Name").editor.text() == "Jack"
    player.press("Ctrl+Z")
    assert player.field("Name").editor.text() == "Jack (copy)"
    assert steps(player) == ["Duplicate Jack"]


def test_effects_with_conditions_are_made_in_the_form(player):
    player.page("Features")
    player.click("Add effect")
    player.choose("Changes", "Damage")
    player.fill("Value", "level + 1d4")
    player.click("Conditions and more")
    player.fill("Only when", "melee")
    player.click("Remove effect 1")
    player.page("Play")
    assert (player.number("ac"), player.number("damage.1")) == ("15", "1d8+1d4+2")


def test_classes_options_and_notes_have_forms(player):
    player.click("Add class")
    player.fill("Class", "Barbarian")
    player.fill("Level", 6)
    player.page("Rules")
    player.fill("Penalty on each later attack", 5)
    player.page("Journal")
    player.fill("Notes", "Owes the ferryman")
    player.page("Play")
    assert player.number("attack.1") == "+8/+3"
    assert player.view.document.character.notes == "Owes the ferryman"


def test_any_number_can_be_set_by_hand_visibly(player):
    player.page("Play")
    player.why("attack.1")
    player.click("Set by hand")
    player.fill("Axe attack, by hand", 9)
    assert "Set by hand to 9" in player.why("attack.1")
    assert player.find(Number, "Axe attack +9, set by hand")
    player.fill("Axe attack, by hand", "")
    assert player.number("attack.1") == "+2"


def test_a_changed_number_says_by_how_much(player):
    player.page("Play")
    player.switch("Jack")
    assert player.find(Number, "AC 13").change == "-3"
    assert player.find(Number, "Touch AC 13").change == ""


def test_damage_takes_temporary_hit_points_first_and_they_do_not_stack(player):
    for typed in ("temp 5", "temp 3", 7):
        player.take(typed)
    assert player.number("max_hp") == "14/16"
    player.take("+50")
    assert player.number("max_hp") == "16/16"


def test_an_edit_that_would_make_the_file_too_large_is_refused(start, monkeypatch):
    for module in (file_format, document):
        monkeypatch.setattr(module, "MAX_BYTES", 2_000)
    player = start(HERO)
    player.page("Journal")
    QApplication.clipboard().setText("words " * 400)
    player.field("Notes").editor.setFocus()
    player.press("Ctrl+V", "Tab")
    assert "limit" in marks(player)[0]
    assert player.view.document.character.notes == ""


def test_markup_in_a_name_stays_text(start):
    name = "<b>R&D</b> <img src=x> of the very long road"
    player = start(content("upheaval", AXE | {"name": name}, name=name))
    shown = [label for label in player.visible(QLabel) if name in label.text()]
    assert len(shown) == 2
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in shown)
    assert all("<b>" not in label.toolTip() for label in shown)


def test_tab_follows_the_page_and_a_focused_number_explains_itself(player):
    player.fill("Name", "Ana")
    order = []
    for _ in range(4):
        player.press("Tab")
        order.append(
            QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text()
        )
    assert order == ["Race", "Size", "Base speed (ft)", "Race traits…"]
    player.why("ac")
    player.press("Tab")
    assert player.view.side.why.title.text() == "Why Touch AC 13"


@pytest.mark.parametrize("title", GAMES.values())
def test_every_page_fits_names_its_controls_and_opens_no_stray_window(start, qapp, title):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if (
                event.type() == QEvent.Type.Show
                and isinstance(watched, QWidget)
                and watched.isWindow()
            ):
                strays.append(watched)
            return False

    player, strays = start(), []
    qapp.installEventFilter(watcher := Watcher())
    player.click(f"Example: {title}")
    for page in filter(player.view.has_page, PAGES):
        player.page(page)
        assert player.window.width() == 1280
        assert player.window.height() == 720
        for widget in player.visible(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert widget.accessibleName() or text, (page, widget)
    qapp.removeEventFilter(watcher)
    assert strays == []


def test_a_long_list_of_effects_is_paged_and_a_condition_is_never_hidden(start):
    effects = [{"target": "ac", "value": 0}] * 44 + [
        {"target": "ac", "value": 1, "when": "armored"}
    ]
    player = start(content("upheaval", {"name": "Many", "effects": effects}))
    player.page("Features")
    player.click("Add effect")
    player.click("Remove effect 44")
    assert player.field("Only when", 0).editor.currentText() == "armored"
    player.click("Showing 41 to 45 of 45: next")
    assert player.find(QAbstractButton, "Remove effect 1")


def test_bad_text_that_goes_with_its_form_is_reported(start):
    player = start()
    player.window.open_example("upheaval")
    player.page("Gear")
    player.fill("Damage", "1d")
    player.select("Hatchet")
    assert player.view.message.text.startswith("Damage was not changed: ")
