"""Classes, and the levels taken in them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from gambeson_rules.character.entry import Copyable
from gambeson_rules.character.feature_parts import Terms
from gambeson_rules.character.features import Feature
from gambeson_rules.character.model import Model, Part
from gambeson_rules.character.needs import Needs
from gambeson_rules.character.ownership import State
from gambeson_rules.character.remembering import remembered
from gambeson_rules.character.values import (
    After,
    Before,
    Count,
    Formula,
    MaybeAbility,
    MaybeCount,
    MaybeWhole,
    Numbers,
    Short,
    Word,
    Words,
    one_of,
    short,
    whole,
)
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key

CASTING = {
    "known": "Casts what it knows",
    "list": "Prepares from its list",
    "book": "Prepares from a book",
    "daily": "Prepares from a book, and casts those in any mix",
}

ALTERABLE = {"skills": "Class skills", "spells": "Spells"}
"""What an archetype can alter that is no feature."""
_PLAIN = Terms()


def _rows(value: Any) -> Any:
    return short((value.split(",") if value.strip() else ()) if isinstance(value, str) else value)


def _slot_row(row: str) -> str:
    if len(row.split()) > 20 or not all(n.isdecimal() and len(n) < 4 for n in row.split()):
        raise RulesError("needs a row of numbers for each level, such as 3 1, 4 2, 4 2 1")
    return row.strip()


_Rows = Annotated[tuple[Annotated[str, After(_slot_row)], ...], Before(_rows)]


class Skip(Model):
    """Steps of a scaling feature that an archetype gives up."""

    of: Word = ""
    """The feature's id, or a tag that a series of features share."""
    levels: Numbers = ()
    only: str = ""
    """The one number that loses the steps, such as "uses.Smite evil", if the rest still grow."""


class AddedOptions(Model):
    """More to pick from, for one pool."""

    pool: Word = ""
    options: Words = ()
    """Ids, names or whole pools."""


def _by_pool(value: Any) -> Any:
    is_table = isinstance(short(value), dict)
    return [{"pool": pool, "options": each} for pool, each in value.items()] if is_table else value


class ClassChanges(Part):
    """What an archetype makes of its class's table. What is left empty stays as it is."""

    skills: Words = ()
    """Class skills that it adds."""
    lost_skills: Words = ()
    skill_points: MaybeCount = None
    hit_dice: str = ""
    saves: Words = ()
    prime: MaybeAbility = None
    caster: Word = ""
    casting: Annotated[str | None, one_of("way of casting", CASTING, optional=True)] = None
    spell_list: Words = ()
    """The lists that it casts from, in place of its class's."""
    slots: _Rows = ()
    known: _Rows = ()
    fewer_spells: Count = 0
    """Taken from the table's spells a day of each level. Bonus spells remain."""
    fewer_known: Count = 0
    no_spells: bool = False

    @property
    def overrides(self) -> dict[str, object]:
        """Gives the new value of each of the class's fields that it changes."""
        if self.no_spells:
            return self.updated(no_spells=False).overrides | _NO_SPELLS
        return {name: value for name in _OVERRIDDEN if (value := getattr(self, name))}


_OVERRIDDEN = ("skill_points", "hit_dice", "saves", "prime", "caster", "casting", "slots", "known")
_NO_SPELLS: dict[str, object] = {"prime": None, "casting": "known", "slots": (), "known": ()}


class Subclass(Copyable):
    """A subclass or an archetype: more features by the class's level, perhaps in place of some."""

    pools: Words = ()
    """It can be picked from these pools, such as "domains"."""
    picked_for: State[str] = ""
    """The feature that offered it."""
    terms: State[Terms] = Terms()
    """These are the terms of the feature that offered it."""
    needs: Needs = ()
    replaces: Words = ()
    """The ids of the class's own features that it takes away."""
    alters: Words = ()
    """It changes these features, so no other archetype may."""
    skips: Annotated[tuple[Skip, ...], Short] = ()
    changes: ClassChanges = ClassChanges()
    adds_options: Annotated[tuple[AddedOptions, ...], Before(_by_pool)] = ()
    features: Annotated[tuple[Feature, ...], Short] = ()

    @property
    def taken(self) -> list[str]:
        """What it replaces, and what the player has traded away by its choices."""
        return [*self.replaces, *(name for e in self.features if e.choice for name in e.trades)]


class ClassLevels(Copyable):
    """Levels in one class. What is left empty comes from the game's table for that name."""

    level: State[Annotated[int, whole(0, 1_000)]] = 1
    hit_dice: str = ""
    hp_rolls: State[Numbers] = ()
    hit_points: State[MaybeWhole] = None
    """The class's whole worth in hit points, typed in place of its dice."""
    attack_bonus: Formula = ""
    """A formula in which `level` is the level in this class."""
    extra_attacks: Numbers = ()
    """The levels at which each extra attack comes."""
    prime: MaybeAbility = None
    saves: Words = ()
    """The saves that it is good at."""
    good_save: Formula = ""
    poor_save: Formula = ""
    """Formulas in `level`, where they are not the game's usual ones."""
    skills: Words = ()
    skill_points: MaybeCount = None
    slots: _Rows = ()
    """For each of its levels, the spells a day from spell level 0 up: "4 3 2"."""
    caster_level: Formula = ""
    """A formula in `level`, where it casts at less than its level."""
    caster: Word = ""
    """Where classes share one table of slots: how much of its level counts."""
    casting: Annotated[str, one_of("way of casting", CASTING)] = "known"
    known: _Rows = ()
    """As `slots`, for the spells that it knows."""
    arcane: bool = False
    advances: Words = ()
    """The classes whose casting it advances, by as many levels as its `caster_level` gives."""
    may_advance: Words = ()
    """Where it names no class: it advances one caster of each of these kinds."""
    chosen_casters: State[Words] = ()
    """The player's answers, where two classes are of such a kind."""
    caster_level_only: bool = False
    """What it advances gains no spells by it."""
    extracts: bool = False
    """What it casts are not spells, and so are neither arcane nor divine."""
    prestige_levels: Count = 0
    """How many levels it has, if it is a prestige class."""
    needs: Needs = ()
    """What it takes to have this class beside another."""
    features: Annotated[tuple[Feature, ...], Short] = ()
    subclasses: State[Annotated[tuple[Subclass, ...], Short]] = ()
    powers: State[Annotated[tuple[Feature, ...], Short]] = ()
    """These were picked for its features' offers, as a fighting style is."""

    @property
    def title(self) -> str:
        return f"{self.name.strip() or 'Level'} {self.level}"

    @property
    def published_name(self) -> str:
        """What it was copied as, even if it has been renamed."""
        return self.source.name if self.source else self.name

    @property
    def prepares(self) -> bool:
        return self.casting != "known"

    @property
    def casts_freely(self) -> bool:
        """Whether casting leaves its spells prepared. `known` is then how many it prepares."""
        return self.casting == "daily"

    @property
    def keeps_a_book(self) -> bool:
        return self.casting in ("book", "daily")

    @property
    def kinds_of_caster(self) -> set[str]:
        if not (self.prime and self.slots):
            return set()
        if self.extracts:
            return {"extracts"}
        if not self.arcane:
            return {"any", "divine"}
        return {"any", "arcane"} if self.prepares else {"any", "arcane", "spontaneous"}

    def highest_spell_at(self, level: int) -> int:
        """The highest level of spell in that row of its table, or -1."""
        rows = self.slots[:level]
        return len(rows[-1].split()) - 1 if rows else -1

    @property
    def replaced(self) -> set[str]:
        return {name for each in self.subclasses for name in each.taken}

    @property
    def given_up(self) -> set[str]:
        """The features that are replaced, and the choices that come at a step that is skipped."""
        return self.replaced | {
            key(feature.reference)
            for each in self.subclasses
            for skip in each.skips
            for feature in self.features
            if feature.has_choice and feature.level in skip.levels and skip.of in feature.references
        }

    @property
    def given_up_by_list(self) -> dict[str, set[str]]:
        """What is none of the class's own, such as a mystery's spell, is taken from its picks."""
        if not (names := self.given_up):
            return {}
        of_picks = names - {key(each.reference) for each in self.features}
        return {"features": names, "subclasses": of_picks}

    @property
    def altered(self) -> "ClassLevels":
        """Gives the class as its archetypes leave it. That is for reading, and is never saved."""
        fields = {n: v for each in self.subclasses for n, v in each.changes.overrides.items()}
        return self.model_copy(update=fields) if fields else self

    @property
    def spell_lists(self) -> list[str]:
        """It uses its own list, even if it is renamed, unless an archetype gives it others."""
        others = [name for each in self.subclasses for name in each.changes.spell_list]
        return others or [key(self.name), key(self.published_name)]

    def options_added_to(self, pool: str) -> set[str]:
        added = (each for subclass in self.subclasses for each in subclass.adds_options)
        return {option for each in added if each.pool == pool for option in each.options}

    @property
    def picked(self) -> tuple[Subclass | Feature, ...]:
        return (*self.subclasses, *self.powers)

    @property
    def offered_pools(self) -> set[str]:
        """Gives the pools that it offers a pick from, and those whose picks it only counts."""
        features = [each for _, each in self.own_features()]
        targets = (key(effect.target).partition(".") for f in features for effect in f.effects)
        counted = {pool for family, _, pool in targets if family == "picks"}
        return counted | {each.offers for each in features if each.offers}

    def own_features(self) -> Iterator[tuple[Path, Feature]]:
        """Yields its features and those of its picks, each with its path from the class."""
        for index, feature in enumerate(self.features):
            yield ("features", index), feature
        for place, subclass in enumerate(self.subclasses):
            for index, feature in enumerate(subclass.features):
                yield ("subclasses", place, "features", index), feature
        for index, feature in enumerate(self.powers):
            yield ("powers", index), feature

    def features_in_force(self) -> Iterator[tuple[Path, Feature]]:
        """At any level: without those that a subclass replaces."""
        replaced = self.given_up_by_list
        for path, feature in self.own_features():
            if key(feature.reference) not in replaced.get(str(path[0]), ()):
                yield path, feature

    def terms_at(self, path: Path) -> Terms:
        is_picked = path[:1] == ("subclasses",) and len(path) > 1
        return self.subclasses[int(path[1])].terms if is_picked else _PLAIN

    def singled_out(self, target: str) -> Mapping[str, Feature]:
        """The schools and domains that its features aim `target` at, each with its feature."""
        if target == "extra_slot" and self.singled_out("no_extra_slot"):
            return {}
        return self._aims().get(target, {})

    @remembered
    def _aims(self) -> Mapping[str, Mapping[str, Feature]]:
        """By target. Each of a caster's spells asks about them."""
        aims: dict[str, dict[str, Feature]] = {}
        for _, feature in self.features_in_force():
            if feature.active and feature.level <= self.level:
                for effect in filter(None, feature.chosen_effects):
                    aims.setdefault(effect.target, {})[key(effect.only_for)] = feature
        return aims

    def caster_level_at(self, level: int) -> int:
        formula = "level" if self.caster_level == "" else str(self.caster_level)
        return max(0, evaluate(parse(formula), lambda _: level))


class LevelTaken(Model):
    """One of a character's levels. Its hit die is in its class's `hp_rolls`."""

    of: str = ""
    """The name of its class."""
    favored: Word = ""
