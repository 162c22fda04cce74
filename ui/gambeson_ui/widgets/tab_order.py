"""Tab follows the layout, and not the order in which widgets happened to be made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget


def order_tabs(root: QWidget) -> None:
    for first, second in pairwise(_stops(root)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
        return
    layout = widget.layout()
    children = _laid_out(layout) if isinstance(layout, QBoxLayout) else _in_reading_order(widget)
    for child in children:
        if child.isVisible() and not child.isWindow():
            yield from _stops(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if inner := item.layout():
            yield from _laid_out(inner)
        elif widget := item.widget():
            yield widget


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    return iter(sorted(children, key=lambda child: (child.y(), child.x())))
