"""Wild shape and polymorph, which give a creature's own body."""

from typing import Any

from gambeson_rules import d20
from gambeson_rules.building.creatures import kind_of
from gambeson_rules.engine.sheet import Sheet

_SHAPE_LEVELS = {"small": 5, "medium": 5, "large": 8, "tiny": 11, "huge": 15}
_ELEMENTAL_LEVELS = {"small": 16, "medium": 16, "large": 16, "huge": 20}
_PLANT_LEVEL = 12


class Srd35Shapes(d20.D20Shapes):
    spell = "Polymorph"

    def least_level(self, creature: Sheet, kind: str) -> int | None:
        """The level follows the creature's size and kind, and is no less than its Hit Dice."""
        by_size = _ELEMENTAL_LEVELS if kind == "elemental" else _SHAPE_LEVELS
        level = by_size.get(creature.character.size)
        return level and max(level, creature.hero.level, _PLANT_LEVEL * (kind == "plant"))

    def least_level_by_spell(self, creature: Sheet) -> int:
        return max(1, creature.hero.level)

    def shape_of(self, creature: Sheet, keeps_mind: bool) -> dict[str, Any]:
        """The shape gives a body, natural armor and an elemental's powers, but never a mind."""
        shape = super().shape_of(creature, keeps_mind=True)
        hide = sum(e.counted for e in creature.stats["ac"].tally.lines() if e.type == "natural")
        if hide > 0:
            shape["effects"].append({"target": "ac", "type": "natural", "value": int(hide)})
        if kind_of(creature) == "elemental":
            powers = {stat.name: stat.value for stat in creature.listed("protection")}
            powers["weapon_finesse"] = creature.hero.amount("weapon_finesse")
            shape["effects"] += [{"target": name, "value": n} for name, n in powers.items() if n]
        return shape
