"""The Attacks card of the Play page: the stances, then each attack against the target."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent

from gambeson_rules.character.foe import NO_FOE
from gambeson_rules.reports.attack_lines import attacks_listed
from gambeson_rules.reports.stances import stance_amounts, stance_chips
from gambeson_ui.binding.form import Form
from gambeson_ui.pages.attack_row import AttackRow
from gambeson_ui.pages.toggles import Toggles
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.basics import button, column, heading, label, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.instalments import Instalments
from gambeson_ui.widgets.later import Later
from gambeson_ui.widgets.numpy_loading import loading_numpy
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.workspace.session import Session

FEW_ATTACKS = 6
"""More than this wait behind a button, so that all else stays within reach."""
_PAUSE_MS = 120
"""Odds wait for a pause in the editing, and are then worked out a row at a time."""


class AttacksCard(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = session.document
        self._shows_all = False
        self._waiting: list[AttackRow] = []
        self._work = Instalments(self, pause_ms=0)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._work.begin(self._work_out()))
        self._stances = Toggles(session)
        self._amounts = Later(lambda: Form(session.document, (), columns=4))
        self.rows = Repeater(lambda place: AttackRow(session, divided=place > 0), spacing=TIGHT)
        self._empty = label("Add a weapon on the Gear page.", "muted", wrap=True)
        self._show_all = button("", self._toggle_all, "quiet")
        top = row(heading("Attacks"), (self._stances, 1), spacing=PAD)
        pieces = (top, self._amounts.place, self._empty, self.rows, self._show_all)
        layout = column(*pieces, spacing=TIGHT)
        layout.setContentsMargins(PAD, GAP, PAD, GAP)
        self.setLayout(layout)
        self.setProperty("role", "card")

    def refresh(self) -> None:
        sheet = self._document.sheet
        self._stances.show_toggles(stance_chips(sheet))
        self._amounts.show_if(amounts := stance_amounts(sheet))
        if amounts:
            self._amounts.get().show_fields(amounts)
        attacks = attacks_listed(sheet)
        shown = attacks if self._shows_all else attacks[:FEW_ATTACKS]
        rows = self.rows.resized(len(shown))
        for each, attack in zip(rows, shown, strict=True):
            each.show_attack(attack)
        widest = max((each.bonus_width for each in rows), default=0)
        with_routines = any(each.has_routine for each in rows)
        for each in rows:
            each.line_up(widest, with_routines)
        self._empty.setHidden(bool(shown))
        self._show_all.setHidden(len(attacks) <= FEW_ATTACKS)
        self._show_all.setText("Show fewer" if self._shows_all else f"Show all {len(attacks)}")
        self._waiting = [each for each in rows if each.has_more_to_say]
        self._pause.stop()
        self._work.stop()
        if self._waiting:
            self.update(0, 0, 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._waiting and not (self._pause.isActive() or self._work.isActive()):
            self._pause.start()

    def _work_out(self) -> Iterator[None]:
        if self._document.character.target != NO_FOE:
            yield from loading_numpy()
        while self._waiting and self.isVisible():
            self._waiting.pop(0).work_out()
            yield

    def _toggle_all(self) -> None:
        self._shows_all = not self._shows_all
        self.refresh()
