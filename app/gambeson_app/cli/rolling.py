"""What `attack` and `check` share: getting a plan, then rolling it or giving its odds."""

import sys
from argparse import Namespace
from typing import Any

from gambeson_app.cli.dice_source import dice_source
from gambeson_app.cli.output import print_json, print_rows, printable
from gambeson_rules.character.editing import edited
from gambeson_rules.character.file_format import placed
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game.planning import roll_plan, roll_questions
from gambeson_rules.games import game_named
from gambeson_rules.rolls import target_rules
from gambeson_rules.rolls.accounts import account
from gambeson_rules.rolls.plan import Plan
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.resolve import Result, resolve
from gambeson_rules.text import key, pick

_OF_THE_TARGET = (
    target_rules.REDUCTION._replace(kind="number"),
    target_rules.MISS_CHANCE,
    target_rules.HIT_POINTS,
)
"""The command line takes these in every game, whatever the game's window asks."""


def _planned(
    sheet: Sheet, subject: Strike | Stat, arguments: Namespace
) -> tuple[Plan, RollRequest]:
    game = game_named(sheet.character.game)
    conditions = [each for each in arguments.settings if key(each) in game.conditions.all]
    if conditions:
        ticked = sheet.character.conditions | dict.fromkeys(map(key, conditions), True)
        sheet = game.compute(edited(sheet.character, ("conditions",), ticked))
    for question in sheet.questions:
        print(
            printable(f"gambeson: {question.subject} is not settled, and counts as nothing"),
            file=sys.stderr,
        )
    of_the_target = (*game.targets.protections, *game.targets.against_spells, *_OF_THE_TARGET)
    asked = [each._replace(path=("foe", *each.path)) for each in of_the_target]
    asked = [*asked * isinstance(subject, Strike), *roll_questions(game, sheet, subject)]
    fields = {str(field.path[-1]): field for field in asked}
    answers: dict[Path, Any] = {
        (name,): getattr(arguments, name)
        for name in ("against", "distance", "full")
        if name in arguments
    }
    request = RollRequest(passes_no_reduction=True)
    try:
        for setting in (each for each in arguments.settings if each not in conditions):
            name, _, value = setting.partition("=")
            field = fields[pick("--with name", name, fields)]
            answers[field.path] = field.read(value or "true")
        for path, answer in answers.items():
            request = edited(request, path, answer)
    except RulesError as error:
        raise placed(error, request) from None
    return roll_plan(game, sheet, subject.name, request), request


def rolled(sheet: Sheet, subject: Strike | Stat, arguments: Namespace) -> Result | None:
    """Returns the result if it is wanted as JSON. Odds and plain text are printed here."""
    plan, request = _planned(sheet, subject, arguments)
    if arguments.odds:
        _print_odds(plan, request.foe.hit_points, arguments.json)
        return None
    with dice_source(arguments.dice) as faces:
        result = resolve(plan, faces)
    if arguments.json:
        return result
    print_rows(account(result), indent="")
    return None


def _print_odds(plan: Plan, hit_points: int | None, as_json: bool) -> None:
    from gambeson_rules.odds.chances import chances

    if not plan.against and plan.swings[0].sides:
        raise RulesError("odds need something to roll against: give --against")
    odds = chances(plan, hit_points)
    if as_json:
        known = odds._asdict().items()
        print_json({name: each for name, each in known if isinstance(each, float)})
        return
    print(printable(" against ".join(filter(None, (plan.title, plan.against)))))
    if odds.is_aimed:
        print(f"  Chance to succeed  {odds.hit:.1%}")
    if odds.overcomes is not None:
        print(f"  Passes resistance  {odds.overcomes:.1%}")
    if odds.fails_save is not None:
        print(f"  It fails its save  {odds.fails_save:.1%}")
    if odds.mean:
        print(f"  Expected damage    {odds.mean:,.2f}" + ", before any save" * plan.awaits_a_save)
    if odds.drops is not None:
        print(f"  Chance to drop it  {odds.drops:.1%}")
