"""Changing one value in a frozen model, by its path."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from gambeson_rules.character.model import Model
from gambeson_rules.dice.roller import Roll
from gambeson_rules.errors import Path, RulesError

M = TypeVar("M", bound=Model)

_HOLDING = (
    *("companions", "ancestry", "classes", "subclasses"),
    *("powers", "items", "variants", "features"),
)
_CAUSES = {
    "missing": "is missing",
    "bool_type": "needs true or false",
    "bool_parsing": "needs true or false",
    "string_type": "needs text in quotes",
    "string_unicode": "holds something that is not a character",
    "tuple_type": "needs a list in [ ]",
    "dict_type": "needs names and values in { }",
    "model_type": "needs names and values in { }",
}


class Offer(NamedTuple):
    """A roll that a change calls for."""

    text: str
    """What to ask. If empty, the roll dialog opens at once."""
    stat: str
    against: int | None = None
    on_success: "Offer | None" = None
    on_failure: "Change | None" = None
    at_once: bool = False
    """It is rolled with the app's dice, and no dialog opens."""


class Change(NamedTuple):
    """Edits that belong together, under the name that Undo shows for them."""

    name: str
    edits: dict[Path, Any]
    warning: str = ""
    """What the player should agree to first."""
    note: str = ""
    """What else happened, for the log."""
    offer: Offer | None = None
    rolled: tuple[str, Roll] | None = None
    """The dice that went into it, such as those of healing, with what they were for."""

    def plus(self, edits: Mapping[Path, Any]) -> "Change":
        return self._replace(edits={**self.edits, **edits})

    def warned(self, *warnings: str) -> "Change":
        return self._replace(warning=" ".join(filter(None, (self.warning, *warnings))))

    def noted(self, *notes: str) -> "Change":
        return self._replace(note=". ".join(filter(None, (self.note, *notes))))

    def inside(self, *path: str | int) -> "Change":
        """The same change, to a model that is at `path`."""
        return self._replace(edits={(*path, *at): value for at, value in self.edits.items()})


def together(*changes: Change | None) -> Change | None:
    """One step that makes all of these changes."""
    made = [change for change in changes if change]
    edits = {path: value for change in made for path, value in change.edits.items()}
    name = "; ".join(change.name for change in made if change.name)
    note = "; ".join(change.note for change in made if change.note)
    return Change(name, edits, note=note) if made else None


def validated(model: type[M], data: Any) -> M:
    """As `model_validate`, but the first problem is raised in a player's words."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        cause = problem.get("ctx", {}).get("error") or _CAUSES.get(problem["type"], problem["msg"])
        inner = cause.path if isinstance(cause, RulesError) else ()
        raise RulesError(str(cause), (*problem["loc"], *inner)) from None


def value_at(root: Any, path: Path) -> Any:
    """What is at `path`, or None if nothing is."""
    for step in path:
        if isinstance(root, dict):
            root = root.get(step)
        elif isinstance(step, int):
            root = root[step] if isinstance(root, list | tuple) and step < len(root) else None
        elif isinstance(root, tuple):
            root = step in root or None
        else:
            root = getattr(root, step, None) if isinstance(root, Model) else None
    return root


def edited(model: M, path: Path, value: Any) -> M:
    """`model` with `value` at `path`. None removes a table's key, or a word from a list of words.

    Only the models along the path are validated again; the rest is shared with `model`.
    """
    result: M = _replaced(model, {path: value})
    return result


def applied(model: M, change: Change) -> M:
    """All at once, so that no model is validated twice, unless one edit reaches into another."""
    edits = change.edits
    if edits and not any(path[:depth] in edits for path in edits for depth in range(len(path))):
        result: M = _replaced(model, edits)
        return result
    for path, value in edits.items():
        model = edited(model, path, value)
    return model


def with_each(model: M, change: Callable[[Any], Any]) -> M:
    """`model`, with `change` made to every entry in it and then to itself, without validation."""
    fields: dict[str, Any] = {}
    for name in _HOLDING:
        held = model.__dict__.get(name)
        if isinstance(held, Model):
            fields[name] = with_each(held, change)
        elif held:
            fields[name] = tuple(with_each(each, change) for each in held)
    result: M = change(model.updated(**fields) if fields else model)
    return result


def _replaced(holder: Any, edits: Mapping[Path, Any]) -> Any:
    if () in edits:
        return edits[()]
    by_step: dict[Any, dict[Path, Any]] = {}
    for path, value in edits.items():
        by_step.setdefault(path[0], {})[path[1:]] = value
    inner = {}
    for step, deeper in by_step.items():
        try:
            inner[step] = _replaced(value_at(holder, (step,)), deeper)
        except RulesError as error:
            raise error.inside(step) from None
    return _with_values(holder, inner)


def _with_values(holder: Any, values: dict[Any, Any]) -> Any:
    if isinstance(holder, Model):
        return validated(type(holder), holder.__dict__ | values)
    if all(isinstance(step, int) for step in values):
        return tuple((dict(enumerate(holder)) | values).values())
    if isinstance(holder, tuple):
        return (*(word for word in holder if word not in values), *filter(values.get, values))
    return {name: each for name, each in ((holder or {}) | values).items() if each is not None}
