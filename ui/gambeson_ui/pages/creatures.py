"""The Shapes and Companions pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from gambeson_rules.building import creatures
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Category
from gambeson_rules.companions.bonds import ADJUSTMENT, bond_field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.forms.shared_fields import NAME
from gambeson_rules.game import new_character
from gambeson_rules.reports.cards.origins import Listed
from gambeson_ui.binding.form import Form
from gambeson_ui.pages.entries import Entries, EntriesPage
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, column, label, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.widgets.rows import RowsView
from gambeson_ui.widgets.scrolling import Scrolling
from gambeson_ui.workspace.companion import companion_name
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.taking import Taking


def _creature_buttons(
    session: Session, noun: str, change: Callable[[Sheet], Change]
) -> list[QWidget]:
    """Makes one button to take a creature from the catalog, and one to paste it."""
    game = session.document.game
    taking = Taking(
        lambda found: change(creatures.creature_of(game, found.listing)), f"Make the {noun}"
    )
    search = partial(session.picker_wanted.emit, (Section.CREATURES,), taking)
    paste = partial(session.block_wanted.emit, noun, change, lambda _: False)
    return [button("Pick a creature…", search, "primary"), button("Paste a stat block…", paste)]


def _shapes(character: Character) -> list[Listed]:
    return [
        Listed("", path, each)
        for path, each in character.reached_features()
        if each.category == Category.SHAPE
    ]


def shapes_page(session: Session) -> QWidget:
    document = session.document

    def added(creature: Sheet) -> Change:
        return creatures.shape_added(document.game, document.sheet, creature, new_id)

    size = {"target": "size", "value": 0, "mode": "set"}
    blanks = {"shape": {"category": Category.SHAPE, "shape": {"melds": "all"}, "effects": [size]}}
    welcome = "A shape sets your body and attacks, and suspends your gear. Tick it to change."
    entries = Entries(("features",), "Shapes", _shapes)
    return EntriesPage(
        session, entries, blanks, welcome, *_creature_buttons(session, "shape", added)
    )


class CompanionsPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = document = session.document
        self._cards = Repeater(partial(_CompanionCard, session))
        self._welcome = label(
            "A companion has a sheet of its own, in this character's file. It grows with your "
            "level, and shares Next round and Rest.",
            "muted",
            wrap=True,
        )
        adders = _creature_buttons(
            session, "companion", lambda creature: self._added(creature.character)
        )
        blank = new_character(document.game, document.catalog.revision)
        adders.append(button("Add companion", lambda: document.perform(self._added(blank))))
        cards = Scrolling(column(self._welcome, self._cards, STRETCH))
        self.setLayout(column(row(*adders, STRETCH, spacing=TIGHT), (cards, 1)))

    def refresh(self) -> None:
        companions = self._document.sheet.companions
        self._welcome.setHidden(bool(companions))
        for card, companion in zip(self._cards.resized(len(companions)), companions, strict=True):
            card.rows.show_rows(creatures.creature_rows(companion))
            card.rows.fit_height()

    def _added(self, creature: Character) -> Change:
        document = self._document
        return creatures.companion_added(document.game, document.sheet, creature, new_id())


class _CompanionCard(QFrame):
    def __init__(self, session: Session, place: int) -> None:
        super().__init__()
        self.setProperty("role", "card")
        document = session.document

        def open_sheet() -> None:
            session.companion_wanted.emit(companion_name(document.character, place))

        def remove() -> None:
            document.perform(creatures.companion_removed(document.character, place))

        self.rows = RowsView("Companion")
        fields = (NAME, bond_field(document.game.companions), ADJUSTMENT)
        buttons = row(
            button("Open its sheet", open_sheet, "primary"),
            STRETCH,
            button("Remove", remove, "quiet"),
        )
        form = Form(document, fields, ("companions", place))
        self.setLayout(column(self.rows, form, buttons, margin=PAD))
