"""A character's portrait: reading one from a file, and from a character. It needs no widget."""

from base64 import b64decode, b64encode
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from gambeson_rules.character.portrait import MAX_PIXELS
from gambeson_rules.errors import RulesError

_PHOTOS = (b"png", b"jpeg", b"gif", b"bmp", b"webp")
_MOST_FOREIGN_PIXELS = 25_000_000
FIT = Qt.AspectRatioMode.KeepAspectRatio
SMOOTH = Qt.TransformationMode.SmoothTransformation


def portrait_from(path: Path) -> str:
    try:
        return _stored(QImageReader(str(path)))
    except RulesError as error:
        raise RulesError(f"{path.name} {error.cause}") from None


def portrait_of(picture: bytes) -> str:
    """It is a stranger's. A drawing such as an SVG could pull in other files, so none is read."""
    buffer = QBuffer()
    buffer.setData(picture)
    reader = QImageReader(buffer)
    if bytes(reader.format().data()) not in _PHOTOS:
        raise RulesError("could not be read as a PNG, JPEG, GIF, BMP or WebP picture")
    if reader.size().width() * reader.size().height() > _MOST_FOREIGN_PIXELS:
        raise RulesError(f"has more than the limit of {_MOST_FOREIGN_PIXELS:,} pixels")
    return _stored(reader)


def _stored(reader: QImageReader) -> str:
    """Shrunk to the limit and stored as a JPEG, since it is written at every save."""
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if (image := reader.read()).isNull():
        raise RulesError(f"could not be read as a picture: {reader.errorString().lower()}")
    if max(image.width(), image.height()) > MAX_PIXELS:
        image = image.scaled(MAX_PIXELS, MAX_PIXELS, FIT, SMOOTH)
    opaque = QImage(image.size(), QImage.Format.Format_RGB32)
    opaque.fill(Qt.GlobalColor.white)
    with QPainter(opaque) as painter:
        painter.drawImage(0, 0, image)
    buffer = QBuffer()
    opaque.save(buffer, "JPEG", 88)  # type: ignore[call-overload]
    return b64encode(buffer.data().data()).decode()


def portrait_image(stored: str) -> QImage:
    return QImage.fromData(b64decode(stored))
