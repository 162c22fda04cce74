"""Bonuses that the player typed into the other program, less those that the catalog now gives.

A program that lacks the rule for Archery makes its player type the +2. Here it must count once.
"""

from collections.abc import Iterator, Sequence

from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import BOOKKEEPING, Category
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.hero import Hero
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts import entries
from gambeson_rules.importers.stated import Fields, Kind, Stated, Thing
from gambeson_rules.text import in_a_list, key

_EXPLAINED = "A bonus that was typed in {} is taken to be {}, and counts once."
_REACHES = ("melee", "ranged")


def add_typed_bonuses(draft: Draft, stated: Stated) -> None:
    if not stated.typed:
        return
    program, hero = draft.record.program, draft.hero()
    automated, own = set(_automated(stated.things)), []
    for effect in stated.typed:
        givers = {
            name: worth
            for name, worth in _givers(hero, effect)
            if (key(name), effect["target"]) not in automated
        }
        wanted = _worth(hero, effect["value"])
        alike = [name for name, worth in givers.items() if worth == wanted][:1]
        if names := list(givers) if wanted == sum(givers.values()) else alike:
            draft.guesses.append(_EXPLAINED.format(program, in_a_list(names)))
        else:
            own.append(effect)
    if own:
        rules = {"effects": own, "tags": [BOOKKEEPING]}
        thing = Thing(Kind.FEATURE, f"Bonuses typed in {program}", rules=rules)
        draft.features.append(entries.built_feature(draft, thing, category=Category.POWER))


def _automated(things: Sequence[Thing]) -> Iterator[tuple[str, str]]:
    """The names of what the other program counted itself, each with the number that it changed."""
    for thing in things:
        for effect in thing.rules.get("effects", ()):
            yield from ((key(name), effect["target"]) for name in entries.names_of(thing))
        yield from _automated(thing.parts)


def _givers(hero: Hero, typed: Fields) -> Iterator[tuple[str, int]]:
    target = typed["target"]
    if target in hero.rules or target in hero.book.bonuses.group_targets:
        yield from ((e.source, int(e.counted)) for e in hero.bonuses(target) if e.counted)
        return
    for _, entry in hero.character.reached_entries():
        if getattr(entry, "active", False) or getattr(entry, "equipped", False):
            for effect in filter(lambda each: _is_like(each, typed), entry.effects):
                yield entry.name, _worth(hero, effect.value) or 0


def _is_like(effect: Effect, typed: Fields) -> bool:
    """Whether both help the same kind of attack."""
    ours, theirs = f"{effect.when} {effect.only_for}", typed.get("when", "")
    return (
        (effect.target, effect.mode) == (typed["target"], "add")
        and all(reach in theirs for reach in _REACHES if reach in ours)
        and (
            effect.only_for == typed["only_for"]
            if "only_for" in typed
            else bool(effect.when) or not effect.only_for
        )
    )


def _worth(hero: Hero, formula: int | str) -> int | None:
    try:
        return evaluate(parse(str(formula)), hero.named)
    except RulesError:
        return None
