"""A touch spell that is cast into a weapon, and waits there for a hit, as in spellstrike."""

from collections.abc import Sequence
from typing import NamedTuple

from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.expression import Labeled
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.spells import (
    damage_type_of,
    needs_full_ac,
    save_text,
    spell_amount,
    spell_damage,
)
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.engine.wielding import Wielded, weapons_and_hands
from gambeson_rules.errors import Path
from gambeson_rules.rolls.plan import Outcome

HELD_IN_WEAPON, HELD_TOUCHES = "held_in_weapon", "held_touches"
DELIVERS_TOUCH, DELIVERS_RAYS = "delivers_touch", "delivers_rays"
FLAGS = {
    HELD_IN_WEAPON: "A touch spell can be cast into a weapon",
    HELD_TOUCHES: "Touches that a spell gives when cast into a weapon",
    DELIVERS_TOUCH: "Delivers melee touch spells",
    DELIVERS_RAYS: "Delivers a ray (2 for each of a spell's rays)",
}
_FREE_ATTACK = "held_spell"
"""This mark in `used_this_turn` says that casting into a weapon gave one more attack."""


class Held(NamedTuple):
    path: Path
    spell: Feature


def _delivers(hero: Hero, wielded: Wielded, spell: Feature) -> int:
    flag = DELIVERS_TOUCH if spell.impact.attack == "melee" else DELIVERS_RAYS
    return 0 if wielded.spell else hero.amount(flag, wielded.scope)


def touches_for(hero: Hero, path: Path, spell: Feature) -> int:
    """How many hits it would ride on if it were cast now; 0 if it goes into no weapon."""
    is_a_touch = spell.impact.attack and not needs_full_ac(hero, path, spell)
    if not is_a_touch or spell_amount(hero, path, spell, HELD_IN_WEAPON) <= 0:
        return 0
    best = max((_delivers(hero, each, spell) for each in weapons_and_hands(hero)), default=0)
    rays = hero.own_number(spell, path, "impact", "rays") if best > 1 else 1
    return max(1, rays, spell_amount(hero, path, spell, HELD_TOUCHES)) if best > 0 else 0


def after_casting(hero: Hero, path: Path, touches: int) -> dict[Path, object]:
    """Any casting lets go of the spell that was held before."""
    edits: dict[Path, object] = {
        (*each.path, "running", "touches"): 0 for each in hero.once(_all_held) if each.path != path
    }
    return edits | ({("used_this_turn", _FREE_ATTACK): True} if touches else {})


def was_cast(hero: Hero) -> bool:
    """Whether a spell has been cast into a weapon in this turn."""
    return _FREE_ATTACK in hero.character.used_this_turn


def _all_held(hero: Hero) -> list[Held]:
    return [Held(at, each) for at, each in hero.effects.features if each.running.touches]


def held_in(hero: Hero, wielded: Wielded) -> Held | None:
    return next((e for e in hero.once(_all_held) if _delivers(hero, wielded, e.spell) > 0), None)


def still_held(hero: Hero, wielded: Wielded) -> Held | None:
    held = held_in(hero, wielded)
    return held if held and hero.moment.delivered < held.spell.running.touches else None


def held_damage(hero: Hero, wielded: Wielded) -> Tally:
    """What the spell adds to this hit. It is labelled as a whole, so it is never multiplied."""
    held = still_held(hero, wielded)
    if not held or not (dice := spell_damage(hero, *held)[0]):
        return Tally()
    return Tally(line(held.spell.title, Labeled(dice, label_of(hero, held))))


def label_of(hero: Hero, held: Held) -> str:
    """What its share of a hit's damage goes by."""
    return damage_type_of(hero, *held) or held.spell.name.lower()


def carrying(hero: Hero, strike: Strike) -> Strike:
    """Adds the spell that the weapon holds, and the attack that casting it gave."""
    wielded = strike.wielded
    if not held_in(hero, wielded):
        return strike
    is_main = wielded.scope.has("melee") and not wielded.weapon.grip.off_hand
    if is_main and was_cast(hero):
        strike = strike._replace(routine=(0, *strike.routine))
    if not (held := still_held(hero, wielded)):
        return strike
    touches = held.spell.running.touches
    hits = "the first hit" if touches == 1 else f"{touches} hits"
    said = filter(None, (f"{held.spell.title} on {hits}", save_text(hero, *held)))
    damage = Tally(*strike.damage.parts, held_damage(hero, wielded))
    return strike._replace(
        attack=Tally(strike.attack, *hero.local_bonuses("attack", Scope((held.path,)))),
        damage=damage,
        damage_roll=damage.expression,
        details=(*said, *strike.details),
    )


def delivered(held: Held, outcomes: Sequence[Outcome]) -> Change | None:
    """A miss keeps the spell. An attack that only the referee can call is taken to hit."""
    hits = sum(each.success is not False for each in outcomes)
    left = max(0, held.spell.running.touches - hits)
    edits: dict[Path, int] = {(*held.path, "running", "touches"): left}
    return Change(f"Deliver {held.spell.title}", edits) if hits else None
