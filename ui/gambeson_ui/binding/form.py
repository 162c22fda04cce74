"""A grid of fields, built from their declarations."""

import sys
from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.items import Item
from gambeson_rules.engine.fields import Field
from gambeson_rules.errors import Path
from gambeson_ui.binding.bound_field import BoundField
from gambeson_ui.theme import GAP, PAD
from gambeson_ui.widgets.basics import discard
from gambeson_ui.widgets.following import Following
from gambeson_ui.workspace.store import Store

_LETTERS_A_COLUMN = 24


class Form(Following):
    def __init__(
        self,
        store: Store,
        fields: Sequence[Field],
        base: Path = (),
        columns: int = 3,
        captions: bool = True,
    ) -> None:
        """The fields' paths start at `base`."""
        super().__init__(store.changed)
        self.bound: list[BoundField] = []
        self._store = store
        self._base = base
        self._columns = columns
        self._captions = captions
        self._placed: list[BoundField] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(PAD)
        self._grid.setVerticalSpacing(GAP)
        self.show_fields(fields, base, columns)

    def show_fields(self, fields: Sequence[Field], base: Path = (), columns: int = 0) -> None:
        self._kind = _kind_of(value_at(self._store.root, base))
        if columns:
            for place in range(max(columns, self._columns)):
                self._grid.setColumnStretch(place, place < columns)
            self._columns = columns
        held = [bound.field for bound in self.bound]
        if _always_shown(fields) != _always_shown(held):
            for bound in self.bound:
                discard(bound)
            self.bound = [BoundField(self._store, field, base, self._captions) for field in fields]
            self._placed = []
            by_path = {bound.field.path: bound for bound in self.bound}
            for bound in self.bound:
                if bound.field.waits_for:
                    bound.wait_for(by_path[bound.field.waits_for])
        elif base != self._base or list(fields) != held:
            for bound, field in zip(self.bound, fields, strict=True):
                bound.field = field
                if base != self._base:
                    bound.rebase(base)
        else:
            return
        self._base = base
        self.catch_up()

    def refresh(self) -> None:
        owner = value_at(self._store.root, self._base)
        if owner is None or _kind_of(owner) != self._kind:
            return  # its entry has just gone, and this form is about to follow it
        shown = [each for each in self.bound if not each.field.shown or each.field.shown(owner)]
        for bound in shown:
            bound.refresh(owner)
        if shown != self._placed:
            self._place(shown)

    def problems(self) -> list[BoundField]:
        return [bound for bound in self._placed if bound.problem]

    def focus_first(self) -> None:
        if self._placed:
            self._placed[0].take_focus()

    def _place(self, shown: list[BoundField]) -> None:
        for bound in self._placed:
            self._grid.removeWidget(bound)
            bound.setVisible(bound in shown)
        cell, previous = 0, ""
        for bound in shown:
            kind = bound.field.kind
            span = min(self._columns, _span(bound.field))
            overflows = cell % self._columns + span > self._columns
            # Tick boxes have no caption above them, so they line up only in rows of their own.
            if overflows or (kind == "flag") != (previous == "flag"):
                cell += -cell % self._columns
            self._grid.addWidget(bound, *divmod(cell, self._columns), 1, span)
            bound.show()
            cell, previous = cell + span, kind
        for bound in self.bound:
            if bound.parent() is None:
                bound.setParent(self)
                bound.hide()
        self._placed = shown


def _always_shown(fields: Sequence[Field]) -> list[Field]:
    """Fields that differ only in when they show can keep their editors, and so the focus."""
    return [field._replace(shown=None) for field in fields]


def _span(field: Field) -> int:
    """A tick box's label is never shortened, so a long one takes more columns."""
    if field.kind == "flag":
        return 1 + len(field.label) // _LETTERS_A_COLUMN
    return sys.maxsize if field.kind == "paragraph" else 1


def _kind_of(owner: object) -> object:
    return owner.kind if isinstance(owner, Item) else None
