"""What a game is: a small core, and the parts that it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial

from gambeson_rules.advancement import prerequisites
from gambeson_rules.advancement.budgets import SCORE_METHOD
from gambeson_rules.advancement.choosing import open_choices
from gambeson_rules.advancement.progression import Advancement
from gambeson_rules.character.character import FORMAT, Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change
from gambeson_rules.companions.bonds import ADJUSTMENT, FOLLOWER, Kind, bond_field, bond_of
from gambeson_rules.companions.shapes import Shapes
from gambeson_rules.engine.fields import Field, Question
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.moment import AT_REST, Moment
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.unarmed import asking_for_dice
from gambeson_rules.engine.vocabulary import check_vocabulary
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.errors import RulesError
from gambeson_rules.game.declarations import check_declarations
from gambeson_rules.game.loose_ends import LooseEnds
from gambeson_rules.inventory import carrying
from gambeson_rules.magic.spell_attacks import spell_strike
from gambeson_rules.rolls.attack_steps import BonusAttack
from gambeson_rules.rolls.defense import Defense
from gambeson_rules.rolls.dice_rules import DiceRules
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.target_rules import TargetRules
from gambeson_rules.text import key
from gambeson_rules.upkeep import resources
from gambeson_rules.upkeep.health import Health
from gambeson_rules.upkeep.timing import Rest


class Game(Rulebook, ABC):
    """A game declares its words and its forms, and says what dice mean. It never rolls."""

    families = resources.OWN
    dice = DiceRules()
    defense = Defense()
    targets = TargetRules()
    health = Health()
    rests: tuple[Rest, ...] = (Rest(),)
    advancement = Advancement()
    companions: Mapping[str, Kind] = FOLLOWER
    """The kinds of companion."""
    shapes: Shapes | None = None

    def __init__(self) -> None:
        own_health = self.health is not Game.health
        check_declarations(self, Game, ("max_hp", self.health.dying_roll) if own_health else ())

    @abstractmethod
    def strike(self, hero: Hero, wielded: Wielded) -> Strike:
        """A weapon's bonus and damage."""

    @abstractmethod
    def attack_fields(self, sheet: Sheet, strike: Strike) -> tuple[Field, ...]:
        """What the roll dialog asks about an attack, as paths into a `RollRequest`."""

    @abstractmethod
    def attack_plan(self, sheet: Sheet, strike: Strike, request: RollRequest) -> Plan:
        """The dice of an attack, and what each face means."""

    def has_full_attack(self, sheet: Sheet, strike: Strike) -> bool:
        return strike.has_routine

    def bonus_attacks(self, sheet: Sheet, strike: Strike) -> Sequence[BonusAttack]:
        """Those of which one can follow this attack, if the roll is asked for it."""
        return ()

    def warnings(self, hero: Hero) -> Iterable[str]:
        """Choices that the rules do not allow. The player is the referee, so none is refused."""
        return ()

    def questions(self, hero: Hero) -> Iterable[Question]:
        """What the player has still to be asked."""
        return open_choices(hero)

    def commands(self, sheet: Sheet) -> Iterable[Change]:
        """What this character can do with one click, besides letting time pass."""
        return carrying.weapon_sets(sheet.character)

    def is_conscious(self, character: Character) -> bool:
        awake = Hero(character, self, Moment(presumes_conscious=True))
        return awake.amount("unconscious") <= 0 and self.health.is_conscious(self.sheet_of(awake))

    def compute(self, character: Character, moment: Moment = AT_REST) -> Sheet:
        """Every number, as it is at `moment`. A `RulesError` holds the path at fault."""
        check_vocabulary(character, self)
        hero = Hero(character, self, moment)
        sheet = self.sheet_of(hero)
        try:
            _ = sheet.strikes, sheet.unarmed  # so that a fault shows now, and refuses the edit
            loose_ends = self._loose_ends.of(character, self.rules)
            sheet.warnings = (*self.warnings(hero), *prerequisites.warnings(hero), *loose_ends)
            sheet.questions = tuple(self.questions(hero))
            _ = sheet.stats
        except RecursionError:
            raise RulesError("the formulas are nested too deeply in each other") from None
        if self.out_cold and not moment.is_out_cold and not self.health.is_conscious(sheet):
            felled = self.compute(character, moment._replace(is_out_cold=True))
            felled.warnings = sheet.warnings  # a Dex of 0 while helpless makes no feat unlawful
            return felled
        places = range(len(character.companions))
        sheet.companions = tuple(self._companion_sheet(hero, place) for place in places)
        return sheet

    def switched_to(self, sheet: Sheet, character: Character) -> Sheet:
        """The sheet of `character`, which is `sheet`'s with something switched, spent or added.

        Each number waits until it is read, and so does any fault in it.
        """
        changed = self.sheet_of(Hero(character, self, AT_REST))
        if self.out_cold and not self.health.is_conscious(changed):
            return self.compute(character)
        changed.companions = sheet.companions
        return changed

    def seen_at(self, sheet: Sheet, moment: Moment) -> Sheet:
        """The same character during a roll. Only what the roll reads is worked out again."""
        if moment == AT_REST:
            return sheet
        if moment not in sheet.ticked:
            seen = sheet.ticked[moment] = sheet.of(sheet.hero.at(moment))
            seen.companions = sheet.companions
        return sheet.ticked[moment]

    def sheet_of(self, hero: Hero) -> Sheet:
        """Unlike `compute`, it checks nothing, and works out only what is read."""
        return Sheet(hero, self._weapon_strike, partial(spell_strike, self.strike))

    def _weapon_strike(self, hero: Hero, wielded: Wielded) -> Strike:
        strike = self.strike(hero, wielded)
        return strike if wielded.path else asking_for_dice(strike)

    def _companion_sheet(self, master: Hero, place: int) -> Sheet:
        companion: Character = master.character.companions[place]
        try:
            if companion.game and key(companion.game) != key(self.key):
                raise RulesError(f"is of another game than its master's {self.title}")
            check_vocabulary(companion, self)
            bond = bond_of(master, companion, self.companions)
            return self.compute(companion.model_copy(update={"game": self.key, "bond": bond}))
        except RulesError as error:
            raise error.inside("companions", place) from None

    @cached_property
    def _loose_ends(self) -> LooseEnds:
        forms = self.forms
        others = [*forms.identity, *(f for section in forms.sections for f in section.fields)]
        others += [self.training.ranks_field(s) for s in self.stats if s.group == "skill"]
        return LooseEnds(self.title, forms.items, forms.classes, others)

    def _settings(self) -> Iterable[Field]:
        levels = (*self.advancement.score_fields, *self.advancement.level_choices)
        common = (SCORE_METHOD, bond_field(self.companions), ADJUSTMENT)
        return (*common, *levels, *super()._settings())


def new_character(game: Game, catalog_revision: str) -> Character:
    """Where races change scores, a newcomer's race is added to those that are typed."""
    blank = Character(
        format=FORMAT, game=game.key, classes=(ClassLevels(),), catalog=catalog_revision
    )
    return blank.updated(choices={"scores": "base"}) if game.advancement.point_buy else blank
