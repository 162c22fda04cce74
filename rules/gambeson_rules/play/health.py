"""Damage, healing and temporary hit points."""

from gambeson_rules.character.character import HitPoints
from gambeson_rules.character.editing import Change

_DAMAGE, _TEMPORARY = ("hit_points", "damage"), ("hit_points", "temporary")


def damaged(now: HitPoints, amount: int) -> Change:
    """Temporary hit points go first."""
    absorbed = min(amount, now.temporary)
    return Change(
        f"Take {amount} damage",
        {_TEMPORARY: now.temporary - absorbed, _DAMAGE: now.damage + amount - absorbed},
    )


def healed(now: HitPoints, amount: int) -> Change:
    return Change(f"Heal {amount}", {_DAMAGE: max(0, now.damage - amount)})


def bolstered(now: HitPoints, amount: int) -> Change:
    """Temporary hit points do not stack: the larger amount stays."""
    return Change(f"Gain {amount} temporary hit points", {_TEMPORARY: max(now.temporary, amount)})
