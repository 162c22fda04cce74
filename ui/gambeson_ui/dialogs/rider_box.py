"""After a hit: add a sneak attack, a smite or the like to it."""

from collections.abc import Callable

from gambeson_rules.rolls.riders import Rider
from gambeson_ui.binding.editors import ChoiceBox
from gambeson_ui.workspace.session import Session

_TITLE = "Add to the hit"


def _title(riders: list[Rider]) -> str:
    if all(each.is_second_chance for each in riders):
        return "Roll it again"
    is_of_the_die = all(each.is_second_chance or each.is_a_boost for each in riders)
    return "Add to the roll" if is_of_the_die else _TITLE


class RiderBox(ChoiceBox):
    def __init__(self, session: Session, add: Callable[[Rider], object]) -> None:
        super().__init__(_TITLE)
        self.hide()
        self._session = session
        self._add = add
        self.edited.connect(self._pick)
        session.logged.connect(self.refresh)
        session.roll_closed.connect(self.refresh)

    def refresh(self) -> None:
        landed = self._session.landed
        riders = landed.riders(self._session.document.sheet) if landed else []
        title = _title(riders)
        self.setAccessibleName(title)
        self.show_choices({None: title} | {rider: rider.label for rider in riders})
        self.setCurrentIndex(0)
        self.setVisible(bool(riders))

    def _pick(self, rider: Rider | None) -> None:
        if rider:
            self._add(rider)
        self.setCurrentIndex(0)
