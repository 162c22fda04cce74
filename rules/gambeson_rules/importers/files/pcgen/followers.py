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
"""Windows takes those few for devices."""
_ELSEWHERE = "Its {} {} is in a file of its own. Put that in this file's folder, and it comes along"


def hints(lines: Lines) -> Iterator[str]:
    """What they are tells what their master has picked."""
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
                master.minions.append(follower := read(own))
                follower.bond = bond_named(kind)
                continue
        master.unread.append(_ELSEWHERE.format(kind or "follower", each.value))
