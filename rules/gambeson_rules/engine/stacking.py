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

    The result can be stacked again with more parts, at a cost that grows only with those.
    """
    places: list[Part | str] = []
    rivals: dict[str, list[Part]] = {}
    for part in parts:
        if part.type not in exclusive or not _competes(part):
            places.append(part)
        elif part.type in rivals:
            rivals[part.type].append(part)
        else:
            rivals[part.type] = [part]
            places.append(part.type)
    return [_settled(rivals[place]) if isinstance(place, str) else place for place in places]


def bundled(parts: Sequence[Part], exclusive: Container[str]) -> list[Part]:
    """As `stacked`, with all that simply adds in one tally, for many numbers to share."""
    settled = stacked(parts, exclusive)
    rivals = [part for part in settled if part.type in exclusive and _competes(part)]
    others = [part for part in settled if part.type not in exclusive or not _competes(part)]
    return [*rivals, Tally(*others)] if others else rivals


def _settled(rivals: list[Part]) -> Part:
    if len(rivals) == 1:
        return rivals[0]
    return best_of(rivals, f"{rivals[0].type} bonuses do not stack")


def _competes(part: Part) -> bool:
    return not part.stacks and worth(part) > 0
