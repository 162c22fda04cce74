"""The targets that are no stat, which effects can use in the fifth edition."""

from gambeson_rules.engine.names import REROLL_D20, REROLL_SPELL_ATTACK
from gambeson_rules.upkeep.health import DAMAGE_HALVED, DAMAGE_STOPPED

EXPOSURES = {
    "hard_to_hit": "Attacks on you have disadvantage",
    "easy_to_hit": "Attacks on you have advantage",
}
FLAGS = {
    **EXPOSURES,
    DAMAGE_HALVED: "A reaction halves a hit's damage",
    DAMAGE_STOPPED: "Damage that a reaction or a ward takes off a hit",
    "elusive": "No advantage against you while you can act",
    "armor_speed": "Full speed in heavy armor",
    "half_speed": "Half speed",
    "double_speed": "Double speed",
    "half_hp": "Half hit points",
    "fast_healing": "Hit points that you heal each round",
    "best_hit_dice": "Hit dice heal their maximum",
    "double_hit_dice": "Hit dice heal twice as much",
    "healing": "Healing by your spells",
    "best_healing": "Healing dice at their highest",
    "best_healing_taken": "Healing that you receive, at its highest",
    "healers_share": "Healing for you when your spell heals another",
    "reroll_spell_dice": "Damage dice of a spell that you can reroll",
    "reroll_ones": "Reroll a 1 on the d20",
    "least_proficient_roll": "The lowest d20 of a check that you are proficient in",
    "least_strength_check": "The lowest total of a Str check",
    "least_strength_save": "The lowest total of a Str save",
    "death_save_range": "More faces of a death save that count as a 20",
    REROLL_D20: "Roll a d20 again",
    REROLL_SPELL_ATTACK: "Roll a spell attack's d20 again",
    "carries_as_larger": "Carry as if a size larger",
    "more_attunement": "Attune to one more item",
    "dead": "Dead",
    "unconscious": "Unconscious",
    "incapacitated": "Incapacitated",
    "helpless": "Fail Str and Dex saves",
}
