"""The effects that are in force, found by what they aim at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import Effect, Entry, Feature
from gambeson_rules.character.items import Ammunition, Item, Weapon
from gambeson_rules.engine.rulebook import PIECE_TARGETS, WEAPON_TARGETS
from gambeson_rules.errors import Path
from gambeson_rules.text import key


class Held(NamedTuple):
    """An entry at its place in the character."""

    path: Path
    entry: Entry


class Granted(NamedTuple):
    """An effect, the name of what grants it, and where the player can mend it."""

    effect: Effect
    source: str
    path: Path


class EffectIndex:
    def __init__(self, character: Character, innate: Iterable[Feature]) -> None:
        self._general: dict[tuple[str, str], list[Granted]] = defaultdict(list)
        self._local: dict[tuple[Path | str, str, str], list[Granted]] = defaultdict(list)
        self.spellings: dict[str, str] = {}
        """Each target in use, as the player first spelled it."""
        self.situations: dict[str, list[Effect]] = {}
        self._situation_names: dict[str, str] = {}
        self._character = character
        self.active = {ref for f in character.features if f.active for ref in f.references}
        for feature in innate:
            self._add((), feature)
        for path, entry in character.entries():
            if entry.effects and self.is_on(character.items[int(path[1])] if path[2:] else entry):
                self._add(path, entry)

    @cached_property
    def equipped(self) -> set[str]:
        return {
            ref for item in self._character.items if self.is_on(item) for ref in item.references
        }

    def is_on(self, entry: Entry) -> bool:
        if isinstance(entry, Feature):
            return entry.active
        if isinstance(entry, Weapon) and entry.granted_by:
            return entry.equipped and key(entry.granted_by) in self.active
        return isinstance(entry, Item) and entry.equipped

    def general(self, target: str, mode: str) -> list[Granted]:
        return self._general.get((target, mode), [])

    def local(self, target: str, mode: str, held: Iterable[Held]) -> Iterator[Granted]:
        """The effects that touch these entries alone: their own, and those that name them."""
        if self._local:
            for path, entry in held:
                scopes: list[Path | str] = [path, *sorted(entry.references)]
                for scope in scopes:
                    yield from self._local.get((scope, target, mode), ())

    def _add(self, path: Path, entry: Entry) -> None:
        source = entry.title
        kind = entry.kind if isinstance(entry, Item) else ""
        wielded = isinstance(entry, Weapon | Ammunition) or len(path) > 2
        for place, effect in enumerate(entry.effects):
            target = key(effect.target)
            self.spellings.setdefault(target, effect.target)
            if target == effect.type and target in PIECE_TARGETS:
                target = "ac"  # an armor bonus to armor is simply an armor bonus
            elif kind in PIECE_TARGETS and (target, effect.type) == ("ac", "enhancement"):
                target = kind if effect.mode == "add" else target
            granted = Granted(effect, source, (*path, "effects", place) if path else ())
            if effect.only_for and (target in WEAPON_TARGETS or target in ("armor", "shield")):
                self._local[key(effect.only_for), target, effect.mode].append(granted)
            elif target == kind or (wielded and target in WEAPON_TARGETS):
                self._local[path, target, effect.mode].append(granted)
            elif len(path) <= 2:
                self._general[target, effect.mode].append(granted)
            if situation := effect.situation.strip():
                name = self._situation_names.setdefault(key(situation), situation)
                self.situations.setdefault(name, []).append(effect)
