"""What a turn can be spent on besides a plain attack, and what each thing uses up."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.feature_parts import REACTIONS
from gambeson_rules.engine.names import DAMAGE_TWICE, WEAPON_DICE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike, strike_name
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.using import Use
from gambeson_rules.rolls.riders import groups_of, is_named_for, paid_features
from gambeson_rules.text import key
from gambeson_rules.turn.actions import Action, actions_of, verb_of
from gambeson_rules.turn.choices import at_a_click
from gambeson_rules.turn.combinations import ONE_A_TURN
from gambeson_rules.upkeep.paying import paid, prices_of

_MOST_SETS_OF_RIDERS = 255


class Casting(NamedTuple):
    """A spell or a power that deals damage, as its button on Play would use it."""

    attack: str
    """The name of its strike."""
    action: Action
    verb: str
    use: Use
    change: Change
    """All that comes before its roll."""


def castings(game: Game, sheet: Sheet, catalog: Catalog) -> Iterator[Casting]:
    """Yields the castings that fit in a turn, ask no question and can be paid for."""
    actions = (action for heading in actions_of(sheet) for action in heading.actions)
    for action in filter(_is_an_attack, actions):
        name = strike_name(spell_key(action.path))
        with suppress(RulesError):
            use, *others = at_a_click(game, sheet, action, catalog)
            change = use.change(None)
            offer = change.offer and (change.offer.on_success or change.offer)
            if offer and offer.stat == name and not (others or change.warning):
                yield Casting(name, action, verb_of(sheet, action), use, change)


def _is_an_attack(action: Action) -> bool:
    feature, takes = action.feature, action.feature.timing.action
    is_slow = takes is None and feature.spell.casting_time
    harms = feature.impact.damage and not feature.impact.harmless
    return bool(harms) and takes not in REACTIONS and not (is_slow or feature.rides_a_roll)


class Riders(NamedTuple):
    """Powers that can be bought together for one attack."""

    ticks: tuple[str, ...]
    actions: frozenset[str]
    """Those that the turn has used up with them."""


def paid_riders(sheet: Sheet, strike: Strike, taken: frozenset[str]) -> Iterator[Riders]:
    """Each set of one or more that stacks, can be paid for and fits beside the `taken` actions.

    A situation that is not named for its power is a fact about the target, and is never assumed.
    """
    offers = [
        (name, power, prices_of(sheet, path, power))
        for name in sheet.situations(strike.attack, strike.damage)
        for path, power in paid_features(sheet, [name])
        if is_named_for(power, name)
    ]
    sizes = range(1, len(offers) + 1)
    for chosen in islice(chain(*(combinations(offers, n) for n in sizes)), _MOST_SETS_OF_RIDERS):
        ticks, powers, prices = zip(*chosen, strict=True)
        actions = [*taken, *(e.timing.action for e in powers if e.timing.action in ONE_A_TURN)]
        groups = [group for each in powers for group in groups_of([each])]
        clashes = len(set(actions)) < len(actions) or len(set(groups)) < len(groups)
        if not (clashes or paid(sheet, "", chain(*prices)).warning):
            yield Riders(ticks, frozenset(actions))


def free_riders(sheet: Sheet, strike: Strike, has_its_action: bool) -> Iterator[str]:
    """Yields the situations that roll a weapon's dice again, cost nothing and ask nothing more.

    One that is a standard action, as Vital Strike is, needs a turn that `has_its_action` left.
    """
    on_offer = sheet.situations(strike.attack, strike.damage)
    for _, power in sheet.hero.effects.features if on_offer else ():
        takes_it = has_its_action and power.timing.action == "standard"
        for each in power.effects if power.active and not power.payer else ():
            rolls_again = each.target == DAMAGE_TWICE or (each.target == WEAPON_DICE and takes_it)
            if (
                rolls_again
                and each.situation in on_offer
                and key(each.situation) == key(power.name)
            ):
                yield each.situation


def used_up(sheet: Sheet, change: Change | None) -> Iterator[str]:
    """Such as "2 of your Arrows". The turn's own actions go without saying."""
    for path, value in change.edits.items() if change else ():
        if "spent" in path[-2:-1] or path[-1] == "quantity":
            taken = abs((value or 0) - (value_at(sheet.character, path) or 0))
            stat = sheet.hero.rules.get(str(path[-1])) if path[0] == "spent" else None
            if taken and not (stat and stat.group == "turn"):
                purse = stat.label if stat else value_at(sheet.character, path[:2]).title
                yield f"{taken} of your {purse}"
