"""Armor, weapons and worn gear, each a click from being put on or away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QEnterEvent, QFocusEvent, QHideEvent

from gambeson_rules.character.editing import Change
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.turn.body import Held
from gambeson_ui import theme
from gambeson_ui.theme import GAP, PAD, TIGHT
from gambeson_ui.widgets.basics import column, heading, row
from gambeson_ui.widgets.chips import Chip, LinkChip
from gambeson_ui.widgets.flow import Flow
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.portion import Portion
from gambeson_ui.workspace.session import Session

HOVER_MS = 150
_AT_FIRST = 10


class Equipped(Following):
    def __init__(self, session: Session, name: str, listed: Callable[[Sheet], Held]) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._listed = listed
        self._chips = Flow(lambda _: GearChip(session))
        self._portion = Portion(self.refresh, _AT_FIRST)
        self.setProperty("role", "card")
        chips = column(self._chips, self._portion.place, spacing=TIGHT)
        self.setLayout(layout := row(title := heading(name), (chips, 1)))
        layout.setContentsMargins(PAD, GAP, PAD, GAP)
        layout.setAlignment(title, Qt.AlignmentFlag.AlignTop)
        title.setContentsMargins(0, TIGHT, 0, 0)

    def refresh(self) -> None:
        document = self._session.document
        gear = self._portion.of(self._listed(document.sheet))
        for chip, (path, item) in zip(self._chips.resized(len(gear)), gear, strict=True):
            count = f"× {item.quantity}" if item.quantity != 1 else ""
            melded = "melded" * document.sheet.hero.effects.is_melded(item)
            chip.path = path
            chip.show_state(item.title, item.equipped, melded or count)


class Commands(Following):
    """What else a game lets the character do with one click, such as readying a set of weapons."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._changes: list[Change] = []
        self._chips = Flow(lambda place: LinkChip("", partial(self._do, place)))
        self.setLayout(column(self._chips))

    def refresh(self) -> None:
        document = self._session.document
        self._changes = list(document.game.commands(document.sheet))
        for chip, change in zip(
            self._chips.resized(len(self._changes)), self._changes, strict=True
        ):
            chip.show_words(change.name)
            chip.setAccessibleName(change.name)

    def _do(self, place: int) -> None:
        self._session.do(self._changes[place])


class GearChip(Chip):
    """While the pointer or the keys rest on it, the side panel shows what a click would change."""

    def __init__(self, session: Session) -> None:
        super().__init__(lambda: session.switch(self.path))
        self.path: Path = ()
        self._session = session
        self._is_looked_at = self._has_the_keys = False
        self._resting = QTimer(self, singleShot=True, interval=HOVER_MS)
        self._resting.timeout.connect(self._look)

    def inks(self) -> tuple[str, str, str]:
        """Most gear is on, so it is quieter than other chips."""
        colors = theme.colors
        if self.isChecked():
            return colors.text, colors.wash, colors.wash
        return colors.muted, colors.card, colors.outline

    def enterEvent(self, event: QEnterEvent) -> None:
        self._resting.start(HOVER_MS)

    def leaveEvent(self, event: QEvent) -> None:
        self._resting.start(0)

    def hideEvent(self, event: QHideEvent) -> None:
        self._resting.start(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._has_the_keys = event.reason() != Qt.FocusReason.MouseFocusReason
        self._resting.start(HOVER_MS)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._has_the_keys = False
        self._resting.start(0)

    def _look(self) -> None:
        was, self._is_looked_at = (
            self._is_looked_at,
            self.isVisible() and (self.underMouse() or self._has_the_keys),
        )
        if was or self._is_looked_at:
            self._session.looking.emit(self.path if self._is_looked_at else None)
