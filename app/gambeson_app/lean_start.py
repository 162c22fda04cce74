"""Turns off what our libraries do at start-up for features that Gambeson never uses."""

import builtins
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any

_PLUGIN_LOADER = "pydantic.plugin._loader"
_STUB_WRITER = ModuleSpec("shibokensupport.signature.lib.pyi_generator", None)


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

    It would also compile, at every start, the tool with which its makers write type stubs.
    """
    plain_import = builtins.__import__

    def lean_import(name: str, *arguments: Any, **options: Any) -> ModuleType:
        if name == _STUB_WRITER.parent:
            sys.modules.setdefault(_STUB_WRITER.name, module_from_spec(_STUB_WRITER))
        return plain_import(name, *arguments, **options)

    builtins.__import__ = lean_import
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
