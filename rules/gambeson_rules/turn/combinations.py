"""Every way to set a character's stances for a turn, each as one change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, product
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, applied, value_at
from gambeson_rules.character.features import SPELL_COMBAT, Category, Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.answers import answers
from gambeson_rules.game.consequences import settled
from gambeson_rules.game.playing import switched
from gambeson_rules.magic.held_spells import was_cast
from gambeson_rules.reports.stances import highest_amount
from gambeson_rules.turn.actions import actions_of
from gambeson_rules.turn.idle_stances import StanceJudge
from gambeson_rules.turn.spell_combat import castings_into_weapons
from gambeson_rules.upkeep.paying import prices_of
from gambeson_rules.upkeep.timing import awaited

BONUS_ACTION = "bonus_action"
ONE_A_TURN = ("swift", BONUS_ACTION)
"""The kinds of action that leave the attack its own, and of which a turn has one."""
_QUICK = ("free", *ONE_A_TURN)
_MOST_AT_ONCE = 4
"""No book lets more of one kind run together."""
_NO_CHOICE = (Category.SHAPE, Category.CONDITION)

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
    def takes_the_action(self) -> bool:
        """Whether a stance does. A spell in a weapon has rules of its own."""
        return any(e.timing.action == "standard" and not e.is_spell for e in self.features_on)

    @property
    def actions_taken(self) -> frozenset[str]:
        """Finds which of the actions that a turn has one of go on starting its stances."""
        started = (value_at(self.sheet.character, path) for path in self.started)
        return frozenset(each.timing.action for each in started).intersection(ONE_A_TURN)


class _Way(NamedTuple):
    """One way to set some features that shut each other out."""

    held: Settings
    takes: _Marks
    """The actions that it uses up, and those of its features that others wait for."""
    needs: _Marks

    def fits(self, taken: _Marks) -> bool:
        return taken.isdisjoint(self.takes) and self.needs <= taken


def is_costly(feature: Feature) -> bool:
    takes_a_slot = feature.is_spell and feature.casting.spell_level != 0
    return bool(feature.is_paid_to_run or takes_a_slot or feature.timing.afterwards)


class Combinations:
    """Those that could deal the most. What cannot add to an attack is never started."""

    def __init__(self, game: Game, sheet: Sheet, catalog: Catalog, may_spend: bool) -> None:
        self._game, self._sheet, self._catalog = game, sheet, catalog
        self._judge, choices = StanceJudge(sheet.hero), _choices(sheet, may_spend)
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
        counts = Counter({_Marks(): 1})
        for _, ways in self._groups:
            following = Counter[_Marks]()
            for (taken, count), way in product(counts.items(), ways):
                following[taken | way.takes] += count * way.fits(taken)
            counts = +following
        return counts.total()

    def __iter__(self) -> Iterator[Combination]:
        return self._from(Combination(self._sheet), 0, _Marks())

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
        """Spell combat is taken up only to cast, and a cast spell settles whether it is on."""
        started = (value_at(made.sheet.character, path) for path in made.started)
        if not any(SPELL_COMBAT in each.tags for each in started):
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
        if _asks_only_for_a_weapon(feature):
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


def _choices(sheet: Sheet, may_spend: bool) -> dict[Path, Feature]:
    """Each comes after any that it needs. What the player has paid for is never ended."""
    features = sheet.hero.effects.features
    kept = {each.timing.only_one for _, each in features if each.active and not each.is_stance}
    actions = (action for heading in actions_of(sheet) for action in heading.actions)
    spells = {each.path for each in actions if _is_a_quick_boon(each.feature)}
    offered = {
        path: each
        for path, each in features
        if each.is_stance or path in spells or _can_open_a_turn(each)
        if each.is_stance or may_spend or not is_costly(each)
        if not (SPELL_COMBAT in each.tags and was_cast(sheet.hero))
        if each.active or each.timing.only_one not in kept - {""}
        if not each.is_paid_to_run or not any(p.warning for p in prices_of(sheet, path, each))
        if not each.has_ways or _asks_only_for_a_weapon(each)
    }
    needs = {path: awaited(sheet, each) for path, each in offered.items()}
    free = {path: offered[path] for path, needed in needs.items() if not needed}
    return free | {path: offered[path] for path, need in needs.items() if need and need[0] in free}


def _asks_only_for_a_weapon(power: Feature) -> bool:
    """Any points that it could trade for extras stay as they come."""
    is_asked = power.asks == "weapon" and (power.timing.asks_anew or power.is_spell)
    unasked = power.updated(timing={"asks_anew": False}, cost={"points": ""})
    return is_asked and not unasked.has_ways


def _is_a_quick_boon(spell: Feature) -> bool:
    """Whether it is a spell that helps its caster's attacks and leaves time for them."""
    is_ready = spell.is_cast_by_holder and not (spell.is_on or spell.rides_a_roll)
    does_more = spell.impact.damage or spell.impact.attack or spell.is_instant
    is_quick = spell.timing.action in _QUICK and spell.asks in (None, "", "weapon")
    return is_ready and is_quick and bool(spell.effects) and not does_more


def _can_open_a_turn(power: Feature) -> bool:
    """Whether it is a power of the character's own, which is off and leaves time to attack."""
    if power.active or power.is_spell or power.lends.pool or power.category in _NO_CHOICE:
        return False
    is_quick = power.timing.action in _QUICK
    is_quick = is_quick or (power.timing.action is None and power.is_paid_to_run)
    return is_quick and power.is_switched and bool(power.effects) and not power.is_instant
