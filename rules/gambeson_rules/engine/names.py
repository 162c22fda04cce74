"""Every name that an effect, a formula or a setting can use in one game."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from gambeson_rules.engine.fields import Field
from gambeson_rules.engine.stat_rules import Group
from gambeson_rules.errors import Path

WEAPON_TARGETS = {"attack": "Attack rolls", "damage": "Damage"}
PIECE_TARGETS = {
    "armor": "Worn armor's bonus",
    "shield": "A shield's bonus",
    "natural": "Natural armor's bonus",
}
HERO_FACTS = (
    "level",
    "master_level",
    "armored",
    "unarmored",
    "shielded",
    "melee_armed",
    "two_weapons",
    "conscious",
    "typed_scores",
)
IS_ALIGNED, CLASS_LEVEL, IS_ON, IS_RACE, LEFT, RANKS, TARGET, TOTAL = OPEN_NAMES = (
    "aligned.",
    "level.",
    "on.",
    "race.",
    "left.",
    "ranks.",
    "target.",
    "total.",
)
"""These start the names for the level in a class, whether a feature is on, one's race, what is left
of a pool, the ranks in a skill, what is ticked for the target, and a number that not every
character has.
"""
DICE = "dice."
"""It starts the name for how many dice a feature has, as in `dice.sneak_attack`."""
SOLE_WEAPON, EXTRA_STRENGTH = "sole_weapon", "extra_strength"
SPELL_LIKE = "spell_like"
"""The tag of a spell that no class casts: it uses the character's level and Charisma."""
EXPLODING = "exploding_dice"
EMBODIES = "embodies"
"""The members of the pool that it is only for count while its feature is on, and not otherwise."""
JOINS_POOL = "joins_pool"
"""Its feature's uses are one pool with those that it is only for, if the character has both."""
SUSPENDS_WAIVED = "suspends_waived"
"""It counts the bonus feats that do not work, of those whose prerequisites its class waives."""
WEAPON_DICE, EXTRA_ARROWS = "weapon_dice", "extra_arrows"
"""These count a single attack's extra rolls of its weapon's dice, and its extra arrows."""
DAMAGE_TWICE, REROLL_D20, REROLL_SPELL_ATTACK = "damage_twice", "reroll_d20", "reroll_spell_attack"
"""These flags let dice that have been rolled be rolled again."""
REROLL, REROLL_ATTACK = "reroll_", "reroll_attack"
"""Before a stat's name or its group, the first is a flag too: `reroll_will`, `reroll_save`."""
ADDS_LIST, POWERS_UP_TO, SECOND_ATTACK = "adds_list", "powers_up_to", "second_attack"

ADDS_SPELL = "adds_spell"
"""The spell that it is only for is on its class's list, and its value is the level."""
OWN_STATS = ("stat.", "roll.")
"""Numbers that a player invents, which formulas can name."""
OWN_NAMES = frozenset(
    [
        "class_level",
        "first_class",
        "extras",
        "weapon_plus",
        "first_of_name",
        "casting",
        "caster_level",
        "chosen",
        "ranks",
        "elapsed",
        "sharers",
        "spent",
        "slot_level",
    ]
)
"""Names whose value depends on which effect uses them."""


class Swap(StrEnum):
    """What another ability can be used for. Each is the pattern of a flag's name."""

    ATTACK = "hits_with_{}"
    DAMAGE = "damages_with_{}"
    DEFENSE = "{}_for_ac"

    def flag(self, ability: str) -> str:
        return self.value.format(ability)


SWAP_LABELS = {
    Swap.ATTACK: "{} to hit, if it is better",
    Swap.DAMAGE: "{} for damage, if it is better",
    Swap.DEFENSE: "{} for AC in place of Dexterity, if it is better",
}


class Names(NamedTuple):
    """`Rulebook.names` works these out from what the game declares."""

    targets: Mapping[str, str]
    """Everything that an effect can aim at, with its label; families aside."""
    item_targets: Mapping[str, str]
    """The targets that can differ from one item to the next."""
    added_only: frozenset[str]
    """The targets that have no base to set or total to limit."""
    formula_stats: Mapping[str, str]
    """The stat behind each name in a formula. There, an ability stands for its modifier."""
    lasting: Mapping[str, str]
    """The ability behind each name for a modifier without the effects that run out."""
    in_formulas: frozenset[str]
    weapon_facts: frozenset[str]
    groups: frozenset[Group]
    """Every group that a sheet of this game can have a stat in."""
    settings: Mapping[Path, Field]
