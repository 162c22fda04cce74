"""Turns off what our libraries do at start-up for features that Gambeson never uses."""

import builtins
import os
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

_PLUGIN_LOADER = "pydantic.plugin._loader"
_SIGNATURES = "shibokensupport.signature"
_SIGNATURE_TOOLS = {
    _SIGNATURES: ("errorhandler", "layout", "parser"),
    f"{_SIGNATURES}.lib": ("enum_sig", "pyi_generator"),
}


def skip_pydantic_plugins() -> None:
    """Nothing installed may see a character.

    The documented switch keeps plugins out, but pydantic still loads all that it would need to
    search for them. An empty loader saves that time, and does no harm if it goes unused.
    """
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    loader = sys.modules.setdefault(_PLUGIN_LOADER, ModuleType(_PLUGIN_LOADER))
    vars(loader)["get_plugins"] = tuple


def keep_numpy_to_one_thread() -> None:
    """On a busy machine its threads wait for each other, and odds take ten times as long."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def load_lean_qt() -> None:
    """For `from __feature__ import`, PySide would read the source of every later module.

    At every start it would also compile its tools for signatures, which only a TypeError needs.
    """
    plain_import, waiting = builtins.__import__, dict(_SIGNATURE_TOOLS)

    def lean_import(name: str, *arguments: Any, **options: Any) -> ModuleType:
        for tool in waiting.pop(name, ()):
            _load_on_first_use(f"{name}.{tool}")
        return plain_import(name, *arguments, **options)

    builtins.__import__ = lean_import
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import


def _load_on_first_use(name: str) -> None:
    """Not with `LazyLoader`, for which PySide's look at `__spec__` would be a use."""
    spec = find_spec(name)
    if not (spec and (loader := spec.loader)):
        return
    module = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        spec.name = name  # PySide has renamed it since
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load
