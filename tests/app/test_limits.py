"""Each limit, through the real command line under a memory cap."""

import sys

import pytest

from limits import FULL, REFUSALS, capped, hero, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


@pytest.mark.parametrize("name", REFUSALS)
def test_past_a_limit_it_is_named(name, tmp_path):
    words, cause = refusal(name, tmp_path)
    done = capped(*words)
    (tmp_path / "input").unlink()  # many are of 20 MB
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr[-500:]
    assert cause in done.stderr


@pytest.mark.parametrize("name", FULL)
def test_a_list_at_its_limit_opens_and_exports(name, tmp_path):
    (file := tmp_path / "full.gambeson").write_text(hero(**FULL[name](5_000)))
    done = capped("export", file, tmp_path / "full.md")
    assert (done.returncode, done.stderr) == (0, "")
