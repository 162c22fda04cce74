"""Dice and rolls in words."""

from functools import lru_cache

from gambeson_rules.dice.algebra import joined, split
from gambeson_rules.dice.expression import (
    PRECEDENCE,
    TIGHTEST,
    Call,
    Chain,
    Dice,
    Expression,
    Labeled,
    Negative,
    Number,
    Operator,
)
from gambeson_rules.dice.formula import walk
from gambeson_rules.dice.parser import parse
from gambeson_rules.dice.roller import Pool, Roll
from gambeson_rules.text import in_a_list

_MOST_FACES_NAMED = 3
_SIGNS = {"*": "×", "/": "÷"}
_RANKED = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_SELECTING = {
    "ro": "rerolling {}",
    "rr": "rerolling {} until there are none",
    "rs": "rerolling one die among {}",
    "!": "adding a die for {}",
}


def show_faces(pool: Pool) -> str:
    """Such as "6, 1 dropped, 1 as 2"."""
    words = []
    for position, face in enumerate(pool.faces):
        worth = pool.worth(position)
        word = str(face) if worth in (face, None) else f"{face} as {worth}"
        words.append(f"{word} {pool.fates[position]}" if position in pool.fates else word)
    return ", ".join(words)


def show_roll(roll: Roll) -> str:
    """The expression with each pool's faces, such as "2d6 (5, 2) + 3"."""
    return _spoken(roll.expression, [f" ({show_faces(pool)})" for pool in roll.pools], " ")


@lru_cache(maxsize=2_048)
def dice_in_words(dice: Expression | str | int, kind: str = "") -> str:
    """Such as "2d6+4 fire, rerolling 1s and 2s". `kind` is that of the unlabelled part."""
    node = parse(str(dice)) if isinstance(dice, str | int) else dice
    match node:
        case Call("max" | "min" as function, (rolled, Number(limit))):
            bound = "at least" if function == "max" else "at most"
            return f"{dice_in_words(rolled, kind)}, {bound} {limit}"
    fixed, terms = split(node)
    labelled = [each for each in terms if isinstance(each, Labeled)]
    if not labelled:
        parts = [f"{_spoken(node)} {kind}".strip()]
    else:
        rest = joined(fixed, [each for each in terms if not isinstance(each, Labeled)])
        parts = [f"{_spoken(rest)} {kind}".strip()] * (rest != Number(0))
        parts += map(_spoken, labelled)
    return ", ".join(filter(None, (" + ".join(parts), manner_of(node))))


def bare_dice(node: Expression) -> str:
    """Such as "2d6 fire", for where there is no room to say how they are rolled."""
    return _spoken(node)


def manner_of(*nodes: Expression) -> str:
    """How they are rolled, such as "rerolling 1s and 2s"; empty for plain dice."""
    pools = [each for node in nodes for each in walk(node) if isinstance(each, Dice)]
    notes = (
        _operator_words(operator, pool.sides) + f" on the {_bare(pool)}" * (len(pools) > 1)
        for pool in reversed(pools)
        for operator in pool.operators
    )
    return ", ".join(dict.fromkeys(notes))


def _bare(pool: Dice) -> str:
    return f"{pool.count}d{pool.sides}"


def _spoken(node: Expression, notes: list[str] | None = None, space: str = "") -> str:
    """Leaves out each pool's operators. One of the `notes` follows each pool."""
    after = iter(notes or ())

    def speak(node: Expression, binding: int = 0) -> str:
        match node:
            case Dice():
                return _bare(node) + next(after, "")
            case Chain(first, rest):
                precedence = PRECEDENCE[rest[0][0]]
                text = speak(first, precedence)
                for symbol, operand in rest:
                    sign = f" {_SIGNS[symbol]} " if symbol in _SIGNS else space + symbol + space
                    text += sign + speak(operand, precedence + 1)
                return f"({text})" if precedence < binding else text
            case Negative(operand):
                return f"-{speak(operand, TIGHTEST)}"
            case Call(function, arguments):
                which = "highest" if function == "max" else "lowest"
                text = f"the {which} of {in_a_list([speak(each) for each in arguments])}"
                return f"({text})" if binding else text
            case Labeled(operand, label):
                return f"{speak(operand, binding)} {label}"
        return str(node)

    return speak(node)


def _operator_words(operator: Operator, sides: int) -> str:
    name, number, _ = operator
    if name in _RANKED:
        return _RANKED[name] + f" {number}" * (number != 1)
    if name == "el":
        return f"adding up to {number} more for {sides}s"
    if name not in _SELECTING:
        return f"each die at {'least' if name == 'mi' else 'most'} {number}"
    return _SELECTING[name].format(_faces_selected(operator, sides))


def _faces_selected(operator: Operator, sides: int) -> str:
    number = operator.number
    if operator.comparison == "=":
        return f"{number}s"
    if operator.selects(number - 1):
        faces = range(1, min(sides + 1, number + operator.selects(number)))
    else:
        faces = range(max(1, number + (not operator.selects(number))), sides + 1)
    if len(faces) > _MOST_FACES_NAMED:
        return f"{faces[0]}s to {faces[-1]}s"
    return in_a_list([f"{face}s" for face in faces]) or "nothing"
