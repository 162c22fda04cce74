"""Widgets that follow one another like words, and wrap."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import discard

W = TypeVar("W", bound=QWidget)
_SPACING = TIGHT + 2


class Flow(QWidget, Generic[W]):
    """As in a `Repeater`, each widget stands for a place in a list."""

    def __init__(self, make: Callable[[int], W], *last: QWidget) -> None:
        """`last` always come after the repeated widgets."""
        super().__init__()
        self.widgets: list[W] = []
        self._make, self._last = make, last
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for widget in last:
            widget.setParent(self)

    def resized(self, count: int) -> list[W]:
        while len(self.widgets) > count:
            discard(self.widgets.pop())
        while (place := len(self.widgets)) < count:
            self.widgets.append(made := self._make(place))
            made.setParent(self)
            made.show()
        QApplication.postEvent(self, QEvent(QEvent.Type.LayoutRequest))
        return self.widgets

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left = top = bottom = 0
        widgets: list[QWidget] = [*self.widgets, *self._last]
        for widget in (each for each in widgets if not each.isHidden()):
            size = widget.sizeHint()
            if left and left + size.width() > self.width():
                left, top = 0, bottom + TIGHT
            widget.setGeometry(QRect(QPoint(left, top), size))
            left, bottom = left + size.width() + _SPACING, max(bottom, top + size.height())
        self.setFixedHeight(bottom)
