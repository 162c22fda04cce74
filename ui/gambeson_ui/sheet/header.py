"""The strip that never scrolls away: who this is, and the state that they are in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QTabBar, QWidget

from gambeson_rules.engine.stat import Stat
from gambeson_rules.text import capitalized
from gambeson_ui import theme
from gambeson_ui.sheet.attacked import AttackedBox
from gambeson_ui.sheet.avatar import Avatar
from gambeson_ui.sheet.health_box import HealthBox
from gambeson_ui.sheet.state_chips import StateChips
from gambeson_ui.theme import GAP, PAD, TIGHT, WIDE
from gambeson_ui.widgets.basics import STRETCH, ShortLabel, button, column, label, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.tile import Tile
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.time_passing import time_commands


class Header(Following):
    def __init__(self, session: Session, tabs: QTabBar) -> None:
        super().__init__(session.document.changed, session.incoming.changed)
        self.setProperty("role", "header")
        self._session = session
        self._avatar = Avatar()
        self._name, self._summary = ShortLabel(scale=1.5, bold=True), ShortLabel("muted", 0.95)
        self._name.setMinimumWidth(10 * self.fontMetrics().height())
        self.health = HealthBox(session)
        self._tiles: list[Tile] = []
        self.attacked = AttackedBox(session)
        self.state, self._round = label(role="error"), label(role="muted")
        game = session.document.game
        dying = game.rules.get(game.health.dying_roll)
        self._last_chance = button(
            dying.label if dying else "", lambda: session.roll(game.health.dying_roll), "small"
        )
        self.chips = StateChips(session)
        sheet = session.document.sheet
        if not sheet.max_hp:
            self.health.hide()
        names = column(STRETCH, self._name, self._summary, STRETCH, spacing=0)
        self._who = row(self._avatar, (names, 1), self.health)
        saves = self._tile_row(sheet.saves, 1.3, outlined=True)
        if sheet.saves and not sheet.group("save"):  # they would be taken for the abilities
            saves.insertWidget(0, _SidewaysLabel("Saves"))
        self._defenses = row(
            self._tile_row(sheet.group("defense", "header"), 1.7, outlined=False),
            saves,
            self.attacked,
        )
        self._above = row((self._who, 1), self._defenses, spacing=PAD)
        timers = [button(name, run, "small") for name, run in time_commands(session).items()]
        state = row(self.state, self._last_chance, (self.chips, 1), self._round, *timers)
        state.setContentsMargins(0, 0, 0, TIGHT)
        below = row(tabs, (state, 1), spacing=WIDE)
        below.setAlignment(tabs, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(layout := column(self._above, below))
        layout.setContentsMargins(PAD, GAP, PAD, 0)
        self.setMinimumWidth(1)
        self.catch_up()

    def refresh(self) -> None:
        document = self._session.document
        sheet, character = document.sheet, document.character
        self._name.show_text(character.title)
        self._summary.show_text(" · ".join(filter(None, (sheet.shape_text, sheet.summary))))
        self._avatar.show_character(character.title, character.portrait)
        self.state.setText(capitalized(document.game.health.state(sheet)))
        self.state.setVisible(bool(self.state.text()))
        self._last_chance.setVisible(document.game.health.may_roll_to_survive(sheet))
        self._round.setText(f"Round {character.round}" if character.round else "")
        if sheet.max_hp:
            self.health.show_hit_points(sheet.max_hp)
        hits = {verdict.defense: verdict.hit for verdict in self._session.verdicts()}
        for tile in self._tiles:
            tile.show_stat(sheet.stats[tile.name])
            tile.show_verdict(hits.get(tile.name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text or in a narrow window, the defences go under the name."""
        needed = self._who.minimumSize().width() + self._defenses.minimumSize().width() + 3 * PAD
        ways = QBoxLayout.Direction
        self._above.setDirection(ways.LeftToRight if self.width() >= needed else ways.TopToBottom)

    def _tile_row(self, stats: list[Stat], scale: float, outlined: bool) -> QHBoxLayout:
        tiles = [Tile(self._session, scale, outlined) for _ in stats]
        for tile, stat in zip(tiles, stats, strict=True):
            ability = stat.rule.ability if stat.rule and stat.group == "ability" else None
            tile.show_tile(stat, (ability or "").capitalize())
            tile.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._tiles += tiles
        return row(*tiles, spacing=TIGHT)


class _SidewaysLabel(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self.setFont(theme.font(0.85))
        self.setFixedWidth(self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(0, self.height())
            painter.rotate(-90)
            painter.setPen(theme.colors.muted)
            painter.drawText(self.rect().transposed(), Qt.AlignmentFlag.AlignCenter, self._text)
