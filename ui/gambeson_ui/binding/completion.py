"""Offers the names that a formula may use, for the word being typed."""

import re
from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit

_WORD = re.compile(r"(?<![\w.])[^\W\d][\w.]+$")


class NameCompleter(QCompleter):
    def __init__(self, line: QLineEdit, names: Callable[[], list[str]]) -> None:
        super().__init__(line)
        self._line = line
        self._names = names
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setWidget(line)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.activated[str].connect(self._insert)  # type: ignore[index]

    def offer(self) -> None:
        word = self._word().lower()
        names = [name for name in self._names() if name.startswith(word)] if word else []
        if names and word not in names:
            self._model.setStringList(names)
            self.complete()
        elif popup := self.popup():
            popup.hide()

    def _word(self) -> str:
        found = _WORD.search(self._line.text()[: self._line.cursorPosition()][-60:])
        return found[0] if found else ""

    def _insert(self, name: str) -> None:
        length = len(self._word())
        self._line.setSelection(self._line.cursorPosition() - length, length)
        self._line.insert(name)
