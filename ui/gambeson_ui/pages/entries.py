"""The Gear and Features pages: a list, and the form of the entry that is selected."""

from collections.abc import Mapping
from functools import partial
from random import getrandbits
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.character.effects import Entry
from gambeson_rules.character.items import Item
from gambeson_ui.document import Document
from gambeson_ui.pages.entry_form import entry_form
from gambeson_ui.pages.switch_list import SwitchList, listing
from gambeson_ui.session import Session
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling
from gambeson_ui.widgets.following import Following


def gear_page(session: Session) -> QWidget:
    blanks = {kind: {"kind": kind} for kind in session.document.game.item_fields}
    welcome = "Add what this character carries. Tick an item to equip it, and every number follows."
    return EntriesPage(session.document, "items", "Gear", blanks, welcome)


def features_page(session: Session) -> QWidget:
    effects = {"feature": {"target": "ac", "value": 0}, **session.document.game.new_features}
    blanks = {noun: {"effects": [effect]} for noun, effect in effects.items()}
    welcome = "Anything else that changes a number goes here: feats, traits, spells, house rules."
    return EntriesPage(session.document, "features", "Features", blanks, welcome)


def _new_id() -> str:
    return f"{getrandbits(32):08x}"


def _kind(entry: Entry) -> str:
    return entry.kind if isinstance(entry, Item) else ""


class EntriesPage(Following):
    def __init__(
        self,
        document: Document,
        name: str,
        title: str,
        blanks: Mapping[str, Mapping[str, Any]],
        welcome: str,
    ) -> None:
        """`name` is the character's list; `blanks` are the new entries on offer, by noun."""
        super().__init__(document.changed)
        self._document = document
        self._name = name
        self._editing: tuple[int, str] | None = None
        self._list = SwitchList(document, title, _kind)
        self._list.setColumnHidden(1, name == "features")
        self._list.currentItemChanged.connect(self._show_form)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self._list, self._remove)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._welcome = label(welcome, "muted", wrap=True)
        self._form: QWidget | None = None
        self._holder = column(self._welcome, STRETCH)
        self._copy = button("Duplicate", self._duplicate, "quiet")
        self._delete = button("Remove", self._remove, "quiet")
        adders = [button(f"Add {noun}", partial(self._add, noun, blanks[noun])) for noun in blanks]
        listed = card("", (self._list, 1), row(self._copy, STRETCH, self._delete))
        body = row((listed, 1), (card("", scrolling(self._holder)), 2))
        self.setLayout(column(row(*adders, STRETCH, spacing=TIGHT), (body, 1), spacing=GAP))

    def refresh(self) -> None:
        before = [entry for _, entry in self._list.entries]
        entries = listing(self._document.character, self._name)
        self._list.show_entries(entries)
        if len(entries) > len(before) > 0:  # added or brought back: show the player which
            pairs = enumerate(zip(before, entries, strict=False))
            self._list.select(next((at for at, (a, (_, b)) in pairs if a is not b), len(before)))
        elif entries and self._list.current() < 0:
            self._list.select(0)
        self._copy.setEnabled(bool(entries))
        self._delete.setEnabled(bool(entries))
        self._show_form()

    def _entries(self) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = getattr(self._document.character, self._name)
        return entries

    def _show_form(self) -> None:
        place, entries = self._list.current(), self._entries()
        editing = (place, _kind(entries[place])) if 0 <= place < len(entries) else None
        if editing == self._editing:
            return
        self._editing = editing
        if self._form:
            self._form.hide()
            self._form.deleteLater()
        self._form = entry_form(self._document, (self._name, place)) if editing else None
        self._welcome.setHidden(bool(editing))
        if self._form:
            self._holder.insertWidget(0, self._form)
            self._form.show()

    def _add(self, noun: str, blank: Mapping[str, Any]) -> None:
        entry = {**blank, "name": f"New {noun}", "id": _new_id()}
        self._insert(f"Add {noun}", len(self._entries()), entry)

    def _duplicate(self) -> None:
        entry = self._entries()[self._list.current()]
        copy = dict(entry) | {"name": f"{entry.title} (copy)", "id": _new_id()}
        self._insert(f"Duplicate {entry.title}", self._list.current() + 1, copy)

    def _insert(self, step: str, place: int, entry: Mapping[str, Any]) -> None:
        entries = self._entries()
        grown = (*entries[:place], entry, *entries[place:])
        done = self._document.perform(Change(step, {(self._name,): grown}))
        if done and self._form and (name := self._form.findChild(QLineEdit)):
            name.setFocus()
            name.selectAll()

    def _remove(self) -> None:
        if (place := self._list.current()) >= 0:
            entries = self._entries()
            rest = entries[:place] + entries[place + 1 :]
            self._document.perform(Change(f"Remove {entries[place].title}", {(self._name,): rest}))
