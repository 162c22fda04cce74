"""Keeping the journal, in which coins, experience and levels record themselves."""

from collections.abc import Iterator

from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.character.journal import JournalLine
from gambeson_rules.character.money import Currency, sum_of
from gambeson_rules.character.values import MAX_ENTRIES


def note_added(character: Character, today: str) -> Change:
    """Adds an empty note at the end."""
    return Change("Add a note", {("journal",): (*character.journal, {"date": today})})


def line_removed(character: Character, place: int) -> Change:
    lines = character.journal
    return Change(
        "Remove a line of the journal", {("journal",): lines[:place] + lines[place + 1 :]}
    )


def newest_first(character: Character) -> list[int]:
    """The places of its lines, by date and then by the order of writing."""
    lines = character.journal
    return sorted(range(len(lines)), key=lambda place: (lines[place].date, place), reverse=True)


def notes_text(character: Character) -> str:
    """What the player wrote, oldest first, without the lines that wrote themselves."""
    lines = (character.journal[place] for place in reversed(newest_first(character)))
    notes = (each for each in lines if each.text.strip() and each.is_the_players)
    return "\n".join(": ".join(filter(None, (each.date, each.text.strip()))) for each in notes)


def recorded(
    before: Character, after: Character, cause: str, today: str, currency: Currency
) -> Character:
    """Adds one line to `after`, for all that `cause` did to coins, experience and levels.

    The line takes the place of any that the steps of a draft wrote on the way.
    """
    if after.companions is not before.companions and _ids(after) == _ids(before):
        pairs = zip(before.companions, after.companions, strict=True)
        after = after.updated(
            companions=tuple(recorded(*pair, cause, today, currency) for pair in pairs)
        )
    if not (gained := ", ".join(_gains(before, after, currency))):
        return after
    lines = [*before.journal, JournalLine(date=today, text=cause, gained=gained, cause=cause)]
    if len(lines) > MAX_ENTRIES:  # a full journal must neither stop play nor lose a note
        lines.remove(next(line for line in lines if not line.is_the_players))
    return after.updated(journal=tuple(lines))


def _ids(character: Character) -> list[str]:
    return [each.id for each in character.companions]


def _gains(before: Character, after: Character, currency: Currency) -> Iterator[str]:
    if worth := sum_of(after.coins) - sum_of(before.coins):
        yield ("+" if worth > 0 else "-") + currency.text(abs(worth))
    if experience := after.experience - before.experience:
        yield f"{experience:+,} XP"
    if after.level != before.level:
        yield f"level {before.level} → {after.level}" if before.level else f"level {after.level}"
