"""What the fifth edition's forms ask."""

from gambeson_rules.advancement.class_totals import UNROLLED_DICE
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.ac_formulas import AC_FORMULA, NEW_AC_FORMULA
from gambeson_rules.engine.fields import Field, Section
from gambeson_rules.engine.parts import Forms
from gambeson_rules.fifth.attacks import PROPERTIES, STYLES
from gambeson_rules.fifth.spell_slots import CASTERS
from gambeson_rules.forms import shared_fields
from gambeson_rules.units import Unit

IDENTITY = (shared_fields.NAME, shared_fields.CATALOG_RACE, shared_fields.SIZE, shared_fields.SPEED)
CLASS = (
    *shared_fields.CATALOG_CLASS,
    shared_fields.ability_pick(("prime",), "Casts with", "Nothing"),
    Field(("caster",), "Spell slots", "choice", CASTERS),
    shared_fields.CASTING,
    shared_fields.KNOWN._replace(hint="For each class level: cantrips, then all other spells."),
    shared_fields.ADVANCES,
    Field(("skills",), "Skills to pick from", "text", placeholder="such as athletics, stealth"),
    Field(("skill_points",), "Skills picked"),
    *(Field(("saves", code), f"{code.capitalize()} save", "flag") for code in ABILITIES),
)
_CHALLENGE = Field(
    ("choices", "challenge"),
    "A monster's challenge",
    placeholder="not a monster",
    hint="It gives the proficiency bonus in place of level. Below 1, type 0.",
)
_WILD_SHAPE_LEVEL = Field(
    ("choices", "wild_shape_level"),
    "Druids take its shape from level",
    placeholder="by its challenge",
    shown=lambda creature: "challenge" in creature.choices,
)
OPTIONS = (
    shared_fields.optional_rule(
        "variant_encumbrance",
        "Variant encumbrance",
        "Past 5 times Str, speed drops by 10 ft; past 10 times, by 20, with disadvantage.",
    ),
    shared_fields.IGNORE_LOAD,
    shared_fields.METRIC,
)
CARRYING = (
    *(field for field in shared_fields.CARRYING if field.path != ("slot",)),
    Field(("tags", "attunement"), "Needs attunement", "flag"),
)
CHOICES = (UNROLLED_DICE, AC_FORMULA, _CHALLENGE, _WILD_SHAPE_LEVEL)
SECTIONS = (
    shared_fields.ability_section(),
    shared_fields.hit_point_section("Other hit points", UNROLLED_DICE),
    Section("Defence and proficiency", (AC_FORMULA, _CHALLENGE, _WILD_SHAPE_LEVEL), columns=3),
)

_MAGIC_BONUS = shared_fields.ENHANCEMENT._replace(label="Magic bonus")
ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items()),
        shared_fields.DAMAGE,
        _MAGIC_BONUS,
        shared_fields.DAMAGE_TYPE,
        Field(("hit", "versatile"), "Versatile damage", "text", shown=lambda w: w.style == "melee"),
        Field(
            ("range",),
            "Normal/long range (ft)",
            "text",
            shown=lambda w: w.style not in ("unarmed", "natural"),
            unit=Unit.FEET,
        ),
        shared_fields.AMMUNITION,
        shared_fields.reach_field(lambda w: w.style not in ("ranged", "thrown")),
        shared_fields.ATTACK_COUNT,
        Field(("critical",), "Critical from", "text", placeholder="20"),
        shared_fields.PROFICIENT_BY_CLASS,
        shared_fields.ability_pick(("ability",), "Attacks with", "By the rules"),
        shared_fields.ability_pick(("hit", "damage_ability"), "Adds to damage", "The same"),
        Field(
            ("hit", "strength_share"),
            "Ability in damage",
            "choice",
            {None: "By the rules", "0": "Never"},
        ),
        shared_fields.TAGS,
        shared_fields.GRANTED_BY,
        shared_fields.TWO_HANDED._replace(label="In two hands"),
        shared_fields.OFF_HAND,
        *(
            Field(("tags", name), name.capitalize(), "flag")
            for name in PROPERTIES
            if name != "monk"
        ),
    ),
    "armor": (
        shared_fields.BONUS._replace(hint="What it adds to 10: plate, at AC 18, adds 8."),
        _MAGIC_BONUS,
        shared_fields.ARMOR_WEIGHT,
        Field(("max_dex",), "Max Dex bonus", placeholder="by its weight"),
        Field(("strength",), "Str needed"),
        shared_fields.PROFICIENT_BY_CLASS,
        shared_fields.TAGS,
    ),
    "shield": (
        shared_fields.BONUS,
        _MAGIC_BONUS,
        shared_fields.PROFICIENT_BY_CLASS,
        shared_fields.TAGS,
    ),
    "ammunition": (_MAGIC_BONUS,),
    "gear": (),
}
COMBAT_READINGS = (
    "The best AC formula applies unless you pick one. Natural armor is a formula: 10 + it + Dex.",
    "A ranged attack at 5 ft has disadvantage: the target is taken to be an enemy that can act.",
    "A finesse weapon uses the better of Str and Dex unless you pick one.",
)
READINGS = (
    "Typed scores have race and levels in them. Rolled or bought ones do not.",
    *COMBAT_READINGS,
)

FORMS = Forms(
    identity=IDENTITY,
    classes=CLASS,
    sections=SECTIONS,
    items=ITEMS,
    options=OPTIONS,
    readings=READINGS,
    choices=CHOICES,
    carrying=CARRYING,
    new_features=NEW_AC_FORMULA,
    rolls_scores=True,
)
