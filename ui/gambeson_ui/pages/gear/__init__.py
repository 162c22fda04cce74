"""The Gear page: all that a character owns in one table, beside the card of what is selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.sections import ITEM_SECTIONS
from gambeson_rules.character.editing import value_at
from gambeson_rules.errors import Path
from gambeson_rules.inventory import trading
from gambeson_rules.inventory.carrying import other_hand
from gambeson_rules.inventory.places import moves
from gambeson_rules.reports.cards import catalog_card
from gambeson_rules.reports.inventory import Owned, Ware, cells_of, equip_verb, owned, wares
from gambeson_ui.pages.entry_panel import EntryPanel
from gambeson_ui.pages.entry_tools import EntryTools
from gambeson_ui.pages.gear.deals import Buying, Giving, Looting, Selling
from gambeson_ui.pages.gear.totals import Totals
from gambeson_ui.pages.making import open_maker
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, InputLine, button, card, column, literal, row
from gambeson_ui.widgets.entry_card import EntryCard
from gambeson_ui.widgets.finder import LIST_KEYS
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.grouped_list import Column, GroupedList, Member
from gambeson_ui.widgets.keys import on_keys
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session

_WELCOME = "Add what this character carries. Tick an item to equip it, and every number follows."
_COLUMNS = (
    Column("Item", 30),
    Column("Gives", 30),
    Column("Where", 11),
    Column("Number", 9, is_figure=True),
    Column("Weight", 8, is_figure=True),
    Column("Value", 12, is_figure=True),
)


class GearPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._document = document = session.document
        self._owned: list[Owned] = []
        self._wares: list[Ware] = []
        self._items = document.character.items
        self._query = self._search_box()
        self._list = GroupedList("Gear", _COLUMNS)
        self._list.setColumnHidden(4, "weight" not in document.sheet.hero.rules)
        self._list.selection_moved.connect(self._show_selected)
        self._list.switched.connect(lambda place: session.switch(self._owned[place].path))
        self._list.doubleClicked.connect(self._open)
        on_keys(self._list, ("Return", "Enter"), self._open)
        self._equipper = button("", lambda: session.switch(self._selected()), "primary")
        self._dealers = (
            button("Sell…", lambda: Selling(session, self._selected(), self).open()),
            button("Give…", lambda: Giving(session, self._selected(), self).open()),
        )
        self.panel = EntryPanel(session, self._equipper, *self._dealers, empty=_WELCOME)
        self._hand = button("", self._change_hands, "quiet")
        self._hand.hide()
        self.offer = EntryCard(
            button("Add", self._add, "primary"), button("Buy…", self._buy), STRETCH
        )
        self.offer.hide()
        self._tools = EntryTools(session, ("items",), self._selected, self.show_entry)
        self._tools.take_keys_of(self._list)
        self._mover = _menu_button("Move…", self._offer_moves, "quiet")
        self.totals = Totals(session)
        browse = "Browse…" if document.catalog.revision else "My library…"
        top = row(
            (self._query, 1),
            button(browse, partial(session.search, *ITEM_SECTIONS)),
            _menu_button("Make your own…", self._offer_kinds),
            button("Loot or spend…", lambda: Looting(session, self).open()),
            spacing=TIGHT,
        )
        table = card("", (self._list, 1), row(self._mover, self._hand, (self._tools, 1), spacing=0))
        left = column(top, (table, 1), self.totals)
        self.setLayout(row((left, 5), (column(self.panel, self.offer), 2)))

    def refresh(self) -> None:
        """What has just been added or brought back is selected, so that the player sees it."""
        before, self._items = self._items, self._document.character.items
        selected = self._selected()
        if len(self._items) > len(before):
            pairs = enumerate(zip(before, self._items, strict=False))
            selected = ("items", next((at for at, (a, b) in pairs if a is not b), len(before)))
        elif len(self._items) < len(before):
            selected = ()
        self._fill(selected, max(0, self._list.current()))

    def show_entry(self, path: Path) -> None:
        """In its form. A power is edited in the form of its item."""
        self._show_owned(path[:2])
        self.panel.edit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys walk the table while the player goes on typing."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() == Qt.Key.Key_Escape and self._query.text():
            self._show_owned(self._selected())
            return True
        return event.key() in LIST_KEYS and QApplication.sendEvent(self._list, event)

    def _search_box(self) -> InputLine:
        examples = ": +1 longsword, rope, scroll of fly …"
        box = InputLine(
            "Find or add", "Find or add" + examples * bool(self._document.catalog.revision)
        )
        box.textEdited.connect(self._search)
        box.returnPressed.connect(self._enter)
        box.installEventFilter(self)
        return box

    def _search(self) -> None:
        self._wares = wares(self._query.text(), self._document.catalog)
        self._list.folded.clear()
        found = owned(self._document.sheet, self._query.text())
        self._fill(next((each.path for each in found if not each.is_container), ()), 0)

    def _show_owned(self, path: Path) -> None:
        self._query.clear()
        self._wares, self._items = [], self._document.character.items
        self._fill(path, 0)

    def _fill(self, selected: Path, otherwise: int) -> None:
        sheet, words = self._document.sheet, self._query.text()
        self._owned = owned(sheet, words)
        members = [
            Member(
                heading, title, partial(cells_of, sheet, path, item), tick, is_container and path
            )
            for heading, path, item, title, tick, is_container in self._owned
        ]
        members += (
            Member("To add or buy", each.found.name, partial(each.cells, sheet))
            for each in self._wares
        )
        places = {each.path: place for place, each in enumerate(self._owned)}
        self._list.show_members(members, places.get(selected, otherwise))
        self._show_selected()

    def _selected(self) -> Path:
        place = self._list.current()
        return self._owned[place].path if 0 <= place < len(self._owned) else ()

    def _ware(self) -> Ware | None:
        place = self._list.current() - len(self._owned)
        return self._wares[place] if 0 <= place < len(self._wares) else None

    def _show_selected(self) -> None:
        document, path, ware = self._document, self._selected(), self._ware()
        item = value_at(document.character, path) if path else None
        self._equipper.setText(equip_verb(item) if item else "")
        self._equipper.setVisible(bool(self._equipper.text()))
        for dealer in self._dealers:
            dealer.setVisible(bool(item and item.quantity))
        move = other_hand(document.sheet.hero, path)
        self._hand.setText(move.name if move else "")
        self._hand.setVisible(bool(move))
        self._mover.setEnabled(bool(item))
        self.panel.show_entry(path)
        self._tools.follow()
        if ware:
            self.offer.show_card(catalog_card(document.game, document.sheet, ware.found))
        self.panel.setHidden(bool(ware))
        self.offer.setVisible(bool(ware))

    def _change_hands(self) -> None:
        if move := other_hand(self._document.sheet.hero, self._selected()):
            self._document.perform(move)

    def _enter(self) -> None:
        """A name that finds nothing becomes an item of the player's own."""
        if self._ware():
            self._add()
        elif self._selected():
            self._list.setFocus()
        elif self._query.text().strip():
            self._make("gear", {"kind": "gear"})

    def _open(self) -> None:
        if self._ware():
            self._add()
        else:
            self.panel.edit()

    def _add(self) -> None:
        if ware := self._ware():
            lot = ware.lot(self._document.sheet, new_id(), self._session.dice)
            if self._document.perform(trading.added(self._document.sheet, lot, lot.quantity)):
                self._show_acquired(lot.name)

    def _buy(self) -> None:
        if ware := self._ware():
            lot = ware.lot(self._document.sheet, new_id(), self._session.dice)
            dialog = Buying(self._session, lot, self)
            dialog.accepted.connect(lambda: self._show_acquired(lot.name))
            dialog.open()

    def _show_acquired(self, name: str) -> None:
        gear = self._document.character.gear()
        self._show_owned(next((at for at, item in reversed(gear) if item.name == name), ()))
        self._query.setFocus()

    def _offer_kinds(self, menu: QMenu) -> None:
        blanks: dict[str, dict[str, object]] = {
            kind: {"kind": kind} for kind in self._document.game.forms.items
        }
        blanks["container"] = {"kind": "gear", "tags": ["container"]}
        for noun, blank in blanks.items():
            menu.addAction(noun.capitalize(), partial(self._make, noun, blank))
        wanted = Wanted(Kind.GEAR, self._query.text())
        menu.addAction("From a recipe or text…", partial(open_maker, self._session, wanted, self))

    def _make(self, noun: str, blank: dict[str, object]) -> None:
        typed = self._query.text().strip()
        self._tools.make(noun, blank | ({"name": typed} if typed else {}))

    def _offer_moves(self, menu: QMenu) -> None:
        for words, change in moves(self._document.character, self._selected(), new_id):
            menu.addAction(literal(words), partial(self._document.perform, change))


def _menu_button(text: str, fill: Callable[[QMenu], None], role: str = "") -> QPushButton:
    """Its menu is filled anew each time that it opens."""

    def open_menu() -> None:
        menu = QMenu(made)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu)
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    made = button(text, open_menu, role)
    return made
