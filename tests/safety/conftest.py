import sys

import pytest

from safety.driving import App, text_of


@pytest.fixture(autouse=True)
def bytecode(tmp_path_factory, monkeypatch):
    """Hundreds of starts need not each compile the app."""
    if sys.dont_write_bytecode:
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def hero(tmp_path):
    path = tmp_path / "table" / "hero.gambeson"
    path.parent.mkdir()
    path.write_text(text_of("Ana"))
    return path


@pytest.fixture
def launch(tmp_path):
    started = []

    def launch(*files, home="home", setup="hurry()", prefix=()):
        started.append(App(tmp_path / home, files, setup, prefix))
        return started[-1]

    yield launch
    for app in started:
        if not app.process.stdout.closed:
            app.kill()
