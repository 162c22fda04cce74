"""Spell slots, pact slots and hit dice: what levels give that runs out."""

from collections.abc import Iterator
from functools import lru_cache

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import Effect, Feature
from gambeson_rules.games.common.levels import one_die

CASTERS = {"": "No slots", "full": "Full", "half": "Half", "third": "A third", "pact": "Pact magic"}
_DIVISORS = {"full": 1, "half": 2, "third": 3}
_GAINED_AT = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
"""By spell level: the caster level at which each slot comes."""
_PACT_SLOTS_AT = (1, 2, 11, 17)


def features(character: Character) -> Iterator[Feature]:
    casters = [
        (each.level, _DIVISORS[each.caster])
        for each in character.classes
        if each.caster in _DIVISORS
    ]
    casters = [(level, divisor) for level, divisor in casters if level >= divisor]
    # One class follows its own table, which rounds up; several share one, rounding down.
    caster_level = sum(-(-n // d) if len(casters) == 1 else n // d for n, d in casters)
    for level, gains in _GAINED_AT.items():
        if count := sum(caster_level >= at for at in gains):
            yield _granting(f"Caster level {caster_level}", f"slots.level {level}", count)
    for place, levels in enumerate(character.classes):
        if levels.caster == "pact" and levels.level:
            count = sum(levels.level >= at for at in _PACT_SLOTS_AT)
            yield _granting(
                levels.title, f"slots.pact level {min(5, (levels.level + 1) // 2)}", count
            )
        if levels.hit_dice.strip():
            yield _granting(
                levels.title, f"hit_dice.d{one_die(levels.hit_dice, place)[1]}", levels.level
            )


@lru_cache(maxsize=256)
def _granting(source: str, target: str, count: int) -> Feature:
    return Feature(name=source, effects=(Effect(target=target, value=count),))
