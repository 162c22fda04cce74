"""Data that ships with the app."""

import json
from pathlib import Path
from typing import Any
from zlib import crc32

EXAMPLES = Path(__file__).parent / "examples"
ICONS = Path(__file__).parent / "icons"
CATALOGS = Path(__file__).parent / "catalogs"


def _catalog_files(game: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((CATALOGS / game).glob("*.json"))}


def catalog_section(game: str, section: str) -> list[dict[str, Any]]:
    path = _catalog_files(game).get(section)
    return json.loads(path.read_bytes()) if path else []


def catalog_revision(game: str) -> str:
    """A digest of all of a game's catalog; empty if it has none."""
    data = b"".join(path.read_bytes() for path in _catalog_files(game).values())
    return f"{crc32(data):08x}" if data else ""
