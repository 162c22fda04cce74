"""A `Block` to a character's parts.

Where a block leaves something open, such as a skill's ranks or a weapon's grip, the game's own
rules are asked which reading fits. The totals that are checked afterwards are never consulted.
"""

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.statblock.block import Block
from gambeson_rules.statblock.building import (
    armor,
    body,
    choices,
    features,
    gear,
    grips,
    levels,
    skills,
    weapons,
)
from gambeson_rules.statblock.building.draft import Draft


def built(block: Block, catalog: Catalog) -> Draft:
    draft = Draft(block, catalog)
    levels.add_levels(draft)
    features.add_features(draft)
    choices.answer_choices(draft)
    gear.add_gear(draft)
    armor.add_named_parts(draft)
    weapons.add_weapons(draft)
    body.fit_scores(draft)

    hero = draft.hero(classes=body.without_dice(draft))
    body.fit_hit_points(draft, hero)
    grips.fit_weapons(draft, hero)
    armor.fit_parts(draft, hero)
    body.fit_speed(draft, hero)
    skills.fit_skills(draft, hero)
    return draft
