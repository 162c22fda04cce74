"""What differs between two sheets: for a look before you equip, and before you level up."""

from collections import defaultdict
from collections.abc import Iterator

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.engine.explaining import Row, Tone, figure
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.engine.stat_rules import Notation
from gambeson_rules.engine.strike import Strike
from gambeson_rules.engine.tally import Amount, Line, Tally, worth
from gambeson_rules.errors import Path
from gambeson_rules.text import signed

_INNER_SHOWN = ("max_hp", "size", "skill_points", "feats", "ability_increases", "known", "prepared")
"""Of the inner stats, only these and the members of these families are compared."""
_MOST_ATTACKS = 6


def switched_on(adding: Change, character: Character) -> Change:
    """Switches on any feature that the change adds, as a spell would be once it is cast."""
    places = range(len(character.features), len(adding.edits.get(("features",), ())))
    return adding.plus({("features", place, "active"): True for place in places})


def differences(before: Sheet, after: Sheet, shown: Path = ()) -> list[Row]:
    """Lists each number that moves, and then what would not stack.

    The feature at `shown` is not listed as new, since the player is already looking at it.
    """
    known = {(each.name, each.level) for _, each in before.hero.effects.features}
    gained = [
        Row("New", each.title, each.description[:200], "better")
        for path, each in after.hero.effects.features
        if each.level and path != shown and (each.name, each.level) not in known
    ]
    attacks = list(_attacks(before, after))
    if len(attacks) > _MOST_ATTACKS:
        more = f"And {len(attacks) - _MOST_ATTACKS} more changes to attacks"
        attacks[_MOST_ATTACKS:] = [Row("", more, tone="aside")]
    numbers, skills = _stats(before, after)
    return [
        *numbers,
        *attacks,
        *skills,
        *gained,
        *_companions(before, after),
        *_wasted(before, after),
        *(Row("!", each, tone="worse") for each in after.warnings if each not in before.warnings),
    ]


def _tone(change: Amount, stat: Stat) -> Tone:
    return "better" if stat.is_improved_by(change) else "worse"


def _is_shown(stat: Stat) -> bool:
    if stat.group == "inner":
        return (stat.family or stat.name) in _INNER_SHOWN
    ability = stat.rule and stat.rule.ability
    return stat.name not in (f"check.{ability}", f"{ability}_mod")


def _stats(before: Sheet, after: Sheet) -> tuple[list[Row], list[Row]]:
    """Returns other stats and then skills. Skills that move by one amount share a row."""
    rows, skills = [], defaultdict(list)
    for name, stat in (before.stats | after.stats).items():
        old, new = before.stats.get(name), after.stats.get(name)
        if not _is_shown(stat) or (old and new and old.text == new.text):
            continue
        change = (worth(new.tally) if new else 0) - (worth(old.tally) if old else 0)
        if change and old and new and stat.group == "skill":
            skills[change].append(stat)
        elif change and stat.form.is_switch:
            rows.append(Row("New" if change > 0 else "Gone", stat.label, tone=_tone(change, stat)))
        elif change:
            step = signed(int(change)) if change == int(change) else ""
            text = f"{old.text} → {new.text if new else 'none'}" if old else stat.text
            rows.append(Row(step, f"{stat.label} {text}", tone=_tone(change, stat)))
    return rows, [
        Row(figure(change), ", ".join(s.label for s in stats), tone=_tone(change, stats[0]))
        for change, stats in skills.items()
    ]


def _attacks(before: Sheet, after: Sheet) -> Iterator[Row]:
    old, new = (
        {each.label: each for each in sheet.rollable.values() if isinstance(each, Strike)}
        for sheet in (before, after)
    )
    for label, strike in new.items():
        if label not in old:
            yield Row(
                "New", f"{label} {strike.attack_stat.text}, {strike.damage_stat.text}", "", "better"
            )
    yield from (Row("Gone", label, tone="worse") for label in old if label not in new)
    for label in (label for label in new if label in old):
        for part in ("attack_stat", "damage_stat"):
            was, now = getattr(old[label], part), getattr(new[label], part)
            if was.text != now.text:
                change = worth(now.tally) - worth(was.tally)
                step = signed(int(change)) if change and was.tally.dice == now.tally.dice else ""
                tone = _tone(change or len(now.text) - len(was.text), now)
                yield Row(step, f"{now.label} {was.text} → {now.text}", tone=tone)


def _companions(before: Sheet, after: Sheet) -> Iterator[Row]:
    for old, new in zip(before.companions, after.companions, strict=False):
        if numbers := [row.text for row in _stats(old, new)[0]]:
            yield Row("", new.character.title, "; ".join(numbers), "total")


def _wasted(before: Sheet, after: Sheet) -> Iterator[Row]:
    """Bonuses that would be offered and not count in full."""
    earlier = _lost_lines(before)
    for (source, reason), (label, each) in _lost_lines(after).items():
        if (source, reason) not in earlier:
            text = f"{source}: {figure(each.offered, each.offered_dice)} to {label}"
            yield Row("–", text, reason, "lost")


def _lost_lines(sheet: Sheet) -> dict[tuple[str, str], tuple[str, Line]]:
    """Lesser defences and weights leave things out by their nature, so they are not looked at."""
    stats = (
        each
        for each in sheet.stats.values()
        if (each.group != "defense" or each is sheet.main_defense)
        and each.form is not Notation.POUNDS
    )
    tallies: list[tuple[str, Tally]] = [(stat.label, stat.tally) for stat in stats]
    for strike in sheet.strikes[:_MOST_ATTACKS]:
        tallies += [("attack", strike.attack), ("damage", strike.damage)]
    return {
        (each.source, each.reason): (label, each)
        for label, tally in reversed(tallies)
        for each in tally.lines()
        if each.reason
        and not (each.situation or each.conditional)
        and (each.offered > each.counted or each.offered_dice != each.dice)
    }
