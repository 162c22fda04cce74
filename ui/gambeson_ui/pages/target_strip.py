"""The target: what is known of it, and what applies against it."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gambeson_rules.game.target_chips import cleared, target_chips, usual_chips
from gambeson_rules.game.targeting import target_facts, target_fields
from gambeson_ui.binding.form import Form
from gambeson_ui.pages.toggles import Toggles
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import ShortLabel, button, column, heading, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.keys import on_keys
from gambeson_ui.widgets.later import Later
from gambeson_ui.workspace.session import Session


class TargetStrip(Following):
    def __init__(self, session: Session, offers_best_turn: bool = True) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._document = session.document
        self._is_open = False
        self._offers_best_turn = offers_best_turn
        self.name, self.facts = ShortLabel(scale=1.1, bold=True), ShortLabel()
        self.name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._edit = button("", self._turn_form, "quiet")
        self._clear = button("Clear", self._clear_target, "quiet")
        self._clear.setAccessibleName("Clear the target")
        self._best = button("Best turn", session.best_turn_wanted.emit, "small")
        self._chips = Toggles(session)
        self._creatures = Later(self._make_creature_buttons)
        self._form = Later(self._make_form)
        top = row(
            heading("Target"), self.name, (self.facts, 1), self._best, self._edit, self._clear
        )
        layout = column(top, self._form.place, self._creatures.place, self._chips, spacing=TIGHT)
        layout.setContentsMargins(PAD, TIGHT + 2, PAD, TIGHT + 2)
        self.setLayout(layout)
        self.setProperty("role", "wash")

    def refresh(self) -> None:
        game, sheet = self._document.game, self._document.sheet
        name, facts = sheet.character.target.name.strip(), target_facts(game, sheet)
        self.name.show_text(name)
        wanted = self.name.fontMetrics().horizontalAdvance(self.name.text()) + TIGHT
        self.name.setFixedWidth(min(wanted, 10 * self.fontMetrics().height()))
        self.name.setVisible(bool(name))
        self.facts.show_text(" · ".join(facts) or ("" if name else "None yet"))
        verb = "Done" if self._is_open else "Edit" if name or facts else "Set"
        self._edit.setText(verb)
        self._edit.setAccessibleName(
            "Done with the target" if self._is_open else f"{verb} the target"
        )
        is_set = bool(cleared(game, sheet, self._document.catalog).edits)
        self._clear.setVisible(is_set)
        self._best.setVisible(self._offers_best_turn and bool(facts))
        chips = target_chips(game, sheet) if is_set or self._is_open else []
        chips = chips if self._is_open else usual_chips(chips)
        self._chips.show_toggles(chips)
        self._chips.setVisible(bool(chips))
        self._form.show_if(self._is_open)
        creatures = self._document.catalog.listings("creatures")
        self._creatures.show_if(self._is_open and next(creatures, None))
        if self._is_open:
            self._form.get().show_fields(target_fields(game, sheet), ("target",))

    def ask_if_unknown(self) -> None:
        """Opens the form while nothing is known of the target."""
        if not (self._is_open or target_facts(self._document.game, self._document.sheet)):
            self._turn_form()

    def _make_form(self) -> Form:
        form = Form(self._document, (), ("target",), columns=4)
        on_keys(form, ("Return", "Enter"), self._turn_form)
        return form

    def _make_creature_buttons(self) -> QWidget:
        from gambeson_ui.pages.target_buttons import target_buttons

        return target_buttons(self._session)

    def _turn_form(self) -> None:
        """Refused text keeps it open, so that nothing typed is dropped unseen."""
        if self._is_open and (problems := self._form.get().problems()):
            problems[0].mark()
            problems[0].take_focus()
            return
        self._is_open = not self._is_open
        self._edit.setFocus()
        self.refresh()
        if self._is_open:
            self._form.get().focus_first()

    def _clear_target(self) -> None:
        document = self._document
        self._edit.setFocus()
        self._session.do(cleared(document.game, document.sheet, document.catalog), quietly=True)
