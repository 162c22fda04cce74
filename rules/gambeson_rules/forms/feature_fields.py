"""The form of a feature, in one game's words."""

from typing import Any

from gambeson_rules.advancement.budgets import is_feat
from gambeson_rules.advancement.choosing import choice_field
from gambeson_rules.character.feature_parts import (
    ACTIONS,
    MELDING,
    Regained,
)
from gambeson_rules.character.features import ASKS, Category, Feature
from gambeson_rules.engine.fields import Field, formula_field, titled
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.forms.casting_fields import (
    CASTER_LEVEL,
    CASTING,
    FACTS,
    RESISTED,
    RITUAL,
    SPELL,
    is_no_shape,
)
from gambeson_rules.forms.shared_fields import renewals
from gambeson_rules.forms.subclass_fields import OFFERING
from gambeson_rules.forms.timing_fields import ENDINGS, GIVING_BACK, LENDING, REGAINED, TIMING

_KINDS = {
    "": "Feature",
    **titled("feat", Category.STANCE, "spell", "buff", "condition", "background"),
}


_REPLACES = Field(
    ("replaces",),
    "Replaces racial traits",
    "text",
    placeholder="such as Hatred, Greed",
    shown=lambda each: each.category == Category.TRAIT or bool(each.replaces),
)
_POOLS = Field(
    ("pools",),
    "Counts among",
    "text",
    placeholder="such as combat feats, or rage powers",
    hint="It then uses up one of those picks, and meets prerequisites that ask for one.",
    shown=lambda each: is_feat(each) or each.category in (Category.POWER, Category.TRAIT),
)
_WAIVED = Field(("waived",), "Prerequisites waived", "flag", shown=lambda each: bool(each.needs))
_SHAPE = (
    Field(
        ("shape", "melds"),
        "Suspends",
        "choice",
        {None: "No gear", **MELDING},
        shown=lambda each: each.category == Category.SHAPE or bool(each.shape.melds),
    ),
    Field(
        ("shape", "except_as"),
        "Except as",
        "text",
        hint="The options in which your gear stays in use.",
        shown=lambda each: bool(each.shape.melds and each.asks),
    ),
    Field(
        ("shape", "hit_points"),
        "Its own hit points",
        placeholder="none",
        shown=lambda each: each.category == Category.SHAPE,
    ),
)
_ASKS = Field(
    ("asks",),
    "Asks for",
    "choice",
    {None: "Nothing", **ASKS},
    hint="In an effect, $ stands for the answer, and `chosen` for a number.",
    shown=is_no_shape,
)
_CONCENTRATION = Field(("timing", "concentration"), "Needs concentration", "flag")


def blank_features(book: Rulebook) -> dict[str, dict[str, Any]]:
    """Gives the starting fields of each kind of feature that a player can invent, by noun."""
    bonus = [{"target": book.main_defense, "value": 0}]
    usual = {"action": next(iter(book.actions))}
    start = {"casting": {"spell_level": 1}} if book.magic else {"timing": usual}
    spell = {"category": Category.SPELL, "active": False, **start}
    return {
        "feat": {"category": Category.FEAT, "effects": bonus},
        "stance": {"category": Category.STANCE, "active": False, "effects": bonus},
        **({"spell": spell} if book.has_spells else {}),
        "buff": {
            "category": Category.BUFF,
            "active": False,
            "timing": {"duration": 10},
            "effects": bonus,
        },
        "condition": {"category": Category.CONDITION, "active": False, "effects": bonus},
        "background": {"category": Category.BACKGROUND, "effects": bonus},
        "resource": {"uses": {"count": 3}, "active": False},
        "stat": {"category": Category.OWN_NUMBER, "effects": [{"target": "stat.$", "value": 10}]},
        "roll": {"category": Category.OWN_NUMBER, "effects": [{"target": "roll.$", "value": 0}]},
    }


def feature_fields(book: Rulebook, feature: Feature, in_class: bool = False) -> tuple[Field, ...]:

    regained = {k: text for k, text in REGAINED.items() if book.magic or k is Regained.USES}
    return (
        *([choice_field(book, feature)] if feature.has_choice else []),
        Field(
            ("category",),
            "Kind",
            "choice",
            _KINDS
            | {feature.category: _KINDS.get(feature.category, feature.category.capitalize())},
        ),
        Field(("level",), "From level", shown=None if in_class else _has_level),
        _action_pick(book, feature),
        *(SPELL if book.magic else book.forms.spells),
        *(CASTING if book.magic else [CASTER_LEVEL]),
        *_SHAPE,
        formula_field(("uses", "count"), "Uses", "no limit"),
        Field(
            ("uses", "rolled"),
            "This one came with",
            placeholder="the most",
            shown=lambda each: each.uses.roll != "",
        ),
        Field(("uses", "renews"), "They come back", "choice", renewals(book), shown=_has_uses),
        formula_field(("uses", "regains"), "Regained each day", "none")._replace(
            shown=_has_charges
        ),
        Field(("uses", "every"), "All back after (days)", shown=_has_charges),
        Field(
            ("uses", "per"), "Back after each", "text", placeholder="such as Rage", shown=_has_uses
        ),
        formula_field(("uses", "roll"), "Rolled when found", "not rolled")._replace(
            shown=_has_charges
        ),
        *TIMING,
        Field(("gives_back", "what"), "Gives back", "choice", {None: "Nothing", **regained}),
        *GIVING_BACK,
        *LENDING,
        *ENDINGS,
        *(FACTS if book.magic else ()),
        *([RESISTED if "spell_resistance" in book.rules else RITUAL] if book.magic else ()),
        *([_ASKS, _POOLS, *OFFERING] if book.weapons.tags else []),
        _WAIVED,
        _REPLACES,
        *([_CONCENTRATION] if "concentration" in book.rules else []),
    )


def _action_pick(book: Rulebook, feature: Feature) -> Field:
    kinds = {k: t for k, t in ACTIONS.items() if k in (*book.actions, feature.timing.action)}
    return Field(("timing", "action"), "Takes", "choice", {None: "No action named", **kinds})


def _has_level(feature: Feature) -> bool:
    return bool(feature.level) or is_feat(feature)


def _has_uses(feature: Feature) -> bool:
    return bool(feature.uses.count)


def _has_charges(feature: Feature) -> bool:
    return _has_uses(feature) and feature.uses.renews == "charges"
