"""`gambeson roll`"""

from argparse import Namespace

from gambeson_app.cli.dice_source import dice_source
from gambeson_app.cli.output import print_json, print_table, printable
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.printing import show_roll
from gambeson_rules.dice.roller import roll

_BAR = 40
_TOO_FAINT = 0.00005


def run(arguments: Namespace) -> int:
    expression = parse_dice(" ".join(arguments.expression))
    if arguments.odds:
        _print_odds(expression, arguments.json)
        return 0
    with dice_source(arguments.dice) as faces:
        result = roll(expression, faces)
    if arguments.json:
        pools = [
            {"dice": str(pool.dice), "faces": pool.faces, "fates": pool.fates}
            for pool in result.pools
        ]
        print_json({"expression": str(expression), "total": result.total, "pools": pools})
    else:
        print(printable(f"{show_roll(result)} = {result.total}"))
    return 0


def _print_odds(expression: Expression, as_json: bool) -> None:
    from gambeson_rules.dice.odds import odds

    distribution = odds(expression)
    chances = dict(distribution)
    if as_json:
        print_json({"mean": distribution.mean, "distribution": chances})
        return
    print(printable(f"{expression}: mean {distribution.mean:,.2f}"))
    rows, at_least, tallest = [("Total", "Chance", "At least", "")], 1.0, max(chances.values())
    for total, chance in chances.items():
        if chance >= _TOO_FAINT * tallest:
            bar = "#" * round(_BAR * chance / tallest)
            rows.append((str(total), f"{chance:.2%}", f"{max(at_least, 0):.2%}", bar))
        at_least -= chance
    print_table(rows, ">>><")
    if left_out := len(chances) - len(rows) + 1:
        print(f"  {left_out:,} very unlikely totals are left out; --json has them.")
