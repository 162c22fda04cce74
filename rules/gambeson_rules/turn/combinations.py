"""Every way to set a character's stances for a turn, each as one change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, product
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, applied, value_at
from gambeson_rules.character.features import SPELL_COMBAT, Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.answers import answers
from gambeson_rules.game.consequences import settled
from gambeson_rules.game.playing import switched
from gambeson_rules.reports.stances import highest_amount
from gambeson_rules.turn.candidates import (
    ONE_A_TURN,
    actions_spent,
    asks_only_for_a_weapon,
    candidates,
)
from gambeson_rules.turn.idle_stances import StanceJudge
from gambeson_rules.turn.spell_combat import castings_into_weapons
from gambeson_rules.upkeep.timing import awaited

_MOST_AT_ONCE = 4
"""No book lets more of one kind run together."""

Settings = dict[Path, int | str | None]
"""The features that are on, each with its amount or its weapon if it asks for one."""
_Marks = frozenset[str | Path]


class Combination(NamedTuple):
    sheet: Sheet
    change: Change = Change("", {})
    on: tuple[Path, ...] = ()
    """These are the stances that are on, of all that were tried."""
    started: tuple[Path, ...] = ()
    steps: int = 0
    """How many clicks it would take by hand."""

    @property
    def features_on(self) -> list[Feature]:
        return [value_at(self.sheet.character, path) for path in self.on]

    @property
    def features_started(self) -> list[Feature]:
        return [value_at(self.sheet.character, path) for path in self.started]

    @property
    def takes_the_action(self) -> bool:
        """Whether one of its stances is a standard action, and so leaves no full attack."""
        return any(e.timing.action == "standard" and not e.is_spell for e in self.features_on)

    @property
    def actions_taken(self) -> frozenset[str]:
        """The swift or bonus action, if starting its stances uses that up."""
        return frozenset(ONE_A_TURN).intersection(e.timing.action for e in self.features_started)


class _Way(NamedTuple):
    """One way to set some features that shut each other out."""

    held: Settings
    takes: _Marks
    """The actions that it uses up, and those of its features that others wait for."""
    needs: _Marks

    def fits(self, taken: _Marks) -> bool:
        return taken.isdisjoint(self.takes) and self.needs <= taken


class Combinations:
    """Those that could deal the most. What cannot add to an attack is never started."""

    def __init__(self, game: Game, sheet: Sheet, catalog: Catalog, may_spend: bool) -> None:
        self._game, self._sheet, self._catalog = game, sheet, catalog
        self._judge, choices = StanceJudge(sheet.hero), candidates(sheet, may_spend)
        self._features = {at: each for at, each in choices.items() if self._is_worth_a_try(each)}
        self.passed_over = sum(e.is_stance for at, e in choices.items() if at not in self._features)
        self._may_spend = may_spend
        waiting = ((path, awaited(sheet, each)) for path, each in self._features.items())
        self._awaited = {path: first[0] for path, first in waiting if first}
        kinds: dict[object, list[Path]] = {}
        for path, feature in self._features.items():
            kinds.setdefault(feature.timing.only_one or path, []).append(path)
        self._groups = [(members, list(self._ways(members))) for members in kinds.values()]

    @property
    def count(self) -> int:
        """It leaves out spells cast into a weapon. A few may prove impossible, for want of uses."""
        counts = Counter({_Marks(actions_spent(self._sheet)): 1})
        for _, ways in self._groups:
            following = Counter[_Marks]()
            for (taken, count), way in product(counts.items(), ways):
                following[taken | way.takes] += count * way.fits(taken)
            counts = +following
        return counts.total()

    def __iter__(self) -> Iterator[Combination]:
        return self._from(Combination(self._sheet), 0, _Marks(actions_spent(self._sheet)))

    def _is_worth_a_try(self, feature: Feature) -> bool:
        """What is on and idle is tried only if it may stand in the way of something else."""
        if not feature.active and SPELL_COMBAT not in feature.tags:
            return not self._judge.never_helps(feature)
        timing = feature.timing
        return bool(timing.only_one or timing.action) or not self._judge.is_idle(feature)

    def _from(self, so_far: Combination, place: int, taken: _Marks) -> Iterator[Combination]:
        if place == len(self._groups):
            with suppress(RulesError):  # the sheet would refuse it, were it set by hand
                _ = so_far.sheet.at_hand, so_far.sheet.main_defense
                yield from self._with_any_spell(so_far)
            return
        members, ways = self._groups[place]
        for way in ways:
            if way.fits(taken) and (made := self._set(so_far, members, way.held)):
                yield from self._from(made, place + 1, taken | way.takes)

    def _with_any_spell(self, made: Combination) -> Iterator[Combination]:
        """Yields it as it is and with each spell in its weapon. Spell combat needs a spell."""
        if not any(SPELL_COMBAT in each.tags for each in made.features_started):
            yield made
        if self._may_spend and not made.takes_the_action:
            for path, change in castings_into_weapons(self._game, made.sheet, self._catalog):
                cast = self._after(made, change)
                yield cast._replace(on=(*made.on, path), started=(*made.started, path))

    def _ways(self, members: list[Path]) -> Iterator[_Way]:
        hero, first = self._sheet.hero, self._features[members[0]]
        most = max(1, min(_MOST_AT_ONCE, hero.own_number(first, members[0], "timing", "at_once")))
        amounts = {path: self._amounts(path) for path in members}
        for chosen in chain(*(combinations(members, size) for size in range(most + 1))):
            opened = (path for path in chosen if path in self._awaited.values())
            takes = _Marks((*filter(None, map(self._action, chosen)), *opened))
            needs = _Marks(filter(None, map(self._awaited.get, chosen)))
            for each in product(*(amounts[path] for path in chosen)):
                yield _Way(dict(zip(chosen, each, strict=True)), takes, needs)

    def _amounts(self, path: Path) -> Sequence[int | str | None]:
        feature = self._features[path]
        if asks_only_for_a_weapon(feature):
            return list(answers(self._sheet.hero, feature))
        is_idle = SPELL_COMBAT in feature.tags or self._judge.never_helps(feature)
        if feature.asks != "number" or is_idle:
            return [None]
        return range(1, highest_amount(self._sheet, path, feature) + 1)

    def _action(self, path: Path) -> str:
        """The kinds of a power, such as its judgments, are picked in the action that starts it."""
        feature = self._features[path]
        is_free = feature.active or (feature.timing.only_one and path in self._awaited)
        action = feature.timing.action or ""
        return action if action in ONE_A_TURN and not is_free else ""

    def _set(self, made: Combination, members: list[Path], held: Settings) -> Combination | None:
        """Switches as clicks would, ending before starting. Returns None if the rules refuse."""
        for path in sorted(members, key=held.__contains__):
            feature: Feature = value_at(made.sheet.character, path)
            try:
                if held.get(path) not in (None, feature.choice):
                    made = self._after(made, Change("", {(*path, "choice"): held[path]}))
                if feature.active == (path in held):
                    continue
                if not feature.active and awaited(made.sheet, feature):
                    return None
                change = switched(self._game, made.sheet, path, self._catalog)
                if change.warning or (change.offer and feature.is_spell):
                    return None
                made = self._after(made, change)
            except RulesError:
                return None
            made = made._replace(started=made.started + (path,) * (not feature.active))
        return made._replace(on=(*made.on, *held))

    def _after(self, made: Combination, change: Change) -> Combination:
        sheet = self._game.switched_to(made.sheet, applied(made.sheet.character, change))
        sheet, _ = settled(self._game, sheet, self._catalog)
        return made._replace(
            sheet=sheet, change=made.change.plus(change.edits), steps=made.steps + 1
        )
