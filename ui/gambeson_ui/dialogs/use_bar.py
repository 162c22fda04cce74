"""Asks how a power is to be used: for how much, on whom, or for what."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gambeson_rules.character.editing import Change
from gambeson_rules.dice.faces import TypedFaces, read_faces
from gambeson_rules.game.using import Target, Use
from gambeson_rules.turn.choices import dice_for
from gambeson_ui.binding.editors import Pick
from gambeson_ui.theme import GAP
from gambeson_ui.widgets.basics import InputLine, button, column, label, row
from gambeson_ui.widgets.chips import Chip
from gambeson_ui.widgets.flow import Flow
from gambeson_ui.workspace.session import Session


class UseBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._session = session
        self._title = label(role="warning")
        self._way = Pick("Way to use it")
        self._way.edited.connect(self._show_targets)
        self._buttons = {
            target: button(target.value, partial(self._use, target), "primary") for target in Target
        }
        self._faces = InputLine("Faces of your own dice", "")
        buttons = (*self._buttons.values(), button("Not now", self.hide))
        self._extras = Flow(lambda place: Chip(partial(self._tick, place)))
        self._ticked: set[str] = set()
        first = row(self._title, (self._way, 2), (self._faces, 1), *buttons)
        self.setLayout(column(first, self._extras, margin=GAP))
        self.hide()
        session.document.changed.connect(self.hide)  # the ways were worked out for another sheet

    def ask(self, title: str, uses: list[Use]) -> None:
        ways: dict[str, dict[Target, Use]] = {}
        for use in uses:
            ways.setdefault(use.label, {})[use.target] = use
        self._title.setText(title)
        self._way.offer(list(ways.values()), ways)
        self._way.setHidden(list(ways) == [title])
        self._faces.clear()
        self._ticked.clear()
        self._show_targets()
        self.show()
        self._buttons[uses[0].target].setFocus()

    def _show_targets(self) -> None:
        for target, each in self._buttons.items():
            each.setVisible(target in self._way.picked)
        self._show_extras()
        dice = dice_for(self._first_use)
        self._faces.setPlaceholderText(f"your own {dice}, if you like")
        self._faces.setVisible(bool(dice))

    @property
    def _first_use(self) -> Use:
        use: Use = next(iter(self._way.picked.values()))
        return use

    def _show_extras(self) -> None:
        extras = self._first_use.extras
        self._extras.setVisible(bool(extras))
        for chip, extra in zip(self._extras.resized(len(extras)), extras, strict=True):
            chip.show_state(extra.name, extra.name in self._ticked, f"takes {extra.takes}")

    def _tick(self, place: int) -> None:
        self._ticked ^= {self._first_use.extras[place].name}
        self._show_extras()

    def _use(self, target: Target) -> None:
        def change() -> Change:
            typed = self._faces.text() if self._faces.isVisible() else ""
            faces = TypedFaces(read_faces(typed), self._session.dice)
            use: Use = self._way.picked[target]
            made = (use.with_extras(sorted(self._ticked)) if use.with_extras else use).change(faces)
            faces.finish()
            self.hide()
            return made

        self._session.attempt(change)
