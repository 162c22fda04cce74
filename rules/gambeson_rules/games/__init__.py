"""The games, each behind `Game`. A game's code is loaded when a character first needs it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.filling import filled_in, with_natural_attacks
from gambeson_rules.character.character import Character
from gambeson_rules.character.file_format import decode_with_picks, placed
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.short_targets import with_full_targets
from gambeson_rules.errors import RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.consequences import settled
from gambeson_rules.text import key, pick

GAMES = {
    "upheaval": "Upheaval",
    "penumbra": "Penumbra",
    "collective": "The Collective",
    "false-world": "False World",
    "srd35": "3.5",
    "pf1": "Pathfinder",
    "srd5": "5e",
    "srd52": "5e (2024)",
}
"""Each game's name in a file, and its title."""
_REGISTERED: dict[str, Game] = {}


def register(game: Game) -> None:
    """Offers a game whose code is not in this package."""
    if game.key in GAMES:
        raise ValueError(f"there is already a game named {game.key}")
    GAMES[game.key], _REGISTERED[game.key] = game.title, game


def unregister(game: Game) -> None:
    del _REGISTERED[game.key], GAMES[game.key]
    game_named.cache_clear()


@cache
def game_named(name: str) -> Game:
    try:
        name = pick("game", name, GAMES)
    except RulesError as error:
        raise error.inside("game") from None
    game: Game = _REGISTERED.get(name) or import_module(f"{__name__}.{key(name)}").GAME
    return game


def compute(character: Character) -> Sheet:
    return game_named(character.game).compute(character)


def read_sheet(data: bytes, catalogs: Callable[[str], Catalog]) -> Sheet:
    """Makes the sheet of a file's bytes. An error names its place in words."""
    character, picks = decode_with_picks(data)
    news: list[str] = []
    try:
        game = game_named(character.game)
        catalog = catalogs(game.key)
        if catalog.differs_from(character.catalog):  # seldom, so it is loaded only then
            from gambeson_rules.building.creatures import with_shape_limits
            from gambeson_rules.catalog.updating import updated

            character, news = updated(character, catalog)
            character = with_shape_limits(game, with_natural_attacks(character, catalog), catalog)
        character = filled_in(character, catalog)
        if picks:
            from gambeson_rules.catalog.file_picks import with_file_picks

            character = with_file_picks(character, picks, catalog)
        sheet, _ = settled(game, game.compute(with_full_targets(character, game)), catalog)
    except RulesError as error:
        raise placed(error, character) from None
    sheet.news = news
    return sheet
