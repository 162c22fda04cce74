"""Which attacks can touch a creature that has no body."""

from gambeson_rules.character.foe import Foe
from gambeson_rules.d20.immunities import Immunity, immunities_in
from gambeson_rules.d20.words import GHOST_TOUCH
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.rolls.target_rules import nature_of
from gambeson_rules.text import key

_HOLY_WATER = "holy_water"
_CHANNEL = "channel_"


def is_incorporeal(foe: Foe) -> bool:
    return Immunity.INCORPOREAL in immunities_in(foe.immune)


def has_ghost_touch(hero: Hero, wielded: Wielded) -> bool:
    """A power gives it with a flag. An item has it as a quality, as a tag or in its name."""
    items = filter(None, (wielded.weapon, wielded.ammunition))
    names = (n for e in items for n in (*e.references, *(q.id for q in e.qualities.added)))
    is_given = hero.amount(GHOST_TOUCH, wielded.scope) > 0
    return is_given or any(GHOST_TOUCH in key(name) for name in names)


def slips_past(hero: Hero, strike: Strike, foe: Foe) -> bool:
    """Whether the target is incorporeal, and this is neither ghost touch nor channeled energy."""
    power = strike.wielded.spell
    if not is_incorporeal(foe) or (power and key(power.name).startswith(_CHANNEL)):
        return False
    return not has_ghost_touch(hero, strike.wielded)


def can_harm(hero: Hero, strike: Strike) -> bool:
    """Only spells, powers, magic weapons and holy water do."""
    wielded = strike.wielded
    is_holy = _HOLY_WATER in wielded.weapon.references
    return bool(wielded.spell) or is_holy or "magic" in nature_of(hero, strike)


def as_it_strikes(hero: Hero, wielded: Wielded) -> Hero:
    """The hero without the bars that this weapon's ghost touch lifts."""
    bars = hero.moment.bars
    if not (any(each.unless == GHOST_TOUCH for each in bars) and has_ghost_touch(hero, wielded)):
        return hero
    left = tuple(each for each in bars if each.unless != GHOST_TOUCH)
    return hero.at(hero.moment._replace(bars=left))
