"""An item or feature to read, whose form takes the card's place while it is being edited."""

from PySide6.QtWidgets import QLineEdit, QWidget

from gambeson_rules.building.wanted import Wanted
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.features import Category
from gambeson_rules.errors import Path
from gambeson_ui.binding.bound_field import BoundField
from gambeson_ui.pages.held_card import HeldCard
from gambeson_ui.pages.making import open_maker
from gambeson_ui.widgets.basics import STRETCH, Piece, button, card, column, discard, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.scrolling import Scrolling
from gambeson_ui.workspace.session import Session

_FORM_LINES = 30
"""The least width of a form, in lines of text."""


class EntryPanel(Following):
    def __init__(self, session: Session, *buttons: Piece, empty: str = "") -> None:
        """`buttons` stand under the card, beside Edit."""
        super().__init__(session.document.changed)
        self._session = session
        self._document = session.document
        self.path: Path = ()
        self._form: QWidget | None = None
        self._formed_for: object = None
        self._editor = button("Edit", self.edit)
        self.card = HeldCard(session, *buttons, STRETCH, self._editor, empty=empty)
        self.setLayout(column(self.card, spacing=0))

    def show_entry(self, path: Path) -> None:
        """Another entry opens as a card. An empty path shows nothing."""
        if path != self.path:
            self.path = path
            self._close_form()
            self.card.show_entry(path)
        self.follow()

    def edit(self) -> None:
        """What a recipe made is changed in that recipe."""
        if not self._entry_kind():
            return
        if self._form is None and self._follows_a_recipe():
            maker = open_maker(self._session, Wanted(), self, self.path)
            maker.form_wanted.connect(self._edit_in_full)
        else:
            self._edit_in_full()

    def _follows_a_recipe(self) -> bool:
        if not (entry := value_at(self._document.character, self.path)).recipe:
            return False
        from gambeson_rules.recipes.making import blueprint_of
        from gambeson_ui.pages.maker import context_of

        return blueprint_of(entry, context_of(self._session, self.path)) is not None

    def _edit_in_full(self) -> None:
        self._open_form()
        if self._form and (name := self._form.findChild(QLineEdit)):
            name.setFocus()
            name.selectAll()

    def refresh(self) -> None:
        kind = self._entry_kind()
        self._editor.setVisible(bool(kind))
        if self._form and kind != self._formed_for:
            self._close_form()
            if kind:
                self._open_form()

    def _entry_kind(self) -> object:
        """What decides which form it has."""
        entry = self.path and value_at(self._document.character, self.path)
        fields = dict(entry or {})
        return fields and (fields.get("kind"), fields.get("category") == Category.SHAPE)

    def _open_form(self) -> None:
        from gambeson_ui.pages.entry_form import entry_form

        if self._form:
            return
        self._formed_for = self._entry_kind()
        fields = Scrolling(column(entry_form(self._document, self.path), STRETCH))
        done = button("Done", self._finish, "primary")
        done.setAccessibleName("Done editing")
        self._form = card("", (fields, 1), row(STRETCH, done))
        self._form.setMinimumWidth(_FORM_LINES * self.fontMetrics().height())
        self.card.hide()
        if layout := self.layout():
            layout.addWidget(self._form)
        self._form.show()

    def _finish(self) -> None:
        self._close_form()
        self._editor.setFocus()

    def _close_form(self) -> None:
        form, self._form = self._form, None
        if form is None:
            return
        for bound in form.findChildren(BoundField):  # the player may think that it was kept
            if bound.problem and bound.isVisible():
                self._document.refused.emit(f"{bound.field.label} was not changed: {bound.problem}")
        discard(form)
        self.card.show()
