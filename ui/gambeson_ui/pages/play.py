"""The Play page: what a turn needs."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import SECTION_TITLES
from gambeson_rules.turn import body
from gambeson_ui.pages.attacks_card import AttacksCard
from gambeson_ui.pages.stat_grid import StatGrid
from gambeson_ui.pages.target_strip import TargetStrip
from gambeson_ui.pages.turn.abilities import Abilities
from gambeson_ui.pages.turn.equipped import Commands, Equipped
from gambeson_ui.pages.turn.numbers import NumbersCard
from gambeson_ui.widgets.basics import card, column, row
from gambeson_ui.widgets.following import Following, fill_unseen
from gambeson_ui.widgets.later import Later
from gambeson_ui.widgets.scrolling import Scrolling, Spread
from gambeson_ui.workspace.session import Session

_OUT_OF_SIGHT_MS = 30
_MANY_FEATURES = 80
_TALL = 52
"""In lines of text: a page this high has room for every skill."""


def _counts(sheet: Sheet) -> list[Stat]:
    return [*sheet.listed("uses"), *sheet.listed("slots")]


def _of_the_turn(sheet: Sheet) -> list[Stat]:
    return sheet.listed("turn")


def _every_skill(sheet: Sheet) -> list[Stat]:
    return sheet.group("skill")


def _actions_card(session: Session, in_lots: bool) -> QWidget:
    """It needs the code that puts every entry into words, which the other cards do without."""
    from gambeson_ui.pages.turn.actions import ActionsCard

    return ActionsCard(session, in_lots)


class PlayPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = document = session.document
        self._the_rest = QTimer(self, singleShot=True, interval=_OUT_OF_SIGHT_MS)
        self._the_rest.timeout.connect(self._bring_in_a_card)
        self._is_tall = False
        skills = partial(NumbersCard, session, "Skills", body.skills_that_matter, _every_skill)
        figures = partial(
            NumbersCard,
            session,
            "Body",
            body.body_numbers_that_matter,
            body.body_numbers,
            body.senses_text,
        )
        self._skills, self._body = Later(skills), Later(figures)
        self._turn = Later(lambda: card(SECTION_TITLES["turn"], StatGrid(session, _of_the_turn)))
        self._arms = Later(partial(Equipped, session, "Equipped", body.arms_of))
        self._gear = Later(partial(Equipped, session, "Other gear", body.switchable_gear))
        self._commands = Later(partial(Commands, session))
        is_large = len(document.sheet.hero.effects.features) >= _MANY_FEATURES
        self._actions = Later(partial(_actions_card, session, in_lots=is_large))
        self._counts = Later(
            lambda: card("What is left", StatGrid(session, _counts, in_lots=is_large))
        )
        self._to_come: list[object] = [self._actions, self._gear, self._counts] if is_large else []
        """A large character's attacks fill the screen, so the first paint need not wait."""
        left = Scrolling(column(Abilities(session), self._skills.place, (self._body.place, 1)))
        line = self.fontMetrics().height()
        left.setMinimumWidth(14 * line)
        left.setMaximumWidth(21 * line)
        fighting = (
            TargetStrip(session),
            self._turn.place,
            AttacksCard(session),
            self._arms.place,
            self._commands.place,
        )
        the_rest = (self._actions.place, self._gear.place, self._counts.place)
        self.setLayout(row((left, 3), (Spread(fighting, the_rest, lines=46), 8), spacing=0))
        fill_unseen(self)

    def refresh(self) -> None:
        sheet = self._document.sheet
        self._skills.show_if(_every_skill(sheet))
        self._body.show_if(body.body_numbers(sheet))
        self._turn.show_if(_of_the_turn(sheet))
        self._arms.show_if(body.arms_of(sheet))
        self._commands.show_if(any(self._document.game.commands(sheet)))
        self._actions.show_if(self._actions not in self._to_come)
        self._gear.show_if(self._gear not in self._to_come and body.switchable_gear(sheet))
        self._counts.show_if(self._counts not in self._to_come and _counts(sheet))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_tall = self.height() > _TALL * self.fontMetrics().height()
        if is_tall != self._is_tall and self._skills.widget:
            self._is_tall = is_tall
            self._skills.widget.show_all(is_tall)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._to_come and not self._the_rest.isActive():
            QTimer.singleShot(0, self, self._the_rest.start)  # the pause begins after this paint

    def _bring_in_a_card(self) -> None:
        """One at a time, so that the window answers in between."""
        del self._to_come[:1]
        if self._to_come:
            self._the_rest.start()
        self.refresh()
