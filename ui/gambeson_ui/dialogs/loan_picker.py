"""Pick what a power lends for a while, such as the feat of martial flexibility."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.character.editing import value_at
from gambeson_rules.errors import Path
from gambeson_rules.game import borrowing
from gambeson_ui.dialogs.menu_popup import MenuItem, MenuPopup
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session


class LoanPicker(MenuPopup):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Pick One for a While", "What to gain", 34, session, parent)
        self._lender: Path = ()
        self._offers: list[borrowing.OnOffer] = []
        session.document.changed.connect(self.close)  # its offers were worked out for another sheet

    def start_for(self, lender: Path) -> None:
        document = self.session.document
        self._lender = lender
        self._offers = borrowing.on_offer(document.sheet, lender, document.catalog)
        self.setWindowTitle(value_at(document.character, lender).title)
        self.start()

    def matching(self, words: str) -> tuple[list[MenuItem], int]:
        offers = borrowing.matching(self._offers, words)
        return [MenuItem(e.label, e.listing.summary, partial(self._borrow, e)) for e in offers], 0

    def _borrow(self, offer: borrowing.OnOffer) -> None:
        sheet = self.session.document.sheet
        self.session.attempt(partial(borrowing.borrowed, sheet, self._lender, offer, new_id()))
