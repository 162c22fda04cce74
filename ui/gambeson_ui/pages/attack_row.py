"""One attack on the Play page."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QWidget

from gambeson_rules.character.foe import NO_FOE
from gambeson_rules.engine.strike import Chore, Strike
from gambeson_rules.reports.attack_lines import Stowed, attack_line, if_drawn, prospects
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import (
    STRETCH,
    ShortLabel,
    button,
    column,
    divider,
    label,
    panel,
    row,
)
from gambeson_ui.widgets.later import Later
from gambeson_ui.widgets.number import Number
from gambeson_ui.workspace.session import Session

_EDGE_MARKS = {"Advantage": "▲ Advantage", "Disadvantage": "▼ Disadvantage"}


class AttackRow(QWidget):
    def __init__(self, session: Session, divided: bool) -> None:
        super().__init__()
        self._session = session
        self._document = session.document
        self._name = ""
        self._stowed: Stowed | None = None
        self._state: tuple[str, bool, bool, bool] | None = None
        self.has_more_to_say = False
        """Whether `work_out` would add anything."""
        self.title, self.details = ShortLabel(bold=True), ShortLabel("muted", 0.9)
        self._edge, self.odds = Later(self._edge_label), ShortLabel("muted", 0.9)
        self._attack, self._damage = Number(session, 1.05), Number(session, 1.05)
        self._if_drawn = Later(partial(ShortLabel, "muted"))
        whole = self._document.game.weapons.full_attack
        self._roll = button("Roll", self._roll_or_draw, "small")
        self._full = button(
            whole.split()[0],
            lambda: session.roll(self._name, full=True),
            "small" if divided else "primary",
        )
        self._chore: Chore | None = None
        self._ready = Later(partial(button, "", self._do_chore, "small"))
        self._more = button("…", lambda: session.dialog_wanted.emit(self._name, None), "small")
        self._more.setToolTip("The roll dialog, for one-offs and your own dice")
        line = self.fontMetrics().height()
        for each in (self._roll, self._full):
            each.setMinimumWidth(7 * line // 2)
        _keep_its_room(self._more, True)
        self._numbers = row(self._attack, self._damage, STRETCH, spacing=0)
        self._bonus_column = 0
        drawn = self._if_drawn.place
        drawn.setContentsMargins(PAD, 0, 0, 0)
        outlook = row(self._edge.place, (self.odds, 1), spacing=TIGHT)
        outlook.setContentsMargins(PAD, 0, 0, 0)
        self._middle = middle = panel(column(self._numbers, drawn, outlook, spacing=0))
        middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        buttons = row(self._ready.place, self._roll, self._full, self._more, spacing=TIGHT)
        whole_row = row(
            (column(STRETCH, self.title, self.details, STRETCH, spacing=TIGHT), 5),
            (middle, 6),
            buttons,
            spacing=TIGHT,
        )
        self.setLayout(column(divider(), whole_row, spacing=TIGHT) if divided else whole_row)

    def show_attack(self, attack: Strike | Stowed) -> None:
        self._stowed = attack if isinstance(attack, Stowed) else None
        self._show_chore(None if isinstance(attack, Stowed) else attack.chore)
        if isinstance(attack, Stowed):
            self._show_words("put away", "", "")
            self._if_drawn.get().show_text("")
            self._show_state(attack.title, has_routine=False, is_usable=True)
            self.has_more_to_say = True
            return
        game, sheet = self._document.game, self._document.sheet
        line = attack_line(game, sheet, attack)
        self._name = attack.name
        self._attack.show_stat(line.strike.attack_stat)
        self._damage.show_stat(line.strike.damage_stat, line.strike.damage_words())
        self._show_words(line.details, _EDGE_MARKS.get(line.edge, ""), line.obstacle)
        self._show_state(attack.label, game.has_full_attack(sheet, attack), not attack.blocked)
        self.has_more_to_say = sheet.character.target != NO_FOE and not line.obstacle

    def work_out(self) -> None:
        """Show what takes too long to be part of an edit."""
        game, sheet = self._document.game, self._document.sheet
        if self._stowed:
            details, numbers, odds = if_drawn(game, sheet, self._stowed.path)
            self._show_words(" · ".join(filter(None, ("put away", details))), "", odds)
            self._if_drawn.get().show_text(numbers)
        else:
            self.odds.show_text(prospects(game, sheet, self._name))

    @property
    def bonus_width(self) -> int:
        return 0 if self._stowed else _width_of(self._attack)

    @property
    def has_routine(self) -> bool:
        return not self._full.isHidden()

    def line_up(self, bonus_column: int, with_routines: bool) -> None:
        """The damage starts this far along, as in the other rows, if there is room."""
        _keep_its_room(self._full, with_routines)
        self._bonus_column = bonus_column
        self._fit_numbers()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_numbers()

    def _fit_numbers(self) -> None:
        """The damage goes below the bonuses where both would not fit beside each other."""
        for number in (self._attack, self._damage):
            number.setMaximumWidth(_width_of(number))
        spare = self._middle.width() - self._attack.maximumWidth() - self._damage.maximumWidth()
        ways = QBoxLayout.Direction
        self._numbers.setDirection(ways.LeftToRight if spare >= -PAD else ways.TopToBottom)
        self._numbers.setSpacing(max(0, min(spare, self._bonus_column - self.bonus_width)))

    def _edge_label(self) -> QLabel:
        made = label()
        made.setFont(self.odds.font())
        return made

    def _show_words(self, details: str, edge: str, odds: str) -> None:
        self.details.show_text(details)
        if edge:
            self._edge.get().setText(edge)
        self._edge.show_if(edge)
        self.odds.show_text(odds)

    def _show_state(self, title: str, has_routine: bool, is_usable: bool) -> None:
        is_ready = self._stowed is None
        if (state := (title, has_routine, is_usable, is_ready)) == self._state:
            return
        self._state = state
        self.title.show_text(title)
        for each in (self._attack, self._damage, self._more):
            each.setVisible(is_ready)
        self._if_drawn.show_if(not is_ready)
        self._full.setVisible(has_routine)
        self._roll.setEnabled(is_usable)
        self._full.setEnabled(is_usable)
        self._roll.setText("Roll" if is_ready else "Draw")
        self._roll.setAccessibleName(f"{self._roll.text()} {title}")
        self._full.setAccessibleName(f"{self._document.game.weapons.full_attack} with {title}")
        self._more.setAccessibleName(f"Roll dialog for {title}")

    def _show_chore(self, chore: Chore | None) -> None:
        self._chore = chore
        if chore:
            self._ready.get().setText(chore.verb)
            self._ready.get().setAccessibleName(chore.change.name)
        self._ready.show_if(chore)

    def _do_chore(self) -> None:
        if self._chore:
            self._session.do(self._chore.change)

    def _roll_or_draw(self) -> None:
        if self._stowed:
            self._session.switch(self._stowed.path)
        else:
            self._session.roll(self._name)


def _keep_its_room(widget: QWidget, when_hidden: bool) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(when_hidden)
    widget.setSizePolicy(policy)


def _width_of(number: Number) -> int:
    return number.fontMetrics().horizontalAdvance(number.text()) + 2 * PAD
