"""The pages of a sheet. Each is loaded when it is first shown, to keep start-up short."""

from PySide6.QtWidgets import QWidget

from gambeson_ui.loading import load
from gambeson_ui.workspace.session import Session

PAGES = {
    "Play": "play.PlayPage",
    "Gear": "gear.GearPage",
    "Spells": "spells.SpellsPage",
    "Features": "entries.features_page",
    "Build": "build.BuildPage",
    "Journal": "journal.JournalPage",
    "Shapes": "creatures.shapes_page",
    "Companions": "creatures.CompanionsPage",
}


def build_page(title: str, session: Session) -> QWidget:
    module, maker = PAGES[title].split(".")
    page: QWidget = getattr(load(f"pages.{module}"), maker)(session)
    return page
