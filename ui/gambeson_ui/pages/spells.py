"""The Spells page: slots, the character's spells, and casting them."""

from functools import partial

from gambeson_rules.character.effects import Feature
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.play.mending import mended, mending_roll
from gambeson_rules.play.report import entry_rows, roll_row
from gambeson_rules.play.spending import slots_from
from gambeson_rules.play.timing import cast
from gambeson_rules.text import key
from gambeson_ui.binding.editors import ChoiceEditor
from gambeson_ui.pages.stat_grid import StatGrid
from gambeson_ui.session import Session
from gambeson_ui.widgets.basics import button, card, column, row, scrolling
from gambeson_ui.widgets.finder import Finder
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.rows import RowsView


class SpellsPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._spells: list[tuple[Path, Feature]] = []
        self._finder = Finder("Find a spell", "Find one of your spells")
        self._finder.query.textEdited.connect(self.refresh)
        self._finder.list.selectionModel().currentChanged.connect(self._show_spell)
        self._text = RowsView(
            "Spell", "Add spells from the catalog, or give a feature a spell level."
        )
        self._slot = ChoiceEditor(Field((), "Cast with", "choice"))
        self._slot.setAccessibleName("Cast with")
        self._slot_names: list[str | None] = []
        self._caster = button("Cast", partial(self._cast, on_self=False), "primary")
        self._on_self = button("Cast on myself", partial(self._cast, on_self=True), "primary")
        adder = button("Add spells…", partial(session.picker_wanted.emit, ("spells",)))
        spells = card("", row((self._finder.query, 1), adder), (self._finder.list, 1))
        detail = card("", (self._text, 1), self._slot, row(self._on_self, self._caster, None))
        slots = StatGrid(session, lambda sheet: sheet.listed("slots"), columns=1)
        self._slots = card("Slots", scrolling(column(slots, None)))
        self.setLayout(row((spells, 1), (column((detail, 1), (self._slots, 1)), 1)))

    def refresh(self) -> None:
        sheet, wanted = self._session.document.sheet, key(self._finder.query.text())
        self._spells = [
            (path, entry)
            for path, entry in sheet.character.reached_entries()
            if isinstance(entry, Feature) and entry.is_spell and wanted in key(entry.title)
        ]
        self._spells.sort(key=lambda spell: (spell[1].spell_level or 0, spell[1].title))
        names = [f"{each.title} · level {each.spell_level or 0}" for _, each in self._spells]
        self._finder.show_names(names, self._finder.place() or 0)
        self._slots.setVisible(bool(sheet.listed("slots")))
        self._show_spell()

    def _selected(self) -> tuple[Path, Feature] | None:
        place = self._finder.place()
        return None if place is None or place >= len(self._spells) else self._spells[place]

    def _show_spell(self) -> None:
        sheet, selected = self._session.document.sheet, self._selected()
        level = (selected[1].spell_level or 0) if selected else 0
        usable = (
            slots_from(sheet, level) if selected and (level or sheet.has_slots_of_level_0) else []
        )
        choices = {stat.name: f"{stat.label}: {sheet.left(stat.name)} left" for stat in usable}
        self._slot_names = [*choices, None]
        self._slot.show_choices({**choices, None: "No slot"})
        self._slot.setCurrentIndex(0)
        self._text.show_rows(entry_rows(selected[1]) if selected else [])
        personal = bool(selected and (selected[1].effects or selected[1].mends))
        self._on_self.setVisible(personal)
        self._caster.setText("Cast on another" if personal else "Cast")
        self._caster.setEnabled(selected is not None)

    def _cast(self, on_self: bool) -> None:
        session, document = self._session, self._session.document
        if not (selected := self._selected()):
            return
        (path, spell), sheet = selected, document.sheet
        slots = self._slot_names[self._slot.currentIndex()]
        try:
            change = cast(sheet, path, spell, slots, on_self)
            if rolled := mending_roll(sheet, path, spell, slots, session.dice):
                change = mended(document.game.health, sheet, spell, change, rolled.total, on_self)
            if (state := document.game.health.state(sheet)).startswith(("dead", "dying")):
                change = change._replace(warning=f"You are {state}. {change.warning}".strip())
            session.do(change, *([roll_row(rolled, spell.title)] if rolled else []))
        except RulesError as error:
            document.refused.emit(error.cause)
