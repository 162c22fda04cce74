"""Laying a window out in full before it is painted."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

_BEFORE_A_PAINT = (QEvent.Type.Show, QEvent.Type.UpdateRequest)
_DEEPEST = 6
"""How many layouts may wait for one another, from a line of chips out to the window."""


def finish_layouts() -> None:
    """Qt would take one layer of nested layouts at a time, and paint again after each."""
    for _ in range(_DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)  # of what has just been shown


def paint_only_when_laid_out(window: QWidget) -> None:
    window.installEventFilter(_Finisher(window))


class _Finisher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _BEFORE_A_PAINT:
            finish_layouts()
        return False
