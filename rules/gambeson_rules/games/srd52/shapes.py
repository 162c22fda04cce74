"""A shape has no hit points of its own. It gives temporary ones."""

from typing import Any

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.fifth.shapes import SHAPES as SHAPES_OF_2014
from gambeson_rules.fifth.shapes import FifthShapes


class Srd52Shapes(FifthShapes):
    ends_if = "incapacitated"

    def least_level(self, creature: Sheet, kind: str) -> int | None:
        return super().least_level(creature, kind) if kind == "beast" else None

    def shape_of(self, creature: Sheet, keeps_mind: bool) -> dict[str, Any]:
        temporary = "class_level" if keeps_mind else creature.stats["max_hp"].value
        own = {"shape": {"melds": "all"}, "impact": {"temporary": temporary}}
        usual = super().shape_of(creature, keeps_mind)
        bonus = {"type": "proficiency", "value": creature.stats["proficiency"].value}
        trained = (ability for each in creature.character.classes for ability in each.saves)
        saves = [{"target": f"save.{ability}"} | bonus for ability in trained]
        return usual | own | {"effects": [*usual["effects"], *saves]}


SHAPES = Srd52Shapes(SHAPES_OF_2014.body, "uses.wild_shape", SHAPES_OF_2014.rounds)
