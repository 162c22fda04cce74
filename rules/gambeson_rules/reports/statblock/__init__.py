"""A sheet as a stat block, in the layout that its game declares."""

from collections.abc import Callable

from gambeson_rules.engine.block_layout import BlockLayout
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.game.targeting import without_target
from gambeson_rules.games import game_named
from gambeson_rules.reports.paper.plain import one_line
from gambeson_rules.reports.statblock import d20, fifth, plain
from gambeson_rules.reports.statblock.lists import Lines

_WRITERS: dict[BlockLayout, Callable[[Sheet], Lines]] = {
    BlockLayout.PLAIN: plain.lines,
    BlockLayout.TABLE: d20.table,
    BlockLayout.BESTIARY: d20.bestiary,
    BlockLayout.FIFTH: fifth.original,
    BlockLayout.FIFTH_REVISED: fifth.revised,
}


def stat_block_of(sheet: Sheet) -> str:

    game = game_named(sheet.character.game)
    lines = _WRITERS[game.block_layout](without_target(game, sheet))
    return "".join(f"{one_line(line)}\n" for line in lines if line is not None)
