"""An entry's effects as sentences, with this character's numbers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gambeson_rules.character.effects import CHOSEN, ITSELF, THIS_ITEM, Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.dice.expression import Expression, Name, Number
from gambeson_rules.dice.formula import survey, walk
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.condition_words import Term, adjective, terms_in_words, terms_of
from gambeson_rules.engine.effect_index import AN_ITEM, Granted, Scope
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import (
    ADDS_SPELL,
    CLASS_LEVEL,
    IS_RACE,
    OWN_NAMES,
    RANKS,
    WEAPON_TARGETS,
)
from gambeson_rules.errors import Path
from gambeson_rules.reports.cards.phrases import YOUR_CHOICE, Phrase, amount_added, phrase
from gambeson_rules.text import in_a_list, key, spaced

_ZERO = Number(0)
_NO_SPELL = (Name("spell"), False)
_SETTLED = OWN_NAMES - {"elapsed", "slot_level", "spent"} | {"level", "master_level", "bab"}
"""These names, and those of `_SETTLED_FAMILIES`, do not change in the course of play."""
_SETTLED_FAMILIES = (CLASS_LEVEL, IS_RACE, RANKS)


class _Clause(NamedTuple):
    phrase: Phrase
    type: str
    condition: str
    option: str
    scope: str
    """This words the things that the effect is limited to, as in "with {}"."""


def effect_sentences(hero: Hero, entry: Entry, path: Path, *, briefly: bool = False) -> list[str]:
    """Gives a sentence for each condition, as in "−3 to hit and +6 damage with bows".

    Briefly, they leave out bonus types, and the options that have yet to be chosen among.
    """
    items: dict[_Clause, list[str]] = defaultdict(list)
    for effect in _effects_as_chosen(entry):
        if clause := _clause(hero, Granted(effect, entry, path)):
            clause = clause._replace(type="") if briefly else clause
            items[clause].append(_item_named(hero, effect.only_for))
    cases: dict[tuple[str, str], list[_Clause]] = defaultdict(list)
    for clause, names in items.items():
        things = in_a_list(dict.fromkeys(names)) if all(names) else ""
        scope = things and clause.scope.format(things)
        cases[clause.option, f"{scope} {clause.condition}".strip()].append(clause)
    return [
        f"{option}: " * bool(option) + f"{_joined(clauses)} {case}".strip()
        for (option, case), clauses in cases.items()
        if not (briefly and option)
    ]


def is_own_pool(effect: Effect, entry: Entry) -> bool:
    """Whether it counts the entry's own uses, and does not add to another's."""
    is_namesake = key(effect.target).partition(".")[2] == key(entry.name) and effect.is_plain
    return effect.target.startswith(POOLS) and (is_namesake or isinstance(entry, Item))


def _effects_as_chosen(entry: Entry) -> Iterator[Effect]:
    """Until an option is chosen, all count. The entry's own uses and attack are left out."""
    choice = ""
    extras = entry.running.extras if isinstance(entry, Feature) else ()
    if isinstance(entry, Feature):
        is_named = entry.category == Category.OWN_NUMBER
        choice = entry.name.strip() if is_named else str(entry.choice or "")
    for effect in entry.effects:
        sets_own_attack = (effect.target, effect.mode, effect.only_for) == ("attack", "set", ITSELF)
        if is_own_pool(effect, entry) or sets_own_attack:
            continue
        if not choice:
            yield effect
        elif chosen := effect.given(choice, extras):
            yield chosen.model_copy(update={"option": ""})


def _clause(hero: Hero, granted: Granted) -> _Clause | None:
    """Returns None if the effect does nothing for this character."""
    effect = granted.effect
    terms = list(terms_of(parse(str(effect.when)))) if effect.when != "" else []
    settled = [term for term in terms if _is_settled(term[0])]
    if any((_value(hero, granted, str(node)) != _ZERO) != wanted for node, wanted in settled):
        return None
    terms = [term for term in terms if term not in settled]
    facts = frozenset(str(node) for node, wanted in terms if wanted and isinstance(node, Name))
    value = _value(hero, granted, effect.value, facts)
    variations = _variations(hero, granted, facts, value)
    adds_nothing = value == _ZERO and effect.mode == "add" and effect.target != ADDS_SPELL
    if adds_nothing and not variations:
        return None
    said = phrase(hero, effect, value)
    is_typed = effect.type != "untyped" and effect.mode == "add" and said.rest
    if effect.target == "damage" and _NO_SPELL in terms and said.rest:
        terms.remove(_NO_SPELL)
        said = said._replace(rest=f"weapon {said.rest}")
    if variations:
        said = Phrase(f"{' '.join(said)} ({', '.join(variations)})")
    return _Clause(
        said,
        spaced(effect.type) if is_typed else "",
        _condition(hero, granted, terms),
        effect.option,
        _scope_wording(hero, effect.target),
    )


def _scope_wording(hero: Hero, target: str) -> str:
    if target in (*WEAPON_TARGETS, "proficient") or target not in hero.book.names.item_targets:
        return "with {}"
    return "with {}" if target in hero.book.swap_flags() else "for {}"


def _is_settled(node: Expression) -> bool:
    names = (each.name for each in walk(node) if isinstance(each, Name))
    return all(name in _SETTLED or name.startswith(_SETTLED_FAMILIES) for name in names)


def _value(
    hero: Hero, granted: Granted, formula: int | str, facts: frozenset[str] = frozenset()
) -> Expression:
    worked = hero.worked_out(formula, (), Scope(facts=facts) if facts else AN_ITEM, granted)
    return Number(worked) if isinstance(worked, int) else worked


def _variations(
    hero: Hero, granted: Granted, facts: frozenset[str], usual: Expression
) -> list[str]:
    """What it comes to with the kinds of weapon that change it, such as "+9 two-handed"."""
    formula = granted.effect.value
    names = survey(formula)[0] & hero.book.names.weapon_facts if isinstance(formula, str) else ()
    kinds: dict[Expression, list[str]] = defaultdict(list)
    for name in sorted(names, reverse=True):
        if (value := _value(hero, granted, formula, facts | {name})) != usual:
            kinds[value].append(name)
    return [
        f"{amount_added(value)} {in_a_list(map(adjective, alike), 'or')}"
        for value, alike in kinds.items()
    ]


def _condition(hero: Hero, granted: Granted, terms: list[Term]) -> str:
    effect = granted.effect
    situation = effect.situation.strip().replace(CHOSEN, YOUR_CHOICE)
    limits = (
        terms_in_words(terms, hero.book),
        situation and f"({_situation(situation, granted.entry)})",
        effect.within and not situation and f"within {effect.within} ft",
        effect.once and f"once a {'target' if effect.per_target else 'turn'}",
        effect.up_to != "" and f"up to {_value(hero, granted, effect.up_to)}",
    )
    return " ".join(each for each in limits if isinstance(each, str) and each)


def _situation(ticked: str, entry: Entry) -> str:
    """A situation that is named after its own entry only means that the entry is used."""
    if key(entry.name).endswith(key(ticked)) and not key(ticked).startswith("against_"):
        return "when you use it"
    return ticked.lower() if ticked[1:].islower() else ticked


def _item_named(hero: Hero, reference: str) -> str:
    if reference in ("", ITSELF, THIS_ITEM):
        return "" if reference == ITSELF else reference
    held = (item.title for item in hero.character.items if key(item.id) == key(reference))
    return next(held, spaced(reference.rpartition(".")[2]).replace(CHOSEN, YOUR_CHOICE))


def _joined(clauses: list[_Clause]) -> str:
    targets: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in clauses:
        targets[each.phrase.lead, each.type].append(each.phrase.rest)
    said = [
        f"{lead} {in_a_list(filter(None, rests))}".strip() + f" ({type})" * bool(type)
        for (lead, type), rests in targets.items()
    ]
    return "; ".join(said) if any(" and " in each for each in said) else in_a_list(said)
