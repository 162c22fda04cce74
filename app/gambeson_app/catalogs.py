"""The catalogs that ship with the app."""

from functools import cache, partial

from gambeson_resources import pack_entry, pack_headings, pack_manifests, revision_of
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.packs import Manifest, books_of, packs_of


@cache
def catalog_for(game: str) -> Catalog:
    manifests = {name: Manifest(**each) for name, each in pack_manifests().items()}
    packs = packs_of(game, manifests, pack_headings, pack_entry)
    return Catalog(packs, partial(revision_of, books_of(game, manifests)))
