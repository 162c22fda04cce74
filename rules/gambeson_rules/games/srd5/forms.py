"""What the fifth edition's forms ask."""

from gambeson_rules.character.items import CATEGORIES
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Field, Section, titled
from gambeson_rules.games.common import forms
from gambeson_rules.games.common.ac_formulas import AC_FORMULA
from gambeson_rules.games.common.levels import UNROLLED_DICE
from gambeson_rules.games.srd5.attacks import PROPERTIES, STYLES
from gambeson_rules.games.srd5.spell_slots import CASTERS

IDENTITY = (forms.NAME, forms.CATALOG_RACE, forms.SIZE, forms.SPEED)
CLASS = (
    *forms.CATALOG_CLASS,
    forms.ability_pick("prime", "Casts with", "Nothing"),
    Field(("caster",), "Spell slots", "choice", CASTERS),
    forms.CASTING,
    forms.KNOWN._replace(hint="For each class level: cantrips, then all other spells."),
    forms.ADVANCES,
    Field(("skills",), "Skills to pick from", "text", placeholder="such as athletics, stealth"),
    Field(("skill_points",), "Skills picked"),
    forms.CLASS_NEEDS,
    *(Field(("saves", code), f"{code.capitalize()} save", "flag") for code in ABILITIES),
)
_CHALLENGE = Field(
    ("choices", "challenge"),
    "A monster's challenge",
    placeholder="not a monster",
    hint="It gives the proficiency bonus in place of level. Below 1, type 0.",
)
OPTIONS = (
    Field(
        ("options", "variant_encumbrance"),
        "Variant encumbrance",
        "flag",
        default=False,
        hint="Past 5 times Str, speed drops by 10 ft; past 10 times, by 20, with disadvantage.",
    ),
    forms.METRIC,
)
CARRYING = (
    *(field for field in forms.CARRYING if field.path != ("slot",)),
    Field(("tags", "attunement"), "Needs attunement", "flag"),
)
CHOICES = (UNROLLED_DICE, AC_FORMULA, _CHALLENGE)
SECTIONS = (
    forms.ability_section(),
    forms.hit_point_section("Other hit points", UNROLLED_DICE),
    Section("Defence and proficiency", (AC_FORMULA, _CHALLENGE), columns=3),
)

ITEMS = {
    "weapon": (
        forms.style_pick(STYLES.items()),
        forms.DAMAGE,
        forms.ENHANCEMENT._replace(label="Magic bonus"),
        forms.DAMAGE_TYPE,
        Field(("versatile",), "Versatile damage", "text", shown=lambda w: w.style == "melee"),
        Field(
            ("range",),
            "Normal/long range (ft)",
            "text",
            shown=lambda w: w.style not in ("unarmed", "natural"),
        ),
        forms.AMMUNITION._replace(shown=lambda weapon: weapon.style in ("ranged", "thrown")),
        Field(("reach",), "Reach (ft)", shown=lambda w: w.style not in ("ranged", "thrown")),
        Field(
            ("count",),
            "How many attack",
            shown=lambda w: w.style in ("natural", "spell") or w.count > 1,
        ),
        Field(("critical",), "Critical from", "text", placeholder="20"),
        forms.PROFICIENT_BY_CLASS,
        forms.ability_pick("ability", "Attacks with", "By the rules"),
        forms.ability_pick("damage_ability", "Adds to damage", "The same"),
        Field(
            ("strength_share",), "Ability in damage", "choice", {None: "By the rules", "0": "Never"}
        ),
        forms.TAGS,
        forms.GRANTED_BY,
        forms.TWO_HANDED._replace(label="In two hands"),
        forms.OFF_HAND,
        *(
            Field(("tags", name), name.capitalize(), "flag")
            for name in PROPERTIES
            if name != "monk"
        ),
    ),
    "armor": (
        forms.BONUS._replace(hint="What it adds to 10: plate, at AC 18, adds 8."),
        forms.ENHANCEMENT._replace(label="Magic bonus"),
        Field(("category",), "Weight", "choice", {None: "None", **titled(*CATEGORIES)}),
        Field(("max_dex",), "Max Dex bonus", placeholder="by its weight"),
        Field(("strength",), "Str needed"),
        forms.PROFICIENT_BY_CLASS,
        forms.TAGS,
    ),
    "shield": (
        forms.BONUS,
        forms.ENHANCEMENT._replace(label="Magic bonus"),
        forms.PROFICIENT_BY_CLASS,
        forms.TAGS,
    ),
    "ammunition": (forms.ENHANCEMENT._replace(label="Magic bonus"),),
    "gear": (),
}
READINGS = (
    "Typed scores have race and levels in them. Rolled or bought ones do not.",
    "The best AC formula applies unless you pick one. Natural armor is a formula: 10 + it + Dex.",
    "A ranged attack at 5 ft has disadvantage: the target is taken to be an enemy that can act.",
    "A finesse weapon uses the better of Str and Dex unless you pick one.",
    "A halfling who rolls two 1s with advantage or disadvantage rolls both again.",
)
