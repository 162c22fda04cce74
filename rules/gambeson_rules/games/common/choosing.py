"""Features that ask for a choice: a weapon for Weapon Focus, a style for a ranger."""

from collections.abc import Iterator

from gambeson_rules.character.character import Character
from gambeson_rules.character.effects import ASKS, PAYMENTS, SLOT, Feature
from gambeson_rules.character.items import Weapon
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.rulebook import ALWAYS_THERE, Rulebook
from gambeson_rules.engine.sheet import Question

_NOT_YET = {"": "Not chosen"}


def _costs(character: Character) -> Choices:
    effects = (effect for _, entry in character.reached_entries() for effect in entry.effects)
    pools = [effect.target for effect in effects if effect.target.startswith(ALWAYS_THERE)]
    return (
        {"": "Nothing"} | {pool: pool.partition(".")[2] for pool in pools} | {SLOT: "A spell slot"}
    )


def _scales(feature: Feature) -> bool:
    own = (feature.duration, feature.heals, feature.temporary)
    return any("cast" in str(each).lower() for each in (*own, *(e.value for e in feature.effects)))


_CASTER_LEVEL = Field(("caster_level",), "Caster level", placeholder="your own", shown=_scales)
_CAST_AS = Field(
    ("cast_as",),
    "Cast as",
    "choice",
    lambda character: {"": "Your highest class"} | {c.name: c.name for c in character.casters()},
    shown=_scales,
)
_FROM_LEVEL = Field(("level",), "From level")
_TIMING = (
    Field(
        ("duration",),
        "Lasts (rounds)",
        "text",
        placeholder="until switched off",
        hint="A number or a formula. A minute is 10 rounds, and an hour 600.",
    ),
    Field(
        ("rounds_left",), "Rounds left", placeholder="not counted", shown=lambda each: each.active
    ),
    Field(
        ("cost",),
        "Uses up",
        "choice",
        _costs,
        hint='To make uses, add an effect that changes "uses: its name".',
    ),
    Field(("paid",), "Paid", "choice", PAYMENTS, shown=lambda each: bool(each.cost)),
    Field(
        ("afterwards",),
        "Leaves behind",
        "text",
        placeholder="such as Fatigued",
        shown=lambda each: bool(each.cost or each.duration or each.afterwards),
    ),
    Field(
        ("afterwards_rounds",),
        "For (rounds)",
        "text",
        placeholder="such as 2 * elapsed",
        shown=lambda each: bool(each.afterwards),
    ),
)
_SPELL = (
    Field(("spell_level",), "Spell level", placeholder="not a spell"),
    Field(
        ("heals",),
        "Heals",
        "text",
        placeholder="such as 1d8 + 3",
        shown=lambda each: each.is_spell and not each.temporary,
    ),
    Field(
        ("temporary",),
        "Temporary hit points",
        "text",
        shown=lambda each: each.is_spell and not each.heals,
    ),
)
_CONCENTRATION = Field(("concentration",), "Needs concentration", "flag")
_ASKS = Field(
    ("asks",),
    "Asks for",
    "choice",
    {None: "Nothing", **ASKS},
    hint="In an effect, $ stands for the answer, and `chosen` for a number.",
)


def _kinds_of_weapon(character: Character) -> Choices:
    """A catalog weapon's first tag is its kind, which outlasts the weapon itself."""
    weapons = (item for item in character.items if isinstance(item, Weapon))
    kinds = (each.tags[0].replace("_", " ") if each.tags else each.title for each in weapons)
    return {kind: kind for kind in kinds}


def choice_field(book: Rulebook, feature: Feature) -> Field:
    """Its path starts at the feature."""
    field = Field(("choice",), "Choice", "text", default="")
    match feature.asks:
        case "weapon":
            return field._replace(label="Weapon", kind="suggest", choices=_kinds_of_weapon)
        case "skill":
            skills = {stat.name: stat.label for stat in book.stats if stat.group == "skill"}
            return field._replace(label="Skill", kind="suggest", choices=skills)
        case "ability":
            return field._replace(label="Ability", kind="choice", choices=_NOT_YET | ABILITIES)
        case "option":
            options = {effect.option: effect.option for effect in feature.effects if effect.option}
            return field._replace(kind="choice", choices=_NOT_YET | options)
        case "number":
            return field._replace(label="Amount", kind="number")
    return field


def feature_fields(book: Rulebook, feature: Feature) -> tuple[Field, ...]:
    return (
        *([choice_field(book, feature)] if feature.asks else []),
        _CASTER_LEVEL,
        _CAST_AS,
        *([_FROM_LEVEL] if feature.level else []),
        *_TIMING,
        *(_SPELL if "slots" in book.families else ()),
        *([_ASKS] if book.tag_facts else []),
        *([_CONCENTRATION] if "concentration" in book.rules else []),
    )


def open_choices(hero: Hero) -> Iterator[Question]:
    for path, entry in hero.character.reached_entries():
        if isinstance(entry, Feature) and entry.asks and entry.choice is None and entry.active:
            field = choice_field(hero.book, entry)
            at = f", at level {entry.level}," if entry.level else ""
            prompt = f"{entry.title}{at} asks for a choice. {entry.notes}".strip()
            answer = (*path, *field.path)
            yield Question(
                entry.title, prompt, answer, (field._replace(path=answer),), no_answer=""
            )
