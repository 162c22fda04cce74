"""A heading that opens, and builds what is under it only then."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, column, literal, row
from gambeson_ui.widgets.later import Later


class Fold(QWidget):
    def __init__(self, title: str, make: Callable[[], QWidget], opened: bool = False) -> None:
        super().__init__()
        self._title = title
        self._opened = opened
        self._content = Later(make)
        self._button = button("", lambda: self.set_open(not self._opened), "quiet")
        self.setLayout(column(row(self._button, STRETCH), self._content.place, spacing=TIGHT))
        self.set_open(opened)

    def set_title(self, title: str) -> None:
        self._title = title
        self.set_open(self._opened)

    def set_open(self, opened: bool) -> None:
        self._opened = opened
        self._button.setText(f"{'−' if opened else '+'}  {literal(self._title)}")
        self._button.setAccessibleName(self._title)
        self._button.setAccessibleDescription("open" if opened else "closed")
        self._content.show_if(opened)
