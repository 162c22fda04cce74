"""A number on the sheet."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontMetrics,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QSizePolicy

from gambeson_rules.engine.stat import Stat
from gambeson_rules.game.ongoing import Shift
from gambeson_rules.text import signed
from gambeson_ui import theme
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.pressable import Pressable
from gambeson_ui.workspace.session import Session

CHANGE_SHOWN_MS = 3_000
_CENTER = Qt.AlignmentFlag.AlignCenter


@lru_cache(maxsize=1_024)
def _room_for(text: str, scale: float) -> QSize:
    """Layouts ask many times over."""
    small, large = QFontMetrics(theme.font(0.9)), QFontMetrics(theme.font(scale, bold=True))
    width = large.horizontalAdvance(text) + 2 * small.horizontalAdvance("+0") + TIGHT
    return QSize(width, large.height() + GAP)


class Number(Pressable):
    """Click it, and the side panel explains it. An open explanation also follows Tab.

    It says briefly when it has changed, and has a mark while a buff or a condition moves it.
    """

    def __init__(self, session: Session, scale: float = 1.2) -> None:
        super().__init__()
        self.session = session
        self.name = ""
        self.change, self._rose = "", False
        self.verdict: bool | None = None
        """Whether the enemy's attack hits this number."""
        self._label = ""
        self._value = self._before = 0
        self._run: object = None
        self.has_improved = self.is_overridden = False
        self.scale = scale
        self._shift: Shift | None = None
        self._fading: QTimer | None = None
        self.setFont(theme.font(scale, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._explain)
        session.explaining.connect(self.update)
        session.marks.changed.connect(self._follow_marks)

    def show_stat(self, stat: Stat, text: str = "", value: int | None = None) -> None:
        """`text` and `value` stand in for the stat's own, as what is left of it may."""
        text, value = text or stat.text, stat.value if value is None else value
        overridden = self.session.document.sheet.is_overridden(stat)
        same_number = (stat.name, stat.label) == (self.name, self._label)
        if same_number and (text, overridden) == (self.text(), self.is_overridden):
            return
        if same_number and value != self._value:
            run = self.session.document.run
            if run is None or run is not self._run:  # typing 14 over 10 is one change, not two
                self._run, self._before = run, self._value
            self._announce(value - self._before, bool(stat.rule and stat.rule.lower_is_better))
        elif not same_number:
            self.change = ""
            self.setObjectName(stat.name)
        self.name, self._label, self._value = stat.name, stat.label, value
        self.is_overridden = overridden
        self.setText(text)
        self.setAccessibleName(f"{stat.label} {text}" + ", set by hand" * overridden)
        self._follow_marks()
        self.update()

    def _follow_marks(self) -> None:
        if (shift := self.session.marks.shifts.get(self.name)) != self._shift:
            self._shift = shift
            way = "Raised" if shift and shift.rose else "Lowered"
            self.setAccessibleDescription(f"{way} by a buff or a condition" if shift else "")
            self.update()

    def show_verdict(self, hit: bool | None) -> None:
        if hit != self.verdict:
            self.verdict = hit
            self.update()

    def _announce(self, change: int, lower_is_better: bool) -> None:
        self.change = signed(change) if change else ""
        self._rose = change > 0
        self.has_improved = self._rose != lower_is_better
        if self._fading is None:
            self._fading = QTimer(self, singleShot=True, interval=CHANGE_SHOWN_MS)
            self._fading.timeout.connect(self._forget_change)
        self._fading.start()

    def _forget_change(self) -> None:
        self.change = ""
        self.update()

    def printed(self, figure: str = "") -> str:
        return re.sub(r"-(?=\d)", "−", figure or self.text()) + "*" * self.is_overridden

    def _explain(self) -> None:
        self.session.explain(self.name)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        by_tab = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if event.reason() in by_tab and self.session.explained:
            self._explain()

    def sizeHint(self) -> QSize:
        return _room_for(self.text(), self.scale)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(7 * self.fontMetrics().height(), 1_000))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, area = theme.colors, self.rect()
        with QPainter(self) as painter:
            self.paint_ground(painter, lit=self.name == self.session.explained)
            text = self.printed()
            if self.fontMetrics().horizontalAdvance(text) > area.width() - TIGHT:
                text = re.sub(r"\[.*?]", "", text)  # the labels are still in its explanation
                painter.setFont(theme.font(bold=True))
            metrics = painter.fontMetrics()
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width() - TIGHT)
            painter.setPen(colors.warning if self.is_overridden else colors.text)
            if self.change:
                self._paint_with_change(painter, text)
                return
            painter.drawText(area, _CENTER, text)
            self.paint_mark(painter, area, text)

    def _paint_with_change(self, painter: QPainter, text: str) -> None:
        """The number moves over for a long change; an arrow stands in for one that cannot fit."""
        small = theme.font(0.8, bold=True)
        measure, width = QFontMetrics(small).horizontalAdvance, self.width()
        taken = painter.fontMetrics().horizontalAdvance(text)
        fits = taken + measure(self.change) <= width
        mark = self.change if fits else "↑" if self._rose else "↓"
        left = max(0, min((width - taken) // 2, width - taken - measure(mark)))
        painter.drawText(self.rect().adjusted(left, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
        painter.setFont(small)
        painter.setPen(theme.colors.good if self.has_improved else theme.colors.bad)
        beside = self.rect().adjusted(left + taken, 0, 0, 0)
        painter.drawText(beside, Qt.AlignmentFlag.AlignTop, mark)

    def paint_mark(self, painter: QPainter, area: QRect, text: str) -> None:
        """Beside `text`, which has just been painted in the middle of `area`."""
        if not (shift := self._shift):
            return
        side = QFontMetrics(theme.font()).height() * 0.4
        beside = area.center().x() + painter.fontMetrics().horizontalAdvance(text) / 2 + 2
        left, top = min(beside, self.width() - side - 2), area.center().y() - side - 1
        tip, base = (top, top + side) if shift.rose else (top + side, top)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colors.good if shift.is_better else theme.colors.bad))
        corners = ((left, base), (left + side, base), (left + side / 2, tip))
        painter.drawPolygon([QPointF(*corner) for corner in corners])
