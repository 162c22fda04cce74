"""`gambeson catalog`"""

from argparse import Namespace

from gambeson_app.catalogs import catalog_for
from gambeson_app.cli.output import print_json
from gambeson_rules.catalog.search import search
from gambeson_rules.catalog.sections import OFFERED
from gambeson_rules.games import GAMES
from gambeson_rules.text import pick, quoted, spaced


def run(arguments: Namespace) -> int:
    game, words = pick("game", arguments.game, GAMES), " ".join(arguments.words)
    catalog = catalog_for(game)
    found = search(words, catalog, OFFERED)
    for listing, name, _ in found:
        facts = {"id": listing.id, "section": listing.section, "name": name, "book": listing.book}
        if arguments.json:
            print_json(facts | {"summary": listing.summary})
        else:
            print(f"{name} ({spaced(listing.section)}, {listing.book})\n  {listing.summary}")
    if not (found or arguments.json):
        lack = f"nothing called {quoted(words)}" if catalog.has_entries else "no catalog"
        print(f"{GAMES[game]} has {lack}.")
    return 0
