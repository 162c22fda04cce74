"""What a character carries."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gambeson_rules.character.entry import Entry
from gambeson_rules.character.features import Feature
from gambeson_rules.character.model import Model, Part
from gambeson_rules.character.ownership import Own, State
from gambeson_rules.character.values import (
    SIZES,
    After,
    Before,
    Bonus,
    Count,
    Distances,
    Formula,
    MaybeAbility,
    MaybeCount,
    MaybeWhole,
    ReadBy,
    Short,
    Switches,
    Word,
    Words,
    one_of,
    whole,
)
from gambeson_rules.errors import RulesError
from gambeson_rules.text import key, pick, plain_signs, quoted

CATEGORIES = ("light", "medium", "heavy")
MATERIALS = ("adamantine", "cold_iron", "darkwood", "dragonhide", "mithral", "silver")
PLAIN_COIN = "coins"
COINS = {
    "pp": "Platinum",
    "gp": "Gold",
    "ep": "Electrum",
    "sp": "Silver",
    "cp": "Copper",
    PLAIN_COIN: "Coins",
}
STRENGTH_SHARES = ("0", "0.5", "1", "1.5", "2")

Material = Annotated[str | None, one_of("material", MATERIALS, optional=True)]


class Critical(NamedTuple):
    threshold: int
    multiplier: int

    @staticmethod
    @lru_cache(maxsize=64)
    def read(text: str) -> "Critical":
        """Reads text such as "19-20/x2", "x3" or "18"."""
        bare = "".join(plain_signs(text).lower().split())
        match = re.fullmatch(r"(?:(\d\d?)(?:-20|\+)?)?[/,]?(?:[x*](\d\d?))?", bare)
        if not match or not 1 <= int(match[1] or 20) <= 20 or int(match[2] or 2) < 1:
            raise RulesError(f'needs a range and multiplier such as "19-20/x2", not {quoted(text)}')
        return Critical(int(match[1] or 20), int(match[2] or 2))


def _critical(text: str) -> str:
    Critical.read(text)
    return text.strip()


def _pounds(value: Any) -> float:
    match = re.fullmatch(
        r"(?i)\s*(\d{0,9}(?:\.\d+)?)\.?\s*(?:lbs?\.?)?\s*",
        f"{value:f}" if isinstance(value, float) else "" if value is None else str(value),
    )
    if not match:
        raise RulesError(f"needs a weight such as 4 or 0.5, not {quoted(value)}")
    return float(match[1] or 0)


class Place(Part):
    """Where an item is kept."""

    inside: State[str] = ""
    """The id or name of its container."""
    left_behind: State[bool] = False
    sets: State[Words] = ()
    """The weapon sets that it belongs to."""


class Listed(Part):
    """The price in the book, and what that price buys."""

    price: str = ""
    count: Annotated[int, whole(1, blank=1)] = 1
    enhancement: Bonus = 0
    masterwork: bool = False
    material: Material = None
    strength_rating: MaybeCount = None


class AddedQuality(Model):
    """A quality from a catalog. Its rules are written into the item's, and follow the catalog."""

    id: str
    plus: Count = 0
    gold: Count = 0


class Qualities(Part):
    """What magic such as flaming or slick adds to an item's price."""

    plus: Own[Count] = 0
    """They are priced as this much more enhancement."""
    gold: Own[Count] = 0
    added: Own[Annotated[tuple[AddedQuality, ...], Short]] = ()
    """These qualities came from a catalog, and their prices add to the player's own."""


class Item(Entry):
    kind: str
    weight: Annotated[float, Before(_pounds)] = 0
    slot: Word = ""
    """The part of the body that it takes up."""
    features: Annotated[tuple[Feature, ...], Short] = ()
    """Its powers, which the character has while it is equipped."""
    listed: Listed = Listed()
    price: Own[str] = ""
    """A fixed price, which takes the place of one worked out from the listed price."""
    qualities: Qualities = Qualities()
    enhancement: Own[Bonus] = 0
    masterwork: Own[bool] = False
    material: Own[Material] = None
    quantity: Own[Annotated[int, whole(0, blank=1)]] = 1
    equipped: State[bool] = True
    conditions: State[Switches] = Field(default_factory=dict)
    place: Place = Place()


class Gear(Item):
    kind: Literal["gear"]
    small_percent: Annotated[int, whole(0, 100, blank=100)] = 100
    """How much of its weight it has when made for an owner smaller than Medium."""

    @property
    def has_a_use(self) -> bool:
        """Whether it does anything, or is worn."""
        return bool(self.effects or self.features or self.slot or "attunement" in self.tags)


class Armor(Item):
    """Worn armor or a shield."""

    kind: Literal["armor", "shield"]
    bonus: Bonus = 0
    max_dex: MaybeCount = None
    category: Annotated[str | None, one_of("category", CATEGORIES, optional=True)] = None
    check_penalty: Annotated[Bonus, After(abs)] = 0
    spell_failure: Count = 0
    strength: MaybeCount = None
    """The Str score that its wearer needs to move at full speed."""
    proficient: Own[bool | None] = None


class Ammunition(Item):
    kind: Literal["ammunition"]
    damage: Formula = ""
    quantity: Own[Count] = 0
    damage_enhancement: Own[MaybeWhole] = None


class Variant(Entry):
    """Another way to attack with a weapon, with effects of its own."""


class Aim(Part):
    """How a weapon's attack is made, where its style does not say."""

    touch: bool = False
    secondary: bool = False
    reach: MaybeCount = None
    range_limit: MaybeCount = None
    fumble: Annotated[int, whole(0, 20, blank=1)] = 1
    tier: Word = ""
    skill: Word = ""
    save_ability: MaybeAbility = None
    save_dc: MaybeWhole = None


class Hit(Part):
    """What a weapon's hit does, besides its dice."""

    damage_type: str = ""
    damage_ability: MaybeAbility = None
    versatile: Formula = ""
    """Its damage in two hands, where that differs."""
    sized_for: Annotated[str | None, one_of("size", SIZES, optional=True)] = None
    """The size of wielder that its dice are for; by default the character's own."""
    strength_share: Annotated[str | None, one_of("share", STRENGTH_SHARES, optional=True)] = None
    """How much of the Str bonus adds to damage, where the usual rule does not say."""


class Firearm(Part):
    """What sets a gun apart. A weapon with no capacity is none."""

    capacity: Count = 0
    misfire: Count = 0
    """The highest roll of the die on which it misfires."""
    touch_increments: Count = 0
    """The range increments within which it needs only touch AC."""
    bursts_at: Count = 0
    """The misfire that bursts it, such as the second; 0 if none does."""
    is_advanced: bool = False
    """It loads whole as a move action, and carries twice as far."""
    fired: State[Count] = 0
    """The shots that have not been loaded again."""
    misfires: State[Count] = 0
    """It has misfired so often since it was last cleared. One misfire breaks it."""

    @property
    def is_burst(self) -> bool:
        return 0 < self.bursts_at <= self.misfires


class Grip(Part):
    """How this character uses a weapon."""

    off_hand: Own[bool] = False
    count: Own[Annotated[int, whole(1, 100, blank=1)]] = 1
    """How many of it attack, as two claws do."""
    ammunition: Own[str] = ""
    """The id or name of the ammunition that it shoots."""
    is_counted: Own[bool] = False
    """Whether a quantity of 1 means just one to throw, and is not merely left unsaid."""
    attack_override: Own[MaybeWhole] = None
    paired_with: State[str] = ""
    """For an off-hand weapon: the one in the main hand. By default, any one-handed weapon."""
    limb: Own[str] = ""
    """Natural attacks with one limb are never made together. By default it is the attack's name."""
    granted_by: State[str] = ""
    """The id or name of a feature; the weapon exists only while that is active."""


class Weapon(Item):
    kind: Literal["weapon"]
    style: Word = "melee"
    damage: Formula = ""
    critical: Annotated[str, After(_critical)] = ""
    range: Distances = ()
    ability: MaybeAbility = None
    training: Bonus = 0
    aim: Aim = Aim()
    hit: Hit = Hit()
    firearm: Firearm = Firearm()
    variants: Annotated[tuple[Variant, ...], Short] = ()
    two_handed: Own[bool] = False
    proficient: Own[bool | None] = None
    strength_rating: Own[MaybeCount] = None
    damage_enhancement: Own[MaybeWhole] = None
    """The enhancement to damage, where it differs from the one to hit."""
    grip: Grip = Grip()

    def is_ranged(self, by_style: bool) -> bool:
        """A spell is ranged unless it has been given a reach in place of a range."""
        if self.style != "spell":
            return by_style
        return bool(self.range) or self.aim.reach is None


KINDS: dict[str, type[Item]] = {
    "weapon": Weapon,
    "armor": Armor,
    "shield": Armor,
    "ammunition": Ammunition,
    "gear": Gear,
}


def item_of_its_kind(data: Any) -> Any:
    if isinstance(data, Item):
        return data
    if not isinstance(data, dict):
        raise RulesError("needs names and values in { }")
    field = "kind" if "kind" in data else next((f for f in data if key(f) == "kind"), None)
    if field is None:
        raise RulesError(f"needs a kind: {', '.join(KINDS)}")
    kind = pick("kind", data[field], KINDS)
    return KINDS[kind].model_validate(data | {field: kind})


AnyItem = Annotated[Item, ReadBy(item_of_its_kind)]
