"""What a catalog knows of an entry besides its rules, such as a class's starting gear."""

from typing import Annotated

from gambeson_rules.catalog.packs import Record
from gambeson_rules.character.items import AnyItem
from gambeson_rules.character.model import Model
from gambeson_rules.character.values import Count, Short, keyed


class GearChoice(Model):
    """One line of a class's starting equipment: this or that."""

    name: str
    options: tuple[tuple[str, ...], ...] = ()
    """The items of each, the suggested one first."""
    or_any: tuple[str, ...] = ()
    """Any weapon that has all these tags will do too. Its style counts as a tag."""
    any_count: Count = 1


class Kit(Model):
    """Starting gear that can be taken in place of the usual kit."""

    name: str
    gear: tuple[str, ...] = ()
    gp: Count = 0


class Spellbook(Model):
    """How many spells above cantrips a class writes into its book for nothing."""

    first: Count
    each_level: Count
    adds_ability: bool = False
    """Whether its casting ability's bonus adds to the first."""


class Start(Model):
    """What a class suggests for a newcomer's character. Entries are named as a search would."""

    abilities: tuple[str, ...] = ()
    """All of them, the most wanted first."""
    skills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    spellbook: Spellbook | None = None
    picks: tuple[str, ...] = ()
    """The options that it likes best, of all that its features offer or ask."""
    answers: dict[str, str] = {}
    """These answer features by name, where the answer is typed or is left empty."""
    gear: tuple[str, ...] = ()
    """This and `gp` are the class's kit, or what always comes beside its `gear_choices`."""
    gp: Count = 0
    other_kits: tuple[Kit, ...] = ()
    gear_choices: tuple[GearChoice, ...] = ()
    quantities: dict[str, Count] = {}
    gold: str = ""
    """The gold, or the dice for it, that can be taken in place of the kit."""


class HoldsSpell(Model):
    """How a kind of item, such as a wand, is made for any spell."""

    noun: str
    highest: Count
    """The highest level of spell that it can hold."""
    gold: Count = 0
    """Its price for each spell level and caster level, if it has one."""
    charges: Count = 0
    """If it has no charges, one casting uses it up."""
    makers: tuple[dict[str, tuple[Count, ...]], ...] = ()
    """Each table gives classes their least caster level by spell level, likeliest first."""
    dcs: tuple[Count, ...] = ()
    """If the item sets the save DC, there is one for each spell level."""
    attack_effects: tuple[Record, ...] = ()
    """If the item sets the attack bonus, there is an effect for each spell level."""


class Borrowed(Model):
    """One feature of a class or subclass, by their ids."""

    of: str
    feature: str


class Varied(Model):
    """The subclass that another is a variant of, and the ids of the features that it gives up."""

    of: str
    without: tuple[str, ...] = ()


class Details(Model):
    """What a catalog knows of an entry that a copy does not keep."""

    id: str = ""
    aliases: tuple[str, ...] = ()
    for_class: str = ""
    """The class that a subclass is for, where no class offers its pool."""
    start: Start | None = None
    spell_levels: Annotated[dict[str, Count], keyed()] = {}
    """For a spell of the player's own, which is on no pack's lists."""
    attacks: Annotated[tuple[AnyItem, ...], Short] = ()
    """A shape's."""
    holds_spell: HoldsSpell | None = None
    borrows: Borrowed | None = None
    """The feature whose rules it has, as Eldritch Heritage gives a bloodline's power."""
    varies: Varied | None = None
    """The subclass whose other features it has, as a subdomain has its domain's."""
    brings: tuple[Record, ...] = ()
    """Grants of the features that come and go with it, as a background's feat does."""


DETAILS = frozenset(Details.model_fields)
