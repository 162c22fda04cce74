"""Colours, spacing and type. Light or dark follows the system unless the player picks one."""

from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gambeson_resources import ICONS

_LINES_ACROSS, _LINES_DOWN = 100, 56
"""A roomy sheet, in lines of text."""

TIGHT, GAP, PAD, WIDE = 4, 8, 12, 16
SCHEMES = {"": "Follow the System", "light": "Light", "dark": "Dark"}


class Colors(NamedTuple):
    scheme: str
    window: str
    card: str
    field: str
    line: str
    outline: str
    text: str
    muted: str
    accent: str
    on_accent: str
    wash: str
    good: str
    good_wash: str
    bad: str
    bad_wash: str
    warning: str
    warning_wash: str


LIGHT = Colors(
    scheme="light",
    window="#f3f0e9",
    card="#fffefb",
    field="#ffffff",
    line="#e0dbcf",
    outline="#857f72",
    text="#22211e",
    muted="#66625a",
    accent="#1d5f7a",
    on_accent="#ffffff",
    wash="#e2eef2",
    good="#1f6b3a",
    good_wash="#e1f0e4",
    bad="#b3261e",
    bad_wash="#fae4e0",
    warning="#7d4f00",
    warning_wash="#fcefcf",
)
DARK = Colors(
    scheme="dark",
    window="#17191b",
    card="#212427",
    field="#191b1e",
    line="#33373b",
    outline="#7b8289",
    text="#ebe8e1",
    muted="#a7a49c",
    accent="#74bfdc",
    on_accent="#10222b",
    wash="#243842",
    good="#7fd29b",
    good_wash="#1f3527",
    bad="#ff9187",
    bad_wash="#402422",
    warning="#f0c674",
    warning_wash="#3a3019",
)

colors = LIGHT
"""The colours in use. Read it as `theme.colors` at painting time."""


def choose_colors(scheme: str) -> None:
    """`scheme` is one of `SCHEMES`."""
    global colors
    if not scheme and _wants_high_contrast():
        colors = _system_colors()
        return
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colors = DARK if scheme == "dark" or (scheme != "light" and system_is_dark) else LIGHT
    QApplication.setPalette(_palette())


def _system_colors() -> Colors:
    """In High Contrast the player has chosen each colour, so ours must not replace them."""
    QApplication.setPalette(QPalette())  # with none of its own, the application has the system's
    system = QApplication.palette()
    paper, ink = system.window().color(), system.windowText().color().name()
    return Colors(
        scheme="dark" if paper.lightnessF() < 0.5 else "light",
        **dict.fromkeys(
            ("window", "card", "wash", "good_wash", "bad_wash", "warning_wash"), paper.name()
        ),
        **dict.fromkeys(("line", "outline", "text", "muted", "good", "bad", "warning"), ink),
        field=system.base().color().name(),
        accent=system.highlight().color().name(),
        on_accent=system.highlightedText().color().name(),
    )


def _wants_high_contrast() -> bool:
    hints = QApplication.styleHints()  # PySide drops what it returns along with this name
    return hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast


def enlargement(screen: QSize, line: int) -> float:
    """How much to enlarge text of this line height, so that a sheet fills a large screen.

    Text that the player has already made large is left as it is.
    """
    room = min(screen.width() / _LINES_ACROSS, screen.height() / _LINES_DOWN) / line
    return min(room, 1.5) if room >= 1.3 else 1.0


def fit_text_to_screen() -> None:
    line = QFontMetrics(QApplication.font()).height()
    if (scale := enlargement(QApplication.primaryScreen().availableSize(), line)) > 1:
        QApplication.setFont(font(scale))


def dress(window: QWidget) -> None:
    """Under an application's style sheet, Qt restyles a widget and all in it at every reparenting.

    Under a window's, a page that is built apart pays once, as it goes in.
    """
    template = Template(Path(__file__).with_name("theme.qss").read_text(encoding="utf-8"))
    box = _box_side()
    sizes = {"box": box, "inner_box": box - 2, "arrow_room": arrow_room()}
    sheet = template.substitute(colors._asdict() | sizes, icons=ICONS.as_posix())
    if sheet != window.styleSheet():
        window.setStyleSheet(sheet)


def arrow_room() -> int:
    """How much of a drop-down's width its arrow takes."""
    return _box_side() + GAP


def _box_side() -> int:
    """Tick boxes and arrows grow with the text."""
    return max(14, round(font().pointSizeF() * 1.4))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.card), QColor(colors.window))
    for color, roles in (
        (colors.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.field, (role.Base, role.ToolTipBase)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Accent, role.Link)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    return palette


@cache
def font(scale: float = 1.0, bold: bool = False) -> QFont:
    """The system's font, so that the player's text size carries through."""
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return scaled


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(ICONS / f"{name}.svg"))
