"""One open character: its sheet, and every edit that led to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from random import getrandbits
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gambeson_rules.building.journal import recorded
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.filling import filled_in
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, applied
from gambeson_rules.character.file_format import MAX_BYTES, encode, placed
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.engine.formulas import names_for, value_now
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game.consequences import settled
from gambeson_rules.games import game_named
from gambeson_ui.workspace.store import Store

UNDO_STEPS = 1_000
_PAUSE_MS = 500
_MOST_FROM_A_CATALOG = 50_000
"""In bytes: what one edit can have filled in, as when it names a class."""


class Document(Store):
    refused = Signal(str)
    """Why something that has no field of its own could not be done."""

    def __init__(self, sheet: Sheet, catalog: Catalog) -> None:
        super().__init__()
        self.sheet = sheet
        self._sheet_before = sheet
        """The one that was shown last, which is what Undo most often asks for."""
        self.game = game_named(sheet.character.game)
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self._catalog = catalog.whole
        self.run: object = None
        """The typing that the latest edit was part of, if any."""
        self.consequences = ""
        """What ended by itself because of the latest edit, in words."""
        self._before_run = sheet.character
        self._joining: object = None
        self._spare_bytes = 0
        """At least this much is left of a file's limit."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._measure)

    @property
    def root(self) -> Character:
        return self.sheet.character

    character = root

    @property
    def catalog(self) -> Catalog:
        """It lists only the books that the character's table allows."""
        return self._catalog.allowing(self.books) if self.books else self._catalog

    @property
    def books(self) -> tuple[str, ...]:
        return self.character.books

    @property
    def is_metric(self) -> bool:
        return self.sheet.is_metric

    def choices(self, field: Field) -> Choices:
        if field.catalog:
            return {each.name: each.name for each in self.catalog.listings(field.catalog)}
        choices = field.choices_for(self.character)
        members = self.catalog.pool(field.pool) if field.pool else ()
        unchosen = {"": choices[""]} if members and "" in choices else {}
        return {**unchosen, **{each.name: each.name for each in members}, **choices}

    def formula_names(self) -> list[str]:
        return names_for(self.sheet.hero)

    def formula_value(self, path: Path) -> str:
        return value_now(self.sheet.hero, path)

    def apply(self, change: Change, run: object = None) -> None:
        # Each keystroke starts over, so "Bard" leaves nothing behind on the way to "Bardic sage".
        start = self._before_run if run is not None and run is self.run else self.character
        character = filled_in(applied(start, change), self._catalog, start, self.game.abilities)
        currency = self.game.goods.currency
        character = recorded(start, character, change.name, date.today().isoformat(), currency)
        self.consequences = ""
        if character != self.character:
            sheet, self.consequences = settled(
                self.game, self.game.compute(character), self._catalog
            )
            self._check_that_it_fits(character, change)
            self.run, self._before_run = run, start
            self.history.push(_Step(self, change.name, sheet, run or self._joining))

    @contextmanager
    def as_one_step(self) -> Iterator[None]:
        """The changes that are made meanwhile are undone together."""
        outer, self._joining = self._joining, self._joining or object()
        try:
            yield
        finally:
            self._joining = outer

    def outcome(self, change: Change) -> Sheet:
        """The sheet that the change would lead to."""
        character = filled_in(
            applied(self.character, change), self._catalog, self.character, self.game.abilities
        )
        return settled(self.game, self.game.compute(character), self._catalog)[0]

    def perform(self, change: Change) -> bool:
        """As `apply`, for a click: a refusal is announced rather than raised."""
        try:
            self.apply(change)
        except RulesError as error:
            self.refused.emit(f"{change.name}: not done. {placed(error, self.character)}")
            return False
        return True

    def replace(self, name: str, sheet: Sheet) -> None:
        """Become another version of the character, of the same game, as one step to undo."""
        self.run = None
        self.measure_in_a_pause()
        self.history.push(_Step(self, name, sheet, None))

    def mark_logged(self) -> None:
        """The log tells of the latest step, and so must tell of its undoing too."""
        if isinstance(step := self.history.command(self.history.index() - 1), _Step):
            step.is_logged = True

    def echo_latest_step(self, echo: Callable[[bool], None]) -> QUndoCommand | None:
        """`echo` is told False whenever that step is undone, and True whenever it is redone."""
        if isinstance(step := self.history.command(self.history.index() - 1), _Step):
            step.echo = echo
        return step

    def logged_step(self, index: int) -> str:
        """The name of that step of the history, if the log tells of it."""
        step = self.history.command(index)
        return step.text() if isinstance(step, _Step) and step.is_logged else ""

    def show(self, sheet: Sheet) -> None:
        self._sheet_before, self.sheet = self.sheet, sheet
        self.changed.emit()

    def return_to(self, character: Character) -> None:
        self.run = None
        self.measure_in_a_pause()
        before = self._sheet_before
        self.show(before if before.character is character else self.game.compute(character))

    def measure_in_a_pause(self) -> None:
        """Measuring writes the character out, which the next edit should not have to wait for."""
        self._spare_bytes = 0
        self._pause.start()

    def _measure(self) -> None:
        with suppress(RulesError):  # the next edit is then refused, with the reason
            self._spare_bytes = _spare_bytes(self.character)

    def _check_that_it_fits(self, character: Character, change: Change) -> None:
        """Never hold what could not be saved. Most edits are too small to be worth measuring."""
        self._spare_bytes -= _MOST_FROM_A_CATALOG + sum(map(_most_bytes, change.edits.values()))
        if self._spare_bytes < 0:
            self._spare_bytes = _spare_bytes(character)
            self._pause.stop()


def new_id() -> str:
    return f"{getrandbits(32):08x}"


def _spare_bytes(character: Character) -> int:
    return MAX_BYTES - len(encode(character))  # `encode` refuses one too large


def _most_bytes(value: Any) -> int:
    if isinstance(value, str):
        return 200 + 20 * len(value)
    return 200 if value is None or isinstance(value, int) else MAX_BYTES


class _Step(QUndoCommand):
    """Keeps characters, which share nearly everything, and not sheets, which share nothing."""

    def __init__(self, document: Document, name: str, sheet: Sheet, run: object) -> None:
        super().__init__(" ".join(name.split()))
        self.is_logged = False
        self.echo: Callable[[bool], None] = lambda _: None
        self._document = document
        self._before = document.character
        self._after = sheet.character
        self._ready: Sheet | None = sheet
        self._run = run

    def id(self) -> int:
        return 1  # Qt offers to merge only steps that share an id

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or self._run is None or other._run is not self._run:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True

    def redo(self) -> None:
        sheet, self._ready = self._ready, None
        if sheet:
            self._document.show(sheet)
        else:
            self._document.return_to(self._after)
        self.echo(True)

    def undo(self) -> None:
        self._document.return_to(self._before)
        self.echo(False)
