"""One field's label, editor and error, kept in step with one value in a store."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QWidget

from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.file_format import placed
from gambeson_rules.character.model import Model
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.units import converted, from_metric, in_metric
from gambeson_ui import theme
from gambeson_ui.binding.editors import EDITORS, ChoiceEditor, FlagEditor, as_text
from gambeson_ui.widgets.basics import ShortLabel, column, label, restyle, sentence, tooltip
from gambeson_ui.widgets.keys import is_for_the_window
from gambeson_ui.workspace.store import Store

if TYPE_CHECKING:
    from gambeson_ui.binding.completion import NameCompleter

PATIENCE_MS = 700
"""How long "1d" may stand before it is marked: the player may be on the way to "1d8"."""
_SENTENCE_ENDS = (". ", "! ", "? ", "\n")
_UNSET: Any = object()


class BoundField(QWidget):
    """Each keystroke is an edit, so the sheet follows at once and nothing typed waits to be saved.

    When the text turns bad, the value goes back to what it was before the typing began.
    """

    def __init__(self, store: Store, field: Field, base: Path, captioned: bool) -> None:
        super().__init__()
        self.field = field
        self.problem = ""
        self.editor = EDITORS[field.kind](field)
        self._store = store
        self._awaited: BoundField | None = None
        self._held: list[Any] = []
        """What was typed here while the awaited field was refused."""
        self._base = base
        self._shown = _UNSET
        self._run: list[Any] | None = None
        """While the player types: the value from before."""
        self._unit = field.unit
        self._metric = False
        self._editing = False
        self._completer: NameCompleter | None = None
        self._error: QLabel | None = None
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self.mark)
        self.editor.setAccessibleName(field.label)
        self.editor.setToolTip(tooltip(field.hint))
        self.editor.edited.connect(self._edit)
        self._column = column((self.editor, int(field.kind == "paragraph")), spacing=2)
        if field.kind != "paragraph":
            self._column.addStretch(1)
        self._caption = ShortLabel("muted", 0.9) if captioned and field.kind != "flag" else None
        if self._caption:
            self._column.insertWidget(0, self._caption)
            self._caption.show_text(field.label)
        self.setLayout(self._column)
        if field.kind != "flag":  # so that a form's columns are equal, whatever they hold
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.editor.setMinimumWidth(3 * self.fontMetrics().height())
        self.editor.installEventFilter(self)

    @property
    def path(self) -> Path:
        return (*self._base, *self.field.path)

    def wait_for(self, other: "BoundField") -> None:
        self._awaited = other
        other.editor.edited.connect(self._release)

    def _release(self) -> None:
        if self._held and self.problem:
            self._edit(*self._held)

    def take_focus(self) -> None:
        """With its text selected, so that typing replaces it."""
        self.editor.setFocus()
        if isinstance(line := self.editor.findChild(QLineEdit) or self.editor, QLineEdit):
            line.selectAll()

    def rebase(self, base: Path) -> None:
        self._base, self._shown = base, _UNSET

    def refresh(self, owner: Any) -> None:
        """Show the store's value, unless the editor's text already stands for it."""
        field, editor = self.field, self.editor
        if self._unit and self._metric != self._store.is_metric:
            self._metric, self._shown = self._store.is_metric, _UNSET
            name = in_metric(field.label) if self._metric else field.label
            editor.setAccessibleName(name)
            if self._caption:
                self._caption.show_text(name)
        if field.placeholder and not isinstance(editor, FlagEditor):
            hint = field.placeholder
            editor.setPlaceholderText(self._in_units(hint(owner) if callable(hint) else hint))
        if field.formula and self._caption:
            now = self._store.formula_value(self.path)
            self._caption.show_text(f"{field.label} · now {now}" if now else field.label)
        if self._editing:
            return
        value = value_at(owner, field.path)
        new_choices = isinstance(editor, ChoiceEditor) and editor.show_choices(
            self._store.choices(field)
        )
        if new_choices or value != self._shown:
            self._show(value)

    def mark(self) -> None:
        """Show the problem, or that there no longer is one."""
        self._patience.stop()
        if self._error is None:
            if not self.problem:
                return
            self._error = label(role="error", wrap=True)
            self._error.setFont(theme.font(0.9))
            self._column.insertWidget(self._column.indexOf(self.editor) + 1, self._error)
        self._error.setText(sentence(self.problem))
        self._error.setVisible(bool(self.problem))
        self.editor.setAccessibleDescription(self.problem)
        restyle(self.editor, "bad", bool(self.problem))

    def _in_units(self, text: str) -> str:
        return converted(text, self._unit) if self._unit and self._metric else text

    def _value(self) -> Any:
        return value_at(self._store.root, self.path)

    def _in_open_table(self) -> bool:
        return not isinstance(value_at(self._store.root, self.path[:-1]), Model)

    def _show(self, value: Any) -> None:
        self._shown, self._run, self.problem = value, None, ""
        if self.field.kind == "flag":
            value = self.field.read(value)
        value = self.field.default if value is None else value
        self.editor.show_value(self._in_units(as_text(value)) if self._metric else value)
        self.mark()

    def _edit(self, value: Any) -> None:
        typed = self.field.kind not in ("flag", "choice")
        self._run = self._run or [self._value()]
        self._editing, self._held = True, []
        try:
            if self._awaited and self._awaited.problem:
                self._held = [value]
                raise RulesError(f"mend {self._awaited.field.label} first", self.path)
            self._apply(
                self._as_stored(
                    from_metric(value, self._unit) if self._unit and self._metric else value
                )
            )
            self.problem = ""
        except RulesError as error:
            here = error.path[: len(self.path)] == self.path[: len(error.path)]
            self.problem = error.cause if here else placed(error, self._store.root).cause
            self._apply(self._run[0])
        finally:
            self._editing = False
        self._shown = self._value()
        if not typed:
            problem = self.problem
            self._show(self._shown)
            self.problem = problem
        if self.field.kind == "paragraph" and value.endswith(_SENTENCE_ENDS):
            self._run = None  # a sentence is one step to undo
        if self.field.formula and isinstance(self.editor, QLineEdit):
            self._offer_names(self.editor)
        if typed and self.problem:
            self._patience.start()
        else:
            self.mark()

    def _offer_names(self, line: QLineEdit) -> None:
        from gambeson_ui.binding.completion import NameCompleter

        self._completer = self._completer or NameCompleter(line, self._store.formula_names)
        self._completer.offer()

    def _as_stored(self, value: Any) -> Any:
        """A table holds no key for what is blank or switched off by default."""
        if not self._in_open_table():
            return self.field.read(value) if self.field.is_open else value
        if not str(value).strip() or (value is False and not self.field.default):
            return None
        return self.field.read(value)

    def _apply(self, value: Any) -> None:
        owner = value_at(self._store.root, self._base)
        title = getattr(owner, "title", "") if self._base and self.field.path != ("name",) else ""
        name = f"Change {self.field.label}" + (f" of {title}" if title else "")
        cleared = {(*self._base, *self.field.clears): ""} if self.field.clears else {}
        self._store.apply(Change(name, {self.path: value, **cleared}), self._run)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus():
            self._finish()
        elif isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            return self._key(event)
        return False

    def _key(self, event: QKeyEvent) -> bool:
        undo = event.matches(QKeySequence.StandardKey.Undo)
        if self.problem and (undo or event.key() == Qt.Key.Key_Escape):
            if event.type() == QEvent.Type.KeyPress:
                self._show(self._value())
            event.accept()
            return True
        if is_for_the_window(event):
            event.ignore()  # the window's Undo, and not the editor's own
            return True
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.field.kind != "paragraph":
            self._finish()
        return False

    def _finish(self) -> None:
        if self.problem:
            self.mark()
        elif self._run:
            self._show(self._value())
