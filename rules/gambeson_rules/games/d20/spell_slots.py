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
    table, bonuses = [], []
    for level, count in counts.items():
        target, able = (
            f"slots.{name} level {level}",
            f"{ability}_score >= {10 + level}" if ability else "",
        )
        table.append(Effect(target=target, value=count, when=able))
        if level and ability:
            bonuses.append(
                Effect(target=target, value=f"max(0, ({ability}_lasting - {level}) / 4 + 1)")
            )
    return Feature(name=title, effects=tuple(table)), Feature(
        name="Bonus spells", effects=tuple(bonuses)
    )
