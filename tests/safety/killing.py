"""Starts the app again and again, edits, and has it killed. Prints a line of JSON for each death.

python killing.py FOLDER SEED

The killer is the kernel's timer, with a signal that nothing handles: it is as sudden as SIGKILL,
and exact enough to land inside a save. Each run is forked, so it need not import anything.
"""

import json
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path

from PySide6.QtCore import QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gambeson_app import main
from gambeson_app.application import Application
from gambeson_app.diagnostics.self_test.player import Player
from gambeson_app.storage import (
    outside_changes,  # noqa: F401
)
from gambeson_app.storage.reading import open_sheet
from gambeson_app.storage.stored_character import StoredCharacter
from gambeson_resources import EXAMPLES
from gambeson_ui.pages import play  # noqa: F401
from gambeson_ui.shell.window import MainWindow

LANES, DEATHS_EACH = 10, 10


def live(file, journal, chance):
    def note(kind, value):
        os.write(journal, f"{json.dumps([kind, value, time.monotonic()])}\n".encode())

    def die_in(seconds):
        note("death", time.monotonic() + seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def save(stored, character, again, save=StoredCharacter.save):
        note("saving", True)
        if durations and aimed:
            die_in(chance.uniform(1e-6, durations[-1]))
        start = time.monotonic()
        notice = save(stored, character, again)
        durations.append(time.monotonic() - start)
        note("saving", False)
        return notice

    def loop(app):
        (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, MainWindow))
        player = Player(window)

        def edit():
            player.press("Ctrl+E")
            note("edit", player.view.document.character.round)
            QTimer.singleShot(chance.randint(50, 350), edit)

        QTimer.singleShot(0, edit)
        if not aimed:
            die_in(chance.uniform(1e-6, 2.4))
        return super(Application, app).exec()

    durations, aimed = [], chance.random() < 0.5
    StoredCharacter.save, Application.exec = save, loop
    qInstallMessageHandler(lambda *_: None)
    signal.alarm(20)  # should it never get as far as a save
    main.run([str(file)])


def forked(job, *arguments):
    if pid := os.fork():
        return pid
    try:
        job(*arguments)
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def lane(home, seed):
    """One file and one data folder throughout, so each start follows a crash."""
    os.environ["GAMBESON_HOME"] = str(home)
    file = home / "table" / "hero.gambeson"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"format": 1, "game": "upheaval", "notes": "A long story. " * 500}))
    before = open_sheet(file)[0].character.round
    for run in range(DEATHS_EACH):
        reader, journal = os.pipe()
        _, status = os.waitpid(forked(live, file, journal, random.Random(f"{seed} {run}")), 0)
        os.close(journal)
        with os.fdopen(reader) as lines:
            notes = list(map(json.loads, lines))
        last = {kind: value for kind, value, _ in notes}
        old = [value for kind, value, at in notes if kind == "edit" and at < last["death"] - 1]
        found = open_sheet(file)[0].character.round
        death = {
            "killed": os.waitstatus_to_exitcode(status) == -signal.SIGALRM and "death" in last,
            "while_saving": last.get("saving", False),
            "had_old_edits": bool(old),
            "lost": max([before, *old]) - found,
            "litter": len(list(file.parent.iterdir())) - 1,
        }
        os.write(1, f"{json.dumps(death)}\n".encode())
        before = found


os.environ["QT_QPA_PLATFORM"] = "offscreen"
open_sheet(EXAMPLES / "upheaval.gambeson")
lanes = [forked(lane, Path(sys.argv[1], str(n)), f"{sys.argv[2]} {n}") for n in range(LANES)]
sys.exit(any([os.waitpid(each, 0)[1] for each in lanes]))  # noqa: C419 (wait for them all)
