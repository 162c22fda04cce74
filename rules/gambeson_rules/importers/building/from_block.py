"""A character from a stat block.

Where a block leaves something open, such as a skill's ranks or a weapon's grip, the game's own
rules are asked which reading fits. The totals that are checked afterwards are never consulted.
"""

from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.importers.building import (
    actions,
    armor,
    body,
    choices,
    features,
    gear,
    grips,
    levels,
    running,
    skills,
    spells,
    stowing,
    weapons,
)
from gambeson_rules.importers.building.draft import Draft


def add_parts(draft: Draft) -> Sheet:
    """Returns what the game computes from them. Only the skills are settled after that."""
    levels.add_levels(draft)
    features.add_features(draft)
    choices.answer_choices(draft)
    spells.add_spells(draft)
    features.add_protections(draft)
    gear.add_gear(draft)
    armor.add_named_parts(draft)
    stowing.stow_spare_items(draft)
    weapons.add_weapons(draft)
    actions.add_actions(draft)
    running.switch_on(draft)
    body.fit_scores(draft)

    hero = draft.hero(classes=body.without_dice(draft), items=grips.all_to_hand(draft))
    body.fit_hit_points(draft, hero)
    grips.fit_weapons(draft, hero)
    armor.fit_parts(draft, hero)
    body.fit_speed(draft, hero)
    skills.guess_ranks(draft, hero)

    sheet = draft.sheet()
    skills.settle_ranks(draft, sheet.hero)
    spells.prepare_spells(draft, sheet)
    return sheet
