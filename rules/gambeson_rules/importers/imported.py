"""A record becomes a character, with the proof that the player is shown first."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.character import MAX_COMPANIONS, Character, Origin
from gambeson_rules.character.editing import validated
from gambeson_rules.character.portrait import is_fit_as_it_is
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import RulesError
from gambeson_rules.games import compute
from gambeson_rules.importers.building import built
from gambeson_rules.importers.building.asking_later import reopen_choices_of_play
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.stowing import free_the_shield_hand
from gambeson_rules.importers.building.surplus import allow_surplus
from gambeson_rules.importers.checking import Check, checked
from gambeson_rules.importers.item_ids import with_lasting_ids
from gambeson_rules.importers.marks import marks_of, written
from gambeson_rules.importers.provenance import provenance_of
from gambeson_rules.importers.record import Record


@dataclass(frozen=True)
class Imported:
    character: Character
    """With a line for each difference from the printed totals."""
    checks: list[Check]
    """The main totals, then the first bonus of each attack in printed order."""
    minor_checks: list[Check]
    """Damage bonuses, and saves by ability."""
    unread: list[str]
    """The text that was not understood."""
    guesses: list[str]
    """A sentence for each thing that was left open."""
    text_only: list[str]
    """The descriptions that are kept in the notes."""

    @cached_property
    def sheet(self) -> Sheet:
        return compute(self.character)

    @property
    def unmatched(self) -> list[str]:
        """The names that the catalog lacks. They are on the sheet, and change no number."""
        return [each.title for _, each in provenance_of(self.character).text_only]


def imported(
    record: Record,
    catalogs: Callable[[str], Catalog],
    portrait_of: Callable[[bytes], str] = lambda _: "",
    master: Hero | None = None,
) -> Imported:
    """`portrait_of` turns a picture into what a character holds."""
    try:
        draft, sheet = built(record, catalogs(record.conventions.game), master)
        checks = checked(draft, sheet, record.totals)
        free_the_shield_hand(draft)
        reopen_choices_of_play(draft)
        if record.stated and not record.bond:
            allow_surplus(draft, sheet)
        minions = [
            imported(each, catalogs, portrait_of, draft.hero() if each.stated else None)
            for each in record.minions[:MAX_COMPANIONS]
        ]
        draft.fields |= {
            "portrait": _portrait(draft, portrait_of),
            "companions": [
                each.character.updated(id=f"minion-{n}") for n, each in enumerate(minions, 1)
            ],
        }
        character = with_lasting_ids(draft.character())
        brought = written(marks_of(character))
        origin = {"program": record.program, "key": record.key, "brought": brought}
        character = character.updated(origin=validated(Origin, origin))
    except RulesError as error:
        field = next((f"{step} " for step in reversed(error.path) if isinstance(step, str)), "")
        raise RulesError(f"no sheet can hold this character: {field}{error.cause}") from None
    return Imported(
        character,
        [check for check in checks if not check.minor],
        [check for check in checks if check.minor],
        [*filter(None, draft.unread), *(text for each in minions for text in each.unread)],
        draft.guesses,
        list(filter(None, record.notes)),
    )


def _portrait(draft: Draft, portrait_of: Callable[[bytes], str]) -> str:
    picture = draft.record.portrait
    if not picture or is_fit_as_it_is(picture):
        return b64encode(picture).decode()
    try:
        return portrait_of(picture)
    except RulesError as error:
        draft.unread.append(f"Its portrait {error.cause}")
        return ""
