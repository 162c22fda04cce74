"""Where spells have slots: the fields of a spell, and of a power that strikes or heals."""

from gambeson_rules.advancement.budgets import is_feat
from gambeson_rules.advancement.choosing import SCHOOLS
from gambeson_rules.character.character import Character
from gambeson_rules.character.feature_parts import (
    SPELL_ATTACKS,
    Impact,
    Recipient,
)
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.engine.fields import Choices, Field, formula_field
from gambeson_rules.forms.spell_fields import (
    asks_for_a_save,
    attacks,
    deals_damage,
    is_ranged,
    is_spell,
)


def _casters(character: Character) -> Choices:
    return {"": "Your highest class"} | {each.name: each.name for each in character.casters()}


def _has_impact(feature: Feature) -> bool:
    """A power that has a cost can strike or heal, as a spell does."""
    has_cost = bool(feature.payer) and feature.category != Category.SHAPE
    return feature.is_spell or has_cost or feature.impact != Impact()


def _is_a_ranged_power(feature: Feature) -> bool:
    return is_ranged(feature) and not feature.is_spell


def _cures(feature: Feature) -> bool:
    return bool(feature.impact.cures)


def is_no_shape(feature: Feature) -> bool:
    return feature.category != Category.SHAPE


def _scales(feature: Feature) -> bool:
    formulas = (feature.timing.duration, *(each.value for each in feature.effects))
    return feature.is_spell or any("cast" in str(each).lower() for each in formulas)


CASTER_LEVEL = Field(
    ("casting", "caster_level"), "Caster level", placeholder="your own", shown=_scales
)
CASTING = (
    CASTER_LEVEL,
    Field(
        ("casting", "least_caster_level"),
        "Caster level at least",
        shown=lambda each: _scales(each) and each.casting.caster_level is None,
    ),
    Field(("casting", "cast_as"), "Cast as", "choice", _casters, shown=_scales),
)
SPELL = (
    Field(("casting", "spell_level"), "Spell level", placeholder="not a spell", shown=is_no_shape),
    Field(
        ("metamagic",),
        "As metamagic, adds levels",
        placeholder="not metamagic",
        shown=lambda each: is_feat(each) or bool(each.payer) or each.metamagic is not None,
    ),
    *(
        field._replace(shown=_has_impact)
        for field in (
            Field(("spell", "school"), "School", "suggest", SCHOOLS),
            Field(("impact", "save"), "Save", "text", placeholder="such as Reflex half"),
            Field(("impact", "attack"), "Attack", "choice", {None: "None", **SPELL_ATTACKS}),
            formula_field(("impact", "damage"), "Damage", "1d6 per level, max 10d6"),
            Field(("impact", "damage_type"), "Damage type", "text"),
            Field(("tags",), "Counts as", "text", hint="Such as domain, or no gestures."),
        )
    ),
    formula_field(("impact", "to_hit"), "Its own attack bonus", "none: you aim it")._replace(
        shown=attacks
    ),
    formula_field(("impact", "splash"), "Splash damage", "none")._replace(shown=_is_a_ranged_power),
    Field(
        ("delivery", "style"),
        "Attacks as",
        "choice",
        {"": "A ray", "thrown": "A thrown weapon"},
        shown=_is_a_ranged_power,
    ),
    formula_field(("impact", "dc"), "Save DC", "as a spell's")._replace(shown=asks_for_a_save),
    Field(
        ("metamagic_limit",),
        "For spells up to level",
        placeholder="any",
        shown=lambda each: each.metamagic is not None,
    ),
    Field(
        ("metamagic_for",),
        "Only for spells",
        "text",
        placeholder="any",
        hint="Names or tags, or: one action, one target, has range, has save, has duration.",
        shown=lambda each: each.metamagic is not None,
    ),
    Field(("casting", "by_another"), "Cast on me by someone else", "flag", shown=is_spell),
    formula_field(("impact", "rays"), "Attacks a casting", "1")._replace(shown=attacks),
    formula_field(("impact", "heals"), "Heals", "such as 1d8 + 3")._replace(
        shown=lambda each: _has_impact(each) and not each.impact.temporary
    ),
    Field(
        ("impact", "heals_again"),
        "Heals again while it lasts",
        "flag",
        shown=lambda each: each.is_spell and bool(each.impact.heals and each.timing.duration),
    ),
    formula_field(("impact", "temporary"), "Temporary hit points")._replace(
        shown=lambda each: _has_impact(each) and not each.impact.heals
    ),
    Field(
        ("impact", "harms_only"),
        "Harms only",
        "text",
        placeholder="anyone",
        hint="Such as undead. Best turn then leaves it to you.",
        shown=deals_damage,
    ),
    Field(
        ("impact", "harmless"),
        "The roll takes no hit points",
        "flag",
        hint="As when it counts who falls asleep.",
        shown=deals_damage,
    ),
    Field(
        ("impact", "drains"),
        "I gain its damage as temporary hit points",
        "flag",
        shown=deals_damage,
    ),
    Field(
        ("impact", "check"),
        "Rolls one of my numbers",
        "text",
        placeholder="such as ref, or skill.intimidate",
        shown=lambda each: _has_impact(each) and not each.is_spell,
    ),
    formula_field(("impact", "also_rolls"), "Also rolls", "such as 1d4[negative levels]")._replace(
        shown=_has_impact
    ),
    Field(
        ("impact", "cures"),
        "Cures",
        "text",
        placeholder="such as blinded, ability damage",
        shown=_has_impact,
    ),
    Field(
        ("impact", "eases"),
        "Eases by a step",
        "text",
        placeholder="such as exhausted",
        shown=_cures,
    ),
    Field(
        ("impact", "cures_one"),
        "Cures one at a time",
        "flag",
        shown=_cures,
    ),
    Field(
        ("impact", "cures_with"),
        "Cures when I use",
        "text",
        placeholder="this itself",
        shown=_cures,
    ),
    Field(
        ("impact", "recipient"),
        "Works on",
        "choice",
        {None: "Me", Recipient.ANYONE: "Me or another", Recipient.OTHERS: "Another"},
        shown=lambda each: each.mends and not each.is_spell,
    ),
)
FACTS = tuple(
    Field(("spell", name), label, "text", shown=is_spell)
    for name, label in (
        ("casting_time", "Casting time"),
        ("components", "Components"),
        ("range", "Range"),
        ("area", "Area or targets"),
        ("lasts", "Duration, in words"),
    )
)
RESISTED = Field(("spell", "resisted"), "Spell resistance applies", "flag", shown=is_spell)
RITUAL = Field(("spell", "ritual"), "Ritual", "flag", shown=is_spell)
