"""What the forms of 3.5 and Pathfinder ask."""

from gambeson_rules.advancement.class_totals import UNROLLED_DICE
from gambeson_rules.character.items import (
    MATERIALS,
    STRENGTH_SHARES,
    Gear,
    Item,
    Weapon,
)
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.d20.attacks import STYLES
from gambeson_rules.d20.classes import GOOD, POOR, SAVE_LABELS
from gambeson_rules.engine.fields import Field, Section, titled
from gambeson_rules.engine.parts import Forms
from gambeson_rules.forms import shared_fields
from gambeson_rules.units import Unit


def _same(*formulas: str) -> dict[str, str]:
    return {each: each for each in formulas}


IDENTITY = (shared_fields.NAME, shared_fields.CATALOG_RACE, shared_fields.SIZE, shared_fields.SPEED)
CLASS = (
    *shared_fields.CATALOG_CLASS,
    Field(
        ("attack_bonus",),
        "Base attack",
        "suggest",
        {"level": "Full", "3 * level / 4": "Three quarters", "level / 2": "Half"},
        hint="One of the three, or a formula in this class's level.",
    ),
    Field(
        ("good_save",),
        "A good save is",
        "suggest",
        _same(GOOD, "(level + 1) / 2"),
        placeholder=GOOD,
    ),
    Field(
        ("poor_save",),
        "A poor save is",
        "suggest",
        _same(POOR, "(level + 1) / 3"),
        placeholder=POOR,
    ),
    Field(("skills",), "Class skills", "text", placeholder="such as climb, swim"),
    Field(("skill_points",), "Skill points a level"),
    shared_fields.ability_pick(("prime",), "Casts with", "Nothing"),
    shared_fields.CASTING,
    Field(
        ("caster_level",),
        "Caster level",
        "text",
        placeholder="level",
        hint="A formula in this class's level. It is also how far it advances another class.",
        shown=lambda each: bool(each.prime or each.advances or each.may_advance),
    ),
    Field(
        ("slots",),
        "Spells a day",
        "text",
        placeholder="3 1, 4 2, …",
        hint="For each class level, from spell level 0 up.",
    ),
    shared_fields.KNOWN._replace(hint="For each class level, from spell level 0 up."),
    Field(("prestige_levels",), "Levels, if it is a prestige class"),
    shared_fields.ADVANCES,
    Field(
        ("may_advance",),
        "Or of one class that is",
        "text",
        placeholder="arcane, divine or any",
        hint="With a comma between two kinds, it advances one class of each.",
        shown=lambda each: bool(each.prestige_levels or each.may_advance),
    ),
    Field(
        ("caster_level_only",),
        "It advances only the caster level",
        "flag",
        shown=lambda each: bool(each.advances or each.may_advance),
    ),
    *(Field(("saves", name), f"Good {label}", "flag") for name, label in SAVE_LABELS.items()),
    Field(("arcane",), "Armor hinders its spells", "flag", shown=shared_fields.casts),
    Field(("extracts",), "Its spells are extracts", "flag", shown=shared_fields.casts),
)
OPTIONS = (shared_fields.IGNORE_LOAD, shared_fields.METRIC)
CHOICES = (UNROLLED_DICE,)
SECTIONS = (
    shared_fields.ability_section(),
    shared_fields.hit_point_section(
        "Other hit points", UNROLLED_DICE, Field(("hit_points", "nonlethal"), "Nonlethal damage")
    ),
    Section(
        "Ability damage",
        (
            *(
                Field(("ability_damage", a), f"{a.capitalize()} damage", default=0)
                for a in ABILITIES
            ),
            *(Field(("absent", a), f"No {a.capitalize()}", "flag") for a in ABILITIES),
        ),
    ),
)


def _is_arms(item: Item) -> bool:
    return not isinstance(item, Gear)


def _melee(weapon: Weapon) -> bool:
    return not STYLES[weapon.style].ranged


def _natural(weapon: Weapon) -> bool:
    return weapon.style == "natural"


_MATERIAL = Field(("material",), "Material", "choice", {None: "Ordinary", **titled(*MATERIALS)})
_MASTERWORK = Field(("masterwork",), "Masterwork", "flag")
_ARMOR = (
    shared_fields.BONUS,
    shared_fields.ENHANCEMENT,
    Field(("max_dex",), "Max Dex bonus", placeholder="no limit"),
    Field(("check_penalty",), "Check penalty"),
    Field(("spell_failure",), "Spell failure (%)"),
    shared_fields.ARMOR_WEIGHT._replace(shown=lambda item: item.kind == "armor"),
    _MATERIAL,
    shared_fields.PROFICIENT_BY_CLASS,
    shared_fields.TAGS,
    _MASTERWORK,
)
_FIREARM = (
    Field(
        ("firearm", "capacity"),
        "As a firearm, holds",
        placeholder="no firearm",
        shown=lambda weapon: weapon.style == "ranged",
    ),
    *(
        field._replace(shown=lambda weapon: bool(weapon.firearm.capacity))
        for field in (
            Field(("firearm", "misfire"), "Misfires up to"),
            Field(("firearm", "touch_increments"), "Increments against touch AC"),
            Field(("firearm", "bursts_at"), "Bursts at misfire", hint="Such as 2; 0 is never."),
            Field(("firearm", "fired"), "Shots to load again"),
            Field(("firearm", "misfires"), "Misfires so far", hint="One breaks it."),
            Field(("firearm", "is_advanced"), "Advanced firearm", "flag"),
        )
    ),
)
ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items()),
        shared_fields.DAMAGE,
        shared_fields.ENHANCEMENT,
        Field(("critical",), "Critical", "text", placeholder="20/x2"),
        shared_fields.DAMAGE_TYPE,
        Field(
            ("range",),
            "Range increment (ft)",
            shown=lambda w: w.style not in ("unarmed", "natural"),
            unit=Unit.FEET,
        ),
        Field(
            ("strength_rating",),
            "Str rating",
            placeholder="not composite",
            shown=lambda w: w.style == "ranged",
        ),
        shared_fields.AMMUNITION,
        shared_fields.reach_field(lambda w: _melee(w) or w.style == "spell", placeholder="by size"),
        shared_fields.ATTACK_COUNT,
        _MATERIAL._replace(
            shown=lambda weapon: weapon.style not in ("natural", "spell", "unarmed")
        ),
        shared_fields.PROFICIENT_BY_CLASS,
        shared_fields.ability_pick(("ability",), "Attacks with", "By the rules"),
        shared_fields.ability_pick(("hit", "damage_ability"), "Adds to damage", "By the rules"),
        Field(
            ("hit", "strength_share"),
            "Times",
            "choice",
            {None: "By the rules", **{s: f"× {s}" for s in STRENGTH_SHARES}},
        ),
        Field(
            ("hit", "sized_for"),
            "Dice are for size",
            "choice",
            {None: "Your own", **titled(*SIZES)},
        ),
        Field(
            ("grip", "paired_with"),
            "Main hand holds",
            "choice",
            shared_fields.entries_of(
                lambda hero: (i for i in hero.items if i.kind == "weapon"), "Any weapon"
            ),
            shown=lambda weapon: weapon.grip.off_hand,
        ),
        Field(("grip", "limb"), "Same limb as", "text", placeholder="such as Bite", shown=_natural),
        *_FIREARM,
        shared_fields.TAGS,
        shared_fields.GRANTED_BY,
        shared_fields.TWO_HANDED._replace(
            label="In two hands", shown=lambda weapon: weapon.style == "melee"
        ),
        shared_fields.OFF_HAND._replace(shown=lambda weapon: not _natural(weapon)),
        Field(("aim", "secondary"), "Secondary", "flag", shown=_natural),
        Field(("tags", "light"), "Light", "flag", shown=lambda weapon: weapon.style == "melee"),
        _MASTERWORK,
        shared_fields.TOUCH,
    ),
    "armor": _ARMOR,
    "shield": _ARMOR,
    "ammunition": (shared_fields.ENHANCEMENT, _MATERIAL, _MASTERWORK),
    "gear": (Field(("small_percent",), "Weight if you are Small (%)"),),
}
_PRICE = (
    Field(
        ("price",),
        "Price",
        "text",
        placeholder="worked out",
        hint="Left empty, it follows the listed price, the size, the plus and the make.",
    ),
    Field(("listed", "price"), "Listed price", "text", placeholder="such as 15 gp", shown=_is_arms),
    Field(("qualities", "plus"), "Your own qualities, as a plus", shown=_is_arms),
    Field(("qualities", "gold"), "Your own qualities, in gp", shown=_is_arms),
)
CARRYING = tuple(
    each
    for field in shared_fields.CARRYING
    for each in (_PRICE if field.path == ("price",) else (field,))
)
READINGS = (
    "Typed scores have race and levels in them. Rolled or bought ones do not.",
    "In 3.5, a skill of any of your classes costs 1 point a rank.",
    "Weapons for sizes past Small to Large cost and weigh in the same proportion as armor.",
    "Two-weapon penalties apply while an off-hand weapon is equipped.",
    "A critical hit multiplies the weapon's dice and fixed bonuses, and rolls extra dice once.",
    "A hit deals at least 1, before extra dice.",
    "An extra attack, as from haste, shows with each weapon, and is made once.",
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
    rolls_scores=True,
)
