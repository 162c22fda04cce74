"""What a rest has brought back, and what more can be done during it."""

from collections.abc import Iterator

from gambeson_rules.character.editing import Change
from gambeson_rules.character.feature_parts import Regained
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.stat import Stat
from gambeson_rules.text import plural
from gambeson_rules.turn.actions import Action, left_of
from gambeson_rules.upkeep import regaining
from gambeson_rules.upkeep.timing import Rest

_MOST_NAMED = 12


def told(resting: Change, before: Sheet, after: Sheet) -> Change:
    """Adds a note of what has come back to the change that the rest makes."""
    back = list(_regained(before, after))
    if len(back) > _MOST_NAMED:
        back[_MOST_NAMED:] = [f"{len(back) - _MOST_NAMED} more"]
    return resting.noted(f"Back: {', '.join(back)}" if back else "")


def _regained(before: Sheet, after: Sheet) -> Iterator[str]:
    if (healed := before.character.hit_points.damage - after.character.hit_points.damage) > 0:
        yield plural(healed, "hit point")
    for stat in after.group("uses", "slots"):
        if (
            stat.name in before.stats
            and (count := after.left(stat.name) - before.left(stat.name)) > 0
        ):
            yield f"{stat.label} +{count}"


def dice_on_offer(sheet: Sheet, rest: Rest) -> list[Stat]:
    """Lists what can be spent in the rest, such as hit dice, while any are left."""
    return [stat for name in rest.offers for stat in sheet.family(name) if sheet.left(stat.name)]


def state_text(sheet: Sheet, rest: Rest) -> str:
    """Such as "Short rest: 31 of 44 hit points. Hit dice (d6): 7 of 7."."""
    health = f"{sheet.hit_points} of {sheet.max_hp.text} hit points" if sheet.max_hp else ""
    dice = (f"{stat.label}: {sheet.text_of(stat)}." for stat in dice_on_offer(sheet, rest))
    return " ".join((f"{rest.name}: {health}.", *dice))


def powers_on_offer(sheet: Sheet, rest: Rest) -> list[Action]:
    """Lists the powers that recover spent slots during a rest that does not renew them."""
    powers = (
        Action(path, each)
        for path, each in (sheet.hero.effects.features if rest.offers else ())
        if each.gives_back.what == Regained.SLOT_LEVELS
    )
    return [
        each
        for each in powers
        if left_of(sheet, each).now and any(regaining.slot_sets(sheet, each.path, each.feature))
    ]
