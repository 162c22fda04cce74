"""The macOS app's Info.plist, and the disk image, signed and notarised if credentials are given."""

import os
import platform
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from macholib.mach_o import LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX
from macholib.MachO import MachO
from macholib.util import is_platform_file

from shipping import product
from shipping.product import APP_BUNDLE, BUILD, DIST, NAME, VERSION

OLDEST_MACOS = 15
"""PySide6's own binaries declare it, though the tag of their wheel is lower."""
BUNDLE_ID = "app.gambeson.Gambeson"
DOCUMENT_TYPE = "app.gambeson.character"
ICON = BUILD / "gambeson.icns"


def info_plist() -> dict[str, object]:
    """What is added to the keys that PyInstaller writes."""
    return {
        "CFBundleDisplayName": NAME,
        "CFBundleName": NAME,
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
        "NSHighResolutionCapable": True,
        "NSHumanReadableCopyright": product.COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "NSDocumentsFolderUsageDescription": "Gambeson keeps your characters in Documents.",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeIconFile": ICON.name,
                "CFBundleTypeName": product.DOCUMENT_KIND,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [DOCUMENT_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeConformsTo": ["public.json"],
                "UTTypeDescription": product.DOCUMENT_KIND,
                "UTTypeIconFile": ICON.name,
                "UTTypeIdentifier": DOCUMENT_TYPE,
                "UTTypeTagSpecification": {"public.filename-extension": [product.EXTENSION]},
            }
        ],
    }


def signing_identity() -> str | None:
    """Without an identity, PyInstaller signs ad hoc."""
    return os.environ.get("MACOS_SIGNING_IDENTITY") or None


def too_new(folder: Path) -> list[str]:
    """The binaries in it that need a later macOS than we promise, whatever their wheel says."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    binaries = (path for path in files if is_platform_file(str(path)))
    return [path.name for path in binaries if _oldest_macos_of(path) > OLDEST_MACOS << 16]


def _oldest_macos_of(binary: Path) -> int:
    """The version is packed as in Mach-O, with the major number above the low 16 bits."""
    versions = [
        int(command.minos if load.cmd == LC_BUILD_VERSION else command.version)
        for header in MachO(str(binary), allow_unknown_load_commands=True).headers
        for load, command, _ in header.commands
        if load.cmd in (LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX)
    ]
    return max(versions, default=0)


def make_installer() -> Path:
    if binaries := too_new(APP_BUNDLE):
        raise SystemExit(f"These need more than macOS {OLDEST_MACOS}: {', '.join(binaries)}")
    image = DIST / f"{product.download_stem('macos', platform.machine())}.dmg"
    _run("codesign", "--verify", "--deep", "--strict", APP_BUNDLE)
    with TemporaryDirectory() as folder:
        _run("ditto", APP_BUNDLE, Path(folder, APP_BUNDLE.name))  # it keeps links and signatures
        Path(folder, "Applications").symlink_to("/Applications")
        options = "-volname", NAME, "-fs", "HFS+", "-format", "ULMO", "-ov"
        _run("hdiutil", "create", "-srcfolder", folder, *options, image)
    if identity := signing_identity():
        _run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
            _notarise(image, profile)
    return image


def _notarise(image: Path, profile: str) -> None:
    keychain = os.environ.get("MACOS_NOTARY_KEYCHAIN")
    credentials = ["--keychain-profile", profile, *(["--keychain", keychain] if keychain else [])]
    _run("xcrun", "notarytool", "submit", image, *credentials, "--wait")
    _run("xcrun", "stapler", "staple", image)  # fails unless Apple accepted the image


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
