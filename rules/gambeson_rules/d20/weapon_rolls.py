"""Rolls that are made as attacks and deal no damage, such as a parry."""

from functools import partial

from gambeson_rules.d20 import attacks
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.stat_rules import SIGNED, Family, StatRule
from gambeson_rules.engine.tally import Tally
from gambeson_rules.engine.wielding import bare_hands, wielded_weapons
from gambeson_rules.text import capitalized, key, spaced


def _with_the_best_weapon(target: str, hero: Hero) -> Tally:
    held = (each for each in wielded_weapons(hero) if each.scope.has("melee"))
    ready = filter(None, (*held, bare_hands(hero)))
    bonuses = (attacks.strike(hero, each).attack for each in ready)
    return hero.total(target, max(bonuses, key=lambda each: each.value, default=Tally()))


def _rule(name: str) -> StatRule:
    target = f"weapon_roll.{name}"
    work = partial(_with_the_best_weapon, key(target))
    return StatRule(target, capitalized(spaced(name)), work, "other", SIGNED, True)


FAMILY = {"weapon_roll": Family(_rule, ("Parry",))}
