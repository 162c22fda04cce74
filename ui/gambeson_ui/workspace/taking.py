"""What a page does with an entry of the catalog, where that is not simply to add it."""

from collections.abc import Callable
from typing import NamedTuple

from gambeson_rules.catalog.search import Found
from gambeson_rules.character.editing import Change


class Taking(NamedTuple):
    change: Callable[[Found], Change]
    verb: str = "Add"
    takes_one: bool = False
    """Whether the picker closes as soon as something is picked."""
