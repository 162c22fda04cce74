"""The figures of monstrous races and of templates."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.importers.spelling import singular

_DRAGON_AGES = (
    (0, 0, 0, 0, 0),
    (1, 4, -2, 2, 2),
    (2, 8, -2, 4, 2),
    (2, 10, -2, 6, 4),
    (3, 12, -4, 6, 4),
    (3, 14, -4, 8, 6),
    (3, 16, -4, 8, 6),
    (4, 18, -6, 10, 8),
    (4, 20, -6, 10, 8),
    (4, 22, -6, 12, 10),
    (4, 24, -8, 12, 10),
    (5, 26, -8, 14, 12),
)
"""What each age adds to a wyrmling's size, Str, Dex, Con and mental scores."""
_DICE_AN_AGE, _ARMOR_AN_AGE = 2, 3
_DRAGON_DICE = ("1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "2d8", "4d6", "4d8")
_DRAGON_ATTACKS = {"bite": (1, 2), "claw": (2, 1), "wing": (2, 0), "tail slap": (1, 1)}
"""How many of each it has, and where a Tiny one's dice are among those above."""


class Monster(NamedTuple):
    """A race or a template, as a pack writes it. A template's dice are a Medium creature's."""

    id: str
    name: str
    aliases: Sequence[str] = ()
    size: str = ""
    type: str = ""
    speed: int = 0
    natural_armor: int = 0
    adds_armor: bool = False
    """Whether its natural armor adds to any other, and is not just the least that it has."""
    changes: Mapping[str, int | None] = {}
    """None for a score that it lacks."""
    spares_animals: bool = False
    """Whether it leaves an Int of 2 or less as it is."""
    saves: str = ""
    hit_die: str = ""
    """What it makes every class's hit die."""
    attacks: Mapping[str, tuple[int, str]] = {}
    """By name: how many, and their dice if those are known."""
    wyrmling_dice: int = 0
    """A true dragon's. Its other figures are a wyrmling's too."""

    def grown_to(self, hit_dice: int) -> "Monster":
        """A true dragon's Hit Dice tell its age."""
        if not self.wyrmling_dice:
            return self
        age = max(0, min(len(_DRAGON_AGES) - 1, (hit_dice - self.wyrmling_dice) // _DICE_AN_AGE))
        larger, *body, mind = _DRAGON_AGES[age]
        size = SIZES.index(self.size) + larger
        gains = zip(ABILITIES, (*body, mind, mind, mind), strict=True)
        dice = _DRAGON_DICE[size - SIZES.index("tiny") :]
        return self._replace(
            size=SIZES[size],
            natural_armor=self.natural_armor + _ARMOR_AN_AGE * age,
            changes={name: (self.changes.get(name) or 0) + gain for name, gain in gains},
            attacks={name: (count, dice[at]) for name, (count, at) in _DRAGON_ATTACKS.items()},
        )


def listed(catalog: Catalog, name: str, section: Section) -> Monster | None:
    listing = catalog.find(name, section)
    return Monster(**listing.record) if listing else None


def animal(catalog: Catalog, name: str) -> Monster | None:
    """As for any monster, its scores differ from 10 or 11 by what its race gives."""
    if not (listing := catalog.find(name, Section.CREATURES)):
        return None
    record = listing.record
    dice = record["classes"][0]
    effects = (effect for each in record.get("features", ()) for effect in each.get("effects", ()))
    hide = [e["value"] for e in effects if e.get("type") == "natural" and "when" not in e]
    scores = {name: record["abilities"].get(name, 10) for name in ABILITIES}
    return Monster(
        listing.id,
        listing.name,
        size=record.get("size", "medium"),
        type=dice["name"].lower(),
        speed=record.get("speed", 30),
        natural_armor=sum(each for each in hide if isinstance(each, int)),
        changes={a: (n - 10) // 2 * 2 if isinstance(n, int) else None for a, n in scores.items()},
        saves=" ".join(dice.get("saves", ())),
        attacks={
            singular(each["name"].lower()): (each.get("grip", {}).get("count", 1), each["damage"])
            for each in record.get("items", ())
            if "damage" in each
        },
    )
