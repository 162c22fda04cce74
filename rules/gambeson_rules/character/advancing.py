"""Whose casting a prestige class advances."""

from collections.abc import Sequence

from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.text import key


def could_advance(
    prestige: ClassLevels, kind: str, classes: Sequence[ClassLevels]
) -> list[ClassLevels]:
    """The highest class comes first. One with no spells yet counts only if none has any."""
    others = (each.altered for each in classes if each is not prestige and each.level)
    suited = [each for each in others if kind in each.kinds_of_caster]
    casting = [each for each in suited if each.highest_spell_at(each.level) >= 0]
    return sorted(casting or suited, key=lambda each: -each.level)


def advanced_for(prestige: ClassLevels, kind: str, classes: Sequence[ClassLevels]) -> str:
    """The name of the one that the player chose, or else of the highest."""
    names = [each.name for each in could_advance(prestige, kind, classes)]
    chosen = (name for name in names if key(name) in prestige.chosen_casters)
    return next(chosen, names[0] if names else "")


def advanced_by(prestige: ClassLevels, classes: Sequence[ClassLevels]) -> set[str]:
    """Gives the keys of the classes that it names, or else of those that it would find."""
    found = (key(advanced_for(prestige, kind, classes)) for kind in prestige.may_advance)
    return set(prestige.advances or filter(None, found))
