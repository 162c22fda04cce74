"""Hit dice as rulebooks write them: `d10`, `2d4-1`, `+d8`, `&d6`."""

import re
from typing import NamedTuple

from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import plain_signs, quoted


class HitDice(NamedTuple):
    count: int  # type: ignore[assignment]
    """The class rolls this many dice at each level."""
    sides: int
    extra: int = 0
    """The class gains or loses this many dice at level 1."""
    adjustment: int = 0
    """The class adds this many points at each level."""
    whole: bool = False
    """Whether it is written with `&`, and so adds in full beside other classes."""

    @staticmethod
    def read(text: str, path: Path) -> "HitDice":
        bare = "".join(plain_signs(text).lower().split())
        if bare == "&":
            return HitDice(0, 0, whole=True)
        pattern = r"(&?)([+-]{0,9})(&?)(?:([1-9]?)d)?([1-9]\d{0,2})([+-]\d{1,3})?"
        if not (match := re.fullmatch(pattern, bare)):
            raise RulesError(f"needs hit dice such as d8, not {quoted(text)}", path)
        before, signs, after, count, sides, adjustment = match.groups()
        extra = signs.count("+") - signs.count("-")
        return HitDice(
            int(count or 1), int(sides), extra, int(adjustment or 0), bool(before + after)
        )

    def __str__(self) -> str:
        signs = "&" * self.whole + "+" * self.extra + "-" * -self.extra
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}" if self.sides else ""
        return signs + dice + (f"{self.adjustment:+d}" if self.adjustment else "")


def unrolled_face(sides: int) -> int:
    """What a hit die counts as until it is rolled."""
    return sides // 2 + 1
