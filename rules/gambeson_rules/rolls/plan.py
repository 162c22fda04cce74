"""A roll as data. A game makes the plan; the roller and the odds both read it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from gambeson_rules.character.editing import Change, together
from gambeson_rules.dice.algebra import at_least, joined, split
from gambeson_rules.dice.expression import Chain, Dice, Expression, Labeled, Number, Operator
from gambeson_rules.engine.tally import Tally
from gambeson_rules.text import key, spaced

Mitigation = Callable[[Mapping[str, Expression]], Expression]
"""From the parts of a hit, by their types, to what gets past a target's protections."""


def lessened(damage: Expression, amount: int) -> Expression:
    return at_least(0, joined(-amount, [damage])) if amount else damage


def half_of(damage: Expression) -> Expression:
    return Chain(damage, (("/", Number(2)),))


@dataclass(frozen=True)
class SharedReduction:
    """A mitigation whose damage reduction comes off the total of a turn's hits, and not each."""

    amount: int
    met: Mitigation
    """The share of a hit that it can stop."""
    unmet: Mitigation

    def __call__(self, parts: Mapping[str, Expression]) -> Expression:
        return joined(0, [self.unmet(parts), lessened(self.met(parts), self.amount)])


class Damage(NamedTuple):
    roll: Expression
    tally: Tally
    """Where the damage comes from, before a critical hit or the like has changed the roll."""
    type: str = ""
    """This is the type of all the damage that has no label of its own."""
    if_critical: Expression | None = None
    """What more to roll where only the referee knows whether a threat was confirmed."""
    halved: bool = False
    """Whether a save halves it."""
    fixed_types: tuple[tuple[str, int], ...] = ()
    """The shares of its fixed number that are of other types, such as 3 of fire."""
    otherwise: "Damage | None" = None
    """What is dealt in its place where a `Contest` says so."""
    missiles: "tuple[Damage, ...]" = ()
    """Where several fly on one roll, the share of each. Protections meet them one by one."""

    def made_of(self, *missiles: "Damage") -> "Damage":
        """It stays one blow unless they share out its roll, as a least damage of 1 can prevent."""
        fixed, terms = split(self.roll)
        theirs, their_terms = split(joined(0, [each.roll for each in missiles]))
        is_shared_out = (fixed, Counter(terms)) == (theirs, Counter(their_terms))
        return self._replace(missiles=missiles) if is_shared_out else self

    def by_missile(self, settle: Callable[[Expression], Expression]) -> list[dict[str, Expression]]:
        """As `by_type`, for each missile, or else for the one blow."""
        settled: dict[Expression, list[Expression]] = {}
        for term in split(self.roll)[1]:
            settled.setdefault(term, []).append(settle(term))
        return [e.by_type(lambda term: settled[term].pop(0)) for e in self.missiles or (self,)]

    def by_type(self, settle: Callable[[Expression], Expression]) -> dict[str, Expression]:
        """Its parts, once each rolled term has been through `settle`, in the order of rolling."""
        fixed, terms = split(self.roll)
        own = key(self.type)
        parts: dict[str, list[Expression]] = {own: []}
        for term in terms:
            kind = key(term.label) if isinstance(term, Labeled) else own
            parts.setdefault(kind, []).append(settle(term))
        amounts = Counter({own: fixed})
        for label, amount in self.fixed_types:
            parts.setdefault(key(label), [])
            amounts[key(label)] += amount
            amounts[own] -= amount
        return {kind: joined(amounts[kind], each) for kind, each in parts.items()}

    def in_half(self, least: int | None = None) -> "Damage":
        """Each type apart, so that protections still know them. The first has a `least`."""
        (_, first), *others = self.by_type(lambda term: term).items()
        own = half_of(first) if least is None else at_least(least, half_of(first))
        typed = (Labeled(half_of(part), spaced(kind)) for kind, part in others)
        return self._replace(roll=joined(0, [own, *typed]), fixed_types=(), missiles=())


class Outcome(NamedTuple):
    success: bool | None
    """It is None if the player has not said what the roll is against."""
    verdict: str
    damage: Damage | None = None
    critical: bool = False
    fumble: bool = False
    again: bool = False
    """The same attack is made once more."""
    amount: int = 0
    """What a roll that is no attack comes to, such as hit points regained."""
    confirm: "Swing | None" = None
    """A second throw, whose outcome takes this one's place. Its bonus adds to the first's."""
    sequel: str = ""
    """What else the table must know of it, such as "Topple: Con DC 15"."""
    threatens: bool = False
    """It is a threat that a later throw confirms, together with others."""
    is_off_hand: bool = False
    """Filled in once it is thrown, for what a roll does to each weapon."""

    def veiled(self) -> "Outcome":
        """What is left of a hit that a miss chance has spoiled."""
        return Outcome(False, "miss, by its miss chance", again=self.again)


def as_one(outcomes: Sequence[Outcome]) -> Outcome:
    """It hits if any of them does, and fumbles only if all do."""
    is_hit = any(each.success for each in outcomes)
    return Outcome(is_hit, "", fumble=all(each.fumble for each in outcomes))


Judge = Callable[[int, int], Outcome]
"""From the natural roll and the total."""


class Share(Enum):
    """What is left of a hit's damage."""

    WHOLE = auto()
    HALF = auto()
    NOTHING = auto()
    OTHERWISE = auto()


class Contest(NamedTuple):
    """A further throw that a hit must come through, such as the target's save."""

    swing: "Swing"
    """Its success is the attacker's, whoever throws the die."""
    against: str
    if_lost: Share
    if_won: Share = Share.WHOLE
    splash: Damage | None = None
    """What a miss deals, where it is a miss that must come through it and not a hit."""
    noun: str = "SR"
    """What the odds call it, where it is a barrier."""

    def meets(self, outcome: Outcome) -> bool:
        """Whether there is anything for it to stop."""
        if outcome.success is False:
            return self.splash is not None
        return outcome.damage is not None and self.splash is None

    def applied(self, hit: Outcome, is_won: bool, by_type: bool) -> Outcome:
        """Damage is halved as a whole, unless protections need it `by_type`."""
        damage = self.splash or hit.damage
        match self.if_won if is_won else self.if_lost:
            case Share.HALF if damage:
                whole = damage._replace(roll=half_of(damage.roll), fixed_types=())
                more = damage.if_critical and half_of(damage.if_critical)
                damage = (damage.in_half() if by_type else whole)._replace(if_critical=more)
            case Share.OTHERWISE if damage:
                damage = damage.otherwise
            case Share.NOTHING:
                damage = None
        return hit._replace(damage=damage)

    def settled(self, is_won: bool) -> "Contest":
        """The same, once its die has been thrown for an earlier hit."""
        return self._replace(swing=self.swing._replace(judge=_SETTLED[is_won], sides=0))


_SETTLED: dict[bool, Judge] = {
    True: lambda *_: Outcome(True, ""),
    False: lambda *_: Outcome(False, "resisted as before"),
}


class Edge(NamedTuple):
    """The reasons for advantage and for disadvantage. Any of each cancel out."""

    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    lucky: bool = False
    """One die that shows a 1 is rolled again."""
    least: int = 0
    """What a lower die counts as."""

    @staticmethod
    def chosen(edge: str) -> "Edge":
        """As the player asks for it: "normal", "advantage" or "disadvantage"."""
        reasons = ("your choice",)
        return Edge(
            reasons if edge == "advantage" else (), reasons if edge == "disadvantage" else ()
        )

    def with_effects(self, tally: Tally) -> "Edge":
        """This, with what the lines of a roll do to its die."""
        bearing = [each for each in tally.lines() if each.edge or each.least_roll]
        lines = [each for each in bearing if each.edge]
        return Edge(
            (*self.advantage, *(each.source for each in lines if each.edge == "advantage")),
            (*self.disadvantage, *(each.source for each in lines if each.edge != "advantage")),
            self.lucky,
            max([self.least, *(each.least_roll for each in bearing)]),
        )

    @property
    def net(self) -> str:
        """It is "advantage" or "disadvantage", or empty if there is neither or they cancel."""
        if bool(self.advantage) == bool(self.disadvantage):
            return ""
        return "advantage" if self.advantage else "disadvantage"

    def better(self, *reasons: str) -> "Edge":
        return self._replace(advantage=(*self.advantage, *reasons))

    def worse(self, *reasons: str) -> "Edge":
        return self._replace(disadvantage=(*self.disadvantage, *reasons))


class Hand(Enum):
    MAIN = auto()
    OFF = auto()


class Progress(NamedTuple):
    """What the attacks of a turn have done so far."""

    throws: int = 0
    hits: int = 0
    hands: frozenset[Hand] = frozenset()
    """These hands have hit."""
    fumbles: tuple[Hand, ...] = ()
    opening: str = ""
    """Why the latest attack leaves the next with advantage, if it does."""
    run: int = 0
    """The hits since the last miss."""
    soaked: int = 0
    """What a `SharedReduction` has stopped."""
    overcame: bool | None = None
    """How it fared against a swing's `barrier`, once a hit has met one."""
    threats: int = 0
    """This many threats still wait to be confirmed."""

    def after(
        self,
        swing: "Swing",
        hit: bool | None,
        fumble: bool | None = None,
        soaked: int = 0,
        overcame: bool | None = None,
        threatens: bool = False,
    ) -> "Progress":
        hands = self.hands | {swing.hand} if hit else self.hands
        fumbles = self.fumbles + (swing.hand,) * bool(fumble)
        opening = swing.follow_up.after(hit) if swing.follow_up else ""
        hits, run = self.hits + bool(hit), self.run + 1 if hit else 0
        soaked, overcame = self.soaked + soaked, self.overcame if overcame is None else overcame
        throws, threats = self.throws + 1, self.threats + threatens
        return Progress(throws, hits, hands, fumbles, opening, run, soaked, overcame, threats)


class FollowUp(NamedTuple):
    """The reason why the next swing has advantage if this one hits, and if it misses."""

    after_a_hit: str = ""
    after_a_miss: str = ""

    def after(self, hit: bool | None) -> str:
        return self.after_a_hit if hit else self.after_a_miss


class Veil(NamedTuple):
    """A hit misses after all if d% shows its `chance` or less."""

    chance: int
    is_rerolled: bool = False
    """Such a d% is thrown once more."""

    @property
    def die(self) -> Dice:
        return Dice(1, 100, (Operator("ro", self.chance, "<="),) * self.is_rerolled)


class Swing(NamedTuple):
    """One throw of the die, and what each result means."""

    bonus: Tally
    judge: Judge
    edge: Edge = Edge()
    sides: int = 20
    """0 where nothing is thrown to hit."""
    title: str = ""
    """Where it is not the plan's, as for the off hand in a full attack."""
    later: "Callable[[Progress], Swing] | None" = None
    """What is thrown in its place, where earlier attacks can use up a bonus."""
    telling_hits: int = 0
    """The number of hits past which `later` has no new answer."""
    hand: Hand = Hand.MAIN
    needs: frozenset[Hand] = frozenset()
    """For damage that follows from earlier attacks: the hands that must each have hit."""
    weapon: str = ""
    """The name of its strike, where that is not the plan's."""
    veil: Veil | None = None
    barrier: Contest | None = None
    """Spell resistance, which is thrown for the first hit and then holds for the rest."""
    save: Contest | None = None
    mitigation: Mitigation | None = None
    follow_up: FollowUp | None = None
    after_fumbles: "tuple[Swing | None, ...]" = ()
    """What is thrown, if anything, after one fumble, after two and so on. The last then holds."""
    pooled: "Callable[[int, int], Swing] | None" = None
    """For one blow that comes of all the earlier rolls: its throw, by their hits and threats."""
    under: bool = False
    """The die comes off the bonus, so the total is the margin by which it was rolled under."""

    def given(self, so_far: Progress) -> "Swing | None":
        """What is thrown, if anything, at this point of the turn."""
        if not self.needs <= so_far.hands:
            return None
        swing = self.later(so_far) if self.later else self
        if instead := swing.after_fumbles[: so_far.fumbles.count(self.hand)]:
            if instead[-1] is None:
                return None
            swing = instead[-1]
        if swing.pooled:
            blow = swing.pooled(so_far.hits, so_far.threats)
            swing = swing._replace(bonus=blow.bonus, judge=blow.judge, sides=blow.sides)
        if so_far.soaked and isinstance(shared := swing.mitigation, SharedReduction):
            left = max(0, shared.amount - so_far.soaked)
            swing = swing._replace(mitigation=replace(shared, amount=left))
        if swing.barrier and so_far.overcame is not None:
            swing = swing._replace(barrier=swing.barrier.settled(so_far.overcame))
        return swing._replace(edge=swing.edge.better(so_far.opening)) if so_far.opening else swing

    def total(self, natural: int, bonus_dice: int = 0) -> int:
        return self.bonus.value + bonus_dice + (-natural if self.under else natural)

    @property
    def die(self) -> Expression:
        if not self.sides:
            return Number(0)
        edge = self.edge
        floor = [Operator("mi", min(edge.least, self.sides))] if edge.least > 1 else []
        if not edge.net:
            return Dice(1, self.sides, (*[Operator("ro", 1)] * edge.lucky, *floor))
        keep = Operator("kh" if bool(edge.advantage) != self.under else "kl", 1)
        return Dice(2, self.sides, (*[Operator("rs", 1)] * edge.lucky, keep, *floor))


class Plan(NamedTuple):
    title: str
    swings: tuple[Swing, ...]
    against: str = ""
    """Such as "AC 16"."""
    notes: tuple[str, ...] = ()
    aftermath: Callable[[Sequence[Outcome]], Change | None] = lambda _: None
    """What the roll does to the character, such as spending arrows."""
    damage: str = ""
    """What a plain hit would deal."""
    most_throws: int | None = None
    """Where bonus attacks could outrun the ammunition."""
    target: str = ""
    """The name of whoever is attacked, if the player has given one."""
    hit_points: int | None = None
    """The target has this many hit points left, if they are known."""
    awaits_a_save: bool = False
    """The target has a save that the plan does not throw, so its damage is not final."""
    splash: Damage | None = None
    """What a miss deals to the target, before its save."""
    is_one_attack: bool = False
    """Its rolls are pooled into one blow, which uses up only what one attack does."""

    def followed_by(self, more: Callable[[Sequence[Outcome]], Change | None]) -> "Plan":
        """The same plan, whose aftermath also does `more`."""
        return self._replace(aftermath=lambda ends: together(self.aftermath(ends), more(ends)))


class Verdict(NamedTuple):
    """An enemy's attack against one defence."""

    defense: str
    """The stat's name, where it is one."""
    label: str
    value: int
    hit: bool
    note: str = ""
