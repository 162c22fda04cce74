import json
import subprocess
import sys
from pathlib import Path

import pytest

from safety.driving import eventually, name_in, names_beside


@pytest.mark.skipif(sys.platform != "linux", reason="Qt survives a fork only on Linux")
def test_killed_100_times_the_file_opens_and_holds_every_edit_older_than_a_second(tmp_path):
    script = Path(__file__).with_name("killing.py")
    output = subprocess.check_output([sys.executable, script, tmp_path, "1"], timeout=300)
    deaths = list(map(json.loads, output.splitlines()))
    assert [death["killed"] for death in deaths] == [True] * 100
    assert max(death["lost"] for death in deaths) <= 0
    assert max(death["litter"] for death in deaths) <= 1
    # The kills must have come where they could do harm.
    for danger in ("while_saving", "had_old_edits", "litter"):
        assert sum(death[danger] for death in deaths) >= 5, danger


def test_what_a_kill_left_is_cleared_and_the_players_own_copies_are_not(launch, hero):
    hero.with_name("hero.gambeson.backup").write_text("mine")
    app = launch(hero)
    app(
        "from gambeson_app.storage import writing",
        "player.view.autosave.watch()",
        "setattr(writing, '_flush_to_drive', lambda _: os._exit(9))",
    )
    app.rename("Bo")
    assert app.process.wait(20) == 9
    assert (name_in(hero), len(names_beside(hero))) == ("Ana", 3)
    launch(hero)
    eventually(lambda: names_beside(hero) == ["hero.gambeson", "hero.gambeson.backup"])
