"""A `Record` to a character's parts."""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated_d20 import StatedD20


def built(record: Record, catalog: Catalog, master: Hero | None = None) -> tuple[Draft, Sheet]:
    """The parts, and what the game computes from them. Each kind of record loads its own steps."""
    draft = Draft(record, catalog, master)
    if isinstance(record.stated, StatedD20):
        from gambeson_rules.importers.building.from_parts import d20

        d20.add_parts(draft, record.stated)
        return draft, draft.sheet()
    if record.stated:
        from gambeson_rules.importers.building.from_parts import add_parts

        add_parts(draft, record.stated)
        return draft, draft.sheet()
    from gambeson_rules.importers.building import from_block

    return draft, from_block.add_parts(draft)
