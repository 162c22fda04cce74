"""Formulas as a player might say them: "half my level, at most 5"."""

import re

_SHARES = {"half": "{} / 2", "a third": "{} / 3", "a quarter": "{} / 4", "twice": "2 * {}"}
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}
_NAMES = {
    "caster level": "caster_level",
    "class level": "class_level",
    "character level": "level",
    "base attack bonus": "bab",
    "base attack": "bab",
    "proficiency bonus": "proficiency",
}
_BOUNDS = {"at most": "min", "max": "min", "maximum": "min", "up to": "min"}
_BOUNDS |= {"at least": "max", "min": "max", "minimum": "max"}
_ABILITY = r"\b(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
_DICE_A_LEVEL = (
    r"1?d(\d+) ?(?:per|a|/|for each) ?(?:(\d+) )?(?:caster )?levels?"
    r"(?:[,( ]+(?:max\.?|maximum|at most|up to|to) (\d+)d\1\)?)?"
)


def from_words(text: str) -> str:
    """Words that are not known are left as they are, so that the parser can name them."""
    text = re.sub(r"\b(?:my|your|its|of)\b|,? ?\(?rounded down\)?", " ", text.lower())
    text = " ".join(text.split())
    if scaled := re.fullmatch(_DICE_A_LEVEL, text):
        sides, step, most = scaled.groups()
        count = f"caster_level / {step}" if step else "caster_level"
        return (f"min({most}, {count})" if most else f"({count})") + f"d{sides}"
    text = re.sub(rf"{_ABILITY} score\b", r"\1_score", text)
    text = re.sub(rf"{_ABILITY}(?: modifier| mod| bonus)?\b", r"\1", text)
    for words, meant in (_NAMES | _SIGNS).items():
        text = re.sub(rf"\b{words}\b", meant, text)
    for words, shape in _SHARES.items():
        text = re.sub(rf"\b{words} ([a-z_.]+)", shape.format(r"\1"), text)
    text, *bounds = re.split(rf"(?:[,;( ]|\band\b|\bbut\b)+({'|'.join(_BOUNDS)}) (?!\()", text)
    for words, bound in zip(bounds[::2], bounds[1::2], strict=True):
        text = f"{_BOUNDS[words]}({text}, {bound.removesuffix(')')})"
    return text
