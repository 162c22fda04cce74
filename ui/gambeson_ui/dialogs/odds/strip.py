"""The odds of what the roll dialog is about to roll."""

from collections.abc import Callable, Iterator

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame

from gambeson_rules.dice.expression import Expression
from gambeson_rules.rolls.plan import Plan
from gambeson_ui import theme
from gambeson_ui.theme import GAP, TIGHT, WIDE
from gambeson_ui.widgets.basics import ShortLabel, button, column, label, row, sentence
from gambeson_ui.widgets.instalments import Instalments
from gambeson_ui.widgets.numpy_loading import loading_numpy

_MOST_FIGURES = 3


class OddsStrip(QFrame):
    """It loads numpy apart, once it has been painted, so that typing never waits for that."""

    def __init__(self, open_chart: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.setAccessibleName("Odds of this roll")
        self._roll: Plan | Expression | None = None
        self._is_painted = False
        self._work = Instalments(self, pause_ms=0)
        self._figures = [
            (label(role="muted"), ShortLabel("", 1.4, True)) for _ in range(_MOST_FIGURES)
        ]
        for caption, _ in self._figures:
            caption.setFont(theme.font(0.9))
        self._note = label(role="muted", wrap=True)
        cells = [column(*each, spacing=0) for each in self._figures]
        chart = button("Odds…", open_chart)
        self.setLayout(
            column(
                row(*cells, spacing=WIDE), row((self._note, 1), chart), spacing=TIGHT, margin=GAP
            )
        )

    def show_odds(self, roll: Plan | Expression | None) -> None:
        self._roll = roll
        if self._is_painted:
            self._work.begin(self._work_out())

    def text(self) -> str:
        return self.accessibleDescription()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._is_painted:
            self._is_painted = True
            self._work.begin(self._work_out())

    def _work_out(self) -> Iterator[None]:
        yield from loading_numpy()
        from gambeson_rules.odds.outlook import Outlook, outlook

        figures, note = Outlook() if self._roll is None else outlook(self._roll)
        pairs = list(figures.items())
        for place, labels in enumerate(self._figures):
            caption, figure = pairs[place] if pairs[place:] else ("", "")
            labels[0].setText(caption)
            labels[1].show_text(figure)
            for each in labels:
                each.setVisible(bool(figure) or not place)
        self._note.setText(sentence(note))
        spoken = [f"{caption} {figure}." for caption, figure in pairs]
        self.setAccessibleDescription(" ".join([*spoken, sentence(note)]).strip())
