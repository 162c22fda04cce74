"""Writing a file so that a crash or a full disk never leaves half of it."""

from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from gambeson_app.file_names import free_path


def replace_file(path: Path, data: bytes) -> None:
    """Write beside the file and then swap, so that a crash leaves the old or the new one whole."""
    file = QSaveFile(str(path))
    opened = file.open(QIODevice.OpenModeFlag.WriteOnly)
    if not (opened and file.write(data) == len(data) and file.commit()):
        raise OSError(0, file.errorString())


def write_new(folder: Path, stem: str, data: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = free_path(folder, stem)
    replace_file(path, data)
    return path.resolve()


def cause_of(error: OSError) -> str:
    return (error.strerror or "unknown error").lower().rstrip(".")
