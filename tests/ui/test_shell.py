"""The window's credits, system colours and painting; and what is loaded when."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from builders import content
from gambeson_resources import legal
from gambeson_rules.games import GAMES
from gambeson_ui import theme
from gambeson_ui.dialogs.about import About
from gambeson_ui.pages.choice_list import ChoiceList
from gambeson_ui.shell import preloading


def test_help_shows_the_credits_and_the_licences_that_a_build_gathers(start, tmp_path, monkeypatch):
    (tmp_path / "Licences.txt").write_text("OPEN GAME LICENSE")
    monkeypatch.setattr(legal, "_BUILD", tmp_path)
    player = start()
    player.window.menus.commands()["About Gambeson"]()
    (about,) = player.visible(About)
    assert "Creative Commons Attribution 4.0" in about.notice.toPlainText()
    assert "Core Rulebook. © 2009, Paizo" in about.notice.toPlainText()
    assert about.licences.toPlainText() == "OPEN GAME LICENSE"


def test_high_contrast_gets_the_systems_colours(start, monkeypatch):
    QApplication.setPalette(QPalette())
    system = QApplication.palette()
    player = start()
    monkeypatch.setattr(theme, "_wants_high_contrast", lambda: True)
    player.window.choose_theme("")
    assert (theme.colors.card, theme.colors.text, theme.colors.accent) == tuple(
        brush.color().name() for brush in (system.window(), system.windowText(), system.highlight())
    )
    assert theme.LIGHT.window not in player.window.styleSheet()


def test_the_workspace_loads_no_widgets():
    modules = "gambeson_ui.workspace.opening, gambeson_ui.workspace.recovery"
    code = f"import sys, {modules}; sys.exit('PySide6.QtWidgets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


class PaintCounter(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint and isinstance(watched, ChoiceList)
        return False


def test_a_page_is_painted_once_as_it_opens(start, qapp):
    player = start(content("pf1"))
    qapp.installEventFilter(counter := PaintCounter())
    player.view.show_page("Build")
    for _ in range(3):
        player.settle()
    qapp.removeEventFilter(counter)
    assert counter.count == 1


@pytest.mark.parametrize("is_choosing", [True, False])
def test_games_are_preloaded_only_while_no_character_is_open(monkeypatch, is_choosing):
    loaded = []
    monkeypatch.setattr(preloading, "game_named", loaded.append)
    list(preloading.preload(lambda: is_choosing))
    assert loaded == (list(GAMES) if is_choosing else [])


def test_preloading_leaves_numpy_and_the_importers_alone():
    code = "from gambeson_ui.shell.preloading import preload; import sys; "
    code += "list(preload(lambda: True)); "
    code += "sys.exit('numpy' in sys.modules or 'gambeson_rules.importers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
