"""What a roll's ticked situations cost, and adding one to a hit that has already landed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from gambeson_rules.character.editing import Change, together, value_at
from gambeson_rules.character.feature_parts import SLOT
from gambeson_rules.character.features import Feature
from gambeson_rules.character.foe import Foe
from gambeson_rules.character.prepared import SpellRoom
from gambeson_rules.dice.expression import Dice
from gambeson_rules.dice.faces import Faces, TypedFaces
from gambeson_rules.dice.formula import walk
from gambeson_rules.engine.effect_index import WHOLE_HERO, Granted
from gambeson_rules.engine.effect_lines import line_of
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import (
    DAMAGE_TWICE,
    REROLL,
    REROLL_ATTACK,
    REROLL_D20,
    REROLL_SPELL_ATTACK,
)
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path
from gambeson_rules.rolls.accounts import log_rows
from gambeson_rules.rolls.allowances import Allowance, allowances_of
from gambeson_rules.rolls.plan import Outcome, Plan
from gambeson_rules.rolls.replay import Replay, lowest_to_hit, poor_dice
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.resolve import Result, throw_once
from gambeson_rules.text import capitalized, key
from gambeson_rules.upkeep.paying import Price, paid, prices_of
from gambeson_rules.upkeep.spending import slots_from
from gambeson_rules.upkeep.timing import running, set_running, spent_by_roll

_MOST_RIDERS = 20
_REROLLS = "reroll_spell_dice"


def paid_features(sheet: Sheet, situations: Iterable[str]) -> list[tuple[Path, Feature]]:
    """The features that cost something when one of these is ticked."""
    ticked = set(map(key, situations))
    return [
        (path, feature)
        for path, feature in sheet.hero.effects.features
        if (feature.active or feature.rides_a_roll)
        and feature.payer
        and feature.cost.paid == "tick"
        and any(key(effect.situation) in ticked for effect in feature.paid_ticks)
    ]


def is_named_for(power: Feature, situation: str) -> bool:
    """Whether to tick it is to choose the power. Its other situations are facts of the target."""
    return key(power.name).endswith(key(situation))


def facts_for(power: Feature) -> list[str]:
    """What makes a paid power add more, as a fiend does a smite."""
    ticks = dict.fromkeys(each.situation for each in power.paid_ticks if each.target == "damage")
    facts = [each for each in ticks if not is_named_for(power, each)]
    return facts if power.is_spent_by_a_tick and len(facts) < len(ticks) else []


def ticked_in(sheet: Sheet, request: RollRequest) -> list[str]:
    """What the player has ticked, and what the target is known to be for the powers among that."""
    ticked = [situation for situation, on in request.situations.items() if on]
    powers = paid_features(sheet, ticked) if ticked and request.foe.situations else ()
    facts = (fact for _, power in powers for fact in facts_for(power))
    return [*ticked, *(each for each in facts if request.foe.situations.get(key(each)))]


def groups_of(powers: Iterable[Feature]) -> set[str]:
    """Powers that share one do not stack, as two smites on one hit do not."""
    return {effect.group for each in powers for effect in each.paid_ticks if effect.group}


def outdone(seen: Sheet, name: str) -> list[Feature]:
    """The ticked powers that would add nothing to this roll, since a rival gives as much."""
    subject = seen.rollable[name]
    tallies = (subject.attack, subject.damage) if isinstance(subject, Strike) else (subject.tally,)
    rivals = [each for tally in tallies for each in tally.lines() if each.group]
    counting = [each for each in rivals if each.counted or each.dice]
    cases, groups = {each.case for each in counting}, {each.group for each in counting}
    return [
        power
        for _, power in paid_features(seen, seen.hero.moment.situations)
        if groups & groups_of([power])
        if not any(key(each.situation) in cases for each in power.paid_ticks)
    ]


def _counts_once(sheet: Sheet, situation: str) -> bool:
    return any(key(each.situation) == key(situation) for each in sheet.hero.effects.once)


def spent_ticks(sheet: Sheet, used_up: Collection[str]) -> set[str]:
    """The keys of the situations that add nothing, now that these entries have had their hit."""
    features = sheet.hero.effects.features if used_up else ()
    spent = (each for _, each in features if key(each.reference) in used_up)
    return {key(effect.situation) for each in spent for effect in each.effects if effect.once}


def situation_fields(sheet: Sheet, names: Iterable[str], asked: Sequence[Field]) -> Iterator[Field]:
    """A tick box for each, unless one of the `asked` fields already tells."""
    paths = {field.path for field in asked}
    for name in names:
        field = Field(("situations", name), capitalized(name), "flag")
        if not any(effect.situation for effect in sheet.hero.effects.situations[name]):
            field = field._replace(shown=lambda request: request.distance is None)
        if ("details", key(name)) not in paths:
            yield field


def allowances(
    sheet: Sheet, situations: Iterable[str], slots: str
) -> Iterator[tuple[Feature, list[Price], Allowance]]:
    """Each feature that these ticks use, with the price of one use and how many it can have."""
    ticked = list(situations)
    priced = [
        (each, prices_of(sheet, at, each, slots)) for at, each in paid_features(sheet, ticked)
    ]
    demands = Counter[str | Path]()
    for price in (price for _, prices in priced for price in prices):
        demands[price.purse] += price.amount
    for feature, prices in priced:
        # Powers that draw on one purse share what is left of it.
        shares = [e._replace(left=e.left * e.amount // max(1, demands[e.purse])) for e in prices]
        yield from ((feature, prices, each) for each in allowances_of(feature, shares, ticked))


def payment(
    sheet: Sheet, situations: Iterable[str], slots: str, outcomes: Sequence[Outcome]
) -> Change | None:
    prices: list[Price] = []
    names, started = [], []
    for feature, price, limit in allowances(sheet, situations, slots):
        once = all(effect.once for effect in feature.paid_ticks)
        used = sum(outcome.success is not False or not limit.per_hit for outcome in outcomes)
        if count := min(used, 1 if once else limit.uses):
            prices += price * count
            names.append(feature.title)
            started += _cast_by_a_tick(sheet, feature, str(price[0].purse))
    change = paid(sheet, f"Use {' and '.join(dict.fromkeys(names))}", prices)
    for each in started:
        change = change.plus(each.edits)
    # The dice are already rolled, so it is too late to warn.
    return change._replace(warning="", note=change.warning) if prices else None


def _cast_by_a_tick(sheet: Sheet, spell: Feature, slots: str) -> list[Change]:
    """A spell that lasts runs on from the hit, at the level of the slot that paid."""
    if not (spell.rides_a_roll and spell.timing.duration and slots):
        return []
    as_cast = spell.updated(running={"cast_at": SpellRoom.named(slots).slot_level})
    places = (path for path, each in sheet.hero.effects.features if each is spell)
    return [set_running(sheet, path, as_cast) for path in places]


class Rider(NamedTuple):
    label: str
    throw: int
    situation: str
    slots: str = ""
    rerolls: int = 0
    """How many damage dice it throws again, in place of ticking a situation."""
    power: Path = ()
    """What pays for a reroll."""
    is_second_chance: bool = False
    """It throws again the die that decided the roll."""
    is_a_boost: bool = False
    """It adds to the total that decided the roll, as Guidance does."""
    uses: int = 1
    """How many times its power is paid for."""


def _uses_to_reroll(hero: Hero, path: Path, power: Feature, flags: Collection[str]) -> int:
    """How many of its uses a reroll of one of these kinds takes; 0 if it gives none just now."""
    fitting = (Granted(each, power, path) for each in power.effects if each.target in flags)
    counts = (int(line_of(hero, each, WHOLE_HERO).counted) for each in fitting)
    return min((count for count in counts if count > 0), default=0)


class Landed:
    """A roll that has been made, which may yet be added to or thrown again."""

    def __init__(
        self,
        plan: Callable[[Sheet, str, RollRequest], Plan],
        sheet: Sheet,
        name: str,
        request: RollRequest,
        result: Result,
    ) -> None:
        self.result = result
        self.name = name
        self._target = sheet.character.target
        self._plan = partial(plan, sheet, name)
        self._requests = [request] * len(result.throws)
        self._on_offer: list[str] = []
        self._can_reroll = False
        self._weapon_pools = 0
        self._second_chances: set[str] = set()
        self._boosts: list[str] = []
        rolled = sheet.rollable.get(name)
        # A check that has already changed the character, as a death save does, is final.
        if isinstance(rolled, Stat) and not result.change:
            self._second_chances = {REROLL_D20, REROLL + rolled.group, REROLL + rolled.name}
            self._boosts = sheet.situations(rolled.tally)
        if isinstance(strike := rolled, Strike):
            self._weapon_pools = sum(isinstance(e, Dice) for d in strike.own_dice for e in walk(d))
            self._second_chances = {REROLL_D20, REROLL_ATTACK}
            self._second_chances |= {REROLL_SPELL_ATTACK} if strike.wielded.spell else set()
            self._boosts = sheet.situations(strike.attack)
            self._can_reroll = bool(strike.wielded.spell and strike.wielded.spell.is_spell)
            barred = {*map(key, self._boosts), *spent_ticks(sheet, request.used_up)}
            self._on_offer = [
                each for each in sheet.situations(strike.damage) if key(each) not in barred
            ]

    def is_still_on(self, foe: Foe) -> bool:
        """A target with another name, or with more hit points than it last had, is another."""
        earlier, self._target = self._target, foe
        return foe.name == earlier.name and (foe.hit_points or 0) <= (earlier.hit_points or 0)

    def riders(self, now: Sheet) -> list[Rider]:
        hits = [
            place
            for place, throw in enumerate(self.result.throws)
            if throw.damage_roll and throw.outcome.success is not False and not throw.swing.needs
        ]
        found = [*self._rerolls(now, hits), *self._boosted(now), *self._chances(now)]
        for place, situation in product(hits, self._on_offer[:_MOST_RIDERS]):
            sharing = hits if _counts_once(now, situation) else [place]
            if any(situation in ticked_in(now, self._requests[each]) for each in sharing):
                continue
            unpaid = self._unpaid(now, place, situation)
            bought = (power for at in sharing for power in self._bought(now, at).values())
            if groups_of(unpaid) & groups_of(bought):
                continue
            label = (f"Attack {place + 1}: " if len(hits) > 1 else "") + capitalized(situation)
            if takers := [each for each in unpaid if each.cost.pool == SLOT]:
                least = max(each.casting.spell_level or 1 for each in takers)
                slots = (stat for stat in slots_from(now, least) if now.left(stat.name))
                found += [
                    Rider(f"{label}, {s.room.title.lower()} slot", place, situation, s.name)
                    for s in slots
                ]
            else:
                found.append(Rider(label, place, situation))
        return found

    def _unpaid(self, now: Sheet, place: int, situation: str) -> list[Feature]:
        """A power is paid for once a hit, however many of its situations are ticked."""
        settled = self._bought(now, place)
        return [each for path, each in paid_features(now, [situation]) if path not in settled]

    def _bought(self, now: Sheet, place: int) -> dict[Path, Feature]:
        return dict(paid_features(now, ticked_in(now, self._requests[place])))

    def _rerolls(self, now: Sheet, hits: list[int]) -> Iterator[Rider]:
        """Once a spell, on one of its damage rolls."""
        most = now.hero.amount(_REROLLS) if self._can_reroll else 0
        for path, power in running(now) if most > 0 else ():
            for place in hits if any(each.target == _REROLLS for each in power.effects) else ():
                attack = f"Attack {place + 1}: " * (len(hits) > 1)
                for count in range(min(most, len(poor_dice(self.result.throws[place]))), 0, -1):
                    label = f"{attack}{power.title}, rerolling the {count} worst"
                    yield Rider(label, place, power.title, rerolls=count, power=path)

    def _undecided(self) -> Iterator[tuple[int, str]]:
        """The place of each throw that has not succeeded, with the start of a rider's label."""
        throws = () if self.result.plan.is_one_attack else self.result.throws
        for place, throw in enumerate(throws):
            if throw.swing.sides and not throw.outcome.success:
                yield place, f"Attack {place + 1}: " * (len(throws) > 1)

    def _boosted(self, now: Sheet) -> Iterator[Rider]:
        """What is kept for one roll, and so ends when it is ticked."""
        for situation in self._boosts[:_MOST_RIDERS]:
            if spent_by_roll(now, False, {key(situation)}):
                for place, attack in self._undecided():
                    yield Rider(attack + capitalized(situation), place, situation, is_a_boost=True)

    def _chances(self, now: Sheet) -> Iterator[Rider]:
        """For each throw that has not succeeded, whatever could roll its die again."""
        for path, power in now.hero.effects.features:
            if not (uses := _uses_to_reroll(now.hero, path, power, self._second_chances)):
                continue
            is_at_hand = power.active or (power.payer and power.cost.paid == "tick")
            if is_at_hand and not paid(now, "", prices_of(now, path, power) * uses).warning:
                for place, attack in self._undecided():
                    sides = self.result.throws[place].swing.sides
                    label = f"{attack}{power.title}, rerolling the d{sides}"
                    yield Rider(
                        label, place, power.title, power=path, is_second_chance=True, uses=uses
                    )

    def _replay(self, rider: Rider, now: Sheet, faces: Faces) -> Replay:
        earlier = self.result.throws[rider.throw]
        if rider.is_second_chance:
            return Replay(earlier, faces, [lowest_to_hit(earlier)])
        effects = () if rider.power else now.hero.effects.situations.get(rider.situation, ())
        repeated = self._weapon_pools * any(each.target == DAMAGE_TWICE for each in effects)
        return Replay(earlier, faces, poor_dice(earlier)[: rider.rerolls], repeated)

    def add(self, rider: Rider, now: Sheet, faces: Faces) -> tuple[list[Row], Change | None]:
        """Rolls only the new dice. Returns the rows for the log, and what the rider costs."""
        request = self._requests[rider.throw]
        owed = [rider.situation] if self._unpaid(now, rider.throw, rider.situation) else []
        ticked = request.situations | ({} if rider.power else {rider.situation: True})
        added, slots = request.added | {rider.situation}, rider.slots or request.slots
        request = request.model_copy(update={"situations": ticked, "added": added, "slots": slots})
        plan = self._plan(request)
        place, so_far = self.result.origins[rider.throw]
        if _counts_once(now, rider.situation):
            so_far = so_far._replace(hits=0)
        swing = plan.swings[place].given(so_far) or plan.swings[place]
        throw = throw_once(swing, self._replay(rider, now, faces))
        if isinstance(faces, TypedFaces):
            faces.finish()
        self._requests[rider.throw] = request
        throws = self.result.throws
        self.result = self.result._replace(
            throws=(*throws[: rider.throw], throw, *throws[rider.throw + 1 :])
        )
        title = f"{throw.swing.title or plan.title}, with {rider.situation}"
        titled = throw._replace(swing=throw.swing._replace(title=title))
        rows = log_rows(Result(plan, (titled,)))
        if rider.power:
            self._can_reroll &= rider.is_second_chance
            power = value_at(now.character, rider.power)
            change = paid(
                now, f"Use {rider.situation}", prices_of(now, rider.power, power) * rider.uses
            )
            change = change.plus({(*rider.power, "active"): False} if power.timing.spent_by else {})
            return rows, change._replace(warning="", note=change.warning)
        cost = payment(now, owed, rider.slots, [throw.outcome])
        return rows, together(cost, spent_by_roll(now, False, {key(rider.situation)}))
