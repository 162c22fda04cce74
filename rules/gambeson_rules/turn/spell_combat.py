"""A turn in which a touch spell is cast into a weapon, and the weapon then strikes."""

from collections.abc import Iterator
from contextlib import suppress

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import SPELL_COMBAT
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game
from gambeson_rules.magic import held_spells
from gambeson_rules.turn.actions import every_action
from gambeson_rules.turn.choices import at_a_click


def castings_into_weapons(
    game: Game, sheet: Sheet, catalog: Catalog
) -> Iterator[tuple[Path, Change]]:
    """Yields each harmful spell that a click would put into a weapon, with no question asked."""
    hero = sheet.hero
    if held_spells.HELD_IN_WEAPON not in hero.effects.spellings or held_spells.was_cast(hero):
        return
    for action in every_action(sheet):
        spell = action.feature
        if spell.impact.damage and held_spells.touches_for(hero, action.path, spell):
            with suppress(RulesError):
                use, *others = at_a_click(game, sheet, action, catalog)
                change = use.change(None)
                if not (others or change.warning or change.offer or spell.impact.harms_only):
                    yield action.path, change


def leaves_a_full_attack(sheet: Sheet, strike: Strike) -> bool:
    """Casting takes the turn's action, unless it is part of spell combat with one hand."""
    if not held_spells.was_cast(sheet.hero):
        return True
    features = sheet.hero.effects.features
    is_on = any(each.active and SPELL_COMBAT in each.tags for _, each in features)
    return is_on and not strike.wielded.weapon.two_handed
