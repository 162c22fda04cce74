"""Lays the packs out so that a one-word fix is a one-line diff, and indexes and digests them.

`--check` only reports.
"""

import json
import sys
from pathlib import Path
from typing import Any
from zlib import crc32

from gambeson_resources import DIGESTS, INDEX, MANIFEST, PACKS
from gambeson_rules.catalog.packs import HEADING

WIDTH = 120
_FIRST = ("id", "grant", "name", "aliases", "kind", "level", "summary")
_LAST = ("effects", "features", "levels")


def laid_out(value: Any, indent: int = 0, lead: int = 0) -> str:
    """What fits on a line stays there; but each field of an entry has a line of its own."""
    flat = json.dumps(value, ensure_ascii=False)
    is_entry = isinstance(value, dict) and "summary" in value
    if not isinstance(value, dict | list) or not (is_entry or indent + lead + len(flat) > WIDTH):
        return flat
    inner, margin = indent + 2, " " * indent
    if isinstance(value, dict):
        if "target" in value and len(flat) < 2 * WIDTH:
            return flat
        names = sorted(value, key=_rank)
        lines = [f'"{name}": {laid_out(value[name], inner, len(name) + 4)}' for name in names]
    else:
        lines = [laid_out(each, inner) for each in value]
    body = ",\n".join(" " * inner + line for line in lines)
    return f"{{\n{body}\n{margin}}}" if isinstance(value, dict) else f"[\n{body}\n{margin}]"


def _rank(name: str) -> int:
    if name in _FIRST:
        return _FIRST.index(name) - len(_FIRST)
    return 1 + _LAST.index(name) if name in _LAST else 0


def _digests(texts: dict[str, str]) -> str:
    """A start reads this in place of hundreds of files, to tell whether the catalog has changed."""
    return "".join(f"{name} {crc32(texts[name].encode()):08x}\n" for name in sorted(texts))


def _index(folder: Path, texts: dict[str, str]) -> dict[Path, str]:
    """With this, only the files of the entries that are used need to be read."""
    index = dict.fromkeys(folder.glob("*.jsonl"), "")
    for file in (each for each in texts if each != MANIFEST):
        path = folder / f"{file.partition('/')[0].removesuffix('.json')}.jsonl"
        for entry in json.loads(texts[file]):
            heading = {name: entry[name] for name in HEADING if name in entry} | {"file": file}
            index[path] = index.get(path, "") + json.dumps(heading, ensure_ascii=False) + "\n"
    return index


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def untidy() -> dict[Path, str]:
    """The files that are not as they should be, each with its proper text."""
    paths = sorted(PACKS.rglob("*.json"))
    proper = {path: laid_out(json.loads(_text_of(path)), lead=WIDTH) + "\n" for path in paths}
    for pack in (path.parent for path in paths if path.name == MANIFEST):
        own = {p.relative_to(pack).as_posix(): proper[p] for p in paths if pack in p.parents}
        proper |= {pack / DIGESTS: _digests(own)} | _index(pack / INDEX, own)
    return {path: text for path, text in proper.items() if text != _text_of(path)}


if __name__ == "__main__":
    for path, text in untidy().items():
        if "--check" in sys.argv:
            sys.exit(f"{path} is out of date or not laid out: run `python run.py packs`")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
