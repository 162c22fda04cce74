"""Where characters are kept, and writing them so that nothing is ever lost."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from zlib import crc32

from gambeson_app.catalogs import catalog_for
from gambeson_app.file_names import file_stem, free_path
from gambeson_app.logs import Logs
from gambeson_app.own_library import OwnLibrary
from gambeson_app.reading import open_sheet, read_block_text
from gambeson_app.writing import cause_of, replace_file, write_new
from gambeson_resources import EXAMPLES
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.character import UNNAMED, Character
from gambeson_rules.character.file_format import SUFFIX, encode
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.play.report import Row
from gambeson_ui.ports import NotSaved


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns


class StoredCharacter:
    def __init__(self, path: Path, data: bytes, library: "FolderLibrary") -> None:
        self.path = path
        self._data = data
        """What the file held when it was last read or written."""
        self._library = library
        self._rescue: StoredCharacter | None = None

    def unsaved_edits(self) -> Path | None:
        with suppress(OSError):
            rescues = self._library.rescue_folder.glob(f"*{self._rescue_stem[-10:]}*")
            newest = max(rescues, key=_changed_at, default=self.path)
            return newest if _changed_at(newest) > _changed_at(self.path) else None
        return None

    @property
    def _rescue_stem(self) -> str:
        """It holds a digest of the whole path, by which a later run finds it."""
        return f"{self.path.stem} ({crc32(bytes(self.path)):08x})"

    def save(self, character: Character) -> str:
        data = encode(character)
        try:
            notice = self._keep_other_version()
            replace_file(self.path, data)
        except OSError as error:
            raise self._rescued(data, error) from None
        self._data = data
        if self._rescue:
            with suppress(OSError):
                self._rescue.path.unlink()
            self._rescue = None
        return notice

    def close(self, character: Character) -> None:
        stem = file_stem(character.title)
        ours = self.path.parent == self._library.folder.resolve()
        if ours and stem != UNNAMED and re.fullmatch(rf"{UNNAMED}( \d+)?", self.path.stem):
            with suppress(OSError):  # the old name will do
                old, self.path = self.path, self.path.rename(free_path(self.path.parent, stem))
                self._library.logs.follow(old, self.path)

    def read_log(self) -> list[Row]:
        return self._library.logs.read(self.path)

    def write_log(self, rows: list[Row]) -> None:
        self._library.logs.write(self.path, rows)

    def _keep_other_version(self) -> str:
        """If another program has changed the file, its version is set aside and not overwritten."""
        found = self.path.read_bytes() if self.path.exists() else self._data
        if found == self._data:
            return ""
        kept = write_new(self.path.parent, f"{self.path.stem} (other version)", found)
        self._data = found
        return f"Another program changed {self.path.name}. Its version is kept as {kept.name}."

    def _rescued(self, data: bytes, error: OSError) -> NotSaved:
        problem = f"Could not save {self.path}: {cause_of(error)}."
        try:
            if self._rescue:
                replace_file(self._rescue.path, data)
            folder = self._library.rescue_folder
            path = self._rescue.path if self._rescue else write_new(folder, self._rescue_stem, data)
        except OSError:
            return NotSaved(f"{problem} Your edits are only in this window: use File > Save As.")
        self._rescue = StoredCharacter(path, data, self._library)
        return NotSaved(f"{problem} Your edits are kept in {path}.", self._rescue)


class FolderLibrary:
    def __init__(self, folder: Path, data_folder: Path) -> None:
        self.folder = folder
        self.own = OwnLibrary(folder)
        self._catalogs: dict[str, Catalog] = {}
        self.logs = Logs(data_folder / "Logs")
        self.rescue_folder = data_folder / "Rescued"
        """For characters that cannot be written where they belong."""

    def create(self, character: Character, path: Path | None = None) -> StoredCharacter:
        data = encode(character)
        try:
            if path:
                replace_file(path, data)
            path = path or self._home_for(character, data)
        except OSError as error:
            raise RulesError(
                f"Could not write to {path or self.folder}: {cause_of(error)}"
            ) from None
        self.logs.forget(path)  # of an earlier character with this name
        return StoredCharacter(path, data, self)

    def open(self, path: Path) -> tuple[StoredCharacter, Sheet]:
        sheet, data = open_sheet(path)
        return StoredCharacter(path, data, self), sheet

    def read_text(self, path: Path) -> str:
        return read_block_text(path)

    def catalog(self, game: str) -> Catalog:
        if game not in self._catalogs:
            shipped, own = catalog_for(game), partial(self.own.listings, game)
            self._catalogs[game] = Catalog(shipped.section, lambda: shipped.revision, own)
        return self._catalogs[game]

    def example(self, game: str) -> Sheet:
        return open_sheet(EXAMPLES / f"{game}{SUFFIX}")[0]

    def _home_for(self, character: Character, data: bytes) -> Path:
        try:
            return write_new(self.folder, file_stem(character.title), data)
        except OSError:  # Windows can guard Documents against programs that it does not know
            return write_new(self.rescue_folder, file_stem(character.title), data)
