"""From a `Sheet` to its outline. Every number is read from the sheet, and none is worked out."""

from collections.abc import Iterator
from itertools import compress

from gambeson_rules.building.journal import notes_text
from gambeson_rules.engine.explaining import explain_stat
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.game import Game
from gambeson_rules.game.targeting import without_target
from gambeson_rules.games import game_named
from gambeson_rules.reports.paper import entries
from gambeson_rules.reports.paper.outline import Boxes, Column, Figure, Outline, Passage, Row, Table
from gambeson_rules.reports.paper.typed import typed_values

_NAME_AND_FIGURE = (Column(), Column(is_figure=True))


def outline_of(sheet: Sheet, with_spell_cards: bool = False) -> Outline:
    game = game_named(sheet.character.game)
    sheet = without_target(game, sheet)
    character = sheet.character
    facts = {
        "Size": character.size.capitalize() if character.size != "medium" else "",
        "Shape": sheet.shape_text,
        "Experience": f"{character.experience:,}" if character.experience else "",
        "Alignment": character.alignment,
        "Languages": character.languages,
    }
    numbers = [
        *_sections(sheet),
        *_dying(sheet, game),
        entries.ammunition(sheet),
        _working(sheet, sheet.main_defense),
        *_conditions(sheet, game),
        _skills(sheet),
    ]
    lists = [
        *entries.features(sheet),
        entries.prepared(sheet),
        entries.spells(sheet),
        entries.gear(sheet, game),
        entries.purse(sheet),
        entries.companions(sheet),
        typed_values(sheet),
    ]
    story = [
        Passage("Background", character.background),
        Passage("Notes", character.notes),
        Passage("Journal", notes_text(character)),
    ]
    return Outline(
        name=character.title,
        summary=sheet.summary,
        facts=[Figure(label, text) for label, text in facts.items() if text.strip()],
        portrait=character.portrait,
        health=list(_health(sheet, game)),
        defenses=[Figure(stat.label, stat.text) for stat in sheet.group("defense", "header")],
        abilities=_abilities(sheet),
        attacks=_attacks(sheet),
        numbers=[table for table in numbers if table.rows],
        lists=[_without_empty_columns(table) for table in lists if table.rows],
        story=[passage for passage in story if passage.text.strip()],
        spell_cards=entries.spell_cards(sheet) if with_spell_cards else [],
    )


def _without_empty_columns(table: Table) -> Table:
    used = [any(cells) for cells in zip(*(row.cells for row in table.rows), strict=True)]
    rows = [row._replace(cells=tuple(compress(row.cells, used))) for row in table.rows]
    return table._replace(columns=tuple(compress(table.columns, used)), rows=rows)


def _health(sheet: Sheet, game: Game) -> Iterator[Figure]:
    if not sheet.max_hp:
        return
    now, state = sheet.character.hit_points, game.health.state(sheet)
    yield Figure("Hit points", sheet.max_hp.text)
    yield Figure("Current", f"{sheet.hit_points}{f' ({state})' if state else ''}", changes=True)
    yield Figure("Temporary", str(now.temporary or ""), changes=True)
    asked = (field.path for section in game.forms.sections for field in section.fields)
    if ("hit_points", "nonlethal") in asked:
        yield Figure("Nonlethal", str(now.nonlethal or ""), changes=True)


def _abilities(sheet: Sheet) -> Table:
    names = sheet.hero.book.abilities.values()
    columns = (Column(), *(Column(name, is_figure=True) for name in names))
    rows = [
        Row((title, *(stat.text for stat in stats))) for title, stats in sheet.ability_table.items()
    ]
    return Table("Abilities", columns, rows)


def _attacks(sheet: Sheet) -> Table:
    columns = (Column(), Column("Attack", True), Column("Damage", True), Column("Details"))
    rows = [
        Row(
            (
                strike.label,
                "" if strike.is_unerring else strike.attack_stat.text,
                strike.damage_stat.text,
                sheet.worded(" · ".join(strike.details)),
            )
        )
        for strike in sheet.at_hand
    ]
    return Table("Attacks", columns, rows)


def _working(sheet: Sheet, stat: Stat) -> Table:
    rows = [
        Row(("", ""), row.text) if row.tone == "aside" else Row((row.text, row.figure), row.note)
        for row in explain_stat(stat, sheet)
    ]
    return Table(f"Why {stat.label} {stat.text}", _NAME_AND_FIGURE, rows)


def _sections(sheet: Sheet) -> Iterator[Table]:
    for title, stats in sheet.sections.items():
        if stats[0].group != "skill":  # skills have a table of their own
            yield Table(title, _NAME_AND_FIGURE, [_stat_row(sheet, stat) for stat in stats])


def _dying(sheet: Sheet, game: Game) -> Iterator[Table]:
    """Where saves against death are counted, boxes to count them in."""
    if not (needed := game.health.saves_counted):
        return
    now, save = sheet.character.hit_points, sheet.stats[game.health.dying_roll]
    counts = {"Successes": now.successes, "Failures": now.failures}
    rows = [Row((name, ""), boxes=Boxes(needed, needed - n)) for name, n in counts.items()]
    yield Table(f"{save.label}s", _NAME_AND_FIGURE, [Row((save.label, save.text)), *rows])


def _stat_row(sheet: Sheet, stat: Stat) -> Row:
    boxes = Boxes(stat.value, sheet.left(stat.name)) if stat.runs_out else None
    return Row((stat.label, sheet.text_of(stat)), boxes=boxes)


def _skills(sheet: Sheet) -> Table:
    trained = {stat.name for stat in sheet.listed("skill")}
    rows = [
        Row(
            (stat.label, ((stat.rule and stat.rule.ability) or "").capitalize(), stat.text),
            on=stat.name in trained,
        )
        for stat in sheet.group("skill")
    ]
    return Table("Skills", (Column(), Column(), Column(is_figure=True)), rows, "trained")


def _conditions(sheet: Sheet, game: Game) -> Iterator[Table]:
    ticked = sheet.character.conditions
    if rows := [
        Row((text,), on=ticked.get(name, False)) for name, text in game.conditions.own.items()
    ]:
        yield Table("Your conditions", (Column(),), rows)
