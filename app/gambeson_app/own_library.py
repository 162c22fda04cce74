"""The player's library of creations, as one file beside the characters."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gambeson_app.reading import read_bytes
from gambeson_app.writing import cause_of, replace_file
from gambeson_rules.catalog.catalog import Listing
from gambeson_rules.character.file_format import LIBRARY_SUFFIX
from gambeson_rules.errors import RulesError

if TYPE_CHECKING:
    from gambeson_rules.catalog.library import Creation


class OwnLibrary:
    def __init__(self, folder: Path) -> None:
        self.path = folder / f"Library{LIBRARY_SUFFIX}"
        self._listings: dict[str, list[Listing]] = {}

    def listings(self, game: str) -> list[Listing]:
        """A damaged library has none; it is reported when the player next opens or adds to it."""
        if game not in self._listings:
            self._listings[game] = []
            with suppress(RulesError):
                self._listings[game] = [each.listing for each in self.read() if each.game == game]
        return self._listings[game]

    def read(self, path: Path | None = None) -> "list[Creation]":
        if path is None and not os.access(self.path, os.F_OK):
            return []
        from gambeson_rules.catalog.library import decode_library

        try:
            return decode_library(read_bytes(path or self.path))
        except RulesError as error:
            raise RulesError(f"{path or self.path}: {error}") from None

    def write(self, creations: "list[Creation]", path: Path | None = None) -> None:
        from gambeson_rules.catalog.library import encode_library

        target = path or self.path
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            replace_file(target, encode_library(creations))
        except OSError as error:
            raise RulesError(f"Could not write {target}: {cause_of(error)}") from None
        self._listings.clear()
