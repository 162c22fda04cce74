"""One window for each data folder: a later launch leaves its files here for the first to open.

A request is a file that appears whole and is deleted only once it has been served, so a window
that is starting, quitting or crashing loses none. No socket is involved.
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QLockFile

from gambeson_app.storage.writing import discard, replace_file

PATIENCE_SECONDS = 15.0
_POLL_SECONDS = 0.05
# Qt breaks an older lock only if no process holds it open, so this never evicts a live window.
# It frees a lock whose owner Qt cannot tell, such as one left empty by a power cut.
_STALE_MS = 1_000


class Outcome(Enum):
    OPEN_HERE = auto()
    HANDED_OVER = auto()
    UNANSWERED = auto()
    """The request stays, for when the other window wakes or the next one starts."""


class Inbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = QLockFile(str(folder / "window.lock"))
        self._lock.setStaleLockTime(_STALE_MS)
        self._watcher: QFileSystemWatcher | None = None

    def claim_or_hand_over(self, files: Iterable[Path]) -> Outcome:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._claim():
                return Outcome.OPEN_HERE
            request = self._post(files)
        except OSError:  # a data folder that cannot be written must not keep the app shut
            return Outcome.OPEN_HERE
        deadline = time.monotonic() + PATIENCE_SECONDS
        while request.exists():
            if self._claim():  # the other window has quit or crashed meanwhile
                discard(request)
                return Outcome.OPEN_HERE
            if time.monotonic() > deadline:
                return Outcome.UNANSWERED
            time.sleep(_POLL_SECONDS)
        return Outcome.HANDED_OVER

    def serve(self, open_files: Callable[[list[Path]], bool]) -> None:
        """Pass on each request, waiting or yet to come. One that gets False stays in the inbox."""
        if self._lock.isLocked():
            self._watcher = QFileSystemWatcher([str(self._folder)])
            self._watcher.directoryChanged.connect(lambda: self._deliver(open_files))
            self._deliver(open_files)

    def release(self) -> None:
        self._watcher = None
        self._lock.unlock()

    def _claim(self) -> bool:
        """False only while another process has the lock."""
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def _post(self, files: Iterable[Path]) -> Path:
        if sys.platform == "win32":  # only the program in front may let another come forward
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        request = self._folder / f"{time.time_ns()}-{os.getpid()}.request"
        replace_file(request, json.dumps([str(file.absolute()) for file in files]).encode())
        return request

    def _deliver(self, open_files: Callable[[list[Path]], bool]) -> None:
        for request in sorted(self._folder.glob("*.request")):
            with suppress(OSError):  # held by a virus scanner, say: it stays for the next time
                if (files := _files_in(request)) is None or open_files(files):
                    request.unlink()


def _files_in(request: Path) -> list[Path] | None:
    """Returns None if the request is damaged."""
    try:
        return [Path(name) for name in json.loads(request.read_bytes())]
    except (TypeError, ValueError):
        return None
