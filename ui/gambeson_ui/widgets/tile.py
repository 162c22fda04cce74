"""A large number under its caption, as in the header."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from gambeson_rules.engine.stat import Stat
from gambeson_ui import theme
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.die import Die
from gambeson_ui.widgets.number import Number
from gambeson_ui.workspace.session import Session

_CENTER = Qt.AlignmentFlag.AlignCenter


class Tile(Number):
    """A large number under its caption, on a ground of its own. One that is rolled has a die."""

    def __init__(self, session: Session, scale: float = 1.6, outlined: bool = False) -> None:
        super().__init__(session, scale)
        self.caption = ""
        self.figure = ""
        """What is shown large, if not the stat's own text."""
        self._outlined = outlined
        self._die: Die | None = None

    def show_tile(self, stat: Stat, caption: str = "", rolled: Stat | None = None) -> None:
        """The caption is its short label and the die rolls `stat`, unless others are given."""
        self.show_stat(stat)
        if (caption := caption or stat.short_label) != self.caption:
            self.caption = caption
            self.updateGeometry()
            self.update()
        rolled = rolled or stat
        if rolled.rule and rolled.rule.rolled and not self._die:
            self._die = Die(self.session, small=True)
            self._die.setParent(self)
            self._die.show()
        if self._die:
            self._die.show_stat(rolled)

    def sizeHint(self) -> QSize:
        small, large = QFontMetrics(theme.font(0.85)), self.fontMetrics()
        above = small.horizontalAdvance(self.caption) + (self._die.width() if self._die else 0)
        below = large.horizontalAdvance("+00") + GAP
        return QSize(max(above, below) + PAD, small.height() + large.height() + PAD)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() - QSize(GAP, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._die:
            self._die.move(self.width() - self._die.width() - 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, line = theme.colors, QFontMetrics(theme.font(0.85)).height()
        above = QRect(0, TIGHT, self.width(), line)
        below = QRect(0, above.bottom(), self.width(), self.height() - line - GAP)
        if self._die:
            above.setLeft(TIGHT)
            above.setRight(self._die.x() + 2)
        note, good = self.change, self.has_improved
        if self.verdict is not None:
            note, good = ("Hit" if self.verdict else "Miss"), not self.verdict
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.line) if self._outlined else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.card if self._outlined else colors.window))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
            self.paint_ground(painter, lit=self.name == self.session.explained)
            painter.setPen(colors.warning if self.is_overridden else colors.text)
            text = self.printed(self.figure)
            if (wide := self.fontMetrics().horizontalAdvance(text)) > self.width() - PAD:
                shrunk = round(self.scale * (self.width() - PAD) / wide, 1)
                painter.setFont(theme.font(max(0.7, shrunk), bold=True))
            painter.drawText(below, _CENTER, text)
            self.paint_mark(painter, below, text)
            painter.setFont(theme.font(0.85, bold=bool(note)))
            painter.setPen((colors.good if good else colors.bad) if note else colors.muted)
            both = f"{self.caption} {note}".strip()
            if not note or painter.fontMetrics().horizontalAdvance(both) <= above.width():
                painter.drawText(above, _CENTER, both)
                return
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect().adjusted(0, 0, -3, 0), corner, note)
            painter.setFont(theme.font(0.85))
            painter.drawText(above, _CENTER, self.caption)
