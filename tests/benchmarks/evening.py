"""Uses each feature of the window once, in a fresh process, and prints the seconds as JSON.

python tests/benchmarks/evening.py FILE [--exports]
"""

import json
import statistics
import sys
import tempfile
import time
import timeit
from collections import defaultdict
from functools import partial
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.timing import python  # isort: skip

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from benchmarks.characters import STAT_BLOCK
from gambeson_app.desktop import application, make_window
from gambeson_app.garbage import collect_from_now_on
from gambeson_rules.character.editing import Change
from gambeson_ui.pages import PAGES
from gambeson_ui.workspace.autosave import Autosave

REPAINT = "A full repaint of Play"
PAUSE = "In a pause, the longest job"


def settle():
    for _ in range(2):
        application().processEvents()
    application().sendPostedEvents(None, QEvent.Type.DeferredDelete)


def started(home):
    application()
    window = make_window(home)
    window.start()
    window.resize(1280, 720)
    window.show()
    settle()
    collect_from_now_on()
    return window


def typing(name, line, text):
    for letter in text:
        yield f"{name}, a keystroke", partial(QTest.keyClick, line, letter)


def playing(view):
    document, session = view.document, view.session
    yield "Equip", partial(session.switch, ("items", 0))
    yield "Autosave", view.autosave.flush
    yield "Undo", session.undo
    yield "Roll", lambda: session.roll(document.sheet.strikes[0].name, full=True)
    yield "Look before equipping", partial(session.looking.emit, ("items", 0))
    session.looking.emit(None)
    yield "Roll dialog", view.open_dialog
    view.close_popups()
    yield "Chart", view.open_odds
    view.close_popups()


def turning_pages(view):
    ability, scores = ("abilities", list(view.document.game.abilities)[1]), cycle((14, 18))
    for title in filter(view.has_page, [*list(PAGES)[1:], "Play"]):
        yield "Switch page, the slowest", partial(view.show_page, title)
        edit = Change("Edit", {ability: next(scores)})
        yield "Edit, on the slowest page", partial(view.document.apply, edit)


def searching(view):
    yield "Ctrl+K", view.palette_wanted.emit
    yield from typing("Ctrl+K", view.search.finder.query, "fire")
    view.close_popups()
    if view.document.catalog.packs:
        yield "Catalog", view.open_picker
        yield from typing("Catalog", view.picker.query, "sword")
        view.close_popups()


def choosing(view):
    """The longest lists, each with "I qualify" ticked."""
    from gambeson_rules.building.choices import choices_of
    from gambeson_ui.pages.chooser import Chooser
    from gambeson_ui.workspace.building import building_of

    choices = choices_of(building_of(view.session))
    for words in ("Class", "archetypes", "Feats", "Spellbook"):
        for choice in [each for each in choices if words in each.title and not each.field][:1]:
            yield "Picker of a choice", lambda c=choice: Chooser(view.session, c, view).open()
            chooser = application().activeModalWidget()
            yield from typing("Picker of a choice", chooser.findChild(QLineEdit), "er")
            chooser.close()


def opening_an_older_file(window, file):
    """Each of its copies is compared with the catalog."""
    content = json.loads(file.read_bytes())
    older = file.with_stem("older")
    older.write_text(json.dumps(content | {"id": "", "catalog": "older"}))
    yield "Open, saved with an older catalog", partial(window.open_file, older)


def steps(window, file, exports=False):
    """Each feature's name and what does it, in the order of an evening."""
    yield PAUSE, settle  # the start has put work off too
    yield "Open", partial(window.open_file, file)
    view = window.current
    for part in (playing, turning_pages, searching, choosing):
        yield from part(view)
    yield "Level Up", view.level_up
    application().activeModalWidget().close()
    yield "Import", partial(window.paste_block, STAT_BLOCK)
    application().activeModalWidget().close()
    yield from opening_an_older_file(window, file)
    window.close_current()
    for ending in ("pdf", "md") if exports else ():
        yield f"Export .{ending}", partial(export, view, file.with_suffix(f".{ending}"))


def export(view, target):
    from gambeson_ui.paper.exporting import export

    export(view.document.sheet, view.autosave.file.path, target, view.autosave.file.write_export)


def put_off(window):
    return [each for each in window.findChildren(QTimer) if each.isSingleShot() and each.isActive()]


def with_pauses(window, steps):
    """What a step puts off still holds up the window, so each such job is done and timed next."""
    for name, step in steps:
        yield name, step
        while waiting := put_off(window):
            for timer in waiting:
                timer.stop()
            for timer in waiting:
                if not isinstance(timer.parent(), Autosave):  # it has a row of its own
                    yield PAUSE, timer.timeout.emit


def one_evening(file, exports):
    """Each first use pays for its imports, as a player's does."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.gambeson")
        copy.write_bytes(file.read_bytes())
        window, times = started(Path(folder)), defaultdict(float)
        for name, step in with_pauses(window, steps(window, copy, exports)):
            settle()
            start = time.perf_counter()
            step()
            settle()
            times[name] = max(times[name], time.perf_counter() - start)
        repaints = timeit.repeat(window.repaint, number=1, repeat=31)
        times[REPAINT] = statistics.median(repaints)
        window.close()
    return times


def evenings(file, count, *options):
    """Each feature's median seconds over so many fresh processes."""
    runs = [json.loads(python(__file__, file, *options, home=file.parent)) for _ in range(count)]
    return {name: statistics.median(run[name] for run in runs if name in run) for name in runs[0]}


if __name__ == "__main__":
    print(json.dumps(one_evening(Path(sys.argv[1]), "--exports" in sys.argv)))
