"""One spell: what it would do, and the buttons that cast, prepare and learn it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame

from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.faces import TypedFaces, read_faces
from gambeson_rules.engine.spells import is_known_spell
from gambeson_rules.errors import RulesError
from gambeson_rules.game.using import cast_with_typed_dice
from gambeson_rules.magic import casting, preparing
from gambeson_rules.magic.spellbook import Known, forgotten, learned
from gambeson_rules.reports.cards import book_of, card_for
from gambeson_rules.text import plural
from gambeson_ui.binding.editors import Pick
from gambeson_ui.theme import PAD, TIGHT
from gambeson_ui.widgets.basics import STRETCH, InputLine, button, column, literal, row
from gambeson_ui.widgets.entry_card import CardView
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session

_MOST_METAMAGIC = 12
_SHARERS = range(1, 13)


class SpellCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._document = session.document
        self._known: Known | None = None
        self._spell = Feature()
        self._feats: list[str] = []
        self.card = CardView("Spell", "Type a spell's name, or show your classes' lists.")
        self._ticks = Repeater(self._metamagic_tick, columns=2, spacing=0)
        self._way, self._shelf = Pick("Cast with"), Pick("Prepare in")
        self._way.edited.connect(self._describe)
        self._sharers = Pick("Shared among")
        self._sharers.offer(_SHARERS, (f"For {plural(n, 'creature')}" for n in _SHARERS))
        self._sharers.edited.connect(self._describe)
        self._faces = InputLine("Faces of your own dice", "your own dice; empty: the app rolls")
        self._on_self = button("Cast on myself", partial(self._cast, on_self=True), "primary")
        self._caster = button("Cast", partial(self._cast, on_self=False), "primary")
        self._preparer = button("Prepare", self._prepare)
        self._learner = button("Learn", lambda: session.do(self._learned(), quietly=True))
        self._editor = button("Edit", self._edit)
        self._forgetter = button("Forget", self._forget, "quiet")
        actions = (self._on_self, self._caster, self._learner)
        self.setLayout(
            column(
                (self.card, 1),
                self._ticks,
                row((self._shelf, 1), self._preparer, spacing=TIGHT),
                self._way,
                self._sharers,
                self._faces,
                row(*actions, STRETCH, self._forgetter, self._editor, spacing=TIGHT),
                spacing=TIGHT,
                margin=PAD,
            )
        )

    def show_spell(self, known: Known | None) -> None:
        another = not (known and self._known and known.is_like(self._known))
        self._known, self._spell = known, known.whole(new_id()) if known else Feature()
        feats = preparing.metamagic_for(self._document.sheet, self._spell) if known else {}
        self._feats = list(feats)[:_MOST_METAMAGIC]
        for tick, name in zip(self._ticks.resized(len(self._feats)), self._feats, strict=True):
            tick.setText(literal(feats[name].name))
            tick.setChecked(tick.isChecked() and not another)
        if another:
            self._way.offer((), ())
            self._shelf.offer((), ())
        self._offer_ways()

    def tick_metamagic(self, names: tuple[str, ...]) -> None:
        for tick, name in zip(self._ticks.widgets, self._feats, strict=True):
            tick.setChecked(name in names)
        self._offer_ways()

    def _metamagic_tick(self, place: int) -> QCheckBox:
        tick = QCheckBox()
        tick.clicked.connect(self._offer_ways)
        return tick

    def _metamagic(self) -> list[str]:
        ticks = zip(self._ticks.widgets, self._feats, strict=True)
        return [name for tick, name in ticks if tick.isChecked()]

    def _offer_ways(self) -> None:
        sheet, known, spell = self._document.sheet, self._known, self._spell
        ways = casting.ways(sheet, spell, self._metamagic(), known.path) if known else []
        is_own = known and is_known_spell(known.path, spell)
        shelves = preparing.shelves_for(sheet, spell, self._metamagic()) if is_own else []
        self._way.offer(ways, (way.label for way in ways))
        self._shelf.offer(shelves, (shelf.stat.label for shelf in shelves))
        own, personal = bool(known and not known.learnable), spell.asks_on_whom
        castable = own or casting.is_spontaneous(sheet, spell)
        self._caster.setText("On another" if personal else "Cast")
        self._caster.setAccessibleName("Cast on another" if personal else "Cast")
        for wanted, *controls in (
            (castable, self._caster),
            (castable and (len(ways) > 1 or self._document.game.magic), self._way),
            (castable and personal, self._on_self),
            (castable and spell.is_communal, self._sharers),
            (castable and spell.mends, self._faces),
            (own, self._editor),
            (own and known and known.path[0] == "features", self._forgetter),
            (known and not castable, self._learner),
            (shelves, self._shelf, self._preparer),
        ):
            for control in controls:
                control.setVisible(bool(wanted))
        self._describe()

    def _shared_out(self) -> Feature:
        spell = self._spell
        return (
            spell.updated(running={"sharers": self._sharers.picked}) if spell.is_communal else spell
        )

    def _describe(self) -> None:
        card, document = None, self._document
        if self._known and (way := self._way.picked):
            spell, path = way.applied_to(self._shared_out()), self._known.path
            card = card_for(document.sheet, spell, path, book_of(spell, document.catalog))
        self.card.show_card(card)

    def _learned(self) -> Change:
        return learned(self._document.sheet, self._spell)

    def _edit(self) -> None:
        if self._known:
            self._session.entry_wanted.emit(self._known.path)

    def _forget(self) -> None:
        self._session.do(forgotten(self._document.sheet, self._spell), quietly=True)

    def _prepare(self) -> None:
        def prepared() -> Change:
            sheet, shelf = self._document.sheet, self._shelf.picked
            change = preparing.prepare(sheet, self._spell, self._metamagic(), shelf)
            return change.plus(
                self._learned().edits if self._known and self._known.learnable else {}
            )

        self._session.attempt(prepared, quietly=True)

    def _cast(self, on_self: bool) -> None:
        if not self._known:
            return
        game, sheet, path = self._document.game, self._document.sheet, self._known.path
        try:
            faces = TypedFaces(read_faces(self._faces.text()), self._session.dice)
            spell, way = self._shared_out(), self._way.picked
            change = cast_with_typed_dice(game, sheet, path, spell, faces, on_self, way)
        except RulesError as error:
            self._document.refused.emit(error.cause)
            return
        if self._known.learnable:
            change = change._replace(edits=self._learned().edits | change.edits)
        self._faces.clear()
        self._session.do(change)
