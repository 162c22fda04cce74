"""Rests and concentration, where they differ from those of 2014."""

from fractions import Fraction
from functools import partial

from gambeson_rules.character.editing import Change, together
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import spell_amount
from gambeson_rules.fifth import health
from gambeson_rules.upkeep.timing import concentrated_on, one_level_less, running

HIGHEST_CONCENTRATION_DC = 30
SHORT_REST_EASES, STEADY = "short_rest_eases", "steady_concentration"


class Srd52Health(health.FifthHealth):
    def concentration_dc(self, sheet: Sheet, taken: int) -> int | None:
        held = concentrated_on(sheet.character)
        if all(spell_amount(sheet.hero, path, spell, STEADY) > 0 for path, spell in held):
            return None
        usual = super().concentration_dc(sheet, taken)
        return usual and min(HIGHEST_CONCENTRATION_DC, usual)


def _after_a_short_rest(sheet: Sheet) -> Change:
    """With a feature that allows it, a short rest eases exhaustion as a night does."""
    eased = (
        one_level_less(path, each) or Change("", {(*path, "active"): False})
        for path, each in running(sheet)
        if each.timing.rest == "eases" and sheet.hero.amount(SHORT_REST_EASES) > 0
    )
    return together(*eased) or Change("", {})


HEALTH = Srd52Health(dying_roll="death_save")
SHORT_REST = health.SHORT_REST._replace(recovery=_after_a_short_rest)
LONG_REST = health.LONG_REST._replace(recovery=partial(health.after_a_long_rest, share=Fraction(1)))
