"""Damage, healing and temporary hit points, typed in the header."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.errors import RulesError
from gambeson_rules.play.health import Harm
from gambeson_rules.play.report import roll_row
from gambeson_ui.session import Session
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, InputLine, button, column, row

_HINTS = {
    "Damage": "Take this much. Add its type, as in 4 nonlethal or 9 magic slashing + 3 fire.",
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
        self.amount.setFocus()
        if not self.amount.text().strip():
            return
        try:
            harms = Harm.read_all(self.amount.text())
            rolls = [roll(parse_dice(harm.dice), self._session.dice) for harm in harms]
            change = self._change(action, harms, rolls)
        except RulesError as error:
            self._session.document.refused.emit(error.cause)
            return
        rows = [roll_row(each) for each in rolls if each.pools]
        if self._session.do(change, *rows) or change.warning:
            self.amount.clear()

    def _change(self, action: str, harms: list[Harm], rolls: list[Roll]) -> Change:
        health, sheet = self._session.document.game.health, self._session.document.sheet
        # A player may well type damage as -7.
        totals = [max(0, each.total) if each.pools else abs(each.total) for each in rolls]
        if action == "Damage":
            return health.damaged(sheet, *zip(totals, (h.words for h in harms), strict=True))
        return (health.healed if action == "Heal" else health.bolstered)(sheet, sum(totals))
