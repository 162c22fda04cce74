"""Beast shape, elemental body and plant shape: each adds to one's own scores, by size."""

from typing import Any

from gambeson_rules import d20
from gambeson_rules.building.creatures import kind_of
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game.creature_kinds import subtypes_of

MEDIUM, LARGE, HUGE = range(3)
_GAINS = {
    "animal": (
        (-4, 6, 0, 1),
        (-2, 4, 0, 1),
        (0, 2, 0, 1),
        (2, 0, 0, 2),
        (4, -2, 0, 4),
        (6, -4, 0, 6),
    ),
    "plant": ((0, 0, 2, 2), (2, 0, 2, 2), (4, 0, 2, 4), (8, -2, 4, 6)),
    "air": ((0, 2, 0, 2), (0, 4, 0, 3), (2, 4, 0, 4), (4, 6, 0, 4)),
    "earth": ((2, 0, 0, 4), (4, 0, 0, 5), (6, -2, 2, 6), (8, -2, 4, 6)),
    "fire": ((0, 2, 0, 2), (0, 4, 0, 3), (0, 4, 2, 4), (0, 6, 4, 4)),
    "water": ((0, 0, 2, 4), (0, 0, 4, 5), (2, -2, 6, 6), (4, -2, 8, 6)),
}
"""For each size up to Huge: what the shape adds to Str, Dex, Con and natural armor."""
_LEVELS = {
    "animal": {"diminutive": 8, "tiny": 6, "small": 4, "medium": 4, "large": 6, "huge": 8},
    "elemental": {"small": 6, "medium": 8, "large": 10, "huge": 12},
    "plant": {"small": 8, "medium": 8, "large": 10, "huge": 12},
}
"""The druid level from which wild shape allows each kind and size."""
_ELEMENTS = {
    "air": "Fly {} ft (perfect). Whirlwind",
    "earth": "Earth glide",
    "fire": "Burn",
    "water": "Swim {} ft. Vortex, water breathing",
}
_DISGUISE = 10
_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")


def _shape(creature: Sheet) -> dict[str, Any]:
    size, speed = creature.stats["size"].value, creature.stats["speed"].value
    table = _table(creature)
    huge_first = _GAINS[table][::-1]
    *scores, hide = huge_first[max(0, min(HUGE - size, len(huge_first) - 1))]
    shape: dict[str, Any] = {"shape": {"melds": "arms"}}
    protections = _plant_protections(creature, size) if table == "plant" else {}
    if table in _ELEMENTS:
        own_speed = 120 if size >= HUGE else 60
        speed = own_speed if table == "air" else speed
        shape["notes"] = f"{_ELEMENTS[table].format(own_speed)}, darkvision 60 ft"
        protections = _elemental_protections(table, size)
    types = {"con": "enhancement"} if (table, size) == ("plant", MEDIUM) else {}
    effects = [
        {"target": "size", "value": size, "mode": "set"},
        {"target": "speed", "value": speed, "mode": "set"},
        *(
            {"target": name, "value": gain, "type": types.get(name, "size")}
            for name, gain in zip(("str", "dex", "con"), scores, strict=True)
            if gain
        ),
        {"target": "ac", "value": hide, "type": "natural"},
        {"target": "skill.disguise", "value": _DISGUISE},
        *({"target": name, "value": value} for name, value in protections.items()),
    ]
    return shape | {"effects": effects}


def _form_tag(creature: Sheet) -> str:
    """The tag of the spells that can give its shape, such as "large animal form"."""
    kind = "elemental" if _table(creature) in _ELEMENTS else _table(creature)
    return f"{creature.character.size} {kind} form"


def _table(creature: Sheet) -> str:
    kind = kind_of(creature)
    if kind == "elemental":
        return next(
            (each for each in _ELEMENTS if each in subtypes_of(creature.character)), "animal"
        )
    return "plant" if kind == "plant" else "animal"


def _elemental_protections(element: str, size: int) -> dict[str, int]:
    found = {"resist.fire": 20, "vulnerable.cold": 1} if element == "fire" else {}
    if size >= LARGE:
        found |= {f"immune.{name}": 1 for name in ("bleed", "critical hits", "sneak attacks")}
    return found | ({"reduction.nothing": 5} if size >= HUGE else {})


def _plant_protections(creature: Sheet, size: int) -> dict[str, int]:
    found = {}
    for stat in creature.listed("protection"):
        family, name = stat.family, stat.member
        if family == "vulnerable" or (family == "reduction" and size >= HUGE):
            found[stat.name] = stat.value
        elif name in _ENERGIES and size >= LARGE:
            found[f"resist.{name}"] = 20
    return found


class PathfinderShapes(d20.D20Shapes):
    def least_level(self, creature: Sheet, kind: str) -> int | None:
        return _LEVELS.get(kind, _LEVELS["animal"]).get(creature.character.size)

    def by_spell(self, creature: Sheet) -> dict[str, Any]:
        """The shape has the spell's bonuses already, so it takes the place of the spell's own."""
        tag = _form_tag(creature)
        return {"timing": {"ends_with": tag}, "supersedes": [tag]}

    def shape_of(self, creature: Sheet, keeps_mind: bool) -> dict[str, Any]:
        return _shape(creature)
