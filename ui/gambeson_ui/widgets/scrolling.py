"""Content that scrolls up and down."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea

from gambeson_ui.widgets.basics import STRETCH, Piece, column, panel


class Scrolling(QScrollArea):
    """The bar's room is always kept: content that reflows as a bar comes and goes never rests."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._show_handle)
        self._show_handle(0, 0)
        self.setWidget(content := panel(layout))
        content.setAutoFillBackground(False)

    def _show_handle(self, least: int, most: int) -> None:
        self.verticalScrollBar().setEnabled(most > least)


class Spread(Scrolling):
    """Cards in one column, which becomes two where there is room for both."""

    def __init__(self, first: Sequence[Piece], second: Sequence[Piece], lines: int) -> None:
        """`lines` is the least width of a column, in lines of text."""
        columns = column(column(*first, STRETCH), (column(*second, STRETCH), 1))
        super().__init__(columns)
        self._columns = columns
        self._lines = lines

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= 2 * self._lines * self.fontMetrics().height()
        if wide != bool(self._columns.stretch(0)):
            direction = QBoxLayout.Direction
            self._columns.setDirection(direction.LeftToRight if wide else direction.TopToBottom)
            self._columns.setStretch(0, wide)
        super().resizeEvent(event)
