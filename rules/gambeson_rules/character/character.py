"""A whole character."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from gambeson_rules.character.effects import Entry, Feature
from gambeson_rules.character.items import COINS, AnyItem, Variant, Weapon
from gambeson_rules.character.model import Model
from gambeson_rules.character.portrait import checked_portrait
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
    Words,
    ability,
    keyed,
    one_of,
    short,
    whole,
)
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, pick

FORMAT = 1
UNNAMED = "New character"
MAX_WEAPONS = 500
MAX_EFFECTS = 20_000


def _rows(value: Any) -> Any:
    return (value.split(",") if value.strip() else ()) if isinstance(value, str) else short(value)


def _slot_row(row: str) -> str:
    if len(row.split()) > 20 or not all(n.isdecimal() and len(n) < 4 for n in row.split()):
        raise RulesError("needs a row of numbers for each level, such as 3 1, 4 2, 4 2 1")
    return row.strip()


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
    saves: Words = ()
    """The saves that it is good at."""
    skills: Words = ()
    skill_points: MaybeCount = None
    slots: Annotated[
        tuple[Annotated[str, AfterValidator(_slot_row)], ...], BeforeValidator(_rows)
    ] = ()
    """For each of its levels, the spells a day from spell level 0 up: "4 3 2"."""
    caster_level: Formula = ""
    """A formula in `level`, where it casts at less than its level."""
    caster: Word = ""
    """Where classes share one table of slots: how much of its level counts."""
    features: Annotated[tuple[Feature, ...], Short] = ()
    source: str = ""

    @property
    def title(self) -> str:
        return f"{self.name.strip() or 'Level'} {self.level}"


class Race(Model):
    """What a catalog says of the character's race."""

    name: str = ""
    size: Annotated[str, one_of("size", SIZES)] = "medium"
    speed: MaybeCount = None
    features: Annotated[tuple[Feature, ...], Short] = ()
    source: str = ""


class HitPoints(Model):
    """Damage is kept, not what is left, so that a change of maximum moves both."""

    base: Bonus = 0
    damage: Count = 0
    temporary: Count = 0
    nonlethal: Count = 0
    successes: Count = 0
    """Saves against death. Where a single one makes the dying stable, 1 means stable."""
    failures: Count = 0


class Character(Model):
    format: Annotated[int, whole(1, FORMAT)]
    game: str
    name: str = ""
    race: str = ""
    ancestry: Race = Race.model_construct()
    size: Annotated[str, one_of("size", SIZES)] = "medium"
    speed: MaybeCount = None
    abilities: Annotated[dict[str, Whole], keyed(ability)] = {}
    absent: Annotated[dict[str, bool], keyed(ability)] = {}
    """The abilities that it has no score in, as a construct has no Con."""
    ability_damage: Annotated[dict[str, Count], keyed(ability)] = {}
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
    coins: Annotated[dict[str, Count], keyed(lambda name: pick("coin", name, COINS))] = {}
    portrait: Annotated[str, AfterValidator(checked_portrait)] = ""
    alignment: str = ""
    languages: str = ""
    background: str = ""
    notes: str = ""
    catalog: str = ""
    """The revision of the catalog that its copies were last compared with."""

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
        for index, feature in enumerate(self.ancestry.features):
            yield ("ancestry", "features", index), feature
        for place, levels in enumerate(self.classes):
            for index, feature in enumerate(levels.features):
                yield ("classes", place, "features", index), feature

    def reached_entries(self) -> Iterator[tuple[Path, Entry]]:
        """As `entries`, without the features of levels still to come."""
        for path, entry in self.entries():
            if not (
                isinstance(entry, Feature) and entry.level and entry.level > self.level_at(path)
            ):
                yield path, entry

    def casters(self, name: str = "") -> list[ClassLevels]:
        """The casting class of that name, or else all of them, the highest first."""
        casters = sorted((each for each in self.classes if each.prime), key=lambda c: -c.level)
        return [each for each in casters if key(each.name) == key(name)] or casters

    def casting_ability(self, name: str = "") -> str | None:
        return next((levels.prime for levels in self.casters(name)), None)

    def level_at(self, path: Path) -> int:
        """The level of the class that `path` is in, or else the character's."""
        return self.classes[int(path[1])].level if path[:1] == ("classes",) else self.level

    @model_validator(mode="before")
    @classmethod
    def _absent_scores(cls, data: Any) -> Any:
        """A file may give an absent score as null or as a dash, as the books print it."""
        scores = data.get("abilities") if isinstance(data, dict) else None
        if not isinstance(scores, dict):
            return data
        absent = [name for name, score in scores.items() if score in (None, "-", "–", "—")]
        if not absent or not isinstance(data.get("absent", {}), dict):
            return data
        return data | {
            "abilities": {name: score for name, score in scores.items() if name not in absent},
            "absent": data.get("absent", {}) | dict.fromkeys(absent, True),
        }

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        entries = [entry for _, entry in self.entries()]
        if sum([isinstance(entry, Weapon | Variant) for entry in entries]) > MAX_WEAPONS:
            raise RulesError(f"there are more than the limit of {MAX_WEAPONS} weapons")
        if sum([len(entry.effects) for entry in entries]) > MAX_EFFECTS:
            raise RulesError(f"there are more than the limit of {MAX_EFFECTS:,} effects")
        return self
