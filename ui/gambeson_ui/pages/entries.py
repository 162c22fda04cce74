"""The Gear and Features pages: a list, and the form of the entry that is selected."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gambeson_rules.catalog.catalog import FEATURE_SECTIONS, ITEM_SECTIONS
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.effects import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.errors import Path
from gambeson_ui.document import new_id
from gambeson_ui.pages.entry_form import entry_form
from gambeson_ui.pages.switch_list import Listed, SwitchList, features_of, gear_of
from gambeson_ui.session import Session
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, card, column, label, row, scrolling
from gambeson_ui.widgets.following import Following


def gear_page(session: Session) -> QWidget:
    blanks = {kind: {"kind": kind} for kind in session.document.game.item_fields}
    welcome = "Add what this character carries. Tick an item to equip it, and every number follows."
    return EntriesPage(session, Shelf("items", "Gear", gear_of, ITEM_SECTIONS), blanks, welcome)


def features_page(session: Session) -> QWidget:
    effects = {"feature": {"target": "ac", "value": 0}, **session.document.game.new_features}
    blanks = {noun: {"effects": [effect]} for noun, effect in effects.items()}
    welcome = "Anything else that changes a number goes here: feats, traits, spells, house rules."
    return EntriesPage(
        session, Shelf("features", "Features", features_of, FEATURE_SECTIONS), blanks, welcome
    )


class Shelf(NamedTuple):
    field: str
    """The character's list that new entries go to."""
    title: str
    entries: Callable[[Character], Listed]
    sections: Sequence[str]


def _origin(character: Character, path: Path) -> str:
    if path[0] == "classes":
        return character.classes[int(path[1])].name
    if path[0] == "ancestry":
        return character.ancestry.name
    entry = value_at(character, path)
    return entry.kind if isinstance(entry, Item) else str(entry.category)


class EntriesPage(Following):
    def __init__(
        self, session: Session, shelf: Shelf, blanks: Mapping[str, Mapping[str, Any]], welcome: str
    ) -> None:
        """`blanks` are the new entries on offer, by noun."""
        super().__init__(session.document.changed)
        self._document = session.document
        self._shelf = shelf
        self._editing: object = None
        self._list = SwitchList(session.document, shelf.title, _origin)
        self._list.currentItemChanged.connect(self._show_form)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self._list, self._remove)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._welcome = label(welcome, "muted", wrap=True)
        self._form: QWidget | None = None
        self._holder = column(self._welcome, STRETCH)
        self._copy = button("Duplicate", self._duplicate, "quiet")
        self._delete = button("Remove", self._remove, "quiet")
        adders = [button(f"Add {noun}", partial(self._add, noun, blanks[noun])) for noun in blanks]
        if session.document.catalog.revision:
            search = partial(session.picker_wanted.emit, shelf.sections)
            adders.insert(0, button("Search the catalog…", search, "primary"))
        else:
            self._list.setColumnHidden(1, shelf.field == "features")
        listed = card("", (self._list, 1), row(self._copy, STRETCH, self._delete))
        body = row((listed, 1), (card("", scrolling(self._holder)), 2))
        self.setLayout(column(row(*adders, STRETCH, spacing=TIGHT), (body, 1), spacing=GAP))

    def refresh(self) -> None:
        before = [entry for _, entry in self._list.entries]
        entries = self._shelf.entries(self._document.character)
        self._list.show_entries(entries)
        if len(entries) > len(before) > 0:  # added or brought back: show the player which
            pairs = enumerate(zip(before, entries, strict=False))
            self._list.select(next((at for at, (a, (_, b)) in pairs if a is not b), len(before)))
        elif entries and self._list.current() < 0:
            self._list.select(0)
        self._copy.setEnabled(bool(entries))
        self._delete.setEnabled(bool(entries))
        self._show_form()

    def _selected(self) -> tuple[Path, Item | Feature] | None:
        place = self._list.current()
        return self._list.entries[place] if 0 <= place < len(self._list.entries) else None

    def _show_form(self) -> None:
        selected = self._selected()
        editing = (selected[0], dict(selected[1]).get("kind")) if selected else None
        if editing == self._editing:
            return
        self._editing = editing
        if self._form:
            self._form.hide()
            self._form.deleteLater()
        self._form = entry_form(self._document, selected[0]) if selected else None
        self._welcome.setHidden(bool(selected))
        if self._form:
            self._holder.insertWidget(0, self._form)
            self._form.show()

    def _add(self, noun: str, blank: Mapping[str, Any]) -> None:
        end = (self._shelf.field, len(getattr(self._document.character, self._shelf.field)))
        self._insert(f"Add {noun}", end, {**blank, "name": f"New {noun}"})

    def _duplicate(self) -> None:
        if selected := self._selected():
            path, entry = selected
            copy = dict(entry) | {"name": f"{entry.name} (copy)".strip()}
            self._insert(f"Duplicate {entry.title}", (*path[:-1], int(path[-1]) + 1), copy)

    def _insert(self, step: str, path: Path, entry: Mapping[str, Any]) -> None:
        if (
            self._splice(step, path, 0, {**entry, "id": new_id()})
            and self._form
            and (name := self._form.findChild(QLineEdit))
        ):
            name.setFocus()
            name.selectAll()

    def _remove(self) -> None:
        if selected := self._selected():
            self._splice(f"Remove {selected[1].title}", selected[0], 1)

    def _splice(self, step: str, path: Path, removed: int, *added: object) -> bool:
        entries, place = value_at(self._document.character, path[:-1]), int(path[-1])
        spliced = (*entries[:place], *added, *entries[place + removed :])
        return self._document.perform(Change(step, {path[:-1]: spliced}))
