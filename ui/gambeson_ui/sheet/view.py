"""One open character's whole sheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSplitter, QWidget

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_ui.binding.form import Form
from gambeson_ui.sheet.header import Header
from gambeson_ui.sheet.page_stack import PageStack
from gambeson_ui.sheet.side_panel import SidePanel
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.banner import Banner
from gambeson_ui.widgets.basics import ShortLabel, column, panel
from gambeson_ui.widgets.later import Later
from gambeson_ui.widgets.tab_order import order_tabs, scroll_to_focus
from gambeson_ui.workspace.autosave import Autosave
from gambeson_ui.workspace.session import Session

if TYPE_CHECKING:
    from gambeson_rules.game.using import Use
    from gambeson_rules.rolls.request import RollRequest
    from gambeson_rules.upkeep.timing import Rest
    from gambeson_ui.dialogs.best_turn import BestTurn
    from gambeson_ui.dialogs.buff_picker import BuffPicker
    from gambeson_ui.dialogs.loan_picker import LoanPicker
    from gambeson_ui.dialogs.odds.view import OddsView
    from gambeson_ui.dialogs.offers import OfferBar
    from gambeson_ui.dialogs.palette import Palette
    from gambeson_ui.dialogs.picker import Picker
    from gambeson_ui.dialogs.prompt import PromptBar
    from gambeson_ui.dialogs.question import QuestionBar
    from gambeson_ui.dialogs.roll_dialog import RollDialog
    from gambeson_ui.dialogs.use_bar import UseBar
    from gambeson_ui.workspace.taking import Taking

_WARNINGS_SHOWN = 3


class SheetView(QWidget):
    save_as_wanted = Signal()
    history_wanted = Signal()
    palette_wanted = Signal()
    detach_wanted = Signal()
    activated = Signal()
    closed = Signal()
    """Its own window, if it has one, has been closed."""

    def __init__(self, session: Session, autosave: Autosave, page: str = "Play") -> None:
        """A companion's sheet has its master's `autosave`."""
        super().__init__()
        self.document = session.document
        self.document.setParent(self)
        self.session = session
        self.autosave = autosave
        self.pages = PageStack(session)
        self.header = Header(session, self.pages.bar)
        self.side = SidePanel(self.session)
        self.buffs: BuffPicker | None = None
        self.loans: LoanPicker | None = None
        self.dialog: RollDialog | None = None
        self.odds: OddsView | None = None
        self.best_turn: BestTurn | None = None
        self.search: Palette | None = None
        self.prompt = Later(self._prompt_bar)
        self.ways = Later(self._use_bar)
        self.offers = Later(self._offer_bar)
        self._question = Later(self._question_bar)
        self._menu_bar = Later(QMenuBar)
        self.latest = Later(partial(ShortLabel, "muted"))
        self.picker: Picker | None = None
        self.message, self.notice = Banner(), Banner()
        self.trouble, self.warnings = Banner(dismissable=False), Banner(dismissable=False)
        self._lay_out()
        self.pages.currentChanged.connect(self._fit_column)
        self.side.noted.connect(self._note)
        self.show_page(page)
        self.header.chips.picker_wanted.connect(self.open_buffs)
        self.session.page_wanted.connect(self.show_page)
        self.document.refused.connect(self.message.say)
        self.document.changed.connect(self._follow_edit)
        self.autosave.trouble.connect(self.trouble.say)
        self.autosave.notice.connect(self.notice.say)
        self.session.dialog_wanted.connect(self.open_dialog)
        self.session.prompted.connect(self._prompt)
        self.session.way_wanted.connect(self._ask_the_way)
        self.session.incoming.changed.connect(self._offer_a_reaction)
        self.session.attacked.connect(lambda attack: self.offers.get().after_attack(attack))
        self.session.damaged.connect(lambda *blow: self.offers.get().after_damage(*blow))
        self.session.rested.connect(self._follow_rest)
        self.session.picker_wanted.connect(self.open_picker)
        self.session.loan_wanted.connect(self.open_loans)
        self.session.entry_wanted.connect(self.show_entry)
        self.session.design_wanted.connect(self.design)
        self.session.block_wanted.connect(self._paste_creature)
        self.session.told.connect(self.message.say)
        self.session.level_up_wanted.connect(self.level_up)
        self.session.best_turn_wanted.connect(self.open_best_turn)
        self._follow_edit()
        if news := self.document.sheet.news:
            self.notice.say(f"Corrected from the catalog: {'; '.join(news)[:600]}")

    @property
    def is_companion(self) -> bool:
        return self.session.leader is not self.session

    def show_page(self, title: str) -> None:
        self.pages.show_page(title)

    def show_entry(self, path: Path) -> None:
        from gambeson_ui.pages.entries import EntriesPage
        from gambeson_ui.pages.gear import GearPage

        self.show_page("Gear" if path[0] == "items" else "Features")
        if page := self.pages.page.findChild(GearPage) or self.pages.page.findChild(EntriesPage):
            page.show_entry(path)

    def design(self, path: Path) -> None:
        from gambeson_ui.dialogs.designer import Designer

        Designer(self.session, path, self).open()

    def level_up(self) -> None:
        from gambeson_ui.dialogs.level_up import LevelUp

        self.close_popups()
        try:
            LevelUp(self.session, self).open()
        except RulesError as error:
            self.message.say(error.cause)

    def focus_page(self) -> None:
        if form := self.pages.page.findChild(Form):
            form.focus_first()

    def reveal(self) -> None:
        from PySide6.QtCore import QUrl
        from PySide6.QtGui import QDesktopServices

        QDesktopServices.openUrl(QUrl.fromLocalFile(self.autosave.file.path.parent))

    def export(self, spell_cards: bool = False) -> None:
        from gambeson_ui.paper.commands import ask_and_export

        self.autosave.flush()  # a new character's file may still have to take its name
        ask_and_export(self, self.session, self.autosave.file, spell_cards)

    def copy_stat_block(self) -> None:
        from gambeson_ui.paper.commands import copy_stat_block

        copy_stat_block(self.session)

    def print_out(self, spell_cards: bool = False) -> None:
        from gambeson_ui.paper.commands import ask_and_print

        ask_and_print(self, self.session, self.autosave.file, spell_cards)

    def open_dialog(self, name: str = "", against: int | None = None) -> None:
        """With no name: what it last rolled, or else the first attack."""
        if self.dialog is None:
            from gambeson_ui.dialogs.roll_dialog import RollDialog

            self.dialog = RollDialog(self.session, self)
            self.dialog.odds_wanted.connect(self.open_odds)
            name = name or next(iter(self.document.sheet.rollable), "")
        self.dialog.open_at(name, against)

    def open_odds(self, name: str = "", request: "RollRequest | None" = None) -> None:
        if self.odds is None:
            from gambeson_ui.dialogs.odds.view import OddsView

            self.odds = OddsView(self.session, self)
        self.odds.open_at(name, request)

    def open_best_turn(self) -> None:
        if self.best_turn is None:
            from gambeson_ui.dialogs.best_turn import BestTurn

            self.best_turn = BestTurn(self.session, self)
        self.best_turn.start()

    def open_picker(self, sections: Sequence[str] = (), taking: "Taking | None" = None) -> None:
        if self.picker is None:
            from gambeson_ui.dialogs.picker import Picker

            self.picker = Picker(self.session, self)
        self.picker.open_at(sections, taking)

    def open_buffs(self) -> None:
        if self.buffs is None:
            from gambeson_ui.dialogs.buff_picker import BuffPicker

            self.buffs = BuffPicker(self.session, self)
        self.buffs.start()

    def open_loans(self, lender: Path) -> None:
        if self.loans is None:
            from gambeson_ui.dialogs.loan_picker import LoanPicker

            self.loans = LoanPicker(self.session, self)
        self.loans.start_for(lender)

    def open_palette(self, commands: Mapping[str, Callable[[], object]]) -> None:
        if self.search is None:
            from gambeson_ui.dialogs.palette import Palette

            self.search = Palette(self.session, self)
        self.search.open_with(commands)

    def close_popups(self) -> None:
        for popup in filter(
            None,
            (
                self.dialog,
                self.odds,
                self.best_turn,
                self.picker,
                self.search,
                self.buffs,
                self.loans,
            ),
        ):
            popup.close()

    def has_page(self, title: str) -> bool:
        return self.pages.has_page(title)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isWindow():
            self.activated.emit()
        super().changeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.focusWidget():  # Qt would start on the hit points, and so explain them
            self.pages.bar.setFocus()
        self._repeat_menus()

    def _repeat_menus(self) -> None:
        """In a window of its own, unless the system shows them."""
        main = self.parentWidget()
        shared = main.menuBar() if self.isWindow() and isinstance(main, QMainWindow) else None
        self._menu_bar.show_if(shared and not shared.isNativeMenuBar())
        if shared and (bar := self._menu_bar.widget) and not bar.actions():
            bar.addActions(shared.actions())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
        event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self.isWindow():
            order_tabs(self)
        moved = super().focusNextPrevChild(forward)
        scroll_to_focus(self)
        return moved

    def _lay_out(self) -> None:
        banners = (
            self.prompt.place,
            self.ways.place,
            self.offers.place,
            self._question.place,
            self.trouble,
            self.notice,
            self.message,
            self.warnings,
            self.latest.place,
        )
        body = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        body.addWidget(panel(column((self.pages, 1), *banners, spacing=TIGHT)))
        body.addWidget(self.side)
        body.setSizes([7_300, 2_700])
        below = column(body, margin=PAD)
        self.setLayout(column(self._menu_bar.place, self.header, (below, 1), spacing=0))

    def _fit_column(self) -> None:
        self.side.stand_by(is_guest=self.pages.title != "Play")
        self.latest.show_if(False)

    def _note(self, row: Row) -> None:
        self.latest.get().show_text(" · ".join(filter(None, row[:3])))
        self.latest.show_if(True)

    def _paste_creature(
        self, noun: str, change: Callable[[Sheet], Change], also_takes: Callable[[str], bool]
    ) -> None:
        from gambeson_ui.dialogs.importing import ImportDialog

        document = self.document

        def catalogs(name: str) -> Catalog:
            return document.catalog if name == document.game.key else Catalog()

        dialog = ImportDialog(catalogs, self, noun, document.game.key, also_takes=also_takes)
        dialog.accepted_sheet.connect(lambda creature: document.perform(change(creature)))
        dialog.open_with()

    def _prompt(self, change: Change) -> None:
        self.prompt.get().ask(change)

    def _prompt_bar(self) -> "PromptBar":
        from gambeson_ui.dialogs.prompt import PromptBar

        return PromptBar(self.session)

    def _ask_the_way(self, title: str, uses: list["Use"]) -> None:
        self.ways.get().ask(title, uses)

    def _offer_a_reaction(self) -> None:
        self.offers.get().after_attack(self.session.incoming.root)

    def _follow_rest(self, rest: "Rest") -> None:
        if rest.offers or self.offers.widget:
            self.offers.get().after_rest(rest)

    def _offer_bar(self) -> "OfferBar":
        from gambeson_ui.dialogs.offers import OfferBar

        return OfferBar(self.session)

    def _use_bar(self) -> "UseBar":
        from gambeson_ui.dialogs.use_bar import UseBar

        return UseBar(self.session)

    def _question_bar(self) -> "QuestionBar":
        from gambeson_ui.dialogs.question import QuestionBar

        return QuestionBar(self.session)

    def _follow_edit(self) -> None:
        self.message.clear()
        is_asking = not all(each.can_wait for each in self.document.sheet.questions)
        if is_asking and not self._question.widget:
            self._question.get().follow_edit()
        warnings = self.document.sheet.warnings
        more = len(warnings) - _WARNINGS_SHOWN
        lines = [*warnings[:_WARNINGS_SHOWN], *([f"And {more} more."] if more > 0 else [])]
        self.warnings.say("\n".join(line[:300] for line in lines))
