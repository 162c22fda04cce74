"""A character's portrait, shown in a square."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from gambeson_ui.widgets.portrait import FIT, SMOOTH, portrait_image


class Portrait(QLabel):
    def __init__(self, side: int) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Portrait")
        self.setFixedSize(side, side)
        self._stored = ""

    def show_portrait(self, stored: str) -> None:
        if stored != self._stored:
            self._stored, ratio = stored, self.devicePixelRatio()
            image = portrait_image(stored)
            if not image.isNull():
                image = image.scaled(QSize(self.size() * ratio), FIT, SMOOTH)
                image.setDevicePixelRatio(ratio)
            self.setPixmap(QPixmap.fromImage(image))
        self.setVisible(bool(stored))
