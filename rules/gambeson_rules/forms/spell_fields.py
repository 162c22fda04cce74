"""The form of a spell that takes no slot. A game picks its own fields, and can reword them."""

from collections.abc import Mapping

from gambeson_rules.character.feature_parts import SPELL_ATTACKS
from gambeson_rules.character.features import Feature
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Field, formula_field


def is_spell(feature: Feature) -> bool:
    return feature.is_spell


def attacks(feature: Feature) -> bool:
    return bool(feature.impact.attack)


def is_ranged(feature: Feature) -> bool:
    return feature.impact.attack == "ranged"


def deals_damage(feature: Feature) -> bool:
    return bool(feature.impact.damage)


def asks_for_a_save(feature: Feature) -> bool:
    return bool(feature.impact.save)


def attack_pick(kinds: Mapping[str, str] = SPELL_ATTACKS) -> Field:
    return Field(("impact", "attack"), "Attack", "choice", {None: "None", **kinds}, shown=is_spell)


def ability_pick(field: str, label: str, unpicked: str) -> Field:
    return Field(("delivery", field), label, "choice", {None: unpicked, **ABILITIES}, shown=attacks)


def _formula(field: str, label: str, example: str) -> Field:
    return formula_field(("impact", field), label, example)._replace(shown=is_spell)


DAMAGE = (
    _formula("damage", "Damage", "such as 2d6"),
    Field(("impact", "damage_type"), "Damage type", "text", shown=deals_damage),
)
HEALS = _formula("heals", "Heals", "such as 1d8 + 3")._replace(
    shown=lambda each: each.is_spell or each.mends or bool(each.payer)
)
SAVE = Field(
    ("impact", "save"),
    "Save",
    "suggest",
    {name.capitalize(): name.capitalize() for name in ABILITIES},
    placeholder="none",
    hint="What the target saves with. Add what a success does if you like, as in Dex half.",
    shown=is_spell,
)
DC = _formula("dc", "Save DC", "your own")._replace(shown=asks_for_a_save)
RANGE = Field(
    ("spell", "range"),
    "Range",
    "text",
    placeholder="such as 60 ft",
    shown=lambda each: each.is_spell and bool(each.spell.range or not each.delivery.range),
)
FACTS = (
    Field(("spell", "area"), "Area or targets", "text", shown=is_spell),
    Field(("spell", "lasts"), "Duration, in words", "text", shown=is_spell),
)
