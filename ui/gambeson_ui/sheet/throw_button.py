"""One line of the last roll: the die, the total, how it went and its damage."""

from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from gambeson_rules.rolls.summary import Fall, ThrowLine
from gambeson_ui import theme
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.pressable import Pressable

_LEFT = Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class ThrowButton(Pressable):
    def __init__(self) -> None:
        super().__init__()
        self.line = ThrowLine("", "", "", "", "", Fall.PLAIN, [])
        self.setCheckable(True)
        self.setToolTip("Click to see every die and bonus.")

    def show_line(self, line: ThrowLine) -> None:
        self.line = line
        die, damage = line.die and f"die {line.die}", line.damage and f"{line.damage} damage"
        parts = (line.total, line.verdict, line.remark, die, damage)
        self.setAccessibleName(", ".join(filter(None, parts)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, 2 * self.fontMetrics().height() + PAD)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, colors = self.line, theme.colors
        ink = colors.muted if line.fall is Fall.FAILED else colors.text
        room = self.rect().adjusted(TIGHT, 0, -GAP, 0)
        with QPainter(self) as painter:
            painter.setPen(colors.line)
            painter.drawLine(self.rect().bottomLeft(), self.rect().bottomRight())
            self.paint_ground(painter, lit=self.isChecked())
            if line.die:
                self._paint_die(painter, QRect(TIGHT, 0, self.height() - GAP, self.height()))
                room.setLeft(self.height() + TIGHT)
            painter.setPen(ink)
            painter.setFont(theme.font(1.3, bold=True))
            painter.drawText(room, _RIGHT, line.damage)
            room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(line.damage) - GAP)
            for text, font, color in (
                (line.total, theme.font(1.15, bold=True), ink),
                (line.verdict, theme.font(bold=line.fall is Fall.CRITICAL), ink),
                (line.remark, theme.font(0.9), colors.muted),
            ):
                if text:
                    painter.setFont(font)
                    painter.setPen(color)
                    metrics = painter.fontMetrics()
                    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                    painter.drawText(room, _LEFT, shown)
                    room.setLeft(room.left() + metrics.horizontalAdvance(shown.ljust(2, "0")) + GAP)

    def _paint_die(self, painter: QPainter, area: QRect) -> None:
        colors = theme.colors
        ground, ink = {
            Fall.PLAIN: (colors.wash, colors.accent),
            Fall.CRITICAL: (colors.accent, colors.on_accent),
            Fall.FAILED: (colors.window, colors.muted),
        }[self.line.fall]
        middle, radius = area.toRectF().center(), area.width() / 2
        turns = (tau * corner / 6 for corner in range(6))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ground))
        painter.drawPolygon([middle + QPointF(sin(each), cos(each)) * radius for each in turns])
        painter.setPen(ink)
        painter.setFont(theme.font(bold=True))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.line.die)
