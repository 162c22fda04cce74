"""What must be in place before anything can go wrong. The rest waits until something has."""

import faulthandler
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from gambeson_app.storage.writing import discard
from gambeson_ui.shell.window import MainWindow

if TYPE_CHECKING:
    from gambeson_app.diagnostics.error_log import ErrorLog
    from gambeson_ui.shell.fault_handler import FaultHandler


class CrashGuard:
    def __init__(self, data_folder: Path) -> None:
        self.suspects: list[Path] = []
        """The files that earlier runs were opening when they died."""
        self._log_path = data_folder / "errors.log"
        self._marker = data_folder / "opening"
        self._running = data_folder / "running"
        """It is there from the start of a run until its clean exit."""
        self._crashed = os.access(self._running, os.F_OK)
        self._stream: BinaryIO | None = None
        self._window: MainWindow | None = None
        self._handler: FaultHandler | None = None
        with suppress(OSError):
            self._stream = self._log_path.open("ab", buffering=0)
            faulthandler.enable(self._stream)
        with suppress(OSError):
            self._running.touch()
        with suppress(OSError):
            names = self._marker.read_text("utf-8", "surrogateescape").split("\n")
            self.suspects = [Path(name) for name in names]
        self._usual_hook, sys.excepthook = sys.excepthook, lambda _, error, __: self._caught(error)

    def start(self, make: Callable[[], MainWindow], files: list[Path]) -> MainWindow | None:
        """Makes and shows the window. If there can be none, the player is told why."""
        try:
            self._window = window = make()
        except Exception as error:
            from gambeson_ui.shell.fault_handler import say_could_not_start

            self._caught(error)
            say_could_not_start(error, self._log.place)
            return None
        window.opening.connect(self._mark)
        window.settled.connect(self._settle)
        for step in (partial(window.start, files, self.suspects), window.show):
            try:
                step()
            except Exception as error:
                self._caught(error)
        return window

    def trusted(self, files: list[Path]) -> list[Path]:
        return [path for path in files if Path(os.path.realpath(path)) not in self.suspects]

    def note_clean_exit(self) -> None:
        discard(self._running)

    def release(self) -> None:
        sys.excepthook = self._usual_hook
        self.note_clean_exit()
        discard(self._marker)
        if self._stream:
            faulthandler.disable()
            self._stream.close()
            self._log.close_fault()

    @cached_property
    def _log(self) -> "ErrorLog":
        from gambeson_app.diagnostics.error_log import ErrorLog

        return ErrorLog(self._log_path)

    def _mark(self, path: Path) -> None:
        """Earlier suspects stay on it, or two bad files would take turns for ever."""
        with suppress(OSError, ValueError):
            names = "\n".join(map(str, [*self.suspects, path]))
            self._marker.write_text(names, "utf-8", "surrogateescape")

    def _settle(self) -> None:
        self.suspects = []
        discard(self._marker)
        if self._crashed and (handler := self._fault_handler()):
            self._crashed = False
            self._log.close_fault()
            handler.crashed_last_time(self._log_path)

    def _caught(self, error: BaseException) -> None:
        # Python keeps these for a debugger. They could hold a painter open, which crashes Qt.
        for name in ("last_exc", "last_value", "last_traceback"):
            vars(sys).pop(name, None)
        if self._log.record(error):
            self._usual_hook(type(error), error, error.__traceback__)
            if handler := self._fault_handler():
                handler.happened(error, self._log.place)

    def _fault_handler(self) -> "FaultHandler | None":
        if self._window and not self._handler:
            from gambeson_ui.shell.fault_handler import FaultHandler

            self._handler = FaultHandler(self._window)
        return self._handler
