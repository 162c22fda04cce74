"""A portrait is PNG or JPEG in base 64. Its size is read from its header, without decoding it."""

import struct
from binascii import a2b_base64
from functools import lru_cache

from gambeson_rules.errors import RulesError

MAX_PIXELS = 1_024
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@lru_cache(maxsize=8)
def checked_portrait(text: str) -> str:
    try:
        sides = _sides(a2b_base64(text)) if text else (0, 0)
    except (ValueError, struct.error):
        raise RulesError("needs a PNG or JPEG image in base 64") from None
    if max(sides) > MAX_PIXELS:
        raise RulesError(f"is larger than the limit of {MAX_PIXELS:,} pixels a side")
    return text


def _sides(image: bytes) -> tuple[int, ...]:
    if image.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", image, 16)
    place = 2
    for _ in range(1_000 if image.startswith(b"\xff\xd8") else 0):
        marker, length = struct.unpack_from(">xBH", image, place)
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", image, place + 5)
        place += 2 + length
    raise ValueError
