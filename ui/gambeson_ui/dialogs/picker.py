"""Search the game's catalog, and add what is found."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.search import Found, search
from gambeson_rules.catalog.sections import ADDABLE, FEATURE_SECTIONS, ITEM_SECTIONS
from gambeson_rules.character.editing import Change
from gambeson_rules.engine.explaining import Row, in_units
from gambeson_rules.errors import RulesError
from gambeson_rules.magic.spellbook import offered, with_buffs
from gambeson_rules.reports.cards import catalog_card
from gambeson_rules.reports.cards.card import Block, blocks_of
from gambeson_rules.reports.comparing import differences, switched_on
from gambeson_rules.text import key
from gambeson_ui.binding.editors import ChoiceBox
from gambeson_ui.dialogs.popup import Popup
from gambeson_ui.pages.making import offer_to_make, open_maker
from gambeson_ui.theme import PAD
from gambeson_ui.widgets.basics import ShortLabel, button, card, column, row
from gambeson_ui.widgets.entry_card import EntryCard
from gambeson_ui.widgets.finder import Finder
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.taking import Taking

_SHELVES: dict[tuple[str, ...], str] = {
    ADDABLE: "Everything",
    ITEM_SECTIONS: "All gear",
    FEATURE_SECTIONS: "Feats, spells and conditions",
    **{(name,): name.replace("_", " ").capitalize() for name in ADDABLE},
}


class Picker(Popup):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Catalog", session, parent)
        self.found: list[Found] = []
        self._sections: Sequence[str] = ADDABLE
        self._taking: Taking | None = None
        self._finder = Finder("Search", "Search, such as +1 longsword")
        self.query, self._list = self._finder.query, self._finder.list
        self.query.textEdited.connect(self._search)
        self._shelf = ChoiceBox("Show")
        self._shelf.edited.connect(self._show_sections)
        self._list.selectionModel().currentChanged.connect(lambda: self._describe())
        self._list.doubleClicked.connect(self._add)
        self.details = EntryCard(empty="Nothing in the catalog has that name.")
        self._status = ShortLabel("muted")
        self._adder = button("Add", self._add, "primary")
        self._adder.setDefault(True)
        self._maker = button("Make your own…", self._make, "quiet")
        halves = row((card("", self._list), 2), (self.details, 3), spacing=PAD)
        content = column(row((self.query, 2), (self._shelf, 1)), (halves, 1))
        self.lay_out(
            content, 58, 42, self.buttons("Close", self._adder, [self._maker, (self._status, 3)])
        )

    def open_at(self, sections: Sequence[str], taking: Taking | None = None) -> None:
        listings = self.session.document.catalog.listings
        wanted = tuple(sections) or ADDABLE
        self._shelf.show_choices(
            {s: text for s, text in _SHELVES.items() if s == wanted or any(listings(*s))}
        )
        self._taking = taking
        self._shelf.setVisible(taking is None)
        self._maker.setVisible(taking is None)
        self._status.show_text("")
        self.query.clear()
        self._show_sections(wanted)
        self.bring_up()
        self.query.setFocus()

    def _show_sections(self, sections: Sequence[str]) -> None:
        self._sections = tuple(sections)
        self._shelf.show_value(self._sections)
        self._search()

    def _search(self) -> None:
        document, text = self.session.document, self.query.text()
        found = search(text, document.catalog, self._sections)
        labelled = [(each, each.name + " · library" * each.listing.own) for each in found]
        if self._sections == ("spells",):
            labelled = offered(document.sheet, document.catalog, found, text)
        if text.strip():
            labelled = with_buffs(document.sheet, labelled, self._sections == ("spells",))
        self.found = [each for each, _ in labelled]
        is_lacking = not any(key(each.name) == key(text) for each in self.found)
        offer = [offer_to_make(text)] if text.strip() and is_lacking and not self._taking else []
        books = document.catalog.book_labels(each.listing for each in self.found)
        self._finder.show_names([label for _, label in labelled] + offer, asides=books)
        if not self.found:  # otherwise selecting the first has described it
            self._describe()

    @property
    def _offers_to_make(self) -> bool:
        """Whether the selected row is the one after all that was found."""
        return self._finder.place() == len(self.found)

    def _make(self) -> None:
        from gambeson_rules.recipes.asking import wanted_in

        maker = open_maker(self.session, wanted_in(self._sections, self.query.text()), self)
        maker.accepted.connect(self.close)

    def _current(self) -> Found | None:
        return self._finder.chosen(self.found)

    def _describe(self, is_added: bool = False) -> None:
        found, document = self._current(), self.session.document
        self._adder.setEnabled(found is not None or self._offers_to_make)
        verb = self._taking.verb if self._taking else "Add"
        self._adder.setText("Make it…" if self._offers_to_make else verb)
        if found is None:
            self.details.show_card(None)
            return
        changes = None if is_added else partial(self._changes, found)
        self.details.show_card(catalog_card(document.game, document.sheet, found), changes)

    def _changes(self, found: Found) -> list[Block]:
        document = self.session.document
        try:
            change = switched_on(self._change(found), document.character)
            rows = differences(document.sheet, document.outcome(change))
        except RulesError as error:
            rows = [Row("", error.cause)]
        return blocks_of(("What it would change", in_units(rows, document.sheet)))

    def _change(self, found: Found) -> Change:
        if self._taking:
            return self._taking.change(found)
        return adding(found, self.session.document.character, new_id(), self.session.dice)

    def _add(self) -> None:
        if self._offers_to_make:
            self._make()
        elif found := self._current():
            self.query.setFocus()
            self.query.selectAll()
            if not self.session.attempt(lambda: self._change(found), quietly=True):
                return
            if self._taking and self._taking.takes_one:
                self.close()
            else:
                self._status.show_text(f"Added {found.name}.")
                self._describe(is_added=True)
