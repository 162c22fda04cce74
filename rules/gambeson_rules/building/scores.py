"""Ways to come by ability scores."""

from collections.abc import Sequence

from gambeson_rules.catalog.details import Start
from gambeson_rules.character.editing import Change
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.game import Game

STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
"""It costs exactly each game's usual points."""
_DICE = "4d6kh3"


def _placed(game: Game, start: Start, scores: Sequence[int], method: str) -> Change:
    """The best go where the class wants them; with no class, they stay in order."""
    scores = sorted(scores, reverse=True) if start.abilities else scores
    placed = dict(zip(start.abilities or game.abilities, scores, strict=True))
    return Change("Set the scores", {("abilities",): placed, ("choices", "scores"): method})


def standard_array(game: Game, start: Start, method: str = "array") -> Change:
    return _placed(game, start, STANDARD_ARRAY, method)


def rolled(game: Game, start: Start, faces: Faces) -> tuple[Change, list[Roll]]:
    rolls = [roll(parse_dice(_DICE), faces) for _ in game.abilities]
    return _placed(game, start, [each.total for each in rolls], "rolled"), rolls
