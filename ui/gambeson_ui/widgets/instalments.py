"""Long work in short steps, between which the window paints and answers the player."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_TIME_TO_PAINT_MS = 30


class Instalments(QTimer):
    """Its work is a generator that yields after each step. It is active until that ends."""

    def __init__(self, parent: QObject, pause_ms: int = _TIME_TO_PAINT_MS) -> None:
        super().__init__(parent, singleShot=True, interval=pause_ms)
        self._work: Iterator[None] = iter(())
        self.timeout.connect(self.step)

    def begin(self, work: Iterator[None]) -> None:
        """What is left of any earlier work is dropped."""
        self._work = work
        self.start()

    def step(self) -> None:
        self.stop()  # so that a fault ends the work, and is reported once
        for _ in self._work:
            self.start()
            return
