"""One way to spend a turn, with its odds and what it costs. This module loads numpy."""

from collections.abc import Iterator
from typing import NamedTuple

from gambeson_rules.character.editing import Change, edited, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.planning import roll_plan
from gambeson_rules.game.targeting import request_for
from gambeson_rules.odds.chances import Chances
from gambeson_rules.odds.chart import amount, percent
from gambeson_rules.rolls.attack_steps import BONUS_ATTACK
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import capitalized
from gambeson_rules.turn.castings import Casting
from gambeson_rules.turn.combinations import Combination
from gambeson_rules.upkeep.paying import prices_of


class Extras(NamedTuple):
    """What a roll is asked for besides its weapon's own attacks."""

    ticks: tuple[str, ...] = ()
    """The situations that it ticks, such as a smite or Vital Strike."""
    bonus_attack: str = ""

    def added_to(self, request: RollRequest) -> RollRequest:
        request = request.ticking(self.ticks)
        return (
            edited(request, BONUS_ATTACK.path, self.bonus_attack) if self.bonus_attack else request
        )


NO_EXTRAS = Extras()


class Turn(NamedTuple):
    attack: str
    """The name of its strike."""
    title: str
    """Such as "Greatsword, full attack"."""
    stances: tuple[str, ...]
    odds: Chances
    costs: tuple[str, ...]
    change: Change
    """It sets the stances, and pays for any that cost. It has no edits if they are set already."""
    is_full: bool
    is_outdone: bool
    """It is a single attack, and the full attack with the same stances is as good."""
    trouble: tuple[int, int]
    """How many costly powers and ticks it has, and how many switches it moves. Less wins a tie."""
    extras: Extras = NO_EXTRAS
    casting: Casting | None = None

    @property
    def verb(self) -> str:
        return "Take" if self.change.edits else self.casting.verb if self.casting else "Roll"

    @property
    def words(self) -> str:
        return f"{self.title}, with {', '.join(self.stances)}" if self.stances else self.title

    @property
    def note(self) -> str:
        chances = (f"{percent(chance)} {what}" for what, chance in self.odds.hurdles.items())
        return " · ".join([*chances, *self.costs])

    @property
    def figures(self) -> tuple[str, str]:
        """Its expected damage, and its chance to drop the target."""
        return amount(self.odds.mean), "" if self.odds.drops is None else percent(self.odds.drops)

    @property
    def spoken(self) -> str:
        damage, drops = self.figures
        return " · ".join(
            filter(None, (f"{damage} damage", drops and f"{drops} to drop", self.note))
        )


def used_up(sheet: Sheet, change: Change | None) -> Iterator[str]:
    """Such as "2 of your Arrows". The turn's own actions go without saying."""
    for path, value in change.edits.items() if change else ():
        if "spent" in path[-2:-1] or path[-1] == "quantity":
            taken = abs((value or 0) - (value_at(sheet.character, path) or 0))
            stat = sheet.hero.rules.get(str(path[-1])) if path[0] == "spent" else None
            if taken and not (stat and stat.group == "turn"):
                purse = stat.label if stat else value_at(sheet.character, path[:2]).title
                yield f"{taken} of your {purse}"


def stance_costs(sheet: Sheet, made: Combination) -> Iterator[str]:
    now, then = sheet.main_defense, made.sheet.main_defense
    if now.value != then.value:
        yield f"your {now.short_label} goes from {now.value} to {then.value}"
    earlier = set(now.tally.lines())
    remarks = (e for e in then.tally.lines() if not (e.offered or e.dice or e in earlier))
    yield from dict.fromkeys(each.reason for each in remarks if each.reason)
    yield from (f"spends {each}" for each in used_up(sheet, made.change))
    for path in made.started:
        power: Feature = value_at(sheet.character, path)
        if power.is_spell and path[0] != "items":
            yield f"casts {power.name}"
        for price in prices_of(sheet, path, power) if power.cost.paid == "round" else ():
            yield f"spends {price.text(sheet)} a round"
        if power.timing.afterwards:
            yield f"{capitalized(power.timing.afterwards)} afterwards"


def attack_costs(sheet: Sheet, plan: Plan, has_riders: bool) -> Iterator[str]:
    """What rolling it would use up, were every attack to hit."""
    attacks = (each for each in plan.swings if not each.needs)
    change = plan.aftermath([Outcome(True, "", is_off_hand=bool(each.weapon)) for each in attacks])
    if taken := " and ".join(used_up(sheet, change)):
        yield f"the roll takes {'at most ' * has_riders}{taken}"
    if plan.awaits_a_save:
        yield "before any save"


def approach(game: Game, sheet: Sheet, strike: Strike) -> Iterator[str]:
    """Says so if a melee attack would not reach the target from here."""
    distance, request = sheet.character.target.distance, request_for(game, sheet, strike.name)
    if distance is not None and request.distance is None:
        try:
            roll_plan(game, sheet, strike.name, request.model_copy(update={"distance": distance}))
        except RulesError:
            yield sheet.worded(f"you must first close in from {distance} ft")
