"""Set-ups side by side against every defence. Loads numpy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from gambeson_rules.character.foe import NO_FOE
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import MaybeCount, MaybeWhole
from gambeson_rules.dice.effort import FOR_A_CHART, limited_effort
from gambeson_rules.engine.explaining import Row
from gambeson_rules.errors import RulesError
from gambeson_rules.game.targeting import protection_facts
from gambeson_rules.odds.chart import LETTERS, Chart, Series, amount, are_level, crossings, percent
from gambeson_rules.odds.routine import Routine

MEASURES = {"mean": "Expected damage", "at_least": "Chance of at least"}
_UNARMORED = 10
_MOST_ACS = 81


class AttackQuestion(Model):
    against: MaybeWhole = None
    at_least: MaybeCount = None
    measure: str = "mean"


def lettered(place: int, routine: Routine) -> str:
    return f"{LETTERS[place]}: {routine.title}"


def attack_chart(routines: Sequence[Routine], asked: AttackQuestion) -> Chart:
    """A set-up that has no odds is left out, and the words say why."""
    problems = {place: each.problem for place, each in enumerate(routines) if each.problem}

    @contextmanager
    def trying(place: int, lasting: bool = True) -> Iterator[None]:
        """A refusal that does not depend on the question is kept, to save each keystroke's time."""
        try:
            with limited_effort(FOR_A_CHART):
                yield
        except RulesError as error:
            problems[place] = error.cause
            routines[place].problem = error.cause if lasting else ""

    def usable() -> list[tuple[int, Routine]]:
        return [(place, each) for place, each in enumerate(routines) if place not in problems]

    evens = []
    for place, routine in usable():
        with trying(place):
            evens.append(routine.even_odds)
    acs, usual = _acs([each for each in evens if each])
    known = (asked.against, *(each.target_defense for _, each in usable()[:1]), usual)
    ac = next(each for each in known if each is not None)
    foe = routines[0].base.character.target if routines else NO_FOE
    enough = foe.hit_points or None if asked.at_least is None else asked.at_least
    goal = f"to deal at least {enough}" if asked.at_least is not None else "to drop it"
    least = enough if asked.measure == "at_least" else None
    means, series, readings = {}, [], []
    for place, routine in usable():
        with trying(place):
            means[place] = [routine.mean(x) for x in acs]
    for place, routine in usable():
        with trying(place, lasting=False):
            values = means[place] if least is None else [routine.at_least(least, x) for x in acs]
            readings.append(_reading(lettered(place, routine), routine, ac, enough, goal))
            series.append(Series(lettered(place, routine), values, place))
    fields = [each.against for _, each in usable() if each.against]
    nouns = list(dict.fromkeys(field.noun or field.label for field in fields))
    usual_noun = routines[0].base.main_defense.label if routines else "defense"
    noun = nouns[0] if len(nouns) == 1 else usual_noun
    chart = Chart(
        ", or ".join(dict.fromkeys(field.label for field in fields)) or f"Target's {noun}",
        MEASURES["mean"] if least is None else f"Chance {goal}",
        acs,
        series,
        are_chances=least is not None,
        crossings=crossings(series),
        chosen=ac,
    )
    refusals = [
        Row("–", lettered(place, routines[place]), cause, "bad")
        for place, cause in sorted(problems.items())
    ]
    if not series:
        return chart._replace(words=refusals)
    strikes = [each.strike for each in routines if each.strike]
    facts = ", ".join(protection_facts(routines[0].game, routines[0].base, strikes))
    whom = " ".join(filter(None, (foe.name.strip() and f"{foe.name.strip()},", noun, str(ac))))
    heading = Row("", f"Expected damage against {whom}", facts and f"Counting {facts}.", "total")
    verdict = _verdict(chart, noun)
    words = [*verdict, heading, *readings] if foe == NO_FOE else [heading, *readings, *verdict]
    return chart._replace(words=[*refusals, *words])


def _acs(evens: Sequence[tuple[int, int]]) -> tuple[range, int]:
    """The ACs run from easy to hard, around a usual one. Past either end little changes."""
    step = evens[0][1] if evens else 1
    middles = [ac * step for ac, _ in evens] or [_UNARMORED + 5]
    # Later attacks and explosions still gain 25 below the middle; few targets are that soft.
    first = min(max(_UNARMORED * step - 5, min(middles) - 25), min(middles) - 5)
    last = min(max(middles) + 14, first + _MOST_ACS - 1)
    return range(first * step, (last + 1) * step, step), middles[0] * step


def _reading(name: str, routine: Routine, ac: int, least: int | None, goal: str) -> Row:
    notes = [f"{percent(chance)} {what}" for what, chance in routine.chances(ac).hurdles.items()]
    if least is not None:
        notes.append(f"{percent(routine.at_least(least, ac))} {goal}")
    return Row(amount(routine.mean(ac)), name, "; ".join(notes))


def _verdict(chart: Chart, noun: str) -> list[Row]:
    """Which is best where, and each crossing."""
    if len(chart.series) < 2:
        return []
    xs = chart.xs

    def leaders(place: int) -> list[str]:
        best = max(each.values[place] for each in chart.series)
        return [each.letter for each in chart.series if are_level(each.values[place], best)]

    spans = []
    for letters, run in groupby(range(len(xs)), leaders):
        first, *rest = run
        *others, last = letters
        who = f"{', '.join(others)} and {last} are level" if others else f"{last} is best"
        where = f"from {noun} {xs[first]} to {xs[rest[-1]]}" if rest else f"at {noun} {xs[first]}"
        spans.append(f"{who} {where}")
    crossed = [
        f"{each.rising.letter} overtakes {each.falling.letter} "
        f"between {noun} {xs[each.before]} and {xs[each.after]}."
        for each in chart.crossings
    ]
    return [
        Row("", "; ".join(spans) + ".", " ".join(crossed) or "The lines do not cross.", "total")
    ]
