"""The catalogs that ship with the app."""

from functools import cache, partial

from gambeson_resources import pack_entry, pack_headings, pack_manifests, revision_of
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.packs import Manifest, Pack, books_of, without


@cache
def catalog_for(game: str) -> Catalog:
    manifests = {name: Manifest(**each) for name, each in pack_manifests().items()}
    books = books_of(game, manifests)
    packs = [
        Pack(book, partial(pack_headings, name), partial(pack_entry, name))
        for name, book in books.items()
    ]
    if withdrawn := {id for name in books for id in manifests[name].withdraws}:
        packs = [without(withdrawn, each) for each in packs]
    return Catalog(packs, partial(revision_of, books))
