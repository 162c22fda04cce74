"""Ctrl+B: come under any buff or condition, or end one, with one more click or key."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.game.buffs import Buff, buffs, homemade_buff
from gambeson_rules.game.ongoing import ongoing
from gambeson_rules.text import key
from gambeson_ui.dialogs.menu_popup import MenuItem, MenuPopup
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session


class BuffPicker(MenuPopup):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Buff or Condition", "Buff or condition", 30, session, parent)
        session.document.changed.connect(self._follow_edit)

    def _follow_edit(self) -> None:
        if self.isVisible():  # its choices were worked out for another sheet
            self.search()

    def matching(self, words: str) -> tuple[list[MenuItem], int]:
        document = self.session.document
        starts = [
            MenuItem(each.label, each.summary, partial(self._start, each))
            for each in buffs(document.game, document.sheet, document.catalog, words)
        ]
        ends = [
            MenuItem(f"End {each.name}", each.detail, partial(self.session.end, each))
            for each in ongoing(document.game, document.sheet)
            if key(words) in key(f"End {each.name}")
        ]
        own = MenuItem(
            f"Make your own: {words}…" if words else "Make your own…",
            "Opens its form, where you say what it changes and how long it lasts.",
            partial(self._make, words or "New buff"),
        )
        return ([*starts, *ends, own], 0) if words else ([*ends, own, *starts], len(ends))

    def _start(self, buff: Buff) -> None:
        if callable(buff.start):
            self.session.attempt(partial(buff.start, new_id(), self.session.dice))
        else:
            self.session.switch(buff.start)

    def _make(self, name: str) -> None:
        document = self.session.document
        if document.perform(homemade_buff(document.sheet, name, new_id())):
            self.session.entry_wanted.emit(("features", len(document.character.features) - 1))
