"""Taking in a stat block or another program's file."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files import block_text, format_of, read_file
from gambeson_ui.dialogs.file_import import FileImportDialog
from gambeson_ui.dialogs.importing import ImportDialog
from gambeson_ui.workspace import moving_in
from gambeson_ui.workspace.open_characters import Workspace


def paste_block(workspace: Workspace, parent: QWidget, text: str) -> None:
    def update(sheet: Sheet) -> None:
        if earlier := moving_in.earlier_version(workspace, sheet.character):
            moving_in.update(workspace, earlier.path, sheet.character)

    dialog = ImportDialog(
        workspace.library.catalog,
        parent,
        is_held=lambda character: moving_in.earlier_version(workspace, character),
    )
    dialog.accepted_sheet.connect(lambda sheet: workspace.create(lambda: sheet))
    dialog.update_wanted.connect(update)
    dialog.open_with(text)


def import_files(workspace: Workspace, parent: QWidget, paths: list[Path]) -> None:
    """Each gets a dialog, and the first is on top."""
    problems = []
    for path in reversed(paths):
        try:
            data = workspace.library.read_foreign(path)
            records = read_file(data, partial(_beside, workspace, path))
        except RulesError as error:
            problems.append(f"Could not import {path.name}: {error.cause}")
            continue
        if format_of(data):
            FileImportDialog(records, workspace, parent).open()
        else:
            paste_block(workspace, parent, block_text(data))
    if problems:
        workspace.display.say("\n".join(reversed(problems)))


def _beside(workspace: Workspace, path: Path, name: str) -> bytes:
    return workspace.library.read_foreign(path.parent / name)
