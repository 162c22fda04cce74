"""What every dialog shares: its size, its buttons' order, its keys and its tab order."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QPushButton, QWidget

from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.basics import Piece, button, column, row, window_title
from gambeson_ui.widgets.keys import REDO_KEYS, UNDO_KEYS, on_keys
from gambeson_ui.widgets.layouts import paint_only_when_laid_out
from gambeson_ui.widgets.tab_order import first_stop, order_tabs, scroll_to_focus

_Role = QDialogButtonBox.ButtonRole
_OF_THE_SCREEN = 0.92
"""The rest is for the title bar and the frame."""


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._default: QPushButton | None = None
        self.setWindowTitle(window_title(title))
        paint_only_when_laid_out(self)

    def lay_out(self, content: QLayout, width: int, height: int, *below: Piece) -> None:
        """The size is in lines of text."""
        self.setLayout(column((content, 1), *below, margin=WIDE))
        wanted = QSize(width, height) * self.fontMetrics().height()
        self.resize(wanted.boundedTo(self.screen().availableSize() * _OF_THE_SCREEN))

    def buttons(
        self, leave: str, accept: QPushButton | None = None, aside: Sequence[Piece] = ()
    ) -> QLayout:
        """`accept` and the button that leaves stand in the order that the platform is used to."""
        box = QDialogButtonBox()
        if accept:
            # Noted now, since the box makes it the default whether it asked or not.
            self._default = accept if accept.isDefault() else None
            box.addButton(accept, _Role.AcceptRole)
        box.addButton(button(leave, self.reject), _Role.RejectRole)
        return row(*aside, (box, 1))

    def undo_with(self, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        """The window's menus do not hear keys that are pressed here."""
        on_keys(self, UNDO_KEYS, undo)
        on_keys(self, REDO_KEYS, redo)

    def showEvent(self, event: QShowEvent) -> None:
        """Qt would start on the buttons, where a stray key ends the dialog."""
        super().showEvent(event)
        if not event.spontaneous() and (first := first_stop(self)):
            first.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, and otherwise one that asked for it."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focus := self.focusWidget(), QPushButton):
            focus.click()
        elif self._default:
            self._default.click()

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self)
        moved = super().focusNextPrevChild(forward)
        scroll_to_focus(self)
        return moved
