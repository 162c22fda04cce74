"""Paste a stat block, see each total beside the printed one, and keep the character."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.character import Character
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.games import GAMES
from gambeson_rules.importers.imported import imported
from gambeson_rules.importers.statblock import read_block
from gambeson_ui.dialogs.proof import proof_rows
from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.basics import button, card, row, sentence
from gambeson_ui.widgets.dialog import Dialog
from gambeson_ui.widgets.rows import RowsView

_PAUSE_MS = 150
_PROMPT = "Paste a 3.5, Pathfinder or 5e stat block, from a book, a web page or another program."


class ImportDialog(Dialog):
    accepted_sheet = Signal(object)
    update_wanted = Signal(object)

    def __init__(
        self,
        catalogs: Callable[[str], Catalog],
        parent: QWidget,
        noun: str = "character",
        game: str = "",
        is_held: Callable[[Character], object] = lambda _: False,
        also_takes: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """With a `game`, a block of another is refused unless it `also_takes` that one.

        A character that `is_held` can be an update.
        """
        super().__init__("Paste a Stat Block", parent)
        self._game, self._is_held, self._also_takes = game, is_held, also_takes
        self._catalogs = catalogs
        self._sheet: Sheet | None = None
        self.text = QPlainTextEdit(placeholderText=_PROMPT, tabChangesFocus=True)
        self.text.setAccessibleName("Stat block")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.text.textChanged.connect(self._pause.start)
        self.rows = RowsView(
            "What was read", "Each total that the rules give appears here, beside the printed one."
        )
        self._make = button(
            f"Make the {noun}", lambda: self._accept(self.accepted_sheet), "primary"
        )
        self._update = button(
            "Update the one that I have", lambda: self._accept(self.update_wanted)
        )
        self._make.setEnabled(False)
        halves = row((self.text, 3), (card("", self.rows), 2), spacing=WIDE)
        self.lay_out(halves, 60, 34, self.buttons("Cancel", self._make, [self._update]))

    def open_with(self, text: str = "") -> None:
        self.finished.connect(self.deleteLater)
        self.text.setPlainText(text)
        self._read()
        self.open()
        self.text.setFocus()

    def _read(self) -> None:
        self._pause.stop()
        text, self._sheet, rows = self.text.toPlainText(), None, []
        try:
            if text.strip():
                result = imported(read_block(text, self._game), self._catalogs)
                found = result.character.game
                if self._game not in ("", found) and not self._also_takes(found):
                    raise RulesError(
                        f"this is a {GAMES[found]} block, not a {GAMES[self._game]} one"
                    )
                self._sheet, rows = result.sheet, proof_rows(result)
        except RulesError as error:
            rows = [Row("", sentence(error.cause))]
        self.rows.show_rows(rows)
        self._make.setEnabled(self._sheet is not None)
        self._update.setVisible(bool(self._sheet and self._is_held(self._sheet.character)))

    def _accept(self, signal: SignalInstance) -> None:
        self._read()
        if self._sheet:
            self.accept()
            signal.emit(self._sheet)
