"""One of a character's classes: its level first, and what makes it that class a click away."""

from functools import partial

from gambeson_rules.character.editing import value_at
from gambeson_rules.errors import Path
from gambeson_ui.binding.form import Form
from gambeson_ui.session import Session
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import column
from gambeson_ui.widgets.fold import Fold
from gambeson_ui.widgets.following import Following

_FIRST_ROW = 4


class ClassForm(Following):
    def __init__(self, session: Session, path: Path) -> None:
        super().__init__(session.document.changed)
        self._document = document = session.document
        self._path = path
        fields = document.game.class_fields
        shown = _FIRST_ROW if document.catalog.revision else len(fields)
        self._details = Fold("Progression", partial(Form, document, fields[shown:], path, 4))
        self._details.setHidden(not fields[shown:])
        self._is_homemade = False
        self.setLayout(
            column(Form(document, fields[:shown], path, 4), self._details, spacing=TIGHT)
        )

    def refresh(self) -> None:
        """Nothing can fill in a homemade class, so its details open by themselves."""
        levels = value_at(self._document.character, self._path)
        homemade = bool(levels and levels.name.strip() and not levels.source)
        if homemade != self._is_homemade:
            self._is_homemade = homemade
            self._details.set_open(homemade)
