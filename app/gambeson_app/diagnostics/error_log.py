"""A log of what went wrong, for a bug report. It never leaves the computer."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from gambeson_app import __version__

MOST_BYTES = 256 * 2**10
QUIET_SECONDS = 60
"""For so long, a fault that repeats, as one in painting does, counts as the same one."""
_LONGEST_ENTRY = 16_000
_END = b"\n-----\n"
"""Ends each entry. Anything after the last one was written by faulthandler."""


class ErrorLog:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.place: Path | None = path
        """It is None if the latest entry could not be written."""
        self._recorded_at: dict[object, float] = {}
        self.close_fault()

    def record(self, error: BaseException) -> bool:
        """Returns False if the error only repeats a recent one."""
        import traceback

        lines = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
        fault, now = (type(error), *lines[-1:]), time.monotonic()
        if fault in self._recorded_at and now - self._recorded_at[fault] < QUIET_SECONDS:
            return False
        self._recorded_at[fault] = now
        text = "".join(part[:2_000] for part in traceback.format_exception(error))
        self._append(text[-_LONGEST_ENTRY:].rstrip())
        return True

    def close_fault(self) -> None:
        """Date what faulthandler has written, which it cannot do itself."""
        if self._tail(len(_END)) not in (b"", _END):
            self._append("The fault above came before this time.")

    def _append(self, text: str) -> None:
        heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Gambeson {__version__} on {sys.platform}"
        entry = f"\n{heading}\n{text}".encode(errors="backslashreplace") + _END
        try:
            # In place, because faulthandler holds this very file open.
            with self._path.open("ab") as file:
                if file.tell() + len(entry) > MOST_BYTES:
                    entry = self._tail(MOST_BYTES // 2).partition(b"\n")[2] + entry
                    file.truncate(0)
                file.write(entry)
            self.place = self._path
        except OSError:
            self.place = None

    def _tail(self, size: int) -> bytes:
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(max(0, self._path.stat().st_size - size))
            return file.read(size)
        return b""
