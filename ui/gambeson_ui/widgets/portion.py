"""The first part of a list that gets a widget a member; a file may hold thousands."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from gambeson_ui.widgets.basics import button
from gambeson_ui.widgets.instalments import Instalments
from gambeson_ui.widgets.later import Later

T = TypeVar("T")
STEP = 100


class Portion:
    """Put `place` in the layout, under the list."""

    def __init__(self, refresh: Callable[[], None], at_first: int = STEP) -> None:
        self._count = at_first
        self._ready = sys.maxsize
        """Fewer than the count while the list is coming in."""
        self._wanted = 0
        self._refresh = refresh
        self._button = Later(lambda: button("Show more", self._grow, "quiet"))
        self.place = self._button.place

    def of(self, members: Sequence[T]) -> Sequence[T]:
        self._button.show_if(len(members) > self._count)
        self._wanted = min(len(members), self._count)
        return members[: min(self._count, self._ready)]

    def come_in_lots(self, size: int, owner: QObject) -> None:
        """For a list that starts out of sight: the first paint waits for only its first lot."""
        self._ready = size
        # Making the rest of the window would use up a pause that began now.
        QTimer.singleShot(0, owner, lambda: Instalments(owner).begin(self._lots(size)))

    def _lots(self, size: int) -> Iterator[None]:
        while self._ready < self._wanted:
            self._ready += size
            self._refresh()
            yield
        self._ready = sys.maxsize

    def _grow(self) -> None:
        self._count += STEP
        self._refresh()
