"""Rolls in words: before they are made, in full, and for the log."""

from collections.abc import Iterable, Sequence

from gambeson_rules.dice.printing import dice_in_words, show_faces, show_roll
from gambeson_rules.dice.roller import Roll
from gambeson_rules.engine.explaining import Row, Tone, explain, figure
from gambeson_rules.engine.stat import with_dice
from gambeson_rules.rolls.plan import Contest, Edge, Plan, Swing, Verdict
from gambeson_rules.rolls.request import Incoming
from gambeson_rules.rolls.resolve import Result, Throw
from gambeson_rules.text import capitalized, spaced

_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "total"}


def _edge_note(edge: Edge) -> str:
    sides = {"advantage": edge.advantage, "disadvantage": edge.disadvantage}
    notes = [f"{name}: {', '.join(reasons)}" for name, reasons in sides.items() if reasons]
    return "; ".join(notes) + (". Our reading: they cancel" if len(notes) == 2 else "")


def _asides(notes: Iterable[str]) -> list[Row]:
    return [Row("", note, tone="aside") for note in notes]


def preview(plan: Plan) -> list[Row]:
    """What is about to be rolled."""
    first = plan.swings[0]
    if not first.sides and (dealt := first.judge(0, 0).damage):
        heading = Row("", f"{plan.title}: {dealt.roll} {dealt.type}".strip(), tone="total")
        return [heading, *explain(dealt.tally), *_coming(first), *_asides(plan.notes)]
    bonuses = "/".join(figure(swing.bonus.value) for swing in plan.swings if not swing.needs)
    plain = not first.bonus.parts and not plan.damage
    heading = Row(
        "" if plain else with_dice(bonuses, first.bonus.dice), title_of(plan), "", "total"
    )
    die = Row(
        str(first.die),
        "The die, which comes off" if first.under else "The die",
        _edge_note(first.edge),
    )
    damage = [Row("", f"Damage: {plan.damage}", tone="total")] if plan.damage else []
    return [heading, die, *explain(first.bonus), *damage, *_coming(first), *_asides(plan.notes)]


def _coming(swing: Swing) -> list[Row]:
    rows = []
    for throw, against, *_ in filter(None, (swing.barrier, swing.save)):
        words, bonus = f"{throw.title}, against {against}", throw.bonus
        rows += [Row(figure(bonus.value, bonus.dice), words, _edge_note(throw.edge), "total")]
        rows += explain(bonus) if len(bonus.parts) > 1 else []
    return rows


def title_of(plan: Plan, own: str = "") -> str:
    whom = ", ".join(filter(None, (plan.target, plan.against)))
    return (own or plan.title) + (f" against {whom}" if whom else "")


def account(result: Result) -> list[Row]:
    """Each die, each term and the verdict of each throw."""
    rows = []
    for number, throw in enumerate(result.throws, 1):
        title = title_of(result.plan, throw.swing.title)
        title += f", attack {number}" if len(result.throws) > 1 and throw.swing.sides else ""
        if not throw.swing.sides and (throw.outcome.damage or throw.contests or throw.veil):
            dealt = explain(throw.outcome.damage.tally) if throw.outcome.damage else []
            rows += [_damage_row(throw, title), *dealt, *_veil_rows(throw), *_contest_rows(throw)]
            continue
        outcome, die = throw.outcome, throw.die.pools[0]
        verdict = capitalized(outcome.verdict)
        tone = _TONES[outcome.success]
        rows.append(Row(str(throw.total), verdict or title, title if verdict else "", tone))
        faces = f"{die.dice} shows {show_faces(die)}"
        rows.append(
            Row(
                str(-throw.natural if throw.swing.under else throw.natural),
                faces,
                _edge_note(throw.swing.edge),
            )
        )
        if throw.bonus_dice:
            rows.append(Row(figure(throw.bonus_dice.total), show_roll(throw.bonus_dice)))
        if number == 1:
            rows += explain(throw.swing.bonus)
        else:
            rows.append(Row(figure(throw.swing.bonus.value), "Attack bonus"))
        rows += _asides(filter(None, [outcome.sequel]))
        rows += _veil_rows(throw)
        if second := throw.confirmation:
            rows.append(Row(str(second.total), "To confirm", _dice_and_bonus(second), "total"))
        rows += _contest_rows(throw)
        if throw.damage_roll and outcome.damage:
            rows.append(
                Row(
                    str(throw.damage),
                    _damage_label(throw).capitalize(),
                    _damage_dice(throw),
                    "total",
                )
            )
            if not any(earlier.damage_roll for earlier in result.throws[: number - 1]):
                rows += explain(outcome.damage.tally)
        if more := throw.critical_roll:
            rows.append(
                Row(figure(more.total), "More if it is confirmed", show_roll(more), "total")
            )
    return [*_total_damage(result.throws), *rows, *_asides(result.plan.notes)]


def _veil_rows(throw: Throw) -> list[Row]:
    return [Row(str(throw.veil.total), _veil_text(throw), tone="total")] if throw.veil else []


def _veil_notes(throw: Throw) -> list[str]:
    return [f"{throw.veil.total} on {_veil_text(throw)}"] if throw.veil else []


def _veil_text(throw: Throw) -> str:
    chance, is_rerolled = throw.swing.veil or (0, False)
    return f"d% against a miss chance of {chance}" + ", with one reroll" * is_rerolled


def _contest_rows(throw: Throw) -> list[Row]:
    return [
        Row(
            str(each.total) if each.swing.sides else "",
            capitalized(each.outcome.verdict),
            _contest_text(contest, each),
            _TONES[each.outcome.success],
        )
        for contest, each in throw.contests
        if each.outcome.verdict
    ]


def _contest_text(contest: Contest, throw: Throw) -> str:
    if not throw.swing.sides:
        return ""
    dice = f"{_dice_and_bonus(throw)} = {throw.total}"
    return f"{throw.swing.title}, {dice} against {contest.against}"


def _contest_notes(throw: Throw) -> list[str]:
    return [text for each in throw.contests if (text := _contest_text(*each))]


def _damage_row(throw: Throw, title: str) -> Row:
    return Row(str(throw.damage), f"{title}: damage", _damage_dice(throw), "total")


def _damage_label(throw: Throw) -> str:
    return "damage if it hits" if throw.outcome.success is None else "damage"


def _damage_dice(throw: Throw) -> str:
    if throw.damage_roll is None:
        return ""
    floor = ". Our reading: never below 0" if throw.damage_roll.total < 0 else ""
    saved = f"; {throw.damage_after_a_save} after a save" if throw.may_be_halved else ""
    change = throw.damage - max(0, throw.damage_roll.total)
    met = f"; vulnerability added {change}" if change > 0 else f"; protections stopped {-change}"
    return show_roll(throw.damage_roll) + _by_type(throw) + met * bool(change) + saved + floor


def _by_type(throw: Throw) -> str:
    """Such as " = 9 slashing, 4 fire"."""
    if (damage := throw.outcome.damage) is None:
        return ""
    parts = [f"{amount} {spaced(type)}".strip() for type, amount in throw.amounts.items() if amount]
    return f" = {', '.join(parts)}" if len(parts) > 1 else f" {damage.type}".rstrip()


def _total_damage(throws: Sequence[Throw]) -> list[Row]:
    if len(throws) == 1 or any(throw.outcome.success is None for throw in throws):
        return []
    hits = [bool(throw.outcome.success) for throw in throws if not throw.swing.needs]
    total = sum(throw.damage for throw in throws)
    return [Row(str(total), "Damage in all", f"{sum(hits)} of {len(hits)} attacks hit", "total")]


def _dice_and_bonus(throw: Throw) -> str:
    die, fixed = show_roll(throw.die), throw.swing.bonus.value
    terms = [f"{fixed} - {die}"] if throw.swing.under else [die, *([str(fixed)] if fixed else [])]
    terms += [show_roll(throw.bonus_dice)] if throw.bonus_dice else []
    return " + ".join(terms).replace("+ -", "- ")


def log_rows(result: Result) -> list[Row]:
    """One row a throw, with every die in its note."""
    rows = []
    for throw in result.throws:
        if not throw.swing.sides:
            title = throw.swing.title or ", ".join([result.plan.title, *result.plan.notes])
            row = _damage_row(throw, title)
            if throw.contests or throw.veil:
                notes = (*_veil_notes(throw), *_contest_notes(throw), row.note)
                note = "; ".join(filter(None, notes))
                row = row._replace(text=", ".join([row.text, *throw.verdicts]), note=note)
            rows.append(row)
            continue
        words = throw.verdicts
        note = _dice_and_bonus(throw)
        if result.plan.against:
            note += f" against {result.plan.against}"
        note = "; ".join([note, *_veil_notes(throw)])
        if second := throw.confirmation:
            note += f"; to confirm, {_dice_and_bonus(second)} = {second.total}"
        note = "; ".join([note, *_contest_notes(throw)])
        if throw.damage_roll:
            words.append(f"{throw.damage} {_damage_label(throw)}")
            note += f"; damage {_damage_dice(throw)}"
        words += filter(None, [throw.outcome.sequel])
        if more := throw.critical_roll:
            words.append(f"{more.total} more if confirmed")
            note += f"; and {show_roll(more)}"
        title = throw.swing.title or result.plan.title
        text = title + (f": {', '.join(words)}" if words else "")
        rows.append(Row(str(throw.total), text, note, _TONES[throw.outcome.success]))
    return rows


def roll_row(rolled: Roll, title: str = "") -> Row:
    return Row(
        str(rolled.total), title or dice_in_words(rolled.expression), show_roll(rolled), "total"
    )


def attacked_row(incoming: Incoming, verdicts: Sequence[Verdict]) -> Row:
    """For the log: the verdict against the first defence, and the others in the note."""
    first, *others = verdict_rows(verdicts)
    note = "; ".join(f"{row.figure.lower()} against {row.text}" for row in others)
    return first._replace(text=f"{incoming.title}, against {first.text}", note=note)


def verdict_rows(verdicts: Iterable[Verdict]) -> list[Row]:
    """The rows take the defender's side, so a hit is bad."""
    return [
        Row(
            "Hit" if each.hit else "Miss",
            f"{each.label} {each.value}",
            each.note,
            _TONES[not each.hit],
        )
        for each in verdicts
    ]
