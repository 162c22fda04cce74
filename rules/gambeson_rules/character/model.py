"""The base of every model: frozen, and forgiving about how a field's name is spelled."""

from collections.abc import Callable
from typing import Any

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


class Model(BaseModel):
    # A minimum length makes pydantic refuse half a surrogate pair, which could not be saved.
    model_config = ConfigDict(frozen=True, defer_build=True, str_min_length=0)

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, data: Any) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        return respelled(data, lambda name: pick("field", name, fields))
