"""The best ways to attack the target, each to take with a click. This module loads numpy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from gambeson_rules.turn.best_turn import TurnQuestion, TurnSearch, turn_fields
from gambeson_rules.turn.choices import rolled_at_once
from gambeson_rules.turn.turn import Turn
from gambeson_ui import theme
from gambeson_ui.binding.form import Form
from gambeson_ui.dialogs.popup import Popup
from gambeson_ui.pages.target_strip import TargetStrip
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, card, column, divider, label, row
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.widgets.scrolling import Scrolling
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.store import Draft

_SLICE_MS = 12
"""The window has its turn between slices of the search."""


def _figure(text: str = "", role: str = "") -> QLabel:
    """In a column with those above and below it."""
    made = label(text, role)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    made.setFixedWidth(9 * made.fontMetrics().height() // 2)
    return made


class _TurnRow(QFrame):
    def __init__(self, take: Callable[[], object], is_first: bool) -> None:
        super().__init__()
        self._figures = _figure(), _figure()
        self._words, self._note = label(wrap=True), label(role="muted", wrap=True)
        self._words.setFont(theme.font(bold=is_first))
        self._note.setFont(theme.font(0.9))
        for each in self._figures:
            each.setFont(theme.font(1.15, bold=True))
        self.take = button("", take, "primary" if is_first else "small")
        self.take.setFixedWidth(5 * self.fontMetrics().height())
        words = column(self._words, self._note, spacing=0)
        figures = row(*self._figures, spacing=0)
        self.setLayout(
            column(divider(), row(figures, (words, 1), self.take, spacing=PAD), spacing=TIGHT)
        )

    def show_turn(self, turn: Turn) -> None:
        for shown, figure in zip(self._figures, turn.figures, strict=True):
            shown.setText(figure)
            shown.setVisible(bool(figure))
        self._words.setText(turn.words)
        self._note.setText(turn.note)
        self.take.setText(turn.verb)
        self.take.setAccessibleName(f"{turn.verb} {turn.words}")
        self.take.setAccessibleDescription(turn.spoken)


class BestTurn(Popup):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Best Turn", session, parent)
        self._document = session.document
        self._search: TurnSearch | None = None
        self.turns: list[Turn] = []
        self._asked = Draft(TurnQuestion(), self._document)
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._search_on)
        self._target = TargetStrip(session, offers_best_turn=False)
        self._form = Form(self._asked, (), columns=3)
        self._to_drop = _figure("To drop", "muted")
        self._rows = Repeater(self._row, spacing=TIGHT)
        self.status = label(role="muted", wrap=True)
        headings = row(_figure("Damage", "muted"), self._to_drop, STRETCH, spacing=0)
        self._listed = Scrolling(column(headings, self._rows, STRETCH, spacing=TIGHT))
        found = card("", (self._listed, 1), self.status)
        content = column(self._target, self._form, (found, 1), spacing=GAP)
        self.lay_out(content, 56, 38, self.buttons("Close"))
        self._asked.changed.connect(self._follow)
        self._document.changed.connect(self._follow)

    @property
    def is_searching(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        self.bring_up()
        self._target.ask_if_unknown()
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._timer.stop()
            self._search = None

    def _row(self, place: int) -> _TurnRow:
        return _TurnRow(partial(self._take, place), is_first=not place)

    def _follow(self) -> None:
        """A turn that was worked out for an earlier sheet is never on offer."""
        if not self.isVisible():
            return
        document, asked, search = self._document, self._asked.root, self._search
        game, sheet, foe = document.game, document.sheet, document.character.target
        self._form.show_fields(turn_fields(sheet))
        self._to_drop.setVisible(bool(foe.hit_points))
        if not (search and search.sheet is sheet and search.asked.tries_the_same(asked)):
            self._search = TurnSearch(game, sheet, document.catalog, asked)
            self._show([])
            self._timer.start()
        elif not self.is_searching:
            self._show(search.listed(asked.by_drop))

    def _search_on(self) -> None:
        if not (search := self._search):
            return
        clock = QElapsedTimer()
        clock.start()
        self._timer.stop()  # so that a fault is reported once
        while search.step():
            if clock.hasExpired(_SLICE_MS):
                self.status.setText(search.progress)
                self._timer.start()
                return
        self.status.setText(search.report)
        self._show(search.listed(self._asked.root.by_drop))

    def _show(self, turns: list[Turn]) -> None:
        self.turns = turns
        self._listed.setVisible(bool(turns))
        self.status.setAlignment(
            Qt.AlignmentFlag.AlignLeft if turns else Qt.AlignmentFlag.AlignCenter
        )
        for shown, turn in zip(self._rows.resized(len(turns)), turns, strict=True):
            shown.show_turn(turn)

    def _take(self, place: int) -> None:
        """Taking up stances rolls nothing. A turn whose stances are up already is rolled."""
        turn = self.turns[place]
        self.close()
        if turn.change.edits:
            self.session.do(turn.change)
        elif turn.casting:
            self.session.use(turn.title, [rolled_at_once(turn.casting.use)])
        else:
            self.session.roll(turn.attack, full=turn.is_full, amend=turn.extras.added_to)
