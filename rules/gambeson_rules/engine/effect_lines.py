"""The line that an effect adds to a number, or the reason why it does not count."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from gambeson_rules.character.effects import EDGE_MODES, Effect
from gambeson_rules.character.feature_levels import FEATURE_LEVELS
from gambeson_rules.character.feature_parts import Terms
from gambeson_rules.character.features import BASIC, Category, Feature
from gambeson_rules.dice.algebra import with_operator
from gambeson_rules.dice.expression import Expression, Number, Operator
from gambeson_rules.dice.formula import survey
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.condition_words import condition_in_words
from gambeson_rules.engine.effect_index import WHOLE_HERO, Granted, Scope
from gambeson_rules.engine.names import EXPLODING, POWERS_UP_TO, SUSPENDS_WAIVED
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.engine.scores import is_left_behind
from gambeson_rules.engine.steps import level_reached
from gambeson_rules.engine.suspended import bonus_feats
from gambeson_rules.engine.tally import Line, line, worth
from gambeson_rules.errors import Path
from gambeson_rules.text import key, quoted

if TYPE_CHECKING:
    from gambeson_rules.engine.hero import Hero

SNEAK_RANGE = "sneak_range"
"""It lengthens the reach of extra damage that is both ticked and limited by distance."""
_DOUBLED = ("spell_dc", "caster_level")
"""The targets on which `doubled_feats` doubles what a feat gives."""
_BETTER = "better_"
_FALSE = (0, Number(0))


def lines_of(hero: Hero, granted: Sequence[Granted], scope: Scope) -> list[Line]:
    """The lines of the effects on one number, with those of one group settled among themselves."""
    return settled_groups([line_of(hero, each, scope) for each in granted]) if granted else []


def settled_groups(lines: list[Line]) -> list[Line]:
    """Lines that have one case in a group add up, and the strongest case counts."""
    rivals: dict[tuple[str, bool], dict[str | int, list[int]]] = {}
    for place, each in enumerate(lines):
        if each.group and (amount := worth(each)):
            cases = rivals.setdefault((each.group, amount > 0), {})
            cases.setdefault(each.case or place, []).append(place)
    for (_, is_bonus), cases in rivals.items():
        strongest = max if is_bonus else min
        winners = strongest(cases.values(), key=lambda case: sum(worth(lines[at]) for at in case))
        reason = f"it does not stack with {lines[winners[0]].source}"
        for place in (at for case in cases.values() if case is not winners for at in case):
            lines[place] = lines[place].denied(reason)
    return lines


def without_needless_ticks(lines: list[Line]) -> list[Line]:
    """What can be ticked is not offered where its group already gives as much for nothing."""
    if not any(each.case for each in lines):
        return lines
    free = {e.group: e for e in lines if e.group and not e.case and worth(e) > 0}

    def settled(tick: Line) -> Line:
        rival = free.get(tick.group) if tick.case else None
        offer = tick._replace(counted=tick.offered, dice=tick.offered_dice)
        if not rival or not 0 < worth(offer) <= worth(rival):
            return tick
        return offer.denied(f"it does not stack with {rival.source}")._replace(situation="")

    return list(map(settled, lines))


def line_of(hero: Hero, granted: Granted, scope: Scope) -> Line:
    effect, made = granted.effect, _offer(hero, granted, scope)
    if not (reason := _obstacle(hero, granted, scope)):
        measured = not effect.situation.strip() and hero.moment.distance is not None
        if not effect.tick or measured or key(effect.tick) in hero.moment.situations:
            return made
        reason = f"{made.reason or 'counts'} when you tick {quoted(effect.tick)} for a roll"
        made = made._replace(situation=key(effect.tick))
    made = made._replace(conditional=bool(effect.when or effect.within or effect.once))
    return made._replace(counted=0, dice=(), reason=reason, edge="", least_roll=0)


def _offer(hero: Hero, granted: Granted, scope: Scope) -> Line:
    effect, title = granted.effect, granted.entry.title
    if effect.mode in EDGE_MODES:
        return Line(title, 0, 0, reason=f"gives {effect.mode}", edge=effect.mode)
    source = f"{title}, once" if effect.once else title
    if isinstance(effect.value, str):
        value = hero.worked_out(effect.value, (*granted.path, "value"), scope, granted)
        made = line(source, _exploding(hero, granted, value), effect.type)
    else:
        made = Line(source, effect.value, effect.value, effect.type)
    if effect.mode == "least_roll":
        return die_floor(title, int(made.counted))
    made = _bettered(hero, effect, made)
    if effect.target in _DOUBLED and _is_feat(granted) and hero.amount("doubled_feats", scope) > 0:
        made = made._replace(offered=2 * made.offered, counted=2 * made.counted)
    if effect.up_to != "":
        most = hero.worked_out(effect.up_to, (*granted.path, "up_to"), scope, granted)
        made = made._replace(ceiling=int(line("", most).counted))
    if effect.stacks or granted.group:
        case = key(effect.situation) if effect.group else ""
        made = made._replace(stacks=effect.stacks, group=granted.group, case=case)
    if effect.once and not _is_one_use(granted):
        made = made._replace(once=key(granted.entry.reference), per_target=effect.per_target)
    return made


def _exploding(hero: Hero, granted: Granted, value: int | Expression) -> int | Expression:
    """A feature can let its own dice explode, so many times at most."""
    if isinstance(value, int | Number) or EXPLODING not in hero.effects.spellings:
        return value
    limit = hero.stack(*hero.local_bonuses(EXPLODING, Scope((granted.path[:-2],)))).value
    return with_operator(value, Operator("el", limit)) if limit > 0 else value


def _bettered_kinds(hero: Hero) -> list[str]:
    return [e.removeprefix(_BETTER) for e in hero.effects.spellings if e.startswith(_BETTER)]


def _bettered(hero: Hero, effect: Effect, made: Line) -> Line:
    """`better_luck` raises every bonus of that type, and `better_resist` each of that family."""
    for kind in hero.once(_bettered_kinds):
        flag = _BETTER + kind
        is_of_kind = kind in (effect.type, effect.target.partition(".")[0])
        if is_of_kind and made.counted > 0 and effect.target != flag:
            more = hero.amount(flag)
            made = made._replace(offered=made.offered + more, counted=made.counted + more)
    return made


def _is_feat(granted: Granted) -> bool:
    return isinstance(granted.entry, Feature) and granted.entry.category == Category.FEAT


def _is_one_use(granted: Granted) -> bool:
    """What a roll pays for or ends is new each time that it is used."""
    entry = granted.entry
    return isinstance(entry, Feature) and bool(entry.is_spent_by_a_tick or entry.timing.spent_by)


def _terms(hero: Hero, path: Path) -> Terms:
    is_in_a_class = path[:1] == ("classes",)
    return hero.character.classes[int(path[1])].terms_at(path[2:]) if is_in_a_class else Terms()


def _lasts_one_attack(granted: Granted) -> bool:
    return isinstance(granted.entry, Feature) and granted.entry.timing.spent_by == "attack"


def die_floor(source: str, least: int) -> Line:
    return Line(source, 0, 0, reason=f"makes the die at least {least}", least_roll=least)


@lru_cache(maxsize=1024)
def _in_words(condition: int | str, book: Rulebook) -> str:
    return condition_in_words(parse(str(condition)), book)


def _suspended(hero: Hero) -> dict[Path, str]:
    """By each feat's path, why it does not work. Only a class's feature can say so."""
    reasons: dict[Path, str] = {}
    for each in hero.effects.general(SUSPENDS_WAIVED, "add"):
        if each.path[:1] == ("classes",) and (count := line_of(hero, each, WHOLE_HERO).counted):
            when = each.effect.when and _in_words(each.effect.when, hero.book)
            reason = f"it is one of your {each.entry.title.lower()}, which do not work {when}"
            reasons |= dict.fromkeys(bonus_feats(hero.character, each.path, int(count)), reason)
    return reasons


def _is_asleep(hero: Hero, granted: Granted) -> bool:
    """What is no power and asks nothing, such as an arcana, wakes once the limit is above 1.

    An effect that waits for another part of the pick to be on sleeps with that part.
    """
    _, feature, path, _ = granted
    if not (isinstance(feature, Feature) and path[2:3] == ("subclasses",)):
        return False
    if granted.effect.target in (POWERS_UP_TO, FEATURE_LEVELS):
        return False
    pick = hero.character.classes[int(path[1])].subclasses[int(path[3])]
    limit = hero.amount(POWERS_UP_TO, Scope((key(pick.name), *pick.pools), frozenset()))
    named = survey(str(granted.effect.when))[0] if granted.effect.when else ()
    awaited = (each for each in pick.features if f"on.{key(each.name)}" in named)
    return any(
        0 < limit < (2 if BASIC in each.tags and not each.asks else each.level)
        for each in (feature, *awaited)
    )


def _withheld(hero: Hero, granted: Granted) -> str:
    """Why another part of the character keeps this from counting, in any roll."""
    effects, (effect, entry, path, _) = hero.effects, granted
    may_be_suspended = SUSPENDS_WAIVED in effects.spellings and path[:1] == ("features",)
    if may_be_suspended and (reason := hero.once(_suspended).get(path[:2])):
        return reason.strip()
    if (host := effects.host_awaited_by(entry)) and not effect.target.startswith("picks."):
        return f"only while {host.name} is on"
    if effect.target.startswith("class_skill.") and _terms(hero, path).without_skills:
        return "your class takes this pick without its skills"
    if POWERS_UP_TO in effects.spellings and _is_asleep(hero, granted):
        return "this part of your pick is not awake"
    if effects.shape and is_left_behind(hero, granted):
        return "it belongs to your own body, and not to this shape"
    for name in entry.references if effects.superseded else ():
        if (stronger := effects.superseded.get(name)) and stronger is not entry:
            return f"{stronger.title} takes its place"
    held_back = level_reached(hero.character, granted)
    return f"{held_back[1]} gives it up" if held_back and not held_back[0] else ""


def _obstacle(hero: Hero, granted: Granted, scope: Scope) -> str:
    effect, moment, wanted = granted.effect, hero.moment, key(granted.effect.only_for)
    if wanted and wanted not in scope.keys and wanted not in hero.effects.equipped:
        return "the item that it is for is not equipped"
    if reason := _withheld(hero, granted):
        return reason
    for bar in moment.bars:
        if effect.target in hero.book.names.item_targets and bar.stops(effect, granted.entry):
            return bar.reason
    when = (*granted.path, "when")
    if effect.when != "" and hero.worked_out(effect.when, when, scope, granted) in _FALSE:
        return f"only {_in_words(effect.when, hero.book)}"
    if effect.within and (moment.distance or 0) > effect.within:
        is_sneaky = effect.situation and effect.target == "damage"
        feet = effect.within + (hero.amount(SNEAK_RANGE) if is_sneaky else 0)
        if (moment.distance or 0) > feet:
            return f"only within {feet} ft"
    if effect.once and key(granted.entry.reference) in moment.used_up:
        return f"it comes back with the next {'target' if effect.per_target else 'round'}"
    if moment.has_attacked and _lasts_one_attack(granted):
        return "it ended with the first attack"
    return "an earlier hit has had it" if effect.once and moment.has_hit else ""
