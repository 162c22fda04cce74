"""Menus, shortcuts and dialogs do what each platform's users expect."""

import importlib.util
import re
import sys
from collections import Counter

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QMenuBar, QPushButton

from gambeson_ui.paper import commands
from gambeson_ui.shell import menus
from gambeson_ui.widgets import system_dialogs
from gambeson_ui.widgets.keys import sequences
from tour import pages

PLATFORMS = pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
MACOS_KEEPS = {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+,", "Ctrl+Alt+D"}
MACOS_KEEPS |= {"Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5"}


def menus_on(platform, monkeypatch):
    spec = importlib.util.find_spec(menus.__name__)
    module = importlib.util.module_from_spec(spec)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        spec.loader.exec_module(module)
    return {
        title: [each for each in entries if each is not module.SEPARATOR]
        for title, entries in module.MENUS.items()
    }


def repeated(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


@pytest.fixture
def player(start):
    player = start()
    player.window.open_example("pf1")
    player.settle()
    return player


@PLATFORMS
def test_each_command_has_a_mnemonic_and_keys_of_its_own(qapp, platform, monkeypatch):
    table = menus_on(platform, monkeypatch)
    for texts in (table, *([each.text for each in menu] for menu in table.values())):
        assert repeated(re.search("&(.)", text)[1].lower() for text in texts) == []
    keys = [k.toString() for menu in table.values() for c in menu for k in sequences(c.keys)]
    assert repeated(keys) == []


@pytest.mark.parametrize(("platform", "text"), [("win32", "E&xit"), ("darwin", "&Quit")])
def test_quit_and_about_have_their_roles(platform, text, monkeypatch):
    table = menus_on(platform, monkeypatch)
    roles = {each.role: each.text for menu in table.values() for each in menu}
    assert roles[QAction.MenuRole.QuitRole] == text
    assert roles[QAction.MenuRole.AboutRole] == "&About Gambeson"


def test_on_macos_the_editing_keys_are_in_the_menu_for_native_dialogs(monkeypatch):
    heard = {
        each.text.replace("&", ""): each.keys
        for each in menus_on("darwin", monkeypatch)["&Edit"]
        if each.role == QAction.MenuRole.TextHeuristicRole
    }
    letters = {"Cut": "X", "Copy": "C", "Paste": "V", "Select All": "A"}
    assert heard == {text: (f"Ctrl+{letter}",) for text, letter in letters.items()}


def test_no_shortcut_is_one_that_macos_keeps(monkeypatch):
    table = menus_on("darwin", monkeypatch)
    assert not MACOS_KEEPS & {key for menu in table.values() for c in menu for key in c.keys}


def test_an_ellipsis_means_that_a_dialog_or_a_menu_follows(player, monkeypatch):
    asked = []
    pickers = ("files_to_open", "files_to_import", "picture_to_open")
    for name in (*pickers, "file_to_save", "export_target"):
        monkeypatch.setattr(system_dialogs, name, lambda *_: asked.append(True) or [])
    monkeypatch.setattr(commands, "ask_and_print", lambda *_: asked.append(True))

    def opens_a_dialog(action):
        asked.clear()
        action()
        player.settle()
        menus = [each.close() for each in player.visible(QMenu)]
        return bool([each.reject() for each in player.visible(QDialog)] or asked or menus)

    for _ in pages(player):
        for each in player.visible(QPushButton):
            assert not each.text().endswith("…") or opens_a_dialog(each.click), each.text()
    for name, command in player.window.menus.commands().items():
        if name.endswith("…"):
            assert opens_a_dialog(command), name


def test_the_edit_menu_cuts_and_pastes(player):
    edit = {action.text().split("\t")[0]: action for action in player.window.menus.actions}
    player.type_into(amount := player.find(QLineEdit, "Hit points lost or gained"), "12")
    player.press("Ctrl+A")
    for name in ("Cu&t", "&Paste", "&Paste"):
        edit[name].trigger()
    assert amount.text() == "1212"


def test_keys_turn_from_one_character_to_the_next(player):
    first = player.view
    player.window.open_example("srd5")
    player.press("Ctrl+PgDown")
    assert player.view is first
    player.press("Ctrl+PgUp")
    assert player.view is not first


def test_a_sheet_has_the_menus_while_it_is_in_its_own_window(player):
    view = player.view
    view.detach_wanted.emit()
    bar = view.findChild(QMenuBar)
    assert bar.isVisible()
    assert [action.text() for action in bar.actions()] == list(menus.MENUS)
    view.close()
    assert view.isVisible()
    assert not bar.isVisible()


def test_enter_presses_the_button_that_has_the_focus(player):
    player.press("Ctrl+R")
    player.find(QPushButton, "Close").setFocus()
    player.press("Return")
    assert not player.view.dialog.isVisible()
    assert player.view.session.log == []
