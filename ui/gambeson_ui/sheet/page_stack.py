"""The pages of one sheet, and the tabs that turn them."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gambeson_rules.character.features import Category
from gambeson_rules.engine.sheet import Sheet
from gambeson_ui.pages import PAGES, build_page
from gambeson_ui.widgets.basics import column, panel, restyle
from gambeson_ui.widgets.layouts import finish_layouts
from gambeson_ui.workspace.session import Session


def _has_spells(sheet: Sheet) -> bool:
    features = sheet.hero.effects.features
    own = (each for path, each in features if path[0] != "items" and not each.casting.by_another)
    return bool(sheet.hero.book.magic and sheet.character.casters()) or any(
        each.is_spell for each in own
    )


_NEEDED: dict[str, Callable[[Sheet], bool]] = {
    "Spells": _has_spells,
    "Shapes": lambda sheet: any(e.category == Category.SHAPE for e in sheet.character.features),
    "Companions": lambda sheet: bool(sheet.companions),
}
"""The pages that have a tab only while they are open or have something on them."""
_COUNT_AFTER_MS = 300
"""Open choices are counted in a pause, so that no edit and no first paint waits for that."""


class _PageBar(QTabBar):
    """A sheet opens with the focus here, which is ringed only once Tab has brought it."""

    def __init__(self) -> None:
        super().__init__(expanding=False, usesScrollButtons=False)
        self.setAccessibleName("Pages")
        self.setProperty("resting", True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_tab = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        restyle(self, "resting", event.reason() not in by_tab)
        super().focusInEvent(event)


class PageStack(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.bar = _PageBar()
        # Otherwise the widest page, even while hidden, would widen the window for the side column.
        self.setMinimumWidth(32 * self.fontMetrics().height())
        self._holders: dict[str, QWidget] = {}
        """In the order in which they were first turned to."""
        for title in PAGES:
            self.bar.addTab(title)
        self._holder_of("Play")
        self.bar.currentChanged.connect(self._turn_to)
        session.document.changed.connect(self._show_tabs)
        self._counter = QTimer(self, singleShot=True, interval=_COUNT_AFTER_MS)
        self._counter.timeout.connect(self._count_choices)
        session.document.changed.connect(self._counter.start)
        self._counter.start()

    @property
    def title(self) -> str:
        return list(self._holders)[self.currentIndex()]

    @property
    def page(self) -> QWidget:
        return self._holders[self.title]

    def show_page(self, title: str) -> None:
        self._turn_to(list(PAGES).index(title))

    def has_page(self, title: str) -> bool:
        """Whether this character could have any use for it."""
        document, is_master = self._session.document, self._session.leader is self._session
        if title == "Companions":
            return is_master and bool(document.game.magic or document.sheet.companions)
        if title == "Spells":
            return document.game.has_spells
        return title not in _NEEDED or bool(document.game.magic)

    def _holder_of(self, title: str) -> QWidget:
        if title not in self._holders:
            self._holders[title] = panel(column())
            self.addWidget(self._holders[title])
        return self._holders[title]

    def _turn_to(self, place: int) -> None:
        self.setCurrentWidget(self._holder_of(list(PAGES)[place]))
        layout = self.page.layout()
        if layout is not None and not layout.count():
            page = build_page(self.title, self._session)
            if self.isVisible():
                finish_layouts()  # the column beside the pages may have come or gone
            layout.addWidget(page)
            page.show()
        self._show_tabs()

    def _count_choices(self) -> None:
        from gambeson_rules.building.choices import open_count
        from gambeson_ui.workspace.building import building_of

        place, count = list(PAGES).index("Build"), open_count(building_of(self._session))
        self.bar.setTabText(place, f"Build ({count})" if count else "Build")
        self.bar.setTabToolTip(place, f"Open choices: {count}")

    def _show_tabs(self) -> None:
        sheet = self._session.document.sheet
        with QSignalBlocker(self.bar):
            for place, title in enumerate(PAGES):
                is_needed = title not in _NEEDED or (self.has_page(title) and _NEEDED[title](sheet))
                if (wanted := is_needed or title == self.title) != self.bar.isTabVisible(place):
                    self.bar.setTabVisible(place, wanted)
                    self.bar.adjustSize()  # or it would scroll to keep the open tab in view
                    self.bar.updateGeometry()
            self.bar.setCurrentIndex(list(PAGES).index(self.title))
