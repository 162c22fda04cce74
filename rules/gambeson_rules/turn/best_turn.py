"""The best ways to spend a turn on the target. This module loads numpy."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import applied
from gambeson_rules.character.feature_parts import ACTIONS
from gambeson_rules.character.model import Model
from gambeson_rules.dice.effort import FOR_A_CHART, limited_effort
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.targeting import lacking, request_for
from gambeson_rules.magic.held_spells import was_cast
from gambeson_rules.magic.preparing import with_metamagic
from gambeson_rules.odds.chances import Chances, chances
from gambeson_rules.reports.attack_lines import attacks_listed, turn_plans
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.text import capitalized, plural
from gambeson_rules.turn.candidates import BONUS_ACTION, ONE_A_TURN, actions_spent, is_costly
from gambeson_rules.turn.castings import Casting, castings
from gambeson_rules.turn.combinations import Combination, Combinations
from gambeson_rules.turn.riders import Riders, free_riders, paid_riders
from gambeson_rules.turn.spell_combat import leaves_a_full_attack
from gambeson_rules.turn.turn import (
    NO_EXTRAS,
    Extras,
    Turn,
    approach,
    attack_costs,
    stance_costs,
    used_up,
)

MOST_COMBINATIONS = 5_000
_LEADERS, _MOST_LISTED = 6, 12
_PLACES = 9
"""Odds that agree to so many decimal places are the same."""


class TurnQuestion(Model):
    by_drop: bool = False
    is_single: bool = False
    may_spend: bool = False

    def tries_the_same(self, other: "TurnQuestion") -> bool:
        return (self.is_single, self.may_spend) == (other.is_single, other.may_spend)


def turn_fields(sheet: Sheet) -> list[Field]:
    rank = Field(("by_drop",), "Rank by chance to drop", "flag")
    return [
        *([rank] if sheet.character.target.hit_points else ()),
        Field(("is_single",), "One attack only", "flag", hint="As when you have to move first."),
        Field(
            ("may_spend",), "Try what costs uses", "flag", hint="Such as rage, a smite or a spell."
        ),
    ]


class TurnSearch:
    """It goes a small step at a time, so that whoever waits for it can do other things."""

    def __init__(self, game: Game, sheet: Sheet, catalog: Catalog, asked: TurnQuestion) -> None:
        self.sheet, self.asked = sheet, asked
        self._game, self._catalog = game, catalog
        self._combinations = Combinations(game, sheet, catalog, asked.may_spend)
        self.count, self.tried = self._combinations.count, 0
        self._turns: dict[object, Turn] = {}
        self._left_out: dict[str, tuple[str, str]] = {}
        self._steps = self._searching() if self.count <= MOST_COMBINATIONS else iter(())

    def step(self) -> bool:
        """False once there is nothing left to try."""
        return next(self._steps, False)

    def ranked(self, by_drop: bool) -> list[Turn]:
        """Of those that come to the same with one attack, only the least trouble is there."""

        def rank(turn: Turn) -> tuple[object, ...]:
            mean, drops = _rounded(turn.odds)
            return -drops * by_drop, -mean, -drops, turn.trouble

        return sorted((each for each in self._turns.values() if not each.is_outdone), key=rank)

    def listed(self, by_drop: bool) -> list[Turn]:
        """The leaders, the best with each other attack, and the winner's as things stand."""
        ranked = self.ranked(by_drop)
        bests = {turn.attack: place for place, turn in reversed(list(enumerate(ranked)))}
        unchanged = (at for at, e in enumerate(ranked) if not (e.change.edits or e.extras.ticks))
        as_it_is = [at for at in unchanged if ranked[at].attack == ranked[0].attack][:1]
        places = dict.fromkeys([*range(len(ranked))[:_LEADERS], *as_it_is, *sorted(bests.values())])
        return [ranked[place] for place in sorted(list(places)[:_MOST_LISTED])]

    @property
    def progress(self) -> str:
        return f"Trying combination {self.tried:,} of {max(self.tried, self.count):,}…"

    @property
    def report(self) -> str:
        """What was tried and what could not be, once the search is over."""
        if self.count > MOST_COMBINATIONS:
            advice = " Leave out what costs uses." * self.asked.may_spend
            return (
                f"Your stances make {self.count:,} combinations, and the limit is "
                f"{MOST_COMBINATIONS:,}.{advice} Roll > Odds compares those that you pick."
            )
        ranked = {turn.attack for turn in self._turns.values()}
        causes: dict[str, list[str]] = {}
        for name, (label, cause) in self._left_out.items():
            causes.setdefault(cause, []).append(label + " at times" * (name in ranked))
        if not ranked and len(causes) < 2:
            return self.sheet.worded(f"Nothing to rank: {next(iter(causes), 'draw a weapon')}.")
        said = [
            f"Left out {', '.join(dict.fromkeys(labels))}: {cause}."
            for cause, labels in causes.items()
        ]
        tried = f"Tried {plural(self.tried, 'combination')} of stances with each ready attack."
        if idle := self._combinations.passed_over:
            tried += f" {plural(idle, 'stance')} could not add to your damage."
        for each in sorted(actions_spent(self.sheet)):
            tried += f" Your {ACTIONS[each].lower()} is spent until you press Next round."
        return self.sheet.worded(" ".join([tried, *said] if ranked else said))

    def _searching(self) -> Iterator[bool]:
        for made in self._combinations:
            self.tried += 1
            yield True
            for strike in attacks_listed(made.sheet):
                if isinstance(strike, Strike):
                    with self._trying(strike.name, strike.label):
                        for extras in self._extras(made, strike):
                            self._try(
                                strike.name, strike.label, self._turns_with(made, strike, extras)
                            )
                            yield True
        listed = {each.name for each in attacks_listed(self.sheet) if isinstance(each, Strike)}
        for casting in castings(self._game, self.sheet, self._catalog):
            if casting.attack not in listed:
                self._try(casting.attack, casting.action.name, self._turns_casting(casting))
                yield True

    def _extras(self, made: Combination, strike: Strike) -> Iterator[Extras]:
        taken = made.actions_taken | actions_spent(self.sheet)
        following = () if self.asked.is_single else self._game.bonus_attacks(made.sheet, strike)
        taken |= {BONUS_ACTION for each in following if each.is_started}
        bought = paid_riders(made.sheet, strike, taken) if self.asked.may_spend else ()
        has_its_action = not (made.takes_the_action or was_cast(made.sheet.hero))
        free = free_riders(made.sheet, has_its_action)
        for (bought_ticks, actions), free_ticks in product((Riders((), taken), *bought), free):
            ticks = (*free_ticks, *bought_ticks)
            yield Extras(ticks)
            for each in following:
                if each.is_started or BONUS_ACTION not in actions:
                    yield Extras(ticks, each.answer)

    @contextmanager
    def _trying(self, name: str, label: str) -> Iterator[None]:
        """An attack that the rules refuse is left out, and the report says why."""
        try:
            yield
        except RulesError as error:
            self._left_out[name] = label, error.cause

    def _try(self, name: str, label: str, turns: Iterator[Turn]) -> None:
        found: list[Turn] = []
        with self._trying(name, label):
            found = list(turns)
        for turn in found:
            same = (turn.attack, turn.is_full, _rounded(turn.odds))
            if same not in self._turns or turn.trouble < self._turns[same].trouble:
                self._turns[same] = turn

    def _request(self, sheet: Sheet, strike: Strike) -> RollRequest:
        if (spell := strike.wielded.spell) and spell.impact.harms_only:
            raise RulesError(f"it harms only {spell.impact.harms_only}")
        request = request_for(self._game, sheet, strike.name)
        if unknown := lacking(self._game, sheet, strike, request):
            raise RulesError(unknown)
        return request

    def _turns_with(self, made: Combination, strike: Strike, extras: Extras) -> Iterator[Turn]:
        """The full attack, where the turn has room for one, and the single attack."""
        request = extras.added_to(self._request(made.sheet, strike))
        *full, single = turn_plans(self._game, made.sheet, strike, request)
        one = self._turn(made, strike, single, extras)
        has_time = leaves_a_full_attack(made.sheet, strike) and not made.takes_the_action
        if full and has_time and not self.asked.is_single:
            whole = self._turn(made, strike, full[0], extras, is_full=True)
            pairs = zip(_rounded(one.odds), _rounded(whole.odds), strict=True)
            one = one._replace(is_outdone=all(ours <= theirs for ours, theirs in pairs))
            yield whole
        yield one

    def _turns_casting(self, casting: Casting) -> Iterator[Turn]:
        """It is cast with the stances as they are."""
        spent = [f"spends {each}" for each in used_up(self.sheet, casting.change)]
        if (spent or casting.action.feature.payer) and not self.asked.may_spend:
            return
        if was_cast(self.sheet.hero) and casting.action.feature.timing.action not in ONE_A_TURN:
            raise RulesError("you have cast a spell in this turn")
        if casting.action.feature.timing.action in actions_spent(self.sheet):
            return
        sheet = self._game.switched_to(self.sheet, applied(self.sheet.character, casting.change))
        strike = sheet.attack(casting.attack)
        plan = turn_plans(self._game, sheet, strike, self._request(sheet, strike))[-1]
        turn = self._turn(Combination(sheet), strike, plan)
        risk = casting.change.offer.text.removesuffix(".") if casting.change.offer else ""
        costs = (*spent, *turn.costs, *filter(None, [risk]))
        yield turn._replace(title=casting.action.name, costs=costs, casting=casting)

    def _turn(
        self,
        made: Combination,
        strike: Strike,
        plan: Plan,
        extras: Extras = NO_EXTRAS,
        is_full: bool = False,
    ) -> Turn:
        with limited_effort(FOR_A_CHART):
            odds = chances(plan, plan.hit_points or None)
        ticks, others = extras.ticks, [each for each in plan.swings if each.weapon]
        title = " and ".join(dict.fromkeys([strike.label, *(each.title for each in others)]))
        if self._game.has_full_attack(made.sheet, strike):
            title += f", {self._game.weapons.full_attack.lower()}" if is_full else ", one attack"
        stances = tuple(with_metamagic(e, e.running.cast_with) for e in made.features_on)
        actions = made.actions_taken | ({BONUS_ACTION} if extras.bonus_attack else set())
        taken = made.change.plus({("used_this_turn", each): True for each in made.actions_taken})
        return Turn(
            strike.name,
            title,
            (*stances, *map(capitalized, ticks)),
            odds,
            costs=(
                *stance_costs(self.sheet, made),
                *(f"takes your {ACTIONS[each].lower()}" for each in sorted(actions)),
                *approach(self._game, made.sheet, strike),
                *attack_costs(made.sheet, plan, bool(ticks)),
            ),
            change=taken._replace(name=f"Take up {', '.join(stances) or 'no stance'}"),
            is_full=is_full,
            is_outdone=False,
            trouble=(
                sum(map(is_costly, made.features_started)) + len(ticks),
                made.steps + bool(extras.bonus_attack),
            ),
            extras=extras,
        )


def _rounded(odds: Chances) -> tuple[float, float]:
    return round(odds.mean, _PLACES), round(odds.drops or 0, _PLACES)
