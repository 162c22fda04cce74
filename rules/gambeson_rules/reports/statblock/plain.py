"""A block in the sheet's own words, for a game that has no usual layout."""

from collections.abc import Iterable

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.reports.statblock import lists
from gambeson_rules.reports.statblock.lists import Lines, line, listable


def lines(sheet: Sheet) -> Lines:
    def figures(stats: Iterable[Stat]) -> list[str]:
        return [f"{stat.label} {sheet.text_of(stat)}" for stat in stats]

    yield from (sheet.character.title, sheet.summary, "")
    yield f"Hit points {lists.hit_points(sheet)}" if sheet.max_hp else None
    yield ", ".join(figures(sheet.group("defense", "header")))
    yield line("Abilities:", figures(sheet.stats[name] for name in sheet.hero.book.abilities))
    yield line("Attacks:", (_attack(sheet, each) for each in sheet.at_hand), "; ")
    yield from (line(f"{title}:", figures(stats)) for title, stats in sheet.sections.items())
    picks = (*lists.feats(sheet), *lists.traits(sheet), *lists.class_options(sheet))
    yield line("Features:", [*picks, *lists.qualities(sheet)])
    spells = (e for each in lists.repertoires(sheet) for own in each.by_level.values() for e in own)
    yield line("Spells:", (listable(each.title) for each in spells))
    yield line("Gear:", lists.gear(sheet))
    yield line("Active:", lists.running(sheet))


def _attack(sheet: Sheet, strike: Strike) -> str:
    bonus = "" if strike.is_unerring else strike.attack_stat.text
    about = sheet.worded(", ".join((strike.damage_stat.text, *strike.details)))
    return f"{strike.label} {bonus} ({about})"
