"""What an archetype takes from its class, in words, and which archetypes do not combine."""

from collections.abc import Iterator
from itertools import combinations

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ALTERABLE, ClassLevels, Skip, Subclass
from gambeson_rules.character.features import Feature
from gambeson_rules.errors import Path
from gambeson_rules.text import in_a_list, key, quoted, spaced

_MOST_COMPARED = 10
"""A file may hold thousands, and every pair is compared."""


def name_of(reference: str, levels: ClassLevels) -> str:
    """A reference that finds no single feature, such as a tag, is spelled out as words."""
    found = (each.name for each in levels.features if key(each.reference) == reference)
    return next(found, _spelled_out(reference))


def _spelled_out(reference: str) -> str:
    """What every mystery gives at a level goes by a tag such as `mystery.spell_2`."""
    holder, _, name = spaced(reference).rpartition(".")
    what, _, level = name.rpartition(" ")
    if holder and level.isdigit():
        return f"{holder} {what} at level {level}".capitalize()
    return (f"{holder} {name}".strip() if name == "skills" else name).capitalize()


def skip_in_words(skip: Skip, levels: ClassLevels) -> str:
    return f"{name_of(skip.of, levels)} at {_levels(skip)}"


def steps_given_up(character: Character, path: Path, feature: Feature) -> str:
    """Says which steps the feature at `path` loses, such as "At level 7 (Dragoon)"."""
    is_of_a_class = path[:1] == ("classes",) and path[2:3] == ("features",)
    subclasses = character.classes[int(path[1])].subclasses if is_of_a_class else ()
    skips = ((each, skip) for each in subclasses for skip in each.skips)
    return "; ".join(f"At {_levels(s)} ({e.title})" for e, s in skips if s.of in feature.references)


def _levels(skip: Skip) -> str:
    return f"{'level' if len(skip.levels) == 1 else 'levels'} {in_a_list(map(str, skip.levels))}"


def clashes(one: Subclass, other: Subclass, levels: ClassLevels) -> list[str]:
    """What both replace or alter. They may give up different steps of one feature."""
    wholes = [{*each.taken, *each.alters} for each in (one, other)]
    shared = wholes[0] & wholes[1]
    for whole, stepped in zip(wholes, (other, one), strict=True):
        taken = (each.references for each in levels.features if key(each.reference) in whole)
        shared |= whole.union(*taken) & {skip.of for skip in stepped.skips}
    steps = (
        Skip(of=ours.of, levels=both)
        for ours in one.skips
        for theirs in other.skips
        if ours.of == theirs.of and (both := tuple(sorted({*ours.levels} & {*theirs.levels})))
    )
    names = [name_of(each, levels) for each in sorted(shared)]
    return [*dict.fromkeys([*names, *(skip_in_words(each, levels) for each in steps)])]


def warnings(levels: ClassLevels) -> Iterator[str]:
    takers = [each for each in levels.subclasses if each.taken or each.alters or each.skips]
    if not takers:
        return
    features = [each for _, each in levels.own_features()]
    lacking = levels.replaced - {key(each.reference) for each in features}
    may_come = any(each.offers and not each.choice for each in features)  # as a patron's spells do
    for name in () if may_come else sorted(lacking):
        yield f"{levels.name} has no feature {quoted(spaced(name))} to replace."
    known = {"", *ALTERABLE}.union(*(each.references for each in levels.features))
    named = {name for each in takers for name in (*each.alters, *(skip.of for skip in each.skips))}
    for name in sorted(named - known):
        yield f"{levels.name} has no feature {quoted(spaced(name))} to alter."
    for one, other in combinations(takers[:_MOST_COMPARED], 2):
        if shared := in_a_list(clashes(one, other, levels)):
            yield f"{one.title} and {other.title} do not combine: both change {shared}."
