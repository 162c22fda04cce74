"""Files hold feet and pounds. A metric table sees 1.5 m for 5 ft and half a kilogram a pound."""

import re
from fractions import Fraction

METRIC = {"ft": ("m", Fraction(3, 10)), "lb": ("kg", Fraction(1, 2))}
_NUMBER = r"\d{1,15}(?:\.\d{1,9})?"


def scaled(text: str, factor: Fraction) -> str:
    """`text` with every number in it multiplied."""
    return re.sub(_NUMBER, lambda number: f"{float(Fraction(number[0]) * factor):.12g}", text)


def in_metric(text: str) -> str:
    """`text` with each measure, such as "60/120 ft", and each "(ft)" converted."""

    def measure(match: re.Match[str]) -> str:
        unit, factor = METRIC[match[2]]
        return f"{scaled(match[1], factor)} {unit}"

    text = re.sub(rf"(?<![\d.])({_NUMBER}(?:/{_NUMBER}){{0,3}}) (ft|lb)\b", measure, text)
    return re.sub(r"\((ft|lb)\)", lambda match: f"({METRIC[match[1]][0]})", text)


def from_metric(text: str, unit: str) -> str:
    """What a player typed in metres or kilograms, in `unit`. Feet are whole."""
    text = re.sub(r"(?i)\s*(m|kg)\b", "", re.sub(r"(?<=\d),(?=\d{1,2}(?![\d,]))", ".", text))
    exact = scaled(text, 1 / METRIC[unit][1])
    return re.sub(r"\d+\.\d+", lambda n: str(round(float(n[0]))), exact) if unit == "ft" else exact
