"""The strip that never scrolls away: who this is, hit points, defences and the Attacked box."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from gambeson_rules.character.character import HitPoints
from gambeson_rules.character.editing import Change
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import roll
from gambeson_rules.errors import RulesError
from gambeson_rules.play import health
from gambeson_rules.play.report import Row, roll_row
from gambeson_ui.session import Session
from gambeson_ui.sheet.attacked import AttackedBox
from gambeson_ui.theme import GAP, TIGHT, WIDE
from gambeson_ui.widgets.basics import STRETCH, ShortLabel, button, column, panel, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.number import Die, Number

_HEALTH = {
    "Damage": (health.damaged, "Take this much damage; temporary hit points go first."),
    "Heal": (health.healed, "Heal this much."),
    "Temp": (health.bolstered, "Gain this many temporary hit points; they do not stack."),
}


class Header(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed, session.incoming.changed)
        self.setProperty("role", "header")
        self._session = session
        self._name, self._summary = ShortLabel(scale=1.6, bold=True), ShortLabel("muted")
        self._hit_points = Number(session, 2.0, captioned=True)
        self._amount = QLineEdit(placeholderText="Amount or dice")
        self._amount.setAccessibleName("Hit points lost or gained")
        self._amount.returnPressed.connect(partial(self._change_health, health.damaged))
        self._numbers: list[Number] = []
        self.attacked = AttackedBox(session)
        names = column(STRETCH, self._name, self._summary, STRETCH, spacing=0)
        layout = row((names, 1), self._hit_points, self._health_box(), spacing=TIGHT)
        layout.addSpacing(WIDE)
        for stat in session.document.sheet.group("defense", "header"):
            self._numbers.append(number := Number(session, 2.0, captioned=True))
            number.show_stat(stat)
            layout.addWidget(number)
            if stat.rule and stat.rule.rolled:
                layout.addWidget(die := Die(session))
                die.show_stat(stat)
        layout.addSpacing(WIDE)
        layout.addWidget(self.attacked, 0, Qt.AlignmentFlag.AlignVCenter)
        layout.setContentsMargins(WIDE, TIGHT, WIDE, GAP)
        self.setLayout(layout)
        self.refresh()

    def refresh(self) -> None:
        document = self._session.document
        sheet, most = document.sheet, document.sheet.stats["max_hp"]
        self._name.show_text(sheet.character.title)
        self._summary.show_text(sheet.summary)
        temporary = sheet.character.hit_points.temporary
        text = f"{sheet.hit_points}/{most.text}" + (f" +{temporary}" if temporary else "")
        self._hit_points.show_stat(most, text, sheet.hit_points + temporary)
        hits = {verdict.defense: verdict.hit for verdict in self._session.verdicts()}
        for number in self._numbers:
            number.show_stat(sheet.stats[number.name])
            number.show_verdict(hits.get(number.name))

    def focus_amount(self) -> None:
        self._amount.setFocus()

    def _health_box(self) -> QWidget:
        buttons = row(spacing=TIGHT)
        for text, (change, hint) in _HEALTH.items():
            buttons.addWidget(made := button(text, partial(self._change_health, change)))
            made.setToolTip(hint)
        box = panel(column(STRETCH, self._amount, buttons, STRETCH, spacing=TIGHT))
        self._amount.setSizePolicy(self._name.sizePolicy())
        return box

    def _change_health(self, change: Callable[[HitPoints, int], Change]) -> None:
        document = self._session.document
        self._amount.setFocus()
        if not self._amount.text().strip():
            return
        try:
            amount = roll(parse_dice(self._amount.text()), self._session.dice)
        except RulesError as error:
            document.refused.emit(error.cause)
            return
        # A player may well type damage as -7.
        total = max(0, amount.total) if amount.pools else abs(amount.total)
        step = change(document.character.hit_points, total)
        if document.perform(step):
            self._amount.clear()
            entry = (
                roll_row(amount, step.name) if amount.pools else Row("", step.name, tone="aside")
            )
            self._session.logged.emit([entry])
