"""What the pages of the Odds view share: a question, its chart, and the answer in words."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.character.model import Model
from gambeson_rules.engine.explaining import Row, in_units
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import RulesError
from gambeson_rules.odds.chart import Chart
from gambeson_ui.binding.editors import TextEditor, as_text
from gambeson_ui.binding.form import Form
from gambeson_ui.dialogs.odds.figures import Figures
from gambeson_ui.dialogs.odds.plot import Plot
from gambeson_ui.theme import GAP, WIDE
from gambeson_ui.widgets.basics import card, column, row, sentence
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.rows import RowsView
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.store import Draft


class ChartPage(Following):
    def __init__(
        self, document: Document, question: Model, fields: Sequence[Field], chosen: str
    ) -> None:
        """`chosen` is the field of `question` that picking a place on the chart fills in."""
        super().__init__(document.changed)
        self.document = document
        self.question = Draft(question, document)
        self.question.changed.connect(self.follow)
        self.form = Form(self.question, fields, columns=max(3, len(fields)))
        self.plot, self.figures = Plot(), Figures()
        self.words = RowsView("The odds in words")
        self._chosen = chosen
        self.plot.picked.connect(self._pick)
        self._shown = QStackedWidget()
        self._shown.addWidget(self.plot)
        self._shown.addWidget(self.figures)
        self.words.setMinimumHeight(2 * self.fontMetrics().height())
        self.as_table = QCheckBox("As a table")
        self.as_table.toggled.connect(self._show_table)

    def lay_out(self, side: QWidget | None = None) -> None:
        asked = row((self.form, 1), self.as_table, spacing=WIDE)
        answer = card("", asked, (self._shown, 5), (self.words, 3))
        whole = column(row(*([(side, 3)] if side else []), (answer, 7), spacing=WIDE))
        whole.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(whole)

    def chart(self) -> Chart:
        raise NotImplementedError

    def ask(self, **answers: object) -> None:
        self.question.apply(Change("", {(name,): each for name, each in answers.items()}))

    def refresh(self) -> None:
        try:
            chart = self.chart()
        except RulesError as error:
            chart = Chart(words=[Row("–", "No odds", error.cause, "bad")])
        self.plot.show_chart(chart)
        words = [r._replace(note=sentence(r.note)) if r.tone == "bad" else r for r in chart.words]
        self.words.show_rows(in_units(words, self.document.sheet))
        self._show_table()
        for bound in self.form.bound:
            if bound.path == (self._chosen,) and isinstance(bound.editor, TextEditor):
                bound.editor.setPlaceholderText(as_text(chart.chosen))

    def _show_table(self) -> None:
        self._shown.setCurrentIndex(self.as_table.isChecked())
        if self.as_table.isChecked():
            self.figures.show_table(self.plot.chart.table())

    def _pick(self, x: int) -> None:
        with suppress(RulesError):  # dice can total more than the field holds
            self.ask(**{self._chosen: x})
