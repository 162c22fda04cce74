"""Which numbers a buff or a condition has moved."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from gambeson_rules.errors import RulesError
from gambeson_rules.game.ongoing import Shift, shifts
from gambeson_ui.workspace.document import Document

PAUSE_MS = 60
"""Finding them takes a second sheet, for which neither an edit nor the first paint waits."""


class Marks(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.shifts: dict[str, Shift] = {}
        self._document = document
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._find)
        document.changed.connect(self._pause.start)
        QTimer.singleShot(0, self, self._pause.start)  # or making the page would use the pause up

    def _find(self) -> None:
        found: dict[str, Shift] = {}
        with suppress(RulesError):  # a formula may have no value without the buff that it names
            found = shifts(self._document.game, self._document.sheet)
        if found != self.shifts:
            self.shifts = found
            self.changed.emit()
