import json
import os
from types import SimpleNamespace

import pytest
from hypothesis import settings

from gambeson_app.garbage import collect_from_now_on

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, database=None
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As in the app. With the catalogs loaded, Python's usual sweeps take a quarter of the time."""
    collect_from_now_on()


@pytest.fixture(scope="session")
def qapp():
    from gambeson_app.assembly import application

    return application()


@pytest.fixture
def screen(monkeypatch):
    """Dialogs see this in place of the test platform's own, tiny screen."""
    from PySide6.QtCore import QSize

    from gambeson_ui.widgets.dialog import Dialog

    screen = SimpleNamespace(size=QSize(1280, 720), availableSize=lambda: screen.size)
    monkeypatch.setattr(Dialog, "screen", lambda _: screen)
    return screen


@pytest.fixture
def start(qtbot, tmp_path):
    """Starts the app in a scratch home, opening a character with this JSON if one is given."""
    from gambeson_app.assembly import make_window
    from gambeson_app.diagnostics.self_test.player import Player

    def start(content=None):
        paths = [tmp_path / "hero.gambeson"] if content else []
        for path in paths:
            path.write_text(json.dumps(content))
        window = make_window(tmp_path)
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.start(paths)
        windows.append(window)
        return Player(window)

    windows = []
    return start
