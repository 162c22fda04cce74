"""What numbers, dice and chips share."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton

from gambeson_ui import theme


class Pressable(QAbstractButton):
    """A button that paints itself, on a ground that answers the pointer and the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paint_ground(self, painter: QPainter, lit: bool = False) -> None:
        if lit or self.underMouse() or self.hasFocus():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = QPen(QColor(theme.colors.accent), 2)
            painter.setPen(ring if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(theme.colors.wash))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
