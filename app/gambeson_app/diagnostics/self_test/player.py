"""Uses the window as a player does, by clicks and keys. The self-test and the tests share it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QTreeView,
    QWidget,
)

from gambeson_ui.binding.bound_field import BoundField
from gambeson_ui.pages import PAGES
from gambeson_ui.sheet.view import SheetView
from gambeson_ui.shell.window import MainWindow
from gambeson_ui.widgets.action_row import ActionRow
from gambeson_ui.widgets.chips import Chip, RemovableChip
from gambeson_ui.widgets.instalments import Instalments
from gambeson_ui.widgets.number import Number

W = TypeVar("W", bound=QWidget)
_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_READING_MS = 250


class Player:
    """Finds controls by the names that a screen reader would speak."""

    def __init__(self, window: MainWindow) -> None:
        self.window = window
        window.show()
        self._activate(window)

    @property
    def view(self) -> SheetView:
        if self.window.current is None:
            raise LookupError("no character is showing")
        return self.window.current

    def page(self, title: str) -> None:
        """Shows a page, or a folded part of Build. A page with no tab is reached by its keys."""
        place = list(PAGES).index(title if title in PAGES else "Build")
        bar = self.view.pages.bar
        if bar.isTabVisible(place):
            self._click(bar, bar.tabRect(place).center())
        else:
            self.press(f"Ctrl+{place + 1}")
        for fold in self.visible(QAbstractButton) if title not in PAGES else ():
            if fold.accessibleName().startswith(title) and fold.accessibleDescription() == "closed":
                self._click(fold)

    def pick(self, choice: str, *options: str, nth: int = -1) -> None:
        """Opens one of the list of choices, and searches for each option in its picker."""
        self.click(f"Choose {choice}", nth)
        for option in options:
            self.type_into(self.find(QLineEdit, "Search"), option)
            self.press("Return")

    def click(self, name: str, nth: int = -1) -> None:
        """Clicks a button or a tick box. Of several with one name, `nth` says which."""
        button = self._unfolded(QAbstractButton, name, nth)
        across = button.width() - 8 if isinstance(button, RemovableChip) else 8
        self._click(button, QPoint(across, button.height() // 2))

    def fill(self, label: str, text: object, nth: int = -1) -> None:
        self.type_into(self.field(label, nth).editor, text)

    def fill_in(self, texts: Mapping[str, object]) -> None:
        for label, text in texts.items():
            self.fill(label, text)

    def type_into(self, editor: QWidget, text: object) -> None:
        self._reach(editor)
        self.press("Ctrl+A", *["Backspace"] * (text == ""))
        QTest.keyClicks(editor, str(text))
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.settle()

    def choose(self, label: str, text: str, nth: int = -1) -> None:
        box = self._unfolded(QComboBox, label, nth)
        if (place := box.findText(text)) < 0:
            raise LookupError(f"{label} does not offer {text}")
        self._reach(box)
        self.press("F4")
        for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Down] * place, Qt.Key.Key_Return):
            QTest.keyClick(box.view(), key)
        self.settle()

    def switch(self, name: str) -> None:
        """Click an entry's chip or button on Play, or its tick box in a list."""
        chips = [each for each in self.visible(Chip) if each.accessibleName() == name]
        rows = [each.button for each in self.visible(ActionRow) if each.name.text() == name]
        if (chips or rows) and not QApplication.activeModalWidget():
            self._click((*rows, *chips)[0])
        else:
            self._click_entry(name, 12)

    def pick_from_menu(self, opener: str, text: str) -> None:
        self.click(opener)
        (menu,) = self.visible(QMenu)
        if not (item := next((each for each in menu.actions() if each.text() == text), None)):
            raise LookupError(f"the menu does not offer {text}")
        QTest.mouseClick(menu, _LEFT, _PLAIN, menu.actionGeometry(item).center())
        self.settle()

    def select(self, name: str) -> None:
        self._click_entry(name, 60)

    def edit(self, name: str) -> None:
        """Open an entry's form."""
        self.select(name)
        with suppress(LookupError):  # it is open already
            self.click("Edit")

    def press(self, *keys: str) -> None:
        for key in keys:
            if not (active := QApplication.activeWindow()) or not active.isVisible():
                self._activate(self.window)  # a window manager would, when a dialog closes
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def number(self, name: str) -> str:
        return self._number(name).text()

    def why(self, name: str) -> str:
        self._click(self._number(name))
        return self.view.side.why.rows.text()

    def roll(self, faces: str) -> str:
        """Type real dice into the open roll dialog, and return what it then shows."""
        self.fill("Faces of your own dice", faces)
        self.press("Return")
        return self.view.dialog.rows.text() if self.view.dialog else ""

    def add_from_catalog(self, *searches: str) -> None:
        self.press("Ctrl+Shift+K")
        self.search_and_add(*searches)

    def search_and_add(self, *searches: str) -> None:
        """Adds each entry from the catalog that is open, and then closes it."""
        for search in searches:
            self.type_into(self.find(QLineEdit, "Search"), search)
            self.press("Return")
        self.click("Close")

    def paste_block(self, text: str, noun: str) -> None:
        self.click("Paste a stat block…")
        self._reach(self.find(QPlainTextEdit, "Stat block"))
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")
        QTest.qWait(_READING_MS)
        self.click(f"Make the {noun}")

    def take(self, damage: object) -> None:
        self.type_into(self.view.header.health.amount, damage)
        self.press("Return")

    def field(self, label: str, nth: int = -1) -> BoundField:
        return self._unfolded(BoundField, label, nth)

    def visible(self, kind: type[W]) -> list[W]:
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def find(self, kind: type[W], name: str, nth: int = -1) -> W:
        def named(widget: QWidget) -> str:
            if isinstance(widget, BoundField):
                return widget.editor.accessibleName()
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            return widget.accessibleName() or text

        found = [widget for widget in self.visible(kind) if named(widget) == name]
        if not found:
            raise LookupError(f"nothing named {name!r} is showing")
        found.sort(key=lambda w: (w.window() is not self.window, w.mapToGlobal(QPoint()).y()))
        return found[nth]

    def settle(self) -> None:
        """Wait, as a player does without noticing, for all that comes in steps."""
        QApplication.processEvents()
        for work in self.window.findChildren(Instalments):
            while work.isActive():
                work.step()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def _click_entry(self, name: str, across: int) -> None:
        """Clicks in the list that has the entry. A dialog's list comes before the page's."""
        for entries in sorted(self.visible(QTreeView), key=lambda e: not e.window().isModal()):
            model, flags = (
                entries.model(),
                Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive,
            )
            rows = model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, name, -1, flags)
            rows = [each for each in rows if each.flags() & Qt.ItemFlag.ItemIsSelectable]
            if index := min(rows, key=lambda each: len(each.data()), default=None):
                entries.scrollTo(index)
                middle = entries.visualRect(index).center().y()
                self._click(entries.viewport(), QPoint(across, middle))
                return
        raise LookupError(f"no list that is showing has {name!r}")

    def _unfolded(self, kind: type[W], name: str, nth: int) -> W:
        """A control that is not in sight is looked for behind Edit, and then More settings."""
        for opener in ("Edit", "More settings"):
            with suppress(LookupError):
                return self.find(kind, name, nth)
            with suppress(LookupError):
                if self.find(QAbstractButton, opener).accessibleDescription() != "open":
                    self.click(opener)
        return self.find(kind, name, nth)

    def _number(self, name: str) -> Number:
        found = [number for number in self.visible(Number) if number.name == name]
        return min(found, key=lambda number: number.mapToGlobal(QPoint()).y())

    def _activate(self, window: QWidget) -> None:
        if not window.isActiveWindow():
            window.activateWindow()
            QTest.qWaitForWindowActive(window)
        self.settle()

    def _scroll_to(self, widget: QWidget) -> None:
        self._activate(widget.window())
        for area in self.visible(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)

    def _reach(self, widget: QWidget) -> None:
        self._scroll_to(widget)
        widget.setFocus()

    def _click(self, widget: QWidget, point: QPoint | None = None) -> None:
        """Clicks through the window, so that whatever is really under the pointer gets it."""
        self._scroll_to(widget)
        window = widget.window()
        place = widget.mapTo(window, point or widget.rect().center())
        QTest.mouseClick(window.windowHandle(), _LEFT, _PLAIN, place)
        self.settle()
