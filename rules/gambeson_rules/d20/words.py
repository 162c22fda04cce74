"""The bonus types, flags and tags that effects can use in 3.5 and Pathfinder."""

from gambeson_rules.advancement.qualifying import QUALIFYING_FEATS
from gambeson_rules.character.feature_levels import FEATURE_LEVELS, LEVELS_EARLY
from gambeson_rules.character.feature_parts import ENDING_DAMAGE
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.engine.bars import PRECISION
from gambeson_rules.engine.effect_lines import SNEAK_RANGE
from gambeson_rules.engine.moment import RUN_DAMAGE
from gambeson_rules.engine.names import (
    ADDS_LIST,
    ADDS_SPELL,
    EMBODIES,
    EXTRA_ARROWS,
    JOINS_POOL,
    POWERS_UP_TO,
    REROLL,
    REROLL_ATTACK,
    REROLL_D20,
    SECOND_ATTACK,
    SUSPENDS_WAIVED,
    WEAPON_DICE,
)
from gambeson_rules.engine.parts import Bonuses
from gambeson_rules.engine.spells import AGAINST_FULL_AC, CASTS_FROM_ITEM, SPELL_FLAGS
from gambeson_rules.engine.wielding import HURLING
from gambeson_rules.magic import held_spells
from gambeson_rules.magic.spell_attacks import FULL_ATTACKS, NO_SPLASH, VOLLEY
from gambeson_rules.rolls import target_rules
from gambeson_rules.text import spaced
from gambeson_rules.upkeep.health import DAMAGE_HALVED, DAMAGE_STOPPED, HEALING_TAKEN, LEFT_STANDING

BONUS_TYPES = (
    *("untyped", "alchemical", "armor", "circumstance", "competence", "deflection", "dodge"),
    *("enhancement", "inherent", "insight", "luck", "morale", "natural", "profane", "racial"),
    *("resistance", "sacred", "shield", "size", PRECISION),
)
STACKING_TYPES = frozenset({"untyped", "circumstance", "dodge", "racial", PRECISION})

GROUP_TARGETS = {
    "saves": "All saves",
    "skills": "All skills",
    "knowledges": "All Knowledge skills",
    "crafts": "All Craft skills",
    "performs": "All Perform skills",
    "professions": "All Profession skills",
    "checks": "All ability checks",
    **{f"{code}_checks": f"{name} checks and skills" for code, name in ABILITIES.items()},
}
FLAGS = {
    "max_dex": "Armor's max Dex bonus",
    "uncanny_dodge": "Keep Dex when flat-footed",
    "loses_dex": "Lose Dex to AC",
    "two_weapon_fighting": "Lesser two-weapon penalties",
    "multiattack": "Secondary attacks at -2",
    "armor_speed": "Full speed in armor (1 medium, 2 heavy)",
    "slowed_speed": "Feet regained of the speed that armor takes",
    "shield_penalty": "A shield's check penalty",
    "shield_to_touch": "A shield counts against touch attacks",
    SUSPENDS_WAIVED: "Bonus feats of this class that do not work",
    "load_speed": "Full speed under a load",
    "more_rings": "More rings that can be worn",
    "carrying_str": "Str, for carrying only",
    "capacity_percent": "Carrying capacity, in percent",
    "four_legs": "Carry as on four legs",
    "half_speed": "Half speed",
    "three_quarter_speed": "Three-quarters speed",
    "unconscious": "Unconscious",
    "incapacitated": "Unable to act",
    "stays_conscious": "Stay conscious below 0 hit points",
    "lost_spells": "Spell slots lost, from the highest",
    "cha_for_con": "Cha for hit points and Fortitude",
    DAMAGE_HALVED: "A reaction halves a hit's damage",
    DAMAGE_STOPPED: "Damage that a reaction takes off a hit",
    LEFT_STANDING: "Hit points that a reaction leaves you with",
    SNEAK_RANGE: "More feet within which sneak attack counts",
    "armor_enhancement": "Worn armor's own enhancement bonus",
    **{ENDING_DAMAGE + code: f"{name} damage when it ends" for code, name in ABILITIES.items()},
    HEALING_TAKEN: "Hit points added to a rest and to healing",
    "fast_healing": "Fast healing",
    REROLL_D20: "Roll a d20 again",
    REROLL_ATTACK: "Roll an attack again",
    REROLL + "save": "Roll a save again",
    REROLL + "fort": "Roll a Fortitude save again",
    REROLL + "ref": "Roll a Reflex save again",
    REROLL + "will": "Roll a Will save again",
    REROLL + "skill": "Roll a skill check again",
    "no_extra_slot": "Domains give their powers, and no spells",
    "caster_check": "Checks against spell resistance",
    "wizardry": "Double the arcane slots of this spell level",
    "companion_level": "Levels that count for an animal companion",
    "familiar_level": "Levels that count for a familiar",
    "mount_level": "Levels that count for a mount",
}
NO_REDUCTION = "ignore_reduction"
HALF_DAMAGE = "half_damage"
GHOST_TOUCH = "ghost_touch"
POOLED_SHOT, POOLED_DAMAGE = "pooled_shot", "pooled_damage"
ONE_REDUCTION = "one_reduction"
PENETRATION, FULL_PENETRATION = "penetration", "full_penetration"
COUNTS_AS = {
    f"counts_as_{word}": spaced(word)
    for word in ("good", "evil", "lawful", "chaotic", "adamantine", "cold_iron", "silver")
}
ITEM_FLAGS = {
    "proficient": "Proficiency",
    "weapon_finesse": "Dex to hit with finesse weapons",
    **held_spells.FLAGS,
    FULL_ATTACKS: "Can be thrown in a full attack",
    NO_SPLASH: "Does not splash",
    VOLLEY: "More conjured weapons that strike at once",
    AGAINST_FULL_AC: "A spell's attack is against full AC",
    HALF_DAMAGE: "A weapon deals half damage",
    POOLED_SHOT: "All your attack rolls go into one shot",
    POOLED_DAMAGE: "Damage for each later hit of a pooled shot",
    EMBODIES: "A pool's picks count only while this is on",
    JOINS_POOL: "Its uses are one pool with others",
    QUALIFYING_FEATS: "Feats of a pool that its prerequisites are eased for",
    ADDS_SPELL: "A spell is on this class's list, at this level",
    ADDS_LIST: "This class can learn from another's list, up to this level",
    POWERS_UP_TO: "A pick's powers work, up to those of this level",
    SECOND_ATTACK: "One more attack, made by itself",
    "touch_attacks": "Melee attacks need only touch AC",
    "reach_feet": "Feet of reach",
    "best_weapon_dice": "The weapon's own dice are at their highest",
    "critical_extra": "Dice added once to a critical hit",
    CASTS_FROM_ITEM: "An item's spells use your casting modifier for their DC",
    "counts_as_finesse": "Works with Weapon Finesse",
    "attack_bab": "Base attack, for these weapons",
    "extra_attacks": "Extra attacks at full bonus",
    "extra_attacks_5": "Extra attacks at -5",
    "extra_attacks_10": "Extra attacks at -10",
    "later_attacks": "To hit, on each attack after a turn's first",
    "keeps_going": "A power goes on while you are unconscious",
    "full_strength": "Full Str to off-hand damage",
    "damage_steps": "Damage dice, in sizes larger",
    "own_size_damage": "Damage dice stay those of your own size",
    FEATURE_LEVELS: "Class levels, for one feature",
    LEVELS_EARLY: "Levels early that a feature comes",
    "weapon_enhancement": "The weapon's own enhancement bonus",
    "rend": "Damage once, if both hands hit",
    "passes_armor": "Ignore the target's armor and shield",
    target_rules.OWN_MISS_CHANCE: "Percent of your attacks that miss",
    "no_two_weapon_penalty": "No penalty for two weapons",
    "shield_enhances": "Your shield's enhancement counts as the weapon's",
    **{flag: f"Hurl a melee weapon with {ABILITIES[name]}" for flag, name in HURLING.items()},
    "into_melee": "Penalty for shooting into a melee",
    "ignore_cover": "Ignore the target's cover",
    target_rules.BLINDNESS: "Percent of your attacks that miss for want of sight",
    target_rules.EASED_MISS_CHANCE: "Concealment counts as at most, in percent",
    target_rules.SECOND_LOOK: "Reroll a miss that concealment causes",
    target_rules.SURE_AIM: "Highest miss chance that is ignored",
    NO_REDUCTION: "Ignore the target's damage reduction",
    GHOST_TOUCH: "Harms the incorporeal in full",
    ONE_REDUCTION: "Damage reduction counts once against a full attack",
    RUN_DAMAGE: "Damage for each hit in a row before this one",
    PENETRATION: "Points ignored of damage reduction that something can pass",
    FULL_PENETRATION: "Points ignored of damage reduction that nothing passes",
    **target_rules.FLAGS,
    **{flag: f"Counts as {word} against damage reduction" for flag, word in COUNTS_AS.items()},
    WEAPON_DICE: "Extra rolls of the weapon's dice",
    EXTRA_ARROWS: "Extra arrows in a single shot",
    "full_attack_arrows": "Extra arrows in a full attack's first shot",
    "critical_range": "Widen the threat range by",
    "keen": "Double threat range",
    "critical_multiplier": "Critical multiplier",
    "damage_multiplier": "Times more that a hit's damage is dealt",
    "critical_confirm": "Rolls to confirm a critical",
    "confirms": "Threats always confirm",
    "critical_damage": "Critical damage, per multiple past the first",
    "misfire": "Less chance to misfire",
    "broken_misfire": "Less chance to misfire while broken",
    "never_misfires": "Never misfires",
    "reload_steps": "Steps quicker to load a firearm",
    "touch_increments": "More range increments against touch AC",
    "always_threatens": "Every hit threatens a critical",
    "two_weapon_balance": "Two-weapon penalties, or else a light off hand",
    "half_two_weapon_penalty": "Half the penalty for two weapons",
    "lone_attack_damage": "Damage, outside a full attack",
    "later_attack_damage": "Damage, after a full attack's first swing",
    "range_feet": "Range increment, in feet",
    "range_percent": "Range increment, in percent",
    "range_penalty": "Penalty for each range increment",
    **SPELL_FLAGS,
    "heightened": "A spell counts as of its slot's level",
    "no_gestures": "A spell needs no gestures",
    "extra_slot": "A slot a level for a school or domain",
    "waives": "A feat needs no prerequisites",
    "opposed": "An opposed school",
    "unopposed": "A school that is never opposed",
    "any_slot": "A domain's spells fit any slot",
}
TAG_FACTS = (
    "light",
    "finesse",
    "reach",
    "monk",
    "bow",
    "crossbow",
    "sling",
    "double",
    "close",
    "firearm",
    "knife",
    "bludgeoning",
    "piercing",
    "slashing",
)


BONUSES = Bonuses(
    BONUS_TYPES,
    stacks_label="Stacks with its own type",
    group_targets=GROUP_TARGETS,
    flags=FLAGS,
    item_flags=ITEM_FLAGS,
)
