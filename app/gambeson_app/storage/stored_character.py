"""One open character's file, written so that nothing is ever lost."""

import errno
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from gambeson_app.storage.data_folder import DataFolder
from gambeson_app.storage.file_names import file_stem, is_unnamed, path_named
from gambeson_app.storage.identities import stated_in
from gambeson_app.storage.reading import read_bytes
from gambeson_app.storage.writing import (
    cause_of,
    clear_drafts,
    discard,
    replace_file,
    replacing,
    write_export,
    write_new,
)
from gambeson_rules.character.character import Character
from gambeson_rules.character.file_format import check_that_it_opens, encode
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_ui.workspace.ports import CharacterFile, NotSaved, Version

if TYPE_CHECKING:
    from gambeson_app.storage.outside_changes import OutsideChanges


def file_bytes(character: Character, identity: str, opened: bytes = b"") -> bytes:
    """They are read back first: a file that will not open must never replace one that does."""
    character = character.model_copy(update={"id": identity})
    data = encode(character)
    try:
        check_that_it_opens(character, opened)
    except RulesError as error:
        raise RulesError(f"Not saved, because the file would not open again: {error}") from None
    return data


class StoredCharacter:
    write_export = staticmethod(write_export)

    def __init__(self, path: Path, data: bytes, records: DataFolder, home_folder: Path) -> None:
        self.path = path
        self.why_rescued = ""
        self._data = data
        """What the file held when it was last read or written."""
        self._records, self._history = records, records.history
        self._home_folder = home_folder
        self._takes_name = is_unnamed(path) and path.parent == home_folder.resolve()
        self._written_here = False
        self._is_adopted = False
        self._rescue: StoredCharacter | None = None

    @cached_property
    def identity(self) -> str:
        """Rescued edits share that of the file which they were meant for."""
        stated = stated_in(self._data) if self.is_rescued else ""
        return stated or self._records.identities.of(self.path, self._data)

    @property
    def is_rescued(self) -> bool:
        return self.path.parent == self._records.rescued

    @property
    def home(self) -> Path:
        if not self.is_rescued:
            return self.path
        homes = [home for home in self._homes if home.parent != self._records.rescued]
        return homes[-1] if homes else self._home_folder / self.path.name

    def versions(self) -> list[Version]:
        return self._history.versions(*self._identities)

    def unsaved_edits(self) -> list[Path]:
        with suppress(OSError):
            rescues = sorted(set(self._records.rescued.iterdir()) - {self.path})
            marks = [] if self.is_rescued else [*map(_rescue_mark, {self.path, *self._homes})]
            return [path for path in rescues if any(mark in path.name for mark in marks)]
        return []

    def absorb(self, rescued: Path) -> None:
        self._history.keep(self.identity, data := read_bytes(rescued), pinned=True)
        if self._history.has(self.identity, data):
            discard(rescued)

    def follow_rename(self) -> bool:
        if renamed := self._outside.renamed(self.path, self._data):
            self._go_on_at(renamed)
        return bool(renamed)

    def follow_to(self, path: Path) -> bool:
        with suppress(RulesError):
            if not os.access(self.path, os.F_OK) and read_bytes(path) == self._data:
                self._go_on_at(path)
                return True
        return False

    def take_name(self, title: str) -> bool:
        with suppress(OSError):  # the old name will do
            if self._takes_name and (path := path_named(self.path, file_stem(title))) != self.path:
                self.adopt()
                self._go_on_at(self.path.rename(path))
                self._takes_name = True
                return True
        return False

    def hand_over(self, successor: CharacterFile) -> None:
        if successor.identity != self.identity:
            for each in self._identities:
                self._history.copy(each, successor.identity)
        successor.adopt()
        self._discard_rescued(but=successor.path)

    def adopt(self) -> None:
        if not self._is_adopted:
            self._is_adopted = True
            self._outside.recognize(self.path)
            clear_drafts(self.path.parent)
            self._history.tidy()
            self.pin()

    def incoming(self) -> Sheet | None:
        if not (found := self._outside.incoming(self.path, self._data)):
            return None
        sheet, data = found
        # Play on another computer comes in edit by edit, and thins out like play here.
        if self._written_here or stated_in(data) != self.identity or self._is_stale(data):
            self.pin()
        self._outside.recognize(self.path)
        self._data, self._written_here = data, False
        del self.identity
        self._history.keep(self.identity, data)
        return sheet

    def save(self, character: Character, again: bool = False) -> str:
        data = file_bytes(character, self.identity, self._data)
        self.adopt()
        if not (self._written_here or self._rescue):
            self.pin()
        try:
            # The look comes after the slow part, which leaves another program no time to slip in.
            with replacing(self.path, data):
                notice = self._outside.make_way(self.path, self._data, data, again=again)
        except OSError as error:
            raise self._rescued(data, error) from None
        finally:
            self._history.keep(self.identity, data)
        self._data, self._written_here = data, True
        self._outside.saved(self.path)
        self._discard_rescued(but=self.path)
        self._rescue = None
        return notice

    def pin(self) -> None:
        self._history.pin_newest(self.identity)  # in case the file was replaced while closed
        self._history.keep(self.identity, (self._rescue or self)._data, pinned=True)

    def read_log(self) -> list[Row]:
        return self._records.logs.read(self.identity)

    def write_log(self, rows: list[Row]) -> None:
        self._records.logs.write(self.identity, rows)

    @cached_property
    def _outside(self) -> "OutsideChanges":
        from gambeson_app.storage.outside_changes import OutsideChanges

        return OutsideChanges()

    @property
    def _identities(self) -> list[str]:
        return [*dict.fromkeys([self.identity, *self._records.identities.at(self.path)])]

    @property
    def _homes(self) -> list[Path]:
        return self._records.identities.homes(self.identity)

    @property
    def _is_untouched(self) -> bool:
        """A rescued copy can be opened and edited in another tab."""
        with suppress(OSError):
            return self.path.read_bytes() == self._data
        return False

    def _is_stale(self, data: bytes) -> bool:
        return self._history.has(self.identity, data)

    def _discard_rescued(self, but: Path) -> None:
        for each in filter(None, (self, self._rescue)):
            if each.is_rescued and each.path != but and each._is_untouched:
                discard(each.path)

    def _go_on_at(self, path: Path) -> None:
        self._records.identities.settle(self.identity, path)
        self._outside.recognize(path)
        self.path, self._takes_name = path, False

    def _rescued(self, data: bytes, error: OSError) -> NotSaved:
        problem = f"Could not save {self.path}: {cause_of(error)}."
        is_busy = error.errno == errno.EBUSY
        try:
            if self._rescue and self._rescue._is_untouched:
                path = self._rescue.path
                if self._rescue._data != data:
                    replace_file(path, data)
            else:
                stem = f"{self.path.stem[:50]} {_rescue_mark(self.path)}"
                path = write_new(self._records.rescued, stem, data)
        except OSError:
            advice = "Your latest edits are only in this window: use File > Save As."
            return NotSaved(f"{problem} {advice}", is_busy)
        self._rescue = StoredCharacter(path, data, self._records, self._home_folder)
        return NotSaved(f"{problem} Your edits are kept in {path}.", is_busy, self._rescue)


def _rescue_mark(path: Path) -> str:
    """A digest of the whole path, by which a later run finds a file's rescued edits."""
    return f"({crc32(bytes(path)):08x})"
