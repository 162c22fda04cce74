"""Asks, once, for numbers that the game leaves to the table."""

from PySide6.QtWidgets import QWidget

from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.engine.sheet import Question
from gambeson_ui.binding.form import Form
from gambeson_ui.binding.store import Draft
from gambeson_ui.document import Document
from gambeson_ui.theme import GAP, PAD
from gambeson_ui.widgets.basics import STRETCH, button, column, label, row
from gambeson_ui.widgets.following import Following


class QuestionBar(Following):
    """The answers go into a draft, since the first keystroke would otherwise end the question."""

    def __init__(self, document: Document) -> None:
        super().__init__(document.changed)
        self._document = document
        self._question: Question | None = None
        self._draft = Draft(document.character, document)
        self.prompt = label(role="warning", wrap=True)
        self._form = Form(self._draft, (), columns=6)
        done = column(STRETCH, button("Done", self._answer, "primary"))
        self._bar = QWidget()
        self._bar.setLayout(
            column(self.prompt, row((self._form, 1), done, spacing=PAD), margin=GAP)
        )
        self.setProperty("role", "banner")
        self.setLayout(column(self._bar))
        self._bar.hide()

    def refresh(self) -> None:
        question = next(iter(self._document.sheet.questions), None)
        if question != self._question:
            self._question = question
            self._bar.setVisible(question is not None)
            if question:
                self._draft.replace(self._document.character)
                self.prompt.setText(question.prompt)
                self._form.show_fields(question.fields)
                self._form.focus_first()

    def _answer(self) -> None:
        if self._question and not self._form.problems():
            answers = value_at(self._draft.root, self._question.path) or {}
            self._document.perform(Change("Answer a question", {self._question.path: answers}))
