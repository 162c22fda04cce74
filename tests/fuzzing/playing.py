"""What must hold of any input: a clear refusal, or a character that can be played."""

import re
from contextlib import contextmanager

from builders import read_sheet
from fuzzing.junk import some
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building import levelling
from gambeson_rules.catalog.filling import filled_in
from gambeson_rules.character.editing import applied
from gambeson_rules.character.file_format import decode, encode
from gambeson_rules.character.level_order import history
from gambeson_rules.dice.faces import RandomFaces
from gambeson_rules.errors import RulesError
from gambeson_rules.game.planning import roll_plan, roll_questions
from gambeson_rules.game.playing import switched, time_passed
from gambeson_rules.games import compute, game_named
from gambeson_rules.magic import casting, preparing
from gambeson_rules.magic.spellbook import spellbook
from gambeson_rules.reports.cards import card_for
from gambeson_rules.reports.comparing import differences
from gambeson_rules.reports.paper.markdown import markdown_of
from gambeson_rules.reports.paper.outlining import outline_of
from gambeson_rules.rolls.accounts import log_rows
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.resolve import resolve

_UNCLEAR = re.compile(r"Input should|Value error|codec|invalid literal|object at 0x|unpack|^$")


@contextmanager
def clear_errors():
    """Passes over a refusal, unless it is in pydantic's or Python's words."""
    try:
        yield
    except RulesError as error:
        assert not _UNCLEAR.search(error.cause), error.cause


def _changes(chance, sheet, game, catalog):
    """What a player can do to it, each as a function since the rules may refuse."""
    character = sheet.character
    for rest in (None, *game.rests):
        yield lambda rest=rest: time_passed(game, sheet, rest, catalog)
    yield lambda: levelling.level_added(game, sheet.hero)
    if len(history(character)) > 1:
        yield lambda: levelling.level_removed(game, sheet.hero)
    for path, _ in some(chance, character.reached_entries()):
        if "variants" not in path:
            yield lambda path=path: switched(game, sheet, path, catalog)
    for saved in character.spell_lists[:1]:
        yield lambda saved=saved: preparing.prepare_list(character, saved.name)
    for path, spell, _ in some(chance, spellbook(sheet, catalog, "", False), 2):
        with clear_errors():
            card_for(sheet, spell, path)
        way = chance.choice(casting.ways(sheet, spell))
        yield lambda path=path, spell=spell, way=way: casting.cast(sheet, path, spell, way)
        for shelf in preparing.shelves_for(sheet, spell)[:1]:
            yield lambda spell=spell, shelf=shelf: preparing.prepare(sheet, spell, (), shelf)


def _look_at(chance, sheet, game, catalog):
    """What the pages read off a sheet. None of it has any way to show a refusal."""
    assert all(each.text for each in (*game.advancement.budgets(sheet), *preparing.shelves(sheet)))
    assert sheet.at_hand is not None and list(game.commands(sheet)) is not None
    for taken in some(chance, history(sheet.character), 2):
        assert levelling.level_text(sheet.character, taken)
        assert list(levelling.level_fields(game, sheet.hero, catalog, taken))
    for name in (
        *some(chance, sheet.rollable, 2),
        *(s.name for s in some(chance, sheet.at_hand)),
    ):
        roll_questions(game, sheet, sheet.rollable[name])
        with clear_errors():
            plan = roll_plan(game, sheet, name, RollRequest(full=True, against=12))
            log_rows(resolve(plan, RandomFaces(chance.random)))


def play(chance, sheet):
    """Whatever opens can be shown, played, exported, saved and opened again."""
    game = game_named(sheet.character.game)
    catalog = catalog_for(game.key)
    for each in (sheet, *sheet.companions[:2]):
        _look_at(chance, each, game, catalog)
    markdown_of(outline := outline_of(sheet)).encode()
    if chance.random() < 0.1:
        from gambeson_ui.paper.pdf import pdf_of

        with clear_errors():
            assert pdf_of(outline, "a4")
    assert read_sheet(encode(sheet.character)).character == sheet.character
    for make in _changes(chance, sheet, game, catalog):
        after = None
        with clear_errors():
            after = compute(filled_in(applied(sheet.character, make()), catalog, sheet.character))
        if after:
            differences(sheet, after)
            assert decode(encode(after.character)) == after.character
