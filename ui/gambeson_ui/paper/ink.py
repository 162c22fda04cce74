"""What can be drawn on a page. Lengths are in tenths of a point, whatever the device."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from gambeson_ui.theme import LIGHT

UNITS_AN_INCH = 720
BLACK, GREY, FAINT, ACCENT = map(QColor, ("#1a1a1a", "#4a4a4a", "#c8c8c8", LIGHT.accent))
BOX = 62

Mark = Callable[[QPainter], None]


def rule(left: float, right: float, y: float, color: QColor = FAINT, weight: float = 4) -> Mark:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(color, weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(left, y, right, y))

    return draw


def frame(area: QRectF, color: QColor = GREY, weight: float = 5, radius: float = 35) -> Mark:
    def draw(painter: QPainter) -> None:
        painter.setPen(QPen(color, weight))
        painter.drawRoundedRect(area, radius, radius)

    return draw


def box(x: float, y: float, ticked: bool) -> Mark:
    """Drawn, since a font may have no such character."""
    return partial(_draw_box, x, y, ticked)


def _draw_box(x: float, y: float, ticked: bool, painter: QPainter) -> None:
    painter.setPen(QPen(GREY, 5))
    painter.drawRect(QRectF(x, y, BOX, BOX))
    if ticked:
        painter.setPen(QPen(ACCENT, 11, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        corners = ((0.22, 0.52), (0.43, 0.75), (0.8, 0.25))
        painter.drawPolyline(
            [QPointF(x + across * BOX, y + down * BOX) for across, down in corners]
        )


def picture(area: QRectF, image: QImage) -> Mark:
    return lambda painter: painter.drawImage(area, image)
