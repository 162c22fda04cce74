"""What False World's forms ask."""

from gambeson_rules.character.items import Weapon
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine import standard_stats
from gambeson_rules.engine.fields import Field, Section
from gambeson_rules.engine.parts import Forms
from gambeson_rules.forms import shared_fields, spell_fields
from gambeson_rules.games.false_world.attacks import STYLES, reach
from gambeson_rules.games.false_world.skills import SKILLS
from gambeson_rules.units import Unit

GROUP_TARGETS = standard_stats.ROLL_GROUPS | {"maneuvers": "All maneuvers"}
IDENTITY = (
    shared_fields.NAME,
    shared_fields.RACE,
    shared_fields.SPEED._replace(label="Move (ft)"),
    shared_fields.INITIATIVE,
)

_FOCUSED = (
    *(
        Field(("choices", f"focused.{s}"), name, "flag", default=False)
        for s, name in SKILLS.items()
    ),
    Field(("choices", "other_focused_skills"), "Others", "text", default=""),
)
_DEFENSE = (
    Field(
        ("choices", "defense_stat"),
        "Stat for Defense",
        "choice",
        {"": "Not picked (Dex)", **ABILITIES},
        "",
    ),
    Field(("choices", "defense_skill"), "Focused Skill for Defense", "suggest", SKILLS, "", "none"),
)
CHOICES = (*_FOCUSED, *_DEFENSE, shared_fields.UNARMED_DAMAGE)
SECTIONS = (
    shared_fields.ability_section("Stats", 0, "Type them as modifiers, such as +2 or -1."),
    Section("Defense", _DEFENSE, columns=3),
    Section("Focused Skills", _FOCUSED, "A character starts with four.", ("focus",), columns=4),
    shared_fields.TYPED_HIT_POINTS,
    Section("Unarmed attack", (shared_fields.UNARMED_DAMAGE,), columns=3),
)


def _attacks(weapon: Weapon) -> bool:
    return weapon.style != "save"


def _asks_for_a_save(weapon: Weapon) -> bool:
    return weapon.style == "save"


def _has_increments(weapon: Weapon) -> bool:
    return STYLES[weapon.style].ranged and weapon.style not in ("save", "maneuver")


ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items(), "Kind of attack"),
        shared_fields.DAMAGE,
        shared_fields.ENHANCEMENT._replace(label="Bonus to hit and damage"),
        Field(("aim", "skill"), "Skill", "choice", {"": "Not named", **SKILLS}, shown=_attacks),
        Field(
            ("proficient",),
            "Focused",
            "choice",
            {None: "If its skill is", True: "Yes", False: "No"},
            shown=_attacks,
        ),
        shared_fields.ability_pick(("ability",), "Stat to hit", "Str in melee, or Dex")._replace(
            shown=_attacks
        ),
        shared_fields.ability_pick(
            ("aim", "save_ability"), "Target saves with", "Any Stat"
        )._replace(shown=_asks_for_a_save),
        Field(("aim", "save_dc"), "Save DC", shown=_asks_for_a_save),
        shared_fields.ability_pick(("hit", "damage_ability"), "Stat to damage", "None"),
        shared_fields.reach_field(
            lambda weapon: not STYLES[weapon.style].ranged,
            placeholder=lambda weapon: str(reach(weapon)),
        ),
        Field(("range",), "Range increment (ft)", shown=_has_increments, unit=Unit.FEET),
        Field(
            ("aim", "range_limit"),
            "Range limit (ft)",
            shown=lambda weapon: weapon.style == "thrown",
            unit=Unit.FEET,
        ),
        shared_fields.AMMUNITION,
        shared_fields.GRANTED_BY,
    ),
    "shield": (Field(("bonus",), "Bonus to Defense"), shared_fields.ENHANCEMENT),
    "ammunition": (shared_fields.ENHANCEMENT,),
    "gear": (),
}
SPELLS = (
    spell_fields.attack_pick({"ranged": "You roll to hit"}),
    Field(
        ("delivery", "style"),
        "Kind of magic",
        "choice",
        {
            "": "Targeted magic",
            "dwarf_magic": "Dwarf Magic attack",
            "maneuver": "Dwarf Magic maneuver",
        },
        shown=spell_fields.attacks,
    ),
    *spell_fields.DAMAGE,
    Field(
        ("delivery", "range"),
        "Range increment (ft)",
        shown=lambda each: spell_fields.attacks(each) and each.delivery.style != "maneuver",
        unit=Unit.FEET,
    ),
    spell_fields.ability_pick("ability", "Stat to hit", "Not picked (Dex)"),
    spell_fields.ability_pick("damage_ability", "Stat to damage", "None"),
    Field(
        ("delivery", "proficient"),
        "Focused",
        "choice",
        {None: "If Magic is", True: "Yes", False: "No"},
        shown=spell_fields.attacks,
    ),
    spell_fields.SAVE._replace(label="Stat Save"),
    spell_fields.DC._replace(placeholder="type it"),
    spell_fields.HEALS,
    spell_fields.RANGE,
    *spell_fields.FACTS,
)

OPTIONS = (
    shared_fields.optional_rule(
        "natural_1_and_20",
        "A natural 20 always hits, and a 1 always misses",
        "The rules give those rolls no meaning.",
    ),
    shared_fields.METRIC,
)
READINGS = (
    "Defense Score and Defense Bonus are one number, with no armor in it. Every bonus adds.",
    "Defense adds Dex unless you pick another Stat. Flat-footed loses a bonus and keeps a penalty.",
    "The Focused Skill bonus is 2, and 1 more at levels 6, 12 and 18.",
    "An attack adds Str in melee and Dex otherwise, and no Stat to damage, unless you pick.",
    "Ties fail: on attacks, saves and maneuvers. Damage is never below 0.",
    "Each range increment after the first costs 1. Only ranged melee weapons have a limit.",
    "Adjacent is 5 ft, so a polearm reaches 10.",
    "Magic that asks for a Stat Save takes an Action, is no attack, and does nothing on a save.",
)


FORMS = Forms(
    identity=IDENTITY,
    classes=(shared_fields.CLASS_NAME, shared_fields.LEVEL),
    sections=SECTIONS,
    items=ITEMS,
    spells=SPELLS,
    options=OPTIONS,
    readings=READINGS,
    choices=CHOICES,
    variant_label="Special attack",
)
