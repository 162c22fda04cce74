"""A line of chips that the rules describe, each switched by a click."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.game.target_chips import Toggle
from gambeson_ui.widgets.chips import Chip
from gambeson_ui.widgets.flow import Flow
from gambeson_ui.workspace.session import Session


class Toggles(Flow[Chip]):
    def __init__(self, session: Session, *last: QWidget) -> None:
        super().__init__(lambda place: Chip(partial(self._switch, place)), *last)
        self._session = session
        self._toggles: list[Toggle] = []

    def show_toggles(self, toggles: list[Toggle]) -> None:
        shown, self._toggles = self._toggles, toggles
        if toggles != shown:
            for chip, toggle in zip(self.resized(len(toggles)), toggles, strict=True):
                chip.show_state(toggle.words, toggle.is_on, toggle.detail)

    def _switch(self, place: int) -> None:
        if isinstance(switch := self._toggles[place].switch, Change):
            self._session.do(switch, quietly=True)
        else:
            self._session.switch(switch)
