"""The parts of a feature. Each feature has only those that it needs."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from gambeson_rules.character.model import Part
from gambeson_rules.character.ownership import Own, State
from gambeson_rules.character.values import (
    ABILITIES,
    Before,
    Count,
    Distances,
    Formula,
    MaybeAbility,
    MaybeCount,
    Numbers,
    Word,
    Words,
    one_of,
    target_name,
    whole,
)

RENEWALS = {"uses": "After a day's rest", "short_uses": "After any rest", "charges": "Never"}
"""By the family of stats that counts such uses."""
POOLS = tuple(f"{family}." for family in RENEWALS)
"""Effects on these count while their feature is off, or rage could never be started."""
PAYMENTS = {"switch": "When switched on", "round": "Each round", "tick": "When ticked for a roll"}
SLOT = "slot"
"""As a cost: whichever spell slot the player picks."""
ITEM = "item"
"""As a cost: one of the item that has the power, as when a potion is drunk."""
ABILITY_DAMAGE = "ability_damage"
"""Among what a spell cures: all damage to ability scores."""
MISFIRE, BURST = "misfire", "burst"
"""Among what a power cures: a gun's being broken by a misfire, and its having just burst."""
LAPSES = {"unconscious": "You fall unconscious", "incapacitated": "You cannot act"}
SPENDINGS = {
    "attacked": "An attack on me",
    "attack": "An attack",
    "tick": "A roll that it is ticked for",
}
RESTING = {
    "any": "Any rest ends it",
    "night": "A day's rest ends it",
    "eases": "A day's rest eases it by a step",
}
ACTIONS = {
    "action": "Action",
    "standard": "Standard action",
    "full_round": "Full-round action",
    "move": "Move action",
    "bonus_action": "Bonus action",
    "swift": "Swift action",
    "reaction": "Reaction",
    "immediate": "Immediate action",
    "free": "Free action",
}
REACTIONS = ("reaction", "immediate")
"""The kinds of action that can be taken on another's turn."""
SPELL_ATTACKS = {"melee": "Melee", "ranged": "Ranged"}
ENDING_DAMAGE = "ending_damage_"
"""Before an ability, as an effect's target: the damage to it when the effect's feature ends."""
MELDING = {"armor": "Armor", "arms": "Weapons, armor and shields", "all": "All gear"}

Pool = Annotated[str, Before(lambda name: name and target_name(name))]


class Regained(StrEnum):
    """What a power gives back."""

    USES = "uses"
    SLOT = "slot"
    SLOT_LEVELS = "slot_levels"
    """Spent slots whose levels add up to its amount."""
    NEW_SLOT = "new_slot"
    """A slot whether or not one is spent. Its cost can depend on `slot_level`."""
    PREPARED_SPELL = "prepared_spell"
    FREE_CASTING = "free_casting"
    """It pays for any spell of its class, prepared or not."""


class Occasion(StrEnum):
    """When uses come back unasked."""

    REST = "rest"
    INITIATIVE = "initiative"
    """They come back on initiative, but only if none are left."""
    INITIATIVE_TOP_UP = "initiative_top_up"
    """As many come back as make up its amount."""
    KILL = "kill"
    """An attack drops the target."""
    CRITICAL = "critical"
    CRITICAL_OR_KILL = "critical_or_kill"


class Recipient(StrEnum):
    """Whom a power can heal, where that is not its owner alone."""

    ANYONE = "anyone"
    OTHERS = "others"


class Uses(Part):
    """How often it can be used."""

    count: Formula = ""
    renews: Annotated[str, one_of("renewal", RENEWALS)] = "uses"
    regains: Formula = ""
    """How many charges come back each day, such as "1d6 + 1"."""
    every: Count = 0
    """All its charges come back after this many days, such as 7."""
    per: str = ""
    """The name of a feature, such as rage. They all come back whenever that ends."""
    days_waited: State[Count] = 0
    roll: Formula = ""
    """The dice for how many a newly found item has, such as "1d6 + 3"."""
    rolled: State[MaybeCount] = None
    """What those came to, which takes the place of `count`."""


class Cost(Part):
    """What using it takes."""

    pool: Pool = ""
    """The stat that it uses up, such as `uses.rage`; `SLOT`; or `ITEM`. By default, its uses."""
    amount: Formula = ""
    """How much of that one use takes, if not 1."""
    most: Formula = ""
    """The player picks the amount, from 1 to this. Each above 1 raises a spell by a level."""
    also: Pool = ""
    """One of this is used up as well. `slots.pact` is the lowest left of that owner's slots."""
    also_amount: Count = 1
    points: Formula = ""
    """What it has to spend on extras, which are the options of its effects that take some."""
    or_slot: bool = False
    """A spell slot can pay in place of the spell's own uses. Such a spell is always prepared."""
    paid: Annotated[str, one_of("payment", PAYMENTS)] = "switch"


class GivesBack(Part):
    """The uses, slots or spells that it restores."""

    what: Annotated[str | None, one_of("thing to give back", Regained, optional=True)] = None
    pool: Pool = ""
    amount: Formula = ""
    """How many uses, if not all; or how many levels of slots."""
    lowest: Count = 0
    highest: MaybeCount = None
    """This and `lowest` bound the levels of what it gives back or is paid with."""
    up_to: Formula = ""
    """Uses can then go beyond the day's usual number, as far as this, until the next rest."""
    when: Annotated[str | None, one_of("occasion", Occasion, optional=True)] = None
    only_when: Formula = ""
    """What must hold of the attack that earns it, as in an effect's `when`."""
    only_for: Words = ()
    """The names or tags of the weapons that earn it, if not all do."""

    @property
    def is_used(self) -> bool:
        """Whether the player sets it off."""
        return bool(self.what) and not (self.what == Regained.USES and self.when)


class Lends(Part):
    """Using it gives one member of a pool for a while, as martial flexibility does a feat."""

    pool: Word = ""
    rounds: Formula = ""
    most: Formula = ""
    """How many can be had at once, if not 1. The oldest gives way."""


class Loan(Part):
    """Where a feature that the character has only for a while stands."""

    by: State[str] = ""
    """The id or name of the feature that lent it."""
    rounds_left: State[Count] = 0


class Timing(Part):
    """How it starts, how long it lasts, and what follows it."""

    action: Annotated[str | None, one_of("kind of action", ACTIONS, optional=True)] = None
    asks_anew: bool = False
    """Its choice is made at each use, as a mutagen's ability is."""
    against: Words = ()
    """The types of damage that a reaction answers, where it does not answer all."""
    when_felled: bool = False
    """A reaction that answers only damage which would leave no hit points."""
    duration: Formula = ""
    """It is in rounds, and any dice are rolled as it starts."""
    absorbs: Formula = ""
    """It ends once its protections have stopped this much damage."""
    concentration: bool = False
    afterwards: str = ""
    """The name of a condition that it leaves behind when it ends."""
    afterwards_rounds: Formula = ""
    ends_if: Annotated[str | None, one_of("ending", LAPSES, optional=True)] = None
    spent_by: Annotated[str | None, one_of("kind of roll", SPENDINGS, optional=True)] = None
    """The roll after which it ends."""
    ends_with: str = ""
    """The name of a feature without which it does not last, as a rage power needs rage."""
    starts: str = ""
    """The name or tag of other features. Using it starts one of them, for its own duration."""
    only_one: Word = ""
    """A kind, such as "performance". To start it ends whatever else of that kind is on."""
    at_once: Formula = ""
    """How many of that kind can be on together, if not one. The oldest gives way."""
    rest: Annotated[str | None, one_of("effect of a rest", RESTING, optional=True)] = None
    """A step takes 1 off its chosen number, or else leaves what it supersedes in its place."""


class Terms(Part):
    """How a pick that belongs to another class works here, as a paladin's domain does."""

    levels_behind: Count = 0
    with_half_of_others: bool = False
    """Half of the character's levels in other classes count, as they do for an oracle's curse."""
    first_only_until: Count = 0
    """Below this level, the pick gives only its features of level 1."""
    later_by: Count = 0
    """Its features past level 1 come so many levels later, but at full strength."""
    without_levels: Numbers = ()
    """Its features of these levels never come."""
    chosen_powers: bool = False
    chosen_spells: bool = False
    """Its powers, or its spells, come only when a feature that asks for one names them."""
    without_spells: bool = False
    without_skills: bool = False
    instead_of: MaybeAbility = None
    ability: MaybeAbility = None
    """Where the pick's formulas name `instead_of`, this counts."""
    scores_behind: Count = 0
    """How much lower every ability score counts in the pick's formulas."""

    def gives(self, feature_level: int, class_level: int) -> bool:
        if feature_level in self.without_levels:
            return False
        is_held_back = feature_level > 1 and class_level < self.first_only_until
        feature_level += self.later_by * (feature_level > 1)
        return feature_level <= class_level - self.levels_behind and not is_held_back

    def shortfall(self, name: str) -> int:
        """What `scores_behind` takes from a name in a formula."""
        head, _, rest = name.partition("_")
        return self.scores_behind // (1 if rest == "score" else 2) if head in ABILITIES else 0

    def reading(self, name: str) -> str:
        """What a name in a formula, such as `wis_lasting`, stands for."""
        head, line, rest = name.partition("_")
        return f"{self.ability}{line}{rest}" if self.ability and head == self.instead_of else name


class Spell(Part):
    """The facts at the head of a spell, as a player reads them."""

    school: Word = ""
    casting_time: str = ""
    range: str = ""
    area: str = ""
    """Its area, targets or effect."""
    components: str = ""
    lasts: str = ""
    resisted: bool = False
    """Whether spell resistance applies."""
    ritual: bool = False

    @property
    def is_personal(self) -> bool:
        """Whether it reaches its caster alone."""
        return self.range.strip().lower() in ("personal", "self")

    @property
    def facts(self) -> str:
        """All in one line; empty if it has no more than a school."""
        said = (
            self.casting_time and f"Casting: {self.casting_time}",
            "Ritual" * self.ritual,
            self.components,
            self.range and f"Range: {self.range}",
            self.area,
            self.lasts and f"Duration: {self.lasts}",
            "Spell resistance applies" * self.resisted,
        )
        return " · ".join(filter(None, (self.school.capitalize(), *said))) if any(said) else ""


class Save(NamedTuple):
    """A saving throw as it is written, such as "Reflex half", read apart."""

    against: str
    outcome: str
    halves: bool

    @staticmethod
    def read(text: str) -> "Save":
        against, _, outcome = text.strip().partition(" ")
        return Save(against, outcome, "half" in text.lower())


class Impact(Part):
    """What is rolled when it is cast or used."""

    attack: Annotated[str | None, one_of("kind of attack", SPELL_ATTACKS, optional=True)] = None
    to_hit: Formula = ""
    """The whole bonus of a conjured weapon, which strikes at full AC with none of its caster's."""
    rays: Formula = ""
    """How many attacks one casting makes."""
    damage: Formula = ""
    damage_type: str = ""
    save: str = ""
    """Such as "Reflex half"."""
    dc: Formula = ""
    """The DC of that save, where it is not a spell's usual one."""
    splash: Formula = ""
    """What those beside the target take. The save is then theirs."""
    heals: Formula = ""
    heals_again: bool = False
    """While the spell lasts, it heals again for nothing."""
    temporary: Formula = ""
    """The temporary hit points that it gives, if it does not heal."""
    harms_only: str = ""
    """Whom it harms, if not just anyone, such as "undead"."""
    harmless: bool = False
    """Its `damage` only measures something, such as the Hit Dice that it turns."""
    drains: bool = False
    """Its user gains the damage that it deals as temporary hit points."""
    also_rolls: Formula = ""
    """Other dice that are rolled as it is used, such as "1d4[negative levels]"."""
    check: Pool = ""
    """The stat that is rolled as it is used. A reaction then works only if the roll succeeds."""
    cures: Words = ()
    """The conditions that it ends, and perhaps `ABILITY_DAMAGE`."""
    eases: Words = ()
    """The conditions that it turns into the milder ones that they supersede."""
    cures_one: bool = False
    """It ends only one of them at a use, or one level of a condition that has levels."""
    cures_with: str = ""
    """The name of another power that does this curing, as lay on hands does a mercy's."""
    recipient: Annotated[str | None, one_of("recipient", Recipient, optional=True)] = None


class Delivery(Part):
    """How a spell's attack is rolled, in a game that rolls it as a weapon's."""

    style: Word = ""
    ability: MaybeAbility = None
    damage_ability: MaybeAbility = None
    range: Distances = ()
    touch: bool = False
    critical: Annotated[int, whole(1, 20, blank=20)] = 20
    fumble: Annotated[int, whole(0, 20, blank=1)] = 1
    tier: Own[Word] = ""
    proficient: Own[bool | None] = None


class Shape(Part):
    """What another form does to a character, besides its effects."""

    melds: Annotated[str | None, one_of("kind of gear", MELDING, optional=True)] = None
    except_as: Words = ()
    """The options in which gear stays in use, such as a humanoid form."""
    hit_points: MaybeCount = None
    """The shape has hit points of its own, which take damage first."""


class Casting(Part):
    """How this character casts it."""

    spell_level: Own[MaybeCount] = None
    caster_level: Own[MaybeCount] = None
    least_caster_level: Count = 0
    """As a staff has: the character's own caster level counts if it is higher."""
    cast_as: State[str] = ""
    """The class whose caster level and ability it uses; if empty, the highest."""
    by_another: State[bool] = False
    """Someone else casts it on this character, who neither knows it nor pays for it."""
    fizzled: State[bool] = False


class Running(Part):
    """Where it stands since it was last switched on or cast."""

    rounds_left: State[MaybeCount] = None
    elapsed: State[Count] = 0
    order: State[Count] = 0
    """Among those of its kind that are on together, a later one has a higher number."""
    concentrating: State[bool] = False
    is_eased: State[bool] = False
    """It is about to give way to the milder condition that it supersedes."""
    wounds: State[Count] = 0
    """The damage that a shape has taken, or a ward has stopped."""
    cast_at: State[MaybeCount] = None
    """The level of the slot that it was cast with."""
    cast_with: State[Words] = ()
    """The metamagic that it was cast with."""
    extras: State[Words] = ()
    """The options that were ticked for this use."""
    sharers: State[Count] = 1
    """How many creatures its duration is divided among."""
    touches: State[Count] = 0
    """The hits that it has still to ride on, once it is cast into a weapon."""
    amount: State[MaybeCount] = None
    """How much the player picked to spend on it."""
