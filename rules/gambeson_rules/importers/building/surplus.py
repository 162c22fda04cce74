"""Feats and skills beyond what a character's levels give here."""

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.importers.building.draft import Draft, bookkeeping

_COUNTED = ("feats", "skill_points")
_WHY = (
    "{} has more picks than the catalog's rules give. Without this, they use up the next level's."
)


def allow_surplus(draft: Draft, sheet: Sheet) -> None:
    budgets = (e for e in draft.game.advancement.budgets(sheet) if e.stat.name in _COUNTED)
    if effects := [{"target": e.stat.name, "value": -e.left} for e in budgets if e.left < 0]:
        notes = _WHY.format(draft.record.program)
        draft.features.append(bookkeeping("Other picks", *effects, notes=notes))
