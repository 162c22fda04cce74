"""The version details of the Windows programs, and the installer."""

import re
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

from shipping import product
from shipping.product import BUILD, COPYRIGHT, DIST, NAME, PACKAGING, PUBLISHER, VERSION

ICON = BUILD / "gambeson.ico"
INSTALLER = DIST / f"{product.download_stem('windows', 'x64')}-setup.exe"
US_ENGLISH, UNICODE = 0x0409, 1200


def four_numbers(version: str) -> tuple[int, ...]:
    """Windows has no place for an ending such as "rc1"."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def version_details(program: str, description: str) -> object:
    info = import_module("PyInstaller.utils.win32.versioninfo")  # it loads on Windows alone
    details = {
        "CompanyName": PUBLISHER,
        "FileDescription": description,
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [info.StringStruct(*detail) for detail in details.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=four_numbers(VERSION), prodvers=four_numbers(VERSION)),
        kids=[
            info.StringFileInfo([info.StringTable(f"{US_ENGLISH:04X}{UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [US_ENGLISH, UNICODE])]),
        ],
    )


def write_installer_names() -> None:
    """installer.nsi reads a file, since makensis may run outside Wine while Python is inside."""
    names = {
        "NAME": NAME,
        "VERSION": VERSION,
        "FOUR_NUMBERS": ".".join(map(str, four_numbers(VERSION))),
        "PUBLISHER": PUBLISHER,
        "COPYRIGHT": COPYRIGHT,
        "EXTENSION": product.EXTENSION,
        "DOCUMENT_KIND": product.DOCUMENT_KIND,
        "CONSOLE_PROGRAM": f"{product.COMMAND}.exe",
        "WINDOWED_PROGRAM": f"{product.WINDOWED_COMMAND}.exe",
        "LIBRARIES": product.LIBRARIES,
        "ICON": ICON.relative_to(product.ROOT),
        "FROZEN": product.FOLDER.relative_to(product.ROOT),
        "INSTALLER": INSTALLER.relative_to(product.ROOT).as_posix(),
    }
    lines = [f'!define /ifndef {name} "{value}"\n' for name, value in names.items()]
    (BUILD / "names.nsh").write_text("".join(lines), encoding="utf-8-sig")


def make_installer() -> Path:
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    if not Path(makensis).exists():
        raise SystemExit("The installer needs NSIS 3: install it, or put makensis on PATH.")
    subprocess.run([makensis, "-V2", "-WX", PACKAGING / "windows" / "installer.nsi"], check=True)
    return INSTALLER
