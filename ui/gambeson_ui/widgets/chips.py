"""Small rounded buttons for what is on just now."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy

from gambeson_ui import theme
from gambeson_ui.theme import GAP, PAD
from gambeson_ui.widgets.keys import REMOVE_KEYS, on_keys
from gambeson_ui.widgets.pressable import Pressable

Tone = Literal["good", "bad", "plain"]
_LONGEST = 44


class _Pill(Pressable):
    def __init__(self) -> None:
        super().__init__()
        self.words = ""
        self.setFont(theme.font(0.95))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_words(self, words: str) -> None:
        words = " ".join(words[:300].split())
        words = words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"
        if words != self.words:
            self.words = words
            self.updateGeometry()
            self.update()

    def shown(self) -> str:
        return self.words

    def inks(self) -> tuple[str, str, str]:
        """The colours of the words, the ground and the edge."""
        return theme.colors.accent, theme.colors.card, theme.colors.line

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.shown()) + 2 * PAD, metrics.height() + GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, ground, edge = self.inks()
        pen = QPen(QColor(theme.colors.accent if self.underMouse() else edge), 1)
        if self.hasFocus():
            pen = QPen(QColor(theme.colors.text), 2)
        inset, radius = pen.widthF() / 2, self.height() / 2 - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen)
            painter.setBrush(QColor(ground))
            outline = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(outline, radius, radius)
            if self.hasFocus() and self.isChecked():  # the outer ring is faint on the accent
                painter.setPen(QPen(QColor(ink), 1.5))
                painter.drawRoundedRect(outline.adjusted(2, 2, -2, -2), radius - 2, radius - 2)
            painter.setPen(ink if self.isEnabled() else theme.colors.outline)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.shown())


class LinkChip(_Pill):
    """Opens something, as "+ Buff or condition" does."""

    def __init__(self, words: str, action: Callable[[], object]) -> None:
        super().__init__()
        self.show_words(words)
        self.setAccessibleName(words)
        self.clicked.connect(lambda: action())


class Chip(_Pill):
    """A switch. A click only asks: it changes when `show_state` says that it has."""

    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__()
        self.setCheckable(True)
        self.clicked.connect(lambda: action())

    def show_state(self, name: str, is_on: bool, detail: str = "") -> None:
        self.setAccessibleName(name)
        self.show_words(" · ".join(filter(None, (name, detail))))
        if is_on != self.isChecked():
            self.setChecked(is_on)
            self.updateGeometry()

    def nextCheckState(self) -> None:
        pass

    def shown(self) -> str:
        return f"✓ {self.words}" if self.isChecked() else self.words

    def inks(self) -> tuple[str, str, str]:
        colors = theme.colors
        if self.isChecked():
            return colors.on_accent, colors.accent, colors.accent
        return colors.text, colors.card, colors.outline


class RemovableChip(_Pill):
    """Its × or Delete removes it, and so does Space. A click on its words opens it."""

    def __init__(self, remove: Callable[[], object], open_: Callable[[], object]) -> None:
        super().__init__()
        self._tone: Tone = "plain"
        self._remove, self._open = remove, open_
        self._is_on_words = False
        self.clicked.connect(self._act)
        on_keys(self, REMOVE_KEYS, remove)
        on_keys(self, ("Return", "Enter"), open_)

    def show_state(self, name: str, detail: str = "", tone: Tone = "plain") -> None:
        self._tone = tone
        self.setAccessibleName(f"End {name}")
        self.setAccessibleDescription(detail)
        self.show_words(" · ".join(filter(None, (name, detail))))
        self.update()

    def shown(self) -> str:
        return f"{self.words}  ×"

    def inks(self) -> tuple[str, str, str]:
        colors = theme.colors
        ink, ground = {
            "good": (colors.good, colors.good_wash),
            "bad": (colors.bad, colors.bad_wash),
            "plain": (colors.accent, colors.wash),
        }[self._tone]
        return ink, ground, ground

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_on_words = event.position().x() < self.width() - self.height()
        super().mouseReleaseEvent(event)
        self._is_on_words = False

    def _act(self) -> None:
        (self._open if self._is_on_words else self._remove)()
