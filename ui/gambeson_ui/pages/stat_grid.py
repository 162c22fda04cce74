"""Stats by name, with a die for each that can be rolled."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from gambeson_rules.engine.sheet import Sheet, Stat
from gambeson_rules.play.turns import spend
from gambeson_ui.session import Session
from gambeson_ui.theme import GAP
from gambeson_ui.widgets.basics import ShortLabel, button, column, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.number import Die, Number
from gambeson_ui.widgets.repeater import Repeater


class StatGrid(Following):
    def __init__(self, session: Session, stats: Callable[[Sheet], Sequence[Stat]]) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._stats = stats
        self._cells = Repeater(lambda _: _Cell(session), columns=2, spacing=0)
        self.setLayout(column(self._cells))
        self.refresh()

    def refresh(self) -> None:
        stats = self._stats(self._session.document.sheet)
        for cell, stat in zip(self._cells.resized(len(stats)), stats, strict=True):
            cell.show_stat(stat)


class _Cell(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self._name = ShortLabel()
        self._number = Number(session)
        self._die = Die(session)
        self._use = button("Use", self._spend)
        layout = row((self._name, 1), self._number, self._die, self._use, spacing=0)
        layout.setContentsMargins(0, 1, 2 * GAP, 1)
        self.setLayout(layout)

    def show_stat(self, stat: Stat) -> None:
        runs_out = bool(stat.rule and stat.rule.group == "turn")
        if stat.name != self._number.name:
            self._name.show_text(stat.label)
            self._die.show_stat(stat)
            self._die.setVisible(bool(stat.rule and stat.rule.rolled))
            self._use.setVisible(runs_out)
            self._use.setAccessibleName(f"Use one of {stat.label}")
        if runs_out:
            left = self._document.sheet.left(stat.name)
            self._number.show_stat(stat, self._document.sheet.text_of(stat), left)
            self._use.setEnabled(left > 0)
        else:
            self._number.show_stat(stat)

    def _spend(self) -> None:
        sheet = self._document.sheet
        self._document.perform(
            spend(sheet, f"Use one of {self._name.text()}", {self._number.name: 1})
        )
