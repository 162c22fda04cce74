"""Short ways to set up and run Best turn in tests."""

from builders import after, item, read_sheet, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_resources import EXAMPLES
from gambeson_rules.character.editing import Change
from gambeson_rules.games import game_named
from gambeson_rules.turn.best_turn import TurnQuestion, TurnSearch

SWORD = item("weapon", "Sword", damage="2d6", two_handed=True, critical="19-20/x2")
BOW = item("weapon", "Bow", style="ranged", damage="1d8", grip={"ammunition": "Arrows"})
ARROWS = item("ammunition", "Arrows", quantity=20)
CLUB = item("weapon", "Club", damage=10, critical="x1")


def stance(name, only_one="", action=None, **effects):
    effects = [{"target": target, "value": value} for target, value in effects.items()]
    timing = {"only_one": only_one, "action": action}
    return {
        "name": name,
        "category": "stance",
        "active": False,
        "effects": effects,
        "timing": timing,
    }


def hero(game, *entries, ac=11, foe=(), **fields):
    return sheet_of(
        game, *entries, format=3, target={"defenses": {"ac": ac}, **dict(foe)}, **fields
    )


def searched(sheet, **asked):
    game = sheet.character.game
    search = TurnSearch(game_named(game), sheet, catalog_for(game), TurnQuestion(**asked))
    while search.step():
        pass
    return search


def example(game, **foe):
    sheet = read_sheet((EXAMPLES / f"{game}.gambeson").read_bytes())
    return after(sheet, Change("", {("target",): foe}))
