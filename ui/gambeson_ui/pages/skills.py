"""Every skill, with its training, its total and its die."""

from PySide6.QtWidgets import QWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.engine.fields import titled
from gambeson_rules.engine.stat import Stat
from gambeson_rules.text import key
from gambeson_ui.binding.editors import ChoiceBox
from gambeson_ui.binding.form import Form
from gambeson_ui.pages.budgets import BudgetLine
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.basics import (
    InputLine,
    ShortLabel,
    button,
    column,
    row,
)
from gambeson_ui.widgets.die import Die
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.number import Number
from gambeson_ui.widgets.portion import Portion
from gambeson_ui.widgets.repeater import Reflowing
from gambeson_ui.workspace.session import Session

_LINES = 20
"""The least width of a column, in lines of text."""
_IN_A_LOT = 14


class Skills(Following):
    def __init__(self, session: Session, with_dice: bool = False, in_lots: bool = False) -> None:
        """`in_lots` is for a place that has few of them in sight."""
        super().__init__(session.document.changed)
        self._document = session.document
        self._rows = Reflowing(lambda _: _SkillRow(session, with_dice), _LINES, 2, TIGHT)
        self._portion = Portion(self.refresh)
        if in_lots:
            self._portion.come_in_lots(_IN_A_LOT, self)
        layout = column(BudgetLine(session, "skill_points"), self._rows, self._portion.place)
        families = session.document.game.families
        if families := {name: f for name, f in families.items() if f.rule("").group == "skill"}:
            self._family = ChoiceBox("Kind of specialty")
            self._family.show_choices(titled(*families))
            self._specialty = InputLine("Specialty", "such as alchemy")
            self._specialty.returnPressed.connect(self._add)
            adder = row((self._family, 1), (self._specialty, 2), button("Add specialty", self._add))
            layout.addLayout(adder)
        self.setLayout(layout)
        self.catch_up()

    def refresh(self) -> None:
        skills = self._portion.of(self._document.sheet.group("skill"))
        for line, stat in zip(self._rows.resized(len(skills)), skills, strict=True):
            line.show_stat(stat, self._document.sheet.hero.is_class_skill(stat.name))

    def _add(self) -> None:
        name = f"{self._family.currentText()}.{self._specialty.text().strip()}"
        ranks = self._document.character.ranks.get(key(name), 1)
        if self._document.perform(Change("Add a specialty", {("ranks", key(name)): ranks})):
            self._specialty.clear()


class _SkillRow(QWidget):
    def __init__(self, session: Session, with_dice: bool) -> None:
        super().__init__()
        self._game = session.document.game
        self._name, self._number = ShortLabel(), Number(session)
        self._dice = [Die(session)] if with_dice else []
        self._ranks = Form(session.document, (), columns=1, captions=False)
        self._ranks.setFixedWidth(
            (8 if self._game.training.degrees else 3) * self.fontMetrics().height()
        )
        self._number.setMinimumWidth(self._number.fontMetrics().horizontalAdvance("+00+00"))
        layout = row((self._name, 1), self._ranks, self._number, *self._dice, spacing=TIGHT)
        layout.setContentsMargins(0, 0, 2 * GAP, 0)
        self.setLayout(layout)

    def show_stat(self, stat: Stat, of_class: bool) -> None:
        ability = ((stat.rule and stat.rule.ability) or "").capitalize()
        self._name.show_text(f"{stat.label} · {ability}" + " · class" * of_class)
        if stat.name != self._number.name and stat.rule:
            self._ranks.show_fields([self._game.training.ranks_field(stat.rule)])
            for die in self._dice:
                die.show_stat(stat)
        self._number.show_stat(stat)
