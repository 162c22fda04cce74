"""A widget for each member of a list that grows and shrinks."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QGridLayout, QWidget

from gambeson_ui.theme import GAP

W = TypeVar("W", bound=QWidget)


class Repeater(QWidget, Generic[W]):
    """Widgets stand for places in the list, so they keep their focus while its contents change."""

    def __init__(self, make: Callable[[int], W], columns: int = 1, spacing: int = GAP) -> None:
        super().__init__()
        self.widgets: list[W] = []
        self._make = make
        self._columns = columns
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(spacing)
        for place in range(columns):
            self._grid.setColumnStretch(place, 1)

    def resized(self, count: int) -> list[W]:
        while len(self.widgets) > count:
            surplus = self.widgets.pop()
            surplus.hide()
            surplus.deleteLater()
        while (place := len(self.widgets)) < count:
            self.widgets.append(made := self._make(place))
            self._grid.addWidget(made, *divmod(place, self._columns))
            made.show()
        if self.isHidden() != (count == 0):
            self.setHidden(count == 0)
        return self.widgets
