"""The parts of a game that are plain data. Each default is that of a game that lacks the thing."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from typing import NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.fields import Field, Section
from gambeson_rules.engine.stat_rules import StatRule
from gambeson_rules.text import key

TARGET_IS = "Your target's conditions"
TRAINED = "trained"
"""A fact of a weapon that a class, a race or a feat makes the character proficient with."""
GRIPS = ("two_handed", "off_hand", "secondary")


class Bonuses(NamedTuple):
    """What effects can aim at besides stats, and how they stack."""

    types: tuple[str, ...] = ("untyped",)
    """Forms offer these types. A file of any game may also hold the `USUAL_TYPES`."""
    exclusive: frozenset[str] = frozenset()
    """The types of which only the best bonus counts."""
    stacks_label: str = ""
    """What the game calls an effect that adds in full, if anything in it does not."""
    pieces: tuple[str, ...] = ("armor", "shield", "natural")
    """What forms offer to enhance, of worn armor, a shield and natural armor."""
    group_targets: Mapping[str, str] = {}
    """Targets that reach several stats at once, such as all saves."""
    flags: Mapping[str, str] = {}
    """Targets that are no stat: switches and small counts that a rule asks about."""
    item_flags: Mapping[str, str] = {}
    """The same, for one weapon or piece of armor at a time."""


USUAL_TYPES = ("untyped", "armor", "natural", "shield", "dodge", "size", "enhancement")


class Style(NamedTuple):
    label: str
    ranged: bool = False
    is_magic: bool = False
    """A file may hold a weapon of this style, but the window makes a spell in its place."""


USUAL_STYLES = {
    "melee": Style("Melee"),
    "ranged": Style("Ranged", ranged=True),
    "thrown": Style("Thrown", ranged=True),
    "unarmed": Style("Unarmed"),
}


class Weapons(NamedTuple):
    styles: Mapping[str, Style]
    ranges: tuple[str, ...] = ()
    """What each of a weapon's distances is called."""
    spell_style: str = "spell"
    """The style in which a spell attacks, unless it names another."""
    tags: tuple[str, ...] = ()
    """The tags of a weapon that an effect's condition can name."""
    throws_melee: bool = False
    """Whether a melee weapon that has a range can also be thrown."""
    ammunition_stacks: bool = False
    """Whether its enhancement adds to the launcher's, where enhancements do not stack."""
    implied: Callable[[Weapon], Iterable[str]] = lambda _: ()
    """The facts that follow from what a weapon is, though it does not state them."""
    full_attack: str = "All attacks"
    """What it calls making every attack of a turn. A button shows the first word."""

    def facts(self, weapon: Weapon) -> frozenset[str]:
        """The names that are true of this weapon in an effect's condition."""
        kind = "ranged" if weapon.is_ranged(self.styles[weapon.style].ranged) else "melee"
        grips = compress(GRIPS, (weapon.two_handed, weapon.grip.off_hand, weapon.aim.secondary))
        tags = (tag for tag in weapon.tags if tag in self.tags)
        return frozenset([kind, weapon.style, *grips, *tags, *self.implied(weapon)])


class Conditions(NamedTuple):
    """Conditions that are tick boxes, each by name with its label."""

    own: Mapping[str, str] = {}
    of_target: Mapping[str, str] = {}
    of_items: Mapping[str, str] = {}
    open: Mapping[str, tuple[str, ...]] = {}
    """The player supplies these conditions' numbers, for the targets that each can change."""
    meaning: Callable[[Character, str], str] = lambda *_: ""
    """What the condition of that name does, in a sentence."""

    @property
    def all(self) -> dict[str, str]:
        return {**self.own, **self.of_target}


def one_condition(name: str, label: str, meaning: str) -> Conditions:
    return Conditions({name: label}, meaning=lambda *_: meaning)


def tick_boxes(conditions: Mapping[str, str]) -> tuple[Field, ...]:
    return tuple(Field(("conditions", name), label, "flag") for name, label in conditions.items())


class Training(NamedTuple):
    """The words for what a character is trained in, each with its label."""

    saves: Mapping[str, str] = {}
    """The saves that a class can be good at."""
    tiers: Mapping[str, str] = {}
    weapon_skills: Mapping[str, str] = {}
    degrees: Mapping[int, str] = {}
    """Where a skill has degrees of training in place of a number of ranks."""

    def ranks_field(self, skill: StatRule) -> Field:
        path = ("ranks", key(skill.name))
        if self.degrees:
            return Field(path, f"Training in {skill.label}", "choice", self.degrees, 0)
        return Field(path, f"Ranks in {skill.label}", placeholder="0")


class Magic(NamedTuple):
    """Where games that have spell slots differ."""

    touch: bool
    """Whether a spell's attack is against touch AC."""
    dc_adds_level: bool
    opposed_slots: int = 0
    """How many slots a spell of an opposed school takes; 0 if it is not allowed."""
    highest: Callable[[ClassLevels, int], int] | None = None
    """A class's highest spell at a level, where its slots do not tell."""
    casters: Mapping[str, str] = {}
    """The kinds of caster, where a class's kind gives its slots."""
    cantrips_run_out: bool = False
    divine_cantrip: str = "cantrip"
    """What a divine caster calls a spell of level 0."""


IS_A_POTION = Field(
    ("tags", "potion"),
    "Is drunk",
    "flag",
    shown=lambda item: any(power.cost.pool == ITEM for power in item.features),
)


class Forms(NamedTuple):
    """What the window asks. A field of a model that no form asks for earns a warning."""

    identity: tuple[Field, ...]
    classes: tuple[Field, ...]
    sections: tuple[Section, ...]
    """The rest of the Build page; the first holds the abilities."""
    items: Mapping[str, tuple[Field, ...]]
    """Each kind of item has its own fields."""
    carrying: tuple[Field, ...] = (
        Field(("quantity",), "Quantity"),
        Field(("price",), "Price", "text"),
        IS_A_POTION,
    )
    """What every kind of item has."""
    spells: tuple[Field, ...] = ()
    """What a spell has, in a game whose spells take no slots."""
    new_features: Mapping[str, Mapping[str, object]] = {}
    """By noun: the effect of each kind of feature that is common enough for a button."""
    variant_label: str = ""
    """What the game calls a weapon's variants, if it has them."""
    rolls_scores: bool = False
    """Whether ability scores can be rolled on 4d6, dropping the lowest."""
    options: tuple[Field, ...] = ()
    choices: tuple[Field, ...] = ()
    rule_sections: tuple[Section, ...] = ()
    """What is asked along with the options."""
    readings: tuple[str, ...] = ()
    """How we read what the game's own pages leave open."""

    @property
    def race_word(self) -> str:
        return next((field.label for field in self.identity if field.path == ("race",)), "Race")

    @property
    def has_off_hand(self) -> bool:
        return any(field.path == ("grip", "off_hand") for field in self.items["weapon"])
