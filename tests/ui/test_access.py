"""Every control has a name and a place in the tab order."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from gambeson_ui.dialogs.odds.plot import Plot
from tour import druid, pages, tour

pytestmark = pytest.mark.usefixtures("screen")
CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QTabBar, Plot)


def controls(window):
    """By their kind, and not by their focus policy, which is what is being tested."""
    return [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, CONTROLS)
        and each.isVisible()
        and each.window() is window
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), QComboBox | QTabBar)
    ]


def spoken(control):
    is_button = isinstance(control, QAbstractButton)
    name = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
    return name if is_button else control.accessibleName()  # Qt names a combo box by its choice


def round_trip(window, key):
    """Where the focus stops until it comes back, each with whether it was in sight."""
    stops = {}
    while True:
        QTest.keyClick(QApplication.focusWidget() or window, key)
        if (focus := QApplication.focusWidget()) in stops:
            return stops
        stops[focus] = not focus.visibleRegion().isEmpty()


def goes_back(first, second):
    """Onward is to the right or further down, between the boxes that the two are in."""
    if first.isAncestorOf(second):
        return False
    while not first.parentWidget().isAncestorOf(second):
        first = first.parentWidget()
    while second.parentWidget() is not first.parentWidget():
        second = second.parentWidget()
    before, after = (QRect(w.mapToGlobal(QPoint()), w.size()) for w in (first, second))
    return after.left() < before.right() and after.top() < before.bottom()


def _comes_and_goes(control):
    """Why offers this only for some of the numbers that the focus passes."""
    return spoken(control) == "Set by hand"


def faults(name, window, both_ways=True):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    everything = controls(window)
    for each in everything:
        if not any(letter.isalpha() for letter in spoken(each)):
            yield f"{name}: a {type(each).__name__} has no name"
    forward = round_trip(window, Qt.Key.Key_Tab)
    for each in everything:
        if (
            each.isEnabled()
            and each.isVisible()
            and not _comes_and_goes(each)
            and not forward.get(each)
        ):
            yield f"{name}: Tab does not show {spoken(each)}"
    stops = list(forward)
    back = [(spoken(a), spoken(b)) for a, b in pairwise([*stops, stops[0]]) if goes_back(a, b)]
    if len(back) > 1:  # once, from the last to the first
        yield f"{name}: Tab jumps back at {back}"
    if both_ways and not all(
        map(_comes_and_goes, dict(round_trip(window, Qt.Key.Key_Backtab).items() ^ forward.items()))
    ):
        yield f"{name}: Shift+Tab takes another way"


@pytest.mark.parametrize("game", ["upheaval", "collective", "pf1", "srd52"])
def test_every_control_is_named_and_reached_in_order(start, game):
    player = start()
    player.window.open_example(game)
    both_ways = game in ("upheaval", "pf1")  # no game has a say in what Shift+Tab does
    assert [fault for stop in tour(player) for fault in faults(*stop, both_ways)] == []


def test_so_are_those_of_spells_shapes_and_companions(start):
    assert [fault for stop in pages(druid(start)) for fault in faults(*stop)] == []
