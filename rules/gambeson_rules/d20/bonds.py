"""Animal companions, familiars and mounts."""

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.character.items import Weapon
from gambeson_rules.companions.bonds import FOLLOWER, Gain, Kind, gift
from gambeson_rules.d20.classes import SAVE_LABELS, base_save
from gambeson_rules.engine.hero import Hero

HIDE = {"type": "natural", "stacks": True}
SET = {"mode": "set"}


def grown(companion: Character, level: int, extra_dice: int, *more: Gain) -> Bond:
    """At every third level an animal's hide gains 2, and its Str and Dex 1."""
    steps = level // 3
    gains = ("ac", 2 * steps, HIDE), ("str", steps), ("dex", steps)
    more = (multiattack(companion, level >= 9), *more)
    return Bond(level, extra_dice, (gift(f"Master's level {level}", *gains, *more),))


def multiattack(companion: Character, is_reached: bool) -> Gain:
    """A companion with fewer than three natural attacks gets a second with its first."""
    natural = [
        i for i in companion.items if isinstance(i, Weapon) and i.style == "natural" and i.equipped
    ]
    if natural and sum(weapon.grip.count for weapon in natural) < 3:
        return "extra_attacks_5", int(is_reached), {"only_for": natural[0].reference}
    return "multiattack", int(is_reached)


def shared_saves(master: Hero, companion: Character, extra_dice: int = 0) -> list[tuple[str, int]]:
    """What brings each base save up to the master's."""
    own = Hero(companion.model_copy(update={"bond": Bond(0, extra_dice)}), master.book)
    return [(s, max(0, base_save(s, master).value - base_save(s, own).value)) for s in SAVE_LABELS]


def familiar(master: Hero, companion: Character, level: int) -> Bond:
    steps = (level + 1) // 2
    ranks = [
        (skill, max(0, count - companion.ranks.get(skill, 0)))
        for skill, count in master.character.ranks.items()
    ]
    features = (
        gift(f"Master's level {level}", ("ac", steps, HIDE), ("int", 5 + steps, SET)),
        gift("Half its master's hit points", ("max_hp", master.value("max_hp") // 2, SET)),
        gift("Its master's base attack", ("bab", master.value("bab"), SET), ("weapon_finesse", 1)),
        gift("Its master's base save is better", *shared_saves(master, companion)),
        gift("Its master has more ranks", *ranks),
    )
    return Bond(level, 0, features)


KINDS = {"familiar": Kind("Familiar", familiar, "familiar_level"), **FOLLOWER}
