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
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    if isinstance(layout, QBoxLayout):
        children = list(_laid_out(layout, children))
    else:
        children.sort(key=lambda child: (child.y(), child.x()))
    for child in children:
        if child.isVisible() and not child.isWindow():
            yield from _stops(child)


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Not by `itemAt`: its wrappers outlive the items that Qt deletes, and crash PySide later."""
    inner = [child for child in layout.children() if isinstance(child, QLayout)]
    held: list[QWidget | QLayout] = [*widgets, *inner]
    places = {layout.indexOf(each): each for each in held}
    for each in filter(None, map(places.get, range(layout.count()))):
        if isinstance(each, QLayout):
            yield from _laid_out(each, widgets)
        else:
            yield each
