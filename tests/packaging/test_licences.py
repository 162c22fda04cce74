import numpy
import pytest

from shipping import licences


def test_the_notices_cover_what_is_bundled_and_no_more():
    text = licences.licences_of([numpy.__file__])
    assert f"\nnumpy {numpy.__version__}\n" in text
    assert "NumPy Developers" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert "\npytest " not in text


def test_qt_comes_with_the_lgpl_and_the_gpl_that_it_builds_on():
    text = licences.licences_of([])
    assert "GNU LESSER GENERAL PUBLIC LICENSE\nVersion 3" in text
    assert "GNU GENERAL PUBLIC LICENSE\nVersion 3" in text


def test_a_bundled_wheel_without_a_licence_stops_the_build(tmp_path, monkeypatch):
    (info := tmp_path / "dice-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: dice\nVersion: 1\n")
    (info / "RECORD").write_text("dice.py,,\n")
    (tmp_path / "dice.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(LookupError, match="dice"):
        licences.licences_of([str(tmp_path / "dice.py")])
