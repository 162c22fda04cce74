"""Whose each count of uses or charges is. An item's are its own, so two wands never share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gambeson_rules.character.entry import Entry
from gambeson_rules.character.features import Feature
from gambeson_rules.errors import Path
from gambeson_rules.text import key

OWN_USES = "uses"
"""What a feature keeps the count of its own uses under, whatever it is named."""


class Home(NamedTuple):
    """The entry that keeps a pool's count."""

    path: Path
    entry: Entry
    slot: str
    """The count's key in the entry's `spent`."""
    namesake: str
    """The key that the pool would have if it were the only one of its name."""

    @property
    def spent(self) -> int:
        return self.entry.spent.get(self.slot, 0)


class Pools:
    def __init__(self, givers: Sequence[tuple[Path, Entry, str]]) -> None:
        """`givers` has each entry that adds to a pool, with the pool's name."""
        self.homes: dict[str, Home] = {}
        """Each pool's stat leads to its home. The character keeps the count of any other."""
        self._names: dict[tuple[Path, str], str] = {}
        self._joined: dict[str, list[str]] = {}
        self._shared = shared = {key(pool): pool for at, _, pool in givers if at[:1] != ("items",)}
        seen: Counter[str] = Counter()
        for path, entry, pool in givers:
            stat = key(pool)
            is_own = isinstance(entry, Feature) and key(entry.pool) == stat
            home = Home(path, entry, OWN_USES if is_own else stat, stat)
            if is_own and path[:1] == ("features",):
                self.homes.setdefault(stat, home)
            elif stat not in shared and (path[:2], stat) not in self._names:
                seen[stat] += 1
                name = self._names[path[:2], stat] = pool + f" ({seen[stat]})" * (seen[stat] > 1)
                self.homes[key(name)] = home

    def join(self, pool: str, other: str) -> None:
        """Makes one pool of the two, if there is one of that `other` name."""
        family = pool.partition(".")[0]
        if (partner := self._shared.get(key(f"{family}.{other}"))) and key(partner) != key(pool):
            members = [*dict.fromkeys([*self._members(partner), *self._members(pool)])]
            self._joined |= dict.fromkeys(map(key, members), members)

    def _members(self, pool: str) -> list[str]:
        return self._joined.get(key(pool), [pool])

    def name_for(self, path: Path, pool: str) -> str:
        """The stat that `pool` means to the entry at `path`. A second wand's has a number."""
        if own := self._names.get((path[:2], key(pool))):
            return own
        first, *others = self._members(pool)
        return " and ".join([first, *(each.partition(".")[2].lower() for each in others)])
