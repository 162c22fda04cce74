"""A monster of the catalog, as far as a target needs it."""

from gambeson_rules.catalog.listing import Listing
from gambeson_rules.character.editing import validated
from gambeson_rules.character.foe import Foe
from gambeson_rules.character.model import Model


class Enemy(Model):
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    summary: str
    size: str
    type: str
    subtypes: tuple[str, ...] = ()
    alignment: str
    challenge: str
    foe: Foe
    """Its printed figures, without its name."""

    @property
    def kind(self) -> str:
        """Such as "humanoid (goblinoid)"."""
        return f"{self.type} ({', '.join(self.subtypes)})" if self.subtypes else self.type


def enemy_of(listing: Listing) -> Enemy:
    return validated(Enemy, listing.record)
