"""A message that does not stop the player."""

from PySide6.QtWidgets import QFrame

from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.basics import button, label, row, sentence


class Banner(QFrame):
    def __init__(self, dismissable: bool = True) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = label(role="warning", wrap=True)
        self.setLayout(layout := row((self.message, 1)))
        layout.setContentsMargins(PAD, *([TIGHT] * 3 if dismissable else (GAP, PAD, GAP)))
        if dismissable:
            layout.addWidget(button("Dismiss", self.clear, "quiet"))
        self.hide()

    def say(self, text: str) -> None:
        """Empty text takes the banner away."""
        if sentence(text) != self.message.text():
            self.message.setText(sentence(text))
            self.setVisible(bool(text))

    def clear(self) -> None:
        self.say("")
