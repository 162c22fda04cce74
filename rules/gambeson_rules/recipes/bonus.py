"""The recipe for a bonus: always, in a stance, or when it is ticked for a roll."""

from collections.abc import Iterator

from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.feature_parts import ACTIONS, POOLS
from gambeson_rules.character.values import Count, Target, Word
from gambeson_rules.engine.fields import Choices, Field, titled
from gambeson_rules.engine.names import WEAPON_TARGETS
from gambeson_rules.forms.shared_fields import renewals
from gambeson_rules.game import Game
from gambeson_rules.recipes.amounts import DICE, Measured, Text
from gambeson_rules.recipes.fighting import DAMAGE_TYPE, STANCE, DamageType, of_type
from gambeson_rules.recipes.limits import Limited
from gambeson_rules.recipes.recipe import Context, pick_of

BOTH = "attack_and_damage"
_ALWAYS, _STANCE, _TICKED = "always", "stance", "ticked"
_OWN_USES = "own"
_GROUPS = ("defense", "header", "save", "ability", "other", "maneuver", "protection", "skill")
_EVERYDAY = ("max_hp", "spell_dc", "spell_damage", "caster_level", "critical_confirm")


def _targets(game: Game) -> Choices:
    """The numbers that books give bonuses to, the commonest first."""
    known = game.names.targets
    first = {**WEAPON_TARGETS, BOTH: "Attack rolls and damage"}
    stats = (stat.name for group in _GROUPS for stat in game.stats if stat.group == group)
    names = (game.main_defense, *game.bonuses.group_targets, *_EVERYDAY, *stats)
    return first | {name: known[name] for name in names if name in known}


def _payers(context: Context) -> Choices:
    effects = (e for _, each in context.character.entries() for e in each.chosen_effects if e)
    pools = {e.target: e.target.partition(".")[2] for e in effects if e.target.startswith(POOLS)}
    return {"": "Nothing", _OWN_USES: "Uses of its own"} | pools


def _is_for_weapons(bonus: "AnotherBonus") -> bool:
    return bonus.target in (BOTH, *WEAPON_TARGETS)


class AnotherBonus(Measured, Limited):
    """One more bonus, which counts whenever the rest of its feature does."""

    key = "another_bonus"
    label = "Another bonus"

    target: Target = "damage"
    type: Word = "untyped"
    damage_type: DamageType = ""

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        game = context.game
        yield pick_of("target", "Bonus to", _targets(game))
        yield cls.weapons_field(context)._replace(shown=_is_for_weapons)
        yield from cls.amount_fields(game, "Amount")
        yield DAMAGE_TYPE._replace(shown=lambda e: e.target == "damage" and e.amount == DICE)
        if game.bonuses.types[1:]:
            yield pick_of("type", "Bonus type", titled(*game.bonuses.types))
        yield cls.state_field(game)

    def rules(self, name: str, context: Context) -> Record:
        game, value = context.game, self.formula(context.game)
        if (self.target, self.amount) == ("damage", DICE):
            value = of_type(value, self.damage_type)
        targets = WEAPON_TARGETS if self.target == BOTH else [self.target]
        return {"effects": [self.effect(game, each, value, type=self.type) for each in targets]}


class Bonus(AnotherBonus):
    key = "bonus"
    label = "A bonus"
    about = "A number below 0 is a penalty."

    counts: Word = _ALWAYS
    situation: Text = ""
    action: Word = ""
    rounds: Count = 0
    costs: Target = ""
    uses: Count = 1
    renews: Word = "uses"

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        def is_stance(bonus: Bonus) -> bool:
            return bonus.counts == _STANCE

        def has_uses(bonus: Bonus) -> bool:
            return bonus.counts != _ALWAYS and bonus.costs == _OWN_USES

        ways = {_ALWAYS: "Always", _STANCE: "In a stance", _TICKED: "When ticked for a roll"}
        actions = {"": "No action"} | {name: ACTIONS[name] for name in context.game.actions}
        yield from super().fields(context)
        yield pick_of("counts", "It counts", ways)
        yield Field(
            ("situation",),
            "Its tick box says",
            "text",
            placeholder="its name",
            hint="Such as Against giants.",
            shown=lambda each: each.counts == _TICKED,
        )
        yield pick_of("action", "Starting it takes", actions, shown=is_stance)
        yield Field(
            ("rounds",), "Lasts (rounds)", hint="0 lasts until you end it.", shown=is_stance
        )
        yield pick_of("costs", "It costs", _payers(context), shown=lambda e: e.counts != _ALWAYS)
        yield Field(("uses",), "Uses", shown=has_uses)
        yield pick_of("renews", "They come back", renewals(context.game), shown=has_uses)

    def rules(self, name: str, context: Context) -> Record:
        record = super().rules(name, context)
        if self.counts == _ALWAYS:
            return record
        if self.costs == _OWN_USES:
            record["uses"] = {"count": self.uses, "renews": self.renews}
        cost = {"pool": self.costs} if self.costs not in ("", _OWN_USES) else {}
        if self.counts == _STANCE:
            timing = {"action": self.action, "duration": self.rounds or ""}
            return record | STANCE | {"cost": cost, "timing": timing}
        return record | {"cost": cost | ({"paid": "tick"} if self.costs else {})}

    def tick(self, name: str) -> str:
        """What is ticked for it and for its other bonuses, if anything."""
        return (self.situation.strip() or name) if self.counts == _TICKED else ""
