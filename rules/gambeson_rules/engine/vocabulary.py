"""Checks that a character uses only its game's words, in what is switched off as well."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.effects import CHOSEN, DIE_MODES, Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import ITEM, SLOT, Delivery
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Ammunition, Item, Variant, Weapon
from gambeson_rules.character.needs import KINDS_OF_CASTER
from gambeson_rules.character.remembering import remembered
from gambeson_rules.dice.formula import survey
from gambeson_rules.engine.names import OWN_NAMES, OWN_STATS, WEAPON_TARGETS
from gambeson_rules.engine.parts import USUAL_TYPES
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.stat_rules import SIGNED
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, plural, quoted, unknown

_WEAPON_ABILITIES = (("ability",), ("aim", "save_ability"), ("hit", "damage_ability"))
_NUMBERS = {
    "cost": ("amount", "most", "points"),
    "gives_back": ("amount", "up_to"),
    "impact": ("dc", "rays", "splash", "to_hit"),
    "lends": ("most", "rounds"),
    "timing": ("absorbs", "afterwards_rounds", "at_once"),
    "uses": ("count",),
}
_ROLLS = {
    "impact": ("also_rolls", "damage", "heals", "temporary"),
    "timing": ("duration",),
    "uses": ("regains",),
}
_FEATURE_FORMULAS = {
    (part, name): formulas is _ROLLS
    for formulas in (_NUMBERS, _ROLLS)
    for part, names in formulas.items()
    for name in names
}
"""Each field of a feature that holds a formula, with whether it can hold dice."""
_FEATURE_POOLS = (("cost", "pool"), ("cost", "also"), ("gives_back", "pool"))
_USUAL_DELIVERY = Feature.model_fields["delivery"].default
_formulas_of = attrgetter(*map(".".join, _FEATURE_FORMULAS))
_pools_of = attrgetter(*map(".".join, _FEATURE_POOLS))


def check_vocabulary(character: Character, book: Rulebook) -> None:
    """Raises the first problem, with its path."""
    entries = character.entries()
    check = _checker(book, frozenset([stat for _, entry in entries for stat in _own_stats(entry)]))
    for path, entry in entries:
        try:
            check(entry)
        except RulesError as error:
            raise error.inside(*path) from None
    for place, levels in enumerate(character.classes):
        for field in ("attack_bonus", "caster_level", "good_save", "poor_save"):
            _check_formula(getattr(levels, field), ("classes", place, field), ["level"])
        if levels.prime:
            _check_word("ability", levels.prime, book.abilities, ("classes", place, "prime"))
        for kind in levels.may_advance:
            _check_word("kind of caster", kind, KINDS_OF_CASTER, ("classes", place, "may_advance"))
        for at, changes in enumerate(each.changes for each in levels.subclasses):
            where = ("classes", place, "subclasses", at, "changes", "saves")
            _check_keys("save", changes.saves, book.training.saves, *where)
        if levels.caster:
            _check_word(
                "kind of caster",
                levels.caster,
                book.magic.casters if book.magic else (),
                ("classes", place, "caster"),
            )
        _check_keys("save", levels.saves, book.training.saves, "classes", place, "saves")
    _check_tables(character, book)


@remembered
def _own_stats(entry: Entry) -> tuple[str, ...]:
    effects = entry.chosen_effects
    return tuple([key(e.target) for e in effects if e and e.target.startswith(OWN_STATS)])


@lru_cache(maxsize=16)
def _checker(book: Rulebook, own_stats: frozenset[str]) -> Callable[[Entry], None]:
    """An entry that has passed is not checked again for the same game and own stats."""
    names = book.names.in_formulas | own_stats
    return remembered(lambda entry: _check_entry(entry, book, names))


def _check_entry(entry: Entry, book: Rulebook, names: Collection[str]) -> None:
    if isinstance(entry, Feature):
        _check_feature(entry, book, names)
    for place, effect in enumerate(entry.chosen_effects):
        if effect is None:
            continue
        _check_effect(effect, ("effects", place), book, names)
        if isinstance(entry, Variant):
            _check_word("target", effect.target, WEAPON_TARGETS, ("effects", place, "target"))
    if isinstance(entry, Item):
        _check_item(entry, book, names)


def _check_word(what: str, word: str, valid: Collection[str], path: Path) -> None:
    if word not in valid:
        raise unknown(what, word, valid).inside(*path)


def _check_formula(
    formula: int | str, path: Path, *known: Collection[str], dice: bool = False
) -> None:
    if isinstance(formula, int) or not formula:
        return
    names, has_dice = survey(formula)
    if has_dice and not dice:
        raise RulesError("this number is never rolled, so it cannot take dice", path)
    for name in names:
        start = "".join(name.partition(".")[:2])
        if not any(name in each or start in each for each in known):
            raise unknown("name", name, [n for each in known for n in sorted(each)]).inside(*path)


def _check_target(target: str, valid: Collection[str], path: Path, book: Rulebook) -> None:
    family, _, member = target.partition(".")
    if family in book.families:
        if not member:
            raise RulesError(f'needs a name after the dot, as in "{family}.fire"', path)
    elif key(target) not in valid:
        members = [f"{name}.{member or 'fire'}" for name in book.families]
        raise unknown("target", target, [*valid, *members]).inside(*path)


def _check_effect(effect: Effect, path: Path, book: Rulebook, names: Collection[str]) -> None:
    target = effect.target
    if target == CHOSEN:
        raise RulesError(
            "its feature asks for nothing yet: set what it asks for", (*path, "target")
        )
    if target not in book.names.targets:
        _check_target(target, book.names.targets, (*path, "target"), book)
    if effect.type not in (*book.bonuses.types, *USUAL_TYPES):
        raise unknown("type", effect.type, book.bonuses.types).inside(*path, "type")
    if effect.value == "":
        raise RulesError("needs a number, dice or a formula", (*path, "value"))
    if effect.mode in DIE_MODES:
        if not _is_rolled(key(target), book) or target == "damage":
            raise RulesError(
                f"only a roll to succeed can have {effect.mode.replace('_', ' ')}", (*path, "mode")
            )
    elif effect.mode != "add" and target in book.names.added_only:
        raise RulesError(
            f"{quoted(book.names.targets[target])} can only be added to", (*path, "mode")
        )
    if effect.up_to != "" and effect.mode != "add":
        raise RulesError("only an effect that adds can stop at a total", (*path, "up_to"))
    if isinstance(effect.value, str) or effect.when or effect.up_to:
        facts = book.names.weapon_facts if target in book.names.item_targets else ()
        dice = _is_rolled(key(target), book) and effect.mode not in ("cap", "floor", "least_roll")
        _check_formula(effect.value, (*path, "value"), names, OWN_NAMES, facts, dice=dice)
        _check_formula(effect.when, (*path, "when"), names, OWN_NAMES, facts)
        _check_formula(effect.up_to, (*path, "up_to"), names, OWN_NAMES, facts)


def _is_rolled(target: str, book: Rulebook) -> bool:
    rule = book.rules.get(target)
    if "." in target and (family := book.families.get(target.partition(".")[0])):
        return family.rule("").form is SIGNED
    others = (
        *WEAPON_TARGETS,
        *book.bonuses.group_targets,
        "critical_damage",
        "second_attack",
        "critical_extra",
        "later_damage",
        "rend",
        "damage_stopped",
        "spell_damage",
        "spell_healing",
        "damage_instead",
    )
    return rule.rolled if rule else target in others


def _check_feature(feature: Feature, book: Rulebook, names: Collection[str]) -> None:
    formulas = _formulas_of(feature)
    for path, formula in compress(zip(_FEATURE_FORMULAS, formulas, strict=True), formulas):
        _check_formula(formula, path, names, OWN_NAMES, dice=_FEATURE_FORMULAS[path])
    if earned := feature.gives_back.only_when:
        _check_formula(earned, ("gives_back", "only_when"), names, book.names.weapon_facts)
    if feature.uses.roll:
        _check_formula(feature.uses.roll, ("uses", "roll"), (), dice=True)
    for path in compress(_FEATURE_POOLS, _pools_of(feature)):
        _check_target(value_at(feature, path), [*book.rules, SLOT, ITEM], path, book)
    if feature.impact.check:
        rolled = [name for name, rule in book.rules.items() if rule.rolled]
        _check_target(feature.impact.check, rolled, ("impact", "check"), book)
    if feature.uses.count:
        _check_word("renewal", feature.uses.renews, book.families, ("uses", "renews"))
    if (feature.impact.attack or feature.impact.damage) and not book.has_spells:
        raise RulesError(f"in {book.title}, a spell that attacks is a weapon", ("impact", "damage"))
    if feature.delivery is not _USUAL_DELIVERY:
        _check_delivery(feature.delivery, book)


def _check_delivery(delivery: Delivery, book: Rulebook) -> None:
    for name, what, valid in (
        ("style", "style", book.weapons.styles),
        ("ability", "ability", book.abilities),
        ("damage_ability", "ability", book.abilities),
        ("tier", "tier", book.training.tiers),
    ):
        if picked := getattr(delivery, name):
            _check_word(what, picked, valid, ("delivery", name))
    _check_distances(delivery.range, book, ("delivery", "range"))


def _check_distances(distances: tuple[int, ...], book: Rulebook, path: Path) -> None:
    names = book.weapons.ranges
    if distances and names and len(distances) != len(names):
        raise RulesError(f"needs {plural(len(names), 'distance')}: {'/'.join(names)}", path)


def _check_item(item: Item, book: Rulebook, names: Collection[str]) -> None:
    if item.conditions:
        _check_keys("condition", item.conditions, book.conditions.of_items, "conditions")
    if isinstance(item, Weapon | Ammunition):
        _check_formula(item.damage, ("damage",), names, dice=True)
    if isinstance(item, Weapon):
        _check_formula(item.hit.versatile, ("hit", "versatile"), names, dice=True)
        _check_word("style", item.style, book.weapons.styles, ("style",))
        for path in _WEAPON_ABILITIES:
            if picked := value_at(item, path):
                _check_word("ability", picked, book.abilities, path)
        if item.aim.tier:
            _check_word("tier", item.aim.tier, book.training.tiers, ("aim", "tier"))
        if item.aim.skill:
            _check_word("skill", item.aim.skill, book.training.weapon_skills, ("aim", "skill"))
        _check_distances(item.range, book, ("range",))


def _check_keys(what: str, names: Iterable[str], valid: Collection[str], *path: str | int) -> None:
    for name in names:
        _check_word(what, name, valid, path)


def _check_tables(character: Character, book: Rulebook) -> None:
    for table in ("abilities", "absent", "ability_damage"):
        _check_keys("ability", getattr(character, table), book.abilities, table)
    for table in ("ranks", "spent"):
        for name in getattr(character, table):
            _check_target(name, book.rules, (table,), book)
    _check_keys("stat", character.tiers, book.rules, "tiers")
    for name in character.overrides:
        _check_target(name, book.rules.keys() & book.names.targets.keys(), ("overrides",), book)
    _check_keys("tier", character.tiers.values(), book.training.tiers, "tiers")
    _check_keys("condition", character.conditions, book.conditions.all, "conditions")
    _check_keys("condition", character.condition_values, book.conditions.open, "condition_values")
    for condition, values in character.condition_values.items():
        path = ("condition_values", condition)
        _check_keys("target", values, book.conditions.open[condition], *path)
        for target, value in values.items():
            dice = _is_rolled(target, book)
            _check_formula(value, (*path, target), book.names.in_formulas, dice=dice)
    for table, what in (("options", "option"), ("choices", "choice")):
        for name, setting in getattr(character, table).items():
            if (table, name) not in book.names.settings:
                valid = [str(each) for holder, each in book.names.settings if holder == table]
                raise unknown(what, name, valid).inside(table)
            try:
                book.names.settings[table, name].read(setting)
            except RulesError as error:
                raise error.inside(table, name) from None
            if book.names.settings[table, name].formula:
                _check_typed_formula(str(setting), (table, name), book)


def _check_typed_formula(formula: str, path: Path, book: Rulebook) -> None:
    try:
        _check_formula(formula.strip(), (), book.names.in_formulas, dice=True)
    except RulesError as error:
        raise error.inside(*path) from None
