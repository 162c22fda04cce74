"""`gambeson sheet`"""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from gambeson_app.cli.output import print_json, print_rows, print_table, printable
from gambeson_app.storage.reading import open_sheet
from gambeson_rules.character.character import Character
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.dice.algebra import joined
from gambeson_rules.engine.explaining import explain_stat
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.tally import Amount, Line
from gambeson_rules.game.targeting import without_target
from gambeson_rules.games import game_named


def run(arguments: Namespace) -> int:
    sheet, _ = open_sheet(arguments.file)
    sheet = without_target(game_named(sheet.character.game), sheet)
    if arguments.json:
        print_json(_content(sheet))
    else:
        _print_sheet(sheet, arguments.why)
    return 0


def _content(sheet: Sheet) -> dict[str, Any]:
    stats = {
        name: {
            "label": stat.label,
            "value": stat.value,
            "lines": list(map(_line, stat.tally.lines())),
        }
        for name, stat in sheet.stats.items()
    }
    weapons = [
        {
            "name": strike.label,
            "bonuses": strike.bonuses,
            "damage": str(strike.damage_roll),
            "details": strike.details,
        }
        for strike in sheet.strikes
    ]
    return {
        "name": sheet.character.name,
        "game": sheet.character.game,
        "race": sheet.character.race,
        "classes": [{"name": each.name, "level": each.level} for each in sheet.character.classes],
        "coins": sheet.character.coins,
        "entries": list(_entries(sheet.character)),
        "hit_points": sheet.hit_points,
        "stats": stats,
        "weapons": weapons,
        "warnings": _notes(sheet),
        "companions": list(map(_content, sheet.companions)),
    }


def _entries(character: Character) -> Iterator[dict[str, str]]:
    for _, entry in character.reached_entries():
        if isinstance(entry, Item):
            kind = entry.kind
        elif isinstance(entry, Feature):
            kind = "spell" if entry.is_spell else entry.category or "feature"
        else:
            continue
        yield {"name": entry.title, "kind": kind, "summary": entry.summary, "text": entry.notes}


def _notes(sheet: Sheet) -> list[str]:
    unsettled = [f"{each.subject} is not settled yet: the window asks." for each in sheet.questions]
    return [
        *sheet.warnings,
        *unsettled,
        *(f"Corrected from the catalog: {each}" for each in sheet.news),
    ]


def _line(line: Line) -> dict[str, Any]:
    content = {
        "source": line.source,
        "offered": _number(line.offered),
        "counted": _number(line.counted),
    }
    dice = str(joined(0, line.dice)) if line.dice else ""
    extras = {"type": line.type, "reason": line.reason, "dice": dice, "reading": line.reading}
    return content | {name: text for name, text in extras.items() if text}


def _number(amount: Amount) -> int | float:
    return int(amount) if amount == int(amount) else float(amount)


def _print_sheet(sheet: Sheet, why: bool) -> None:
    temporary = sheet.character.hit_points.temporary
    print(printable(sheet.character.title), printable(sheet.summary.replace(" · ", ", ")), sep="\n")
    print()
    if sheet.max_hp:
        more = f", and {temporary} temporary" if temporary else ""
        print(f"Hit points {sheet.hit_points} of {sheet.max_hp.text}{more}")
    print("   ".join(f"{stat.label} {stat.text}" for stat in sheet.group("defense", "header")))
    if conditions := [name for name, on in sheet.character.conditions.items() if on]:
        print(f"Conditions: {', '.join(conditions)}")
    if sheet.strikes:
        print("\nAttacks")
        rows = [
            (
                each.label,
                each.attack_stat.text,
                each.damage_stat.text,
                sheet.worded(", ".join(each.details)),
            )
            for each in sheet.strikes
        ]
        print_table(rows, "<<<<")
    print("\nAbilities")
    abilities = [
        (row, *(stat.text for stat in stats)) for row, stats in sheet.ability_table.items()
    ]
    names = [name.capitalize() for name in sheet.hero.book.abilities]
    print_table([("", *names), *abilities], "<" + ">" * len(names))
    for title, stats in sheet.sections.items():
        print(f"\n{title}")
        print_table([(stat.label, sheet.text_of(stat)) for stat in stats], "<>")
    attacks = [stat for each in sheet.strikes for stat in (each.attack_stat, each.damage_stat)]
    for stat in [*sheet.stats.values(), *attacks] if why else [sheet.main_defense]:
        _print_why(stat, sheet)
    for warning in _notes(sheet):
        print("\n" + printable(f"Note: {warning}"))
    for companion in sheet.companions:
        print("\nCompanion")
        _print_sheet(companion, why)


def _print_why(stat: Stat, sheet: Sheet) -> None:
    print("\n" + printable(f"Why {stat.label} {stat.text}"))
    print_rows(explain_stat(stat, sheet), indent="")
