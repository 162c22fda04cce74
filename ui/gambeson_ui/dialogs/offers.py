"""What the sheet offers unasked: a reaction that would matter, and what a rest allows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QPushButton

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.rolls.request import Incoming
from gambeson_rules.turn import choices, reactions, resting
from gambeson_rules.turn.actions import Action
from gambeson_rules.turn.reactions import Reaction
from gambeson_rules.upkeep.health import Blow
from gambeson_rules.upkeep.timing import Rest
from gambeson_ui.theme import GAP
from gambeson_ui.widgets.basics import button, label, literal, row
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.workspace.session import Session

_MOST_BUTTONS = 4


class _Resting(NamedTuple):
    """A rest that is under way."""

    rest: Rest
    step: int
    """Its place in the history."""
    level: int


class OfferBar(QFrame):
    """It never takes the focus, since the player may still be typing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._session, self._document = session, session.document
        self._offers: list[tuple[str, Callable[[], object]]] = []
        self._rest: _Resting | None = None
        self.text = label(role="warning", wrap=True)
        self._buttons = Repeater(self._button)
        self._close = button("", self._put_away)
        self.setLayout(row((self.text, 1), self._buttons, self._close, margin=GAP))
        self.hide()
        self._document.history.indexChanged.connect(self._follow_history)
        self._document.changed.connect(self._follow_edit)

    def after_attack(self, incoming: Incoming) -> None:
        self._react(
            partial(reactions.to_a_hit, self._document.game, self._document.sheet, incoming)
        )

    def after_damage(self, before: Sheet, blows: Sequence[Blow]) -> None:
        self._react(partial(reactions.to_damage, self._document.game, before, blows), redoes=True)

    def after_rest(self, rest: Rest) -> None:
        """One with nothing to offer, such as a long rest, ends the one before it."""
        step, level = self._document.history.index(), self._document.character.level
        self._rest = _Resting(rest, step, level) if rest.offers else None
        self._follow_edit()

    def _react(self, find: Callable[[], list[Reaction]], redoes: bool = False) -> None:
        try:
            found = find()[:_MOST_BUTTONS]
        except RulesError as error:
            self._document.refused.emit(error.cause)
            found = []
        self._rest = None
        self._session.reactions = {each.name: partial(self._take, each, redoes) for each in found}
        offers = [(f"React with {name}", take) for name, take in self._session.reactions.items()]
        self._show(" ".join(each.promise for each in found), offers, "No reaction")

    def _take(self, reaction: Reaction, redoes: bool) -> None:
        self._put_away()
        if redoes:  # the reaction's change takes the lessened damage in its place
            self._session.undo()
        self._session.attempt(partial(reaction.change, self._session.dice))

    def _follow_history(self, index: int) -> None:
        if self._rest and index < self._rest.step:
            self._rest = None
        self._follow_edit()

    def _follow_edit(self) -> None:
        """A reaction was worked out for another sheet, but a rest ends with a round or level."""
        sheet = self._document.sheet
        if not self._rest or sheet.character.round or sheet.character.level != self._rest.level:
            self._put_away()
            return
        rest, self._session.reactions = self._rest.rest, {}
        offers: list[tuple[str, Callable[[], object]]] = []
        for stat in resting.dice_on_offer(sheet, rest):
            offers.append((f"Spend a {stat.member}", partial(self._session.roll, stat.name)))
            offers.append(
                (
                    f"My own {stat.member}…",
                    partial(self._session.dialog_wanted.emit, stat.name, None),
                )
            )
        offers += [(e.name, partial(self._use, e)) for e in resting.powers_on_offer(sheet, rest)]
        self._show(resting.state_text(sheet, rest), offers, "Finish the rest")

    def _use(self, power: Action) -> None:
        self._session.use(
            power.name, choices.all_ways(self._document.game, self._document.sheet, power)
        )

    def _show(self, text: str, offers: Sequence[tuple[str, Callable[[], object]]], no: str) -> None:
        self._offers = list(offers)
        self.text.setText(text[:400])
        self._close.setText(no)
        self._buttons.set_columns(max(1, min(len(offers), _MOST_BUTTONS)))
        for each, (name, _) in zip(self._buttons.resized(len(offers)), offers, strict=True):
            each.setText(literal(name))
        self.setVisible(bool(offers))

    def _button(self, place: int) -> QPushButton:
        return button("", lambda: self._offers[place][1](), "primary" * (place == 0))

    def _put_away(self) -> None:
        self._rest, self._session.reactions = None, {}
        self.hide()
