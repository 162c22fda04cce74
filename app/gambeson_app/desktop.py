"""`gambeson [FILE...]`: puts the window together with its storage and settings."""

import gc
import os
import signal
from argparse import Namespace
from pathlib import Path

# Before Qt: once PySide is loaded, it reads the source of every module that is imported after it.
import gambeson_rules.games  # noqa: F401

# isort: split
from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

from gambeson_app import __version__
from gambeson_app.settings import FileSettings
from gambeson_app.storage import FolderLibrary
from gambeson_ui.window import MainWindow

Place = QStandardPaths.StandardLocation


def application() -> QApplication:
    existing = QApplication.instance()
    arguments = ["gambeson", "-style", "fusion"]  # the one style that looks the same everywhere
    app = existing if isinstance(existing, QApplication) else QApplication(arguments)
    app.setApplicationName("Gambeson")
    app.setApplicationVersion(__version__)
    return app


def make_window(home: Path | None = None) -> MainWindow:
    """With `home`, everything that the app writes stays inside that folder."""
    if home:
        characters, data = home / "Characters", home / "Data"
    else:
        characters = Path(QStandardPaths.writableLocation(Place.DocumentsLocation), "Gambeson")
        data = Path(QStandardPaths.writableLocation(Place.AppDataLocation))
    return MainWindow(
        FolderLibrary(characters, data / "Rescued"), FileSettings(data / "settings.ini")
    )


def run(arguments: Namespace) -> int:
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs inside Qt's loop
    home = os.environ.get("GAMBESON_HOME")
    window = make_window(Path(home).resolve() if home else None)
    window.start(arguments.files)
    window.show()
    gc.freeze()  # what is loaded by now is there for good, so collections need not look at it
    gc.enable()
    return app.exec()
