"""The macOS app's Info.plist, and the disk image, signed and notarised if credentials are given."""

import os
import platform
import re
import subprocess
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from shipping import product
from shipping.product import APP_BUNDLE, BUILD, DIST, NAME, VERSION

OLDEST_MACOS = 14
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
    """Without one, PyInstaller signs ad hoc."""
    return os.environ.get("MACOS_SIGNING_IDENTITY") or None


def too_new(wheels: Iterable[metadata.Distribution]) -> list[str]:
    """pip and uv pick wheels for the Mac that builds, which may be newer than a player's."""
    return [wheel.name for wheel in wheels if _oldest_macos_of(wheel) > OLDEST_MACOS]


def _oldest_macos_of(wheel: metadata.Distribution) -> int:
    return min(map(int, re.findall(r"macosx_(\d+)", wheel.read_text("WHEEL") or "")), default=0)


def make_installer() -> Path:
    if wheels := too_new(metadata.distributions()):
        raise SystemExit(f"These wheels need more than macOS {OLDEST_MACOS}: {', '.join(wheels)}")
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
