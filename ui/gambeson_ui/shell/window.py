"""The main window, which shows the workspace."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow

from gambeson_rules.character.file_format import LIBRARY_SUFFIX, SUFFIX
from gambeson_rules.game import new_character
from gambeson_rules.games import game_named
from gambeson_ui import theme
from gambeson_ui.binding.refused_text import RefusedText
from gambeson_ui.sheet.view import SheetView
from gambeson_ui.shell.menus import Menus
from gambeson_ui.shell.preloading import preload
from gambeson_ui.shell.sheet_tabs import SheetTabs
from gambeson_ui.shell.welcome import Welcome
from gambeson_ui.widgets import system_dialogs
from gambeson_ui.widgets.banner import Banner
from gambeson_ui.widgets.basics import column, panel, window_title
from gambeson_ui.widgets.instalments import Instalments
from gambeson_ui.widgets.layouts import paint_only_when_laid_out
from gambeson_ui.widgets.notice import Actions, Notice
from gambeson_ui.widgets.tab_order import order_tabs
from gambeson_ui.workspace.open_characters import OpenCharacter, Workspace
from gambeson_ui.workspace.opening import Opener
from gambeson_ui.workspace.ports import Library, Settings

_SETTLING_MS = 200


class MainWindow(QMainWindow):
    opening = Signal(object)
    """With the path of a file that is about to be read or shown."""
    settled = Signal()
    """What was opened has been painted."""

    def __init__(self, library: Library, settings: Settings) -> None:
        theme.choose_colors(settings.text("theme"))
        super().__init__()
        self.library = library
        self.settings = settings
        self.workspace = Workspace(library, settings, self)
        self._opener = Opener(self.workspace)
        self._offers: dict[Path, Notice] = {}
        self._first_page = "Play"
        self._refused_text = RefusedText(self.say)
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self._follow_theme)
        hints.accessibility().contrastPreferenceChanged.connect(self._follow_theme)
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._settle)
        self._preloading, self._to_preload = Instalments(self), preload(lambda: not self.views)
        self.setAcceptDrops(True)
        paint_only_when_laid_out(self)
        self.message = Banner()
        self.tabs = SheetTabs(self._welcome)
        self.notices = column(spacing=1)
        self.setCentralWidget(panel(column(self.notices, self.message, (self.tabs, 1), spacing=0)))
        self.menus = Menus(self)
        self.tabs.shared_actions = self.menus.actions
        self.tabs.added.connect(self._connect_sheet)
        self.tabs.changed.connect(self._follow_sheets)
        self.tabs.currentChanged.connect(self._remember_tabs)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        usual = QSize(1280, 720).expandedTo(QSize(80, 45) * self.fontMetrics().height())
        self.resize(usual.boundedTo(self.screen().availableSize()))
        self.restoreGeometry(QByteArray.fromHex(settings.text("geometry").encode()))

    @property
    def views(self) -> list[SheetView]:
        return self.tabs.views

    @property
    def current(self) -> SheetView | None:
        return self.tabs.current

    def start(self, paths: Iterable[Path] = (), suspects: Sequence[Path] = ()) -> None:
        """Open what was open last time, but for `suspects`, and `paths`; or the welcome page."""
        self._opener.reopen(paths, suspects)
        if not self.views:
            self.show_welcome()
        self._settle_soon()
        theme.dress(self)  # last: under a style sheet, Qt restyles a widget at each reparenting

    def show_welcome(self) -> None:
        self.tabs.show_start_page()

    def new_character(self, game: str) -> None:
        rules, self._first_page = game_named(game), "Build"
        self.workspace.create(
            lambda: rules.compute(new_character(rules, self.library.catalog(game).revision))
        )
        self._first_page = "Play"
        if self.current:
            self.current.focus_page()

    def open_example(self, game: str) -> None:
        self.workspace.create(partial(self.library.example, game))

    def open_file(self, path: Path) -> None:
        self._opener.open([path])

    def browse(self) -> None:
        self.open_files(system_dialogs.files_to_open(self, self.library.folder))

    def open_files(self, paths: Iterable[Path]) -> None:
        self._opener.open(paths)

    def about_to_open(self, path: Path) -> None:
        self.opening.emit(path)
        self._settle_soon()

    def show_character(self, character: OpenCharacter) -> None:
        self.tabs.add(SheetView(*character, self._first_page))
        self._settle_soon()

    def bring_up(self, character: OpenCharacter) -> None:
        view = self.tabs.led_by(character.session)[0]
        if view is not self.current:
            self.about_to_open(character.file.path)  # a sheet is not painted until it is in front
        self.tabs.bring_up(view)

    def remove_character(self, character: OpenCharacter) -> None:
        self.tabs.drop(self.tabs.led_by(character.session)[0])

    def say(self, text: str) -> None:
        self.message.say(text)

    def offer(self, path: Path, text: str, actions: Actions) -> None:
        if path not in self._offers:
            self._offers[path] = Notice(self.notices)
        self._offers[path].say(text, actions)

    def withdraw_offer(self, path: Path) -> None:
        if notice := self._offers.get(path):
            notice.hide()

    def paste_block(self, text: str = "") -> None:
        from gambeson_ui.shell.importing import paste_block

        paste_block(self.workspace, self, text)

    def browse_to_import(self) -> None:
        self.import_files(system_dialogs.files_to_import(self))

    def import_files(self, paths: list[Path]) -> None:
        from gambeson_ui.shell.importing import import_files

        import_files(self.workspace, self, paths)

    def show_library(self, incoming: Path | None = None) -> None:
        from gambeson_ui.dialogs.own_library import LibraryDialog

        dialog = LibraryDialog(self.library.own, self.library.folder, self)
        dialog.open()
        if incoming:
            dialog.take_in(incoming)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        """A character file opens. Any other file, or dragged text, is imported."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        others = [path for path in paths if path.suffix.lower() not in (SUFFIX, LIBRARY_SUFFIX)]
        self.open_files(path for path in paths if path not in others)
        if others:
            self.import_files(others)
        elif not paths:
            self.paste_block(event.mimeData().text())

    def close_current(self) -> None:
        if (view := self.current) and view in self.tabs.apart:
            view.close()
        else:
            self.close_tab(self.tabs.currentIndex())

    def close_tab(self, place: int) -> None:
        tab = self.tabs.widget(place)
        if not isinstance(tab, SheetView):
            self.tabs.close_start_page()
        elif self._tell_of_refused_text(self.tabs.led_by(tab.session) or [tab]):
            return
        elif tab.is_companion:
            self.tabs.drop(tab)
        else:
            self.workspace.close(self._character_of(tab))
        self._remember_tabs()

    def choose_theme(self, scheme: str) -> None:
        self.settings.set_text("theme", scheme)
        self._follow_theme()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.tabs.apart:
            self.menus.refresh()
        is_active = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if is_active and not self.focusWidget():  # it went with a chip, and keys would go astray
            self.setFocus()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # should saving raise, the work stays on screen
        if self._tell_of_refused_text(self.views):
            return
        for view in list(self.tabs.apart):
            self.tabs.attach(view)
        saved = [self.workspace.put_away(each) for each in self.workspace.characters]
        event.setAccepted(all(saved))
        if not event.isAccepted():
            self._settle()
        self._remember_tabs()
        self.settings.set_text("geometry", bytes(self.saveGeometry().toHex().data()).decode())

    def focusNextPrevChild(self, forward: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(forward)

    def _follow_theme(self) -> None:
        theme.choose_colors(self.settings.text("theme"))
        theme.dress(self)

    def _settle_soon(self) -> None:
        """The wait begins only once events flow, so a slow start cannot use it up."""
        self._settling.stop()
        QTimer.singleShot(0, self, lambda: self._settling.start(_SETTLING_MS))

    def _settle(self) -> None:
        """All that can wait until the sheet is on screen."""
        self.settled.emit()
        if self.isVisible():
            self.setWindowIcon(theme.icon("gambeson"))  # drawn in every size that the system wants
            for character in self.workspace.characters:
                character.autosave.watch()
            self._preloading.begin(self._to_preload)

    def _welcome(self) -> Welcome:
        welcome = Welcome(
            self.workspace.recent(), self.library.folder, self.browse, self.library.has_example
        )
        welcome.new_wanted.connect(self.new_character)
        welcome.example_wanted.connect(self.open_example)
        welcome.block_wanted.connect(self.paste_block)
        welcome.import_wanted.connect(self.browse_to_import)
        welcome.file_wanted.connect(self.open_file)
        return welcome

    def _connect_sheet(self, view: SheetView) -> None:
        view.palette_wanted.connect(lambda: view.open_palette(self.menus.commands()))
        view.save_as_wanted.connect(partial(self._save_as, view))
        view.history_wanted.connect(partial(self._show_history, view))
        self.message.clear()

    def _character_of(self, view: SheetView) -> OpenCharacter:
        return OpenCharacter(view.session.leader, view.autosave)

    def _save_as(self, view: SheetView) -> None:
        if path := system_dialogs.file_to_save(self, view.autosave.file.home):
            self.workspace.save_as(self._character_of(view), path)

    def _show_history(self, view: SheetView) -> None:
        from gambeson_ui.dialogs.history import HistoryDialog

        dialog = HistoryDialog(view.session.leader.document, view.autosave, self.library, view)
        dialog.copy_wanted.connect(lambda sheet: self.workspace.create(lambda: sheet))
        dialog.open()

    def _tell_of_refused_text(self, views: Sequence[SheetView]) -> bool:
        if view := self._refused_text.stops(views):
            self.tabs.bring_up(view)
        return view is not None

    def _remember_tabs(self) -> None:
        front = self.current.autosave if self.current else None
        self.workspace.arrange([view.autosave for view in self.views], front)

    def _follow_sheets(self) -> None:
        self.menus.refresh()
        if isinstance(front := self.tabs.currentWidget(), SheetView):
            self.setWindowTitle(f"{window_title(front.document.character.title)} – Gambeson")
        else:
            self.setWindowTitle("Gambeson")
