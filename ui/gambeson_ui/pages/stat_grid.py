"""Stats by name, with a die for each that can be rolled."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import RUNS_OUT
from gambeson_rules.upkeep.spending import spend
from gambeson_ui.theme import GAP, WIDE
from gambeson_ui.widgets.basics import ShortLabel, button, column, row
from gambeson_ui.widgets.die import Die
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.number import Number
from gambeson_ui.widgets.portion import Portion
from gambeson_ui.widgets.repeater import Reflowing
from gambeson_ui.workspace.session import Session

_LINES = {1: 24, 2: 21, 3: 11}
"""The least width of a column, in lines of text."""
_IN_A_LOT = 16


class StatGrid(Following):
    def __init__(
        self,
        session: Session,
        stats: Callable[[Sheet], Sequence[Stat]],
        columns: int = 2,
        scale: float = 1.2,
        in_lots: bool = False,
    ) -> None:
        """`columns` is how many there are on a small screen."""
        super().__init__(session.document.changed)
        self._session = session
        self._stats = stats
        self._cells = Reflowing(
            lambda _: _Cell(session, scale), _LINES[columns], columns, spacing=0
        )
        self._portion = Portion(self.refresh)
        if in_lots:
            self._portion.come_in_lots(_IN_A_LOT, self)
        self.setLayout(column(self._cells, self._portion.place, spacing=0))
        self.catch_up()

    def refresh(self) -> None:
        stats = self._portion.of(self._stats(self._session.document.sheet))
        any_die = any(stat.rule and stat.rule.rolled for stat in stats)
        for cell, stat in zip(self._cells.resized(len(stats)), stats, strict=True):
            cell.show_stat(stat)
            cell.line_up(any_die)


class _Cell(QWidget):
    def __init__(self, session: Session, scale: float) -> None:
        super().__init__()
        self._session = session
        self._name = ShortLabel()
        self._number = Number(session, scale)
        self._die: Die | None = None
        self._counters: list[QPushButton] = []
        self._row = row((self._name, 1), self._number, spacing=0)
        self._is_bare = True
        self._margin = -1
        self._is_narrow = scale <= 1
        self.setLayout(self._row)

    def show_stat(self, stat: Stat) -> None:
        sheet = self._session.document.sheet
        runs_out = bool(stat.rule and stat.rule.group in RUNS_OUT)
        if stat.name != self._number.name:
            self._name.show_text(stat.label)
            self._fit_controls(stat, runs_out)
        left = sheet.left(stat.name) if runs_out else None
        self._number.show_stat(stat, sheet.text_of(stat), left)
        for counter, usable in zip(self._counters, (left, left != stat.value), strict=False):
            counter.setEnabled(bool(usable))

    def line_up(self, with_dice: bool) -> None:
        """Its number stays under those that have a die beside them."""
        margin = 0 if self._is_narrow else GAP if self._counters else 2 * WIDE
        margin += Die.side_in(self) if with_dice and self._is_bare else 0
        if margin != self._margin:
            self._margin = margin
            self._row.setContentsMargins(0, not self._is_narrow, margin, not self._is_narrow)

    def _fit_controls(self, stat: Stat, runs_out: bool) -> None:
        """Few cells need a die or buttons, so each is made when it is first wanted."""
        rolled = bool(stat.rule and stat.rule.rolled)
        self._is_bare = not (rolled or runs_out)
        if rolled and not self._die:
            self._die = Die(self._session)
            self._row.insertWidget(2, self._die)
        if self._die:
            self._die.show_stat(stat)
            self._die.setVisible(rolled)
        if runs_out and not self._counters:
            self._counters = [
                button("Use", partial(self._spend, 1)),
                button("+1", partial(self._spend, -1), "quiet"),
            ]
            for counter in self._counters:
                self._row.addWidget(counter)
        for counter, verb in zip(self._counters, ("Use", "Give back"), strict=False):
            counter.setVisible(runs_out)
            counter.setAccessibleName(f"{verb} one of {stat.label}")

    def _spend(self, cost: int) -> None:
        name = self._counters[cost < 0].accessibleName()
        self._session.do(
            spend(self._session.document.sheet, name, {self._number.name: cost}), quietly=True
        )
