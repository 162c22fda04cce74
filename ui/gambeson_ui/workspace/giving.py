"""Handing an item to a companion, or to another character that is open."""

from typing import NamedTuple

from PySide6.QtGui import QUndoCommand
from shiboken6 import isValid

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, applied, value_at
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.inventory.trading import gift, given_away, replayed
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session


class Holder(NamedTuple):
    """A character, by the session of its file and its place in that file."""

    session: Session
    path: Path

    @property
    def character(self) -> Character:
        found: Character = value_at(self.session.document.character, self.path)
        return found

    @property
    def sheet(self) -> Sheet:
        own = self.session.document.sheet
        return own.companions[int(self.path[1])] if self.path else own


def receivers(session: Session) -> list[Holder]:
    """Those of its own file first. An item of one game means nothing in another."""
    leader, giver = session.leader, _holder_of(session)
    places = range(len(leader.document.character.companions))
    holders = [Holder(leader, ()), *(Holder(leader, ("companions", at)) for at in places)]
    alike = (each for each in leader.all_open() if each.document.game is leader.document.game)
    holders += (Holder(each, ()) for each in alike if each is not leader)
    return [each for each in holders if each != giver]


def give(session: Session, path: Path, count: int, receiver: Holder | None) -> None:
    """It leaves the giver only once it has arrived."""
    giver = _holder_of(session)
    if receiver is None:
        session.do(given_away(giver.character, path, count))
        return
    given, received = gift(giver.character, path, count, receiver.sheet, new_id)
    given, received = given.inside(*giver.path), received.inside(*receiver.path)
    if receiver.session is giver.session:
        giver.session.do(given.plus(received.edits))
        return
    giver.session.document.outcome(given)  # raises what would refuse it
    giving, receiving = _Half(giver, given), _Half(receiver, received)
    receiver.session.document.apply(received)
    giver.session.do(given)
    giving.tie_latest_step(receiving)
    receiving.tie_latest_step(giving)


def _holder_of(session: Session) -> Holder:
    sheets = enumerate(session.leader.document.sheet.companions)
    places = [("companions", at) for at, each in sheets if each is session.document.sheet]
    return Holder(session.leader, places[0] if places else ())


class _Half:
    """One character's part in a gift, which is undone and redone along with the other's."""

    def __init__(self, holder: Holder, change: Change) -> None:
        self._document, self._name = holder.session.document, change.name
        self._path = (*holder.path, "items")
        self._before = holder.character.items
        self._after = value_at(applied(self._document.character, change), self._path)
        self._is_made = True
        self._steps: list[QUndoCommand | None] = []
        """Those of its history that make the gift or take it back."""

    def tie_latest_step(self, other: "_Half") -> None:
        step_makes_it = self._is_made

        def echo(is_redone: bool) -> None:
            self._is_made = step_makes_it if is_redone else not step_makes_it
            other._follow(self)

        self._steps.append(self._document.echo_latest_step(echo))

    def _follow(self, other: "_Half") -> None:
        history = self._document.history
        if self._is_made == other._is_made:
            return
        try:
            if not isValid(history):
                raise RulesError("it is closed")
            if history.command(history.index() - 1) in self._steps:
                history.undo()
            elif history.command(history.index()) in self._steps:
                history.redo()
            else:
                self._catch_up(other)
        except RulesError as error:
            other._document.refused.emit(
                f"“{self._name}” was not {'undone' if self._is_made else 'redone'} on the sheet of "
                f"{self._document.character.title}: {error.cause}. Put its gear right by hand."
            )

    def _catch_up(self, other: "_Half") -> None:
        """Its character has been edited since, so a new step moves the item and keeps the edits."""
        held = value_at(self._document.character, self._path) or ()
        if self._is_made:
            name, items = f"Take back: {self._name}", replayed(held, self._after, self._before)
        else:
            name, items = self._name, replayed(held, self._before, self._after)
        self._document.apply(Change(name, {self._path: items}))
        self._is_made = other._is_made
        self.tie_latest_step(other)
