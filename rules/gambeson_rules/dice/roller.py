"""Rolling a bound expression. Every die stays in the result, dropped or not."""

from typing import NamedTuple

from gambeson_rules.dice.expression import (
    ARITHMETIC,
    MAX_DICE,
    Call,
    Chain,
    Dice,
    Expression,
    Labeled,
    Negative,
    Number,
    Operator,
    division_by_zero,
    in_range,
    too_many_dice,
)
from gambeson_rules.dice.faces import Faces


class Pool:
    """The dice of one `NdM`, in the order in which they were rolled."""

    __slots__ = ("dice", "faces", "fates", "kept")

    def __init__(self, dice: Dice, faces: list[int]) -> None:
        self.dice = dice
        self.faces = faces
        self.fates: dict[int, str] = {}
        """A die's position leads to "dropped", "rerolled" or "exploded"."""
        self.kept: dict[int, int] | None = None
        """By position, what each kept die is worth; None while every face counts as it shows."""

    def worth(self, position: int) -> int | None:
        return self.faces[position] if self.kept is None else self.kept.get(position)


class Roll(NamedTuple):
    expression: Expression
    total: int
    pools: list[Pool]


def roll(expression: Expression, faces: Faces) -> Roll:
    roller = _Roller(faces)
    return Roll(expression, roller.total(expression), roller.pools)


class _Roller:
    __slots__ = ("faces", "pools", "rolled")

    def __init__(self, faces: Faces) -> None:
        self.faces = faces
        self.pools: list[Pool] = []
        self.rolled = 0

    def total(self, node: Expression) -> int:
        # isinstance, since `match` makes a roll half as slow again
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Dice):
            return self.pool_total(node)
        if isinstance(node, Chain):
            total = self.total(node.first)
            for symbol, operand in node.rest:
                other = self.total(operand)
                if not other and symbol == "/":
                    raise division_by_zero()
                total = in_range(ARITHMETIC[symbol](total, other))
            return total
        if isinstance(node, Labeled):
            return self.total(node.operand)
        if isinstance(node, Negative):
            return -self.total(node.operand)
        if isinstance(node, Call):
            totals = [self.total(argument) for argument in node.arguments]
            return min(totals) if node.function == "min" else max(totals)
        raise TypeError(f"{node} has not been bound")

    def draw(self, count: int, sides: int) -> list[int]:
        self.rolled += count
        if self.rolled > MAX_DICE:
            raise too_many_dice()
        return self.faces.draw(count, sides)

    def pool_total(self, dice: Dice) -> int:
        pool = Pool(dice, self.draw(dice.count, dice.sides))
        self.pools.append(pool)
        if not dice.operators:
            return sum(pool.faces)
        kept = pool.kept = dict(enumerate(pool.faces))
        for operator in dice.operators:
            if operator.keeps:
                _keep(pool, kept, operator)
            elif operator.name in ("mi", "ma"):
                for position, value in kept.items():
                    kept[position] = operator.clamped(value)
            elif operator.name == "el":
                self.explode_to_limit(pool, kept, operator.number)
            else:
                self.roll_again(pool, kept, operator)
        return in_range(sum(kept.values()))

    def explode_to_limit(self, pool: Pool, kept: dict[int, int], limit: int) -> None:
        """Each top face adds a die, until `limit` have been added."""
        sides, fresh = pool.dice.sides, kept
        while chosen := [at for at, value in fresh.items() if value == sides][:limit]:
            limit -= len(chosen)
            pool.fates.update(dict.fromkeys(chosen, "exploded"))
            fresh = dict(enumerate(self.draw(len(chosen), sides), len(pool.faces)))
            pool.faces += fresh.values()
            kept.update(fresh)

    def roll_again(self, pool: Pool, kept: dict[int, int], operator: Operator) -> None:
        """Reroll or explode, a round of dice at a time."""
        fresh = kept
        while chosen := [at for at, value in fresh.items() if operator.selects(value)]:
            chosen = chosen[:1] if operator.name == "rs" else chosen
            for position in chosen:
                if operator.name == "!":
                    pool.fates[position] = "exploded"
                else:
                    pool.fates[position] = "rerolled"
                    del kept[position]
            faces = self.draw(len(chosen), pool.dice.sides)
            fresh = dict(enumerate(faces, len(pool.faces)))
            pool.faces += faces
            kept.update(fresh)
            if operator.name in ("ro", "rs"):
                break


def _keep(pool: Pool, kept: dict[int, int], operator: Operator) -> None:
    ranked = sorted(kept, key=kept.__getitem__, reverse=True)
    ranks = operator.kept(range(len(ranked)))
    for position in ranked[: ranks.start] + ranked[ranks.stop :]:
        pool.fates[position] = "dropped"
        del kept[position]
