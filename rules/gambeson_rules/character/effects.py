"""An effect: the one shape in which anything changes a number."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import ConfigDict

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import (
    Formula,
    MaybeCount,
    Name,
    Target,
    Word,
    one_of,
)
from gambeson_rules.text import key

MODES = {
    "add": "Add",
    "set": "Set the base to",
    "rival": "Use if better",
    "cap": "Limit to",
    "floor": "Raise the total to",
    "least_roll": "Count a lower die as",
}
EDGE_MODES = {"advantage": "Give advantage", "disadvantage": "Give disadvantage"}
DIE_MODES = {"least_roll", *EDGE_MODES}
"""These change how the die is thrown, and add nothing to the number."""
CHOSEN = "$"
"""In an effect's target, item or situation: whatever its feature's choice is."""
THIS_ITEM = "this item"
"""As what a power's effect is for: the item that has the power, whatever it is named."""
CHOICE_OF = "choice of "
"""Before a feature's name, as what an effect is for: whatever that feature was taken for."""
ITSELF = "itself"
"""As what an effect is only for: the roll of its own spell or power, whether that is on or off."""


class Effect(Model):
    """One change to one number. A positive value always helps."""

    model_config = ConfigDict(defer_build=False)  # built once, for every kind of entry to reuse

    target: Target
    type: Word = "untyped"
    value: Formula
    mode: Annotated[
        Literal["add", "set", "rival", "cap", "floor", "least_roll", "advantage", "disadvantage"],
        one_of("mode", MODES | EDGE_MODES),
    ] = "add"
    when: Formula = ""
    """A condition that the sheet can see, such as `unarmored` or `melee and level >= 5`."""
    situation: Name = ""
    """A condition that only the player can see, such as "against giants"; ticked for one roll."""
    only_for: str = ""
    """The id, name or tag of the items that this touches."""
    option: str = ""
    """It is there only if this is its feature's choice."""
    takes: MaybeCount = None
    """Its option is an extra, ticked at each use, that takes so many of its feature's points."""
    stacks: bool = False
    """Adds in full, whatever else of its type there is."""
    group: Word = ""
    """Of one group's effects on a number, only the best bonus and the worst penalty count."""
    up_to: Formula = ""
    """It adds only as far as this total, and leaves a higher one alone."""
    within: MaybeCount = None
    """It counts only against a target within so many feet."""
    once: bool = False
    """It counts for a turn's first hit alone."""
    per_target: bool = False
    """If it counts `once`, it comes back with the next target and not with the next turn."""

    @property
    def is_plain(self) -> bool:
        """Whether it simply adds, always and to everything."""
        conditions = (self.when, self.situation, self.only_for, self.option, self.stacks)
        limits = (self.group, self.up_to, self.within, self.once)
        return self.mode == "add" and not any((*conditions, *limits))

    @property
    def tick(self) -> str:
        """What the player ticks to make it count. A typed distance takes the place of the tick."""
        return self.situation.strip() or (f"Within {self.within} ft" if self.within else "")

    def given(self, choice: str, extras: Collection[str] = ()) -> "Effect | None":
        """This effect once its feature's choice is made; None if it has no part in that choice."""
        picked = (key(choice),) if self.takes is None else extras
        if self.option and key(self.option) not in picked:
            return None
        texts = {"target": self.target, "only_for": self.only_for, "situation": self.situation}
        filled = {
            name: text.replace(CHOSEN, choice) for name, text in texts.items() if CHOSEN in text
        }
        if filled and not choice:
            return None
        return self.model_copy(update=filled) if filled else self
