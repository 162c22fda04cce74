"""`gambeson [FILE...]`: runs the window, or hands the files to the one that is running."""

import os
import signal
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from gambeson_app.application import Application
from gambeson_app.assembly import application, folders, make_window
from gambeson_app.diagnostics.crash_guard import CrashGuard
from gambeson_app.garbage import collect_from_now_on
from gambeson_app.storage.inbox import Inbox, Outcome
from gambeson_rules.character.character import Character
from gambeson_ui.loading import forget_sources
from gambeson_ui.shell.window import MainWindow


def bring_forward(window: MainWindow, files: list[Path]) -> bool:
    """Open `files` for another launch, or for Finder. False if the window has been closed."""
    if not window.isVisible():
        return False
    if files:
        window.open_files(files)
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    return True


def run(arguments: Namespace) -> int:
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs inside Qt's loop
    home = Path(folder).resolve() if (folder := os.environ.get("GAMBESON_HOME")) else None
    _, data = folders(home)
    inbox = Inbox(data / "Inbox")
    outcome = inbox.claim_or_hand_over(arguments.files)
    if outcome is Outcome.HANDED_OVER:
        return 0
    if outcome is Outcome.UNANSWERED:
        print("gambeson: the window that is already open does not answer", file=sys.stderr)
        return 1
    Character.model_rebuild()  # this has PySide read pydantic's largest modules, so it comes first
    forget_sources()
    guard = CrashGuard(data)
    try:
        if not (window := guard.start(partial(make_window, home), arguments.files)):
            return 1
        # A request that crashed the last window is still in the inbox.
        inbox.serve(lambda files: bring_forward(window, guard.trusted(files)))
        if isinstance(app, Application):
            app.files_wanted.connect(partial(bring_forward, window))
        app.aboutToQuit.connect(guard.note_clean_exit)  # at log-off, Windows allows no more
        collect_from_now_on()
        return app.exec()
    finally:
        guard.release()
        inbox.release()
