"""The Journal: dated notes and records, beside the portrait, the background and other notes."""

from datetime import date

from gambeson_rules.building import journal
from gambeson_rules.building.level_progress import experience_text
from gambeson_rules.engine.fields import Field
from gambeson_ui.binding.form import Form
from gambeson_ui.pages.journal.lines import JournalLines
from gambeson_ui.pages.journal.story import Story
from gambeson_ui.theme import PAD
from gambeson_ui.widgets.basics import STRETCH, ShortLabel, button, card, column, label, panel, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.keys import REMOVE_KEYS, on_keys
from gambeson_ui.workspace.session import Session

_EXPERIENCE = Field(("experience",), "Experience", "total", hint="Type +300 to add 300.")
_DATE, _NOTE = Field(("date",), "Date", "text"), Field(("text",), "Note", "paragraph")
_WELCOME = "Write what happened with New note. Coins, experience and levels record themselves."


class JournalPage(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = document = session.document
        self._editing: int | None = None
        self._count = len(document.character.journal)
        self.lines = JournalLines()
        self.lines.opened.connect(self._edit)
        on_keys(self.lines, REMOVE_KEYS, lambda: self._remove(self.lines.place))
        self._welcome, self._next_level = label(_WELCOME, "muted", wrap=True), ShortLabel("muted")
        self._date, self._note = Form(document, (), columns=1), Form(document, (), columns=1)
        done = button("Done", self._finish, "primary")
        remove = button("Remove this line", lambda: self._remove(self._editing), "quiet")
        beside = column(self._date, STRETCH, remove, done)
        self._editor = panel(row((self._note, 4), (beside, 1), margin=PAD), "card")
        experience = Form(document, [_EXPERIENCE], columns=1, captions=False)
        experience.setFixedWidth(7 * self.fontMetrics().height())
        tools = row(
            button("New note", self._add, "primary"),
            STRETCH,
            label("Experience", "muted"),
            experience,
            (self._next_level, 1),
        )
        dated = column(tools, (self._editor, 2), (card("", self._welcome, (self.lines, 1)), 3))
        self.setLayout(row((dated, 7), (Story(session), 4)))

    def refresh(self) -> None:
        document, lines = self._document, self._document.character.journal
        if len(lines) < self._count:  # the open line may be gone, or in another place
            self._edit(None)
        self._count = len(lines)
        self.lines.show_lines(lines, journal.newest_first(document.character))
        self._welcome.setHidden(bool(lines))
        self._editor.setVisible(self._editing is not None)
        self._next_level.show_text(experience_text(document.game, document.sheet.hero))

    def _edit(self, place: int | None) -> None:
        self._editing = place
        self._editor.setVisible(place is not None)
        for form, field in ((self._date, _DATE), (self._note, _NOTE)):
            form.show_fields(() if place is None else [field], ("journal", place or 0))
        if place is not None:
            self._note.focus_first()

    def _finish(self) -> None:
        self.lines.setFocus()
        self._edit(None)

    def _add(self) -> None:
        if self._document.perform(
            journal.note_added(self._document.character, date.today().isoformat())
        ):
            self._edit(self._count - 1)

    def _remove(self, place: int | None) -> None:
        if place is not None:
            self._finish()
            self._document.perform(journal.line_removed(self._document.character, place))
