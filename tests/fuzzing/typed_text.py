"""Fuzzers of what a player types or pastes."""

import re

from builders import after, read_sheet, sheet_of
from entry_texts import ENTRY_TEXTS
from fuzzing.junk import NAMES, NUMBERS, ODD_TEXTS, jumble, well_formed
from fuzzing.playing import clear_errors, play
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building.wanted import Wanted
from gambeson_rules.character.editing import validated, value_at
from gambeson_rules.character.file_format import encode
from gambeson_rules.dice.effort import FOR_A_KEYSTROKE, limited_effort
from gambeson_rules.dice.faces import RandomFaces
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.odds import odds
from gambeson_rules.dice.printing import show_roll
from gambeson_rules.dice.roller import roll
from gambeson_rules.games import GAMES, game_named
from gambeson_rules.importers.entry_text import NOTHING_READ, read_entry
from gambeson_rules.recipes.asking import recipes_for
from gambeson_rules.recipes.blueprint import Blueprint
from gambeson_rules.recipes.making import blueprint_of, made
from gambeson_rules.recipes.recipe import Context
from gambeson_rules.reports.cards.made import made_card
from rules.importers.statblock.blocks import ALL, import_block

DICE = (
    *("d", "d6", "1d20", "4d6", "2d4", "d%", "d1", "0d6", "kh", "kl", "dh", "dl", "!", "e", "ro"),
    *("rr", "mi", "ma", "<", "<=", ">", "=", "+", "-", "*", "/", "×", "−", "(", ")", ",", "[a]"),
    *("min(", "max(", "floor(", "ceil(", "if(", " and ", " or ", "not ", " "),
)
PHRASES = (
    *("half", "my", "a third", "twice", "plus", "minus", "times", "divided by", "at most", "of"),
    *("at least", "up to", "caster level", "Strength", "score", "modifier", "per", "levels", "and"),
    *("1d6", "5d6", "rounded down", "(", ")", ",", "max", *NAMES),
)
NEEDS = (
    *("Str", "base attack", "bonus", "caster level", "Ride", "rank", "ranks", "or", "+", ",", ";"),
    *("(", ")", "Power Attack", "Wizard", "level", "AC", "size", "Craft", "hit points"),
)


def dice(chance):
    text = jumble(chance, DICE) if chance.random() < 0.5 else well_formed(chance, depth=3)
    with clear_errors():
        expression = parse_dice(text)
        assert show_roll(rolled := roll(expression, RandomFaces(chance.random)))
        with limited_effort(FOR_A_KEYSTROKE):
            chances = dict(odds(expression))
        assert abs(sum(chances.values()) - 1) < 1e-6, text
        assert rolled.total in chances or re.search("[!e]", text), text


def formulas(chance):
    game = chance.choice(list(GAMES))
    text = chance.choice(
        (jumble(chance, DICE + NAMES), jumble(chance, PHRASES, " "), well_formed(chance, NAMES))
    )
    effect = {"target": chance.choice(list(game_named(game).names.targets)), "value": 1}
    effect["mode"] = chance.choice(("add", "add", "add", "set", "rival", "cap", "floor"))
    feature = {"name": "Gift", "effects": [effect], "needs": jumble(chance, NEEDS, " ")}
    feature |= chance.choice(({}, {"spell_level": 1, "active": False}, {"active": False}))
    levels = {"level": 5, "prime": "int"}
    axe = {"kind": "weapon", "name": "Axe", "damage": "1d6"}
    holder, fields = chance.choice(
        (
            (effect, ("value", "value", "when")),
            (feature, ("duration", "uses", "heals", "temporary", "damage", "rays")),
            (levels, ("attack_bonus", "caster_level", "good_save", "hit_dice")),
            (axe, ("damage",)),
        )
    )
    holder[chance.choice(fields)] = text
    sheet = None
    with clear_errors():
        sheet = sheet_of(game, feature, axe, levels={"Adept": levels})
    if sheet:
        play(chance, sheet)


def stat_blocks(chance):
    words = re.split(r"(\d+|\w+|\n)", chance.choice(list(ALL.values())))
    others = re.split(r"(\d+|\w+|\n)", chance.choice(list(ALL.values())))
    for _ in range(chance.randint(1, 8)):
        at, start = chance.randrange(len(words)), chance.randrange(len(others))
        if chance.random() < 0.4:
            numbers = [place for place, word in enumerate(words) if word.isdecimal()] or [at]
            words[chance.choice(numbers)] = str(chance.choice((*NUMBERS, "-", "9" * 5_000)))
        else:
            put = chance.choice((others[start : start + 12], [], [chance.choice(ODD_TEXTS)]))
            words[at : at + chance.choice((0, 1, 1, 6))] = put
    imported = None
    with clear_errors():
        imported = import_block("".join(words))
    if imported:
        play(chance, read_sheet(encode(imported.character)))


def creations(chance):
    """A mangled text from a book, and a recipe with any answers that its form offers."""
    game = chance.choice(list(GAMES))
    sheet = sheet_of(
        game, {"kind": "weapon", "name": "Club", "damage": "1d6"}, levels={"Wizard": 7}
    )
    context = Context(sheet.hero.book, catalog_for(game), sheet.character)
    words = re.split(r"(\d+|\w+|\n)", chance.choice(ENTRY_TEXTS))
    for _ in range(chance.randint(0, 4)):
        at = chance.randrange(len(words))
        words[at : at + chance.choice((0, 1, 6))] = [str(chance.choice((*NUMBERS, *ODD_TEXTS)))]
    reading, recipe = read_entry("".join(words), context), chance.choice(recipes_for(context))
    answers = {"recipe": recipe.key}
    typed = {"flag": (True, False), "number": (0, 1, 3), "text": ("", "5, 9", "fire", "2d4")}
    for field in recipe.fields(context):
        if chance.random() < (0.2 if field.kind == "text" else 0.5):
            answers[field.path[0]] = chance.choice(typed.get(field.kind) or list(field.choices))
    with clear_errors():
        blueprint = validated(Blueprint, {"name": "Knack", "steps": [answers]})
        blueprint = reading.answering(blueprint, NOTHING_READ, is_placed=False)
        change, path = made(blueprint, context, Wanted(), "new", reading.facts_for(blueprint))
        now = after(sheet, change)
        made_card(context.game, sheet, now, path)
        entry = value_at(read_sheet(encode(now.character)).character, path)
        assert blueprint_of(entry, context) or not entry.recipe, answers
