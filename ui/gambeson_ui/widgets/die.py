"""The die beside a number, which rolls it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from gambeson_rules.engine.stat import Stat
from gambeson_ui import theme
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.pressable import Pressable
from gambeson_ui.workspace.session import Session

_HOW_TO_ROLL = "Click to roll. Right-click or Shift+click for the roll dialog."


class Die(Pressable):
    """Click to roll a stat; Shift+click or right-click for the roll dialog.

    It shows an A while the roll has advantage, and a D while it has disadvantage.
    """

    def __init__(self, session: Session, small: bool = False) -> None:
        super().__init__()
        self.session = session
        self.name = self.edge = ""
        side = self.side_in(self) - GAP * small
        self.setFixedSize(side, side)
        self.setToolTip(_HOW_TO_ROLL)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_dialog)
        self.clicked.connect(self._roll)
        if session.document.game.dice.has_advantage:
            session.document.changed.connect(self._show_edge)

    @staticmethod
    def side_in(widget: QWidget) -> int:
        return widget.fontMetrics().height() + GAP + TIGHT

    def show_stat(self, stat: Stat) -> None:
        if stat.name != self.name:
            self.name = stat.name
            self.setObjectName(f"roll {stat.name}")
            self.setAccessibleName(f"Roll {stat.label}")
            self._show_edge()

    def _show_edge(self) -> None:
        document = self.session.document
        stat = document.sheet.stats.get(self.name)
        if stat and (edge := document.game.dice.edge_on(document.sheet, stat)) != self.edge:
            self.edge = edge
            self.setAccessibleDescription(edge and f"With {edge}")
            self.setToolTip(f"With {edge}. {_HOW_TO_ROLL}" if edge else _HOW_TO_ROLL)
            self.update()

    def _open_dialog(self) -> None:
        self.session.dialog_wanted.emit(self.name, None)

    def _roll(self) -> None:
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._open_dialog()
        else:
            self.session.roll(self.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_ground(painter)
            face = self.rect().adjusted(3, 3, -3, -3)
            if not self.edge:
                theme.icon(f"die-{theme.colors.scheme}").paint(painter, face)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(theme.colors.good if self.edge == "advantage" else theme.colors.bad)
            )
            radius = QFontMetrics(theme.font()).height() / 2
            painter.drawEllipse(QRectF(face).center(), radius, radius)
            painter.setPen(theme.colors.card)
            painter.setFont(theme.font(0.8, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.edge[0].upper())
