"""A banner with something to do about it. It stays until it is dealt with or dismissed."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton

from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import button, discard, label, row

Actions = Mapping[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self, place: QBoxLayout) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = label(role="warning", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._buttons: list[QPushButton] = []
        self._row = row((self.message, 1), button("Dismiss", self.hide, "quiet"))
        self._row.setContentsMargins(PAD, TIGHT, TIGHT, TIGHT)
        self.setLayout(self._row)
        place.addWidget(self)

    def say(self, text: str, actions: Actions) -> None:
        self.message.setText(text)
        for old in self._buttons:
            discard(old)
        self._buttons = [button(name, action) for name, action in actions.items()]
        for place, each in enumerate(self._buttons, 1):
            self._row.insertWidget(place, each)
        self.show()
