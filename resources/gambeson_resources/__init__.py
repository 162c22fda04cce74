"""Data that ships with the app."""

from pathlib import Path

EXAMPLES = Path(__file__).parent / "examples"
ICONS = Path(__file__).parent / "icons"
