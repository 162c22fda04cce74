"""A widget for each member of a list that grows and shrinks."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gambeson_ui.theme import GAP
from gambeson_ui.widgets.basics import discard

W = TypeVar("W", bound=QWidget)


class Repeater(QWidget, Generic[W]):
    """Widgets stand for places in the list, so they keep their focus while its contents change."""

    def __init__(self, make: Callable[[int], W], columns: int = 1, spacing: int = GAP) -> None:
        super().__init__()
        self.widgets: list[W] = []
        self._make = make
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)
        self.set_columns(columns)

    def set_columns(self, columns: int) -> None:
        if columns != self._columns:
            for place in range(max(columns, self._columns)):
                self._grid.setColumnStretch(place, place < columns)
            self._columns = columns
            for place, widget in enumerate(self.widgets):
                self._grid.removeWidget(widget)
                self._grid.addWidget(widget, *divmod(place, columns))

    def resized(self, count: int) -> list[W]:
        while len(self.widgets) > count:
            discard(self.widgets.pop())
        if len(self.widgets) < count:
            self._grow_to(count)
        if self.isHidden() != (count == 0):
            self.setHidden(count == 0)
        return self.widgets

    def _grow_to(self, count: int) -> None:
        """The grid is off meanwhile, or Qt would lay the whole page out for each that is shown."""
        self._grid.setEnabled(False)
        try:
            while (place := len(self.widgets)) < count:
                self.widgets.append(made := self._make(place))
                self._grid.addWidget(made, *divmod(place, self._columns))
                if self.isVisible():  # otherwise it is shown, and styled only once, with the rest
                    made.show()
        finally:
            self._grid.setEnabled(True)


class Reflowing(Repeater[W]):
    """In as many columns as fit, so that a name stays near its number."""

    def __init__(self, make: Callable[[int], W], lines: int, columns: int, spacing: int) -> None:
        """`lines` is the least width of a column, in lines of text; `columns` is a first guess."""
        super().__init__(make, columns, spacing)
        self._least = lines * self.fontMetrics().height()
        self.setMinimumWidth(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_columns(max(1, self.width() // self._least))
