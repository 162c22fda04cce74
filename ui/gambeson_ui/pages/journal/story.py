"""Who the character is: the portrait, the background and notes that have no date."""

from PySide6.QtWidgets import QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import RulesError
from gambeson_ui.binding.form import Form
from gambeson_ui.widgets import system_dialogs
from gambeson_ui.widgets.basics import STRETCH, button, card, column, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.portrait import portrait_from
from gambeson_ui.widgets.portrait_label import Portrait
from gambeson_ui.workspace.session import Session

_FACTS = (Field(("alignment",), "Alignment", "text"), Field(("languages",), "Languages", "text"))


class Story(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = document = session.document
        self._portrait = Portrait(8 * self.fontMetrics().height())
        self._remove = button("Remove", self._forget, "quiet")
        self._remove.setAccessibleName("Remove the portrait")
        buttons = row(button("Choose a portrait…", self._choose), self._remove, STRETCH)
        facts = row(self._portrait, (Form(document, _FACTS, columns=1), 1))
        texts: list[tuple[QWidget, int]] = [
            (Form(document, [Field((name,), name.capitalize(), "paragraph")], columns=1), 1)
            for name in ("background", "notes")
        ]
        self.setLayout(column(card("", facts, buttons, *texts)))

    def refresh(self) -> None:
        self._portrait.show_portrait(self._document.character.portrait)
        self._remove.setVisible(bool(self._document.character.portrait))

    def _choose(self) -> None:
        try:
            if path := system_dialogs.picture_to_open(self):
                self._document.perform(
                    Change("Choose a portrait", {("portrait",): portrait_from(path)})
                )
        except RulesError as error:
            self._document.refused.emit(error.cause)

    def _forget(self) -> None:
        self._document.perform(Change("Remove the portrait", {("portrait",): ""}))
