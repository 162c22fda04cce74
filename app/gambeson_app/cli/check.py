"""`gambeson check`"""

from argparse import Namespace

from gambeson_app.cli.output import print_json
from gambeson_app.cli.rolling import rolled
from gambeson_app.storage.reading import open_sheet
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.text import pick


def run(arguments: Namespace) -> int:
    sheet, _ = open_sheet(arguments.file)
    named = _by_any_name(sheet)
    stat = named[pick("roll", " ".join(arguments.stat), named)]
    if result := rolled(sheet, stat, arguments):
        (throw,) = result.throws
        print_json(
            {"natural": throw.natural, "total": throw.total, "success": throw.outcome.success}
        )
    return 0


def _by_any_name(sheet: Sheet) -> dict[str, Stat]:
    """ "climb" will do for skill.climb, but "dex" could be either a save or a check."""
    stats = [each for each in sheet.rollable.values() if isinstance(each, Stat)]
    distinct = (stat for stat in stats if stat.group != "ability")
    short = {stat.name.rpartition(".")[2]: stat for stat in distinct}
    return short | {name: stat for stat in stats for name in (stat.name, stat.label)}
