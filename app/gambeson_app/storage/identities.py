"""Which character a file holds, so that its history and its log follow it wherever it goes.

A saved file states its identity as `id`, and the data folder notes the homes that each identity
has had. A file that turns up elsewhere has moved if it has left its home, and is otherwise a copy.
Formats 1 and 2 state no identity: their history and log are under a digest of the file's path.
"""

import json
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gambeson_app.storage.history import History
from gambeson_app.storage.logs import Logs
from gambeson_app.storage.reading import read_bytes
from gambeson_app.storage.writing import replace_file
from gambeson_rules.errors import RulesError
from gambeson_ui.workspace.failures import Unreadable

_STATED = re.compile(rb'"id"\s*:\s*"([0-9a-f]{20})"')
"""Not read as JSON, so that a damaged file still leads to its history."""


def new_identity() -> str:
    return os.urandom(10).hex()


def stated_in(data: bytes) -> str:
    return found[1].decode() if (found := _STATED.search(data)) else ""


class Identities:
    def __init__(self, folder: Path, history: History, logs: Logs) -> None:
        self._folder, self._history, self._logs = folder, history, logs

    def of(self, path: Path, data: bytes) -> str:
        """Finds the identity of the file at `path` with `data`, and notes that as its home."""
        stated = stated_in(data)
        if not stated:
            identity = self._recognized(path, data)
        elif self._has_left_home(stated, path):
            identity = stated
        else:
            identity = self._of_copy(path, data, stated)
        self.settle(identity, path)
        return identity

    def at(self, path: Path) -> list[str]:
        """Lists the identities whose home is `path`: its character's, and any that it replaced."""
        by_path = _digest(path)
        unnoted = [by_path] if not self.homes(by_path) and self._history.versions(by_path) else []
        return unnoted + [each for each, home in self.present_homes().items() if home == path]

    def present_homes(self) -> dict[str, Path]:
        """Gives each identity's home, with the one that settled most recently last."""
        with suppress(OSError):
            notes = sorted(self._folder.glob("*.json"), key=os.path.getmtime)
            return {note.stem: homes[-1] for note in notes if (homes := self.homes(note.stem))}
        return {}

    def homes(self, identity: str) -> list[Path]:
        """The present one comes last."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return [Path(name) for name in json.loads(self._note(identity).read_bytes())]
        return []

    def settle(self, identity: str, path: Path) -> None:
        """The characters that it once replaced come along, unless another file has its place."""
        homes = self.homes(identity)
        if homes[-1:] == [path]:
            return
        replaced = self.at(homes[-1]) if homes and not os.access(homes[-1], os.F_OK) else []
        for each in [*(other for other in replaced if other != identity), identity]:
            names = [str(home) for home in self.homes(each) if home != path] + [str(path)]
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                replace_file(self._note(each), json.dumps(names).encode(), durable=False)

    def hand_down(self, source: str, heir: str) -> None:
        """Give `heir` a copy of the history and the log, from which the two go separate ways."""
        self._history.copy(source, heir)
        self._logs.write(heir, self._logs.read(source))

    def _recognized(self, path: Path, data: bytes) -> str:
        """A file that states no identity is known by its contents, or else by its path."""
        residents = self.at(path)
        if known := self._with_version(residents, data):
            return known
        alike = (each for each in self._history.identities() if self._history.has(each, data))
        known = next((each for each in alike if self._has_left_home(each, path)), "")
        if known and self.homes(known):
            return known
        if residents:
            return residents[-1]
        identity = new_identity() if self.homes(_digest(path)) else _digest(path)
        if known:  # its home was never noted, so the original may well be there still
            self.hand_down(known, identity)
        return identity

    def _of_copy(self, path: Path, data: bytes, original: str) -> str:
        if known := self._with_version(self.at(path), data):
            return known
        identity = new_identity()
        if path in self.homes(original):  # a copy was taken for it while its drive was away
            self.hand_down(original, identity)
        return identity

    def _with_version(self, identities: list[str], data: bytes) -> str:
        return next((each for each in reversed(identities) if self._history.has(each, data)), "")

    def _has_left_home(self, identity: str, path: Path) -> bool:
        """Whether no file but the one at `path` can be taken for it."""
        homes = self.homes(identity)
        if not homes or homes[-1] == path:
            return True
        with suppress(OSError, ValueError):
            if homes[-1].samefile(path):  # on Windows and macOS, a name that differs only in case
                return True
        try:
            return stated_in(read_bytes(homes[-1])) not in ("", identity)
        except RulesError as error:
            return not isinstance(error, Unreadable)

    def _note(self, identity: str) -> Path:
        return self._folder / f"{identity}.json"


def _digest(path: Path) -> str:
    return sha256(bytes(path)).hexdigest()[:20]
