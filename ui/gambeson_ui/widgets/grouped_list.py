"""A long list under headings. Each row has a name, and columns such as what it does."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
)

from gambeson_ui import theme
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import tooltip
from gambeson_ui.widgets.rows import Index

_Role = Qt.ItemDataRole
_LONGEST = 300
_Flag = Qt.ItemFlag
_OF_A_MEMBER = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsUserCheckable
_ALIGNMENTS = {
    False: Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    True: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
}
"""By whether the column holds figures."""
_LIT = (
    QStyle.StateFlag.State_Selected
    | QStyle.StateFlag.State_MouseOver
    | QStyle.StateFlag.State_HasFocus
)


class Column(NamedTuple):
    title: str
    share: int
    """Of the width, in proportion to the other columns' shares."""
    is_figure: bool = False


_USUAL_COLUMNS = (Column("", 28), Column("", 54), Column("", 18, is_figure=True))


class Member(NamedTuple):
    heading: str
    name: str
    details: Callable[[], Sequence[str]]
    """Its other columns. They are worked out only for rows that are in view."""
    is_on: bool | None = None
    """None for one with no tick box."""
    heads: object = None
    """For one that heads the members after it and can fold them away: what it is known by."""


class GroupedList(QTreeView):
    """Places are those of the members, whatever headings stand between them."""

    selection_moved = Signal()
    switched = Signal(int)

    def __init__(self, name: str, columns: Sequence[Column] = _USUAL_COLUMNS) -> None:
        super().__init__()
        self.columns = columns
        self.folded: set[object] = set()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        self.setAccessibleName(name)
        self.setHeaderHidden(not columns[0].title)
        self.header().setFont(theme.font(0.92, bold=True))
        self.header().setSectionsMovable(False)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setDefaultSectionSize(1)
        self.selectionModel().currentRowChanged.connect(self._follow_current)

    @property
    def members(self) -> Sequence[Member]:
        return self._model.members

    def show_members(self, members: Sequence[Member], current: int) -> None:
        """Those of one heading must be next to each other."""
        scrolled, was_current = self.verticalScrollBar().value(), self.current()
        self.blockSignals(True)
        if self._model.show_members(members):
            for row, line in enumerate(self._model.lines):
                if isinstance(line, str):
                    self.setFirstColumnSpanned(row, QModelIndex(), True)
        self.select(current)
        self._hide_folded()
        if current == was_current:
            self.verticalScrollBar().setValue(scrolled)
        self.blockSignals(False)

    def current(self) -> int:
        """-1 if there is none."""
        row = self.currentIndex().row()
        line = self._model.lines[row] if row >= 0 else ""
        return line if isinstance(line, int) else -1

    def select(self, place: int) -> None:
        if self.members and place != self.current():
            row = self._model.lines.index(max(0, min(place, len(self.members) - 1)))
            if self.isRowHidden(row, QModelIndex()):
                self.folded.clear()
                self._hide_folded()
            self.setCurrentIndex(self._model.index(row, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold(event.key() == Qt.Key.Key_Left)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        is_on_current = self.indexAt(event.position().toPoint()) == self.currentIndex()
        if is_on_current and self.members and event.position().x() < _indent(self):
            member = self.members[self.current()]
            self._fold(member.is_on is None and member.heads not in self.folded)

    def _fold(self, away: bool) -> None:
        if self.members and (head := self.members[self.current()].heads):
            self.folded = self.folded | {head} if away else self.folded - {head}
            self._hide_folded()
            self.viewport().update()

    def _hide_folded(self) -> None:
        is_folded, root = False, QModelIndex()
        for row, line in enumerate(self._model.lines):
            head = line if isinstance(line, str) else self.members[line].heads
            is_folded = head in self.folded if head else is_folded
            if (is_hidden := is_folded and not head) != self.isRowHidden(row, root):
                self.setRowHidden(row, root, is_hidden)

    def _follow_current(self, current: QModelIndex) -> None:
        """The tick box is in the first column, so that is where Space must find the cursor."""
        if current.column() > 0:
            self.setCurrentIndex(current.siblingAtColumn(0))
        self.selection_moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        shares = {at: e.share for at, e in enumerate(self.columns) if not self.isColumnHidden(at)}
        for column, share in shares.items():
            self.setColumnWidth(column, event.size().width() * share // sum(shares.values()))
        super().resizeEvent(event)


class _Model(QAbstractTableModel):
    def __init__(self, view: GroupedList) -> None:
        super().__init__(view)
        self._view = view
        self.members: Sequence[Member] = ()
        self.lines: list[int | str] = []
        """For each row, a member's place or a heading."""
        self._details: dict[int, Sequence[str]] = {}

    def show_members(self, members: Sequence[Member]) -> bool:
        """Whether the rows had to be laid out anew."""
        lines: list[int | str] = []
        for heading, places in groupby(range(len(members)), lambda at: members[at].heading):
            lines += [*filter(None, [heading]), *places]
        is_new = lines != self.lines
        if is_new:
            self.beginResetModel()
        self.members, self.lines, self._details = members, lines, {}
        if is_new:
            self.endResetModel()
        elif lines:
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(lines) - 1, self.columnCount() - 1)
            )
        return is_new

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._view.columns)

    def headerData(self, section: int, _: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        column = self._view.columns[section]
        if role == _Role.DisplayRole:
            return column.title
        return _ALIGNMENTS[column.is_figure] if role == _Role.TextAlignmentRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or isinstance(self.lines[index.row()], str):
            return _Flag.NoItemFlags
        return _OF_A_MEMBER

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        line, column = self.lines[index.row()], index.column()
        if role == _Role.DisplayRole:
            return self.text(line, column)
        if role == _Role.ToolTipRole and isinstance(line, int):
            return tooltip(self.text(line, column))
        if role == _Role.CheckStateRole and column == 0 and isinstance(line, int):
            states = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked, None: None}
            return states[self.members[line].is_on]
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if role == _Role.CheckStateRole:
            self._view.switched.emit(self.lines[index.row()])
        return False  # the tick follows the character, which may refuse

    def text(self, line: int | str, column: int) -> str:
        if isinstance(line, str):
            text = "" if column else line
        elif column == 0:
            text = self.members[line].name
        else:
            if line not in self._details:
                self._details[line] = self.members[line].details()
            text = self._details[line][column - 1]
        return " ".join(text[:_LONGEST].split())


class _Painter(QStyledItemDelegate):
    """It draws the text itself, since a style sheet would allow it only one colour."""

    def __init__(self, view: GroupedList, model: _Model) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, option.fontMetrics.height() + PAD)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, line, place = self._view, self._model.lines[index.row()], index.column()
        member = view.members[line] if isinstance(line, int) else None
        text, room = self._model.text(line, place), option.rect.adjusted(TIGHT, 0, -TIGHT, 0)
        column, is_name = view.columns[place], place == 0
        is_heading = member is None or (is_name and bool(member.heads))
        # Qt asks the model seven questions a cell, and most cells have nothing for it to draw.
        if member and ((is_name and member.is_on is not None) or option.state & _LIT):
            super().paint(painter, option, index)
        if member is None:
            room.setTop(room.top() + TIGHT)
        elif is_name and member.heads and member.is_on is None:
            text = f"{'▸' if member.heads in view.folded else '▾'} {text}"
        elif is_name:
            room.setLeft(option.rect.left() + _indent(view))
        is_muted = is_heading or not (is_name or (column.is_figure and column.title))
        painter.save()
        painter.setFont(theme.font(1.0 if is_name and not is_heading else 0.92, bold=is_heading))
        painter.setPen(QColor(theme.colors.muted if is_muted else theme.colors.text))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, _ALIGNMENTS[column.is_figure], text)
        painter.restore()


def _indent(view: GroupedList) -> int:
    """The room for a tick box."""
    return view.fontMetrics().height() + PAD
