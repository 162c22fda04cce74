"""The reactions that would matter: those that turn a hit, and those that lessen its damage."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gambeson_rules.character.editing import Change, Offer, applied
from gambeson_rules.character.feature_parts import REACTIONS
from gambeson_rules.character.features import Feature
from gambeson_rules.dice.faces import Faces, RandomFaces
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import spell_scope
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.game.planning import defend, roll_plan
from gambeson_rules.game.using import Target
from gambeson_rules.rolls.request import Incoming, RollRequest
from gambeson_rules.rolls.resolve import resolve
from gambeson_rules.text import key
from gambeson_rules.turn.actions import Action, is_only_counted
from gambeson_rules.turn.choices import all_ways, rolled_stat
from gambeson_rules.upkeep import timing
from gambeson_rules.upkeep.health import (
    DAMAGE_HALVED,
    DAMAGE_STOPPED,
    LEFT_STANDING,
    Blow,
    covering,
)

_LOWEST_FACES = RandomFaces(lambda: 0.0)
_PARRIES = "weapon_roll."
"""A reaction that makes such a roll turns an attack by beating its total."""
_AS_RESISTANCE = "as_resistance"
"""A reaction with this tag halves only the damage that is not resisted already."""
_REACHES = frozenset({"melee", "ranged"})
_NO_TYPES = frozenset({"critical", "magic"})


class Reaction(NamedTuple):
    name: str
    promise: str
    """Such as "Shield would turn it: AC 22"."""
    change: Callable[[Faces], Change]


class _Ready(NamedTuple):
    path: Path
    feature: Feature
    use: Change
    after: Sheet


def _ready(game: Game, sheet: Sheet) -> Iterator[_Ready]:
    """Yields each reaction that has effects, is not already on, and can be paid for."""
    for path, feature in sheet.hero.effects.features:
        is_spent = feature.is_on and not is_only_counted(feature)
        answers = feature.timing.action in REACTIONS or feature.impact.check.startswith(_PARRIES)
        if not (answers and feature.effects) or is_spent:
            continue
        if not game.is_conscious(sheet.character) or sheet.hero.amount("incapacitated") > 0:
            return
        ways = [
            e for e in all_ways(game, sheet, Action(path, feature)) if e.target != Target.ANOTHER
        ]
        use = ways[0].change(None) if ways else timing.started(sheet, path, feature)
        if not use.warning:
            yield _Ready(path, feature, use, game.compute(applied(sheet.character, use)))


def _wards(sheet: Sheet) -> Iterator[_Ready]:
    """What stops damage while it is on, with no reaction. Its choice is the type that it stops."""
    for path, feature in timing.running(sheet):
        stops = any(each and each.target == DAMAGE_STOPPED for each in feature.chosen_effects)
        if stops and feature.timing.action not in REACTIONS and not feature.is_paid_to_run:
            against = (key(str(feature.choice)),) if feature.choice else feature.timing.against
            ward = feature.updated(timing={"against": against})
            yield _Ready(path, ward, Change(f"Use {feature.title}", {}), sheet)


def to_a_hit(game: Game, sheet: Sheet, incoming: Incoming) -> list[Reaction]:
    """Lists the reactions that would make a miss of an attack that hits."""
    hit = {each.defense for each in defend(game, sheet, incoming) if each.hit and each.defense}
    found = []
    for ready in _ready(game, sheet) if hit else ():
        if ready.feature.impact.check.startswith(_PARRIES) and incoming.total is not None:
            found.append(_parry(ready, incoming.total))
        turned = [v for v in defend(game, ready.after, incoming) if v.defense in hit and not v.hit]
        if turned:
            defenses = ", ".join(f"{each.label} {each.value}" for each in turned)
            promise = f"{ready.feature.title} would turn it: {defenses}."
            over = timing.spent_by_being_attacked(ready.after)  # a dodge answers this attack alone
            use = ready.use.plus(over.edits if over else {})
            found.append(Reaction(ready.feature.title, promise, partial(_unrolled, use)))
    return found


def _parry(ready: _Ready, total: int) -> Reaction:
    stat, title = rolled_stat(ready.after, ready.feature.impact.check), ready.feature.title
    use = ready.use._replace(offer=Offer("", stat.name, total + 1, at_once=True))
    promise = f"{title} would turn it on {total + 1} or more, at {stat.text}."
    return Reaction(title, promise, partial(_unrolled, use))


def _unrolled(change: Change, faces: Faces) -> Change:
    return change


def to_damage(game: Game, sheet: Sheet, blows: Sequence[Blow]) -> list[Reaction]:
    """Lists reactions that would lessen the damage, which `sheet` has not yet taken."""

    def left(start: Sheet, change: Change) -> int:
        after = game.compute(applied(start.character, change))
        in_shape = after.shape_hit_points[0] if after.shape_hit_points else 0
        wounds = after.character.hit_points
        return after.hit_points + wounds.temporary - wounds.nonlethal + in_shape

    found = []
    at_hand = (*_ready(game, sheet), *_wards(sheet))
    for ready in (each for each in at_hand if _answers(each.feature, blows)):
        unaided = left(sheet, game.health.damaged(sheet, *blows))
        if ready.feature.timing.when_felled and (unaided > 0 or sheet.hit_points <= 0):
            continue
        softened = partial(_softened, game, ready, blows)
        if (saved := left(sheet, softened(_LOWEST_FACES)) - unaided) > 0:
            stops = ready.after.hero.with_bonuses(DAMAGE_STOPPED, spell_scope(*ready[:2]))
            amount = dice_in_words(stops.expression) if stops.dice else saved
            promise = f"{ready.feature.title} would stop {amount} of it."
            if reach := _REACHES.intersection(ready.feature.timing.against):
                promise = f"If it was a {min(reach)} attack, {promise}"
            if check := ready.feature.impact.check:
                dc, label = sum(each for each, _ in blows), rolled_stat(sheet, check).label
                promise = f"{promise[:-1]}, if you make {label} against DC {dc}."
                softened = partial(_tried, game, ready, blows)
            found.append(Reaction(ready.feature.title, promise, softened))
    return found


def _tried(game: Game, ready: _Ready, blows: Sequence[Blow], faces: Faces) -> Change:
    """The damage is lessened only by a roll that reaches it."""
    stat, dc = rolled_stat(ready.after, ready.feature.impact.check), sum(n for n, _ in blows)
    plan = roll_plan(game, ready.after, stat.name, RollRequest(against=dc))
    throw = resolve(plan, faces).throws[0]
    if throw.outcome.success:
        change = _softened(game, ready, blows, faces)
    else:
        change = _with_damage(game, ready, blows)
    verdict = "succeeds" if throw.outcome.success else "fails"
    notes = (f"{stat.label} {throw.total} against DC {dc} {verdict}", change.note)
    return change._replace(note=". ".join(filter(None, notes)), rolled=(stat.label, throw.die))


def _answers(reaction: Feature, blows: Sequence[Blow]) -> bool:
    """Damage that was given no type may be of any."""
    said, against = {word for _, words in blows for word in words}, set(reaction.timing.against)
    pairs = (
        (said - _NO_TYPES - _REACHES, against - _REACHES),
        (said & _REACHES, against & _REACHES),
    )
    return all(not (given and wanted) or given & wanted for given, wanted in pairs)


def _softened(game: Game, ready: _Ready, blows: Sequence[Blow], faces: Faces) -> Change:
    hero, scope = ready.after.hero, spell_scope(ready.path, ready.feature)
    if _AS_RESISTANCE in ready.feature.tags:
        halved = [(n if covering(ready.after, "resist", w) else n // 2, w) for n, w in blows]
        return _with_damage(game, ready, halved)
    whole = sum(amount for amount, _ in blows)
    stopped = max(0, roll(hero.with_bonuses(DAMAGE_STOPPED, scope).expression, faces).total)
    through = max(0, whole - stopped) // (2 if hero.amount(DAMAGE_HALVED, scope) > 0 else 1)
    if (kept := hero.amount(LEFT_STANDING, scope)) > 0:
        spare = ready.after.hit_points + hero.character.hit_points.temporary - kept
        return _with_damage(game, ready, [(max(0, spare), frozenset())])
    lessened, so_far = [], 0
    for amount, words in blows:  # each type of damage keeps its share, and none is lost to rounding
        before, so_far = so_far, so_far + amount
        lessened.append(
            ((so_far * through // whole - before * through // whole) if whole else 0, words)
        )
    return _with_damage(game, ready, lessened)


def _with_damage(game: Game, ready: _Ready, blows: Sequence[Blow]) -> Change:
    damage = game.health.damaged(ready.after, *blows)
    name = f"{ready.use.name}; {damage.name}"
    return damage._replace(name=name, edits=ready.use.edits | damage.edits)
