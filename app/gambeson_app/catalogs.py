"""The catalogs that ship with the app."""

from functools import cache, partial

from gambeson_resources import catalog_revision, catalog_section
from gambeson_rules.catalog.catalog import Catalog


@cache
def catalog_for(game: str) -> Catalog:
    return Catalog(partial(catalog_section, game), partial(catalog_revision, game))
