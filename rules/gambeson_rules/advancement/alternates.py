"""Alternate racial traits: two that replace the same trait do not combine."""

from collections.abc import Iterator

from gambeson_rules.character.character import Character
from gambeson_rules.character.features import Feature


def replaced_by(character: Character, alternate: Feature) -> list[str]:
    """The names of the race's own traits that it takes away."""
    traits = character.ancestry.features if alternate.replaces else ()
    return [each.name for each in traits if not each.references.isdisjoint(alternate.replaces)]


def rivals(character: Character, alternate: Feature) -> Iterator[tuple[Feature, str]]:
    """Yields each earlier alternate trait that clashes, with a trait that both replace."""
    wanted = replaced_by(character, alternate)
    for other in character.features if wanted else ():
        if other is alternate:
            return
        shared = [name for name in replaced_by(character, other) if name in wanted]
        if shared and other.name != alternate.name:
            yield other, shared[0]


def warnings(character: Character) -> Iterator[str]:
    for each in (
        feature for feature in character.features if feature.replaces and not feature.waived
    ):
        for other, trait in rivals(character, each):
            yield f"{other.title} and {each.title} both replace {trait}, so they do not combine."
