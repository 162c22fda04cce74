"""Which bonuses count when several compete."""

from collections.abc import Container, Sequence

from gambeson_rules.engine.tally import Part, Tally, worth


def best(parts: Sequence[Part]) -> int:
    """The place of the best part; the first wins a tie."""
    return max(range(len(parts)), key=lambda place: worth(parts[place]))


def beaten(loser: Part, winner: Part, rule: str) -> Part:
    verdict = "is better" if worth(winner) > worth(loser) else "gives as much"
    return loser.denied(f"{winner.source} {verdict}, and {rule}")


def best_of(parts: Sequence[Part], rule: str) -> Tally:
    """Only the best bonus counts. Penalties still add, as does a bonus that always stacks."""
    rivals = [place for place, part in enumerate(parts) if _competes(part)]
    if not rivals:
        return Tally(*parts)
    winner = rivals[best([parts[place] for place in rivals])]
    judged = list(parts)
    for place in rivals:
        if place != winner:
            judged[place] = beaten(parts[place], parts[winner], rule)
    return Tally(*judged, source=parts[winner].source, type=parts[winner].type)


def stacked(parts: Sequence[Part], exclusive: Container[str]) -> list[Part]:
    """`parts`, with each of the `exclusive` types settled into one tally at its first place.

    Penalties add, unless `exclusive` also has their type after a minus sign. The result can be
    stacked again with more parts, at a cost that grows only with those.
    """
    places: list[Part | list[Part]] = []
    rivals: dict[str, list[Part]] = {}
    for part in parts:
        if part.type == "untyped" or (rivalry := _rivalry(part)) not in exclusive:
            places.append(part)
        elif rivalry in rivals:
            rivals[rivalry].append(part)
        else:
            places.append(rivals.setdefault(rivalry, [part]))
    return [_settled(place) if isinstance(place, list) else place for place in places]


def bundled(parts: Sequence[Part], exclusive: Container[str]) -> list[Part]:
    """As `stacked`, with all that simply adds in one tally, for many numbers to share."""
    settled = stacked(parts, exclusive)
    rivals = [part for part in settled if _rivalry(part) in exclusive]
    others = [part for part in settled if _rivalry(part) not in exclusive]
    return [*rivals, Tally(*others)] if others else rivals


def _settled(rivals: list[Part]) -> Part:
    if len(rivals) == 1:
        return rivals[0]
    if worth(rivals[0]) > 0:
        return best_of(rivals, f"{rivals[0].type} bonuses do not stack")
    place = min(range(len(rivals)), key=lambda at: worth(rivals[at]))
    worst = rivals[place]
    reason = f"only the worst {worst.type} penalty counts, from {worst.source}"
    judged = (each if at == place else each.denied(reason) for at, each in enumerate(rivals))
    return Tally(*judged, source=worst.source, type=worst.type)


def _rivalry(part: Part) -> str:
    if part.type == "untyped" or part.stacks or not (amount := worth(part)):
        return ""
    return part.type if amount > 0 else f"-{part.type}"


def _competes(part: Part) -> bool:
    return not part.stacks and worth(part) > 0
