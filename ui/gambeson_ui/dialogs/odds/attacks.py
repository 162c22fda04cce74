"""The page that compares set-ups."""

from PySide6.QtWidgets import QTabWidget

from gambeson_rules.character.editing import Change
from gambeson_rules.character.setups import Setup
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import RulesError
from gambeson_rules.odds.attack_chart import MEASURES, AttackQuestion, attack_chart, lettered
from gambeson_rules.odds.chart import MOST_LINES, Chart
from gambeson_rules.odds.routine import Routine
from gambeson_rules.odds.setups import first_setups, usual_setup
from gambeson_ui.binding.editors import ChoiceBox
from gambeson_ui.binding.form import Form
from gambeson_ui.dialogs.odds.page import ChartPage
from gambeson_ui.dialogs.odds.switches import Switches
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, column, panel, row
from gambeson_ui.widgets.scrolling import Scrolling
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.store import Draft

_FIELDS = (
    Field(("against",), "Against"),
    Field(("at_least",), "Damage of at least", placeholder="optional"),
    Field(
        ("measure",), "Chart", "choice", MEASURES, shown=lambda asked: asked.at_least is not None
    ),
)


def _fields(hit_points: int | None) -> tuple[Field, ...]:
    """A target's hit points stand in for the damage until some is typed."""
    against, at_least, measure = _FIELDS
    if not hit_points:
        return _FIELDS
    return against, at_least._replace(placeholder="its hit points"), measure._replace(shown=None)


class AttacksPage(ChartPage):
    def __init__(self, document: Document) -> None:
        super().__init__(document, AttackQuestion(), _FIELDS, "against")
        self._setups: list[Setup] = []
        self._saved: tuple[Setup, ...] = ()
        """As the character last had them. Until one is edited, `_setups` may hold more."""
        self._routines: list[Routine] = []
        self._place = 0
        self._draft = Draft(Setup(), document)
        self._draft.changed.connect(self._take_draft)
        self._chooser = ChoiceBox("Set-up")
        self._chooser.edited.connect(self._turn_to)
        self._add = button("Add a copy", self._add_copy)
        self._remove = button("Remove", self._remove_current)
        self._attack = Form(self._draft, (), columns=1)
        self._options = Form(self._draft, (), columns=1)
        self.switches = Switches()
        self.switches.switched.connect(self._switch)
        self.parts = QTabWidget()
        self.parts.tabBar().setAccessibleName("Parts of the set-up")
        self.parts.addTab(self.switches, "In use")
        self.parts.addTab(Scrolling(column(self._options, STRETCH, margin=TIGHT)), "Options")
        self.parts.currentChanged.connect(self._show_options)
        side = column(self._chooser, row(self._add, self._remove), self._attack, (self.parts, 1))
        self.lay_out(panel(side))

    def show_setup(self, setup: Setup | None) -> None:
        """It joins those that are there, or is given a rival if none is."""
        self._follow_character()
        if not self._saved and not (setup and any(each.attack for each in self._setups)):
            self._setups = self._first(setup)
        elif setup is None:
            return
        elif setup not in self._setups:
            self._setups = [*self._setups[: MOST_LINES - 1], setup]
        self._turn_to(self._setups.index(setup) if setup else 0)

    def _first(self, setup: Setup | None = None) -> list[Setup]:
        sheet = self.document.sheet
        return first_setups(sheet, setup or usual_setup(self.document.game, sheet))

    def _follow_character(self) -> None:
        """Undo, or another program, may have changed the saved set-ups."""
        if (saved := self.document.character.setups) != self._saved:
            self._saved, self._setups = saved, list(saved[:MOST_LINES]) or self._first()
            self._turn_to(min(self._place, len(self._setups) - 1))

    def _save(self) -> None:
        """Edits that follow each other here are one step to undo."""
        self._saved = tuple(self._setups)
        try:
            self.document.apply(Change("Change the set-ups", {("setups",): self._saved}), self)
        except RulesError as error:
            self.document.refused.emit(error.cause)

    def chart(self) -> Chart:
        self._follow_character()
        self.form.show_fields(_fields(self.document.character.target.hit_points))
        self._routines = [self._routine(setup) for setup in self._setups]
        routine = self._routines[self._place]
        self._chooser.show_choices({n: lettered(n, each) for n, each in enumerate(self._routines)})
        self._chooser.show_value(self._place)
        self._attack.show_fields([routine.attack_field])
        self._show_options()
        self.switches.show_routine(routine)
        self._add.setEnabled(len(self._setups) < MOST_LINES)
        self._remove.setEnabled(len(self._setups) > 1)
        return attack_chart(self._routines, self.question.root)

    def _show_options(self) -> None:
        """They are many, so they wait until their tab is turned to."""
        if self.parts.currentWidget() is not self.switches:
            self._options.show_fields(self._routines[self._place].fields)

    def _routine(self, setup: Setup) -> Routine:
        """An old one has its odds ready."""
        sheet = self.document.sheet
        old = (each for each in self._routines if each.serves(sheet, setup))
        return next(old, None) or Routine(self.document.game, sheet, setup)

    def _take_draft(self) -> None:
        if self._setups[self._place] != self._draft.root:
            self._setups[self._place] = self._draft.root
            self._save()
        self.follow()

    def _turn_to(self, place: int) -> None:
        self._place = place
        self._draft.replace(self._setups[place])

    def _switch(self, name: str) -> None:
        self._draft.replace(self._routines[self._place].switched(name))

    def _add_copy(self) -> None:
        self._setups.append(self._draft.root)
        self._turn_to(len(self._setups) - 1)
        self._save()

    def _remove_current(self) -> None:
        del self._setups[self._place]
        self._turn_to(max(0, self._place - 1))
        self._save()
