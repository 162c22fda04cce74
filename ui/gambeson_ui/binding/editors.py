"""A widget for each kind of field. `edited` fires only for the player's own changes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QPlainTextEdit

from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, plain_signs, summed, whole_number
from gambeson_ui import theme
from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.basics import literal

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)).replace("_", " ")
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)


class TextEditor(QLineEdit):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(maxLength=2**31 - 1)
        self.textEdited.connect(self._report)

    def _report(self, text: str) -> None:
        self.edited.emit(text)

    def show_value(self, value: Any) -> None:
        if as_text(value) != self.text():
            self.setText(as_text(value))
            if not self.hasFocus():
                self.setCursorPosition(0)


class NumberEditor(TextEditor):
    """Not a spin box, which would swallow a bad value without a word. Up and Down step it."""

    def _read(self, text: str) -> int:
        return whole_number(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS:
            super().keyPressEvent(event)
            return
        try:
            now = self._read(self.text() or self.placeholderText())
        except RulesError:
            now = 0
        self.setText(str(now + _STEPS[event.key()]))
        self.edited.emit(self.text())


class TotalEditor(NumberEditor):
    """For what is gained and spent: typing "+20", after the number or over it, adds to it."""

    _shown = ""

    def show_value(self, value: Any) -> None:
        self._shown = as_text(value)
        super().show_value(value)

    def _read(self, text: str) -> int:
        is_a_change = plain_signs(text).lstrip().startswith(("+", "-"))
        return summed(self._shown + text if is_a_change else text)

    def _report(self, text: str) -> None:
        with suppress(RulesError):
            text = str(self._read(text))
        self.edited.emit(text)


class ParagraphEditor(QPlainTextEdit):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.textChanged.connect(self._report)

    def _report(self) -> None:
        # toPlainText would turn the player's no-break spaces into plain ones.
        self.edited.emit(
            self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        )

    def show_value(self, value: Any) -> None:
        if value != self.toPlainText():
            cursor = self.textCursor()
            position = cursor.position()
            with QSignalBlocker(self):
                self.setPlainText(value or "")
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)


class FlagEditor(QCheckBox):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(literal(field.label))
        self.clicked.connect(self._report)

    def _report(self) -> None:
        self.edited.emit(self.isChecked())

    def show_value(self, value: Any) -> None:
        self.setChecked(bool(value))


class ChoiceEditor(QComboBox):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=6)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._choices: Choices = {}
        self._values: list[Any] = []
        self.activated.connect(self._report)

    def _report(self, place: int) -> None:
        self.edited.emit(self._values[place])

    def show_choices(self, choices: Choices) -> bool:
        """Returns whether they have changed."""
        if choices == self._choices:
            return False
        self._choices, self._values = choices, list(choices)
        self.clear()
        self.addItems(list(choices.values()))
        return True

    def show_value(self, value: Any) -> None:
        keys = [key(str(each)) for each in self._values]
        if key(str(value)) not in keys:  # a file may point at something by its name
            keys = [key(text) for text in self._choices.values()]
        self.setPlaceholderText("(no longer on the sheet)")
        self.setCurrentIndex(keys.index(key(str(value))) if key(str(value)) in keys else -1)

    def showPopup(self) -> None:
        view = self.view()
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        needed = view.sizeHintForColumn(0) + 2 * self.fontMetrics().height()
        view.setMinimumWidth(min(needed, self.screen().availableSize().width() // 2))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long choice off in the middle of a letter."""
        metrics, text = self.fontMetrics(), self.currentText()
        surely_fits = metrics.horizontalAdvance(text) + theme.arrow_room() + WIDE <= self.width()
        if surely_fits or self.isEditable() or self.currentIndex() < 0:
            super().paintEvent(event)
            return
        style, option = QtWidgets.QStyle, QtWidgets.QStyleOptionComboBox()
        self.initStyleOption(option)
        box, line = style.ComplexControl.CC_ComboBox, style.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, line, self).width()
        option.currentText = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter = QtWidgets.QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(style.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must never change a choice


class ChoiceBox(ChoiceEditor):
    """A choice that is no field of a form."""

    def __init__(self, name: str) -> None:
        super().__init__(Field((), name, "choice"))
        self.setAccessibleName(name)


class Pick(ChoiceBox):
    """For values that cannot be the keys of a table."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._offered: Sequence[Any] = ()

    def offer(self, values: Sequence[Any], labels: Iterable[str]) -> None:
        """The first is picked, unless the labels are as they were."""
        self._offered = values
        if self.show_choices(dict(enumerate(labels))):
            self.setCurrentIndex(0)

    @property
    def picked(self) -> Any:
        return self._offered[self.currentIndex()] if self.currentIndex() >= 0 else None


class SuggestEditor(ChoiceEditor):
    """Any text, with the usual answers on offer."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self._spellings = field.spellings
        self._line = QLineEdit()
        self.setLineEdit(self._line)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.highlighted.connect(self._report_text)  # it has put this in the line
            completer.activated.connect(self._report_text)
        self._line.textEdited.connect(self._report_text)

    def _report_text(self, text: str) -> None:
        values = {key(shown): value for value, shown in self._choices.items()}
        self.edited.emit({**self._spellings, **values}.get(key(text), text))

    def show_value(self, value: Any) -> None:
        text = self._choices.get(value, as_text(value))
        if text != self._line.text():
            self.setCurrentIndex(self.findText(text))
            self._line.setText(text)
            self._line.setCursorPosition(len(text) if self.hasFocus() else 0)

    def setPlaceholderText(self, text: str) -> None:
        self._line.setPlaceholderText(text)


Editor = TextEditor | ParagraphEditor | FlagEditor | ChoiceEditor
EDITORS: dict[str, type[Editor]] = {
    "text": TextEditor,
    "number": NumberEditor,
    "total": TotalEditor,
    "paragraph": ParagraphEditor,
    "flag": FlagEditor,
    "choice": ChoiceEditor,
    "suggest": SuggestEditor,
}
