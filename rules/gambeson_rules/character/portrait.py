"""A portrait is PNG or JPEG in base 64. Its size is read from its header, without decoding it."""

import struct
from binascii import a2b_base64
from collections.abc import Iterator
from functools import lru_cache

from gambeson_rules.errors import RulesError

MAX_PIXELS = 1_024
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SCAN, _JPEG_END = 0xDA, b"\xff\xd9"
_JPEG_REMARKS = {*range(0xE1, 0xF0), 0xFE}
"""These parts say such things as where a photo was taken, and which way is up."""
_MOST_BYTES_AS_IT_IS = 300_000


@lru_cache(maxsize=8)
def checked_portrait(text: str) -> str:
    try:
        sides = _sides(a2b_base64(text)) if text else (0, 0)
    except (ValueError, struct.error):
        raise RulesError("needs a PNG or JPEG image in base 64") from None
    if max(sides) > MAX_PIXELS:
        raise RulesError(f"is larger than the limit of {MAX_PIXELS:,} pixels a side")
    return text


def is_fit_as_it_is(image: bytes) -> bool:
    """Whether it is a whole, small JPEG and nothing more, which encoding again would only blur."""
    if len(image) > _MOST_BYTES_AS_IT_IS or not image.endswith(_JPEG_END):
        return False
    try:
        markers = {marker for marker, _ in _jpeg_parts(image)}
        is_plain = _JPEG_SCAN in markers and markers.isdisjoint(_JPEG_REMARKS)
        return is_plain and max(_sides(image)) <= MAX_PIXELS
    except (ValueError, struct.error):
        return False


def _sides(image: bytes) -> tuple[int, ...]:
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", image, 16)
    for marker, place in _jpeg_parts(image):
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", image, place + 5)
    raise ValueError


def _jpeg_parts(image: bytes) -> Iterator[tuple[int, int]]:
    """Yields the marker and the place of each part, as far as the pixels."""
    place = 2
    for _ in range(1_000 if image.startswith(b"\xff\xd8") else 0):
        marker, length = struct.unpack_from(">xBH", image, place)
        yield marker, place
        if marker == _JPEG_SCAN:
            return
        place += 2 + length
