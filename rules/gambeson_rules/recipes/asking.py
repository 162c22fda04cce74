"""The first questions about something to be made: its name, its kind, and where it belongs."""

from collections.abc import Iterator, Sequence

from gambeson_rules.building.wanted import Kind, Wanted
from gambeson_rules.catalog.sections import ITEM_SECTIONS, Section
from gambeson_rules.character.editing import value_at
from gambeson_rules.engine.fields import Choices, Field
from gambeson_rules.errors import Path
from gambeson_rules.recipes.blueprint import RECIPES, Blueprint
from gambeson_rules.recipes.making import subclass_places
from gambeson_rules.recipes.recipe import Context, Recipe, pick_of

TEXT = Field(
    ("text",), "Its text, from your book", "paragraph", placeholder="Paste or type it here"
)
_LABELS = {
    Kind.FEAT: "A feat",
    Kind.FEATURE: "A feature",
    Kind.POWER: "A class's option",
    Kind.TRAIT: "A trait",
    Kind.SPELL: "A spell",
    Kind.BUFF: "A buff",
    Kind.CONDITION: "A condition",
    Kind.BACKGROUND: "A background",
    Kind.GEAR: "An item",
    Kind.WEAPON: "A weapon",
    Kind.ARMOR: "Armor",
    Kind.SHIELD: "A shield",
    Kind.SUBCLASS: "A subclass or archetype",
    Kind.CLASS: "A class",
    Kind.RACE: "A race",
}
_OF_SECTIONS: dict[str, Kind] = {
    **dict.fromkeys(ITEM_SECTIONS, Kind.GEAR),
    Section.WEAPONS: Kind.WEAPON,
    Section.ARMOR: Kind.ARMOR,
    Section.POWERS: Kind.POWER,
    Section.TRAITS: Kind.TRAIT,
    Section.SPELLS: Kind.SPELL,
    Section.CONDITIONS: Kind.CONDITION,
    Section.BACKGROUNDS: Kind.BACKGROUND,
    Section.SUBCLASSES: Kind.SUBCLASS,
    Section.CLASSES: Kind.CLASS,
    Section.RACES: Kind.RACE,
}


def wanted_in(sections: Sequence[str], typed: str) -> Wanted:
    """What a search of these sections of the catalog was most likely for."""
    if len(sections) == 1:
        return Wanted(_OF_SECTIONS.get(sections[0], Kind.FEAT), typed)
    return Wanted(Kind.GEAR if set(sections) <= {*ITEM_SECTIONS} else Kind.FEAT, typed)


def started(wanted: Wanted, context: Context) -> Blueprint:
    """A name that was typed in lower case gets its capitals."""
    name = " ".join(wanted.name.split())
    places = list(subclass_places(context)) if wanted.kind is Kind.SUBCLASS else []
    return Blueprint(
        name=" ".join(word.capitalize() for word in name.split()) if name.islower() else name,
        kind=wanted.kind,
        level=wanted.level or _first_level(wanted.holder, context),
        of_class=wanted.caster,
        spell_level=1 if wanted.spell_level is None and context.game.magic else wanted.spell_level,
        place=places.index(wanted.offer) if wanted.offer in places else 0,
    )


def _first_level(holder: Path, context: Context) -> int:
    """A subclass starts at the level of the feature that offered it."""
    if not (holder and context.owner):
        return 0
    offer = getattr(value_at(context.character, holder), "picked_for", "")
    offers = (each for _, each in context.owner.own_features() if offer and each.reference == offer)
    return max(1, next((each.level for each in offers), 1))


def recipes_for(context: Context) -> list[type[Recipe]]:
    return [each for each in RECIPES if each.suits(context)]


def _kinds(context: Context) -> Choices:
    game = context.game
    lacking = {kind for kind in Kind if kind.is_item and kind not in game.forms.items}
    lacking |= set() if game.has_spells else {Kind.SPELL}
    return {kind: label for kind, label in _LABELS.items() if kind not in lacking}


def first_fields(context: Context, *, is_placed: bool, has_level: bool) -> Iterator[Field]:
    """The kind is not asked if the entry `is_placed`, since its place has settled that."""

    def is_spell(blueprint: Blueprint) -> bool:
        return blueprint.kind is Kind.SPELL

    def counts_levels(blueprint: Blueprint) -> bool:
        is_feature = not (blueprint.kind.is_item or blueprint.kind.holds_features)
        return is_spell(blueprint) or (is_feature and blueprint.steps[0].counts_levels)

    yield Field(("name",), "Name", "text")
    if not is_placed:
        yield pick_of("kind", "It is", _kinds(context))
    if has_level:
        yield Field(("level",), "From level")
    places = dict(enumerate(subclass_places(context).values()))
    yield pick_of("place", "For", places, shown=lambda each: each.kind is Kind.SUBCLASS)
    if context.game.magic:
        yield Field(("spell_level",), "Spell level", shown=is_spell)
    classes = {each.name: each.name for each in context.character.classes if each.name.strip()}
    if len(classes) > 1 and not context.owner:
        yield pick_of("of_class", "Levels that count", {"": "All"} | classes, shown=counts_levels)
