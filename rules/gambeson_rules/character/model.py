"""The base of every model: frozen, and forgiving about how a field's name is spelled."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from gambeson_rules.errors import RulesError
from gambeson_rules.text import pick, quoted


def respelled(data: dict[Any, Any], spell: Callable[[Any], str]) -> dict[str, Any]:
    """`data` under its keys' proper spellings. Two spellings of one key are an error."""
    proper: dict[str, Any] = {}
    for name, value in data.items():
        if (spelling := spell(name)) in proper:
            raise RulesError(f"{quoted(spelling)} is given twice")
        proper[spelling] = value
    return proper


def overlaid(record: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`record` with `changes`. A table changes only the fields of a part that it names."""
    merged = dict(record)
    for name, value in changes.items():
        part = merged.get(name)
        if isinstance(value, dict) and isinstance(part, Part):
            value = part.updated(**value)
        elif isinstance(value, dict) and isinstance(part, dict):
            value = part | value
        merged[name] = value
    return merged


class Model(BaseModel):
    # A minimum length makes pydantic refuse half a surrogate pair, which could not be saved.
    model_config = ConfigDict(frozen=True, defer_build=True, str_min_length=0)
    holders_fields: ClassVar[tuple[str, ...]] = ()
    """These fields count as rules when it is listed in another entry, such as a class."""

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        return respelled(data, lambda name: pick("field", name, fields))

    def __eq__(self, other: object) -> bool:
        """Versions of a character share nearly everything, and most parts are the default one."""
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def updated(self, **fields: Any) -> Self:
        """A copy with other values, which are not validated. A part can be given as a table."""
        for name, value in fields.items():
            held = self.__dict__[name]
            if isinstance(value, dict) and isinstance(held, Part):
                fields[name] = held.updated(**value)
        return self.model_copy(update=fields)


class Part(Model):
    """Fields of an entry that belong together. A file leaves out a part that says nothing."""

    model_config = ConfigDict(defer_build=False)
