"""The recipe for a pool of dice or points, such as superiority dice."""

from collections.abc import Iterator
from typing import Self

from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.values import Bonus, Count, Word
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.errors import RulesError
from gambeson_rules.forms.shared_fields import renewals
from gambeson_rules.game import Game
from gambeson_rules.recipes.amounts import NUMBER, Levels, Measured, levels_field, levels_in
from gambeson_rules.recipes.limits import Limited
from gambeson_rules.recipes.recipe import Context, pick_of

_SIDES = (4, 6, 8, 10, 12, 20)
_STR_OR_DEX = "str_or_dex"
_SPENDINGS = {
    "on_damage": ("damage", "damage"),
    "on_attacks": ("attack", "attack rolls"),
    "on_saves": ("saves", "saves"),
    "on_checks": ("checks", "checks"),
}
"""Each answer has the target that a die can be added to, and that target's name."""


def _dc_abilities(game: Game) -> Choices:
    either = {_STR_OR_DEX: "Strength or Dexterity"} if {"str", "dex"} <= {*game.abilities} else {}
    return {"": "No save", **either, **game.abilities}


def _dc(game: Game, ability: str) -> str:
    """A game has either a proficiency bonus, or half a level in its place."""
    modifier = "max(str, dex)" if ability == _STR_OR_DEX else ability
    start = "8 + proficiency" if "proficiency" in game.rules else "10 + class_level / 2"
    return f"{start} + {modifier}"


class Pool(Measured, Limited):
    key = "pool"
    label = "A pool of dice or points"
    about = (
        "One is spent whenever you tick it for a roll, and its damage is offered after a hit. "
        "If it adds to no roll, it gets a button on Play."
    )

    number: Bonus = 4
    die: Count = 8
    """This is the die's number of sides, or 0 in a pool of points."""
    die_grows_at: Levels = ""
    worth: Bonus = 1
    renews: Word = "uses"
    on_damage: bool = True
    on_attacks: bool = False
    on_saves: bool = False
    on_checks: bool = False
    dc: Word = ""

    @classmethod
    def usual(cls, context: Context) -> Self:
        return cls(renews="short_uses") if "short_uses" in context.game.families else cls()

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        game = context.game
        dice = {sides: f"d{sides}" for sides in _SIDES} | {0: "A point"}
        yield from cls.amount_fields(game, "How many", with_dice=False)
        yield pick_of("renews", "They come back", renewals(game))
        yield pick_of("die", "Each is", dice)
        yield levels_field("die_grows_at", "A larger die at levels", shown=lambda each: each.die)
        yield Field(("worth",), "A point adds", shown=lambda each: not each.die)
        yield pick_of("dc", "Save DC from", _dc_abilities(game))
        yield cls.weapons_field(context)._replace(shown=lambda e: e.on_damage or e.on_attacks)
        for answer, (target, said) in _SPENDINGS.items():
            if target in game.names.targets:
                yield Field((answer,), f"Spent on {said}", "flag")

    def rules(self, name: str, context: Context) -> Record:
        game, count = context.game, self.formula(context.game)
        effects = [
            self.effect(game, target, self._worth_of_one(), situation=f"{name} on {said}")
            for answer, (target, said) in _SPENDINGS.items()
            if getattr(self, answer)
        ]
        if effects:
            use: Record = {"cost": {"paid": "tick"}}
        else:
            rolled = {"also_rolls": self._worth_of_one()} if self.die else {}
            use = {"active": False, "timing": {"duration": 1}, "impact": rolled}
        if self.dc:
            effects.append(
                {"target": f"stat.{name} DC", "mode": "set", "value": _dc(game, self.dc)}
            )
        least = count if self.amount == NUMBER else f"max(1, {count})"
        return use | {"uses": {"count": least, "renews": self.renews}, "effects": effects}

    def _worth_of_one(self) -> int | str:
        if not self.die:
            return self.worth
        larger = [sides for sides in _SIDES if sides > self.die]
        if len(levels := levels_in(self.die_grows_at)) > len(larger):
            raise RulesError(f"a d{self.die} cannot grow {len(levels)} times")
        die = f"1d{self.die}"
        for level, sides in zip(levels, larger, strict=False):
            die = f"if(class_level >= {level}, 1d{sides}, {die})"
        return die
