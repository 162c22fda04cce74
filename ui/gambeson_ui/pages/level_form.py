"""One level: its class, its hit die, and the features that come with it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gambeson_rules.advancement.choosing import choice_field
from gambeson_rules.building import levelling
from gambeson_rules.building.levelling import LevelChoices
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.search import Found
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.level_order import Taken, history
from gambeson_rules.dice.expression import Dice
from gambeson_rules.dice.roller import roll
from gambeson_rules.errors import Path
from gambeson_rules.inventory.entry_lists import removed
from gambeson_rules.rolls.accounts import roll_row
from gambeson_ui.binding.form import Form
from gambeson_ui.theme import TIGHT
from gambeson_ui.widgets.basics import ShortLabel, button, column, label, row
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session
from gambeson_ui.workspace.store import Lens
from gambeson_ui.workspace.taking import Taking

_MOST_FEATURES = 30
_MOST_LETTERS = 600


class LevelForm(Following):
    def __init__(self, session: Session, number: int) -> None:
        super().__init__(session.document.changed)
        self._session = session
        self._document = document = session.document
        self._number = number
        self._lens = Lens(document, self._read, self._write, parent=self)
        self.form = Form(self._lens, ())
        self._features = Repeater(lambda _: _FeatureLine(session), spacing=TIGHT)
        self._roller = button("Roll the hit die", self._roll)
        buttons = row(self._roller, spacing=TIGHT)
        if document.catalog.section("feats"):
            taking = Taking(self._feat_taken)
            search = partial(session.picker_wanted.emit, ("feats", "powers"), taking)
            buttons.addWidget(button("Add a feat or power…", search))
        if "ability_increases" in document.game.rules:
            buttons.addWidget(button("Add an ability increase", self._increase))
        buttons.addStretch(1)
        self.setLayout(column(self.form, self._features, buttons))

    def show_level(self, number: int) -> None:
        self._number = number
        self.refresh()
        self._lens.changed.emit()

    def refresh(self) -> None:
        document, taken = self._document, self._taken()
        if taken is None:
            return
        game, hero = document.game, document.sheet.hero
        self.form.show_fields(list(levelling.level_fields(game, hero, document.catalog, taken)))
        self._roller.setVisible(levelling.die_of(game, document.character, taken) > 0)
        features = levelling.features_at(hero, taken)[:_MOST_FEATURES]
        for line, feature in zip(self._features.resized(len(features)), features, strict=True):
            line.show_feature(*feature)

    def _taken(self) -> Taken | None:
        levels = history(self._document.character)[: self._number]
        return levels[-1] if levels else None

    def _read(self) -> LevelChoices:
        taken = self._taken()
        return LevelChoices.of(self._document.character, taken) if taken else LevelChoices()

    def _write(self, choices: LevelChoices, field: object) -> Change:
        document, taken = self._document, self._taken()
        return (
            choices.change(document.game, document.character, taken, field)
            if taken
            else Change("", {})
        )

    def _roll(self) -> None:
        if taken := self._taken():
            sides = levelling.die_of(self._document.game, self._document.character, taken)
            rolled = roll(Dice(1, sides), self._session.dice)
            change = self._write(LevelChoices(face=rolled.total), "face")
            self._session.do(
                change, roll_row(rolled, f"Hit die of level {taken.number}"), quietly=True
            )

    def _feat_taken(self, found: Found) -> Change:
        at_this_level = found._replace(extras={"level": self._number})
        return adding(at_this_level, self._document.character, new_id())

    def _increase(self) -> None:
        self._document.perform(levelling.increase_added(self._document.character, self._number))


class _FeatureLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self._path: Path = ()
        self._name, self._does = ShortLabel(bold=True), label(role="muted", wrap=True)
        self._choice = Form(session.document, (), columns=1, captions=False)
        self._remove = button("Remove", self._remove_feature, "quiet")
        heading = row((self._name, 1), (self._choice, 1), self._remove, spacing=TIGHT)
        self.setLayout(column(heading, self._does, spacing=0))

    def show_feature(self, path: Path, feature: Feature) -> None:
        self._path = path
        is_increase = feature.category == Category.INCREASE
        self._name.show_text(feature.name if is_increase else feature.title)
        self._does.setText(self._document.sheet.worded(feature.description[:_MOST_LETTERS]))
        self._does.setVisible(bool(feature.description))
        field = choice_field(self._document.game, feature)._replace(
            label=f"Choice for {feature.name}"
        )
        self._choice.show_fields([field] if is_increase else [], path)
        self._remove.setVisible(path[0] == "features")
        self._remove.setAccessibleName(f"Remove {feature.title}")

    def _remove_feature(self) -> None:
        self._document.perform(removed(self._document.character, self._path))
