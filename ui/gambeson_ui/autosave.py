"""Keeps a document's file up to date, so that nobody is ever asked to save."""

from PySide6.QtCore import QObject, QTimer, Signal

from gambeson_rules.errors import RulesError
from gambeson_ui.ports import CharacterFile
from gambeson_ui.session import Session

DELAY_MS = 400
RETRY_MS = 5_000


class Autosave(QObject):
    trouble = Signal(str)
    """Why the file is behind the sheet; empty once it has caught up."""
    notice = Signal(str)

    def __init__(self, session: Session, file: CharacterFile) -> None:
        super().__init__(session)
        self.file = file
        self._session = session
        self._document = document = session.document
        self._saved = document.character
        self._saved_log: object = session.log
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.flush)
        document.changed.connect(self._schedule)
        session.logged.connect(self._schedule)

    def _schedule(self) -> None:
        # A running timer is left alone, so steady typing cannot put the save off.
        if not 0 <= self._timer.remainingTime() <= DELAY_MS:
            self._timer.start(DELAY_MS)

    def flush(self) -> RulesError | None:
        """Save now, if there is anything to save. Returns what went wrong."""
        self._timer.stop()
        if self._session.log is not self._saved_log:
            self._saved_log = self._session.log
            self.file.write_log(self._session.log)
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
        self.file, self._saved, self._saved_log = file, self._document.character, None
        self.flush()

    def close(self) -> None:
        self._timer.stop()
        self.file.close(self._document.character)
