"""Ctrl+K: find any number, entry, command or catalog entry, or roll any dice."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QWidget

from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.catalog import FEATURE_SECTIONS, ITEM_SECTIONS
from gambeson_rules.catalog.search import Found, search
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.effects import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.formula import survey
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.sheet import Strike
from gambeson_rules.errors import RulesError
from gambeson_rules.play.report import roll_row
from gambeson_rules.text import key
from gambeson_ui.document import new_id
from gambeson_ui.session import Session
from gambeson_ui.sheet.popup import Popup
from gambeson_ui.sheet.time_passing import time_commands
from gambeson_ui.widgets.basics import column
from gambeson_ui.widgets.finder import Finder

Action = tuple[str, Callable[[], object]]
_MOST_FOUND = 60


class Palette(Popup):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Search or Roll", session, parent)
        self._commands: Mapping[str, Callable[[], object]] = {}
        self._found: list[Action] = []
        self.finder = Finder(
            "Search or roll", "A number, an item, a command, or dice such as 2d6 + str"
        )
        self.finder.query.textEdited.connect(self._search)
        self.finder.query.returnPressed.connect(self._run)
        self.finder.list.activated.connect(self._run)
        self.lay_out(column(self.finder.query, (self.finder.list, 1)), 36, 26)

    def open_with(self, commands: Mapping[str, Callable[[], object]]) -> None:
        """`commands` are the window's own."""
        self._commands = commands
        self.finder.query.clear()
        self._search()
        self.bring_up()
        self.finder.query.setFocus()

    def _search(self) -> None:
        text = self.finder.query.text().strip()
        words = key(text).split("_")
        own = [
            action for action in self._actions() if all(word in key(action[0]) for word in words)
        ]
        own.sort(
            key=lambda action: (
                not any(part.startswith(words[0]) for part in key(action[0]).split("_"))
            )
        )
        self._found = [
            *self._dice(text),
            *own[:_MOST_FOUND],
            *islice(self._from_catalog(text), _MOST_FOUND),
        ] or [("Nothing has that name", self.bring_up)]
        self.finder.show_names([name for name, _ in self._found])

    def _run(self) -> None:
        if (place := self.finder.place()) is not None and self.isVisible():
            self.close()
            self._found[place][1]()

    def _dice(self, text: str) -> list[Action]:
        try:
            dice = (
                self.session.document.sheet.hero.worked_out(text) if text and survey(text)[1] else 0
            )
        except RulesError:
            return []
        return [] if isinstance(dice, int) else [(f"Roll {dice}", partial(self._roll, dice))]

    def _roll(self, dice: Expression) -> None:
        try:
            self.session.write(roll_row(roll(dice, self.session.dice)))
        except RulesError as error:
            self.session.document.refused.emit(error.cause)

    def _actions(self) -> Iterator[Action]:
        session, sheet = self.session, self.session.document.sheet
        for name, each in sheet.rollable.items():
            stat = each.attack_stat if isinstance(each, Strike) else each
            yield f"Roll {each.label} {stat.text}", partial(session.roll, name)
        yield from time_commands(session).items()
        for change in session.document.game.commands(sheet):
            yield change.name, partial(session.do, change)
        for path, entry in sheet.character.reached_entries():
            if isinstance(entry, Feature):
                yield (
                    f"Switch {entry.title} {'off' if entry.active else 'on'}",
                    partial(session.switch, path),
                )
            elif isinstance(entry, Item):
                yield (
                    f"{'Unequip' if entry.equipped else 'Equip'} {entry.title}",
                    partial(session.switch, path),
                )
            if isinstance(entry, Feature | Item):
                yield f"Edit {entry.title}", partial(session.entry_wanted.emit, path)
            if entry.notes:
                yield f"Read {entry.title}", partial(session.explain, path)
        for field in session.document.game.options:
            if field.kind == "flag":
                on = field.read(value_at(sheet.character, field.path))
                change = Change(
                    f"Turn {'off' if on else 'on'}: {field.label}", {field.path: not on}
                )
                yield change.name, partial(session.do, change)
        for stat in sheet.stats.values():
            yield f"Why {stat.label} {stat.text}", partial(session.explain, stat.name)
        yield from self._commands.items()

    def _from_catalog(self, text: str) -> Iterator[Action]:
        sections = (*ITEM_SECTIONS, *FEATURE_SECTIONS)
        for found in (
            search(text.lower().removeprefix("add "), self.session.document.catalog, sections)
            if text
            else ()
        ):
            yield f"Add {found.name} from the catalog", partial(self._add, found)

    def _add(self, found: Found) -> None:
        self.session.attempt(partial(adding, found, self.session.document.character, new_id()))
