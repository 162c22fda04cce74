"""A message that does not stop the player."""

from PySide6.QtWidgets import QFrame, QLabel

from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.basics import button, label, row, sentence


class Banner(QFrame):
    def __init__(self, dismissable: bool = True) -> None:
        super().__init__()
        self.text = ""
        self._dismissable = dismissable
        self._message: QLabel | None = None
        self.setProperty("role", "banner")
        self.hide()

    def say(self, text: str) -> None:
        """Empty text takes the banner away."""
        if sentence(text) != self.text:
            self.text = sentence(text)
            self._message = self._message or self._fill()
            self._message.setText(self.text)
            self.setVisible(bool(text))

    def clear(self) -> None:
        self.say("")

    def _fill(self) -> QLabel:
        self.setLayout(layout := row((message := label(role="warning", wrap=True), 1)))
        layout.setContentsMargins(PAD, *([TIGHT] * 3 if self._dismissable else (GAP, PAD, GAP)))
        if self._dismissable:
            layout.addWidget(button("Dismiss", self.clear, "quiet"))
        return message
