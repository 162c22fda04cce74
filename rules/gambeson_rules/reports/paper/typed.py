"""What the player typed into forms, so that a character could be made again from its paper."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from pydantic import BaseModel

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import value_at
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.effect_index import AN_ITEM
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.forms.feature_fields import feature_fields
from gambeson_rules.reports.paper.outline import Column, Row, Table
from gambeson_rules.units import converted

_PRINTED_ELSEWHERE = {
    "name",
    "race",
    "level",
    "size",
    "abilities",
    "quantity",
    "weight",
    "place",
    "conditions",
}
"""A field whose path starts with one of these has a place of its own on paper."""
_IN_PLAY = {("hit_points", name) for name in ("damage", "temporary", "nonlethal")}
_TOLD_OF_FEATURES: set[Path] = {
    *((part,) for part in ("choice", "spell", "running")),
    *(("impact", name) for name in ("damage", "damage_type", "save", "dc", "heals", "temporary")),
    *(("timing", name) for name in ("action", "duration")),
    *(("casting", name) for name in ("spell_level", "fizzled")),
    ("delivery", "range"),
    ("uses", "count"),
}
_CLASS_FORMULAS = {("attack_bonus",), ("good_save",), ("poor_save",), ("caster_level",)}


def typed_values(sheet: Sheet) -> Table:
    """Lists the character's own forms, and those of each class that is in no catalog."""
    character, forms = sheet.character, sheet.hero.book.forms
    groups = [
        ("Character", character, forms.identity),
        *((c.title, c, forms.classes) for c in character.classes if c.source is None),
        *((s.title, character, s.fields) for s in (*forms.sections, *forms.rule_sections)),
        ("Optional rules", character, forms.options),
    ]
    rows = (Row((title,), _listed(sheet, owner, fields)) for title, owner, fields in groups)
    return Table("As typed", (Column(),), [row for row in rows if row.note])


def typed_into(sheet: Sheet, item: Item) -> str:
    """The text is empty for a catalog's item, whose name is enough to find it again."""
    forms = sheet.hero.book.forms
    fields = (*forms.items.get(item.kind, ()), *forms.carrying)
    return "" if item.source else _listed(sheet, item, fields)


def typed_into_feature(sheet: Sheet, path: Path, feature: Feature) -> str:
    """Lists the fields of a homemade feature that its card does not already show."""
    if feature.source or path[0] != "features" or feature.category == Category.INCREASE:
        return ""
    told = _TOLD_OF_FEATURES | ({("category",)} if feature.is_spell else set())
    fields = feature_fields(sheet.hero.book, feature)
    untold = (each for each in fields if told.isdisjoint((each.path, each.path[:1])))
    return _listed(sheet, feature, untold, path)


def _listed(sheet: Sheet, owner: BaseModel, fields: Iterable[Field], at: Path = ()) -> str:
    return sheet.worded(" · ".join(_values(sheet, owner, fields, at)))


def _values(sheet: Sheet, owner: BaseModel, fields: Iterable[Field], at: Path) -> Iterator[str]:
    blank = _blank(type(owner))
    for field in fields:
        if field.path[0] in _PRINTED_ELSEWHERE or field.path in _IN_PLAY:
            continue
        value = value_at(owner, field.path)
        if field.path[0] == "choices" and field.kind == "number" and field.default:
            value = field.read(value)  # a reader could not guess where it starts
        elif value in (None, "", field.default) or value == value_at(blank, field.path):
            continue
        if not field.shown or field.shown(owner):
            yield _said(sheet, owner, field, value, at)


@cache
def _blank(model: type[BaseModel]) -> BaseModel:
    return model.model_construct()


@lru_cache(maxsize=8)
def _choices(sheet: Sheet, of: Callable[[Character], Choices]) -> Choices:
    """The choices are remembered, because every entry's form asks for the same ones."""
    return of(sheet.character)


def _said(sheet: Sheet, owner: BaseModel, field: Field, value: object, at: Path) -> str:
    if field.kind == "flag" and value:
        return field.label
    text = _text(sheet, owner, field, value, at)
    if field.unit and sheet.is_metric:
        text = converted(text, field.unit)
    return f"{field.label}: {text}"


def _text(sheet: Sheet, owner: BaseModel, field: Field, value: object, at: Path) -> str:
    choices = _choices(sheet, field.choices) if callable(field.choices) else field.choices
    if choices.get(value, value) != value:
        return choices[value]
    if isinstance(value, tuple):
        return ", ".join(map(str, value)).replace("_", " ")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and field.path in _CLASS_FORMULAS:
        level = value_at(owner, ("level",))
        return f"{evaluate(parse(value), lambda _: level)} at this level"
    if isinstance(value, str) and (field.formula or field.path[0] == "condition_values"):
        with suppress(RulesError):
            if isinstance(owner, Feature):
                return dice_in_words(sheet.hero.own_formula(owner, at, *map(str, field.path)))
            dice = dice_in_words(sheet.hero.worked_out(value, scope=AN_ITEM))
            return re.sub(r"(?<=\d)\+", " + ", dice)  # so that a long sum can wrap
    return str(value)
