"""The Qt application, which on macOS is also told of the files opened from Finder."""

from pathlib import Path

from PySide6 import QtGui
from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    files_wanted = Signal(list)

    # Not an event filter: one on the application would run for every event of every widget.
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FileOpen and isinstance(event, QtGui.QFileOpenEvent):
            self.files_wanted.emit([Path(event.file())])
            return True
        return super().event(event)
