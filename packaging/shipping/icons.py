"""The app's icon in each system's format, drawn from the one SVG."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QImageReader

from shipping.product import ROOT

DRAWING = ROOT / "resources" / "gambeson_resources" / "icons" / "gambeson.svg"
SIDES = {
    ".ico": (256, 128, 64, 48, 32, 24, 16),
    ".icns": (1024, 512, 256, 128, 64, 32),
}


def write_icon(path: Path) -> Path:
    """The ending of `path` picks the format. Each size is drawn afresh, to keep it sharp."""
    largest, *rest = images = [_drawn(side) for side in SIDES[path.suffix]]
    largest.save(path, sizes=[image.size for image in images], append_images=rest)
    return path


def _drawn(side: int) -> Image.Image:
    reader = QImageReader(str(DRAWING))
    reader.setScaledSize(QSize(side, side))
    image = reader.read().convertToFormat(QImage.Format.Format_RGBA8888)
    if image.isNull():
        raise OSError(f"{DRAWING}: {reader.errorString()}")
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()))
