"""`gambeson --self-test`: a short evening in each game, in the real window and a scratch folder."""

import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import qInstallMessageHandler

from gambeson_app.assembly import application, make_window
from gambeson_app.diagnostics.self_test.player import Player
from gambeson_resources.legal import legal_text
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.games import GAMES
from gambeson_ui import theme
from gambeson_ui.pages import PAGES
from gambeson_ui.paper.exporting import export


def run(arguments: Namespace) -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    qInstallMessageHandler(_print_unless_offscreen_chatter)
    failures: list[BaseException] = []
    # Qt swallows an exception in a slot, and hands it only to this hook.
    previous_hook, sys.excepthook = sys.excepthook, lambda _, error, __: failures.append(error)
    checks: dict[str, Callable[[], None]] = {"Bundled parts": _check_bundle}
    checks |= {title: partial(_play, title) for title in GAMES.values()}
    for title, check in checks.items():
        before = len(failures)
        try:
            check()
        except Exception as error:
            failures.append(error)
        print(f"{title}: {'FAILED' if failures[before:] else 'ok'}")
    sys.excepthook = previous_hook
    for failure in failures:
        traceback.print_exception(failure)
    return 1 if failures else 0


def _print_unless_offscreen_chatter(_: object, __: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def _expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise AssertionError(f"{what}: got {got!r}, wanted {wanted!r}")


def _check_bundle() -> None:
    """Tries what is loaded late, and so could be missing from a frozen build unnoticed."""
    from gambeson_rules.dice.odds import odds

    _expect("the mean of 2d6", round(odds(parse_dice("2d6")).mean, 9), 7)
    import_module("gambeson_ui.paper.printing")
    _expect("the notice is missing", not legal_text("NOTICE.md"), False)
    _expect("the icon is missing", theme.icon("gambeson").pixmap(16, 16).isNull(), False)


def _start(home: Path) -> Player:
    window = make_window(home)
    window.start()
    return Player(window)


def _quit(player: Player) -> None:
    player.window.close()
    player.window.deleteLater()
    player.settle()


def _play(title: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        _play_in(Path(home).resolve(), title)


def _play_in(home: Path, title: str) -> None:
    player = _start(home)
    try:
        _equip_and_roll(player, title)
        player.press("Ctrl+N")
        player.click(f"Example: {title}")
        for page in filter(player.view.has_page, PAGES):
            player.page(page)
        if player.view.document.catalog.revision:
            _add_from_the_catalog(player)
        _export(player, home)
        characters = [view.document.character for view in player.window.views]
    finally:
        _quit(player)
    player = _start(home)
    reopened = [view.document.character for view in player.window.views]
    _quit(player)
    _expect("the characters after a restart", reopened, characters)


def _export(player: Player, home: Path) -> None:
    """This bypasses the menu, whose dialog is the system's own."""
    for name, start in (("sheet.pdf", b"%PDF-"), ("sheet.md", b"# ")):
        file = player.view.autosave.file
        export(player.view.document.sheet, file.path, home / name, file.write_export)
        _expect(f"the start of {name}", (home / name).read_bytes()[: len(start)], start)


def _add_from_the_catalog(player: Player) -> None:
    player.add_from_catalog("+1 dagger")
    added = player.view.document.character.items[-1]
    _expect("the item from the catalog", (added.name, added.enhancement), ("+1 dagger", 1))


def _equip_and_roll(player: Player, title: str) -> None:
    """A +2 shield improves the main defence by 2, and a hit deals its damage."""
    player.click(f"New character: {title}")
    player.fill("Name", "Self test")
    player.page("Gear")
    player.pick_from_menu("Make your own…", "Shield")
    game = player.view.document.game
    defense = game.rules[game.main_defense]
    bare = player.number(defense.name)
    if defense.name == "ac":
        _expect("the AC of a new character", bare, "10")
    player.fill(f"Bonus to {defense.label}", 2)
    shielded = str(int(bare) + (-2 if defense.lower_is_better else 2))
    _expect("the defence with a shield", player.number(defense.name), shielded)
    player.switch("New shield")
    _expect("the defence without it", player.number(defense.name), bare)
    player.press("Ctrl+Z")
    _expect("the defence after Undo", player.number(defense.name), shielded)
    player.pick_from_menu("Make your own…", "Weapon")
    player.fill("Damage", "1d8+1")
    player.press("Ctrl+R")
    shown = player.roll(f"{game.dice.sides // 2}, 4")
    _expect(f"4 on 1d8+1 deals 5 in {shown!r}", "5 Damage" in shown, True)
    player.click("Close")
    player.page("Play")
