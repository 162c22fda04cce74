"""Data that ships with the app."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic_core import from_json

EXAMPLES = Path(__file__).parent / "examples"
ICONS = Path(__file__).parent / "icons"
PACKS = Path(__file__).parent / "packs"
MANIFEST = "pack.json"
DIGESTS = "digests.txt"
"""In each pack: a line for each of its files, which `python run.py packs` writes."""
INDEX = "index"
"""In each pack: a file for each section, with a line for each entry. It is written likewise."""


def pack_manifests() -> dict[str, dict[str, Any]]:
    paths = sorted(PACKS.glob(f"*/{MANIFEST}"))
    return {path.parent.name: from_json(path.read_bytes()) for path in paths}


def pack_headings(pack: str, section: str) -> list[dict[str, Any]]:
    """What each entry of the section is found by, and the file that has the rest of it."""
    path = PACKS.joinpath(pack, INDEX, f"{section}.jsonl")
    lines = path.read_bytes().splitlines() if path.exists() else []
    headings: list[dict[str, Any]] = from_json(b"[%b]" % b",".join(lines))
    return headings


def pack_entry(pack: str, heading: dict[str, Any]) -> dict[str, Any]:
    return _entries_in(pack, heading["file"])[heading["id"]]


@cache
def _entries_in(pack: str, file: str) -> dict[str, dict[str, Any]]:
    return {each["id"]: each for each in from_json(PACKS.joinpath(pack, file).read_bytes())}


def revision_of(packs: Iterable[str]) -> str:
    """A digest of all that these packs hold; empty if there are none."""
    digest = 0
    for pack in packs:
        digest = crc32((PACKS / pack / DIGESTS).read_text(encoding="utf-8").encode(), digest)
    return f"{digest:08x}" if digest else ""
