"""Puts the window together with its storage and settings."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

from gambeson_app import __version__
from gambeson_app.application import Application
from gambeson_app.storage.character_folder import FolderLibrary
from gambeson_app.storage.settings import FileSettings
from gambeson_ui import theme
from gambeson_ui.shell.window import MainWindow

Place = QStandardPaths.StandardLocation


def application() -> QApplication:
    existing = QApplication.instance()
    arguments = ["gambeson", "-style", "fusion"]  # the one style that looks the same everywhere
    app = existing if isinstance(existing, QApplication) else Application(arguments)
    if app is not existing:
        theme.fit_text_to_screen()
    app.setApplicationName("Gambeson")
    app.setApplicationVersion(__version__)
    return app


def folders(home: Path | None) -> tuple[Path, Path]:
    """Returns the folder for characters, and the one for the app's own data."""
    if home:
        return home / "Characters", home / "Data"
    documents = Path(QStandardPaths.writableLocation(Place.DocumentsLocation))
    return documents / "Gambeson", Path(QStandardPaths.writableLocation(Place.AppDataLocation))


def make_window(home: Path | None = None) -> MainWindow:
    """With `home`, everything that the app writes stays inside that folder."""
    characters, data = folders(home)
    return MainWindow(FolderLibrary(characters, data), FileSettings(data / "settings.ini"))
