"""What going back to another version of a character would change: its record, then its numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from gambeson_rules.character.character import Character
from gambeson_rules.character.model import Model
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.reports.comparing import differences
from gambeson_rules.text import capitalized, plural, quoted, spaced

MOST_ROWS = 200
_WORDS = {"hp_rolls": "hit dice", "ancestry": "race", "active": "in use", "source": "catalog entry"}
_SILENT = {"items", "features", "classes", "companions", "abilities"}
"""These lists go unnamed in a row, since their entries' names say what they are."""
_CONTEXT = 20


def what_restoring_changes(now: Sheet, then: Sheet) -> list[Row]:
    """The list is empty only if the characters are equal. Both must be of one game."""
    record = list(islice(_changes(now.character, then.character, ()), MOST_ROWS + 1))
    if not record:
        return []
    if len(record) > MOST_ROWS:
        record[MOST_ROWS] = Row("", "And more", tone="aside")
    numbers = differences(now, then)[:MOST_ROWS]
    return [*record, *([Row("", "Numbers", tone="total")] if numbers else []), *numbers]


def _changes(old: Any, new: Any, place: tuple[str, ...]) -> Iterator[Row]:
    """It walks the models themselves, so a field that is added later cannot be missed."""
    if old == new:
        return
    if isinstance(old, Model) and type(old) is type(new):
        for name in type(old).model_fields:
            word = _WORDS.get(name, spaced(name))
            inner = place if name in _SILENT else (*place, word)
            yield from _changes(getattr(old, name), getattr(new, name), inner)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            word = spaced(name).replace(".", " ")
            yield from _changes(old.get(name), new.get(name), (*place, word))
    elif isinstance(old, tuple) and isinstance(new, tuple) and _are_models((*old, *new)):
        yield from _list_changes(old, new, place)
    elif place[-1:] == ("portrait",):
        yield _row(place, "a different one" if old and new else "back" if new else "removed")
    elif isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) > 2 * _CONTEXT:
        yield _text_change(old, new, place)
    else:
        yield _row(place, f"{_shown(old)} → {_shown(new)}")


def _list_changes(
    old: Sequence[Model], new: Sequence[Model], place: tuple[str, ...]
) -> Iterator[Row]:
    before, after = _by_identity(old), _by_identity(new)
    where = ", ".join(place)
    for identity, each in after.items():
        if identity in before:
            yield from _changes(before[identity], each, (*place, _title(before[identity])))
        else:
            yield Row("Back", _title(each), where, "better")
    for identity, each in before.items():
        if identity not in after:
            yield Row("Gone", _title(each), where, "worse")
    if [each for each in before if each in after] != [each for each in after if each in before]:
        yield _row(place or ("entries",), "in another order")


def _by_identity(models: Sequence[Model]) -> dict[object, Model]:
    """Namesakes are told apart by their order."""
    seen: Counter[object] = Counter()
    found: dict[object, Model] = {}
    for each in models:
        name = type(each), getattr(each, "id", "") or _title(each)
        seen[name] += 1
        found[name, seen[name]] = each
    return found


def _text_change(old: str, new: str, place: tuple[str, ...]) -> Row:
    """Quotes both texts from just before their first difference."""
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    start = max(0, (min(len(old), len(new)) if same is None else same) - _CONTEXT)
    was, now = _excerpt(old, start), _excerpt(new, start)
    growth = len(new.split()) - len(old.split())
    size = f"{plural(abs(growth), 'word')} {'longer' if growth > 0 else 'shorter'}"
    return _row(place, size if growth else "reworded")._replace(note=f"{was} → {now}")


def _excerpt(text: str, start: int) -> str:
    words = " ".join(text[start : start + 100].split())
    return _shown(f"…{words}" if start else words)


def _are_models(values: Sequence[object]) -> bool:
    return all(isinstance(each, Model) for each in values)


def _title(model: Model) -> str:
    if isinstance(model, Character):
        return model.title
    texts = (value for value in vars(model).values() if isinstance(value, str) and value.strip())
    return str(getattr(model, "name", "") or next(texts, "Unnamed"))[:100]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(str, value[:20])) or "none"
    if value in (None, ""):
        return "none"
    return quoted(value) if isinstance(value, str) else str(value)


def _row(place: tuple[str, ...], change: str) -> Row:
    where = "damage taken" if place == ("hit points", "damage") else ", ".join(place)
    return Row("", capitalized(f"{where}: {change}"))
