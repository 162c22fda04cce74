"""One start, to the first painted window; then prints the clock and the peak memory in kB.

With a file, the app itself. With no argument, the bare window that it is compared with.
"""

import os
import sys
import time


def exit_once_painted():
    from PySide6.QtWidgets import QApplication

    def report():
        while not any(window.isExposed() for window in QApplication.topLevelWindows()):
            QApplication.processEvents()
        QApplication.processEvents()
        with open("/proc/self/status") as status:  # noqa: PTH123 (the bare side imports no more)
            print(time.monotonic(), status.read().split("VmHWM:")[1].split()[0], flush=True)
        os._exit(0)

    QApplication.exec = staticmethod(report)


def start_the_app():
    from gambeson_app import main

    load = main.import_module

    def load_and_watch(name):
        """Qt is left for the window's own job to import, as in a real start."""
        module = load(name)
        if name == main.WINDOW_JOB:
            exit_once_painted()
        return module

    main.import_module = load_and_watch
    main.main()


def start_a_bare_window():
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow  # isort: skip
    from pydantic import BaseModel

    class Model(BaseModel):
        name: str

    exit_once_painted()
    app = QApplication([])
    window = QMainWindow()
    window.setCentralWidget(QLabel(Model(name="Bare").name))
    window.resize(1280, 720)
    window.show()
    app.exec()


start_the_app() if sys.argv[1:] else start_a_bare_window()
