"""Everything that can be done now, a row for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.game.using import Target, Use
from gambeson_rules.turn import choices
from gambeson_rules.turn.actions import Action, Heading, actions_of, left_of, verb_of, words_for
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.action_row import ActionRow, line_up
from gambeson_ui.widgets.basics import (
    STRETCH,
    InputLine,
    button,
    column,
    divider,
    heading,
    label,
    literal,
    row,
)
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.later import Later
from gambeson_ui.widgets.pips import Pips
from gambeson_ui.widgets.portion import Portion
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.workspace.session import Session

_AT_FIRST, _IN_A_LOT = 40, 10
_MANY = 16
"""More actions than this get a search, and their words only as they come into sight."""
_MOST_IN_A_MENU = 10


class ActionsCard(Following):
    def __init__(self, session: Session, in_lots: bool) -> None:
        """`in_lots` is for a card that arrives after the first paint."""
        super().__init__(session.document.changed)
        self._session = session
        self._search = Later(self._search_line)
        self._groups = Repeater(partial(_Group, session))
        self._portion = Portion(self.refresh, _AT_FIRST)
        if in_lots:
            self._portion.come_in_lots(_IN_A_LOT, self)
        self._nothing = label(role="muted", wrap=True)
        self.setProperty("role", "card")
        pieces = (self._search.place, self._nothing, self._groups, self._portion.place, STRETCH)
        self.setLayout(column(*pieces, margin=PAD))
        self.catch_up()

    def refresh(self) -> None:
        sheet = self._session.document.sheet
        search = self._search.widget.text() if self._search.widget else ""
        headings = actions_of(sheet, search)
        actions = [action for each in headings for action in each.actions]
        self._search.show_if(search or len(actions) > _MANY)
        room, shown = len(self._portion.of(actions)), []
        for each in headings:
            shown += [each._replace(actions=each.actions[:room])] if room > 0 else []
            room -= len(each.actions)
        for group, each in zip(self._groups.resized(len(shown)), shown, strict=True):
            group.show_heading(sheet, each, is_lazy=len(actions) > _MANY)
        self._nothing.setHidden(bool(actions))
        self._nothing.setText(
            "Nothing that you can do now has that name."
            if search
            else "Powers, spells and potions appear here, each with a button that does all of it."
        )

    def _search_line(self) -> InputLine:
        line = InputLine("Find an action", "Find an action or a spell")
        line.textChanged.connect(self.refresh)
        return line


class _Group(QWidget):
    def __init__(self, session: Session, place: int) -> None:
        super().__init__()
        self._title, self._whose, self._slots = heading(""), label(role="muted"), Pips()
        self._rows = Repeater(lambda _: Row(session), spacing=TIGHT)
        above = row(self._title, self._slots, self._whose, STRETCH)
        self.setLayout(column(*([divider()] if place else []), above, self._rows, spacing=TIGHT))

    def show_heading(self, sheet: Sheet, shown: Heading, is_lazy: bool) -> None:
        self._title.setText(shown.title)
        self._slots.setVisible(bool(shown.slots))
        self._whose.setText(shown.slots_text(sheet))
        if shown.slots:
            self._slots.show_left(sheet.left(shown.slots.name), shown.slots.value)
        for each, action in zip(self._rows.resized(len(shown.actions)), shown.actions, strict=True):
            each.show_one(sheet, action, is_lazy)
        line_up(self._rows.widgets)


class Row(ActionRow):
    """Its button takes the likeliest way, and a menu has the others. Its words open its card."""

    def __init__(self, session: Session) -> None:
        super().__init__(self._act)
        self._session, self._document = session, session.document
        self._action: Action
        self._is_wordless = False
        self._more = button("▾", self._open_menu, "small")
        self._more.setToolTip("Other slots, metamagic, your own dice, and what it does")
        self.button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.button.customContextMenuRequested.connect(self._open_menu)
        self.pieces.addWidget(self._more)

    def show_one(self, sheet: Sheet, action: Action, is_lazy: bool) -> None:
        self._action, self._is_wordless = action, is_lazy and self.visibleRegion().isEmpty()
        words = "" if self._is_wordless else words_for(sheet, action)
        self.show_action(action.name, words, verb_of(sheet, action))
        self._more.setAccessibleName(f"More for {action.name}")
        left = left_of(sheet, action)
        if left.most:
            self.left.show_left(left.now, left.most)
        else:
            self.left.show_words(left.words)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_wordless:
            self.show_one(self._document.sheet, self._action, is_lazy=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._session.explain(self._action.path)

    def _found(self, find: Callable[..., list[Use]], *more: object) -> list[Use]:
        try:
            return find(self._document.game, self._document.sheet, self._action, *more)
        except RulesError as error:
            self._document.refused.emit(error.cause)
            return []

    def _act(self) -> None:
        if react := self._session.reactions.get(self._action.name):
            react()
        elif self._action.feature.lends.pool:
            self._session.switch(self._action.path)
        else:
            self._take(self._found(choices.at_a_click, self._document.catalog))

    def _take(self, uses: list[Use]) -> None:
        self._session.use(self._action.name, [choices.rolled_at_once(each) for each in uses])

    def _open_menu(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        self._document.changed.connect(menu.close)  # its ways were worked out for another sheet
        ways = self._found(choices.all_ways)
        listed = ways[:_MOST_IN_A_MENU] if len(ways) > 1 else []
        for uses in filter(None, (listed, self._found(choices.with_metamagic))):
            for use in uses:
                whom = "" if use.target is Target.NOBODY else f", {use.target.value.lower()}"
                menu.addAction(literal(use.label + whom), partial(self._take, [use]))
            menu.addSeparator()
        if ways:
            ask = partial(self._session.way_wanted.emit, self._action.name, ways)
            menu.addAction("Another way, or my own dice…", ask)
        menu.addAction("What it does", partial(self._session.explain, self._action.path))
        menu.popup(self._more.mapToGlobal(QPoint(0, self._more.height())))
