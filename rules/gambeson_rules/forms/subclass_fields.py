"""The fields for what an archetype does to its class."""

from collections.abc import Iterable

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import CASTING
from gambeson_rules.character.features import Feature
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.engine.steps import DICE
from gambeson_rules.text import key

_AS_IT_IS = "As the class"
_CHANGES = {
    "skills": (
        Field(("skills",), "More class skills", "text", placeholder="such as climb, swim"),
        Field(("lost_skills",), "No longer class skills", "text"),
    ),
    "skill_points": (Field(("skill_points",), "Skill points each level", placeholder=_AS_IT_IS),),
    "hit_dice": (Field(("hit_dice",), "Hit die", "text", placeholder=_AS_IT_IS),),
    "saves": (Field(("saves",), "Good saves", "text", placeholder=_AS_IT_IS),),
    "casting": (
        Field(("casting",), "Way of casting", "choice", {None: _AS_IT_IS, **CASTING}),
        Field(("spell_list",), "Spell lists", "text", placeholder=_AS_IT_IS),
        Field(("no_spells",), "Casts no spells", "flag"),
    ),
    "slots": (
        Field(("slots",), "Spells a day", "text", placeholder=_AS_IT_IS),
        Field(("fewer_spells",), "Fewer a day, of each level"),
        Field(("fewer_known",), "Fewer known, of each level"),
    ),
    "known": (Field(("known",), "Spells known", "text", placeholder=_AS_IT_IS),),
}


def change_fields(class_fields: Iterable[Field]) -> list[Field]:
    """An archetype can change whatever its game asks about a class."""
    asked = {str(each.path[0]): each for each in class_fields}
    fields = [field for name, own in _CHANGES.items() if name in asked for field in own]
    if prime := asked.get("prime"):
        abilities = {} if callable(prime.choices) else prime.choices
        fields.append(prime._replace(choices={**abilities, None: _AS_IT_IS}, placeholder=""))
    if caster := asked.get("caster"):
        kinds = {} if callable(caster.choices) else caster.choices
        fields.append(caster._replace(choices={**kinds, "": _AS_IT_IS}))
    return [each._replace(path=("changes", *each.path)) for each in fields]


def skip_fields(place: int) -> tuple[Field, ...]:
    """The fields are for an archetype of the class at `place`."""

    def features(character: Character) -> Choices:
        own = (each for levels in character.classes[place:][:1] for each in levels.features)
        return {key(each.reference): each.name for each in own}

    return (
        Field(("of",), "Feature", "suggest", features),
        Field(("levels",), "Does not grow at levels", "text", placeholder="such as 7, 15"),
        Field(("only",), "Only in", "suggest", DICE, placeholder="All of its numbers"),
    )


ADDED_OPTIONS = (
    Field(("pool",), "Picks of", "text", placeholder="such as discoveries"),
    Field(("options",), "May also be", "text", placeholder="such as rogue talents, toughness"),
)


def _offers(feature: Feature) -> bool:
    return bool(feature.offers)


_ANY_ABILITY: Choices = {None: "None", **ABILITIES}
OFFERING = (
    Field(
        ("offers",),
        "Gives a pick of",
        "text",
        placeholder="such as domains",
        hint="For a feature of a class or an archetype.",
        shown=lambda each: bool(each.offers or (each.level and not each.category)),
    ),
    Field(
        ("stacks_with",),
        "Its class's levels add to",
        "text",
        placeholder="such as channel energy",
        hint="Features of your other classes, by name.",
        shown=lambda each: bool(each.stacks_with or (each.level and not each.category)),
    ),
    Field(
        ("terms", "levels_behind"),
        "It is behind by levels",
        shown=lambda each: bool(each.offers or each.stacks_with),
    ),
    Field(("terms", "first_only_until"), "Only its first powers until level", shown=_offers),
    Field(("terms", "later_by"), "Its later powers wait (levels)", shown=_offers),
    Field(("terms", "with_half_of_others"), "Half of other levels count", "flag", shown=_offers),
    Field(("terms", "without_levels"), "Without its powers of levels", "text", shown=_offers),
    Field(("terms", "chosen_powers"), "Its powers are chosen one by one", "flag", shown=_offers),
    Field(("terms", "chosen_spells"), "Its spells are chosen one by one", "flag", shown=_offers),
    Field(("terms", "scores_behind"), "Your scores count as lower by", shown=_offers),
    Field(("terms", "without_spells"), "Without its bonus spells", "flag", shown=_offers),
    Field(("terms", "without_skills"), "Without its class skills", "flag", shown=_offers),
    Field(("terms", "instead_of"), "Where its pick uses", "choice", _ANY_ABILITY, shown=_offers),
    Field(("terms", "ability"), "It uses instead", "choice", _ANY_ABILITY, shown=_offers),
    Field(("trades",), "Once picked, it replaces", "text", shown=_offers),
)
