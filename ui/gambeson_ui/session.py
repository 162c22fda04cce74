"""What the parts of one sheet share besides the character: the log, and what is being explained."""

from random import random

from PySide6.QtCore import QObject, Signal

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.faces import Faces, RandomFaces
from gambeson_rules.errors import RulesError
from gambeson_rules.play.plan import Verdict
from gambeson_rules.play.report import Row, attacked_row, log_rows
from gambeson_rules.play.request import Incoming, RollRequest
from gambeson_rules.play.resolve import Result, resolve
from gambeson_ui.binding.store import Draft
from gambeson_ui.document import Document

EXPRESSION = "expression"
"""What the roll dialog rolls in place of a weapon or a stat: any typed dice."""
ATTACKED = "attacked"
"""Explained in place of a number while the player is typing an enemy's attack."""


class Session(QObject):
    explaining = Signal()
    logged = Signal(object)
    dialog_wanted = Signal(str)
    picker_wanted = Signal(object)
    """With the sections of the catalog to search."""
    asking_moved = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document = document
        self.dice: Faces = RandomFaces(random)
        self.incoming = Draft(Incoming.model_construct(), document)
        self.explained = "ac"
        self.asking_in: QObject | None = None
        """The popup that shows the sheet's questions, if not the sheet itself."""
        self._judged: object = None
        self._verdicts: list[Verdict] = []

    def explain(self, name: str) -> None:
        if name != self.explained:
            self.explained = name
            self.explaining.emit()

    def ask_in(self, popup: QObject | None) -> None:
        self.asking_in = popup
        self.asking_moved.emit()

    def roll(self, name: str, full: bool = False) -> None:
        """One click's roll: the app's dice, against nothing in particular."""
        try:
            plan = self.document.game.plan(self.document.sheet, name, RollRequest(full=full))
            self.record(resolve(plan, self.dice))
        except RulesError as error:
            self.document.refused.emit(error.cause)

    def record(self, result: Result) -> None:
        """Log a roll, and do what follows from it as one step to undo."""
        self._log(log_rows(result), result.change)

    def verdicts(self) -> list[Verdict]:
        """How the attack in the Attacked box fares against each defence."""
        incoming = self.incoming.root
        asked = (self.document.sheet, incoming)
        if asked != self._judged:
            self._judged, self._verdicts = asked, []
            try:
                if incoming.total is not None or incoming.natural is not None:
                    self._verdicts = self.document.game.defend(*asked)
            except RulesError as error:
                self.document.refused.emit(error.cause)
        return self._verdicts

    def record_attacked(self) -> None:
        if verdicts := self.verdicts():
            incoming = self.incoming.root
            change = self.document.game.struck(self.document.sheet, incoming)
            self._log([attacked_row(incoming, verdicts)], change)
            self.clear_attacked()

    def clear_attacked(self) -> None:
        self.incoming.replace(Incoming())

    def _log(self, rows: list[Row], change: Change | None) -> None:
        if change and self.document.perform(change):
            rows.append(Row("", change.name, tone="aside"))
        self.logged.emit(rows)
