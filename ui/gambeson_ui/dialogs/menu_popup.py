"""A short list to search and pick from, above a few words on what is selected."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gambeson_ui.dialogs.popup import Popup
from gambeson_ui.widgets.basics import column, label
from gambeson_ui.widgets.finder import Finder
from gambeson_ui.workspace.session import Session


class MenuItem(NamedTuple):
    label: str
    summary: str
    take: Callable[[], object]


class MenuPopup(Popup):
    def __init__(
        self, title: str, name: str, width: int, session: Session, parent: QWidget
    ) -> None:
        """`name` is that of its search line, and `width` is in lines of text."""
        super().__init__(title, session, parent)
        self._items: list[MenuItem] = []
        self.finder = Finder(name, "Type a name, or click one below")
        self.finder.query.textEdited.connect(self.search)
        self.finder.work_as_a_menu(self._describe, self._take)
        self._summary = label(role="muted", wrap=True)
        self._summary.setFixedHeight(5 * self.fontMetrics().height())
        self.lay_out(column(self.finder.query, (self.finder.list, 1), self._summary), width, 32)

    def matching(self, words: str) -> tuple[list[MenuItem], int]:
        """With the place of the one to select."""
        raise NotImplementedError

    def start(self) -> None:
        self.finder.query.clear()
        self.search()
        self.bring_up()
        self.finder.query.setFocus()

    def search(self) -> None:
        self._items, place = self.matching(self.finder.query.text().strip())
        self.finder.show_names([each.label for each in self._items], place)
        self._describe()

    def _describe(self) -> None:
        item = self.finder.chosen(self._items)
        summary = item.summary if item else "Nothing on offer has that name."
        self._summary.setText(self.session.document.sheet.worded(summary[:400]))

    def _take(self) -> None:
        if (item := self.finder.chosen(self._items)) and self.isVisible():
            self.close()
            item.take()
