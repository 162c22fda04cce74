"""Which stances cannot add to a turn's damage, whatever else is on."""

import re
from collections.abc import Iterator
from functools import cache

from gambeson_rules.character.effects import Effect
from gambeson_rules.character.feature_parts import POOLS, Impact
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.dice.expression import Call, Chain, Expression, Name, Negative, Number
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.effect_index import formula_names
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import IS_ON, TOTAL
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.stat_rules import Group
from gambeson_rules.text import key

_BESIDE_ATTACKS: tuple[Group, ...] = ("defense", "save", "skill", "protection", "resistance")
_COUNTS = frozenset({"chosen", "level", "class_level", "caster_level", "bab", "proficiency"})
"""The names in formulas that are never below 0."""


def cannot_affect_attacks(book: Rulebook, target: str) -> bool:
    """Whether it is a number that no game's rules for an attack read, as AC is."""
    prefix, _, member = target.partition(".")
    family = book.families.get(prefix) if member else None
    rule = book.rules.get(key(target)) or (family and family.rule(member))
    if not rule:
        return target in book.bonuses.group_targets
    return rule.group in _BESIDE_ATTACKS or not rule.feeds


class StanceJudge:
    """What switching a feature can do to this character's attacks."""

    def __init__(self, hero: Hero) -> None:
        self._is_beside = cache(lambda target: cannot_affect_attacks(hero.book, target))
        said = " ".join(map(str, self._formulas(hero)))
        names = set(re.findall(r"[\w.]+", said.lower()))
        stats = (name.removeprefix(TOTAL) for name in names)
        self._attacks_read_other_stats = any(map(self._is_beside, stats))
        self._awaited = {name.removeprefix(IS_ON) for name in names if name.startswith(IS_ON)}
        self._awaited |= {key(each.timing.ends_with) for _, each in hero.effects.features}
        weapons = (each for each in hero.character.items if isinstance(each, Weapon))
        self._awaited |= {key(each.grip.granted_by) for each in weapons}

    def is_idle(self, feature: Feature) -> bool:
        """Whether every attack is the same with it on as off."""
        return self._stands_alone(feature) and not self._effects_on_attacks(feature)

    def never_helps(self, feature: Feature) -> bool:
        """Whether every attack is as good with it off, as without Combat Expertise."""
        return self._stands_alone(feature) and all(
            map(_is_a_penalty, self._effects_on_attacks(feature))
        )

    def _stands_alone(self, feature: Feature) -> bool:
        does_more = feature.supersedes or feature.marks or feature.impact != Impact()
        is_awaited = self._awaited & {key(feature.title), *formula_names(feature)} - {""}
        return not (self._attacks_read_other_stats or does_more or feature.melds or is_awaited)

    def _effects_on_attacks(self, feature: Feature) -> list[Effect]:
        effects = (each for each in feature.effects if not each.target.startswith(POOLS))
        return [each for each in effects if not self._is_beside(each.target)]

    def _formulas(self, hero: Hero) -> Iterator[object]:
        """All those that an attack may depend on."""
        yield from (*hero.character.options.values(), *hero.character.choices.values())
        for _, entry in hero.effects.entries:
            for each in entry.effects:
                if not self._is_beside(each.target):
                    yield from (each.value, each.when, each.up_to)
            if isinstance(entry, Weapon):
                yield from (entry.damage, entry.hit.versatile)
            elif isinstance(entry, Feature):
                impact = entry.impact
                yield from (impact.damage, impact.dc, impact.rays, impact.splash, impact.to_hit)
                yield from (entry.cost.amount, entry.uses.count, entry.timing.at_once)


def _is_a_penalty(effect: Effect) -> bool:
    if effect.target not in ("attack", "damage") or effect.mode != "add":
        return False
    match effect.value if isinstance(effect.value, int) else parse(effect.value):
        case int(value) | Number(value):
            return value <= 0
        case Negative(size):
            return _is_never_negative(size)
    return False


def _is_never_negative(formula: Expression) -> bool:
    match formula:
        case Number(value):
            return value >= 0
        case Name(name):
            return name in _COUNTS
        case Chain(first, rest):
            grows = all(sign in ("+", "*", "/") and _is_never_negative(e) for sign, e in rest)
            return grows and _is_never_negative(first)
        case Call("min" | "max", arguments):
            return all(map(_is_never_negative, arguments))
    return False
