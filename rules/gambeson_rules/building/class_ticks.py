"""What a homemade class or subclass picks from lists."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ALTERABLE, ClassLevels
from gambeson_rules.character.editing import Change
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.class_skills import names_of, spellings
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.errors import Path
from gambeson_rules.text import key, spaced

_PROFICIENT = "proficient"
_KINDS_OF_ARMS = {
    "simple": "Simple weapons",
    "martial": "Martial weapons",
    "light_armor": "Light armor",
    "medium_armor": "Medium armor",
    "heavy_armor": "Heavy armor",
    "shields": "Shields",
}
_RARER_KINDS = {"tower_shield": "Tower shields", "firearms": "Firearms"}
"""Only some games have these."""


class Tick(NamedTuple):
    label: str
    is_on: bool
    change: Change
    """This change turns the tick the other way."""


def replaced(
    levels: ClassLevels, path: Path, place: int, field: Literal["replaces", "alters"] = "replaces"
) -> Iterator[Tick]:
    """The features that the class's subclass number `place` can take away, or alter."""
    now: tuple[str, ...] = next((getattr(each, field) for each in levels.subclasses[place:]), ())
    labels = {key(e.reference): f"{e.name} (level {max(1, e.level)})" for e in levels.features}
    labels |= ALTERABLE if field == "alters" else {}
    labels |= {each: spaced(each) for each in now if each not in labels}
    for id, label in labels.items():
        after = [each for each in now if each != id] if id in now else [*now, id]
        edits = {(*path, "subclasses", place, field): after}
        yield Tick(label, id in now, Change(f"Change what a subclass {field}", edits))


def skills(book: Rulebook, levels: ClassLevels, path: Path) -> Iterator[Tick]:
    """A word that covers several, such as "knowledge", is spelled out at the first change."""
    labels = {e.name.removeprefix("skill."): e.label for e in book.stats if e.group == "skill"}
    families = (name for name, each in book.families.items() if each.rule("").group == "skill")
    labels |= {name: name.capitalize() for name in families}
    covered = {
        typed: [name for name in labels if spellings(typed) & names_of(name)]
        for typed in levels.skills
    }
    labels |= {typed: spaced(typed) for typed, names in covered.items() if not names}
    now = list(dict.fromkeys(n for typed, names in covered.items() for n in names or [typed]))
    for name, label in sorted(labels.items(), key=lambda each: each[1]):
        after = [each for each in now if each != name] if name in now else [*now, name]
        yield Tick(label, name in now, Change("Change class skills", {(*path, "skills"): after}))


def proficiencies(catalog: Catalog, levels: ClassLevels, path: Path) -> Iterator[Tick]:
    """Whole kinds first, then single weapons, whose first tag is their kind."""
    weapons = (e for e in catalog.section(Section.WEAPONS).values() if e.record.get("damage"))
    arms = (each.record for each in catalog.listings(Section.WEAPONS, Section.ARMOR))
    tags = {tag for record in arms for tag in record.get("tags", ())}
    labels = _KINDS_OF_ARMS | {tag: label for tag, label in _RARER_KINDS.items() if tag in tags}
    for tag in sorted({each.record["tags"][0] for each in weapons if each.record.get("tags")}):
        labels.setdefault(tag, spaced(tag).capitalize())
    now = {key(e.only_for) for f in levels.features for e in f.effects if e.target == _PROFICIENT}
    for tag, label in labels.items():
        edits = _untrained(levels, tag) if tag in now else _trained(levels, tag)
        change = Change("Change proficiencies", {(*path, *at): new for at, new in edits.items()})
        yield Tick(label, tag in now, change)


def _trained(levels: ClassLevels, tag: str) -> dict[Path, object]:
    effect = Effect(target=_PROFICIENT, value=1, only_for=tag)
    for place, each in enumerate(levels.features):
        if each.id == _PROFICIENT or any(e.target == _PROFICIENT for e in each.effects):
            return {("features", place, "effects"): (*each.effects, effect)}
    feature = Feature(id=_PROFICIENT, name="Proficiencies", level=1, effects=(effect,))
    return {("features",): (*levels.features, feature)}


def _untrained(levels: ClassLevels, tag: str) -> dict[Path, object]:
    return {
        ("features", place, "effects"): [
            e for e in each.effects if (e.target, key(e.only_for)) != (_PROFICIENT, tag)
        ]
        for place, each in enumerate(levels.features)
    }
