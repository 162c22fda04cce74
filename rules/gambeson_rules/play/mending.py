"""Spells that heal, or give temporary hit points."""

from gambeson_rules.character.editing import Change
from gambeson_rules.character.effects import Feature
from gambeson_rules.dice.algebra import bounds, joined, split
from gambeson_rules.dice.expression import Expression, Number
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.roller import Roll, roll
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path
from gambeson_rules.play.health import Health
from gambeson_rules.play.spending import slot_level


def mending_roll(
    sheet: Sheet, path: Path, spell: Feature, slots: str | None, faces: Faces
) -> Roll | None:
    if not spell.mends:
        return None
    level = slot_level(slots) if slots else spell.spell_level or 0
    hero = Hero(sheet.character, sheet.hero.book, slot_level=level)
    amount = hero.own_formula(spell, path, "heals" if spell.heals else "temporary")
    dice: Expression = Number(amount) if isinstance(amount, int) else amount
    if spell.heals:
        fixed, terms = (bounds(dice)[1], ()) if hero.amount("best_healing") else split(dice)
        dice = joined(fixed + hero.amount("healing"), terms)
    return roll(dice, faces)


def mended(
    health: Health, sheet: Sheet, spell: Feature, casting: Change, amount: int, on_self: bool
) -> Change:
    """`casting`, with the `amount` that the spell gives."""
    gain = (health.healed if spell.heals else health.bolstered)(sheet, max(0, amount))
    noted = casting._replace(note=gain.name)
    return noted.plus(gain.edits) if on_self else noted
