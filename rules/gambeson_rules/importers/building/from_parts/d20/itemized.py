"""The parts that a file prints beside its totals, and what the character's own fall short of."""

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.d20.classes import SAVE_LABELS, base_save
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.wielding import wielded_weapons
from gambeson_rules.importers.building import armor, body, grips
from gambeson_rules.importers.building.draft import Draft, bookkeeping, feature
from gambeson_rules.importers.stated_d20 import OTHER, StatedD20

Part = tuple[str, str]
"""A stat, and a type of bonus to it."""
_MOST_PLUS = 5
_NATURAL = ("ac", "natural")
_OTHERS = "{} has these among the parts of its totals. Nothing from the catalog gives them."
_NO_LOAD = "Its load is ignored, since {} has it as light. Build has that under Rules and options."


def gaps(draft: Draft, stated: StatedD20, hero: Hero) -> dict[Part, int]:
    return {part: n - _given(draft, stated, hero, *part) for part, n in stated.bonuses.items()}


def _given(draft: Draft, stated: StatedD20, hero: Hero, stat: str, type: str) -> int:
    if stat in ABILITIES:
        return hero.value(stat) - (draft.record.scores[stat] or 0)
    if stat == "ac" and type != OTHER:
        return armor.given(hero, type)
    lines = hero.bonuses(stat, *["saves"] * (stat in SAVE_LABELS))
    if type != OTHER:
        return hero.stack(*(each for each in lines if each.type == type)).value
    others = hero.stack(*(e for e in lines if not e.type or (stat, e.type) not in stated.bonuses))
    if draft.master and stat in SAVE_LABELS:  # what it shares of its master's is printed as base
        return others.value + base_save(stat, hero).value - stated.base_saves[stat]
    return others.value


def add_what_is_missing(draft: Draft, stated: StatedD20) -> None:
    """A bonus that only our rules give is left in, and shows as a difference."""
    effects = []
    for (stat, type), gap in gaps(draft, stated, draft.hero()).items():
        printed = stated.bonuses[stat, type]
        effect = {"target": stat, "value": gap, "type": type or "untyped"}
        effect["stacks"] = bool(type) and gap != printed
        if gap and stat in ABILITIES and (draft.master or gap < 0 <= printed):
            draft.fields["abilities"][stat] += gap
        elif gap > 0 and (stat, type) == _NATURAL:
            draft.features.append(feature("Natural armor", effect))
        elif gap > 0 or (gap < 0 and printed < 0):
            effects.append(effect)
    if effects:
        notes = _OTHERS.format(draft.record.program)
        draft.features.append(bookkeeping("Other bonuses", *effects, notes=notes))


def fit_load(draft: Draft, stated: StatedD20) -> None:
    """The other program may leave out coins, clothes and what is in a bag of holding."""
    hero = draft.hero()
    is_light = stated.carried is not None and 3 * stated.carried <= hero.value("capacity")
    if (is_light or stated.is_unburdened) and hero.value("load"):
        draft.fields["options"] = {"ignore_load": True}
        draft.guesses.append(_NO_LOAD.format(draft.record.program))


def fit_weapons_and_speed(draft: Draft) -> None:
    hero = draft.hero()
    at_hand = {f"weapon.{each.key}": each for each in wielded_weapons(hero)}
    draft.uses = [each for each in draft.uses if each.strike in at_hand]
    for use in draft.uses:
        weapon, printed = draft.items[use.place], use.attack.damage.flat
        if weapon.masterwork and not (weapon.source or weapon.enhancement or printed is None):
            # A sword with a name of its own has its plus only in its damage.
            plus = printed - draft.game.strike(hero, at_hand[use.strike]).damage.value
            draft.change_item(use.place, enhancement=plus if 0 < plus <= _MOST_PLUS else 0)
    hero = draft.hero()
    grips.fit_weapons(draft, hero)
    body.fit_speed(draft, hero)
