"""The Build page: the list of choices, and all else that makes a character."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.building import books, scores, starting
from gambeson_rules.building.choices import choices_of
from gambeson_rules.rolls.accounts import roll_row
from gambeson_ui.binding.form import Form
from gambeson_ui.binding.list_form import ListForm
from gambeson_ui.binding.tick_list import TickList
from gambeson_ui.pages.choice_list import ChoiceList
from gambeson_ui.pages.class_form import ClassForm
from gambeson_ui.pages.levels import Levels
from gambeson_ui.pages.section import section_card
from gambeson_ui.pages.skills import Skills
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import STRETCH, button, card, column, label, panel, row
from gambeson_ui.widgets.fold import Fold
from gambeson_ui.widgets.following import Following, fill_unseen
from gambeson_ui.widgets.scrolling import Spread
from gambeson_ui.workspace.building import building_of
from gambeson_ui.workspace.session import Session

_LINES = 34
"""The least width of a column, in lines of text."""


class BuildPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._document = document = session.document
        game = document.game
        self._points = label(wrap=True)
        identity = Form(document, game.forms.identity, columns=4)
        self._choices = ChoiceList(session, "Choices", choices_of)
        self._suggester = button("Suggest the rest", self._suggest, "primary")
        self._choices.heading.addWidget(self._suggester)
        classes = ListForm(document, ("classes",), "class", {}, partial(ClassForm, session))
        abilities, *others = game.forms.sections
        skills = Fold("Skills", partial(Skills, session, with_dice=True))
        first = [
            self._choices,
            card("Character", identity, row(*self._links(), STRETCH, spacing=TIGHT)),
            card("Classes", classes),
        ]
        second = [
            section_card(session, abilities, *self._score_tools()),
            *(section_card(session, section) for section in others),
            *([card("", skills)] if "skill" in game.names.groups else []),
            card("", Fold("Rules and options", partial(_rules, session))),
        ]
        self._books = Fold("Books", partial(_books, session))
        if document.catalog.books[1:] and session.leader is session:
            first.insert(2, card("", self._books))
        levels = card("Levels", Levels(session))
        if document.catalog.packs:  # the list of choices is long, so the first column is full
            second.insert(1, levels)
        else:
            first.append(levels)
        self.setLayout(column(Spread(first, second, _LINES)))
        fill_unseen(self)

    def refresh(self) -> None:
        document, character = self._document, self._document.character
        buying = character.choices.get("scores") == "points" and document.game.advancement.point_buy
        self._points.setText(buying.text(document.sheet.hero) if buying else "")
        allowed = books.summary(document.catalog, character)
        self._books.set_title(f"Books that your table allows: {allowed}")
        self._choices.catch_up()
        self._choices.setVisible(bool(self._choices.choices))
        is_open = any(each.is_open for each in self._choices.choices)
        self._suggester.setVisible(is_open and bool(building_of(self._session).start.abilities))

    def _links(self) -> list[QWidget]:
        """Shapes and companions have a page only once there are some."""
        session, game = self._session, self._document.game
        links = {
            f"{game.forms.race_word} traits…": partial(session.design_wanted.emit, ("ancestry",))
        }
        if game.magic and session.leader is session:
            links["Companions"] = partial(session.page_wanted.emit, "Companions")
        if game.shapes:
            links["Shapes"] = partial(session.page_wanted.emit, "Shapes")
        return [button(text, action, "quiet") for text, action in links.items()]

    def _score_tools(self) -> list[QWidget]:
        game = self._document.game
        if not game.forms.rolls_scores:
            return []
        ways = row(button("Roll 4d6, drop the lowest", self._roll_scores), spacing=TIGHT)
        if game.advancement.point_buy:
            ways.insertWidget(0, button("Standard array", self._take_the_array))
        ways.addWidget(self._points, 1)
        return [panel(column(Form(self._document, game.advancement.score_fields, columns=2), ways))]

    def _take_the_array(self) -> None:
        building = building_of(self._session)
        self._document.perform(scores.standard_array(building.game, building.start))

    def _roll_scores(self) -> None:
        building = building_of(self._session)
        change, rolls = scores.rolled(building.game, building.start, building.dice)
        self._session.do(change, *map(roll_row, rolls), quietly=True)

    def _suggest(self) -> None:
        self._session.attempt(partial(starting.suggested, building_of(self._session)), quietly=True)


def _books(session: Session) -> QWidget:
    document = session.document
    note = "Searches and suggestions offer only these, and your library. What you have stays."
    ticks = TickList(document, "Books", lambda: books.ticks(document.catalog, document.character))
    return panel(column(label(note, "muted", wrap=True), ticks))


def _rules(session: Session) -> QWidget:
    """The game's options, and how we read what its pages leave open."""
    game = session.document.game
    options = [
        column(
            Form(session.document, [option], columns=2),
            label(option.hint, "muted", wrap=True),
            spacing=2,
        )
        for option in game.forms.options
    ]
    preface = f"Where {game.title}'s own pages leave room, the sheet reads them as below. "
    preface += "To differ, set an option, add a feature, or set any number by hand under Why."
    readings = (label(f"•  {reading}", wrap=True) for reading in game.forms.readings)
    ours = card("Our readings", label(preface, "muted", wrap=True), *readings)
    sections = (section_card(session, section) for section in game.forms.rule_sections)
    return panel(column(*options, *sections, ours))
