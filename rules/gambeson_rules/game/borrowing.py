"""Having a feat or a power for a while, as martial flexibility allows."""

from typing import NamedTuple

from gambeson_rules.advancement.prerequisites import unmet
from gambeson_rules.catalog.adding import record_for
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.character.editing import Change, value_at
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.text import key
from gambeson_rules.upkeep.paying import paid, prices_of
from gambeson_rules.upkeep.spending import with_its_action
from gambeson_rules.upkeep.timing import time_text


class OnOffer(NamedTuple):
    listing: Listing
    lacks: list[str]

    @property
    def label(self) -> str:
        return self.listing.name + f" · needs {', '.join(self.lacks)}" * bool(self.lacks)


def on_offer(sheet: Sheet, path: Path, catalog: Catalog) -> list[OnOffer]:
    """What the feature at `path` can lend, with those that the character qualifies for first."""
    held = {each.name for _, each in sheet.hero.effects.features if not each.asks}
    offers = [
        OnOffer(each, unmet(sheet.hero, each.entry))
        for each in catalog.pool(value_at(sheet.character, path).lends.pool)
        if isinstance(each.entry, Feature) and each.name not in held
    ]
    return sorted(offers, key=lambda each: (bool(each.lacks), each.listing.name))


def matching(offers: list[OnOffer], text: str) -> list[OnOffer]:
    wanted = key(text)
    found = (e for e in offers if all(word in key(e.listing.name) for word in wanted.split("_")))
    return sorted(found, key=lambda each: key(each.listing.name) != wanted)


def borrowed(sheet: Sheet, path: Path, offer: OnOffer, new_id: str) -> Change:
    """Pays for the loan, which replaces the oldest if there is no room for another."""
    hero, character, listing = sheet.hero, sheet.character, offer.listing
    lender: Feature = value_at(character, path)
    rounds = max(1, hero.own_number(lender, path, "lends", "rounds"))
    most = max(1, hero.own_number(lender, path, "lends", "most"))
    loans = [at for at, each in enumerate(character.features) if each.loan.by == lender.reference]
    oldest = loans[: max(0, len(loans) + 1 - most)]
    loan = {"by": lender.reference, "rounds_left": rounds}
    record = record_for(Found.of(listing), character) | {"id": new_id, "loan": loan}
    change = paid(sheet, f"{lender.title}: {listing.name}", prices_of(sheet, path, lender))
    change = with_its_action(sheet, lender, change)
    change = change.plus({("features", at, "loan", "rounds_left"): 0 for at in oldest})
    change = change.plus({("features", len(character.features)): record})
    lacking = f"{listing.name} needs {', '.join(offer.lacks)}." * bool(offer.lacks)
    return change.warned(lacking)._replace(note=f"For {time_text(sheet, rounds)}")
