"""What The Collective's forms ask."""

from gambeson_rules.engine.fields import Field, Section, titled
from gambeson_rules.engine.parts import Forms
from gambeson_rules.forms import shared_fields, spell_fields
from gambeson_rules.games.collective.attacks import RATING, STYLES, TYPES
from gambeson_rules.games.collective.hit_points import COMBINATIONS
from gambeson_rules.games.collective.to_hit import GROUPS
from gambeson_rules.text import key

CLASS = (
    Field(("name",), "Class", "suggest", {name: name for name in titled(*GROUPS).values()}),
    shared_fields.LEVEL,
    Field(
        ("attack_bonus",),
        "To-hit table",
        "suggest",
        {formula: group.capitalize() for group, formula in GROUPS.items()},
        placeholder=lambda levels: (
            levels.name.strip() if key(levels.name) in GROUPS else "pick one"
        ),
        hint="One of the four groups, or a formula in this class's level.",
    ),
    Field(
        ("hit_dice",),
        "Hit dice",
        "text",
        placeholder="d10, 2d4-1, +d8, &d6",
        hint="Each leading + or - is a die more or fewer at level 1. An & class adds in full.",
    ),
    shared_fields.HP_ROLLS._replace(
        hint="The faces in order, from level 1. A dual class may list only those that count."
    ),
    Field(
        ("hit_points",),
        "Or its hit points",
        placeholder="with Con",
        hint="Counts in place of the dice. For an & class, type & as its hit dice.",
    ),
)
CHOICES = (
    Field(("choices", "class_combination"), "Several classes are", "choice", COMBINATIONS, "multi"),
)
SECTIONS = (
    shared_fields.ability_section(
        note="For an exceptional bonus, click a modifier and set it by hand."
    ),
    shared_fields.hit_point_section("Racial hit points", *CHOICES),
    Section("Fists", (shared_fields.UNARMED_DAMAGE,), columns=3),
)

_PLUSES = (
    Field(("enhancement",), "Plus to hit"),
    Field(
        ("damage_enhancement",), "Plus to damage", placeholder=lambda item: str(item.enhancement)
    ),
)
ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items(), "Type of attack"),
        *_PLUSES,
        shared_fields.DAMAGE._replace(hint="Leave it empty if the ammunition has the dice."),
        Field(
            ("strength_rating",), "Strength Rating", shown=lambda w: RATING in TYPES[w.style].damage
        ),
        shared_fields.AMMUNITION._replace(shown=lambda weapon: TYPES[weapon.style].missile),
        shared_fields.GRANTED_BY,
        shared_fields.TWO_HANDED._replace(shown=lambda weapon: weapon.style == "melee"),
    ),
    "armor": (shared_fields.BONUS, shared_fields.ENHANCEMENT),
    "shield": (shared_fields.BONUS, shared_fields.ENHANCEMENT),
    "ammunition": (*_PLUSES, shared_fields.DAMAGE),
    "gear": (),
}
NEW_FEATURES = {
    "AC source": {"target": "ac", "value": 1},
    "resistance": {"target": "resistance.MR", "value": 0},
}
SPELLS = (
    spell_fields.attack_pick({"melee": "You roll to hit"}),
    Field(
        ("delivery", "style"),
        "Type of attack",
        "choice",
        {"": "Grafted"} | {name: kind.label for name, kind in TYPES.items() if name != "grafted"},
        shown=spell_fields.attacks,
    ),
    *spell_fields.DAMAGE,
    Field(("spell", "resisted"), "Can be resisted", "flag", shown=spell_fields.deals_damage),
    Field(
        ("casting", "caster_level"),
        "Caster level",
        placeholder="your level",
        shown=lambda each: each.spell.resisted,
    ),
    spell_fields.HEALS,
    spell_fields.RANGE,
    *spell_fields.FACTS,
)

OPTIONS = (
    shared_fields.optional_rule(
        "double_damage_on_20",
        "Optional rule 1: double damage",
        "A natural 20 doubles the whole total, if 20 plus your bonuses would have hit anyway.",
    ),
    shared_fields.optional_rule(
        "bonus_attack_on_20",
        "Optional rule 2: bonus attack",
        "A natural 20 gives another attack on the same target, which can give another.",
    ),
    shared_fields.optional_rule(
        "ascending_ac", "Targets' AC ascends", "Otherwise a lower AC is harder to hit."
    ),
)
READINGS = (
    "THAC0 is 20 less the best class's to-hit bonus. Every AC source adds, Dex and race included.",
    "Multi-class hit points are divided, then rounded down; & classes and then race come after.",
    "Dual-class: a later class gives dice only for levels above the best earlier one.",
    "Your level is that of your highest class. Mixed classes gain their levels together.",
    "Mixed-class: the dice run to the highest level, and the first class holds the rolls.",
    "A hit die gives at least 1. Damage is never below 0.",
    "Two hands multiply a Str damage bonus alone, rounded down, and never a penalty.",
    "A Strength Rating is at most your Str modifier. A bow's adds to damage only.",
    "Launcher and ammunition pluses add. All other bonuses fall under the missile limit.",
    "Resistance shares are summed exactly and rounded down once; a caster's level comes off after.",
)


FORMS = Forms(
    identity=(shared_fields.NAME, shared_fields.RACE),
    classes=CLASS,
    sections=SECTIONS,
    items=ITEMS,
    spells=SPELLS,
    options=OPTIONS,
    readings=READINGS,
    choices=(*CHOICES, shared_fields.UNARMED_DAMAGE),
    new_features=NEW_FEATURES,
    rolls_scores=True,
)
