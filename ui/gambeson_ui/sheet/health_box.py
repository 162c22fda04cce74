"""Damage, healing and temporary hit points, typed in the header."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import roll
from gambeson_rules.errors import RulesError
from gambeson_rules.play.health import Harm
from gambeson_rules.play.report import roll_row
from gambeson_ui.session import Session
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, InputLine, button, column, row

_HINTS = {
    "Damage": "Take this much. Add its type, as in 12 fire, 9 magic slashing or 4 nonlethal.",
    "Heal": "Heal this much.",
    "Temp": "Gain this many temporary hit points; they do not stack.",
}


class HealthBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.amount = InputLine("Hit points lost or gained", "7, 2d6 or 12 fire")
        self.amount.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.amount.returnPressed.connect(partial(self._apply, "Damage"))
        buttons = row(spacing=TIGHT)
        for action, hint in _HINTS.items():
            buttons.addWidget(made := button(action, partial(self._apply, action)))
            made.setToolTip(hint)
        self.setLayout(column(STRETCH, self.amount, buttons, STRETCH, spacing=TIGHT))

    def _apply(self, action: str) -> None:
        document = self._session.document
        self.amount.setFocus()
        if not self.amount.text().strip():
            return
        try:
            harm = Harm.read(self.amount.text())
            rolled = roll(parse_dice(harm.dice), self._session.dice)
        except RulesError as error:
            document.refused.emit(error.cause)
            return
        # A player may well type damage as -7.
        total = max(0, rolled.total) if rolled.pools else abs(rolled.total)
        health = document.game.health
        steps = {
            "Damage": partial(health.damaged, words=harm.words),
            "Heal": health.healed,
            "Temp": health.bolstered,
        }
        change = steps[action](document.sheet, total)  # type: ignore[operator]
        if self._session.do(change, *([roll_row(rolled)] if rolled.pools else [])):
            self.amount.clear()
