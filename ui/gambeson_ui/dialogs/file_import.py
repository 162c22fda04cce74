"""Another program's file: the proof for each character in it, and a button to bring them in."""

from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gambeson_rules.engine.explaining import Row
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.imported import Imported, imported
from gambeson_rules.importers.provenance import provenance_of
from gambeson_rules.importers.record import Record
from gambeson_rules.reports.comparing import differences
from gambeson_rules.text import plural
from gambeson_ui.dialogs.proof import proof_rows
from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.basics import button, card, label, literal, row, sentence
from gambeson_ui.widgets.dialog import Dialog
from gambeson_ui.widgets.portrait import portrait_of
from gambeson_ui.widgets.rows import RowsView
from gambeson_ui.workspace import moving_in
from gambeson_ui.workspace.moving_in import Earlier
from gambeson_ui.workspace.open_characters import Workspace

_MOST_CHANGES = 40


class FileImportDialog(Dialog):
    def __init__(self, records: Sequence[Record], workspace: Workspace, parent: QWidget) -> None:
        super().__init__(f"Import from {records[0].program}", parent)
        self._records, self._workspace = records, workspace
        self._read = cache(self._read_one)
        self.names = QListWidget()
        self.names.setAccessibleName("Characters in the file")
        for record in records:
            item = QListWidgetItem(record.name[:100] or "Unnamed", self.names)
            item.setCheckState(Qt.CheckState.Checked)
        self.names.setVisible(len(records) > 1)
        self.rows, self._said = RowsView("What was read"), label(role="muted", wrap=True)
        self._bring = button("", self._bring_in, "primary")
        self._bring.setDefault(True)
        self._as_new = button("Make a new character", lambda: self._bring_in(updating=False))
        self._keep = button("Save what was built to my library", self._keep_built)
        halves = row((self.names, 1), (card("", self.rows), 3), spacing=WIDE)
        buttons = self.buttons("Cancel", self._bring, (self._keep, self._as_new))
        self.lay_out(halves, 60 if len(records) > 1 else 50, 38, self._said, buttons)
        self.names.currentRowChanged.connect(self._show)
        self.names.itemChanged.connect(self._show)
        self.names.setCurrentRow(0)
        self.finished.connect(self.deleteLater)

    def _read_one(self, place: int) -> tuple[Imported, Earlier | None]:
        result = imported(self._records[place], self._workspace.library.catalog, portrait_of)
        return result, moving_in.earlier_version(self._workspace, result.character)

    def _ticked(self) -> list[int]:
        states = (self.names.item(at).checkState() for at in range(self.names.count()))
        return [at for at, state in enumerate(states) if state == Qt.CheckState.Checked]

    def _show(self) -> None:
        ticked, earlier, built = self._ticked(), None, False
        try:
            result, earlier = self._read(self.names.currentRow())
            first, *rest = proof_rows(result)
            rows = [first, *(_changes(earlier, result) if earlier else ()), *rest]
            built = bool(provenance_of(result.character).built)
        except RulesError as error:
            rows = [Row("", sentence(error.cause))]
        self.rows.show_rows(rows)
        self._said.hide()
        self._keep.setVisible(built)
        self._as_new.setVisible(bool(earlier))
        self._bring.setEnabled(bool(ticked))
        if len(self._records) > 1:
            verb = "Import or update" if earlier else "Import"
            self._bring.setText(f"{verb} {plural(len(ticked), 'character')}")
        elif earlier:
            self._bring.setText(literal(f"Update {earlier.sheet.character.title}"))
        else:
            self._bring.setText("Make the character")

    def _keep_built(self) -> None:
        character = self._read(self.names.currentRow())[0].character
        try:
            count = moving_in.keep_what_was_built(self._workspace.library.own, character)
            self._said.setText(f"Your library has {plural(count, 'new entry', 'new entries')}.")
        except RulesError as error:
            self._said.setText(f"Not saved to your library: {error.cause}")
        self._said.show()

    def _bring_in(self, updating: bool = True) -> None:
        results, problems = [], []
        for place in self._ticked():  # all are read first, so that namesakes stay apart
            try:
                results.append(self._read(place))
            except RulesError as error:
                problems.append(f"{self.names.item(place).text()}: {error.cause}")
        self.accept()
        updated = set()
        for result, earlier in results:
            if updating and earlier and earlier.path not in updated:
                updated.add(earlier.path)
                moving_in.update(self._workspace, earlier.path, result.character)
            else:
                self._workspace.create(partial(getattr, result, "sheet"))
        if problems:
            self._workspace.display.say("\n".join(problems))


def _changes(earlier: Earlier, result: Imported) -> list[Row]:
    after = moving_in.updated_sheet(earlier.sheet.character, result.character)
    note = "Its journal, its history and what you added here stay, and Undo takes the update back."
    changes = differences(earlier.sheet, after)[:_MOST_CHANGES] or [Row("", "No number changes.")]
    return [Row("", f"This updates {earlier.path.name}", note, "total"), *changes]
