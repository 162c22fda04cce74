"""The choices that class features ask for, as far as the block gives them away."""

import re
from collections.abc import Iterator

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.character.effects import Feature
from gambeson_rules.statblock.building.draft import Draft, changed
from gambeson_rules.statblock.building.progressions import SPECIALISTS
from gambeson_rules.statblock.reading.fields import entries

_ORDINAL = re.compile(r"^(?:first|second|third|fourth|fifth) | \d$")
_FIRST_STEP = 2
"""A favored enemy or terrain starts at +2, and each increase adds as much."""


def answer_choices(draft: Draft) -> None:
    """One that the block does not give is left empty, so that the player is not asked."""
    picks: dict[str, Iterator[str]] = {}

    def answered(feature: Feature, level: int) -> Feature:
        if not feature.asks or feature.level > level:
            return feature
        topic = _ORDINAL.sub("", feature.name.lower())
        pick = next(picks.setdefault(topic, _picks(draft, topic)), "")
        if feature.asks == "option":
            options = {lookup_key(effect.option): effect.option for effect in feature.effects}
            pick = options.get(lookup_key(pick), "")
        return changed(feature, choice=pick if feature.asks in ("option", "text", "weapon") else "")

    draft.classes = [
        changed(levels, features=tuple(answered(each, levels.level) for each in levels.features))
        for levels in draft.classes
    ]


def _picks(draft: Draft, topic: str) -> Iterator[str]:
    """What the block lists after the topic, as in "weapon training (bows +2, axes +1)"."""
    if topic == "arcane school":
        yield from (school for name, school in SPECIALISTS.items() if name in draft.block.lineage)
    heading = re.escape(topic.removesuffix(" increase")).replace("enemy", "enem(?:y|ies)")
    listed = re.search(rf"{heading}s? \(([^()]{{1,300}})", draft.block.qualities)
    parts = [entry.partition(" +") for entry in entries(listed[1] if listed else "")]
    ranked = [(name, int(plus) if plus.isdecimal() else 0) for name, _, plus in parts]
    for name, bonus in sorted(ranked, key=lambda each: -each[1]):
        increases = min(10, bonus // _FIRST_STEP - 1)
        yield from [name] * (increases if topic.endswith("increase") else 1)
