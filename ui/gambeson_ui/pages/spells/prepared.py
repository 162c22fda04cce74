"""The spells that are prepared, level by level, and the lists that are saved."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QListWidget, QListWidgetItem

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.magic import preparing
from gambeson_rules.magic.preparing import Readied
from gambeson_ui import theme
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import STRETCH, InputLine, button, column, heading, label, row
from gambeson_ui.widgets.keys import REMOVE_KEYS, on_keys
from gambeson_ui.workspace.session import Session

_STATES = {False: Qt.CheckState.Checked, True: Qt.CheckState.Unchecked}
"""By whether the spell is used."""


class PreparedCard(QFrame):
    picked = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._readied: list[Readied | None] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Prepared spells")
        self.list.setProperty("role", "choices")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._pick)
        self.list.itemChanged.connect(self._mark)
        on_keys(self.list, REMOVE_KEYS, self._unprepare)
        self._names = QComboBox(minimumContentsLength=6)
        self._names.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._names.setLineEdit(InputLine("Name of the list", "name"))
        self._names.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._names.setAccessibleName("Name of the list")
        self._remover = button("Unprepare", self._unprepare, "quiet")
        clear = button("Clear", self._clear, "quiet")
        lists = row((self._names, 1), spacing=0)
        for text, change in (
            ("Save", preparing.save_list),
            ("Load", preparing.prepare_list),
            ("Delete", preparing.delete_list),
        ):
            lists.addWidget(made := button(text, self._with_list(change), "quiet"))
            made.setAccessibleName(f"{text} the list")
        top = row(heading("Prepared"), STRETCH, self._remover, clear, spacing=0)
        self.setLayout(
            column(
                top, (self.list, 1), label("Saved lists", "muted"), lists, spacing=TIGHT, margin=PAD
            )
        )

    def refresh(self) -> None:
        sheet = self._session.document.sheet
        shelves = preparing.shelves(sheet)
        self.setVisible(bool(shelves))
        texts = [text for s in shelves for text in (s.text, *(each.title for each in s.spells))]
        self._readied = [each for shelf in shelves for each in (None, *shelf.spells)]
        with QSignalBlocker(self.list):
            while self.list.count() > len(texts):
                self.list.takeItem(self.list.count() - 1)
            self.list.addItems(texts[self.list.count() :])
            for place, (text, readied) in enumerate(zip(texts, self._readied, strict=True)):
                _fill(self.list.item(place), text, readied)
        names = [each.name for each in sheet.character.spell_lists]
        if names != [self._names.itemText(place) for place in range(self._names.count())]:
            typed = self._names.currentText()
            self._names.clear()
            self._names.addItems(names)
            self._names.setEditText(typed or next(iter(names), ""))
        self._remover.setEnabled(self._current() is not None)

    def _current(self) -> Readied | None:
        place = self.list.currentRow()
        return self._readied[place] if 0 <= place < len(self._readied) else None

    def _pick(self) -> None:
        self._remover.setEnabled(self._current() is not None)
        if readied := self._current():
            self.picked.emit(readied)

    def _mark(self, item: QListWidgetItem) -> None:
        if readied := self._readied[self.list.row(item)]:
            sheet = self._session.document.sheet
            self._session.do(preparing.marked(sheet, readied, not readied.prepared.used))

    def _unprepare(self) -> None:
        if readied := self._current():
            self._session.do(
                preparing.unprepare(self._session.document.sheet, readied), quietly=True
            )

    def _clear(self) -> None:
        self._session.do(Change("Unprepare all spells", {("prepared",): ()}), quietly=True)

    def _with_list(self, change: Callable[[Character, str], Change]) -> Callable[[], object]:
        document = self._session.document
        return lambda: self._session.attempt(
            lambda: change(document.character, self._names.currentText())
        )


def _fill(item: QListWidgetItem, text: str, readied: Readied | None) -> None:
    """A tick is a spell that is still there to cast."""
    size = f" · {readied.size} slots" if readied and readied.size > 1 else ""
    item.setText(" ".join(text[:200].split()) + size)
    item.setFont(theme.font(bold=readied is None))
    runs_out = readied and not readied.prepared.room.is_pool
    state = _STATES[readied.prepared.used] if readied and runs_out else None
    item.setData(Qt.ItemDataRole.CheckStateRole, state)
