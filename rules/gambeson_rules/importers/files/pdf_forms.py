"""The filled-in boxes of a PDF. They are read from its pages, since it may have no form."""

import logging
import re
import zlib
from collections.abc import Iterator
from io import BufferedReader, BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

from pypdf import PdfReader, apply_configuration
from pypdf.errors import LimitReachedError
from pypdf.generic import IndirectObject, NullObject, PdfObject, StreamObject

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files import MAX_BYTES
from gambeson_rules.importers.files.values import without_addresses

_MOST_WORK = 3_500_000
"""In bytes that are parsed."""
_BUFFER, _A_LOOK_UP = 512, 20
_MOST_TABLE_BYTES = 2_000_000
_LARGEST_STREAM = 1_000_000
"""Only tables of objects are unpacked, and never pictures or fonts."""
_MOST_OBJECTS = 50_000
_STREAM = re.compile(rb"stream\r?\n(?<!endstream\n)(?<!endstream\r\n)")
_TABLE = re.compile(rb"/XRef|/ObjStm")
_HEAD = 500
_OBJECT = re.compile(rb"\s*+(\d{1,9}) 0 obj\s*+<<")
_MAY_HOLD_A_VALUE = re.compile(rb"/V\b|/Parent|/[^\s/#]{0,6}#")
"""A name can also be spelled in code, as /#56 is."""
_MOST_PAGES = 100
_LONGEST = 20_000
_DAMAGED = "the PDF is damaged or locked, and cannot be read"
_TOO_LARGE = "the PDF holds more than the limit for a character sheet"


class Box(NamedTuple):
    name: str
    text: str
    page: int
    top: float


class _Spent(BaseException):
    """Not an `Exception`, which pypdf would take for a flaw in the file and read on."""


class _Metered(BytesIO):
    work = 0

    def charge(self, amount: int) -> None:
        self.work += amount
        if self.work > _MOST_WORK:
            raise _Spent

    def readinto(self, buffer: Any, /) -> int:
        """Whatever is longer than a buffer is a stream, which is not parsed."""
        self.charge(min(len(buffer), _BUFFER))
        return super().readinto(buffer)


class _Reader(PdfReader):
    """It pays for each table of objects that it unpacks."""

    def __init__(self, data: bytes) -> None:
        self._file = _Metered(data)
        self._blank = set(_blank_widgets(data))
        self._unpacked: set[int] = set()
        super().__init__(BufferedReader(self._file, _BUFFER))

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        self._file.charge(_A_LOOK_UP)
        found = super().get_object(indirect_reference)
        is_a_table = isinstance(found, StreamObject) and "/First" in found
        if is_a_table and isinstance(found, StreamObject) and id(found) not in self._unpacked:
            self._unpacked.add(id(found))
            self._file.charge(len(found.get_data()))
        return found

    def widget(self, annotation: PdfObject) -> PdfObject | None:
        """Most boxes of a sheet are blank, and parsing those would be most of the work."""
        if isinstance(annotation, IndirectObject) and annotation.idnum in self._blank:
            self._file.charge(_A_LOOK_UP)
            return None
        return annotation.get_object()


def _blank_widgets(data: bytes) -> Iterator[int]:
    """Yields the object number of each empty box. A later save may fill one, so then none."""
    for each in data.split(b"endobj") if data.count(b"%%EOF") == 1 else ():
        is_widget = b"/Widget" in each and each.rstrip().endswith(b">>")
        if is_widget and not _MAY_HOLD_A_VALUE.search(each) and (found := _OBJECT.match(each)):
            yield int(found[1])


def boxes_of(data: bytes) -> list[Box]:
    """Those that hold something, in the file's order."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it tells of each flaw that it mends
    if b"%%EOF" not in data[-_LARGEST_STREAM:]:  # pypdf would search it all, slowly
        raise RulesError(_DAMAGED)
    _check_sizes(data)
    kinds = ("zlib", "lzw", "run_length", "brotli", "ascii85")
    limits: dict[str, Any] = {f"{kind}_maximum_output_length": _LARGEST_STREAM for kind in kinds}
    try:
        with apply_configuration(**limits, page_tree_maximum_entries=_MOST_PAGES * 2):
            return list(_boxes(_Reader(data)))
    except (_Spent, LimitReachedError):
        raise RulesError(_TOO_LARGE) from None
    except Exception:  # pypdf documents that a broken file can raise any kind
        raise RulesError(_DAMAGED) from None


def _check_sizes(data: bytes) -> None:
    """pypdf limits each stream, but not all of them together."""
    if max(data.count(b"obj"), data.count(b"stream")) > 2 * _MOST_OBJECTS:
        raise RulesError(_TOO_LARGE)
    room, for_tables, whole = MAX_BYTES, _MOST_TABLE_BYTES, memoryview(data)
    starts = [found.end() for found in _STREAM.finditer(data)]
    for start, end in pairwise([*starts, len(data)]):
        head = data[max(0, start - _HEAD) : start].rpartition(b"endobj")[2]
        packed = whole[start:end]
        try:
            size = len(zlib.decompressobj().decompress(packed, room + 1))
        except zlib.error:
            size = len(packed)
        room, for_tables = room - size, for_tables - size * bool(_TABLE.search(head))
        if room < 0:
            raise RulesError("the PDF unpacks to more than the limit of 50 MB")
        if for_tables < 0:
            raise RulesError(_TOO_LARGE)


def _boxes(reader: _Reader) -> Iterator[Box]:
    for number, page in enumerate(reader.pages):
        for each in page.annotations or ():
            widget = reader.widget(each)
            if not isinstance(widget, dict):
                continue
            field = widget if "/T" in widget or "/Parent" not in widget else widget["/Parent"]
            name, value = (field.get(n, NullObject()).get_object() for n in ("/T", "/V"))
            if (
                isinstance(name, str)
                and isinstance(value, str)
                and value.strip() not in ("", "/Off")
            ):
                top = float(max(widget["/Rect"][1::2])) if "/Rect" in widget else 0
                text = without_addresses(value[:_LONGEST].encode(errors="replace").decode())
                yield Box(name[:100], text.replace("\r\n", "\n").replace("\r", "\n"), number, top)
