"""The menus, their shortcuts and when each is enabled, from one table."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from gambeson_ui import theme
from gambeson_ui.pages import PAGES
from gambeson_ui.sheet.view import SheetView
from gambeson_ui.shell.sheet_tabs import SheetTabs
from gambeson_ui.widgets.basics import literal
from gambeson_ui.widgets.keys import REDO_KEYS, UNDO_KEYS, Keys, sequences
from gambeson_ui.workspace.open_characters import Workspace
from gambeson_ui.workspace.session import EXPRESSION
from gambeson_ui.workspace.time_passing import pass_time

Key = QKeySequence.StandardKey
Role = QAction.MenuRole
_MAC, _WINDOWS = sys.platform == "darwin", sys.platform == "win32"
_PAGE_LETTERS = {"Shapes": "h", "Companions": "o"}
"""The mnemonics of the pages whose first letter is taken."""


class Host(Protocol):
    """What the menus need of the window that they are in."""

    tabs: SheetTabs
    workspace: Workspace

    def menuBar(self) -> QMenuBar: ...
    def showMinimized(self) -> None: ...
    def close(self) -> bool: ...
    def close_current(self) -> None: ...
    def browse(self) -> None: ...
    def open_file(self, path: Path) -> None: ...
    def browse_to_import(self) -> None: ...
    def paste_block(self) -> None: ...
    def show_library(self) -> None: ...
    def choose_theme(self, scheme: str) -> None: ...


class Command(NamedTuple):
    text: str
    keys: Keys = ()
    on_window: Callable[[Host], object] | None = None
    on_sheet: Callable[[SheetView], object] | None = None
    """A command with this is enabled only while a sheet is showing."""
    applies: Callable[[SheetView], object] = lambda _: True
    """Whether this sheet has any use for it."""
    role: Role = Role.NoRole
    """macOS moves a command with a role to the application menu."""


def _page(number: int, title: str) -> Command:
    letter = _PAGE_LETTERS.get(title, title[0])
    return Command(
        title.replace(letter, f"&{letter}", 1),
        (f"Ctrl+{number % 10}",),
        on_sheet=lambda view: view.show_page(title),
        applies=lambda view: view.has_page(title),
    )


def _editing(text: str, keys: str, method: str) -> Command:
    """Fields and lists take these keys themselves, so most systems' menus only name them.

    On macOS a native dialog gets them only from menu items, whose roles Qt tells from their text.
    """

    def pass_to_the_focus(_: Host) -> None:
        focus = QApplication.focusWidget()
        shortcuts = focus.findChildren(QShortcut) if focus else ()
        if shortcut := next((each for each in shortcuts if each.key() == QKeySequence(keys)), None):
            shortcut.activated.emit()
        elif act := getattr(focus, method, None):
            act()

    if _MAC:
        return Command(text, (keys,), pass_to_the_focus, role=Role.TextHeuristicRole)
    return Command(f"{text}\t{keys}", on_window=pass_to_the_focus)


def _turn(window: Host, step: int) -> None:
    window.tabs.turn(step)


def _show_about(window: Host) -> None:
    from gambeson_ui.dialogs.about import About

    About(window.tabs).open()


EDITING = (
    _editing("Cu&t", "Ctrl+X", "cut"),
    _editing("&Copy", "Ctrl+C", "copy"),
    _editing("&Paste", "Ctrl+V", "paste"),
    *([_editing("S&elect All", "Ctrl+A", "selectAll")] if _MAC else []),
)
SEPARATOR, RECENT, THEME = Command("-"), Command("Open &Recent"), Command("&Theme")
UNDO = Command("&Undo", UNDO_KEYS, on_sheet=lambda view: view.session.undo())
REDO = Command("&Redo", REDO_KEYS, on_sheet=lambda view: view.session.redo())
PALETTE = Command("&Search or Roll…", ("Ctrl+K",), on_sheet=lambda view: view.palette_wanted.emit())
MINIMIZE = Command("&Minimize", ("Ctrl+M",), lambda window: window.showMinimized())
MENUS = {
    "&File": (
        Command("&New", (Key.New,), lambda window: window.tabs.show_start_page()),
        Command("&Open…", (Key.Open,), lambda window: window.browse()),
        RECENT,
        Command("&Import from Another Program…", (), lambda window: window.browse_to_import()),
        Command("Paste a Stat &Block…", ("Ctrl+Shift+V",), lambda window: window.paste_block()),
        Command("My &Library…", (), lambda window: window.show_library()),
        SEPARATOR,
        Command("&Save Now", (Key.Save,), on_sheet=lambda view: view.autosave.save_now()),
        Command("Save &As…", ("Ctrl+Shift+S",), on_sheet=lambda view: view.save_as_wanted.emit()),
        Command("&History…", ("Ctrl+Shift+H",), on_sheet=lambda view: view.history_wanted.emit()),
        Command(
            "Show in &Finder" if _MAC else "Show in &Folder", on_sheet=lambda view: view.reveal()
        ),
        SEPARATOR,
        Command("&Export…", ("Ctrl+Shift+E",), on_sheet=lambda view: view.export()),
        Command(
            "Copy as a S&tat Block", ("Ctrl+Shift+C",), on_sheet=lambda view: view.copy_stat_block()
        ),
        Command("&Print…", (Key.Print,), on_sheet=lambda view: view.print_out()),
        Command("Export with Spell Car&ds…", on_sheet=lambda view: view.export(spell_cards=True)),
        Command("Print &with Spell Cards…", on_sheet=lambda view: view.print_out(spell_cards=True)),
        SEPARATOR,
        Command("&Close", ("Ctrl+W", Key.Close), lambda window: window.close_current()),
        Command(
            "E&xit" if _WINDOWS else "&Quit",
            ("Ctrl+Q",),
            lambda window: window.close(),
            role=Role.QuitRole,
        ),
    ),
    "&Edit": (
        UNDO,
        REDO,
        SEPARATOR,
        *EDITING,
        SEPARATOR,
        PALETTE,
        Command(
            "&Add from the Catalog…",
            ("Ctrl+Shift+K",),
            on_sheet=lambda view: view.open_picker(),
            applies=lambda view: view.document.catalog.has_entries,
        ),
        Command("&Level Up…", ("Ctrl+U",), on_sheet=lambda view: view.level_up()),
    ),
    "&Roll": (
        Command("&Roll Dialog…", ("Ctrl+R",), on_sheet=lambda view: view.open_dialog()),
        Command("Any &Dice…", ("Ctrl+D",), on_sheet=lambda view: view.open_dialog(EXPRESSION)),
        Command("&Odds…", ("Ctrl+Shift+O",), on_sheet=lambda view: view.open_odds()),
        Command("Best &Turn…", ("Ctrl+Shift+T",), on_sheet=lambda view: view.open_best_turn()),
        Command(
            "&Initiative",
            ("Ctrl+I",),
            on_sheet=lambda view: view.session.roll("initiative"),
            applies=lambda view: "initiative" in view.document.game.rules,
        ),
        SEPARATOR,
        Command("&Next Round", ("Ctrl+E",), on_sheet=lambda view: pass_time(view.session)),
        Command("&Buff or Condition…", ("Ctrl+B",), on_sheet=lambda view: view.open_buffs()),
        Command("&Attacked?", ("Ctrl+T",), on_sheet=lambda view: view.header.attacked.start()),
        Command(
            "Damage or &Heal",
            ("Ctrl+L",),
            on_sheet=lambda view: view.header.health.amount.setFocus(),
        ),
    ),
    "&View": (
        *(_page(*page) for page in enumerate(PAGES, 1)),
        SEPARATOR,
        Command("Ne&xt Character", ("Ctrl+}" if _MAC else "Ctrl+PgDown",), partial(_turn, step=1)),
        Command(
            "Pre&vious Character", ("Ctrl+{" if _MAC else "Ctrl+PgUp",), partial(_turn, step=-1)
        ),
        *([MINIMIZE] if _MAC else []),
        Command("In Its Own &Window", on_sheet=lambda view: view.detach_wanted.emit()),
        THEME,
    ),
    "&Help": (Command("&About Gambeson", (), _show_about, role=Role.AboutRole),),
}


class Menus:
    def __init__(self, window: Host) -> None:
        self._window = window
        self._actions: dict[Command, QAction] = {}
        for title, commands in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for command in commands:
                self._add(menu, command)

    @property
    def actions(self) -> list[QAction]:
        return list(self._actions.values())

    def commands(self) -> dict[str, Callable[[], object]]:
        """By name, what can be done now."""
        usable = [
            c
            for c, action in self._actions.items()
            if action.isEnabled() and c not in (PALETTE, *EDITING)
        ]
        named = {each.text.replace("&", ""): partial(self._run, each) for each in usable}
        choose = self._window.choose_theme
        themes = {f"Theme: {text}": partial(choose, name) for name, text in theme.SCHEMES.items()}
        return {**named, **{text.replace("&", ""): run for text, run in themes.items()}}

    def refresh(self) -> None:
        view = self._window.tabs.current
        for command, action in self._actions.items():
            action.setEnabled(command.on_sheet is None or bool(view and command.applies(view)))
        history = view.document.history if view else None
        steps = (history.undoText(), history.redoText()) if history is not None else ("", "")
        for command, step in zip((UNDO, REDO), steps, strict=True):
            self._actions[command].setText(f"{command.text} {literal(step)}".strip())
            self._actions[command].setEnabled(bool(step))

    def _add(self, menu: QMenu, command: Command) -> None:
        if command is SEPARATOR:
            menu.addSeparator()
        elif command is RECENT:
            recent = menu.addMenu(command.text)
            recent.aboutToShow.connect(partial(self._list_recent, recent))
        elif command is THEME:
            self._list_themes(menu.addMenu(command.text))
        else:
            action = self._actions[command] = menu.addAction(command.text)
            action.setShortcuts(sequences(command.keys))
            action.setMenuRole(command.role)
            action.triggered.connect(lambda: self._run(command))

    def _run(self, command: Command) -> None:
        if command.on_window:
            command.on_window(self._window)
        elif command.on_sheet and (view := self._window.tabs.current):
            command.on_sheet(view)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path, title in self._window.workspace.recent().items():
            menu.addAction(literal(title), partial(self._window.open_file, path))
        if missing := self._window.workspace.library.missing():
            others = menu.addMenu("Missing Characters")
            for path in missing:
                others.addAction(literal(path.stem), partial(self._window.open_file, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _list_themes(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for scheme, text in theme.SCHEMES.items():
            action = menu.addAction(text, partial(self._window.choose_theme, scheme))
            action.setCheckable(True)
            action.setChecked(scheme == self._window.workspace.settings.text("theme"))
            group.addAction(action)
