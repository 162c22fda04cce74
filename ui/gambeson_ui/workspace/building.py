"""A sheet as the rules for building see it."""

from gambeson_rules.building.choices import Building
from gambeson_ui.workspace.document import new_id
from gambeson_ui.workspace.session import Session


def building_of(session: Session, level: int = 0) -> Building:
    document, dice, before = session.document, session.dice, session.before_level
    return Building(document.game, document.sheet, document.catalog, new_id, dice, level, before)
