"""One start, to the first painted window; then prints the peak memory in kB and exits.

With no argument, the bare window that the app is compared with. With a file, the app itself.
"""

import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def report():
    QApplication.processEvents()
    assert QApplication.topLevelWindows()[0].isExposed()
    with open("/proc/self/status") as status:  # noqa: PTH123 (the bare side imports no more)
        print(status.read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)


app = QApplication([])
QTimer.singleShot(0, report)
if sys.argv[1:]:
    from gambeson_app.main import main

    main(sys.argv[1:])
else:
    from pydantic import BaseModel
    from PySide6.QtWidgets import QLabel

    class Model(BaseModel):
        name: str

    window = QMainWindow()
    window.setCentralWidget(QLabel(Model(name="Bare").name))
    window.resize(1280, 720)
    window.show()
    app.exec()
