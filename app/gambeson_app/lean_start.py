"""Turns off what our libraries do at start-up for features that Gambeson never uses."""

import builtins
import os
import sys
from importlib import import_module
from types import ModuleType

_PLUGIN_LOADER = "pydantic.plugin._loader"
_STUB_WRITERS = [f"shibokensupport.signature.lib.{name}" for name in ("enum_sig", "pyi_generator")]


def skip_pydantic_plugins() -> None:
    """Nothing installed may see a character.

    The documented switch keeps plugins out, but pydantic still loads all that it would need to
    search for them. An empty loader saves that time, and does no harm if it goes unused.
    """
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    loader = sys.modules.setdefault(_PLUGIN_LOADER, ModuleType(_PLUGIN_LOADER))
    vars(loader)["get_plugins"] = tuple


def load_lean_qt() -> None:
    """For `from __feature__ import`, PySide would read the source of every later module.

    It would also compile, at every start, the tools with which its makers write type stubs.
    """
    for name in _STUB_WRITERS:
        sys.modules.setdefault(name, ModuleType(name))
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
