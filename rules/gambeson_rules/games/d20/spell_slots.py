"""Spells a day, from a class's table and its casting ability."""

from collections.abc import Iterator
from functools import lru_cache

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import Effect, Feature
from gambeson_rules.text import listed


def features(character: Character, cantrips_run_out: bool) -> Iterator[Feature]:
    for levels in character.classes:
        if levels.slots and levels.level:
            row = levels.slots[min(levels.level, len(levels.slots)) - 1]
            yield from _slots(
                levels.name.strip(), levels.title, row, levels.prime, cantrips_run_out
            )


@lru_cache(maxsize=64)
def _slots(
    name: str, title: str, row: str, ability: str | None, cantrips: bool
) -> tuple[Feature, ...]:
    """A high modifier gives a bonus spell of each level up to it, and another for every 4 more."""
    counts = {level: int(count) for level, count in enumerate(listed(row)) if level or cantrips}
    table = [Effect(target=f"slots.{name} level {level}", value=n) for level, n in counts.items()]
    bonuses = [
        Effect(
            target=f"slots.{name} level {level}",
            value=f"max(0, ({ability}_lasting - {level}) / 4 + 1)",
        )
        for level in counts
        if level and ability
    ]
    return Feature(name=title, effects=tuple(table)), Feature(
        name="Bonus spells", effects=tuple(bonuses)
    )
