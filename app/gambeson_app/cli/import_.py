"""`gambeson import`"""

import sys
import time
from argparse import Namespace
from functools import partial
from pathlib import Path

from gambeson_app.catalogs import catalog_for
from gambeson_app.cli.arguments import BAD_INPUT
from gambeson_app.cli.output import print_json, print_table, printable
from gambeson_app.garbage import collect_from_now_on
from gambeson_app.storage.file_names import file_stem, free_path
from gambeson_app.storage.reading import read_foreign
from gambeson_app.storage.writing import cause_of, discard, held_if_refused, not_written
from gambeson_rules.character.character import Character
from gambeson_rules.character.file_format import encode
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.checking import Check
from gambeson_rules.importers.files import read_file
from gambeson_rules.importers.imported import Imported, imported
from gambeson_rules.importers.provenance import provenance_of
from gambeson_rules.text import plural
from gambeson_ui.workspace.failures import patiently

_OBJECTS_BETWEEN_SWEEPS = 300_000
"""One character needs no sweep, but thousands of blocks do make garbage."""


def run(arguments: Namespace) -> int:
    collect_from_now_on(_OBJECTS_BETWEEN_SWEEPS)
    statuses = [_import_file(source, arguments) for source in arguments.files]
    return max(statuses)


def _import_file(source: Path, arguments: Namespace) -> int:
    try:
        records = read_file(read_foreign(source), lambda name: read_foreign(source.parent / name))
    except RulesError as error:
        return _refuse(source, str(error), arguments)
    status = 0
    for record in records:
        try:
            result = imported(record, catalog_for, _portrait_of)
            output = _write(result.character, arguments.out)
        except RulesError as error:
            whose = f"{record.name}: " if len(records) > 1 else ""
            status = _refuse(source, f"{whose}{error}", arguments)
        else:
            (_print_report if arguments.json else _print_differences)(source, output, result)
    return status


def _refuse(source: Path, why: str, arguments: Namespace) -> int:
    print(printable(f"gambeson: {source}: {why}"), file=sys.stderr)
    if arguments.json:
        print_json({"input": str(source), "error": why})
    return BAD_INPUT


def _portrait_of(picture: bytes) -> str:
    from gambeson_ui.widgets.portrait import portrait_of

    return portrait_of(picture)


def _write(character: Character, folder: Path) -> Path:
    data = encode(character)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = free_path(folder, file_stem(character.title))
        path.touch(exist_ok=False)  # another import may be writing to the same folder
        try:
            patiently(partial(_fill, path, data), time.sleep)
        except RulesError:
            discard(path)
            raise
    except OSError as error:
        raise RulesError(f"could not write to {folder}: {cause_of(error)}") from None
    return path


def _fill(path: Path, data: bytes) -> None:
    """A virus scanner or a sync client may hold a file that has just been made."""
    try:
        with held_if_refused():
            path.write_bytes(data)
    except OSError as error:
        raise not_written(path, error) from None


def _print_report(source: Path, output: Path, result: Imported) -> None:
    print_json(
        {
            "input": str(source),
            "output": str(output),
            "name": result.character.title,
            "game": result.character.game,
            "checks": [check._asdict() for check in result.checks],
            "minor_checks": [check._asdict() for check in result.minor_checks],
            "unread": result.unread,
            "guesses": result.guesses,
            "built": _built(result),
            "unmatched": result.unmatched,
        }
    )


def _print_differences(source: Path, output: Path, result: Imported) -> None:
    checks = (*result.checks, *result.minor_checks)
    differing = [check for check in checks if check.printed != check.computed]
    agreeing = f"{len(checks) - len(differing)} of {plural(len(checks), 'total')}"
    proof = f"the rules give {agreeing} as printed" if checks else "the file holds no totals"
    print(printable(f"{source} -> {output}: {proof}"))
    if differing:
        print_table([_row(check) for check in differing], "<<<<")
    remarks = [f"Not understood, and kept in the notes: {text}" for text in result.unread]
    remarks += result.guesses
    if built := _built(result):
        remarks.append(f"Not in the catalog, and built from its figures: {', '.join(built)}")
    if result.unmatched:
        remarks.append(f"Not in the catalog, and added by name: {', '.join(result.unmatched)}")
    for remark in remarks:
        print(printable(f"  {' '.join(remark.split())}"))


def _built(result: Imported) -> list[str]:
    return [each.title for _, each in provenance_of(result.character).built]


def _row(check: Check) -> tuple[str, ...]:
    return check.label, f"printed {check.printed}", f"computed {check.computed}", check.note
