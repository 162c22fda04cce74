"""The creatures of 3.5, and what Pathfinder changes in them."""

from gambeson_rules.games.pf1.skills import CLASS_SKILL_BONUS
from gambeson_rules.importers.conventions import FULL, HALF, MOST, Conventions, Progression, adds

_TYPES = {
    "aberration": Progression(MOST, "will"),
    "animal": Progression(MOST, "fort ref"),
    "construct": Progression(MOST, "", "d10"),
    "dragon": Progression(FULL, "fort ref will", "d12", 6),
    "elemental": Progression(MOST, "ref"),
    "fey": Progression(HALF, "ref will", "d6", 6),
    "giant": Progression(MOST, "fort"),
    "humanoid": Progression(MOST, "ref"),
    "magical beast": Progression(FULL, "fort ref", "d10"),
    "monstrous humanoid": Progression(FULL, "ref will"),
    "ooze": Progression(MOST, "", "d10"),
    "outsider": Progression(FULL, "fort ref will", "d8", 8),
    "plant": Progression(MOST, "fort"),
    "undead": Progression(HALF, "will", "d12", 4),
    "vermin": Progression(MOST, "fort"),
}
_STEADY_OUTSIDERS = ("aeon", "angel", "archon", "asura", "demodand", "inevitable", "kyton", "oni")
_UNLIVING = adds("immune.poison", 1) + adds("immune.nonlethal", 1)
_TRAITS = {
    "construct": adds("max_hp", "if(size < -1, 0, if(size < 3, 20 + 10 * size, 20 * size))")
    + _UNLIVING,
    "undead": _UNLIVING,
    "incorporeal": adds("ac", "max(1, cha)", "deflection"),
    "fire": adds("immune.fire", 1) + adds("vulnerable.cold", 1),
    "cold": adds("immune.cold", 1) + adds("vulnerable.fire", 1),
    **dict.fromkeys(("elemental", "ooze", "plant"), adds("immune.poison", 1)),
}

SRD35 = Conventions(
    "srd35",
    _TYPES,
    saves_by_kind={
        ("animal", "dire"): "fort ref will",
        ("elemental", "earth"): "fort",
        ("elemental", "water"): "fort",
    },
    traits=_TRAITS,
    hides_classes=True,
    repeats_weapons=True,
    one_primary=True,
)
PATHFINDER = Conventions(
    "pf1",
    _TYPES
    | {
        "aberration": Progression(MOST, "will", "d8", 4),
        "construct": Progression(FULL, "", "d10"),
        "humanoid": Progression(MOST, "fort"),
        "monstrous humanoid": Progression(FULL, "ref will", "d10", 4),
        "ooze": Progression(MOST),
        "outsider": Progression(FULL, "ref will", "d10", 6),
        "undead": Progression(MOST, "will", "d8", 4),
    },
    saves_by_kind={
        ("outsider", "air"): "fort ref",
        ("outsider", "fire"): "fort ref",
        ("outsider", "water"): "fort ref",
        ("outsider", "earth"): "fort will",
        ("outsider", "devil"): "fort ref",
        ("humanoid", "dark folk"): "ref",
        **{("outsider", kind): "fort will" for kind in _STEADY_OUTSIDERS},
    },
    traits=_TRAITS | {"undead": adds("cha_for_con", 1) + _UNLIVING},
    class_skill_bonus=CLASS_SKILL_BONUS,
    names_races=True,
    groups_natural_weapons=True,
    ignores_uncanny_dodge=True,
)
