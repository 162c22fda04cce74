"""A search line and its list. The arrow keys walk the list while the player goes on typing."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gambeson_ui import theme
from gambeson_ui.widgets.basics import InputLine

T = TypeVar("T")
_Index = QModelIndex | QPersistentModelIndex
_ASIDE_SIZE = 0.85
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchLine(InputLine):
    def __init__(self, name: str, prompt: str, found: QAbstractItemView) -> None:
        super().__init__(name, prompt)
        self._found = found

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_KEYS:
            QApplication.sendEvent(self._found, event)
        else:
            super().keyPressEvent(event)


class _WithAsides(QStyledItemDelegate):
    """Writes a row's book at its end: in full if it is short and fits, or else by initials."""

    asides: Sequence[str] = ()

    def aside(self, option: QStyleOptionViewItem, index: _Index) -> str:
        whole = self.asides[index.row()] if index.row() < len(self.asides) else ""
        width = option.rect.width()
        for_the_name = max(option.fontMetrics.horizontalAdvance(index.data()), 2 * width // 5)
        return whole if for_the_name + _room_for(whole) <= width else _initials(whole)

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        if aside := self.aside(option, index):
            room = option.rect.width() - _room_for(aside)
            option.text = option.fontMetrics.elidedText(
                option.text, Qt.TextElideMode.ElideRight, room
            )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        painter.save()
        painter.setFont(theme.font(_ASIDE_SIZE))
        painter.setPen(QColor(theme.colors.muted))
        at_the_end = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(
            option.rect.adjusted(0, 0, -theme.GAP, 0), at_the_end, self.aside(option, index)
        )
        painter.restore()


def _room_for(aside: str) -> int:
    width = QFontMetrics(theme.font(_ASIDE_SIZE)).horizontalAdvance(aside)
    return width + 2 * theme.PAD + theme.GAP


def _initials(title: str) -> str:
    """As players shorten a book's title: APG, SRD 5.1. What is not capitalized stays whole."""
    name = title.rstrip("0123456789. ")
    words, edition = name.split(), title.removeprefix(name)
    is_a_title = len(words) > 1 and all(each[0].isupper() for each in words)
    return "".join(each[0] for each in words) + edition if is_a_title else title


class Finder(QObject):
    def __init__(self, name: str, prompt: str) -> None:
        super().__init__()
        self.list = QListView(uniformItemSizes=True)
        self.query = SearchLine(name, prompt, self.list)
        self.setParent(self.query)
        self.names = QStringListModel(self)
        self.list.setModel(self.names)
        self.rows = _WithAsides(self.list)
        self.list.setItemDelegate(self.rows)
        self.list.setAccessibleName("Found")
        self.list.setProperty("role", "choices")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def work_as_a_menu(self, describe: Callable[[], None], take: Callable[[], None]) -> None:
        """Pointing at a name selects it, and one click or Return takes it."""
        self.list.setMouseTracking(True)
        self.list.entered.connect(self.list.setCurrentIndex)
        self.list.selectionModel().currentChanged.connect(describe)
        for signal in (self.query.returnPressed, self.list.clicked, self.list.activated):
            signal.connect(take)

    def show_names(self, names: list[str], place: int = 0, asides: Sequence[str] = ()) -> None:
        self.rows.asides = asides
        self.names.setStringList([" ".join(name[:200].split()) for name in names])
        self.list.setCurrentIndex(self.names.index(max(0, min(place, len(names) - 1))))

    def place(self) -> int | None:
        row = self.list.currentIndex().row()
        return row if row >= 0 else None

    def chosen(self, members: Sequence[T]) -> T | None:
        """Of those whose names are shown."""
        place = self.place()
        return members[place] if place is not None and place < len(members) else None
