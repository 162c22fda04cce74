"""Replaces PyInstaller's hook. A plugin dropped this early takes the libraries it needs with it."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from shipping.contents import is_wanted_gui_plugin

hiddenimports, _binaries, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in _binaries if is_wanted_gui_plugin(source)]
