"""What a spell or power does besides damage and healing: its cures, and its other dice."""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.character.editing import Change
from gambeson_rules.character.feature_parts import ABILITY_DAMAGE, BURST, MISFIRE
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.dice.faces import Faces
from gambeson_rules.dice.printing import show_roll
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import spell_dice
from gambeson_rules.engine.wielding import wielded_weapons
from gambeson_rules.errors import Path
from gambeson_rules.text import key
from gambeson_rules.upkeep.timing import all_ended, one_level_less, running


def with_side_effects(
    sheet: Sheet, path: Path, feature: Feature, using: Change, on_self: bool, faces: Faces | None
) -> Change:
    points = 0
    if faces and feature.impact.also_rolls:
        rolled = roll(spell_dice(sheet.hero, path, feature, "also_rolls"), faces)
        using, points = using.noted(show_roll(rolled)), rolled.total
    if on_self:
        cure = _cured(sheet, feature, points)
        using = using.plus(cure.edits).noted(cure.note)
    return using


def curable(sheet: Sheet, feature: Feature) -> list[tuple[Path, Feature]]:
    """The character's conditions that it can end."""
    names = _names_cured(sheet, feature)
    return [
        (path, each)
        for path, each in running(sheet)
        if each.category == Category.CONDITION and names & each.references
    ]


def _names_cured(sheet: Sheet, feature: Feature) -> set[str]:
    names = set(feature.impact.cures if feature.cures else ())
    for _, other in running(sheet):
        if key(other.impact.cures_with) in feature.references:
            names.update(other.impact.cures)
    return names


def _gun_mended(sheet: Sheet, is_burst: bool) -> Change:
    """A gun that is saved from bursting is still broken."""
    for held in wielded_weapons(sheet.hero):
        if held.weapon.firearm.misfires and held.weapon.firearm.is_burst == is_burst:
            edits: dict[Path, int] = {(*held.path, "firearm", "misfires"): int(is_burst)}
            state = "holds together" if is_burst else "is no longer broken"
            return Change("", edits, note=f"{held.name} {state}")
    return Change("", {}, note="No gun in your hands needs it")


def _ability_mended(sheet: Sheet, feature: Feature, points: int) -> Change:
    """Cures all ability damage, or if the power rolls dice, so many points of the worst."""
    damage = sheet.character.ability_damage
    if not feature.impact.also_rolls:
        return Change("", {("ability_damage",): {}}, note="All ability damage is cured")
    worst = max(damage, key=damage.__getitem__)
    cured = max(0, min(points, damage[worst]))
    note = f"{cured} {worst.capitalize()} damage is cured"
    return Change("", {("ability_damage", worst): damage[worst] - cured or None}, note=note)


def _cured(sheet: Sheet, feature: Feature, points: int) -> Change:
    if MISFIRE in feature.impact.cures or BURST in feature.impact.cures:
        return _gun_mended(sheet, is_burst=BURST in feature.impact.cures)
    conditions = curable(sheet, feature)
    if feature.impact.cures_one and conditions:
        return one_level_less(*conditions[0]) or all_ended(sheet, conditions[:1], Catalog())
    change = all_ended(sheet, conditions, Catalog())
    eased = (
        at for at, each in running(sheet) if each.references.intersection(feature.impact.eases)
    )
    change = change.plus({(*at, "running", "is_eased"): True for at in eased})
    if ABILITY_DAMAGE in _names_cured(sheet, feature) and sheet.character.ability_damage:
        mended = _ability_mended(sheet, feature, points)
        return change.plus(mended.edits).noted(mended.note)
    return change
