"""What can be ticked for one attack, such as a smite or Vital Strike."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from gambeson_rules.engine.names import DAMAGE_TWICE, EXTRA_ARROWS, WEAPON_DICE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import OTHER_ENERGY_FLAGS
from gambeson_rules.engine.strike import Strike
from gambeson_rules.rolls.riders import groups_of, is_named_for, paid_features
from gambeson_rules.turn.candidates import ONE_A_TURN
from gambeson_rules.upkeep.paying import paid, prices_of

_MOST_SETS_OF_RIDERS = 255
_SINGLE_ATTACK = "a single attack"
_FREE_KINDS = {
    DAMAGE_TWICE: "a second roll",
    **dict.fromkeys((WEAPON_DICE, EXTRA_ARROWS), _SINGLE_ATTACK),
    **dict.fromkeys(OTHER_ENERGY_FLAGS, "another type of damage"),
}
"""By an effect's target, what ticking it gives. An attack can have one of each kind."""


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


def free_riders(sheet: Sheet, has_its_action: bool) -> Iterator[tuple[str, ...]]:
    """Yields each set of the situations that cost nothing and are the player's to choose.

    One that is a standard action, as Vital Strike is, counts only if the turn `has_its_action`.
    """
    effects = sheet.hero.effects
    kinds: dict[str, dict[str, None]] = defaultdict(dict)
    for _, power in effects.features if effects.situations else ():
        is_the_action = has_its_action and power.timing.action == "standard"
        for each in power.effects if power.active and not power.is_spent_by_a_tick else ():
            kind = _FREE_KINDS.get(each.target)
            if kind and each.situation and (is_the_action or kind != _SINGLE_ATTACK):
                kinds[kind][each.situation] = None
    for chosen in product(*(("", *each) for each in kinds.values())):
        yield tuple(filter(None, chosen))
