"""What the parts of one sheet share besides the character: the log, and what is being explained."""

from collections.abc import Callable
from functools import partial
from random import random
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gambeson_rules.character.editing import Change, Offer, together, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.faces import Faces, RandomFaces
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.engine.explaining import Row, in_units
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game.ongoing import Ongoing
from gambeson_rules.game.planning import defend, roll_plan
from gambeson_rules.game.playing import switched, ways_to_pick
from gambeson_rules.game.targeting import request_for, struck
from gambeson_rules.game.using import Use, needs_asking
from gambeson_rules.rolls.accounts import attacked_row, log_rows, roll_row
from gambeson_rules.rolls.plan import Verdict
from gambeson_rules.rolls.request import Incoming, RollRequest
from gambeson_rules.rolls.resolve import Result, resolve
from gambeson_rules.rolls.riders import Landed, Rider
from gambeson_rules.upkeep.timing import spent_by_being_attacked
from gambeson_ui.workspace.document import Document
from gambeson_ui.workspace.marks import Marks
from gambeson_ui.workspace.ports import Creations
from gambeson_ui.workspace.store import Draft

if TYPE_CHECKING:
    from gambeson_rules.upkeep.harm import Verb

EXPRESSION = "expression"
"""What the roll dialog rolls in place of a weapon or a stat: any typed dice."""
ATTACKED = "attacked"
"""Explained in place of a number while the player is typing an enemy's attack."""
LOG_ROWS = 500


class Session(QObject):
    explaining = Signal()
    logged = Signal()
    roll_closed = Signal()
    prompted = Signal(object)
    """With a `Change` that waits for a yes, or one that has been made and offers a roll."""
    way_wanted = Signal(str, object)
    """With a power's title, and the ways to use it that the player is to pick from."""
    attacked = Signal(object)
    """With an enemy's attack that has been logged."""
    damaged = Signal(object, object)
    """With the sheet as it was, and the blows that the latest step took."""
    rested = Signal(object)
    """With a rest that has been taken."""
    dialog_wanted = Signal(str, object)
    """With what to roll, and the DC if it is known."""
    picker_wanted = Signal(object, object)
    """With the sections of the catalog to search, and a `Taking` if adding is not the usual."""
    loan_wanted = Signal(object)
    """With the path of a power that lends a feat or the like."""
    looking = Signal(object)
    """With the path of an entry whose switching to preview; () until that is known, or None."""
    entry_wanted = Signal(object)
    """With the path of an item or feature whose form to show."""
    design_wanted = Signal(object)
    """With the path of a class, subclass or race whose features to edit."""
    block_wanted = Signal(str, object, object)
    """With what a pasted creature is to become, how to make a `Change` of its sheet, and a test
    of which other games' blocks will do."""
    page_wanted = Signal(str)
    level_up_wanted = Signal()
    best_turn_wanted = Signal()
    companion_wanted = Signal(str)
    """With the `companion_name` of one whose sheet to open."""
    told = Signal(str)
    asking_moved = Signal()

    def __init__(self, document: Document, log: list[Row], creations: Creations) -> None:
        super().__init__(document)
        self.document = document
        self.leader = self
        """Whose Next round and Rest it shares."""
        self.all_open: Callable[[], list[Session]] = list
        """The sessions of every character that is open."""
        self.before_level: Sheet | None = None
        """In the draft of a level-up, the sheet without that level."""
        self.log = log
        """The newest rows first."""
        self.creations = creations
        """The player's library."""
        self.marks = Marks(document)
        self.dice: Faces = RandomFaces(random)
        self.incoming = Draft(Incoming.model_construct(), document)
        self.explained: str | Path = document.game.main_defense
        """A number's name, or the path of an entry whose rules text is shown."""
        self.landed: Landed | None = None
        """The latest roll, to whose hits a rider can still be added."""
        self.typed_dice: Roll | None = None
        """The latest dice that the player asked for by themselves."""
        self._repeatable: tuple[str, str, RollRequest, RollRequest] | None = None
        """Of the latest roll: its name, label and request, and what one click then asked for."""
        self.asking_in: QObject | None = None
        """The popup that shows the sheet's questions, if not the sheet itself."""
        self._offered: tuple[Offer, Sheet] | None = None
        """A roll that the latest change called for, and the sheet that it left."""
        self.reactions: dict[str, Callable[[], object]] = {}
        """Those on offer against the latest attack or damage, by name."""
        self._judged: object = None
        self._verdicts: list[Verdict] = []
        document.changed.connect(self._follow_the_target)

    def explain(self, subject: str | Path) -> None:
        """With "", nothing is explained."""
        self.explained = subject
        self.explaining.emit()

    def search(self, *sections: str) -> None:
        self.picker_wanted.emit(sections, None)

    def save_to_library(self, path: Path) -> None:
        from gambeson_ui.workspace.keeping import keep

        self.told.emit(keep(self.creations, self.document, path))

    def ask_in(self, popup: QObject | None) -> None:
        self.asking_in = popup
        self.asking_moved.emit()

    def write(self, *rows: Row) -> None:
        self.log = [*in_units(rows, self.document.sheet), *self.log][:LOG_ROWS]
        self.logged.emit()

    def do(self, change: Change, *rows: Row, quietly: bool = False) -> bool:
        """A step of play, logged under `rows`. One with a warning waits for the player's yes."""
        if change.warning:
            self.prompted.emit(change)
            return False
        with self.leader.document.as_one_step():  # with a roll that follows at once
            return self._done(change, rows, quietly)

    def _done(self, change: Change, rows: tuple[Row, ...], quietly: bool) -> bool:
        before = self.leader.document.character
        done = self.document.perform(change)
        note = ". ".join(filter(None, (change.note, self.document.consequences)))
        if done and change.rolled:
            rows = (*rows, roll_row(change.rolled[1], change.rolled[0]))
        if done and change.name and (note or not quietly):
            rows = (*rows, Row("", change.name, note, "aside"))
            if self.leader.document.character is not before:
                self.leader.document.mark_logged()
        if rows:
            self.write(*rows)
        if done and change.offer:
            self._offer(change)
        return done

    def attempt(self, make: Callable[[], Change], quietly: bool = False) -> bool:
        """As `do`, for a change that the rules may refuse to make."""
        try:
            return self.do(make(), quietly=quietly)
        except RulesError as error:
            self.document.refused.emit(error.cause)
            return False

    def change_hit_points(self, typed: str, verb: "Verb | None" = None) -> bool:
        """With no `verb` the words decide, and a bare amount is damage. False if it was refused."""
        from gambeson_rules.upkeep.harm import applied, verb_in

        sheet, health = self.document.sheet, self.document.game.health
        try:
            verb = verb or verb_in(typed, self.document.game.abilities) or "Damage"
            change, rolls, blows = applied(verb, typed, sheet, health, self.dice)
        except RulesError as error:
            self.document.refused.emit(error.cause)
            return False
        if (
            (done := self.do(change, *map(roll_row, rolls)))
            and blows
            and self.document.sheet is not sheet
        ):
            self.damaged.emit(sheet, blows)
        return done or bool(change.warning)

    def _offer(self, change: Change) -> None:
        if change.offer and change.offer.text:
            self._offered = (change.offer, self.document.sheet)
            self.prompted.emit(change)
        elif change.offer and change.offer.at_once:
            self.roll(change.offer.stat, against=change.offer.against)
        elif change.offer:
            self.dialog_wanted.emit(change.offer.stat, change.offer.against)

    def undo(self) -> None:
        history = self.document.history
        name = self.document.logged_step(history.index() - 1)
        history.undo()
        self.close_roll()
        self._amend_log("Undone", name)

    def redo(self) -> None:
        history = self.document.history
        name = self.document.logged_step(history.index())
        history.redo()
        self._amend_log("Redone", name)

    def _amend_log(self, word: str, step: str) -> None:
        if step:
            self.write(Row("", f"{word}: {step}", tone="aside"))

    def switch(self, path: Path) -> bool:
        document = self.document
        if isinstance(entry := value_at(document.character, path), Feature) and entry.lends.pool:
            self.loan_wanted.emit(path)
            return False
        try:
            ways = ways_to_pick(document.game, document.sheet, path)
        except RulesError as error:
            document.refused.emit(error.cause)
            return False
        if ways:
            self.way_wanted.emit(value_at(document.character, path).title, ways)
            return False
        switching = partial(
            switched, document.game, document.sheet, path, document.catalog, self.dice
        )
        return self.attempt(switching, quietly=True)

    def use(self, title: str, uses: list[Use]) -> None:
        """One is done at once; the player is asked to pick among several."""
        if needs_asking(uses):
            self.way_wanted.emit(title, uses)
        elif uses:
            self.attempt(partial(uses[0].change, self.dice))

    def end(self, ongoing: Ongoing) -> None:
        if ongoing.ending:
            self.do(ongoing.ending)
        elif isinstance(ongoing.subject, tuple):
            self.switch(ongoing.subject)

    def roll(
        self,
        name: str,
        full: bool = False,
        against: int | None = None,
        amend: Callable[[RollRequest], RollRequest] = lambda usual: usual,
    ) -> None:
        """One click's roll, with the app's dice. An attack is made on the target."""
        extent = {"full": full, "both_hands": full, "single": not full}
        request = amend(self._usual(name).model_copy(update=extent))
        self._roll_as(name, request if against is None else request.at_dc(against))

    def roll_again(self) -> None:
        """The latest attack or check, as it was asked for but with the numbers of now."""
        if self._repeatable:
            name, label, request, usual = self._repeatable
            if (subject := self.document.sheet.rollable.get(name)) and subject.label == label:
                self._roll_as(name, request.following(usual, self._usual(name)))
            else:
                self.document.refused.emit(f"{label} is no longer at hand")

    def roll_dice(self, dice: Expression) -> None:
        try:
            self.record_dice(roll(dice, self.dice))
        except RulesError as error:
            self.document.refused.emit(error.cause)

    def record_dice(self, rolled: Roll) -> None:
        self.typed_dice = rolled
        self.write(roll_row(rolled))

    def _usual(self, name: str) -> RollRequest:
        return request_for(self.document.game, self.document.sheet, name)

    def _roll_as(self, name: str, request: RollRequest) -> None:
        sheet = self.document.sheet
        try:
            result = resolve(roll_plan(self.document.game, sheet, name, request), self.dice)
            self.record(sheet, name, request, result)
        except RulesError as error:
            self.document.refused.emit(sheet.worded(error.cause))

    def record(self, sheet: Sheet, name: str, request: RollRequest, result: Result) -> None:
        """Log a roll, and do what follows from it as one step to undo."""
        self.landed = Landed(partial(roll_plan, self.document.game), sheet, name, request, result)
        self._repeatable = (name, sheet.rollable[name].label, request, self._usual(name))
        offered, self._offered = self._offered, None
        self._conclude(log_rows(result), together(result.change, struck(sheet, name, result)))
        if offered and (offered[0].stat, offered[1]) == (name, sheet):
            offer, success = offered[0], result.throws[0].outcome.success
            if success and offer.on_success:
                self._offer(Change("", {}, offer=offer.on_success))
            elif success is False and offer.on_failure:
                self.do(offer.on_failure)

    def add_rider(self, rider: Rider, faces: Faces) -> None:
        if landed := self.landed:
            sheet, counted = self.document.sheet, landed.result.sure_damage
            rows, price = landed.add(rider, sheet, faces)
            self._conclude(
                rows, together(price, struck(sheet, landed.name, landed.result, counted))
            )

    def close_roll(self) -> None:
        """Nothing more can be added to the latest roll, since its moment has passed."""
        if self.landed:
            self.landed = None
            self.roll_closed.emit()

    def _follow_the_target(self) -> None:
        if self.landed and not self.landed.is_still_on(self.document.character.target):
            self.close_roll()

    def verdicts(self) -> list[Verdict]:
        """How the attack in the Attacked box fares against each defence."""
        incoming = self.incoming.root
        asked = (self.document.sheet, incoming)
        if asked != self._judged:
            self._judged, self._verdicts = asked, []
            try:
                if incoming.total is not None or incoming.natural is not None:
                    self._verdicts = defend(self.document.game, *asked)
            except RulesError as error:
                self.document.refused.emit(error.cause)
        return self._verdicts

    def record_attacked(self) -> None:
        if verdicts := self.verdicts():
            incoming = self.incoming.root
            change = self.document.game.defense.struck(self.document.sheet, incoming)
            change = (
                together(change, over)
                if (over := spent_by_being_attacked(self.document.sheet))
                else change
            )
            self._conclude([attacked_row(incoming, verdicts)], change)
            self.clear_attacked()
            self.attacked.emit(incoming)

    def clear_attacked(self) -> None:
        self.incoming.replace(Incoming())

    def _conclude(self, rows: list[Row], change: Change | None) -> None:
        if change:
            self.do(change, *rows)
        else:
            self.write(*rows)
