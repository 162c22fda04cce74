"""Form fields that several games ask for. A game picks its own, and can reword them."""

from collections.abc import Callable, Iterable, Mapping

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import CASTING as WAYS_OF_CASTING
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import RENEWALS
from gambeson_rules.character.items import CATEGORIES, Weapon
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.engine.fields import Choices, Field, Section, titled
from gambeson_rules.engine.parts import IS_A_POTION, Style
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.standard_stats import usual_speed
from gambeson_rules.errors import Path
from gambeson_rules.units import Unit


def entries_of(
    entries: Callable[[Character], Iterable[Entry]], nothing: str
) -> Callable[[Character], Choices]:
    """Choices that point at other entries of the same character."""
    return lambda character: (
        {"": nothing}
        | {each.reference: each.title for each in entries(character) if each.reference}
    )


def ability_pick(
    path: Path, label: str, unpicked: str, abilities: Mapping[str, str] = ABILITIES
) -> Field:
    return Field(path, label, "choice", {None: unpicked, **abilities})


def optional_rule(name: str, label: str, hint: str) -> Field:
    return Field(("options", name), label, "flag", default=False, hint=hint)


def reach_field(
    shown: Callable[[Weapon], bool], placeholder: str | Callable[[Weapon], str] = ""
) -> Field:
    return Field(
        ("aim", "reach"), "Reach (ft)", placeholder=placeholder, shown=shown, unit=Unit.FEET
    )


def renewals(book: Rulebook) -> Choices:
    """The ways in which uses come back in this game."""
    return {family: label for family, label in RENEWALS.items() if family in book.families}


def ability_section(
    title: str = "Ability scores",
    default: int = 10,
    note: str = "",
    abilities: Mapping[str, str] = ABILITIES,
) -> Section:
    fields = (Field(("abilities", a), name, default=default) for a, name in abilities.items())
    return Section(title, tuple(fields), note)


def style_pick(styles: Iterable[tuple[str, Style]], label: str = "Style") -> Field:
    """Magic is on offer only to a character that already holds it as a weapon."""
    known = dict(styles)

    def offered(character: Character) -> Choices:
        held = {item.style for item in character.items if isinstance(item, Weapon)}
        return {name: e.label for name, e in known.items() if name in held or not e.is_magic}

    return Field(("style",), label, "choice", offered)


NAME = Field(("name",), "Name", "text")
RACE = Field(("race",), "Race", "text")
SIZE = Field(("size",), "Size", "choice", titled(*SIZES))
SPEED = Field(
    ("speed",), "Base speed (ft)", placeholder=lambda hero: str(usual_speed(hero)), unit=Unit.FEET
)
INITIATIVE = Field(("ranks", "initiative"), "Initiative bonus", default=0)
CLASS_NAME = Field(("name",), "Class", "text")
LEVEL = Field(("level",), "Level")
HP_ROLLS = Field(
    ("hp_rolls",),
    "Hit dice rolled",
    "text",
    placeholder="such as 7, 3, 9",
    hint="The faces in order. A die not yet rolled counts as half its sides + 1.",
)
CATALOG_RACE = Field(("race",), "Race", "suggest", catalog="races")
CATALOG_CLASS = (
    Field(("name",), "Class", "suggest", placeholder="pick or type one", catalog="classes"),
    LEVEL,
    Field(
        ("hit_dice",), "Hit die", "suggest", {die: die for die in ("d4", "d6", "d8", "d10", "d12")}
    ),
    HP_ROLLS._replace(hint="The faces in order. A hero's very first die is not rolled."),
)


def casts(levels: ClassLevels) -> bool:
    return bool(levels.prime)


CASTING = Field(("casting",), "Way of casting", "choice", WAYS_OF_CASTING, shown=casts)
KNOWN = Field(("known",), "Spells known", "text", placeholder="4 2, 5 2, …", shown=casts)
ADVANCES = Field(
    ("advances",),
    "Advances the casting of",
    "text",
    placeholder="such as wizard",
    hint="For a prestige class: one of your other classes, or several with commas between.",
)
DAMAGE_TAKEN = Field(("hit_points", "damage"), "Damage taken")
TEMPORARY = Field(("hit_points", "temporary"), "Temporary", clears=("hit_points", "temporary_from"))


def hit_point_section(base_label: str, *more: Field) -> Section:
    """This section shows its working, for a game whose classes give hit points."""
    fields = (*more, Field(("hit_points", "base"), base_label), DAMAGE_TAKEN, TEMPORARY)
    return Section("Hit points", fields, columns=4, explains="max_hp")


TYPED_HIT_POINTS = hit_point_section("Maximum")._replace(explains="")
ENHANCEMENT = Field(("enhancement",), "Enhancement")
BONUS = Field(("bonus",), "Bonus to AC")
DAMAGE = Field(("damage",), "Damage", "text", placeholder="such as 1d8", formula=True)
UNARMED_DAMAGE = DAMAGE._replace(
    path=("choices", "unarmed_damage"),
    label="Unarmed damage",
    default="",
    placeholder="such as 1d4",
    hint="The dice alone. The game's combat rules give none, so ask your table.",
)
TWO_HANDED = Field(("two_handed",), "Two-handed", "flag")
PROFICIENT = Field(("proficient",), "Proficient", "flag", default=True)
PROFICIENT_BY_CLASS = Field(
    ("proficient",), "Proficient", "choice", {None: "By class and feats", True: "Yes", False: "No"}
)
OFF_HAND = Field(("grip", "off_hand"), "In the off hand", "flag")
TOUCH = Field(("aim", "touch"), "Touch attack", "flag")
DAMAGE_TYPE = Field(("hit", "damage_type"), "Damage type", "text")
TAGS = Field(
    ("tags",),
    "Counts as",
    "text",
    hint="What feats and proficiencies know it by, such as longsword, martial.",
)
QUANTITY = Field(("quantity",), "Quantity")
AMMUNITION = Field(
    ("grip", "ammunition"),
    "Ammunition",
    "choice",
    entries_of(lambda hero: (i for i in hero.items if i.kind == "ammunition"), "Not counted"),
    shown=lambda weapon: weapon.style in ("ranged", "thrown"),
)
ATTACK_COUNT = Field(
    ("grip", "count"),
    "How many attack",
    shown=lambda weapon: weapon.style in ("natural", "spell") or weapon.grip.count > 1,
)
ARMOR_WEIGHT = Field(("category",), "Weight", "choice", {None: "None", **titled(*CATEGORIES)})
GRANTED_BY = Field(
    ("grip", "granted_by"),
    "Granted by",
    "choice",
    entries_of(lambda hero: hero.features, "Always there"),
    hint="The weapon comes and goes with this feature.",
)

IGNORE_LOAD = optional_rule(
    "ignore_load", "Ignore carried weight", "The load then counts as light, whatever it weighs."
)
METRIC = optional_rule(
    "metric",
    "Metric: metres and kilograms",
    "5 ft is shown as 1.5 m and a pound as half a kilogram. The file keeps feet and pounds.",
)
SETS = Field(
    ("place", "sets"),
    "In weapon sets",
    "text",
    placeholder="such as melee",
    hint="Each set gets a button on the Play page.",
)
CARRYING = (
    QUANTITY,
    Field(("weight",), "Weight of one (lb)", "text", unit=Unit.POUNDS),
    Field(("price",), "Price", "text"),
    Field(
        ("place", "inside"),
        "Kept in",
        "choice",
        entries_of(lambda hero: (i for i in hero.items if i.kind == "gear"), "Nothing"),
    ),
    Field(
        ("slot",),
        "Worn on",
        "suggest",
        titled(
            "head",
            "eyes",
            "neck",
            "shoulders",
            "body",
            "chest",
            "belt",
            "wrists",
            "hands",
            "ring",
            "feet",
        ),
    ),
    Field(("place", "left_behind"), "Left behind", "flag"),
    IS_A_POTION,
    Field(("tags", "wild"), "Works in any shape", "flag"),
    Field(
        ("tags", "container"), "Holds other things", "flag", shown=lambda item: item.kind == "gear"
    ),
    Field(
        ("tags", "weightless"),
        "Contents weigh nothing",
        "flag",
        shown=lambda item: item.kind == "gear",
    ),
)
