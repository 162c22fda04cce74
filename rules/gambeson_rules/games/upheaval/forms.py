"""What Upheaval's forms ask."""

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Field, Section, titled
from gambeson_rules.engine.parts import Forms
from gambeson_rules.forms import shared_fields, spell_fields
from gambeson_rules.games.upheaval.attacks import STYLES
from gambeson_rules.games.upheaval.classes import CLASSES, RANKS_A_LEVEL, published
from gambeson_rules.units import Unit

IDENTITY = (shared_fields.NAME, shared_fields.RACE, shared_fields.SIZE, shared_fields.SPEED)
CLASS = (
    Field(
        ("name",),
        "Class",
        "suggest",
        {name: name for name in titled(*sorted(CLASSES)).values()},
        placeholder="pick or type one",
    ),
    shared_fields.LEVEL,
    Field(
        ("hit_dice",),
        "Hit die",
        "suggest",
        {die: die for die in ("d6", "d8", "d10", "d12")},
        placeholder=lambda levels: published(levels).hit_dice,
    ),
    shared_fields.HP_ROLLS._replace(label="Rolls from level 2"),
    Field(
        ("attack_bonus",),
        "Combat Proficiency",
        "suggest",
        {formula: formula for formula in ("level", "3 * level / 4", "level / 2")},
        placeholder=lambda levels: str(published(levels).attack_bonus) or "type or pick it",
        hint="A number, or a formula in this class's level.",
    ),
    Field(
        ("extra_attacks",),
        "Extra attacks at",
        "text",
        placeholder=lambda levels: ", ".join(map(str, published(levels).extra_attacks)) or "none",
        hint="The class levels that each bring one more attack.",
    ),
    shared_fields.ability_pick(("prime",), "Prime ability", "Not picked"),
)
SECTIONS = (
    shared_fields.ability_section(),
    Section(
        "Save ranks",
        tuple(
            Field(("ranks", f"save.{code}"), name, default=0) for code, name in ABILITIES.items()
        ),
        f"{RANKS_A_LEVEL} for each level, and at most your level in one save.",
    ),
    shared_fields.hit_point_section("Other hit points"),
    Section("Unarmed attack", (shared_fields.UNARMED_DAMAGE,), columns=3),
)

_ARMOR = (
    shared_fields.BONUS,
    shared_fields.ENHANCEMENT,
    Field(("max_dex",), "Max dodge", placeholder="no limit"),
    shared_fields.PROFICIENT._replace(
        hint="If not: disadvantage on Str and Dex rolls, and half speed."
    ),
)
ITEMS = {
    "weapon": (
        shared_fields.style_pick(STYLES.items()),
        shared_fields.DAMAGE,
        shared_fields.ENHANCEMENT,
        Field(
            ("range",),
            "Near/medium/far (ft)",
            "text",
            placeholder="such as 60/120/240",
            shown=lambda weapon: STYLES[weapon.style].ranged,
            unit=Unit.FEET,
        ),
        shared_fields.reach_field(
            lambda weapon: weapon.style not in ("ranged", "thrown"),
            placeholder=lambda weapon: "" if weapon.style == "spell" else "5",
        ),
        shared_fields.AMMUNITION._replace(shown=lambda weapon: STYLES[weapon.style].ranged),
        shared_fields.ability_pick(("ability",), "Attacks with", "Its style's ability"),
        shared_fields.ability_pick(
            ("hit", "damage_ability"), "Adds to damage", "Its style's ability"
        ),
        shared_fields.GRANTED_BY,
        shared_fields.PROFICIENT,
        shared_fields.TWO_HANDED,
        shared_fields.TOUCH,
    ),
    "armor": _ARMOR,
    "shield": _ARMOR,
    "ammunition": (shared_fields.ENHANCEMENT,),
    "gear": (),
}
SPELLS = (
    spell_fields.attack_pick(),
    *spell_fields.DAMAGE,
    Field(
        ("delivery", "range"),
        "Near/medium/far (ft)",
        "text",
        placeholder="such as 30/60/120",
        shown=spell_fields.is_ranged,
        unit=Unit.FEET,
    ),
    Field(("delivery", "touch"), "Touch attack", "flag", shown=spell_fields.attacks),
    spell_fields.ability_pick("ability", "Attacks with", "Your prime ability"),
    spell_fields.ability_pick("damage_ability", "Adds to damage", "No ability"),
    spell_fields.SAVE,
    spell_fields.DC,
    spell_fields.HEALS,
    spell_fields.RANGE,
    *spell_fields.FACTS,
)

OPTIONS = (
    Field(
        ("options", "extra_attack_penalty"),
        "Penalty on each later attack",
        default=0,
        hint="The rules name none. With 5, three attacks are at 0, -5 and -10.",
    ),
    Field(
        ("options", "natural_20_damage"),
        "Damage on a natural 20",
        "choice",
        {"normal": "Normal", "dice": "Roll the dice twice", "total": "Double the total"},
        default="normal",
        hint="The rules say only that it hits.",
    ),
    shared_fields.METRIC,
)
READINGS = (
    "A Dex penalty is in every AC, and max dodge does not touch it. All penalties add.",
    "Each armor gets its best enhancement; then the best of worn and natural armor counts.",
    "An enhancement to AC goes to worn or conjured armor, or else to natural armor.",
    "Worn armor caps dodge even when natural armor is better. Touch AC keeps the shield.",
    "A range band includes its upper bound. An attack past far range or reach is refused.",
    "Disadvantage is the lower of two d20s, and advantage cancels it.",
    "A thrown weapon adds the better of Str and Dex to damage, unless you pick one on the weapon.",
    "A weapon's enhancement adds to attack and damage. Damage is never below 0.",
    "A spell adds no ability to damage unless you pick one, and gets no extra attacks.",
    "With several classes, Combat Proficiency adds, and extra attacks come from the best class.",
)


FORMS = Forms(
    identity=IDENTITY,
    classes=CLASS,
    sections=SECTIONS,
    items=ITEMS,
    spells=SPELLS,
    options=OPTIONS,
    readings=READINGS,
    choices=(shared_fields.UNARMED_DAMAGE,),
    rolls_scores=True,
)
