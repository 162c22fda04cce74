"""Wild shape and polymorph, whose shapes have hit points of their own."""

from typing import Any

from gambeson_rules.character.effects import Effect
from gambeson_rules.companions.shapes import Shapes
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike


class FifthShapes(Shapes):
    spell = "Polymorph"
    ends_if = "unconscious"

    def least_level(self, creature: Sheet, kind: str) -> int | None:
        """Below challenge 1 it depends on speeds and fractions, so the creature states it."""
        challenge = creature.hero.choice("challenge") or 0
        usual = {0: 2, 1: 8}.get(challenge)
        return creature.hero.choice("wild_shape_level") or usual

    def least_level_by_spell(self, creature: Sheet) -> int:
        return max(1, creature.hero.choice("challenge") or 0)

    def shape_of(self, creature: Sheet, keeps_mind: bool) -> dict[str, Any]:
        """Its skills count where they are better than its wearer's own."""
        usual = super().shape_of(creature, keeps_mind)
        armor = {"target": "ac", "mode": "rival", "value": creature.stats["ac"].value}
        skills = [
            {"target": skill.name, "type": each.type, "value": int(each.counted)}
            for skill in creature.listed("skill")
            for each in skill.tally.lines()
            if each.type == "proficiency" and each.counted
        ]
        protections = [{"target": stat.name, "value": 1} for stat in creature.listed("protection")]
        return usual | {
            "effects": [*usual["effects"], armor, *skills, *protections],
            "shape": usual["shape"] | {"hit_points": creature.stats["max_hp"].value},
        }

    def shape_attack(self, creature: Sheet, strike: Strike) -> dict[str, Any]:
        """The beast attacks with its own proficiency, and not its wearer's.

        The weapon takes its own effects along. What the beast's features gave it has to be added.
        """
        weapon, scope = strike.wielded.weapon, strike.wielded.scope
        others = scope._replace(keys=tuple(k for k in scope.keys if k != strike.wielded.path))

        def added(target: str, scope: Scope) -> int:
            return creature.hero.with_bonuses(target, scope).value

        by_weapon = added("attack", scope) - added("attack", others)
        base = strike.attack.value - weapon.enhancement - by_weapon
        effects = [*weapon.effects, Effect(target="attack", mode="set", value=base)]
        if damage := added("damage", others):
            effects.append(Effect(target="damage", value=damage))
        return {"proficient": False, "ability": strike.ability, "effects": effects}


SHAPES = FifthShapes(
    ("str", "dex", "con"), "short_uses.wild_shape", "600 * max(1, class_level / 2)"
)
