"""Making a shape or a companion out of a creature."""

from collections.abc import Callable, Iterable
from typing import Any

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change, edited
from gambeson_rules.character.features import Category
from gambeson_rules.character.model import overlaid
from gambeson_rules.character.needs import Named, Need, NeedKind
from gambeson_rules.companions.shapes import Shapes
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.standard_stats import size_of
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.game.creature_kinds import subtypes_of
from gambeson_rules.text import key, plural


def creature_of(game: Game, listing: Listing) -> Sheet:
    return game.compute(listing.creature(game.key))


def kind_of(creature: Sheet) -> str:
    """Gives a type such as "plant". An outsider of the elemental subtype is an elemental."""
    if "elemental" in subtypes_of(creature.character):
        return "elemental"
    return next((key(each.name) for each in creature.character.classes), "")


def shape_added(game: Game, sheet: Sheet, creature: Sheet, new_id: Callable[[], str]) -> Change:
    """A feature that sets the numbers, and the natural attacks that it grants."""
    if not (shapes := game.shapes):
        raise RulesError(f"{game.title} has no shapes")
    its_kinds = f"uses.{kind_of(creature)}_wild_shape"
    wild = _wild_shape(sheet, its_kinds) or _wild_shape(sheet, shapes.uses)
    shape: dict[str, Any] = {
        "name": creature.character.title,
        "id": new_id(),
        "category": Category.SHAPE,
        "active": False,
        "notes": creature.character.notes,
        **shapes.shape_of(creature, keeps_mind=wild is not None),
    }
    if wild:
        pool, lasts = wild
        shape |= {
            "cost": {"pool": pool},
            "timing": {"duration": shapes.rounds},
            "casting": {"cast_as": lasts},
        }
    shape = overlaid(shape, _limits(shapes, creature, wild and wild[1]))
    # What came from the catalog is the creature's gear, and no part of its body.
    attacks = [
        overlaid(
            dict(strike.wielded.weapon),
            {"id": new_id(), "grip": {"granted_by": shape["id"]}}
            | shapes.shape_attack(creature, strike),
        )
        for strike in creature.strikes
        if not strike.wielded.weapon.source and strike.wielded.variant is None
    ]
    character = sheet.character
    edits: dict[Path, Any] = {
        ("features",): (*character.features, shape),
        ("items",): (*character.items, *attacks),
    }
    return Change(f"Add the shape {shape['name']}", edits)


def _limits(shapes: Shapes, creature: Sheet, wild_class: str | None) -> dict[str, Any]:
    """The level that a shape needs, and what ends it. With no `wild_class`, a spell gives it."""
    if wild_class is not None:
        level = shapes.least_level(creature, kind_of(creature))
        return {"needs": [_level_needed(level, wild_class)], "timing": {"ends_if": shapes.ends_if}}
    return shapes.by_spell(creature) | {
        "needs": [_level_needed(shapes.least_level_by_spell(creature))]
    }


def with_shape_limits(game: Game, character: Character, catalog: Catalog) -> Character:
    """A shape of a catalog's creature that was saved without its limits is given them.

    One that is on stays free of its spell, which would otherwise end it as the file opens.
    """
    for place, shape in enumerate(character.features):
        is_bare = shape.category == Category.SHAPE and not (shape.needs or shape.timing.ends_with)
        if game.shapes and is_bare and (listing := catalog.find(shape.name, Section.CREATURES)):
            wild_class = shape.casting.cast_as if shape.payer else None
            limits = _limits(game.shapes, creature_of(game, listing), wild_class)
            if shape.active and wild_class is None:
                limits = {"needs": limits["needs"]}
            character = edited(character, ("features", place), overlaid(dict(shape), limits))
    return character


def _wild_shape(sheet: Sheet, uses: str) -> tuple[str, str] | None:
    """The uses that pay for it, and the class that gives them."""
    for path, feature in sheet.hero.effects.features:
        for effect in filter(None, feature.chosen_effects):
            if key(effect.target) == uses:
                giver = sheet.character.classes[int(path[1])].name if path[0] == "classes" else ""
                return effect.target, giver
    return None


def creature_rows(creature: Sheet) -> list[Row]:
    """Gives enough rows to know a creature by, or to run it from its master's sheet."""

    def listed(stats: Iterable[Stat]) -> str:
        return " · ".join(f"{stat.short_label} {stat.text}" for stat in stats)

    scores = " · ".join(
        f"{a.capitalize()} {creature.stats[a].text}" for a in creature.hero.book.abilities
    )
    size = size_of(creature.hero) if "size" in creature.stats else creature.character.size
    dice = f"{size.capitalize()}, {plural(creature.hero.level, 'Hit Die', 'Hit Dice')}"
    health = ""
    if creature.max_hp:
        left, whole = creature.shape_hit_points or (creature.hit_points, creature.max_hp.text)
        health = f"Hit points {left} of {whole} · "
    others = [*creature.group("save"), *(s for s in creature.group("other") if s.name == "speed")]
    return [
        Row("", creature.character.title, dice, "total"),
        Row("", f"{health}{listed(creature.group('defense'))}"),
        Row("", listed(others), scores),
        *(
            Row(s.attack_stat.text, f"{s.label}, {s.damage_stat.text}")
            for s in creature.strikes[:8]
        ),
    ]


def in_shape(character: Character, shape: Path) -> Change:
    """Takes the shape only to preview it, so it costs nothing. Any other shape ends."""
    shapes = (
        path for path, each in character.reached_features() if each.category == Category.SHAPE
    )
    return Change("", {(*path, "active"): path == shape for path in shapes})


def shape_rows(shaped: Sheet) -> list[Row]:
    """As `creature_rows`, for a character in the shape that it has taken."""
    first, *rest = creature_rows(shaped)
    return [first._replace(text="In this shape"), *rest]


def companion_added(game: Game, sheet: Sheet, creature: Character, new_id: str) -> Change:
    """The companion gets the first kind of bond that one of the master's classes gives."""
    given = [name for name, kind in game.companions.items() if sheet.hero.amount(kind.levels_from)]
    suited = creature.choices.get("bond")
    bond = suited if suited in given or not given else given[0]
    choices = creature.choices | ({"bond": bond} if bond else {})
    companions = (*sheet.character.companions, dict(creature) | {"id": new_id, "choices": choices})
    return Change(f"Add the companion {creature.title}", {("companions",): companions})


def companion_removed(character: Character, place: int) -> Change:
    rest = [each for at, each in enumerate(character.companions) if at != place]
    return Change(f"Remove {character.companions[place].title}", {("companions",): rest})


def _level_needed(level: int | None, in_class: str = "") -> Need:
    """With no level that allows the shape, it needs what nobody has."""
    if not level:
        return Need(of=Named(name="more than wild shape allows"))
    kind = NeedKind.CLASS if in_class else NeedKind.LEVEL
    return Need(kind=kind, of=Named(name=in_class), least=level)
