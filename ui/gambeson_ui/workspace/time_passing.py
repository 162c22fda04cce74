"""Next round and the game's rests, worked out only when they are asked for."""

from collections.abc import Callable
from functools import partial

from gambeson_rules.character.editing import Change
from gambeson_rules.game.playing import time_passed
from gambeson_rules.upkeep.timing import Rest
from gambeson_ui.workspace.session import Session

NEXT_ROUND = "Next round"


def time_commands(session: Session) -> dict[str, Callable[[], object]]:
    rests = {rest.name: partial(pass_time, session, rest) for rest in session.document.game.rests}
    return {NEXT_ROUND: partial(pass_time, session), **rests}


def pass_time(session: Session, rest: Rest | None = None) -> None:
    document = session.leader.document
    session.close_roll()

    def passing() -> Change:
        change = time_passed(document.game, document.sheet, rest, document.catalog, session.dice)
        if not rest:
            return change
        from gambeson_rules.turn.resting import told

        return told(change, document.sheet, document.outcome(change))

    if session.leader.attempt(passing) and rest:
        session.rested.emit(rest)
