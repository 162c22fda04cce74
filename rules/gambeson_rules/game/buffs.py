"""Every buff and condition that a character could come under, each in one step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gambeson_rules.catalog.adding import adding, as_buff
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.search import Found, search
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change, applied
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.dice.faces import Faces
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.game.ongoing import is_passing
from gambeson_rules.game.playing import switched
from gambeson_rules.text import key

_FROM_AN_ALLY = "cast on you by another"


class Buff(NamedTuple):
    name: str
    kind: str
    summary: str
    start: Path | Callable[[str, Faces], Change]
    """It is the path of a feature to switch on, or makes a change from a new id and dice."""

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.name, self.kind)))


def buffs(game: Game, sheet: Sheet, catalog: Catalog, words: str = "") -> list[Buff]:
    """Lists the buffs that are off and have these words in their name, the closest first."""
    wanted = key(words)
    own = [each for each in _own(game, sheet) if wanted in key(each.name)]
    held = {key(each.name) for _, each in sheet.hero.effects.features if _is_from_outside(each)}
    listed = [
        *(
            Buff(e.name, "", e.listing.summary, partial(_added, game, sheet, catalog, e))
            for e in search(words, catalog, [Section.CONDITIONS])
        ),
        *(
            Buff(
                e.name,
                _FROM_AN_ALLY,
                e.listing.summary,
                partial(_added, game, sheet, catalog, as_buff(e)),
            )
            for e in search(words, catalog, [Section.SPELLS])
            if e.listing.spell_levels and (wanted or e.listing.record.get("effects"))
        ),
    ]
    found = own + [each for each in listed if key(each.name) not in held]
    return sorted(
        found, key=lambda each: (key(each.name) != wanted, not key(each.name).startswith(wanted))
    )


def homemade_buff(sheet: Sheet, name: str, new_id: str) -> Change:
    """Adds the buff as the last feature, with an effect for the player to fill in."""
    effect = {"target": sheet.main_defense.name, "value": 0}
    buff = {"id": new_id, "name": name, "category": Category.BUFF, "effects": [effect]}
    return Change(f"Add {name}", {("features",): (*sheet.character.features, buff)})


def _is_from_outside(feature: Feature) -> bool:
    return feature.category == Category.CONDITION or feature.casting.by_another


def _own(game: Game, sheet: Sheet) -> Iterator[Buff]:
    for path, each in sheet.hero.effects.features:
        if not each.is_on and (is_passing(each) or each.casting.by_another):
            kind = (
                _FROM_AN_ALLY
                if each.casting.by_another
                else "your own" * (not _is_from_outside(each))
            )
            yield Buff(each.title, kind, each.description, path)
    for name, label in game.conditions.own.items():
        if not sheet.character.conditions.get(name):
            meaning = game.conditions.meaning(sheet.character, name)
            yield Buff(label, "", meaning, partial(_ticked, name, label))


def _ticked(name: str, label: str, new_id: str, faces: Faces) -> Change:
    return Change(f"Switch {label} on", {("conditions", name): True})


def _added(
    game: Game, sheet: Sheet, catalog: Catalog, found: Found, new_id: str, faces: Faces
) -> Change:
    path = ("features", len(sheet.character.features))
    added = adding(found, sheet.character, new_id).plus({(*path, "active"): False})
    holding = applied(sheet.character, added)
    started = switched(game, game.compute(holding), path, catalog, faces)
    wholes = {(name,): getattr(holding, str(name)) for name, *_ in added.edits}
    return started._replace(edits=wholes | started.edits)
