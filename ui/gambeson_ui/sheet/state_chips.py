"""A chip for each buff and condition that the character is under."""

from functools import partial

from PySide6.QtCore import Signal

from gambeson_rules.game.ongoing import Bearing, Ongoing, ongoing
from gambeson_ui.widgets.basics import column
from gambeson_ui.widgets.chips import LinkChip, RemovableChip, Tone
from gambeson_ui.widgets.flow import Flow
from gambeson_ui.widgets.following import Following
from gambeson_ui.workspace.session import Session

MOST_CHIPS = 8
"""The rest are listed with the buffs to pick from, so that the header leaves the page its room."""
_TONES: dict[Bearing, Tone] = {
    Bearing.HELPS: "good",
    Bearing.HARMS: "bad",
    Bearing.NEITHER: "plain",
}


class StateChips(Following):
    picker_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._ongoing: list[Ongoing] = []
        self._more = LinkChip("More buffs and conditions", self.picker_wanted.emit)
        self._adder = LinkChip("+ Buff or condition", self.picker_wanted.emit)
        self._chips = Flow(self._chip, self._more, self._adder)
        self.setMinimumWidth(self._adder.sizeHint().width())
        self.setLayout(column(self._chips))
        self.catch_up()

    def refresh(self) -> None:
        document = self._session.document
        self._ongoing = list(ongoing(document.game, document.sheet))
        shown = self._ongoing[:MOST_CHIPS]
        for chip, each in zip(self._chips.resized(len(shown)), shown, strict=True):
            chip.show_state(each.name, each.detail, _TONES[each.bearing])
        self._more.show_words(f"{len(self._ongoing) - len(shown)} more…")
        self._more.setHidden(len(self._ongoing) == len(shown))

    def _chip(self, place: int) -> RemovableChip:
        return RemovableChip(partial(self._end, place), partial(self._explain, place))

    def _end(self, place: int) -> None:
        self._session.end(self._ongoing[place])

    def _explain(self, place: int) -> None:
        self._session.explain(self._ongoing[place].subject)
