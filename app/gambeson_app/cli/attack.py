"""`gambeson attack`"""

from argparse import Namespace

from gambeson_app.cli.dice_source import dice_source
from gambeson_app.cli.output import print_json, print_rows, printable
from gambeson_app.reading import open_sheet
from gambeson_rules.character.editing import validated
from gambeson_rules.character.file_format import placed
from gambeson_rules.errors import RulesError
from gambeson_rules.games import game_named
from gambeson_rules.play.plan import Plan
from gambeson_rules.play.report import account
from gambeson_rules.play.request import RollRequest
from gambeson_rules.play.resolve import resolve


def run(arguments: Namespace) -> int:
    sheet, _ = open_sheet(arguments.file)
    strike = sheet.strike(" ".join(arguments.weapon))
    asked = {name: getattr(arguments, name) for name in ("against", "distance", "full")}
    try:
        request = validated(RollRequest, asked)
    except RulesError as error:
        raise placed(error, asked) from None
    plan = game_named(sheet.character.game).plan(sheet, strike.name, request)
    if arguments.odds:
        _print_odds(plan, arguments.json)
        return 0
    with dice_source(arguments.dice) as faces:
        result = resolve(plan, faces)
    if not arguments.json:
        print_rows(account(result), indent="")
        return 0
    attacks = [
        {
            "natural": throw.natural,
            "total": throw.total,
            "hit": throw.outcome.success,
            "critical": throw.outcome.critical,
            "damage": throw.damage,
            "verdict": throw.outcome.verdict,
        }
        for throw in result.throws
    ]
    print_json({"attacks": attacks})
    return 0


def _print_odds(plan: Plan, as_json: bool) -> None:
    from gambeson_rules.play.chances import chances

    odds = chances(plan)
    if as_json:
        print_json(odds._asdict())
    else:
        print(printable(f"{plan.title} against {plan.against}"))
        print(f"  Chance to hit    {odds.hit:.1%}\n  Expected damage  {odds.mean:,.2f}")
