"""Shortcuts, and which keys a field leaves to the window."""

import sys
from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QWidget,
)

Keys = tuple[QKeySequence.StandardKey | str, ...]
UNDO_KEYS: Keys = (QKeySequence.StandardKey.Undo,)
REDO_KEYS: Keys = (QKeySequence.StandardKey.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
REMOVE_KEYS: Keys = (QKeySequence.StandardKey.Delete, *["Backspace"] * (sys.platform == "darwin"))
"""A Mac's delete key is the one that Qt calls Backspace."""


def sequences(keys: Keys) -> list[QKeySequence]:
    """Without repeats: Qt takes a sequence that is bound twice as ambiguous, and does nothing."""
    found = [[QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys]
    return list({each.toString(): each for bindings in found for each in bindings}.values())


def on_keys(widget: QWidget, keys: Keys, action: Callable[[], object]) -> None:
    """While the focus is on `widget` or inside it."""
    shortcut = QtGui.QShortcut(QKeySequence(), widget, action)
    shortcut.setKeys(sequences(keys))
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)


def is_for_the_window(event: QEvent) -> bool:
    """Undo and redo; and our shortcuts that X11 would take to edit or erase a line."""
    if not isinstance(event, QKeyEvent):
        return False
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
    ours = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K, Qt.Key.Key_U)
    with_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
    return any(map(event.matches, keys)) or (with_control and event.key() in ours)
