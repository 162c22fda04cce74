import re
from pathlib import Path

import pytest

from shipping import contents
from shipping.product import PACKAGES


def test_every_module_and_data_file_of_a_package_is_collected(tmp_path):
    names = "__init__.py", "games/__init__.py", "games/new.py", "games/feats.json"
    for name in (*names, "__pycache__/old.pyc"):
        (tmp_path / "app" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "app" / name).touch()
    assert contents.modules_of([tmp_path / "app"]) == ["app", "app.games", "app.games.new"]
    assert contents.data_of([tmp_path / "app"]) == [
        (str(tmp_path / "app/games/feats.json"), str(Path("app/games")))
    ]


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        (r"PySide6\translations\qt_de.qm", False),
        ("PySide6/Qt/translations/qt_de.qm", False),
        ("UCRTBASE.DLL", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        (r"PySide6\Qt6Core.dll", True),
    ],
)
def test_pruning_reads_each_system_s_paths(name, kept):
    assert bool(contents.pruned([(name, "source", "BINARY")])) == kept


@pytest.mark.parametrize(
    ("plugin", "kept"),
    [
        ("platforms/libqcocoa.dylib", True),
        ("platforms/qwindows.dll", True),
        ("iconengines/libqsvgicon.dylib", True),
        ("platforms/libqvnc.so", False),
        ("generic/qtuiotouchplugin.dll", False),
    ],
)
def test_each_system_keeps_its_plugins_and_none_that_listens_on_a_port(plugin, kept):
    assert contents.is_wanted_gui_plugin(f"PySide6/plugins/{plugin}") == kept


def test_nothing_that_the_app_needs_is_pruned():
    data = [
        (str(Path(folder, Path(f).name)), f, "DATA") for f, folder in contents.data_of(PACKAGES)
    ]
    assert contents.pruned(data) == data
    sources = [path.read_text(encoding="utf-8") for p in PACKAGES for path in p.rglob("*.py")]
    imported = set(re.findall(r"(?m)^\s*(?:from|import) ([\w.]+)", "\n".join(sources)))
    assert "PySide6.QtWidgets" in imported
    assert imported.isdisjoint(contents.UNUSED_MODULES)
