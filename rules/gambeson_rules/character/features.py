"""A feature: anything with effects that is no item."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import ConfigDict

from gambeson_rules.character.effects import ITSELF, Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import (
    ITEM,
    POOLS,
    SLOT,
    Casting,
    Cost,
    Delivery,
    GivesBack,
    Impact,
    Lends,
    Loan,
    Running,
    Shape,
    Spell,
    Terms,
    Timing,
    Uses,
)
from gambeson_rules.character.needs import Needs
from gambeson_rules.character.ownership import Own, State
from gambeson_rules.character.remembering import remembered
from gambeson_rules.character.values import (
    Count,
    MaybeCount,
    Setting,
    Word,
    Words,
    one_of,
    target_name,
)
from gambeson_rules.text import key

POWER, BONUS_SPELL = "power", "bonus_spell"
ASKS = {
    "weapon": "A weapon",
    "skill": "A skill",
    "ability": "An ability",
    "school": "A school of magic",
    "spell": "A spell",
    "class": "One of your classes",
    POWER: "A power of its class's picks",
    BONUS_SPELL: "A spell of its class's picks",
    "option": "One of its options",
    "number": "A number",
    "text": "Any words",
}
CANTRIP = "cantrip"
"""What an effect names in `only_for` to reach every spell of level 0."""
DIFFERENCE = "difference"
"""The tag of a feature that only holds a total where its source has it."""
BOOKKEEPING = "bookkeeping"
"""The tag of a feature that gathers an import's loose bonuses, and is no ability of its own."""
ALWAYS_PREPARED = "always_prepared"
"""The tag of a spell that takes no room among those that are known or prepared."""
SPELL_COMBAT = "with_a_spell"
"""The tag of a stance in which a turn has room for both a spell and a full attack."""
RITUAL_ONLY = "ritual_only"
"""The tag of a spell that is only ever cast as a ritual, and so never with a slot."""
AT_WILL = "at_will"
"""The tag of a spell that is cast without a slot, as often as one likes."""
REPEATABLE = "repeatable"
"""The tag of a feat or power that can be picked again."""
STANDS_IN = "stands_in"
"""The tag of a class's feature that is left out while another class gives one of its name."""
BASIC = "basic"
"""The tag of a pick's feature that is none of its powers, such as a bloodline's arcana."""
FEATS = "feats"
"""The pool of all feats."""


class Category(StrEnum):
    """The kinds of feature that rules know. A player's own word for one has no rules."""

    FEAT = "feat"
    POWER = "power"
    TRAIT = "trait"
    SPELL = "spell"
    BUFF = "buff"
    CONDITION = "condition"
    BACKGROUND = "background"
    STANCE = "stance"
    """A feat or class feature that is switched on and off in play."""
    SHAPE = "shape"
    """Another form, of which a character has one at a time."""
    INCREASE = "increase"
    """One point added to an ability."""
    OWN_NUMBER = "number"
    """Its own name stands for `CHOSEN`."""


PASSING = (Category.BUFF, Category.CONDITION, Category.SHAPE)
"""These kinds of feature come and go in play."""


class Feature(Entry):
    """A feat, trait, spell, buff or house rule."""

    model_config = ConfigDict(defer_build=False)  # built once, for everything that holds features
    holders_fields = ("id", "name", "level")

    category: Word = ""
    """Such as "feat", "spell" or "condition"."""
    asks: Annotated[str | None, one_of("kind of choice", ASKS, optional=True)] = None
    offers: Word = ""
    """In a class: the pool that it gives one pick from. Its `choice` names the pick."""
    terms: Terms = Terms()
    """What limits the pick that it offers."""
    trades: Words = ()
    """In an archetype: the ids of the class's features that go once its choice is made."""
    stacks_with: Words = ()
    """The features, pools or subclasses of other classes that its class's levels add to."""
    pools: Words = ()
    """It can be picked from these pools, such as "rage_powers"."""
    pick_cost: Count = 1
    """How many of its pool's picks it uses up, as an evolution does points."""
    needs: Needs = ()
    metamagic: MaybeCount = None
    """The levels that it adds to a spell. Its effects then count only for spells cast with it."""
    metamagic_limit: MaybeCount = None
    """The highest level of spell that it works on."""
    metamagic_for: Words = ()
    """The spells that it works on, by name, tag or `spell_traits`; if empty, on any."""
    supersedes: Words = ()
    """The features whose effects do not count while it is on, as exhaustion covers fatigue."""
    replaces: Words = ()
    """The ids or names of the racial traits that it is taken in place of."""
    marks: str = ""
    """What using it makes the target: one of its situations, or else a word such as "Smitten"."""
    uses: Uses = Uses()
    cost: Cost = Cost()
    gives_back: GivesBack = GivesBack()
    lends: Lends = Lends()
    timing: Timing = Timing()
    spell: Spell = Spell()
    impact: Impact = Impact()
    delivery: Delivery = Delivery()
    shape: Shape = Shape()

    active: Own[bool] = True
    level: State[Count] = 0
    """The level at which it comes."""
    choice: State[Setting | None] = None
    """It is None until the player has been asked."""
    picked_for: State[str] = ""
    """The feature that offered it."""
    waived: State[bool] = False
    casting: Casting = Casting()
    running: Running = Running()
    loan: Loan = Loan()

    @property
    def pool(self) -> str:
        """The stat that counts its own uses."""
        return target_name(f"{self.uses.renews}.{super().title}") if self.uses.count else ""

    @property
    def payer(self) -> str:
        """The stat that it uses up, if any."""
        return self.cost.pool or self.pool

    @property
    def is_switched(self) -> bool:
        """Whether it is off until it is used, unlike a trait that is always there."""
        runs = self.timing.duration or self.is_paid_to_run
        return bool(runs) or self.is_spell or self.category in (Category.STANCE, Category.SHAPE)

    @property
    def is_paid_to_run(self) -> bool:
        """Whether its cost is for being switched on, and not for a roll or a casting."""
        strikes = self.impact.damage and not (self.timing.duration or self.is_spell)
        is_one_act = strikes or self.impact.check or self.lends.pool
        is_for_more = self.cost.paid == "tick" or self.metamagic is not None or is_one_act
        return bool(self.payer) and not is_for_more

    @property
    def is_spent_by_a_tick(self) -> bool:
        return self.timing.spent_by == "tick" or (bool(self.payer) and self.cost.paid == "tick")

    @property
    def rides_a_roll(self) -> bool:
        """Whether it is a spell that is cast by ticking it, as a smite is on a hit."""
        return self.cost.paid == "tick" and self.cost.pool == SLOT and self.is_spell

    @property
    def paid_ticks(self) -> list[Effect]:
        """A spell that rides a roll is cast only by its effects that count once."""
        ticks = (each for each in self.chosen_effects if each and each.situation)
        return [each for each in ticks if each.once or not self.rides_a_roll]

    @property
    def marks_by_a_tick(self) -> bool:
        """Whether its mark can move to another target. If not, it ends with the first."""
        return any(key(each.situation) == key(self.marks) for each in self.effects)

    @property
    def is_instant(self) -> bool:
        """Whether it does its work at once, as healing does, and then is over."""
        is_rolled = (self.impact.damage or self.impact.attack) and not self.cost.most
        stays = self.timing.duration or is_rolled
        bears = any(not each.target.startswith(POOLS) for each in self.effects)
        acts = self.mends or self.cures or self.impact.save or self.cost.most
        return self.gives_back.is_used or (bool(acts) and not (stays or bears))

    @property
    def is_on(self) -> bool:
        """Whether there is anything to switch off."""
        return (self.active or self.running.concentrating) and not self.is_instant

    @property
    def has_ways(self) -> bool:
        """Whether using it takes a decision: how much, on whom, or for what."""
        is_shared = self.is_spell and self.mends and self.cost.pool not in ("", ITEM, SLOT)
        is_open = self.cost.most or self.gives_back.is_used or self.impact.recipient
        return bool(is_open or is_shared or self.asks_at_each_use)

    @property
    def asks_at_each_use(self) -> bool:
        return self.timing.asks_anew or bool(self.timing.starts) or self.cost.points != ""

    @property
    def extras_taken(self) -> int:
        """The points that its ticked extras take."""
        costs = {key(each.option): each.takes or 0 for each in self.effects}
        return sum(costs.get(name, 0) for name in self.running.extras)

    @property
    def outlasts_its_item(self) -> bool:
        return self.is_spell or self.cost.pool == ITEM

    def _references(self) -> set[str]:
        kinds = {self.spell.school, CANTRIP if self.casting.spell_level == 0 else ""}
        kinds.add(key(self.impact.damage_type) if self.spell.school else "")
        return super()._references() | (kinds - {""})

    @property
    def spell_traits(self) -> set[str]:
        """What metamagic can ask of a spell."""
        is_aimed = not self.spell.is_personal
        is_for_one = is_aimed and key(self.spell.area or "one").partition("_")[0] == "one"
        traits = {
            "one_action": self.timing.action == "action",
            "one_target": is_for_one and not self.impact.rays,
            "has_range": is_aimed,
            "has_save": self.impact.save,
            "has_duration": self.timing.duration not in ("", 1),
        }
        return {name for name, holds in traits.items() if holds} | {key(self.impact.damage_type)}

    @property
    def has_choice(self) -> bool:
        return bool(self.asks or self.offers)

    @property
    def is_stance(self) -> bool:
        """Whether it is a way of fighting, which is taken up and dropped at no cost."""
        if self.category != Category.STANCE or not self.effects:
            return False
        return not (self.payer or self.timing.duration or self.marks or self.is_spell)

    @property
    def is_communal(self) -> bool:
        """Whether its duration is divided among its targets."""
        return "sharers" in str(self.timing.duration)

    @property
    def mends(self) -> bool:
        return bool(self.impact.heals or self.impact.temporary)

    @property
    def cures(self) -> bool:
        """Whether using it ends conditions."""
        return bool(self.impact.cures) and not self.impact.cures_with

    @property
    def melds(self) -> str | None:
        """The gear that it suspends, given its choice."""
        return None if key(str(self.choice or "")) in self.shape.except_as else self.shape.melds

    @property
    def description(self) -> str:
        return "\n".join(filter(None, (super().description, self.spell.facts)))

    @property
    def affects_bearer(self) -> bool:
        """Whether it does anything for the one who has it."""
        return self.mends or self.cures or any(effect.only_for != ITSELF for effect in self.effects)

    @property
    def asks_on_whom(self) -> bool:
        """A spell that marks a foe, as a hex does, always works for its caster."""
        return self.affects_bearer and not self.marks

    @property
    def is_spell(self) -> bool:
        return self.casting.spell_level is not None or self.category == Category.SPELL

    @property
    def is_cast_by_holder(self) -> bool:
        """Whether it is a spell that this character casts, and not one that an ally has cast."""
        return self.is_spell and not self.casting.by_another

    @property
    def title(self) -> str:
        if not self.has_choice or not self.choice:
            return super().title
        chosen = str(self.choice).rpartition(".")[2].replace("_", " ")
        return f"{super().title} ({chosen})"

    @property
    def at_rest(self) -> "Feature":
        """Forgets the slot, the metamagic and the amount of its last use."""
        return self.updated(running={"cast_at": None, "cast_with": (), "amount": None})

    def id_for(self, brought: str) -> str:
        """The id of the feature of that name which stands beside this one, and goes with it."""
        return f"{self.reference}/{key(brought)}"

    def brings(self, other: "Feature") -> bool:
        return other.id.startswith(f"{self.reference}/")

    def only_notes(self) -> "Feature":
        """What is left of it when its rules go: the player's own words."""
        return Feature(name=self.name, level=self.level, notes=self.notes)

    @property
    @remembered
    def chosen_effects(self) -> Sequence[Effect | None]:
        named, count = self.category == Category.OWN_NUMBER, self.uses.count
        asks = self.has_choice or named or self.cost.points
        if not (asks or count) and self.metamagic is None:
            return self.effects
        count = (self.uses.rolled or count) if count else ""
        choice = self.name.strip() if named else str(self.choice or "")
        effects = [
            each.given(choice, self.running.extras) if asks else each for each in self.effects
        ]
        if self.metamagic is not None:
            effects = [e and e.model_copy(update={"situation": self.name}) for e in effects]
        return (*effects, *([_count_of(self.pool, count)] if count else []))


def without_rules_of(features: Iterable[Feature], goes: Callable[[Feature], bool]) -> list[Feature]:
    """Removes each feature that `goes`, but keeps what the player wrote on it."""
    return [e.only_notes() if goes(e) else e for e in features if e.notes or not goes(e)]


@lru_cache(maxsize=4096)
def _count_of(pool: str, count: int | str) -> Effect:
    """Every sheet asks for it several times."""
    return Effect(target=pool, value=count)
