"""A roll at a glance: its total, and a line for each throw."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from gambeson_rules.engine.explaining import Row
from gambeson_rules.rolls.accounts import account, log_rows, title_of
from gambeson_rules.rolls.resolve import Result, Throw
from gambeson_rules.text import capitalized


class Fall(Enum):
    PLAIN = auto()
    CRITICAL = auto()
    FAILED = auto()


class ThrowLine(NamedTuple):
    die: str
    """The face that counted, if a die was thrown to hit or to succeed."""
    total: str
    verdict: str
    remark: str
    damage: str
    fall: Fall
    working: list[Row]
    """Every die and bonus."""


class Summary(NamedTuple):
    title: str
    figure: str
    caption: str
    lines: list[ThrowLine]
    logged: Sequence[Row]
    """The same, as the log has it."""

    def for_chat(self, name: str) -> str:
        heading = f"{name} · {self.title}: {self.figure} {self.caption}".strip()
        lines = (f"{row.figure} · {row.text} · {row.note}" for row in self.logged)
        return "\n".join([heading, *lines])


def summary_of(result: Result) -> Summary:
    lines = [_line(result, throw) for throw in result.throws]
    return Summary(title_of(result.plan), *_headline(result.throws), lines, log_rows(result))


def summary_of_dice(rows: Sequence[Row]) -> Summary:
    """Sums up dice that were rolled for no attack and no check, from their rows in the log."""
    if len(rows) == 1:
        return Summary(rows[0].text, rows[0].figure, rows[0].note, [], rows)
    lines = [ThrowLine("", row.figure, "", row.note, "", Fall.PLAIN, [row]) for row in rows]
    return Summary(f"{len(rows)} rolls", "", "", lines, rows)


def _headline(throws: Sequence[Throw]) -> tuple[str, str]:
    first, dealt = throws[0], sum(throw.damage for throw in throws)
    attacks = [throw.outcome.success for throw in throws if throw.swing.sides]
    if not attacks:
        return str(dealt), "damage" + f", {dealt // 2} after a save" * first.may_be_halved
    if len(throws) > 1:
        hits = f"damage, {attacks.count(True)} of {len(attacks)} hit"
        return str(dealt), "damage if they hit" if None in attacks else hits
    if (first.damage_roll or first.contests) and first.outcome.success is not None:
        return str(dealt), "damage"
    if first.damage_roll:
        return str(first.total), f"to hit, for {dealt} damage"
    return str(first.total), first.outcome.verdict


def _line(result: Result, throw: Throw) -> ThrowLine:
    outcome, swing = throw.outcome, throw.swing
    fall = Fall.FAILED if outcome.success is False else Fall.PLAIN
    return ThrowLine(
        str(throw.natural) if swing.sides else "",
        str(throw.total) if swing.sides else "",
        capitalized(outcome.verdict) if swing.sides else "",
        "; ".join(filter(None, (swing.title, *_remarks(throw)))),
        str(throw.damage) if throw.damage_roll else "",
        Fall.CRITICAL if outcome.critical else fall,
        account(Result(result.plan, (throw,))),
    )


def _remarks(throw: Throw) -> list[str]:
    edge, second, more = throw.swing.edge, throw.confirmation, throw.critical_roll
    remarks = [f"{second.total} to confirm"] if second else []
    remarks += [f"{more.total} more if confirmed"] if more else []
    remarks += filter(None, (each.outcome.verdict for _, each in throw.contests[-1:]))
    remarks += filter(None, [throw.outcome.sequel])
    if edge.net:
        remarks.append(edge.net)
    if not throw.swing.sides and throw.outcome.damage:
        remarks += [throw.outcome.damage.type]
    if throw.swing.sides and not (throw.swing.under or throw.outcome.verdict):
        remarks.append(f"with {throw.total - throw.natural:+d}")
    return remarks
