"""Levelling up, on a copy of the character, so that all its choices are one step to undo."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gambeson_rules.building import levelling
from gambeson_rules.building.choices import opened_since
from gambeson_rules.building.choices.increases import with_the_rest_left_open
from gambeson_rules.character.editing import Change
from gambeson_rules.engine.explaining import in_units
from gambeson_rules.reports.comparing import differences
from gambeson_ui.binding.bound_field import BoundField
from gambeson_ui.binding.form import Form
from gambeson_ui.binding.refused_text import RefusedText
from gambeson_ui.dialogs.designer import Designer
from gambeson_ui.dialogs.picker import Picker
from gambeson_ui.pages.choice_list import ChoiceList
from gambeson_ui.pages.entries import embedded, features_page
from gambeson_ui.pages.level_form import LevelForm
from gambeson_ui.pages.section import section_card
from gambeson_ui.pages.skills import Skills
from gambeson_ui.theme import WIDE
from gambeson_ui.widgets.banner import Banner
from gambeson_ui.widgets.basics import STRETCH, button, card, column, row
from gambeson_ui.widgets.dialog import Dialog
from gambeson_ui.widgets.fold import Fold
from gambeson_ui.widgets.following import fill_unseen
from gambeson_ui.widgets.rows import RowsView
from gambeson_ui.widgets.scrolling import Scrolling
from gambeson_ui.workspace.building import building_of
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.taking import Taking


class LevelUp(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        """Raises a `RulesError` if no level can be added."""
        real, game = session.document, session.document.game
        change = levelling.level_added(game, real.sheet.hero)
        sheet = real.outcome(change)
        draft = Document(sheet, real.catalog)
        super().__init__(change.name.replace(" up ", " Up "), parent)
        draft.setParent(self)
        self._name = change.name
        self._real, self._draft = session, Session(draft, [], session.creations)
        self._draft.dice, self._draft.before_level = session.dice, real.sheet
        self._picker: Picker | None = None
        self._level = LevelForm(self._draft, draft.character.level)
        self.changes = RowsView("What changes", "No number changes.")
        opened = partial(opened_since, building_of(session))
        choices = ChoiceList(self._draft, "To choose", opened, sheet.character.level)
        cards = column(
            card(f"Level {sheet.hero.level}", self._level), choices, *self._more(), STRETCH
        )
        message, accept = Banner(), button("Level up", self._commit, "primary")
        self._message = message
        self._refused_text = RefusedText(message.say, "press Level up")
        fill_unseen(scrolling := Scrolling(cards))
        halves = row((scrolling, 7), (card("What changes", self.changes), 3), spacing=WIDE)
        self.lay_out(halves, 72, 38, message, self.buttons("Cancel", accept))
        self.undo_with(self._draft.undo, self._draft.redo)
        draft.changed.connect(self._compare)
        draft.refused.connect(message.say)
        self._draft.told.connect(message.say)
        self._draft.design_wanted.connect(lambda path: Designer(self._draft, path, self).open())
        self._draft.picker_wanted.connect(self._open_picker)
        self.finished.connect(self.deleteLater)
        self._compare()

    def _more(self) -> list[QWidget]:
        """Whatever else the game has a player hand out by level."""
        session, game = self._draft, self._draft.document.game
        cards: list[QWidget] = []
        if game.magic and session.document.character.casters():
            cards.append(
                card(
                    "Spells", row(button("Add spells…", partial(session.search, "spells")), STRETCH)
                )
            )
        if not session.document.catalog.revision:
            cards.append(
                card("", embedded("Features", partial(features_page, session, is_narrow=True)))
            )
        if "skill" in game.names.groups:
            is_open = not game.training.degrees
            skills = partial(Skills, session, in_lots=is_open)
            cards.append(card("", Fold("Skills", skills, is_open)))
        if fields := levelling.typed_health_fields(game, session.document.character):
            cards.append(card("Hit points", Form(session.document, fields)))
        trained = (
            s for s in game.forms.sections if s.grows or any(f.path[0] == "ranks" for f in s.fields)
        )
        return cards + [section_card(session, each._replace(columns=3)) for each in trained]

    def _compare(self) -> None:
        before, after = self._real.document.sheet, self._draft.document.sheet
        self.changes.show_rows(in_units(differences(before, after), after))

    def _open_picker(self, sections: Sequence[str], taking: Taking | None) -> None:
        self._picker = self._picker or Picker(self._draft, self)
        self._picker.open_at(sections, taking)

    def _commit(self) -> None:
        for field in self.findChildren(BoundField):
            if field.problem and field.isVisible():
                field.mark()
                field.editor.setFocus()
                return
        if self._refused_text.stops([self]):  # in a part that is folded away
            return
        self.accept()
        building = building_of(self._draft, self._draft.document.character.level)
        character = with_the_rest_left_open(building)
        self._real.do(Change(self._name, {(): character}), *self._draft.log)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A stray Escape must not throw choices away."""
        if event.matches(QKeySequence.StandardKey.Cancel) and self._draft.document.history.index():
            self._message.say("Press Level up to keep your choices, or Cancel to drop them")
        else:
            super().keyPressEvent(event)
