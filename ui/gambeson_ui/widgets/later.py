"""A place for a widget that most evenings never need."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gambeson_ui.widgets.following import fill_unseen

W = TypeVar("W", bound=QWidget)


class Later(Generic[W]):
    """Put `place` in a layout; it takes no room, and start-up no time, until `get` is called."""

    def __init__(self, make: Callable[[], W]) -> None:
        self.place = QVBoxLayout()
        self.widget: W | None = None
        self._make = make

    def get(self) -> W:
        if self.widget is None:
            self.widget = self._make()
            fill_unseen(self.widget)
            self.place.addWidget(self.widget)
        return self.widget

    def show_if(self, wanted: object) -> None:
        if wanted or self.widget:
            self.get().setVisible(bool(wanted))
