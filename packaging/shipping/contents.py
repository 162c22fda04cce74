"""What goes into a frozen app and what stays out. Change the tables to change the pruning."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path, PurePath

Entry = tuple[str, str, str]
"""PyInstaller's record of a file or a module: its name in the app, its source and its kind."""

UNUSED_MODULES = (
    # The app never uses the network. Without OpenSSL, hashlib falls back on Python's own hashes.
    "PySide6.QtNetwork",
    "_hashlib",
    "_ssl",
    "ssl",
    # Reached only through the optional imports of libraries.
    "PIL",
    "hypothesis",
    "mypy",
    "numpy.f2py",
    "numpy.testing",
    "pydantic.mypy",
    "pydoc",
    "pytest",
    "readline",
    "rich",
    "setuptools",
    "tkinter",
    "unittest",
)

GUI_PLUGINS = {
    "iconengines": ("svgicon",),
    "imageformats": ("gif", "jpeg", "svg", "webp"),
    "platforminputcontexts": ("compose", "ibus"),
    "platforms": ("cocoa", "offscreen", "wayland", "windows", "xcb"),
    "platformthemes": ("xdgdesktopportal",),
    "wayland-decoration-client": ("adwaita", "bradient"),
    "wayland-shell-integration": ("xdg-shell",),
}
"""The plugins of QtGui that stay, by folder and part of the name. QtPrintSupport, which
printing imports, comes with all its plugins, as any other Qt module would."""

UNUSED_FILES = (
    "*/translations/*",
    "*/plugins/styles/*",  # the app uses Fusion, which is built in
    "*opengl32sw.dll",
    # Parts of Windows itself since Windows 10.
    "api-ms-win-*.dll",
    "icuuc.dll",
    "ucrtbase.dll",
    # This start-up hook would load Qt for every command; launch.py does its job without.
    "pyi_rth_pyside6",
)


def is_wanted_gui_plugin(source: str) -> bool:
    path = PurePath(source)
    return any(part in path.name for part in GUI_PLUGINS.get(path.parent.name, ()))


def pruned(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _is_unused(entry[0])]


def _is_unused(name: str) -> bool:
    return any(fnmatch(name.replace("\\", "/").lower(), pattern) for pattern in UNUSED_FILES)


def modules_of(packages: Iterable[Path]) -> list[str]:
    """Lists every module, since the app loads many by name, which PyInstaller cannot follow."""
    return [
        ".".join(inside.with_suffix("").parts).removesuffix(".__init__")
        for _, inside in _files_of(packages)
        if inside.suffix == ".py"
    ]


def data_of(packages: Iterable[Path]) -> list[tuple[str, str]]:
    files = _files_of(packages)
    return [(str(file), str(inside.parent)) for file, inside in files if file.suffix != ".py"]


def _files_of(packages: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    for package in packages:
        for file in sorted(package.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                yield file, file.relative_to(package.parent)
