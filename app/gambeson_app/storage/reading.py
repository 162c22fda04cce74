"""Opening a character file, for the window and the command line alike."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.file_format import MAX_BYTES, NewerFormat
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.games import read_sheet
from gambeson_ui.workspace.failures import PRIVACY_SETTING, Unreadable


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    """A file that is too large is read only far enough to be refused."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise _unread(error) from None


def open_sheet(path: Path) -> tuple[Sheet, bytes]:
    """The sheet and the file's bytes. An error names the file, the place and the cause."""
    with naming(path):
        data = read_bytes(path)
        return read_sheet(data, catalog_for), data


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        kind = type(error) if isinstance(error, NewerFormat | Unreadable) else RulesError
        raise kind(f"{path}: {error}") from None


def read_foreign(path: Path) -> bytes:
    """Another program's file, or a stat block."""
    from gambeson_rules.importers.files import MAX_BYTES as MOST

    return read_bytes(path, MOST)


def _unread(error: OSError) -> RulesError:
    cause = (error.strerror or "cannot be read").lower()
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return RulesError(cause)
    causes = {
        errno.EINVAL: "it cannot be read now. If it is kept online, as by OneDrive, go online",
        errno.EPERM: PRIVACY_SETTING,
    }
    return Unreadable(causes.get(error.errno or 0, cause))
