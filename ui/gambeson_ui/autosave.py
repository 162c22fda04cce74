"""Keeps a document's file up to date, so that nobody is ever asked to save."""

from PySide6.QtCore import QObject, QTimer, Signal

from gambeson_rules.errors import RulesError
from gambeson_ui.document import Document
from gambeson_ui.ports import CharacterFile

DELAY_MS = 400
RETRY_MS = 5_000


class Autosave(QObject):
    trouble = Signal(str)
    """Why the file is behind the sheet; empty once it has caught up."""
    notice = Signal(str)

    def __init__(self, document: Document, file: CharacterFile) -> None:
        super().__init__(document)
        self.file = file
        self._document = document
        self._saved = document.character
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        document.changed.connect(self._schedule)

    def _schedule(self) -> None:
        # A running timer is left alone, so steady typing cannot put the save off.
        if not 0 <= self._timer.remainingTime() <= DELAY_MS:
            self._timer.start(DELAY_MS)

    def flush(self) -> RulesError | None:
        """Save now, if there is anything to save. Returns what went wrong."""
        self._timer.stop()
        character = self._document.character
        if character is not self._saved:
            try:
                notice = self.file.save(character)
            except RulesError as error:
                self.trouble.emit(str(error))
                self._timer.start(RETRY_MS)
                return error
            self._saved = character
            if notice:
                self.notice.emit(notice)
        self.trouble.emit("")
        return None

    def move_to(self, file: CharacterFile) -> None:
        """Go on in `file`, which holds the character as it is now."""
        self.file, self._saved = file, self._document.character
        self.flush()

    def close(self) -> None:
        self._timer.stop()
        self.file.close(self._document.character)
