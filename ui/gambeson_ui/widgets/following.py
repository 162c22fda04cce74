"""Widgets that follow a signal."""

import sys
from itertools import chain

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget


class Following(QFrame):
    """Refreshes when told to, but only while on screen, so hidden pages cost an edit nothing."""

    def __init__(self, *signals: SignalInstance) -> None:
        super().__init__()
        self.is_stale = True
        for signal in signals:
            signal.connect(self.follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        """Refresh now, on screen or not."""
        self.is_stale = False
        self.refresh()

    def follow(self) -> None:
        self.is_stale = not self.isVisible()
        if not self.is_stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        """A fault must not leave by way of Qt, which would show the next widget with it pending."""
        try:
            if self.is_stale:
                self.catch_up()
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)


def fill_unseen(root: QWidget) -> None:
    """Before `root` goes in a window, where Qt would style and lay out each new row by itself."""
    inner = (each for each in root.findChildren(Following) if each.isVisibleTo(root))
    for each in chain([root], inner):
        if isinstance(each, Following) and each.is_stale:
            each.catch_up()
