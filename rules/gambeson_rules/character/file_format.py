"""A character as the bytes of a `.gambeson` file, and back."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

from gambeson_rules.character.character import FORMAT, Character
from gambeson_rules.character.editing import validated, value_at
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.migrations import migrated
from gambeson_rules.character.migrations.plain_json import Json, spelled
from gambeson_rules.character.migrations.restamping import restamped
from gambeson_rules.character.remembering import remembered
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, quoted

SUFFIX = ".gambeson"
LIBRARY_SUFFIX = ".gambeson-library"
MAX_BYTES = 20 * 2**20
MAX_OBJECTS = 100_000
MAX_VALUES = 1_000_000
MAX_FORMULA_TEXT = 1_000_000
_FORMULA = (
    rb'"(?:value|when|damage|versatile|uses|count|amount|most|roll|duration|afterwards.rounds|heals'
    rb'|temporary|rays|attack.bonus|caster.level|good.save|poor.save)"\s*:\s*"([^"]{1,1000})"'
)
_HOLDING_PICKS = ("items", "features", "companions")
_LONG_LISTS = ("items", "features")
_ENTRY_LINE = b"\n    "
"""How the first and last lines of their entries start."""
_NAMES = (("name",), ("Name",), ("entry", "name"))
_SLIPS = {
    r",\s*[]}]": "remove the comma after the last entry",
    r".?[“”„']": 'use straight double quotes (")',
    r".?(//|/\*|#)": "JSON has no comments",
    r".?```": "remove the lines with ```",
    r".?\xa0": "replace the no-break spaces with plain ones",
}
"""What people do to JSON, by the text from the last character that was read."""


class Pick(NamedTuple):
    """An entry that a file gives as words to search the catalog for."""

    path: Path
    words: object
    overrides: Json


class NewerFormat(RulesError):
    """The file is not damaged, so nothing may replace it."""


def limit_size(data: bytes) -> None:
    """Before it is parsed: 20 MB of empty entries would fill gigabytes."""
    if len(data) > MAX_BYTES:
        raise RulesError("the file is larger than the limit of 20 MB")
    if len(data) <= 2 * MAX_OBJECTS:  # too small to pass any limit
        return
    text = data.decode(json.detect_encoding(data), "replace")
    excess = _too_many_parts(text) and _too_many_parts(_without_texts(text))
    if not excess and len(text) > MAX_FORMULA_TEXT:
        excess = _too_many_formulas(text)
    if excess:
        raise RulesError(f"the file has more than the limit of {excess} in all")


def _too_many_parts(text: str) -> str:
    if text.count("{") > MAX_OBJECTS:
        return f"{MAX_OBJECTS:,} entries"
    return f"{MAX_VALUES:,} values" if text.count(",") + text.count("[") > MAX_VALUES else ""


def _without_texts(text: str) -> str:
    return "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])


def _too_many_formulas(text: str) -> str:
    """Equal ones are parsed only once."""
    data = text.encode("ascii", "replace")
    found = re.finditer(_FORMULA, data.lower())  # a pattern that ignores case is far slower
    formulas = {text[each.start(1) : each.end(1)] for each in found}
    too_many = sum(map(len, formulas)) > MAX_FORMULA_TEXT
    return f"{MAX_FORMULA_TEXT:,} characters of formulas" if too_many else ""


def encode(character: Character) -> bytes:
    """The long lists are put together from their entries, each of which is written only once."""
    data = _frame_of(character) + b"\n"
    for name in _LONG_LISTS:
        start = f'\n  "{name}": ['.encode()
        entries = b",".join(map(_text_of, getattr(character, name)))
        data = data.replace(start, b"".join((start, entries, b"\n  ")), 1)
    limit_size(data)
    return data


def check_that_it_opens(character: Character, opened: bytes) -> None:
    """Reads back what `encode` writes, except entries that are in `opened`, which did open."""
    start, end = _ENTRY_LINE + b"{", _ENTRY_LINE + b"}"
    known = {start + each.partition(end)[0] + end for each in opened.split(start)[1:]}
    content = read_json(_frame_of(character))
    for name in _LONG_LISTS:
        texts = ((each, _text_of(each)) for each in getattr(character, name))
        content[name] = [each if text in known else read_json(text) for each, text in texts]
    _validated(content, FORMAT)


def _frame_of(character: Character) -> bytes:
    """With its long lists left empty."""
    entries = {name: {"__all__"} for name in _LONG_LISTS}
    return character.model_dump_json(exclude=entries, exclude_defaults=True, indent=2).encode()


@remembered
def _text_of(entry: Entry) -> bytes:
    """As it stands in a long list. In JSON, a line break is never part of a value."""
    text = entry.model_dump_json(exclude_unset=True, exclude_defaults=True, indent=2).encode()
    return _ENTRY_LINE + text.replace(b"\n", _ENTRY_LINE)


def decode(data: bytes) -> Character:
    """The character in `data`. Whether its game has the words that it uses is not checked here."""
    return _validated(*_content(data))


def decode_with_picks(data: bytes) -> tuple[Character, list[Pick]]:
    """As `decode`. A blank entry keeps the place of each that is left for the catalog to fill."""
    content, version = _content(data)
    picks: list[Pick] = []
    return _validated(_without_picks(content, (), picks), version), picks


def _content(data: bytes) -> tuple[Json, int]:
    content = read_json(data)
    if not isinstance(content, dict):
        raise RulesError("this is not a character file: it should start with {")
    version = format_of(content, "format", FORMAT)
    return migrated(content, version), version


def _without_picks(content: Json, path: Path, picks: list[Pick]) -> Json:
    def kept(entry: Any, at: Path) -> Any:
        if not isinstance(entry, dict):
            return entry
        if at[-2] == "companions":
            return entry if path else _without_picks(entry, at, picks)
        if "pick" not in map(key, entry) or "pick" not in (entry := spelled(entry, "pick")):
            return entry
        picks.append(Pick(at, entry.pop("pick"), entry))
        return {"kind": "gear"} if at[-2] == "items" else {}

    content = spelled(content, *_HOLDING_PICKS)
    for name in _HOLDING_PICKS:
        if isinstance(entries := content.get(name), list):
            content[name] = [kept(each, (*path, name, at)) for at, each in enumerate(entries)]
    return content


def _validated(content: Json, version: int) -> Character:
    try:
        # The outermost id says whose history the file has, and is no part of the character.
        character = validated(Character, content).model_copy(update={"format": FORMAT, "id": ""})
    except RulesError as error:
        raise placed(error, content) from None
    return restamped(character) if version < FORMAT else character


def format_of(content: dict[str, Any], field: str, newest: int) -> int:
    """The number in `field`. One that is no number is left for validation to refuse."""
    version = next((str(v).strip() for name, v in content.items() if key(name) == field), "")
    version = version.removesuffix(".0")
    if not version.isdecimal():
        return newest
    if float(version) > newest:
        raise NewerFormat(
            f"this file has format {version[:9]}, written by a newer version of Gambeson; "
            "update Gambeson to open it"
        )
    return int(version[-9:])


def placed(error: RulesError, root: Any) -> RulesError:
    """`error` with its path put in words, such as `item 3 "Pike", damage: ...`."""
    words: list[str] = []
    for step in error.path:
        if isinstance(root, dict):
            step = next((name for name in root if key(name) == step), step)
        root = value_at(root, (step,))
        if isinstance(step, str):
            words.append(step)
            continue
        name = next(filter(None, (value_at(root, at) for at in _NAMES)), "")
        noun = {"classes": "class", "subclasses": "subclass", "entries": "entry"}.get(
            key(words[-1]), words[-1].removesuffix("s")
        )
        words[-1] = f"{noun} {step + 1} {quoted(name) if name else ''}".strip()
    return RulesError(f"{', '.join(words)}: {error.cause}") if words else error


def read_json(data: bytes) -> Any:
    limit_size(data)
    if not data.strip():
        raise RulesError("the file is empty")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_int=_integer)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RulesError(f"broken JSON at {place}: {_slip(error)}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise RulesError(f"line {line} is not UTF-8 text: save the file as UTF-8") from None
    except RecursionError:
        raise RulesError("the JSON is nested too deeply to be a character") from None


def _slip(error: json.JSONDecodeError) -> str:
    text = error.doc[: error.pos].rstrip()[-1:] + error.doc[error.pos : error.pos + 3]
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    known = (advice for pattern, advice in _SLIPS.items() if re.match(pattern, text))
    return next(known, cause[0].lower() + cause[1:])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys; saving would then lose the first."""
    table = dict(pairs)
    if len(table) < len(pairs):
        ((repeated, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise RulesError(f"{quoted(repeated)} is given twice")
    return table


def _integer(digits: str) -> int:
    """Python refuses to read thousands of digits; a few are enough for any range check to fail."""
    return int(digits[:30])
