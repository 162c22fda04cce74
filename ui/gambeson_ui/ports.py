"""What the window needs from storage and settings. The app provides both."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.character import Character
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.play.report import Row

if TYPE_CHECKING:
    from gambeson_rules.catalog.library import Creation


class CharacterFile(Protocol):
    path: Path

    def unsaved_edits(self) -> Path | None:
        """A newer version that had to be kept elsewhere, when this file could not be written."""

    def save(self, character: Character) -> str:
        """Returns anything that the player should be told; raises `NotSaved` if it failed."""

    def read_log(self) -> list[Row]: ...

    def write_log(self, rows: list[Row]) -> None:
        """The log is kept apart from the character, and is not worth an error."""

    def close(self, character: Character) -> None:
        """A last chance to give a new file its character's name."""


class NotSaved(RulesError):
    def __init__(self, cause: str, rescue: CharacterFile | None = None) -> None:
        super().__init__(cause)
        self.rescue = rescue
        """Where the edits were kept instead."""


class Creations(Protocol):
    """The player's own library, or with a `path` someone else's. A failure is a `RulesError`."""

    def read(self, path: Path | None = None) -> "list[Creation]": ...

    def write(self, creations: "list[Creation]", path: Path | None = None) -> None: ...


class Library(Protocol):
    """Each method raises a `RulesError` that names the cause of a failure."""

    folder: Path

    @property
    def own(self) -> Creations: ...

    def create(self, character: Character, path: Path | None = None) -> CharacterFile:
        """Write a new file, by default under a free name in `folder`."""

    def open(self, path: Path) -> tuple[CharacterFile, Sheet]: ...

    def read_text(self, path: Path) -> str: ...

    def catalog(self, game: str) -> Catalog: ...

    def example(self, game: str) -> Sheet: ...


class Settings(Protocol):
    def paths(self, name: str) -> list[Path]: ...

    def set_paths(self, name: str, paths: list[Path]) -> None: ...

    def text(self, name: str) -> str: ...

    def set_text(self, name: str, text: str) -> None: ...
