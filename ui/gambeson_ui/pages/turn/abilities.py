"""A tile for each ability."""

from gambeson_rules.turn.body import Ability, abilities_of
from gambeson_ui.theme import GAP, TIGHT
from gambeson_ui.widgets.basics import column
from gambeson_ui.widgets.following import Following
from gambeson_ui.widgets.repeater import Repeater
from gambeson_ui.widgets.tile import Tile
from gambeson_ui.workspace.session import Session


class Abilities(Following):
    def __init__(self, session: Session) -> None:
        super().__init__(session.document.changed)
        self._document = session.document
        self._tiles = Repeater(lambda _: _AbilityTile(session), columns=3, spacing=TIGHT)
        self.setProperty("role", "card")
        self.setLayout(column(self._tiles, margin=GAP))

    def refresh(self) -> None:
        abilities = abilities_of(self._document.sheet)
        for tile, ability in zip(self._tiles.resized(len(abilities)), abilities, strict=True):
            tile.show_ability(ability)


class _AbilityTile(Tile):
    """It explains the score, shows the modifier, and rolls the check."""

    def show_ability(self, ability: Ability) -> None:
        score, modifier, check = ability
        self.figure = modifier.text
        name = score.name.capitalize()
        self.show_tile(score, name if score is modifier else f"{name} {score.text}", rolled=check)
