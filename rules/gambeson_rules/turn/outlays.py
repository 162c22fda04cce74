"""What a turn can be spent on besides a plain attack, and what each thing uses up."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, product
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.feature_parts import REACTIONS
from gambeson_rules.engine.names import DAMAGE_TWICE, EXTRA_ARROWS, WEAPON_DICE
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import OTHER_ENERGY_FLAGS
from gambeson_rules.engine.strike import Strike, strike_name
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.using import Use
from gambeson_rules.rolls.riders import groups_of, is_named_for, paid_features
from gambeson_rules.turn.actions import Action, actions_of, verb_of
from gambeson_rules.turn.choices import at_a_click
from gambeson_rules.turn.combinations import ONE_A_TURN
from gambeson_rules.upkeep.paying import paid, prices_of

_MOST_SETS_OF_RIDERS = 255
_ONE_SHOT = "a single attack"
_FREE_KINDS = {
    DAMAGE_TWICE: "a second roll",
    **dict.fromkeys((WEAPON_DICE, EXTRA_ARROWS), _ONE_SHOT),
    **dict.fromkeys(OTHER_ENERGY_FLAGS, "another type of damage"),
}
"""By an effect's target, what ticking it gives. An attack can have one of each kind."""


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
    """What takes no action only follows something else, and is no turn by itself."""
    feature, takes = action.feature, action.feature.timing.action
    is_slow = takes is None and feature.spell.casting_time
    harms = feature.impact.damage and not feature.impact.harmless
    is_bare = not (takes or feature.is_spell or feature.impact.attack or feature.impact.save)
    follows = is_bare or takes in (*REACTIONS, "free") or feature.rides_a_roll
    return bool(harms) and not (follows or is_slow)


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

    One that is a standard action, as Vital Strike is, needs a turn that `has_its_action` left.
    """
    effects = sheet.hero.effects
    kinds: dict[str, dict[str, None]] = defaultdict(dict)
    for _, power in effects.features if effects.situations else ():
        takes_it = has_its_action and power.timing.action == "standard"
        for each in power.effects if power.active and not power.is_spent_by_a_tick else ():
            kind = _FREE_KINDS.get(each.target)
            if kind and each.situation and (takes_it or kind != _ONE_SHOT):
                kinds[kind][each.situation] = None
    for chosen in product(*(("", *each) for each in kinds.values())):
        yield tuple(filter(None, chosen))


def used_up(sheet: Sheet, change: Change | None) -> Iterator[str]:
    """Such as "2 of your Arrows". The turn's own actions go without saying."""
    for path, value in change.edits.items() if change else ():
        if "spent" in path[-2:-1] or path[-1] == "quantity":
            taken = abs((value or 0) - (value_at(sheet.character, path) or 0))
            stat = sheet.hero.rules.get(str(path[-1])) if path[0] == "spent" else None
            if taken and not (stat and stat.group == "turn"):
                purse = stat.label if stat else value_at(sheet.character, path[:2]).title
                yield f"{taken} of your {purse}"
