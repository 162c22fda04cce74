"""Warnings for what a character holds but its sheet cannot use: nothing is ignored unseen."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from gambeson_rules.advancement import archetypes
from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import CHOSEN, ITSELF, THIS_ITEM
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.items import KINDS, Item, Weapon
from gambeson_rules.character.model import Model, Part
from gambeson_rules.character.remembering import remembered
from gambeson_rules.dice.formula import survey
from gambeson_rules.engine.effect_index import formula_names
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.names import CLASS_LEVEL, IS_ON
from gambeson_rules.engine.spells import SPELL_ATTACK, SPELL_FLAGS
from gambeson_rules.errors import Path
from gambeson_rules.text import key, quoted, spaced

_ALWAYS_USED = {
    *Item.model_fields,
    *("category", "proficient", "two_handed", "variants", "attack_override", "is_counted"),
    *("features", "subclasses", "powers", "needs", "skill_points"),
}
"""The fields of items and classes that get no warning, whether or not a form asks for them."""


class LooseEnds:
    """What a game's forms never ask for is what its rules never read."""

    def __init__(
        self,
        game: str,
        item_fields: Mapping[str, Iterable[Field]],
        class_fields: Iterable[Field],
        other_fields: Iterable[Field],
    ) -> None:
        self._game = game
        self._items = {kind: _unasked(KINDS[kind], item_fields.get(kind, ())) for kind in KINDS}
        self._classes = _unasked(ClassLevels, class_fields)
        self._asked = {field.path for field in other_fields}
        self._unused_in = remembered(self._unused)

    def of(self, character: Character, rules: Container[str]) -> Iterator[str]:
        for holders in (character.items, character.classes):
            yield from chain.from_iterable(map(self._unused_in, holders))
        for stat in character.ranks:
            if ("ranks", stat) not in self._asked and stat in rules:
                yield f"{self._game} has no use for ranks in {stat}."
        yield from _dangling(character)
        yield from _misnamed(character)
        for levels in character.classes:
            yield from _unmatched(levels, character)

    def _unused(self, holder: Item | ClassLevels) -> tuple[str, ...]:
        unasked = self._items[holder.kind] if isinstance(holder, Item) else self._classes
        filled = (path for path, default in unasked.items() if value_at(holder, path) != default)
        fields = (str(path[-1]).replace("_", " ") for path in filled)
        return tuple(f"{holder.title}: {self._game} has no use for its {each}." for each in fields)


def _unasked(model: type[Model], fields: Iterable[Field]) -> dict[Path, Any]:
    """The defaults of the fields that no form asks for, by path."""
    defaults: dict[Path, Any] = {}
    for name, field in model.model_fields.items():
        if isinstance(field.default, Part):
            defaults |= {(name, inner): value for inner, value in field.default}
        else:
            defaults[name,] = field.default
    asked = {field.path[:depth] for field in fields for depth in (1, 2)}
    return {
        path: default
        for path, default in defaults.items()
        if path not in asked and _ALWAYS_USED.isdisjoint(path)
    }


def _unmatched(levels: ClassLevels, character: Character) -> Iterator[str]:
    yield from archetypes.warnings(levels)
    for name in levels.advances:
        if not any(key(each.name) == name for each in character.classes):
            yield f"{levels.name} advances {quoted(spaced(name))}: no such class."


def _misnamed(character: Character) -> Iterator[str]:
    """A class or feature that is not there counts as 0 in a formula, so a slip would go unseen."""
    homemade = (each for each in (*character.items, *character.features) if not each.source)
    used = [
        (entry, name)
        for entry in homemade
        for effect in entry.effects
        for formula in (effect.value, effect.when)
        if isinstance(formula, str) and "." in formula
        for name in sorted(survey(formula)[0])
        if name.startswith((CLASS_LEVEL, IS_ON))
    ]
    if not used:
        return
    known = {IS_ON + name for _, entry in character.entries() for name in formula_names(entry)}
    known |= {CLASS_LEVEL + key(n) for c in character.classes for n in (c.name, c.published_name)}
    for entry, name in used:
        if name not in known:
            yield f"{entry.title}: {quoted(name.partition('.')[2])} is not on the sheet."


def _dangling(character: Character) -> Iterator[str]:
    entries = (*character.items, *character.features)
    pointing = (each for each in entries if not each.source or isinstance(each, Weapon))
    pointers = [each for entry in pointing for each in _pointers(entry)]
    missing = {key(reference) for _, reference, _ in pointers}
    for _, entry in character.entries():
        if not missing:
            return
        missing -= entry.references
    if any("(" in each for each in missing):  # one option of a feature can grant an attack
        effects = ((entry, each) for _, entry in character.entries() for each in entry.effects)
        missing -= {key(f"{entry.name} ({e.option})") for entry, e in effects if e.option}
    for title, reference, what in pointers:
        if key(reference) in missing:
            yield f"{title}: {what} is not on the sheet."


@remembered
def _pointers(entry: Entry) -> tuple[tuple[str, str, str], ...]:
    """Each pointer has the entry's title, the reference, and what it should find."""
    found = []
    if isinstance(entry, Weapon) and entry.grip.granted_by:
        found.append((entry.title, entry.grip.granted_by, "the feature that grants it"))
    if isinstance(entry, Weapon) and entry.grip.ammunition and not entry.source:
        found.append((entry.title, entry.grip.ammunition, "its ammunition"))
    for effect in entry.effects:
        for_spells = effect.target in SPELL_FLAGS or effect.only_for == SPELL_ATTACK
        is_training = effect.target == "proficient"  # it is had with or without the weapon
        if effect.only_for not in ("", CHOSEN, THIS_ITEM, ITSELF) and not (
            entry.source or entry.recipe or for_spells or is_training
        ):
            found.append((entry.title, effect.only_for, "the item that it is for"))
    return tuple(found)
