"""A window beside the sheet that leaves the sheet usable."""

from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from gambeson_ui.session import Session
from gambeson_ui.sheet.question import QuestionBar
from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.basics import column
from gambeson_ui.widgets.tab_order import order_tabs


class Popup(QDialog):
    """While it is open, the sheet's questions are asked here, and Undo works from here."""

    def __init__(self, title: str, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.session = session
        QShortcut(QKeySequence.StandardKey.Undo, self, session.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, session.redo)

    def lay_out(self, content: QLayout, width: int, height: int) -> None:
        """The size is in lines of text."""
        self.setLayout(column((content, 1), QuestionBar(self.session, self), margin=WIDE))
        line = self.fontMetrics().height()
        self.resize(width * line, height * line)

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.session.ask_in(self)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.session.asking_in is self:
            self.session.ask_in(None)

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(forward)
