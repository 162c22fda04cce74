"""XML and zip files from strangers. Each limit is tested before the work that it guards."""

import re
import zlib
from collections.abc import Iterable
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files import MAX_BYTES

MAX_TAGS = 1_000_000
MAX_ATTRIBUTES = 2_000_000
MAX_ATTRIBUTES_OF_A_TAG = 1_000
MAX_MEMBERS = 5_000
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_DECLARED_OTHERWISE = re.compile(rb'(?i)<\?xml[^>]{0,60}encoding="(?!utf-8)')
_LONG_NAMESPACE = re.compile(rb"""xmlns(?<=\sxmlns)[^\s=]*+\s*+=\s*+(?:"[^"]{100}|'[^']{100})""")
"""The parser would copy it into the name of every element."""
_CROWDED_TAG = re.compile(
    rb"""<[^\s<>!?]++(?:\s++[^\s<>=]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')){%d}"""
    % (MAX_ATTRIBUTES_OF_A_TAG + 1)
)
_MEMBER = b"PK\x01\x02"
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, OSError)
_TOO_LARGE = "unpacked, the file is larger than the limit of 50 MB"


def check_markup(documents: Iterable[bytes]) -> None:
    tags = attributes = 0
    for each in documents:
        tags, attributes = tags + each.count(b"<"), attributes + each.count(b"=")
    if tags > MAX_TAGS:
        raise RulesError(f"its XML has more than the limit of {MAX_TAGS:,} tags")
    if attributes > MAX_ATTRIBUTES:
        raise RulesError(f"its XML has more than the limit of {MAX_ATTRIBUTES:,} attributes")


def parsed(document: bytes) -> Element:
    check_markup([document])
    document = document.lstrip().translate(None, _CONTROLS)
    if not _DECLARED_OTHERWISE.match(document):  # text that was pasted in may have stray bytes
        document = document.decode(errors="replace").encode()
    if _LONG_NAMESPACE.search(document):
        raise RulesError("its XML has a namespace that is longer than the limit of 99 characters")
    if _CROWDED_TAG.search(document):
        limit = f"{MAX_ATTRIBUTES_OF_A_TAG:,} attributes"
        raise RulesError(f"its XML has a tag with more than the limit of {limit}")
    try:
        return _guarded(document) if b"<!DOCTYPE" in document else fromstring(document)
    except DefusedXmlException:
        raise RulesError("XML that declares entities or a document type is refused") from None
    except ParseError as error:
        raise RulesError(f"its XML is damaged at line {error.position[0]}") from None
    except (LookupError, ValueError):
        raise RulesError("its XML names an encoding that cannot be read") from None


def _guarded(document: bytes) -> Element:
    """Only a document type can declare entities. This parser refuses one, but is far slower."""
    from defusedxml import ElementTree

    return ElementTree.fromstring(document, forbid_dtd=True)


class Archive:
    """A zip that is only ever read into memory."""

    def __init__(self, data: bytes) -> None:
        if data.count(_MEMBER) > MAX_MEMBERS:
            raise RulesError(f"the zip holds more than the limit of {MAX_MEMBERS:,} files")
        try:
            self._zip = ZipFile(BytesIO(data))
        except _DAMAGE:
            raise RulesError("the zip is damaged, or was not saved whole") from None
        self._members = {_plain(each.filename): each for each in self._zip.infolist()}
        if sum(each.file_size for each in self._zip.infolist()) > MAX_BYTES:
            raise RulesError(_TOO_LARGE)
        self._room = MAX_BYTES
        """It also runs out if one member is asked for again and again."""

    def read(self, name: str) -> bytes:
        """Empty if there is no such member."""
        if (member := self._members.get(_plain(name))) is None:
            return b""
        self._room -= member.file_size
        if self._room < 0:
            raise RulesError(_TOO_LARGE)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without a bound
            raise RulesError("the zip is packed in a way that Hero Lab does not use")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size)
        except _DAMAGE:
            raise RulesError("the zip is damaged, or locked with a password") from None


def _plain(name: str) -> bytes:
    """A zip does not always say how the accents in its names are encoded."""
    return name.replace("\\", "/").encode("ascii", errors="ignore")
