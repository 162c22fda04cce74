"""How one change to one target is said, such as "+2 AC" or "advantage on Stealth"."""

from itertools import product
from typing import NamedTuple

from gambeson_rules.character.effects import CHOSEN, EDGE_MODES, Effect
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.dice.algebra import split
from gambeson_rules.dice.expression import Expression
from gambeson_rules.dice.printing import dice_in_words
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.names import ADDS_SPELL, Swap
from gambeson_rules.engine.stat_rules import SIGNED, Notation, StatRule
from gambeson_rules.reports.cards.card import with_sign
from gambeson_rules.text import capitalized, key, spaced

_ADDED_TO = {
    "attack": "to hit",
    "damage": "damage",
    "max_hp": "hit points",
    "armor": "to your armor's bonus",
    "shield": "to your shield's bonus",
    "natural": "to natural armor",
    "max_dex": "to your armor's most Dex",
    "spell_dc": "to save DCs",
    "caster_level": "caster level",
    "caster_check": "on checks against spell resistance",
    "concentration": "concentration",
    "spell_damage": "spell damage",
    "spell_healing": "healing",
    "healing": "healing from your spells",
    "critical_confirm": "to confirm a critical",
    "critical_damage": "damage on a critical",
    "critical_multiplier": "to the critical multiplier",
    "weapon_enhancement": "to the weapon's enhancement",
    "armor_enhancement": "to your armor's enhancement",
    "attack_bab": "base attack",
    "better_training": "to weapon training",
    "carrying_str": "Str for carrying",
    "feature_levels": "class levels",
    "levels_early": "levels early",
    "better_luck": "to every luck bonus",
    "better_resist": "to every energy resistance",
    "later_attacks": "to hit after a turn's first attack",
    "range_penalty": "for each range increment",
    "into_melee": "to hit a foe in a melee",
    "companion_level": "levels for an animal companion",
    "familiar_level": "levels for a familiar",
    "eidolon_level": "levels for an eidolon",
    "eidolon_points": "evolution points for your eidolon",
    "critical_extra": "damage on a critical",
    "reach_feet": "ft of reach",
    "mount_level": "levels for a mount",
    "size": "size",
    "ability_increases": "ability increases",
}
"""What follows the amount, where the target's label would not read well."""
_COUNTED = {
    "extra_attacks": "{} extra attack{s}",
    "extra_attacks_5": "{} extra attack{s} at −5",
    "extra_attacks_10": "{} extra attack{s} at −10",
    "extra_arrows": "{} extra arrow{s} in a single shot",
    "full_attack_arrows": "{} extra arrow{s} in a full attack's first shot",
    "weapon_dice": "the weapon's dice {} more time{s}",
    "damage_multiplier": "a hit's damage {} more time{s}",
    "damage_steps": "damage dice {} size{s} larger",
    "critical_dice": "{} more of the weapon's dice on a critical",
    "critical_range": "a critical range wider by {}",
    "reroll_damage": "reroll weapon dice of {} or less",
    "reroll_spell_dice": "reroll up to {} of a spell's damage dice",
    "least_proficient_roll": "a d20 counts as at least {} on a check that you are proficient in",
    "least_strength_check": "Strength checks total at least {}",
    "healers_share": "you heal {} when your spell heals another",
    "lost_spells": "lose {} spell slot{s}, from the highest",
    "wizardry": "double your arcane slots of level {}",
    "damage_instead": "{} damage instead",
    "later_damage": "{} damage a turn later",
    "ignore_miss_chance": "ignore a miss chance of up to {}%",
    "own_concealment": "{}% of your attacks miss for want of sight",
    "eased_miss_chance": "concealment counts as at most {}%",
    "full_penetration": "ignore {} of damage reduction that nothing passes",
    "penetration": "ignore {} of damage reduction that something can pass",
    "own_miss_chance": "{}% of your attacks miss",
    "healing_taken": "{} more hit point{s} from a rest or healing",
    "adds_list": "spells up to level {} from another list",
    "powers_up_to": "wakes {} level{s} of powers",
    "pooled_damage": "{} more damage for each later hit of a dead shot",
    "qualifying_feats": "eased prerequisites for {} feat{s}",
    "run_damage": "{} more damage for each hit in a row before this one",
    "damage_stopped": "takes {} off a hit's damage",
    "exploding_dice": "each top face adds a die, up to {} in all",
    "held_touches": "{} touch{s} when cast into a weapon",
    "death_threshold": "you die {} hit points later",
    "most_natural_attacks": "at most {} natural attacks",
    **{f"ending_damage_{e}": f"{{}} {e.capitalize()} damage when it ends" for e in ABILITIES},
    "rend": "{} more damage if both hands hit",
    "feats": "{} more feat{s}",
    "traits": "{} more trait{s}",
    "spell_dice_levels": "damage dice grow for {} more caster level{s}",
    "metamagic_levels": "{} level{s} of metamagic for free",
    "check_penalty": "an armor check penalty less by {}",
    "spell_failure": "arcane spell failure less by {}%",
    "spell_resistance": "spell resistance {}",
    "sneak_range": "sneak attack reaches {} ft further",
    "misfire": "a misfire range narrower by {}",
    "broken_misfire": "while broken, a misfire range narrower by {}",
    "reload_steps": "a firearm loads {} step{s} quicker",
    "touch_increments": "touch AC for {} more range increment{s}",
    "left_standing": "a reaction leaves you with {} hit point{s}",
    "qualifies": "{member} counts as {} for prerequisites",
    "fast_healing": "fast healing {}",
    "capacity_percent": "{}% more carrying capacity",
    "lone_attack_damage": "{} more damage outside a full attack",
    "later_attack_damage": "{} more damage after a full attack's first swing",
    "two_weapon_balance": "two-weapon penalties less by {}, or an off hand that counts as light",
    "slowed_speed": "armor slows you by {} ft less",
    "shield_penalty": "a shield's check penalty less by {}",
    "suspends_waived": "you lose the use of {} bonus feat{s}",
    "range_feet": "a range increment longer by {} ft",
    "range_percent": "{}% more range",
    "spell_dice_percent": "{}% more from a spell's dice",
    "spell_duration_percent": "a spell lasts {}% longer",
    "known": "{} more spell{s} known ({member})",
    "learns": "{} spell{s} to pick ({member})",
    "least_damage_die": "each weapon die counts as at least {}",
    "least_strength_save": "Strength saves total at least {}",
    "natural_20_damage": "{} more damage on a natural 20",
    "death_save_range": "{} more face{s} of a death save count as a 20",
    "prepared": "{} more spell{s} prepared ({member})",
    "picks": "{} to pick among {member}",
    "reduction": "DR {}/{member}",
    "resist": "resist {member} {}",
    "resistance": "{}% resistance ({member})",
}
"""These wordings are found by target or family. {s} makes a plural."""
_COUNTED_AGAINST = {
    "misfire": "a misfire range wider by {}",
    "spell_failure": "{}% more arcane spell failure",
    "check_penalty": "an armor check penalty worse by {}",
    "extra_attacks": "{} attack{s} fewer",
    "damage_steps": "damage dice {} size{s} smaller",
}
"""These are used for a value below 0."""
YOUR_CHOICE = "what you choose"
_NOTHING = "nothing"
"""What passes a damage reduction that the books write with a dash."""
_SWITCHES = {
    "proficient": "proficiency",
    "armor_speed": "armor slows you less",
    "extra_slot": "more spells",
    "opposed": "an opposed school",
    "unopposed": "never opposed",
    "any_slot": "its spells fit any slot",
    "waives": "no prerequisites",
}
"""Any other flag that has no wording above is a switch too, and its label says all."""
_SWAPS = {Swap.ATTACK: "to hit", Swap.DAMAGE: "for damage", Swap.DEFENSE: "for AC"}
_MODES = {
    "set": "{target} becomes {amount}",
    "rival": "{target} {amount} (if that is better)",
    "cap": "{target} at most {amount}",
    "floor": "{target} at least {amount}",
    "least_roll": "the die counts as at least {amount} on {target}",
}


class Phrase(NamedTuple):
    """Phrases with one `lead` share it, as in "+2 AC and Reflex"."""

    lead: str
    rest: str = ""


def phrase(hero: Hero, effect: Effect, value: Expression) -> Phrase:
    target, rule = key(effect.target), _rule(hero, effect.target)
    family, _, member = spaced(effect.target).replace(CHOSEN, YOUR_CHOICE).partition(".")
    label, (fixed, dice) = _label(hero, effect.target), split(value)
    if effect.mode in EDGE_MODES:
        return Phrase(f"{effect.mode} on", label)
    if target == "size" and effect.mode == "set":
        place = SIZES.index("medium") + fixed
        return Phrase(f"you become {SIZES[max(0, min(place, len(SIZES) - 1))].capitalize()}")
    if effect.mode != "add":
        amount = dice_in_words(value) if dice or not rule else _as_shown(rule, fixed)
        label = f"uses of {label}" if effect.target.startswith(POOLS) else label
        return Phrase(_MODES[effect.mode].format(target=label, amount=amount))
    if target == ADDS_SPELL:
        return Phrase(f"a place at level {fixed} on your spell list")
    if effect.target.startswith(POOLS):
        return Phrase(f"{with_sign(fixed)} use{'s' * (abs(fixed) != 1)} of", member)
    if rule and rule.form.is_switch and fixed > 0:
        return Phrase(label.removesuffix(member).strip(), member if label.endswith(member) else "")
    if wording := (_COUNTED if dice or fixed > 0 else _COUNTED_AGAINST).get(key(family)):
        amount = dice_in_words(value) if dice else str(abs(fixed))
        member = "—" if member == _NOTHING else member.replace(" level 0", " cantrips")
        return Phrase(wording.format(amount, s="s" * (amount != "1"), member=member))
    if key(family) == "class_skill":
        return Phrase("class skills:", capitalized(member.removeprefix("skill.").replace(".", " ")))
    if swap := _swap(hero, target):
        return swap
    if _is_switch(hero, target, rule):
        said = _SWITCHES.get(target, _uncapitalized(label))
        return Phrase(said if fixed > 0 else f"no longer: {said}")
    unit = rule.form.format("") if rule and rule.form not in (SIGNED, Notation.PLAIN) else ""
    return Phrase(amount_added(value) + unit, _ADDED_TO.get(target, label))


def _swap(hero: Hero, target: str) -> Phrase | None:
    for (ability, name), (swap, purpose) in product(hero.book.abilities.items(), _SWAPS.items()):
        if target == swap.flag(ability):
            return Phrase(f"{name}, if it is better,", purpose)
    return None


def amount_added(value: Expression) -> str:
    fixed, dice = split(value)
    if not dice:
        return with_sign(fixed)
    said = dice_in_words(value)
    return f"−{said[1:]}" if said.startswith("-") else f"+{said}"


def _is_switch(hero: Hero, target: str, rule: StatRule | None) -> bool:
    if rule:
        return rule.form.is_switch
    is_flag = target in hero.book.bonuses.flags or target in hero.book.bonuses.item_flags
    return is_flag and target not in _ADDED_TO and target not in _COUNTED


def _as_shown(rule: StatRule, value: int) -> str:
    return rule.names[value] if 0 <= value < len(rule.names) else rule.form.format(value)


def _rule(hero: Hero, target: str) -> StatRule | None:
    family, _, member = target.partition(".")
    if member and family in hero.book.families and CHOSEN not in member:
        return hero.book.families[family].rule(member)
    return hero.book.rules.get(key(target))


def _label(hero: Hero, target: str) -> str:
    if CHOSEN in target:
        return YOUR_CHOICE
    rule = _rule(hero, target)
    label = hero.book.names.targets.get(key(target)) or (rule.label if rule else spaced(target))
    is_name = (rule and rule.group in ("ability", "save", "skill", "uses")) or label.startswith(
        tuple(hero.book.abilities.values())
    )
    return spaced(label if is_name else _uncapitalized(label))


def _uncapitalized(label: str) -> str:
    """A short form such as "AC" or "Dex" keeps its capitals."""
    first = label.split()[0]
    is_short_form = first.isupper() and len(first) > 1
    return label if is_short_form or key(first) in ABILITIES else label[0].lower() + label[1:]
