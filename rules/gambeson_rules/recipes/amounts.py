"""An amount in plain words: a number, dice, a modifier or a share of a level, and how it grows."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from gambeson_rules.character.values import Bonus, Word
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.recipes.recipe import Recipe, pick_of
from gambeson_rules.text import plain_signs, quoted

NUMBER, DICE = "number", "dice"
_HIGHEST_LEVEL = 20
_SHARES = {
    "level": ("Your level", "class_level"),
    "half_level": ("Half your level", "class_level / 2"),
    "half_level_up": ("Half your level, rounded up", "(class_level + 1) / 2"),
    "third_level": ("A third of your level", "class_level / 3"),
    "quarter_level": ("A quarter of your level", "class_level / 4"),
    "twice_level": ("Twice your level", "2 * class_level"),
    "five_levels": ("Five times your level", "5 * class_level"),
}
_STATS = ("proficiency", "bab", "focus")
"""The numbers that stand for skill at arms, of which a game has one or none."""
_DICE = re.compile(r"([+-]?)(\d{0,3})d(\d{1,3})")


def levels_in(text: str) -> list[int]:
    """Reads text such as "7, 15". An ellipsis after two levels goes on in the same stride."""
    bare = re.sub(r"(?<=\d)(?:st|nd|rd|th)|\band\b|\.\.\.|…", " ", text.lower())
    if not re.fullmatch(r"[\s,;.]*(?:\d{1,2}\b[\s,;.]*){0,30}", bare):
        raise RulesError(f"needs levels such as 7, 15 or 3, 5, …, not {quoted(text)}")
    levels = sorted(map(int, re.findall(r"\d+", bare)))
    if text.rstrip().endswith(("...", "…")):
        if len(levels) < 2 or not (stride := levels[-1] - levels[-2]):
            raise RulesError("needs two different levels before the dots, as in 3, 5, …")
        levels += range(levels[-1] + stride, _HIGHEST_LEVEL + 1, stride)
    return levels


def _levels(text: str) -> str:
    levels_in(text)
    return text


def _dice(text: str) -> str:
    bare = "".join(plain_signs(text).lower().split())
    if not (found := _DICE.fullmatch(bare)) or not int(found[3]):
        raise RulesError(f"needs dice such as 1d6, not {quoted(text)}")
    return bare


def _as_text(value: Any) -> Any:
    """A file keeps a lone "7" as a number."""
    return str(value) if isinstance(value, int) else value


Text = Annotated[str, BeforeValidator(_as_text)]
DiceText = Annotated[Text, AfterValidator(lambda text: text.strip() and _dice(text))]
"""Dice, or nothing."""
Levels = Annotated[Text, AfterValidator(_levels)]


def levels_field(name: str, label: str, **more: Any) -> Field:
    hint = "Such as 7, 15. Dots go on in the same stride: 3, 5, … is every second level."
    return Field((name,), label, "text", placeholder="never", hint=hint, **more)


def grown(start: int, levels: str) -> str:
    """Writes a formula that begins at `start` and moves 1 further from zero at each level."""
    sign = "-" if start < 0 else "+"
    return str(start) + "".join(f" {sign} if(class_level >= {n}, 1, 0)" for n in levels_in(levels))


def _sources(game: Game) -> dict[str, tuple[str, str]]:
    """What an amount can be taken from, each with its label and its formula."""
    return {
        **{code: (f"{name} modifier", code) for code, name in game.abilities.items()},
        **{name: (game.rules[name].label, name) for name in _STATS if name in game.rules},
        **_SHARES,
    }


class Measured(Recipe):
    """A recipe that has an amount."""

    counts_levels = True

    amount: Word = NUMBER
    number: Bonus = 1
    dice: Annotated[Text, AfterValidator(_dice)] = "1d6"
    plus: Bonus = 0
    grows_at: Levels = ""

    @staticmethod
    def amount_fields(game: Game, label: str, *, with_dice: bool = True) -> Iterator[Field]:
        fixed = {NUMBER: "A number"} | ({DICE: "Dice"} if with_dice else {})
        yield pick_of("amount", label, fixed | {k: said for k, (said, _) in _sources(game).items()})
        yield Field(("number",), "Number", shown=lambda each: each.amount == NUMBER)
        yield Field(("dice",), "Dice", "text", shown=lambda each: each.amount == DICE)
        yield Field(("plus",), "Plus", shown=lambda each: each.amount != NUMBER)
        yield levels_field("grows_at", "One more at levels")

    def formula(self, game: Game) -> str:
        if self.amount == NUMBER:
            return grown(self.number, self.grows_at)
        if self.amount == DICE and (dice := _DICE.fullmatch(self.dice)):
            count = grown(int(dice[2] or 1), self.grows_at)
            rolled = f"({count})d{dice[3]}" if levels_in(self.grows_at) else f"{count}d{dice[3]}"
            return dice[1].strip("+") + rolled + (f" {self.plus:+d}" if self.plus else "")
        if self.amount not in _sources(game):
            raise RulesError(f"{game.title} has no amount {quoted(self.amount)}")
        more = grown(self.plus, self.grows_at).replace(" - ", " + ")
        return _sources(game)[self.amount][1] + ("" if more == "0" else f" + {more}")
