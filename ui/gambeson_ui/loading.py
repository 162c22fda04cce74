"""Loading code once the window is running."""

import linecache
from importlib import import_module
from types import ModuleType


def load(name: str) -> ModuleType:
    """Imports that module of this package."""
    module = import_module(f"gambeson_ui.{name}")
    forget_sources()
    return module


def forget_sources() -> None:
    """PySide reads the source of each module that is imported, and Python would keep it all."""
    linecache.clearcache()
