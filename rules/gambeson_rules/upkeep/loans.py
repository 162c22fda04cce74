"""How time ends what was lent for a while."""

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.errors import Path


def older(character: Character, rounds: int) -> dict[Path, int]:
    return {
        ("features", place, "loan", "rounds_left"): max(0, each.loan.rounds_left - rounds)
        for place, each in enumerate(character.features)
        if each.loan.by
    }


def returned(character: Character) -> Change:
    """Removes the loans that have run out."""
    over = [each for each in character.features if each.loan.by and not each.loan.rounds_left]
    if not over:
        return Change("", {})
    kept = tuple(each for each in character.features if each not in over)
    return Change("", {("features",): kept}, note=". ".join(f"{e.title} ends" for e in over))
