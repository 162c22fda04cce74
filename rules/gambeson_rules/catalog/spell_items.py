"""A wand, potion or scroll of any spell, made as it is searched for."""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast

from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.details import HoldsSpell
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.feature_parts import ITEM
from gambeson_rules.character.features import Feature
from gambeson_rules.character.money import COPPERS, METALS
from gambeson_rules.text import key

_WORDS = re.compile(
    r"(?i)\s*(?:spell )?(?P<noun>\w+) of (?P<spell>.+?)"
    r"(?:[\s,(]+(?:cl|caster level) ?(?P<level>[1-9]\d?)(?:st|nd|rd|th)?\)?)?\s*"
)
_COSTLY_MATERIAL = re.compile(r"\bM(?:/DF)? \(([\d,]+) gp")


class Wanted(NamedTuple):
    """What a text such as "wand of fireball (CL 10)" asks for."""

    blank: Listing
    spell: str
    caster_level: int


def wanted_by(text: str, catalog: Catalog) -> Wanted | None:
    if not (words := _WORDS.fullmatch(text)):
        return None
    for blank in catalog.listings(Section.MAGIC_ITEMS):
        if (holds := blank.heading.get("holds_spell")) and key(holds["noun"]) == key(words["noun"]):
            return Wanted(blank, words["spell"], int(words["level"] or 0))
    return None


def named(text: str, catalog: Catalog) -> Listing | None:
    """The one that `text` names in full."""
    wanted = wanted_by(text, catalog)
    spell = catalog.find(wanted.spell, Section.SPELLS) if wanted else None
    return next(holding(wanted, [spell]), None) if wanted and spell else None


def holding(wanted: Wanted, spells: list[Listing]) -> Iterator[Listing]:
    """An item for each of `spells` that it can hold."""
    holder = cast(HoldsSpell, wanted.blank.details.holds_spell)
    for spell in spells:
        if (made := _cheapest(holder, spell)) and made[0] <= holder.highest:
            level, least = made
            caster_level = max(least, wanted.caster_level) if holder.makers else 0
            record = _record(holder, spell, level, caster_level)
            name = record["name"] + f" (CL {caster_level})" * (caster_level > least)
            own = {"id": f"item.{key(name)}", "name": name, "summary": wanted.blank.summary}
            yield wanted.blank.sibling(record | own | {"tags": wanted.blank.record.get("tags", [])})


def _cheapest(holder: HoldsSpell, spell: Listing) -> tuple[int, int] | None:
    """The spell's level and the least caster level, for the likeliest class to have made it."""
    levels = {} if spell.own else spell.spell_levels
    if levels and not holder.makers:
        return min(levels.values()), 0
    for makers in holder.makers:
        if ways := [(levels[c], row[levels[c]]) for c, row in makers.items() if c in levels]:
            return min(ways)
    return None


def _record(holder: HoldsSpell, spell: Listing, level: int, caster_level: int) -> Record:
    words = re.sub(r"\b[A-Z](?=[a-z])", lambda capital: capital[0].lower(), spell.name)
    name = f"{holder.noun} of {words}"
    material = _COSTLY_MATERIAL.search(cast(Feature, spell.entry).spell.components)
    gold = holder.gold * caster_level * (level or 0.5)
    gold += int(material[1].replace(",", "")) * (holder.charges or 1) if material else 0
    pool = f"charges.{name}" if holder.charges else ITEM
    casting = {"spell_level": level, "caster_level": caster_level or None}
    power = {"grant": spell.id, "casting": casting, "cost": {"pool": pool}}
    return {
        "name": name,
        "kind": "gear",
        "price": METALS.text(round(gold * COPPERS["gp"])) if holder.gold else "",
        "effects": [{"target": pool, "value": holder.charges}] if holder.charges else [],
        "features": [power | _fixed_numbers(holder, spell, level)],
    }


def _fixed_numbers(holder: HoldsSpell, spell: Listing, level: int) -> Record:
    """The save DC and attack bonus that the item has, whoever uses it."""
    impact = cast(Feature, spell.entry).impact
    fixed: Record = {"impact": {"dc": holder.dcs[level]}} if holder.dcs and impact.save else {}
    if holder.attack_effects and impact.attack:
        fixed["effects"] = [*spell.record.get("effects", ()), holder.attack_effects[level]]
    return fixed
