"""A whole character."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from gambeson_rules.character.advancing import advanced_by
from gambeson_rules.character.chosen_parts import is_passed_over
from gambeson_rules.character.classes import ClassLevels, LevelTaken
from gambeson_rules.character.entry import Copyable, Entry
from gambeson_rules.character.feature_levels import levels_early, names_with_pick
from gambeson_rules.character.feature_parts import Terms
from gambeson_rules.character.features import STANDS_IN, Category, Feature
from gambeson_rules.character.foe import NO_FOE, Foe
from gambeson_rules.character.items import COINS, AnyItem, Armor, Item, Variant, Weapon
from gambeson_rules.character.journal import JournalLine
from gambeson_rules.character.model import Model
from gambeson_rules.character.portrait import checked_portrait
from gambeson_rules.character.prepared import Prepared, SpellList
from gambeson_rules.character.remembering import recently_remembered
from gambeson_rules.character.setups import Setup
from gambeson_rules.character.stacked_levels import added_to, names_of, stacked_levels
from gambeson_rules.character.values import (
    SIZES,
    After,
    Before,
    Bonus,
    Count,
    Formula,
    MaybeCount,
    Name,
    ReadBy,
    Setting,
    Short,
    Switches,
    Whole,
    Word,
    Words,
    ability,
    keyed,
    one_of,
    whole,
)
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, pick

FORMAT = 3
UNNAMED = "New character"
MAX_WEAPONS = 500
MAX_EFFECTS = 20_000
MAX_COMPANIONS = 20


class Race(Copyable):
    """What a catalog says of the character's race."""

    size: Annotated[str, one_of("size", SIZES)] = "medium"
    speed: MaybeCount = None
    features: Annotated[tuple[Feature, ...], Short] = ()


class HitPoints(Model):
    """Damage is kept, not what is left, so that a change of maximum moves both."""

    base: Bonus = 0
    damage: Count = 0
    temporary: Count = 0
    temporary_from: str = ""
    """The id or name of the feature that gave them, and whose end takes them away."""
    nonlethal: Count = 0
    successes: Count = 0
    """Saves against death. Where a single one makes the dying stable, 1 means stable."""
    failures: Count = 0


class GearTaken(Model):
    """What one choice of starting gear gave, so that another answer can take its place."""

    source: str = ""
    """The id of the class or background that gave it."""
    choice: str = ""
    """It is empty for gear that comes with no choice."""
    words: str = ""
    items: Annotated[tuple[str, ...], Short] = ()
    gp: Count = 0


class Origin(Model):
    """Where an imported character came from, so that a later file can update it."""

    program: Name = ""
    key: Name = ""
    """What that program knows the character by, if not by its name."""
    brought: str = ""
    """Digests of what came with the import, as `importers.marks` writes them."""


class Bond(NamedTuple):
    """What a companion has from its master. It is worked out, and never saved."""

    level: int
    """The master's, as far as it counts for this companion."""
    extra_dice: int = 0
    features: tuple[Feature, ...] = ()


@recently_remembered
def _casters(held: tuple[ClassLevels, ...]) -> dict[str | None, list[ClassLevels]]:
    """Lists casters by name, and all under None. Every spell asks, so it is remembered."""
    classes = (each.altered for each in held)
    casters = sorted((each for each in classes if each.prime), key=lambda c: -c.level)
    by_name: dict[str | None, list[ClassLevels]] = {None: casters}
    for each in casters:
        by_name.setdefault(key(each.name), []).append(each)
    return by_name


_stacked = recently_remembered(stacked_levels)


def _companions(values: Any) -> Any:
    if isinstance(values, list | tuple) and len(values) > MAX_COMPANIONS:
        raise RulesError(f"there are more than the limit of {MAX_COMPANIONS}")
    return values


def _companion(data: Any) -> "Character":
    """It has its master's format and game, so it need not state them."""
    fields = vars(data) if isinstance(data, Character) else data
    if isinstance(fields, dict) and any(key(n) == "companions" and fields[n] for n in fields):
        raise RulesError("a companion cannot have companions of its own")
    if isinstance(data, dict):
        data = {n: v for n, v in data.items() if key(n) != "format"} | {"format": FORMAT}
        data = data if any(key(name) == "game" for name in data) else data | {"game": ""}
    return Character.model_validate(data)


def _setup(data: Any) -> Setup:
    """Read apart, so that its model is built only for a character that has one."""
    return Setup.model_validate(data)


class Character(Model):
    format: Annotated[int, whole(1, FORMAT)]
    game: str
    name: Name = ""
    id: str = ""
    race: Name = ""
    ancestry: Race = Race.model_construct()
    size: Annotated[str, one_of("size", SIZES)] = "medium"
    speed: MaybeCount = None
    abilities: Annotated[dict[str, Whole], keyed(ability)] = {}
    absent: Annotated[dict[str, bool], keyed(ability)] = {}
    """The abilities that it has no score in, as a construct has no Con."""
    ability_damage: Annotated[dict[str, Count], keyed(ability)] = {}
    classes: Annotated[tuple[ClassLevels, ...], Short] = ()
    levels: Annotated[tuple[LevelTaken, ...], Short] = ()
    """The order in which they were taken, as far as it is known."""
    experience: Count = 0
    hit_points: HitPoints = HitPoints.model_construct()
    ranks: Annotated[dict[str, Whole], keyed()] = {}
    """By stat: the ranks or training put into it."""
    tiers: Annotated[dict[str, Word], keyed()] = {}
    items: Annotated[tuple[AnyItem, ...], Short] = ()
    features: Annotated[tuple[Feature, ...], Short] = ()
    prepared: Annotated[tuple[Prepared, ...], Short] = ()
    spell_lists: Annotated[tuple[SpellList, ...], Short] = ()
    companions: Annotated[tuple[Annotated[Any, ReadBy(_companion)], ...], Before(_companions)] = ()
    """Each a `Character`."""
    bond: Annotated[
        Bond | None, ReadBy(lambda v: v if isinstance(v, Bond) else None), Field(exclude=True)
    ] = None
    conditions: Switches = {}
    condition_values: Annotated[dict[str, Annotated[dict[str, Formula], keyed()]], keyed()] = {}
    """By condition: what it does at this table, where the game leaves that open."""
    target: Foe = NO_FOE
    setups: Annotated[tuple[Annotated[Any, ReadBy(_setup)], ...], Short] = ()
    """Each a `Setup` that the odds compare."""
    round: Count = 0
    used_this_turn: Words = ()
    """The entries whose bonus to a turn's first hit is spent."""
    spent: Annotated[dict[str, Count], keyed()] = {}
    created_slots: Annotated[tuple[Word, ...], Short] = ()
    """The stat of each spell slot that a power has made, until slots are renewed."""
    overrides: Annotated[dict[str, Whole], keyed()] = {}
    choices: Annotated[dict[str, Setting], keyed()] = {}
    options: Annotated[dict[str, Setting], keyed()] = {}
    books: Annotated[tuple[Name, ...], Short] = ()
    """Its table allows these books, or all if there are none."""
    coins: Annotated[dict[str, Count], keyed(lambda name: pick("coin", name, COINS))] = {}
    starting_gear: Annotated[tuple[GearTaken, ...], Short] = ()
    portrait: Annotated[str, After(checked_portrait)] = ""
    alignment: str = ""
    languages: str = ""
    background: str = ""
    notes: str = ""
    journal: Annotated[tuple[JournalLine, ...], Short] = ()
    origin: Origin = Origin.model_construct()
    catalog: str = ""
    """The revision of the catalog that its copies were last compared with."""

    @property
    def title(self) -> str:
        return " ".join(self.name.split()) or UNNAMED

    @property
    def level(self) -> int:
        return sum(each.level for each in self.classes)

    @property
    def has_typed_scores(self) -> bool:
        """They then include race and levels, unlike scores that are rolled or bought."""
        return key(str(self.choices.get("scores", "typed"))) == "typed"

    @recently_remembered
    def entries(self) -> Sequence[tuple[Path, Entry]]:
        """Everything that can carry effects, on or off, with its path."""
        return tuple(self._entries())

    def _entries(self) -> Iterator[tuple[Path, Entry]]:
        for index, item in enumerate(self.items):
            yield ("items", index), item
            for place, feature in enumerate(item.features):
                yield ("items", index, "features", place), feature
            if isinstance(item, Weapon):
                for place, variant in enumerate(item.variants):
                    yield ("items", index, "variants", place), variant
        for index, feature in enumerate(self.features):
            yield ("features", index), feature
        for index, feature in enumerate(self.ancestry.features):
            yield ("ancestry", "features", index), feature
        for place, levels in enumerate(self.classes):
            for path, feature in levels.own_features():
                yield ("classes", place, *path), feature

    @recently_remembered
    def reached_entries(self) -> Sequence[tuple[Path, Entry]]:
        return tuple(self.reached_among(self.entries()))

    def reached_among(self, entries: Iterable[tuple[Path, Entry]]) -> Iterator[tuple[Path, Entry]]:
        """Leaves out the features of levels still to come, and those that are replaced."""
        replaced: dict[Path, set[str]] = {
            ("classes", place, holder): names
            for place, levels in enumerate(self.classes)
            for holder, names in levels.given_up_by_list.items()
        }
        traded = {name for each in self.features for name in each.replaces}
        early = levels_early(self.items)
        for path, entry in entries:
            if (
                isinstance(entry, Feature)
                and entry.level
                and not self._has_come(path, entry, early)
            ):
                continue
            if traded and path[0] == "ancestry" and not traded.isdisjoint(entry.references):
                continue
            if not replaced or key(entry.reference) not in replaced.get(path[:3], ()):
                yield path, entry

    def reached_features(self) -> Iterator[tuple[Path, Feature]]:
        return ((at, each) for at, each in self.reached_entries() if isinstance(each, Feature))

    def as_acquired(self, item: Item) -> Item:
        """A second suit of armor or shield is not put on."""
        worn = (e.kind for e in self.items if e.equipped and not e.place.left_behind)
        is_second = isinstance(item, Armor) and item.kind in worn
        return item.updated(equipped=False) if is_second else item

    def gear(self) -> list[tuple[Path, Item]]:
        """Its items, without the attacks that belong to its shapes."""
        shapes = {
            key(each.reference) for each in self.features if each.category == Category.SHAPE
        } - {""}
        return [
            (("items", place), item)
            for place, item in enumerate(self.items)
            if not (shapes and isinstance(item, Weapon) and key(item.grip.granted_by) in shapes)
        ]

    def shape_attacks(self, shape: object) -> list[tuple[Path, Weapon]]:
        if not (
            isinstance(shape, Feature) and shape.category == Category.SHAPE and shape.reference
        ):
            return []
        return [
            (("items", place), item)
            for place, item in enumerate(self.items)
            if isinstance(item, Weapon) and key(item.grip.granted_by) == key(shape.reference)
        ]

    def casters(self, name: str = "") -> list[ClassLevels]:
        """The casting class of that name, or else all of them, the highest first."""
        by_name = _casters(self.classes)
        return by_name.get(key(name)) or by_name[None]

    def casting_levels(self) -> list[tuple[ClassLevels, int]]:
        """Each class, with its level and what other classes have advanced its casting by."""
        advanced: Counter[str] = Counter()
        for each in self.classes:
            if (each.advances or each.may_advance) and not each.caster_level_only:
                names = advanced_by(each, self.classes)
                advanced.update(dict.fromkeys(names, each.caster_level_at(each.level)))
        return [(each.altered, each.level + advanced[key(each.name)]) for each in self.classes]

    def casting_ability(self, name: str = "") -> str | None:
        return next((levels.prime for levels in self.casters(name)), None)

    def options_added_to(self, pool: str) -> set[str]:
        """The ids, names and pools that its archetypes let it pick as members of `pool`."""
        return {name for each in self.classes for name in each.options_added_to(pool)}

    def level_at(self, path: Path) -> int:
        """The level of the class that `path` is in, or else the character's."""
        if path[:1] != ("classes",):
            return self.level
        levels = self.classes[int(path[1])]
        terms = levels.terms_at(path[2:])
        counted = self._counted(levels, terms) + self._added_to_subclass(path)
        return max(0, counted - terms.levels_behind)

    def _counted(self, levels: ClassLevels, terms: Terms) -> int:
        return (levels.level + self.level) // 2 if terms.with_half_of_others else levels.level

    def _added_to_subclass(self, path: Path) -> int:
        """The levels that other classes add to the bloodline, or the like, that `path` is in."""
        if path[2:3] != ("subclasses",) or len(path) < 4 or len(self.classes) < 2:
            return 0
        subclass = self.classes[int(path[1])].subclasses[int(path[3])]
        return added_to(_stacked(self.classes), path, {key(subclass.name), *subclass.pools})

    def added_to_feature(self, path: Path, feature: Feature) -> int:
        """The levels that other classes add to this feature alone."""
        stacked = _stacked(self.classes)
        return added_to(stacked, path, names_of(feature)) if stacked else 0

    def _has_come(self, path: Path, feature: Feature, early: dict[str, int]) -> bool:
        if path[0] != "classes":
            return feature.level <= self.level
        levels = self.classes[int(path[1])]
        terms = levels.terms_at(path[2:])
        if terms.without_spells and feature.is_spell and not feature.payer:
            return False
        if is_passed_over(feature, terms, levels):
            return False
        names = names_with_pick(feature, path, self.classes) & early.keys() if early else set()
        ahead = max((early[name] for name in names), default=0)
        counted = self._counted(levels, terms) + ahead
        if terms.gives(feature.level, counted):
            return not (STANDS_IN in feature.tags and self._has_the_real(path, feature))
        if not terms.gives(feature.level, counted + self._added_to_subclass(path)):
            return False
        caster, level = self.casting_levels()[int(path[1])]  # a spell waits for a slot of its level
        return not feature.is_spell or (
            feature.casting.spell_level or 0
        ) <= caster.highest_spell_at(level)

    def _has_the_real(self, path: Path, stand_in: Feature) -> bool:
        return any(
            self._has_come(("classes", place, *at), each, {})
            for place, levels in enumerate(self.classes)
            for at, each in (levels.features_in_force() if place != path[1] else ())
            if each.name == stand_in.name and STANDS_IN not in each.tags
        )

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
        entries = [entry for each in (self, *self.companions) for _, entry in each.entries()]
        if sum([isinstance(entry, (Weapon, Variant)) for entry in entries]) > MAX_WEAPONS:
            raise RulesError(f"there are more than the limit of {MAX_WEAPONS} weapons")
        if sum([len(entry.effects) for entry in entries]) > MAX_EFFECTS:
            raise RulesError(f"there are more than the limit of {MAX_EFFECTS:,} effects")
        return self
