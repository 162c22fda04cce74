"""Making, duplicating, copying, pasting, keeping and removing the entries of a list."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.file_format import read_json
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.inventory.entry_lists import copied, inserted, removed
from gambeson_ui.widgets.basics import STRETCH, button, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.keys import REMOVE_KEYS, on_keys
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session

Keys = QKeySequence.StandardKey


class EntryTools(Following):
    """A row of buttons that act on the selected entry."""

    def __init__(
        self,
        session: Session,
        home: Path,
        selected: Callable[[], Path],
        open_form: Callable[[Path], object],
    ) -> None:
        """New entries go to the list at `home`, and are then given to `open_form`."""
        super().__init__(session.document.changed)
        self._session = session
        self._document = session.document
        self._home = home
        self._selected = selected
        self._open_form = open_form
        self._needing_an_entry = duplicate, copy, keep, remove = [
            button(text, action, "quiet")
            for text, action in (
                ("Duplicate", self.duplicate),
                ("Copy", self.copy),
                ("Save to library", self.save_to_library),
                ("Remove", self.remove),
            )
        ]
        paste = button("Paste", self.paste, "quiet")
        self.setLayout(row(duplicate, copy, paste, keep, STRETCH, remove, spacing=0))

    def take_keys_of(self, entries: QWidget) -> None:
        on_keys(entries, (Keys.Copy,), self.copy)
        on_keys(entries, (Keys.Paste,), self.paste)
        on_keys(entries, REMOVE_KEYS, self.remove)

    def refresh(self) -> None:
        for tool in self._needing_an_entry:
            tool.setEnabled(bool(self._selected()))

    def make(self, noun: str, blank: Mapping[str, Any]) -> None:
        self._insert(f"Add {noun}", self._end(self._home), {"name": f"New {noun}", **blank})

    def duplicate(self) -> None:
        if path := self._selected():
            entry = value_at(self._document.character, path)
            copy = copied(self._document.character, path, to_share=False)
            copy["name"] = f"{entry.name} (copy)".strip()
            self._insert(f"Duplicate {entry.title}", (*path[:-1], int(path[-1]) + 1), copy)

    def copy(self) -> None:
        """As the JSON that a file would hold, so it can also be sent to a friend."""
        if path := self._selected():
            entry = copied(self._document.character, path, to_share=True)
            QApplication.clipboard().setText(json.dumps(entry, ensure_ascii=False))

    def paste(self) -> None:
        try:
            entry = read_json(QApplication.clipboard().text().encode(errors="replace"))
        except RulesError:
            entry = None
        if not isinstance(entry, dict):
            self._document.refused.emit(
                "There is nothing to paste: first copy an entry from a sheet"
            )
            return
        features = ("features",) if self._home == ("items",) else self._home
        self._insert("Paste", self._end(("items",) if "kind" in entry else features), entry)

    def save_to_library(self) -> None:
        if path := self._selected():
            self._session.save_to_library(path)

    def remove(self) -> None:
        if path := self._selected():
            self._document.perform(removed(self._document.character, path))

    def _end(self, path: Path) -> Path:
        return (*path, len(value_at(self._document.character, path)))

    def _insert(self, step: str, path: Path, entry: Mapping[str, Any]) -> None:
        if self._document.perform(inserted(self._document.character, step, path, entry, new_id)):
            self._open_form(path)
