"""Effects, and the entries that carry them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict

from gambeson_rules.character.model import Model
from gambeson_rules.character.values import (
    Count,
    Formula,
    MaybeCount,
    Name,
    Setting,
    Short,
    Target,
    Word,
    Words,
    one_of,
    target_name,
)
from gambeson_rules.text import key

MODES = {
    "add": "Add",
    "set": "Set the base to",
    "rival": "Use if better",
    "cap": "Limit to",
    "floor": "Raise the total to",
}
EDGE_MODES = {"advantage": "Give advantage", "disadvantage": "Give disadvantage"}
ASKS = {
    "weapon": "A weapon",
    "skill": "A skill",
    "ability": "An ability",
    "school": "A school of magic",
    "option": "One of its options",
    "number": "A number",
    "text": "Any words",
}
PAYMENTS = {"switch": "When switched on", "round": "Each round", "tick": "When ticked for a roll"}
RENEWALS = {"uses": "After a day's rest", "short_uses": "After any rest", "charges": "Never"}
"""By the family of stats that counts such uses."""
SPELL_ATTACKS = {"melee": "Melee", "ranged": "Ranged"}
MELDING = {"arms": "Weapons, armor and shields", "all": "All gear"}
SLOT = "slot"
"""As a cost: whichever spell slot the player picks."""
STANCE = "stance"
"""The category of a feat or class feature that is switched on and off in play."""
SHAPE = "shape"
"""The category of another form, of which a character has one at a time."""
INCREASE = "increase"
"""The category of a feature that is one point added to an ability."""
OWN_NUMBER = "number"
"""The category of a feature whose own name stands for `CHOSEN`."""
CHOSEN = "$"
"""In an effect's target, item or situation: whatever its feature's choice is."""


class Effect(Model):
    """One change to one number. A positive value always helps."""

    model_config = ConfigDict(defer_build=False)  # built once, for every kind of entry to reuse

    target: Target
    type: Word = "untyped"
    value: Formula
    mode: Annotated[
        Literal["add", "set", "rival", "cap", "floor", "advantage", "disadvantage"],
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
    stacks: bool = False
    """Adds in full, whatever else of its type there is."""

    @property
    def is_plain(self) -> bool:
        """Whether it simply adds, always and to everything."""
        conditions = (self.when, self.situation, self.only_for, self.option, self.stacks)
        return self.mode == "add" and not any(conditions)

    def given(self, choice: str) -> "Effect | None":
        """This effect once its feature's choice is made; None if it has no part in that choice."""
        texts = {"target": self.target, "only_for": self.only_for, "situation": self.situation}
        filled = {
            name: text.replace(CHOSEN, choice) for name, text in texts.items() if CHOSEN in text
        }
        if (self.option and key(self.option) != key(choice)) or (filled and not choice):
            return None
        return self.model_copy(update=filled) if filled else self


class Entry(Model):
    """Anything in a character's lists."""

    name: Name = ""
    id: str = ""
    effects: Annotated[tuple[Effect, ...], Short] = ()
    notes: str = ""
    source: str = ""
    """The catalog entry that this is a copy of, and a digest of it as it was copied."""
    tags: Words = ()
    """What kind of thing it is, such as "longsword" and "martial", or a spell's "fire_domain"."""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def reference(self) -> str:
        """What another entry holds to point at this one."""
        return self.id or self.name

    @property
    def references(self) -> set[str]:
        """The keys of every reference that finds this entry."""
        return {key(self.id), key(self.name), *self.tags} - {""}

    @property
    def chosen_effects(self) -> Sequence[Effect | None]:
        return self.effects


class Feature(Entry):
    """A feat, trait, buff or house rule."""

    active: bool = True
    category: Word = ""
    """Such as "feat", "spell" or "condition"."""
    level: Count = 0
    """In a class: the level at which it comes."""
    caster_level: MaybeCount = None
    cast_as: str = ""
    """The class whose caster level and ability it uses; if empty, the highest."""
    asks: Annotated[str | None, one_of("kind of choice", ASKS, optional=True)] = None
    choice: Setting | None = None
    """None until the player has been asked."""
    needs: str = ""
    """Its prerequisites, such as "Str 13, Power Attack"."""
    waived: bool = False
    uses: Formula = ""
    renews: Annotated[str, one_of("renewal", RENEWALS)] = "uses"
    duration: Formula = ""
    """In rounds."""
    cost: Annotated[str, BeforeValidator(lambda name: name and target_name(name))] = ""
    """The stat that it uses up, such as `uses.rage`; or `SLOT`."""
    paid: Annotated[str, one_of("payment", PAYMENTS)] = "switch"
    once: bool = False
    """What is ticked for it counts for a turn's first hit alone."""
    afterwards: str = ""
    """The name of a condition that it leaves behind when it ends."""
    afterwards_rounds: Formula = ""
    spell_level: MaybeCount = None
    heals: Formula = ""
    temporary: Formula = ""
    """The temporary hit points that casting it gives, if it does not heal."""
    concentration: bool = False
    school: Word = ""
    damage: Formula = ""
    damage_type: str = ""
    attack: Annotated[str | None, one_of("kind of attack", SPELL_ATTACKS, optional=True)] = None
    rays: Formula = ""
    """How many attacks one casting makes."""
    save: str = ""
    """Such as "Reflex half"."""
    metamagic: MaybeCount = None
    """The levels that it adds to a spell. Its effects then count only for spells cast with it."""
    melds: Annotated[str | None, one_of("kind of gear", MELDING, optional=True)] = None
    hit_points: MaybeCount = None
    """A shape's own, which take damage first."""
    wounds: Count = 0
    cast_at: MaybeCount = None
    """The level of the slot that it was last cast with."""
    cast_with: Words = ()
    """The metamagic that it was last cast with."""
    rounds_left: MaybeCount = None
    elapsed: Count = 0
    concentrating: bool = False

    @property
    def pool(self) -> str:
        """The stat that counts its own uses."""
        return target_name(f"{self.renews}.{super().title}") if self.uses else ""

    @property
    def payer(self) -> str:
        """The stat that it uses up, if any."""
        return self.cost or self.pool

    @property
    def is_switched(self) -> bool:
        """Whether it is off until it is used, unlike a trait that is always there."""
        runs = self.duration or (self.payer and self.paid != "tick")
        return bool(runs) or self.is_spell or self.category in (STANCE, SHAPE)

    @property
    def references(self) -> set[str]:
        return super().references | ({self.school} - {""})

    @property
    def mends(self) -> bool:
        return bool(self.heals or self.temporary)

    @property
    def is_spell(self) -> bool:
        return self.spell_level is not None or self.category == "spell"

    @property
    def title(self) -> str:
        if not self.asks or not self.choice:
            return super().title
        chosen = str(self.choice).rpartition(".")[2].replace("_", " ")
        return f"{super().title} ({chosen})"

    @property
    def chosen_effects(self) -> Sequence[Effect | None]:
        named = self.category == OWN_NUMBER
        if not (self.asks or self.uses or named) and self.metamagic is None:
            return self.effects
        choice = self.name.strip() if named else str(self.choice or "")
        effects = [each.given(choice) if self.asks or named else each for each in self.effects]
        if self.metamagic is not None:
            effects = [e and e.model_copy(update={"situation": self.name}) for e in effects]
        return [*effects, *([Effect(target=self.pool, value=self.uses)] if self.uses else [])]
