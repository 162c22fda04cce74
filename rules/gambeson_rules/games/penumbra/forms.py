"""What Penumbra's forms ask."""

from collections.abc import Mapping
from functools import partial

from gambeson_rules.character.character import Character
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.ac_formulas import AC_FORMULA, NEW_AC_FORMULA
from gambeson_rules.engine.fields import Field, Section
from gambeson_rules.engine.parts import Forms
from gambeson_rules.forms import shared_fields, spell_fields
from gambeson_rules.games.penumbra import conditions
from gambeson_rules.games.penumbra.attacks import STYLES
from gambeson_rules.games.penumbra.training import TIER_BONUSES, TIER_LABELS

_TIERS = {"": "No tier", **TIER_LABELS}
_TYPED_ONCE = "Each tier's bonus is typed once, on the Build page."
_IN_PLACE = "It counts in place of the tier's bonus. Make it 0 to follow the tier."


def _has_own_bonus(stat: str, character: Character) -> bool:
    return bool(character.ranks.get(stat))


def _training(title: str, labels: Mapping[str, str]) -> Section:
    tiers = (
        Field(("tiers", s), f"{name} tier", "choice", _TIERS, "") for s, name in labels.items()
    )
    bonuses = (
        Field(
            ("ranks", s),
            f"{name}, own bonus",
            default=0,
            hint=_IN_PLACE,
            shown=partial(_has_own_bonus, s),
        )
        for s, name in labels.items()
    )
    return Section(title, (*tiers, *bonuses), columns=len(labels))


def _ability_training(kind: str) -> Section:
    labels = {f"{kind}.{ability}": f"{ability.capitalize()} {kind}" for ability in ABILITIES}
    return _training(f"Training in {kind}s", labels)


CHOICES = (
    AC_FORMULA,
    Field(
        ("choices", "casting_ability"),
        "Spellcasting attribute",
        "choice",
        {"": "Not picked (Int)", **ABILITIES},
        "",
    ),
)
UNARMED_TIER = Field(("choices", "unarmed_tier"), "Unarmed tier", "choice", _TIERS, "")
_UNARMED = (shared_fields.UNARMED_DAMAGE, UNARMED_TIER)
SECTIONS = (
    shared_fields.ability_section("Attribute scores"),
    shared_fields.TYPED_HIT_POINTS,
    Section(
        "Defence and magic",
        CHOICES,
        "Add an AC formula of your own on the Features page.",
        columns=3,
    ),
    Section(
        "Training bonuses",
        tuple(TIER_BONUSES.values()),
        "Raise them as you gain levels. Every weapon, spell, save and check of a tier follows.",
        columns=4,
        grows=True,
    ),
    _ability_training("save"),
    _ability_training("check"),
    _training("Other training", {"initiative": "Initiative", "save_dc": "Your DC"}),
    Section("Unarmed attack", _UNARMED, columns=3),
)


def _answered(condition: str, character: Character) -> bool:
    return condition in character.condition_values


RULE_SECTIONS = (
    Section(
        "What conditions do at your table",
        tuple(
            field._replace(label=f"{title}: {field.label}", shown=partial(_answered, condition))
            for condition, title in conditions.TITLES.items()
            for field in conditions.value_fields(condition)
        ),
        "The game names its conditions without their numbers. Each is asked for the first time "
        "that it is switched on, and can be changed here afterwards.",
        columns=4,
    ),
)

_DEGRADED = Field(("conditions", "degraded"), "Degraded", "flag")
ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items()),
        shared_fields.DAMAGE,
        shared_fields.ENHANCEMENT,
        Field(("aim", "tier"), "Training tier", "choice", _TIERS, hint=_TYPED_ONCE),
        Field(
            ("training",), "Own training bonus", hint=_IN_PLACE, shown=lambda w: bool(w.training)
        ),
        shared_fields.ability_pick(("ability",), "Attribute", "Its style's attribute"),
        Field(("critical",), "Critical hit from", "text", placeholder="20"),
        Field(("aim", "fumble"), "Critical miss up to"),
        shared_fields.AMMUNITION,
        shared_fields.GRANTED_BY,
        shared_fields.TWO_HANDED,
        _DEGRADED._replace(shown=lambda weapon: weapon.style != "spell"),
        Field(("conditions", "fizzled"), "Fizzled", "flag", shown=lambda w: w.style == "spell"),
    ),
    "armor": (
        shared_fields.BONUS,
        shared_fields.ENHANCEMENT,
        Field(("max_dex",), "Dex cap", placeholder="no limit"),
        _DEGRADED,
    ),
    "shield": (shared_fields.BONUS, shared_fields.ENHANCEMENT),
    "ammunition": (shared_fields.ENHANCEMENT,),
    "gear": (),
}
SPELLS = (
    spell_fields.attack_pick(),
    *spell_fields.DAMAGE,
    *(
        field._replace(shown=spell_fields.attacks)
        for field in (
            Field(("delivery", "tier"), "Training tier", "choice", _TIERS, hint=_TYPED_ONCE),
            spell_fields.ability_pick("ability", "Attribute", "Your spellcasting attribute"),
            Field(("delivery", "critical"), "Critical hit from"),
            Field(("delivery", "fumble"), "Critical miss up to"),
            Field(("casting", "fizzled"), "Fizzled", "flag"),
        )
    ),
    spell_fields.SAVE,
    spell_fields.DC,
    spell_fields.HEALS,
    spell_fields.RANGE,
    *spell_fields.FACTS,
)

OPTIONS = (
    shared_fields.optional_rule(
        "explode_on_critical_only",
        "Only critical hits explode",
        "Otherwise any hit whose total is at least twice the AC is explosive.",
    ),
)
READINGS = (
    "One AC formula applies, the best unless you pick one. Then all bonuses and penalties add.",
    "Worn armor's formula is 10 + its bonus + Dex up to its cap; it rules out the unarmored one.",
    "You type each tier's bonus, which starts at its least. Training never adds to damage.",
    "A critical hit rolls every damage die twice and adds the modifier once.",
    "An explosive die that shows its top face is rolled again and added, as often as it does so.",
    "A critical miss degrades a weapon or fizzles a spell; it does nothing to an unarmed attack.",
    "A rest brings fizzled spells back. It does not repair gear or heal.",
    "Initiative adds Dex. A dying save adds no attribute. Damage is never below 0.",
)


FORMS = Forms(
    identity=(shared_fields.NAME, shared_fields.RACE),
    classes=(shared_fields.CLASS_NAME, shared_fields.LEVEL),
    sections=SECTIONS,
    items=ITEMS,
    spells=SPELLS,
    options=OPTIONS,
    readings=READINGS,
    choices=(*CHOICES, *TIER_BONUSES.values(), *_UNARMED),
    rule_sections=RULE_SECTIONS,
    new_features=NEW_AC_FORMULA,
    rolls_scores=True,
)
