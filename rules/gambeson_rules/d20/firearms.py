"""What sets a gun apart from a crossbow: touch AC up close, slow loading, and misfires."""

from gambeson_rules.character.editing import Change
from gambeson_rules.character.items import Weapon
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.strike import Chore, Strike
from gambeson_rules.engine.tally import Line, line
from gambeson_rules.engine.wielding import Wielded
from gambeson_rules.inventory.armor_kinds import is_proficient

EARLY_INCREMENTS = 5
_WORSE_BY = 4
"""A broken gun adds this to its misfire range, and so does an untrained user."""
_LOADING = ("free", "move", "standard", "full-round")


def misfire(hero: Hero, wielded: Wielded) -> int:
    """The highest roll of the die on which it misfires."""
    gun, scope = wielded.weapon.firearm, wielded.scope
    untrained = _WORSE_BY * (not is_proficient(hero, wielded.weapon, scope))
    broken = _WORSE_BY - hero.amount("broken_misfire", scope) if gun.misfires else 0
    is_sure = hero.amount("never_misfires", scope) > 0
    return (
        0 if is_sure else max(0, gun.misfire + untrained + broken - hero.amount("misfire", scope))
    )


def _loading_time(hero: Hero, wielded: Wielded) -> int:
    """Returns an index into `_LOADING`."""
    weapon = wielded.weapon
    is_long = weapon.two_handed or "two_handed_firearm" in weapon.tags
    usual = "move" if weapon.firearm.is_advanced else "full-round" if is_long else "standard"
    steps = hero.amount("reload_steps", wielded.scope)
    return max(0, min(_LOADING.index(usual) - steps, len(_LOADING) - 1))


def shots_ready(hero: Hero, wielded: Wielded) -> int | None:
    """Returns None if the gun loads as fast as it fires."""
    gun = wielded.weapon.firearm
    return max(0, gun.capacity - gun.fired) if _loading_time(hero, wielded) else None


def if_broken(weapon: Weapon) -> list[Line]:
    """The penalty is the same on attack and on damage."""
    return [line("Broken by a misfire", -2)] if weapon.firearm.misfires else []


def as_a_firearm(hero: Hero, strike: Strike) -> Strike:
    """Adds the state of the gun to the strike: loaded, broken or burst."""
    wielded = strike.wielded
    gun, ready, worst = wielded.weapon.firearm, shots_ready(hero, wielded), misfire(hero, wielded)
    state = (
        "burst" if gun.is_burst else "broken" * bool(gun.misfires),
        "loads as a free action" if ready is None else f"{ready} of {gun.capacity} loaded",
        f"misfires on 1{f'–{worst}' * (worst > 1)}" * bool(worst),
    )
    obstacle = "has burst" if gun.is_burst else "is not loaded" * (ready == 0)
    return strike._replace(
        details=(*filter(None, state), *strike.details),
        blocked=strike.blocked or (obstacle and f"{wielded.name} {obstacle}"),
        chore=_chore(hero, wielded),
    )


def _chore(hero: Hero, wielded: Wielded) -> Chore | None:
    gun, at = wielded.weapon.firearm, (*wielded.path, "firearm")
    time = _loading_time(hero, wielded)
    if gun.fired and time and not gun.is_burst:
        fired = 0 if gun.is_advanced else min(gun.fired, gun.capacity) - 1
        note = f"It takes a {_LOADING[time]} action"
        return Chore("Load", Change(f"Load {wielded.name}", {(*at, "fired"): fired}, note=note))
    if gun.misfires:
        mended = Change(f"Repair {wielded.name}", {(*at, "misfires"): 0})
        return Chore("Repair", mended.warned("A repair takes an hour of gunsmithing, or magic."))
    return None
