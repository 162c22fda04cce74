"""Labels, buttons and boxes in the house style. A player's text stays text in all of them."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from gambeson_ui import theme
from gambeson_ui.theme import GAP, PAD
from gambeson_ui.widgets.keys import is_for_the_window

STRETCH = None
Piece = QWidget | QLayout | None | tuple[QWidget | QLayout, int]
"""A widget or layout, alone or with its stretch; or `STRETCH` for the room that is left."""
B = TypeVar("B", bound=QBoxLayout)


def literal(text: str) -> str:
    """For a button, tab or menu, where & would mark a shortcut."""
    shortened = text if len(text) <= 70 else f"{text[:69]}…"
    return " ".join(shortened.split()).replace("&", "&&")


def window_title(text: str) -> str:
    """Qt would take [*] for the place of its mark for unsaved changes."""
    return " ".join(text[:100].split()).replace("[*]", "[*][*]")


def tooltip(text: str) -> str:
    """Tooltips take anything that looks like HTML for HTML."""
    return f"<p>{text.replace('&', '&amp;').replace('<', '&lt;')}</p>" if text else ""


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) or not text else ".")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:  # one long word must not widen the window
        made.setMinimumWidth(1)
    return made


def heading(text: str) -> QLabel:
    made = label(text, "heading")
    made.setFont(theme.font(1.0, bold=True))
    return made


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=True)  # Enter presses it while it has the focus
    made.setProperty("role", role)
    made.clicked.connect(lambda: action())
    return made


def discard(widget: QWidget) -> None:
    """It may be in the middle of a signal of its own, so it cannot be deleted at once."""
    widget.hide()
    widget.deleteLater()


def restyle(widget: QWidget, name: str, is_set: bool) -> None:
    """Set a property that the style sheet reads, which Qt does not notice by itself."""
    if bool(widget.property(name)) != is_set:
        widget.setProperty(name, is_set)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class InputLine(QLineEdit):
    """A line that is no field of a form. Unlike a plain one, it leaves Undo to the window."""

    def __init__(self, name: str, example: str) -> None:
        super().__init__(placeholderText=example, maxLength=1_100)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        if is_for_the_window(event):
            event.ignore()
            return False
        return super().event(event)


class ShortLabel(QLabel):
    """One line that ends in … rather than pushing its neighbours aside."""

    def __init__(self, role: str = "", scale: float = 1.0, bold: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._muted = role == "muted"
        self.setFont(theme.font(scale, bold))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str) -> None:
        text = " ".join(text[:300].split())
        if text != self.text():
            self.setText(text)
            self.setToolTip(tooltip(text) if len(text) > 24 else "")

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(4 * line, line)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(theme.colors.muted if self._muted else theme.colors.text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def _filled(box: B, pieces: tuple[Piece, ...], spacing: int, margin: int) -> B:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for piece in pieces:
        content, stretch = piece if isinstance(piece, tuple) else (piece, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, QLayout):
            box.addLayout(content, stretch)
        else:
            box.addWidget(content, stretch)
    return box


def row(*pieces: Piece, spacing: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), pieces, spacing, margin)


def column(*pieces: Piece, spacing: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), pieces, spacing, margin)


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def divider() -> QFrame:
    line = QFrame()
    line.setProperty("role", "divider")
    line.setFixedHeight(1)
    return line


def card(title: str, *pieces: Piece) -> QFrame:
    return panel(column(*([heading(title)] if title else []), *pieces, margin=PAD), "card")
