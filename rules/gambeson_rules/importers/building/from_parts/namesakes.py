"""Finding a draft's features by name, without a walk through all of them for each one added."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.character.feature_levels import levels_early
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.errors import Path
from gambeson_rules.importers.building.draft import Draft

_known_as = lru_cache(maxsize=4096)(lookup_key)


class Namesakes:
    """A draft's lists only grow, until it is given new ones."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._start()

    def _start(self) -> None:
        self._features, self._items = self._draft.features, self._draft.items
        self._features_seen = self._items_seen = 0
        self._places: dict[str, list[int]] = {}
        self._trading: list[int] = []
        self._hastening: list[Item] = []
        """With the features that replace others, these decide which features are reached."""

    def reached(
        self, names: set[str], is_wanted: Callable[[Path], bool]
    ) -> Iterator[tuple[Path, Feature]]:
        """Those that are no item's. `names` are lookup keys."""
        self._catch_up()
        named = (at for name in names for at in self._places.get(name, ()))
        places = sorted({*(at for at in named if is_wanted(("features", at))), *self._trading})
        few = tuple(self._features[at] for at in places)
        narrowed = self._draft.so_far(features=few, items=tuple(self._hastening))
        alike = [each for each in narrowed.entries() if _known_as(each[1].name) in names]
        for path, each in narrowed.reached_among(alike) if alike else ():
            if path[0] != "items" and isinstance(each, Feature):
                whole = ("features", places[int(path[1])]) if path[0] == "features" else path
                if is_wanted(whole):
                    yield whole, each

    def _catch_up(self) -> None:
        if self._features is not self._draft.features or self._items is not self._draft.items:
            self._start()
        for at, each in enumerate(self._features[self._features_seen :], self._features_seen):
            self._places.setdefault(_known_as(each.name), []).append(at)
            self._trading += [at] * bool(each.replaces)
        self._hastening += (e for e in self._items[self._items_seen :] if levels_early([e]))
        self._features_seen, self._items_seen = len(self._features), len(self._items)
