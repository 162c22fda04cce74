import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from builders import buff, content
from gambeson_rules.games import GAMES
from gambeson_ui.widgets.chips import RemovableChip
from gambeson_ui.widgets.tile import Tile


def chips(player):
    return [each.words for each in player.visible(RemovableChip)]


def tabs(player):
    bar = player.view.pages.bar
    return [bar.tabText(at).split()[0] for at in range(bar.count()) if bar.isTabVisible(at)]


def test_a_condition_is_two_clicks_away_marks_its_numbers_and_ends_with_one(start, qtbot):
    player = start(content("pf1"))
    player.click("+ Buff or condition")
    finder = player.view.buffs.finder
    shaken = finder.names.index(finder.names.stringList().index("Shaken"))
    finder.list.scrollTo(shaken)
    place = finder.list.visualRect(shaken).center()
    QTest.mouseClick(finder.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert (chips(player), player.number("will")) == (["Shaken"], "-2")
    will, ac = (player.find(Tile, name) for name in ("Will -2", "AC 10"))
    qtbot.waitUntil(lambda: will.accessibleDescription() == "Lowered by a buff or a condition")
    assert ac.accessibleDescription() == ""
    player.click("End Shaken")
    assert (chips(player), player.number("will")) == ([], "+0")


def test_a_chip_counts_down_and_a_click_on_its_words_only_explains(start):
    ward = buff("Ward", "ac", 2) | {"running": {"rounds_left": 3}}
    player = start(content("upheaval", ward))
    player.click("Next round")
    chip = player.find(RemovableChip, "End Ward")
    place = chip.mapTo(player.window, QPoint(15, chip.height() // 2))
    QTest.mouseClick(player.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert (chips(player), player.view.side.why.title.text()) == (["Ward · 2 rounds"], "Ward")
    player.press("Space")
    assert (chips(player), player.number("ac")) == ([], "10")


def test_a_page_has_a_tab_only_while_it_is_open_or_needed(start):
    player = start(content("pf1", levels={"Fighter": 1}))
    usual = ["Play", "Gear", "Features", "Build", "Journal"]
    assert tabs(player) == usual
    player.press("Ctrl+8")
    assert tabs(player) == [*usual, "Companions"]
    player.page("Gear")
    assert (tabs(player), player.view.pages.title) == (usual, "Gear")


@pytest.mark.parametrize("game", GAMES)
def test_every_games_numbers_stand_in_one_line_on_a_small_screen(start, game):
    player = start()
    player.window.open_example(game)
    player.settle()
    header = player.view.header
    assert player.window.width() == 1280
    assert header.attacked.x() > header.health.geometry().right()
    assert header.attacked.geometry().right() < header.width()


@pytest.mark.parametrize("game", ["srd35", "pf1", "srd5", "srd52"])
def test_next_round_asks_the_dying_for_their_roll(start, game):
    player = start(content(game, hit_points={"base": 10, "damage": 11}))
    for _ in range(2):
        player.click("Next round")
        prompt = player.view.prompt.get()
        assert prompt.isVisible()
        assert prompt.text.text().startswith("You are dying")
        player.click("Not now")
