"""Opening a character file, for the window and the command line alike."""

from pathlib import Path

from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.file_format import MAX_BYTES
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.games import read_sheet


def open_sheet(path: Path) -> tuple[Sheet, bytes]:
    """The sheet and the file's bytes. An error names the file, the place and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        return read_sheet(data, catalog_for), data
    except OSError as error:
        raise RulesError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
