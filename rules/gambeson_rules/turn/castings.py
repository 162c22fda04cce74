"""The spells and powers that are a turn's attack by themselves."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change
from gambeson_rules.character.feature_parts import REACTIONS
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import strike_name
from gambeson_rules.engine.wielding import spell_key
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.using import Use
from gambeson_rules.turn.actions import Action, every_action, verb_of
from gambeson_rules.turn.choices import at_a_click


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
    for action in filter(_is_an_attack, every_action(sheet)):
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
