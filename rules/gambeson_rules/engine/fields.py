"""How a game tells the forms what to ask. Nothing here knows about widgets."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, pick, quoted, spaced, whole_number
from gambeson_rules.units import Unit

Kind = Literal["number", "total", "text", "paragraph", "flag", "choice", "suggest"]
Choices = Mapping[Any, str]
"""Values and their labels. A "choice" must be one of them; a "suggest" may be any text."""

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Field(NamedTuple):
    """One thing that the player fills in. Its path starts at the model that the form shows."""

    path: Path
    label: str
    kind: Kind = "number"
    choices: Choices | Callable[[Character], Choices] = {}
    default: Any = None
    """What a key that is absent from its table stands for."""
    placeholder: str | Callable[[Any], str] = ""
    """What applies while the field is empty; a function is given the model."""
    hint: str = ""
    shown: Callable[[Any], bool] | None = None
    """Given the model, says whether the field has any use."""
    once: bool = False
    """In the roll dialog: the answer lasts for one roll."""
    catalog: str = ""
    """The section of the game's catalog whose names are the choices."""
    pool: str = ""
    """The catalog's pool whose members come before the other choices."""
    clears: Path = ()
    """Text that no longer holds once the player has typed in this field."""
    formula: bool = False
    """Its text may name the character's numbers."""
    spellings: Mapping[str, Any] = {}
    """By key, what else a player may type for one of the choices."""
    waits_for: Path = ()
    """The field that gives this one its meaning. While that is refused, so is this."""
    noun: str = ""
    """What a sentence calls it, if that is not its label."""
    unit: Unit | None = None
    """What the file holds it in; a metric table types and sees it converted."""
    is_open: bool = False
    """Its model takes any value, so what is typed must pass `read`."""

    def choices_for(self, character: Character) -> Choices:
        return self.choices(character) if callable(self.choices) else self.choices

    def read(self, value: Any) -> Any:
        """A value from a table that the models leave open, such as `options`, checked."""
        if value is None or value == "":
            return self.default
        if self.kind in ("number", "total"):
            return whole_number(value)
        if self.kind == "flag":
            if (truth := _TRUTHS.get(key(str(value)), value)) not in (True, False):
                raise RulesError(f"needs true or false, not {quoted(value)}")
            return bool(truth)
        if self.kind == "choice" and not callable(self.choices):
            return (
                value
                if value in self.choices
                else pick("choice", value, map(str, filter(None, self.choices)))
            )
        return str(value)


class Section(NamedTuple):
    """Fields that belong together on a page, above the stats that they lead to."""

    title: str
    fields: tuple[Field, ...]
    note: str = ""
    shows: tuple[str, ...] = ()
    columns: int = 6
    explains: str = ""
    """A stat whose whole working is shown, as a calculator would."""
    grows: bool = False
    """Level Up asks for it, as it does for any section with ranks."""


def titled(*names: str) -> dict[str, str]:
    """Choices whose labels are their own names."""
    return {name: spaced(name).capitalize() for name in names}


class Question(NamedTuple):
    """Something that the rules leave to the table. The answers are kept under `path`."""

    subject: str
    prompt: str
    path: Path
    fields: tuple[Field, ...]
    no_answer: object = {}
    """What is kept if the player leaves it empty, so that it is asked only once."""
    can_wait: bool = False
    """Whether the list of choices is enough, so that it need not be asked at once."""


def formula_field(path: Path, label: str, example: str = "") -> Field:
    return Field(path, label, "text", placeholder=example, formula=True)
