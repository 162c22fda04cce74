"""One parser for dice, formulas and conditions."""

import re
from functools import lru_cache
from typing import Any

from gambeson_rules.dice.expression import (
    MAX_DICE,
    MAX_SIDES,
    PRECEDENCE,
    Call,
    Chain,
    Dice,
    Expression,
    Labeled,
    Name,
    Negative,
    Number,
    Operator,
    in_range,
    too_many_dice,
)
from gambeson_rules.errors import RulesError
from gambeson_rules.text import plain_signs, quoted, unknown

MAX_LENGTH = 1_000
MAX_DEPTH = 50
FUNCTIONS = {"min": None, "max": None, "floor": 1, "ceil": 1, "if": 3}
"""Each function, and how many arguments it takes where that is fixed."""


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{pattern})", re.IGNORECASE)


_SIDES = r"\s*d\s*(\d+|%)"
_DIE = _token(_SIDES)
_OPERAND = _token(rf"([+-][\s+-]*)?(\d+)?(?:{_SIDES})?")
"""Signs, a number and a die, any of which may be missing. Most operands are no more than that."""
_NAME = _token(r"([^\W\d][\w.]*)")
_NOT = _token(r"not\b")
_OPERATOR = _token(r"(kh|kl|dh|dl|mi|ma|ro|rr|rs|el|k|e|!(?!!))\s*([<>]=?|=)?\s*(\d+)?")
_INFIX = _token(r"([-+*/x]|[<>!=]=|[<>=]|and\b|or\b)")
_LABEL = _token(r"\[([^\[\]]*)\]")
_OPEN, _CLOSE, _COMMA, _END = map(_token, (r"\(", r"\)", ",", r"\Z"))
_ALIASES = {"k": "kh", "e": "!", "x": "*", "==": "="}


@lru_cache(maxsize=32_768)
def parse(text: str) -> Expression:
    """The tree of `text`. Its names are not looked up here: see `formula.bind`."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"an expression is longer than the limit of {MAX_LENGTH:,} characters")
    parser = _Parser(plain_signs(text))
    tree = parser.expression()
    parser.expect(_END, "an operator such as + or -")
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.depth = 0
        self.dice = 0
        self.symbol, self.precedence, self.after_symbol = "", 0, 0

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        match = token.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def expect(self, token: re.Pattern[str], wanted: str) -> re.Match[str]:
        if match := self.take(token):
            return match
        rest = self.text[self.position :].strip()
        if re.match(r"\.\d", rest):
            raise RulesError("only whole numbers work here: write 1.5 times x as 3 * x / 2")
        if rest.lower() == "d":
            wanted, rest = "the die's number of sides", ""
        place = f"at {quoted(rest)}" if rest else "at the end"
        raise RulesError(f"{quoted(self.text.strip())} needs {wanted} {place}")

    def expression(self, binding: int = 0) -> Expression:
        """Precedence climbing: takes only operators that bind tighter than `binding`."""
        tree = self.operand()
        while (precedence := self.precedence) > binding:
            rest = []
            while self.precedence == precedence:
                symbol, self.position = self.symbol, self.after_symbol
                rest.append((symbol, self.expression(precedence)))
            tree = Chain(tree, tuple(rest))
        return tree

    def look_ahead(self) -> None:
        """Reads the operator after an operand, if any, without moving past it."""
        self.precedence = 0
        if match := _INFIX.match(self.text, self.position):
            self.symbol = _ALIASES.get(symbol := match[1].lower(), symbol)
            self.precedence, self.after_symbol = PRECEDENCE[self.symbol], match.end()

    def nested(self, binding: int = 0) -> Expression:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise RulesError(f"brackets go deeper than the limit of {MAX_DEPTH} levels")
        tree = self.expression(binding)
        self.depth -= 1
        return tree

    def operand(self) -> Expression:
        signs, digits, size = self.expect(_OPERAND, "a number or dice").groups()
        tree: Expression
        if digits or size:
            count = in_range(int(digits or 1))
            tree = self.pool(count, size) if size else Number(count)
        else:
            tree = self.atom()
            if die := self.take(_DIE):
                tree = self.pool(tree.value if isinstance(tree, Number) else tree, die[1])
        if label := self.take(_LABEL):
            tree = Labeled(tree, label[1].strip())
        self.look_ahead()
        return Negative(tree) if signs and signs.count("-") % 2 else tree

    def atom(self) -> Expression:
        if self.take(_OPEN):
            tree = self.nested()
            self.expect(_CLOSE, "a closing bracket")
            return tree
        if self.take(_NOT):
            return Call("not", (self.nested(PRECEDENCE["and"]),))
        name = self.expect(_NAME, "a number or dice")[1].casefold()
        return self.call(name) if self.take(_OPEN) else Name(name)

    def call(self, function: str) -> Call:
        if function not in FUNCTIONS:
            raise unknown("function", function, FUNCTIONS)
        arguments = [self.nested()]
        while self.take(_COMMA):
            arguments.append(self.nested())
        self.expect(_CLOSE, "a closing bracket")
        if FUNCTIONS[function] not in (None, len(arguments)):
            raise RulesError(f"{function} takes {FUNCTIONS[function]}, not {len(arguments)} values")
        return Call(function, tuple(arguments))

    def pool(self, count: int | Expression, size: str) -> Dice:
        sides = 100 if size == "%" else int(size)
        if sides == 0:
            raise RulesError("a die needs at least one side")
        if sides > MAX_SIDES:
            raise RulesError(f"a die has more than the limit of {MAX_SIDES:,} sides")
        operators = []
        while match := self.take(_OPERATOR):
            operators.append(_operator(match, sides))
        if not isinstance(count, int):
            return Dice(0, sides, tuple(operators), count_formula=count)
        self.dice += count
        if self.dice > MAX_DICE:
            raise too_many_dice()
        return Dice(count, sides, tuple(operators))


def _operator(match: re.Match[str], sides: int) -> Operator:
    word, comparison, number = match.groups()
    name: Any = _ALIASES.get(word.lower(), word.lower())
    if comparison and name not in ("!", "ro", "rr", "rs"):
        raise RulesError(f"{word} takes a plain number, without {comparison}")
    if number is None and (comparison or name in ("mi", "ma", "el")):
        raise RulesError(f"{quoted(match[0].strip())} needs a number after it")
    default = sides if name == "!" else 1
    operator = Operator(name, in_range(int(number or default)), comparison or "=")
    if name in ("!", "rr") and operator.selects(1) and operator.selects(sides):
        action = "explodes" if name == "!" else "is rerolled"
        raise RulesError(f"every face of the d{sides} {action}, so the roll would never end")
    return operator
