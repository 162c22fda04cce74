"""Lays the packs out so that a one-word fix is a one-line diff, and indexes and digests them.

`--check` only reports.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from zlib import crc32

from gambeson_resources import DIGESTS, INDEX, MANIFEST, PACKS
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.packs import HEADING, MARKED, Manifest, Record, packs_of
from gambeson_rules.catalog.sections import ADDABLE
from gambeson_rules.character.entry import Source
from gambeson_rules.errors import RulesError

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


def _indexes(packs: dict[str, dict[str, str]]) -> dict[Path, str]:
    """With these, only the files of the entries that are used need to be read."""
    sections: dict[tuple[str, str], list[Record]] = defaultdict(list)
    entries: dict[int, Record] = {}  # by the identity of their headings
    for pack, texts in packs.items():
        for file in (each for each in texts if each != MANIFEST):
            for entry in json.loads(texts[file]):
                heading = {name: entry[name] for name in HEADING if name in entry}
                heading |= {name: True for name in MARKED if name in entry} | {"file": file}
                sections[pack, file.partition("/")[0].removesuffix(".json")].append(heading)
                entries[id(heading)] = entry
    manifests = {pack: Manifest(**json.loads(texts[MANIFEST])) for pack, texts in packs.items()}
    _add_digests(
        Catalog(packs_of(game, manifests, lambda *at: sections[at], lambda _, e: entries[id(e)]))
        for game in {each.game for each in manifests.values() if each.game}
    )
    return dict.fromkeys(PACKS.glob(f"*/{INDEX}/*.jsonl"), "") | {
        PACKS / pack / INDEX / f"{section}.jsonl": "".join(map(_line_of, headings))
        for (pack, section), headings in sections.items()
    }


def _add_digests(catalogs: Iterable[Catalog]) -> None:
    """A copy that has its entry's digest is up to date, so the entry need not be read.

    The digest is left blank if two games that share the entry make different copies of it.
    """
    for listing in (each for catalog in catalogs for each in catalog.listings(*ADDABLE)):
        with suppress(RulesError):  # the tests tell what is wrong with it
            digest = cast(Source, listing.entry.source).digest
            if listing.heading.setdefault("digest", digest) != digest:
                listing.heading["digest"] = ""


def _line_of(heading: Record) -> str:
    return json.dumps(heading, ensure_ascii=False) + "\n"


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def untidy() -> dict[Path, str]:
    """The files that are not as they should be, each with its proper text."""
    paths = sorted(PACKS.rglob("*.json"))
    proper = {path: laid_out(json.loads(_text_of(path)), lead=WIDTH) + "\n" for path in paths}
    packs = {
        pack.name: {p.relative_to(pack).as_posix(): proper[p] for p in paths if pack in p.parents}
        for pack in (path.parent for path in paths if path.name == MANIFEST)
    }
    proper |= {PACKS / pack / DIGESTS: _digests(texts) for pack, texts in packs.items()}
    proper |= _indexes(packs)
    return {path: text for path, text in proper.items() if text != _text_of(path)}


if __name__ == "__main__":
    for path, text in untidy().items():
        if "--check" in sys.argv:
            sys.exit(f"{path} is out of date or not laid out: run `python run.py packs`")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
