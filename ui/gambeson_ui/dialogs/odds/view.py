"""The Odds view. This module loads numpy, so import it on first use."""

from functools import cached_property

from PySide6.QtWidgets import QTabWidget, QWidget

from gambeson_rules.character.setups import EDGES
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.strike import Strike
from gambeson_rules.odds.chart import Chart
from gambeson_rules.odds.defense_chart import DefenseQuestion, defense_chart
from gambeson_rules.odds.dice_chart import MEASURES, DiceQuestion, dice_asked, dice_chart
from gambeson_rules.odds.setups import setup_for
from gambeson_rules.rolls.request import RollRequest
from gambeson_ui.dialogs.odds.attacks import AttacksPage
from gambeson_ui.dialogs.odds.page import ChartPage
from gambeson_ui.dialogs.popup import Popup
from gambeson_ui.widgets.basics import column, panel
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.session import Session

_DEFENSE, _DICE = 1, 2
"""The places of their tabs."""


class DefensePage(ChartPage):
    def __init__(self, document: Document) -> None:
        fields = [Field(("bonus",), "Attacker's bonus")]
        if document.game.dice.has_advantage:
            fields.append(Field(("edge",), "Attacker's roll", "choice", EDGES))
        super().__init__(document, DefenseQuestion(), fields, "bonus")
        self.lay_out()

    def chart(self) -> Chart:
        return defense_chart(self.document.game, self.document.sheet, self.question.root)


class DicePage(ChartPage):
    def __init__(self, document: Document) -> None:
        fields = (
            Field(("expression",), "Dice to chart", "text", placeholder="such as 4d6kh3"),
            Field(("rival",), "Compared with", "text", placeholder="optional"),
            Field(("total",), "Total of at least"),
            Field(("measure",), "Chart", "choice", MEASURES),
        )
        super().__init__(document, DiceQuestion(expression="4d6kh3"), fields, "total")
        self.lay_out()

    def chart(self) -> Chart:
        return dice_chart(self.document.sheet, self.question.root)


class OddsView(Popup):
    """Its second and third pages are made when they are first turned to."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Odds", session, parent)
        self._document = session.document
        self.attacks = AttacksPage(self._document)
        self._defense_tab, self._dice_tab = column(), column()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Odds of")
        self.tabs.addTab(self.attacks, "Attacks")
        self.tabs.addTab(panel(self._defense_tab), "Defence")
        self.tabs.addTab(panel(self._dice_tab), "Dice")
        self.tabs.currentChanged.connect(lambda: self.page.show())
        self.lay_out(column(self.tabs), 68, 40)

    @cached_property
    def defense(self) -> DefensePage:
        self._defense_tab.addWidget(page := DefensePage(self._document))
        return page

    @cached_property
    def dice(self) -> DicePage:
        self._dice_tab.addWidget(page := DicePage(self._document))
        return page

    @property
    def page(self) -> ChartPage:
        place = self.tabs.currentIndex()
        return self.dice if place == _DICE else self.defense if place == _DEFENSE else self.attacks

    def open_at(self, name: str = "", request: RollRequest | None = None) -> None:
        """At what the roll dialog holds, if anything is given."""
        sheet = self._document.sheet
        subject = sheet.rollable.get(name)
        if request and isinstance(subject, Strike):
            self.attacks.show_setup(setup_for(sheet, name, request))
            self.attacks.ask(against=request.against)
            self.tabs.setCurrentWidget(self.attacks)
        else:
            self.attacks.show_setup(None)
        if request and not isinstance(subject, Strike):
            self.dice.ask(**dice_asked(self._document.game, sheet, name, request))
            self.tabs.setCurrentIndex(_DICE)
        self.bring_up()
        self.page.form.focus_first()
