"""The Character, Rules and Notes pages, built from what the game declares."""

from PySide6.QtWidgets import QWidget

from gambeson_rules.engine.fields import Section
from gambeson_rules.play.report import Row, explain_stat
from gambeson_ui.binding.form import Form
from gambeson_ui.binding.list_form import ListForm
from gambeson_ui.pages.stat_grid import StatGrid
from gambeson_ui.session import Session
from gambeson_ui.widgets.basics import STRETCH, card, column, label, scrolling
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.rows import RowsView


def character_page(session: Session) -> QWidget:
    document, game = session.document, session.document.game
    classes = ListForm(
        document, ("classes",), "class", {}, lambda path: Form(document, game.class_fields, path, 4)
    )
    first, *others = (_section(session, section) for section in game.sections)
    identity = card("", Form(document, game.identity_fields, columns=4))
    return scrolling(column(identity, first, card("Classes", classes), *others, STRETCH))


def rules_page(session: Session) -> QWidget:
    game = session.document.game
    options = [
        column(
            Form(session.document, [option], columns=2),
            label(option.hint, "muted", wrap=True),
            spacing=2,
        )
        for option in game.options
    ]
    preface = f"Where {game.title}'s own pages leave room, the sheet reads them as below. "
    preface += "To differ, set an option, add a feature, or set any number by hand under Why."
    readings = [label(f"•  {reading}", wrap=True) for reading in game.readings]
    ours = card("Our readings", label(preface, "muted", wrap=True), *readings)
    sections = (_section(session, section) for section in game.rule_sections)
    return scrolling(column(card("Options", *options), *sections, ours, STRETCH))


def _section(session: Session, section: Section) -> QWidget:
    pieces: list[QWidget] = [Form(session.document, section.fields, columns=section.columns)]
    if section.note:
        pieces.append(label(section.note, "muted", wrap=True))
    if section.shows:
        pieces.append(
            StatGrid(session, lambda sheet: [sheet.stats[name] for name in section.shows])
        )
    if section.explains:
        pieces.append(_Working(session, section.explains))
    return card(section.title, *pieces)


class _Working(Following):
    def __init__(self, session: Session, stat: str) -> None:
        super().__init__(session.document.changed)
        self._document = session.document
        self._stat = stat
        self._rows = RowsView(f"How {self._document.sheet.stats[stat].label} add up")
        self.setLayout(column(self._rows))

    def refresh(self) -> None:
        stat = self._document.sheet.stats[self._stat]
        self._rows.show_rows(
            [Row(stat.text, stat.label, tone="total"), *explain_stat(stat, self._document.sheet)]
        )
        self._rows.fit_height()
