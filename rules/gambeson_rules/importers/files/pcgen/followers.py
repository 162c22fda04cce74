"""Familiars and companions, each of which has a file of its own."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.files import Beside
from gambeson_rules.importers.files.pcgen.lines import Lines, upright
from gambeson_rules.importers.files.values import bond_named
from gambeson_rules.importers.record import Record

_MOST = 10
_FILE_NAME = re.compile(r"(?i)(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)[^:\x00-\x1f]{1,200}\.pcg")
"""On Windows, a name such as con.pcg would open a device instead of a file."""
_ELSEWHERE = "Its {} {} is in a file of its own. Put that in this file's folder, and it comes along"
_OF_ANOTHER_GAME = "Its {} {} is of another game, so import that file by itself"


def hints(lines: Lines) -> Iterator[str]:
    """Yields each follower's kind and race, which tell such picks as a wizard's familiar."""
    for each in lines.all("FOLLOWER"):
        yield from each.get("TYPE").lower().split()
        yield upright(each.get("RACE").rpartition("~")[2].strip()).lower()


def join(master: Record, lines: Lines, beside: Beside, read: Callable[[Lines], Record]) -> None:
    """No path is followed, and a file that does not name this master is left alone."""
    for place, each in enumerate(lines.all("FOLLOWER")):
        kind, name = each.get("TYPE").lower(), re.split(r"[/\\]", each.get("FILE"))[-1]
        with suppress(RulesError):
            own = Lines(beside(name) if place < _MOST and _FILE_NAME.fullmatch(name) else b"")
            if own.get("MASTER") and own.get("MASTER") == master.name:
                follower = read(own)
                follower.bond = bond_named(kind)
                if follower.conventions.game == master.conventions.game:
                    master.minions.append(follower)
                else:
                    master.unread.append(_OF_ANOTHER_GAME.format(kind or "follower", each.value))
                continue
        master.unread.append(_ELSEWHERE.format(kind or "follower", each.value))
