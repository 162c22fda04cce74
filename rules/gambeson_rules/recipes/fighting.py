"""Recipes for ways of fighting: a trade, another ability, extra damage and one more attack."""

import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator

from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.features import Category
from gambeson_rules.character.values import Count, MaybeCount, Word
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.names import SECOND_ATTACK, Swap
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.recipes.amounts import DICE, DiceText, Measured, Text
from gambeson_rules.recipes.limits import Limited
from gambeson_rules.recipes.recipe import Context, pick_of

STANCE: Record = {"category": Category.STANCE, "active": False}
_NEVER, _LEVELS, _ATTACK, _PICKED = "never", "levels", "attack", "picked"
_APART, _JOINED = "apart", "joined"


def _damage_type(text: str) -> str:
    if not re.fullmatch(r"[^\W\d_]*(?: [^\W\d_]*){0,3}", text := text.lstrip().lower()):
        raise RulesError("needs a word such as fire")
    return text


DamageType = Annotated[Text, AfterValidator(_damage_type)]
DAMAGE_TYPE = Field(("damage_type",), "Damage type", "text", placeholder="the weapon's")


def of_type(formula: str, damage_type: str) -> str:
    return f"({formula})[{damage_type.strip()}]" if damage_type.strip() else formula


class Trade(Limited):
    key = "trade"
    label = "Trade accuracy for damage"
    about = "A stance beside your attacks, as Power Attack or Great Weapon Master is."
    counts_levels = True

    penalty: Count = 5
    damage: Count = 10
    two_handed: MaybeCount = None
    off_hand: MaybeCount = None
    grows: Word = _NEVER
    every: Count = 4

    @classmethod
    def usual(cls, context: Context) -> Self:
        if "bab" in context.game.rules:
            return cls(weapons="melee", penalty=1, damage=2, grows=_ATTACK)
        return cls(weapons="melee")

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        rules = context.game.rules
        growth = {_NEVER: "Never", _LEVELS: "With your level"}
        growth |= {_ATTACK: f"With your {rules['bab'].label.lower()}"} if "bab" in rules else {}
        growth |= {_PICKED: "As often as you pick each turn"}
        yield Field(("penalty",), "Penalty to hit")
        yield Field(("damage",), "Bonus to damage")
        yield Field(("two_handed",), "Bonus with two hands", placeholder="the same")
        if context.game.forms.has_off_hand:
            yield Field(("off_hand",), "Bonus with the off hand", placeholder="the same")
        yield pick_of("grows", "The trade is made again", growth)
        yield Field(("every",), "Once for every", shown=lambda e: e.grows in (_LEVELS, _ATTACK))
        yield cls.weapons_field(context)

    def rules(self, name: str, context: Context) -> Record:
        if self.grows in (_LEVELS, _ATTACK) and not self.every:
            raise RulesError("Once for every needs a number above 0")
        times = {
            _LEVELS: f" * (1 + class_level / {self.every})",
            _ATTACK: f" * (1 + bab / {self.every})",
            _PICKED: " * chosen",
        }.get(self.grows, "")
        damage = str(self.damage)
        for grip, bonus in (("two_handed", self.two_handed), ("off_hand", self.off_hand)):
            damage = damage if bonus is None else f"if({grip}, {bonus}, {damage})"
        effects = [
            self.effect(context.game, "attack", f"-{self.penalty}{times}"),
            self.effect(context.game, "damage", damage + times),
        ]
        return STANCE | {"effects": effects} | ({"asks": "number"} if self.grows == _PICKED else {})


def _other_rolls(game: Game) -> dict[str, tuple[str, str]]:
    """The other rolls that an ability adds to, each with its label and that ability."""
    stats = (each for each in game.stats if each.ability and not each.derived)
    wanted = ("header", "save", "skill", "maneuver")
    return {s.name: (_label(s.label, s.group), s.ability or "") for s in stats if s.group in wanted}


def _label(label: str, group: str) -> str:
    return f"{label} save" if group == "save" and "save" not in label.lower() else label


class OtherAbility(Limited):
    key = "other_ability"
    label = "Use another ability"
    about = "It takes the usual ability's place wherever it is the better of the two."

    ability: Word = "dex"
    to_hit: bool = True
    damage: bool = True
    defense: bool = False
    also: Word = ""

    @classmethod
    def usual(cls, context: Context) -> Self:
        abilities = context.game.abilities
        return cls() if "dex" in abilities else cls(ability=next(iter(abilities)))

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        game = context.game
        yield pick_of("ability", "Ability", game.abilities)
        yield cls.weapons_field(context)._replace(shown=lambda each: each.to_hit or each.damage)
        yield Field(("to_hit",), "To hit", "flag")
        yield Field(("damage",), "For damage", "flag")
        yield Field(("defense",), f"For {game.rules[game.main_defense].label}", "flag")
        others = {name: label for name, (label, _) in _other_rolls(game).items()}
        yield pick_of("also", "Also for", {"": "Nothing else"} | others)
        yield cls.state_field(game)

    def rules(self, name: str, context: Context) -> Record:
        game = context.game
        swaps = {Swap.ATTACK: self.to_hit, Swap.DAMAGE: self.damage, Swap.DEFENSE: self.defense}
        effects = [self.effect(game, each.flag(self.ability), 1) for each in swaps if swaps[each]]
        if other := _other_rolls(game).get(self.also):
            gain = f"max(0, {self.ability} - {other[1]})"
            effects.append(self.effect(game, self.also, gain, group="another_ability"))
        return {"effects": effects}


class ExtraDamage(Measured, Limited):
    key = "extra_damage"
    label = "Extra damage once a turn"
    about = "It adds to a turn's first hit, and comes back with Next round."

    amount: Word = DICE
    damage_type: DamageType = ""
    needs: Text = ""

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        yield from cls.amount_fields(context.game, "Extra damage")
        yield DAMAGE_TYPE
        yield cls.weapons_field(context)
        yield Field(
            ("needs",),
            "Only if",
            "text",
            placeholder="always",
            hint="Such as The target is wounded. It becomes a tick box, and is offered on a hit.",
        )

    def rules(self, name: str, context: Context) -> Record:
        value = of_type(self.formula(context.game), self.damage_type)
        effect = self.effect(context.game, "damage", value, once=True, situation=self.needs.strip())
        return {"effects": [effect]}


class ExtraAttack(Limited):
    key = "extra_attack"
    label = "One more attack"
    about = "It gets a row of its own, as Polearm Master's does, or joins your usual attacks."

    made: Word = _APART
    dice: DiceText = ""
    damage_type: DamageType = ""
    penalty: Count = 0

    @classmethod
    def suits(cls, context: Context) -> bool:
        return SECOND_ATTACK in context.game.names.item_targets

    @classmethod
    def fields(cls, context: Context) -> Iterator[Field]:
        apart = "As a bonus action" if "bonus_action" in context.game.actions else "By itself"
        yield cls.weapons_field(context)
        yield pick_of("made", "It is made", {_APART: apart, _JOINED: "With your other attacks"})
        dice = Field(("dice",), "Its dice", "text", placeholder="the weapon's")
        yield dice._replace(shown=lambda each: each.made == _APART)
        yield DAMAGE_TYPE._replace(shown=lambda each: each.made == _APART and bool(each.dice))
        yield Field(("penalty",), "Penalty to all of them", shown=lambda e: e.made == _JOINED)

    def rules(self, name: str, context: Context) -> Record:
        game = context.game
        if self.made == _APART:
            value = of_type(self.dice, self.damage_type) if self.dice else 1
            return {"effects": [self.effect(game, SECOND_ATTACK, value)]}
        penalty = [self.effect(game, "attack", -self.penalty)] if self.penalty else []
        return STANCE | {"effects": [self.effect(game, "extra_attacks", 1), *penalty]}
