"""The first thing that a frozen app runs."""

import os
import sys

from gambeson_app.main import main

# A path left in the environment by another Qt program would load plugins of the wrong version.
_qt = "PySide6" if sys.platform == "win32" else "PySide6/Qt"
os.environ["QT_PLUGIN_PATH"] = f"{vars(sys)['_MEIPASS']}/{_qt}/plugins"

# The loader has read this by now. A file manager that the app starts must not get its libraries.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

for _stream in ("stdout", "stderr"):
    if getattr(sys, _stream) is None:  # a windowed Windows program has neither
        setattr(sys, _stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

sys.exit(main())
