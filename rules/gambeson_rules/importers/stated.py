"""What a file says that names a character's parts, where a stat block prints only totals."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from gambeson_rules.importers.attack import Attack

Fields = dict[str, Any]
"""Fields of an entry or a character, as a character file writes them."""


def id_of(key: str) -> str:
    """The id that the item with this key has on the sheet."""
    return f"imported-{key}"


class Kind(Enum):
    RACE = auto()
    CLASS = auto()
    SUBCLASS = auto()
    """An archetype or a domain too. It is among its class's parts."""
    FEATURE = auto()
    """What a race, a class or a subclass always gives."""
    PICK = auto()
    """What the player picked from a pool, such as a fighting style or a rage power."""
    ABILITY = auto()
    """A feature, a pick or a racial trait, where a file of 3.5 or Pathfinder does not say which."""
    ACTION = auto()
    """One way to use its holder. The catalog's copy of that holder has its own."""
    BACKGROUND = auto()
    FEAT = auto()
    TRAIT = auto()
    SPELL = auto()
    CONDITION = auto()
    """A running buff too."""
    ITEM = auto()


@dataclass
class Thing:
    """One part of a character. The catalog's copy is taken if there is one, and else `rules`."""

    kind: Kind
    name: str
    """With the file's own capitals."""
    text: str = ""
    """The file's rules text, without markup. It becomes the player's notes."""
    rules: Fields = field(default_factory=dict)
    """Such as `effects`, `uses`, `impact`, a weapon's `damage` or a class's `hit_dice`."""
    state: Fields = field(default_factory=dict)
    """What holds for a catalog's copy too, such as `equipped`, `quantity`, `active` or a
    class's `hp_rolls`. Its `effects` and `tags` add to those that there are."""
    aliases: tuple[str, ...] = ()
    """Other names to look it up by, such as the one that it had before the player renamed it."""
    is_own: bool = False
    """It is homebrew, or of another edition, so the catalog's namesake is something else."""
    level: int = 0
    """The levels in a class, or the level at which a feature comes."""
    choices: tuple[str, ...] = ()
    """Words that may answer what it asks or offers, the likeliest first."""
    offered_by: str = ""
    """For a pick or a subclass: the name of the feature that offered it, if the file says."""
    spent: int = 0
    """How many of its uses or charges are gone."""
    left: int | None = None
    """How many are still there, where the file says that instead."""
    left_out: list[str] = field(default_factory=list)
    """Words for what `rules` could not hold, such as "a formula". Told only if it is built."""
    parts: list["Thing"] = field(default_factory=list)
    """A class's features, picks, subclasses and spells; a feature's actions; an item's powers."""
    prepared: int = 0
    """For a spell: how many times."""
    metamagic: tuple[str, ...] = ()
    """The feats that it is prepared with."""
    is_spare: bool = False
    """For a spell that is only on its class's list: it is added only if the catalog lacks it.
    For a racial trait that only a bonus names: only if the catalog lacks the race."""
    is_granted: bool = False
    """For a feat that something gives, as a familiar does Alertness: it uses up no pick."""
    key: str = ""
    """For an item: what the file calls it, if others are `inside` it."""
    inside: str = ""
    base: str = ""
    """For an item that the catalog may lack: the ordinary weapon or armor that it is made from."""
    attuned: bool | None = None
    attack: Attack | None = None
    """For a weapon: the figures that the other program printed, to be checked."""

    @property
    def is_counted(self) -> bool:
        return bool(self.spent) or self.left is not None


def inspiration() -> Thing:
    """What a 5e character has when that box is ticked."""
    return Thing(
        Kind.CONDITION, "Inspiration", state={"active": True}, aliases=("Heroic Inspiration",)
    )


@dataclass
class Stated:
    """The record's scores include every lasting increase, so no thing has an effect for one."""

    things: list[Thing] = field(default_factory=list)
    """The class that was taken first comes before the others."""
    scores_are_totals: bool = False
    """The scores also include items, and whatever is switched on."""
    ranks: dict[str, int] = field(default_factory=dict)
    """By stat, from every source. In 5e, 1 is proficiency and 2 is expertise."""
    trained: list[str] = field(default_factory=list)
    """The tags of the weapons and armor that it is proficient with, such as "martial"."""
    rolled: int | None = None
    """What all its hit dice came to, where the file has no single rolls."""
    spent: dict[str, int] = field(default_factory=dict)
    """By stat, such as `slots.level 2` or `hit_dice.d8`. `slots.pact` is at any level."""
    left: dict[str, int] = field(default_factory=dict)
    """As `spent`, where the file says what is still there. `max_hp` is among them."""
    typed: list[Fields] = field(default_factory=list)
    """Effects for the bonuses that the player typed in, which the catalog may also give."""
    fields: Fields = field(default_factory=dict)
    """Any others of the character's, such as `experience`, `hit_points` or `choices`."""
