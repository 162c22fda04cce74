"""Formulas in a class's own level."""

from gambeson_rules.character.character import ClassLevels
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.errors import RulesError


def at_level(attack_bonus: int | str, levels: ClassLevels, place: int) -> int:
    """The attack bonus of the character's class number `place`."""
    if isinstance(attack_bonus, int):
        return attack_bonus
    try:
        return evaluate(parse(attack_bonus), lambda _: levels.level)
    except RulesError as error:
        raise error.inside("classes", place, "attack_bonus") from None
