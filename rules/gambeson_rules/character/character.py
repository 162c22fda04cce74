"""A whole character."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import model_validator

from gambeson_rules.character.effects import Entry, Feature
from gambeson_rules.character.items import AnyItem, Weapon
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import (
    SIZES,
    Bonus,
    Count,
    Formula,
    MaybeAbility,
    MaybeCount,
    MaybeWhole,
    Numbers,
    Setting,
    Short,
    Switches,
    Whole,
    Word,
    ability,
    keyed,
    one_of,
    whole,
)
from gambeson_rules.errors import Path, RulesError

FORMAT = 1
UNNAMED = "New character"
MAX_WEAPONS = 500
MAX_EFFECTS = 20_000


class ClassLevels(Model):
    """Levels in one class. What is left empty comes from the game's table for that name."""

    name: str = ""
    level: Annotated[int, whole(0, 1_000)] = 1
    hit_dice: str = ""
    hp_rolls: Numbers = ()
    hit_points: MaybeWhole = None
    """The class's whole worth in hit points, typed in place of its dice."""
    attack_bonus: Formula = ""
    """A formula in which `level` is the level in this class."""
    extra_attacks: Numbers = ()
    """The levels at which each extra attack comes."""
    prime: MaybeAbility = None

    @property
    def title(self) -> str:
        return f"{self.name.strip() or 'Level'} {self.level}"


class HitPoints(Model):
    """Damage is kept, not what is left, so that a change of maximum moves both."""

    base: Bonus = 0
    damage: Count = 0
    temporary: Count = 0


class Character(Model):
    format: Annotated[int, whole(1, FORMAT)]
    game: str
    name: str = ""
    race: str = ""
    size: Annotated[str, one_of("size", SIZES)] = "medium"
    speed: MaybeCount = None
    abilities: Annotated[dict[str, Whole], keyed(ability)] = {}
    classes: Annotated[tuple[ClassLevels, ...], Short] = ()
    hit_points: HitPoints = HitPoints.model_construct()
    ranks: Annotated[dict[str, Whole], keyed()] = {}
    """By stat: the ranks or training put into it."""
    tiers: Annotated[dict[str, Word], keyed()] = {}
    items: Annotated[tuple[AnyItem, ...], Short] = ()
    features: Annotated[tuple[Feature, ...], Short] = ()
    conditions: Switches = {}
    condition_values: Annotated[dict[str, Annotated[dict[str, Formula], keyed()]], keyed()] = {}
    """By condition: what it does at this table, where the game leaves that open."""
    round: Count = 0
    spent: Annotated[dict[str, Count], keyed()] = {}
    overrides: Annotated[dict[str, Whole], keyed()] = {}
    choices: Annotated[dict[str, Setting], keyed()] = {}
    options: Annotated[dict[str, Setting], keyed()] = {}
    notes: str = ""

    @property
    def title(self) -> str:
        return " ".join(self.name.split()) or UNNAMED

    @property
    def level(self) -> int:
        return sum(each.level for each in self.classes)

    def entries(self) -> Iterator[tuple[Path, Entry]]:
        """Everything that can carry effects, on or off, with its path."""
        for index, item in enumerate(self.items):
            yield ("items", index), item
            if isinstance(item, Weapon):
                for place, variant in enumerate(item.variants):
                    yield ("items", index, "variants", place), variant
        for index, feature in enumerate(self.features):
            yield ("features", index), feature

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        weapons = [item for item in self.items if item.kind == "weapon"]
        variants = [v for weapon in weapons if isinstance(weapon, Weapon) for v in weapon.variants]
        if len(weapons) + len(variants) > MAX_WEAPONS:
            raise RulesError(f"there are more than the limit of {MAX_WEAPONS} weapons")
        entries = (*self.items, *variants, *self.features)
        if sum([len(entry.effects) for entry in entries]) > MAX_EFFECTS:
            raise RulesError(f"there are more than the limit of {MAX_EFFECTS:,} effects")
        return self
