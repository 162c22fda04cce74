"""Finding entries by what a player types, "+1 flaming longsword" included."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from gambeson_rules.catalog import spell_items
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.packs import Record
from gambeson_rules.catalog.qualities import Quality, with_qualities
from gambeson_rules.catalog.sections import ITEM_SECTIONS, Section
from gambeson_rules.character.items import MATERIALS, Gear, Item, Weapon
from gambeson_rules.character.model import overlaid
from gambeson_rules.text import capitalized, key, plain_signs, spaced

ORDINARY_PRICE = "{} as an ordinary one"
"""The price of an improved item, where the catalog has no listed price to work from."""
_IMPROVABLE = (Section.WEAPONS, Section.ARMOR)
_RATING = re.compile(r"[(\[]\s*(?:str\s*)?\+(\d+)\s*(?:str(?:ength)?)?(?: bonus| rating)?\s*[)\]]")
_PLUS = re.compile(r"(?<![\w/])([+-]\d{1,2})\b(?!/)")
_MASTERWORK = re.compile(r"\b(?:masterwork|mwk|mw)\b\.?")


class Found(NamedTuple):
    """A catalog entry, with whatever the search added to it."""

    listing: Listing
    name: str
    extras: Record

    @staticmethod
    def of(listing: Listing) -> "Found":
        """The entry just as the catalog has it."""
        return Found(listing, listing.name, {})

    def record(self) -> Record:
        """The entry as a character would hold it."""
        return overlaid(dict(self.listing.entry), self.extras | {"name": self.name})


class _Improvements(NamedTuple):
    rest: str
    """What is left of the text: the name of a weapon or of armor."""
    prefix: str
    suffix: str
    extras: Record
    qualities: list[Quality]

    def of(self, listing: Listing) -> Found:
        extras, name, item = dict(self.extras), listing.name, cast(Item, listing.entry)
        if not isinstance(item, Weapon):
            extras.pop("strength_rating", None)
        if self.qualities:
            extras |= with_qualities(item, self.qualities)
        if extras and item.price:
            extras["price"] = ORDINARY_PRICE.format(item.price)
        if self.prefix:
            name = f"{capitalized(self.prefix)} {name[0].lower()}{name[1:]}"
        return Found(listing, name + self.suffix, extras)


def _improvable(name: str, catalog: Catalog) -> Listing | None:
    listing = catalog.find(name, *_IMPROVABLE, Section.MAGIC_ITEMS)
    return listing if listing and not isinstance(listing.entry, Gear) else None


def _improvements(text: str, catalog: Catalog) -> _Improvements:
    text, words, suffix = " ".join(plain_signs(text).lower().split()), [], ""
    extras: Record = {}

    def take(pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        nonlocal text
        if found := re.search(pattern, text):
            text = f"{text[: found.start()]} {text[found.end() :]}".strip()
        return found

    if rating := take(_RATING):
        extras["strength_rating"], suffix = int(rating[1]), f" (+{rating[1]} Str)"
    if plus := take(_PLUS):
        extras["enhancement"] = int(plus[1])
        words.append(plus[1])
    if take(_MASTERWORK):
        extras["masterwork"] = True
        if not plus:
            words.append("masterwork")
    materials, qualities = [], []
    for material in MATERIALS:
        spelled = spaced(material)
        if (
            spelled in text
            and not _improvable(text, catalog)
            and take(rf"\b(?:alchemical )?{spelled}(?:ed)?\b")
        ):
            extras["material"] = material
            materials.append(spelled)
    named = [
        (name.lower(), each)
        for each in catalog.listings(Section.QUALITIES)
        for name in (each.name, *each.aliases)
    ]
    for name, quality in sorted(named, key=lambda pair: -len(pair[0])):
        if name in text and not _improvable(text, catalog) and take(rf"\b{re.escape(name)}(?!\w)"):
            qualities.append(cast(Quality, quality.entry))
            words.append(name)
    words += materials
    return _Improvements(text, " ".join(words), suffix, extras, qualities)


def find_item(text: str, catalog: Catalog) -> Found | None:
    """The one item that `text` names in full, as a stat block would."""
    if listing := catalog.find(text, *ITEM_SECTIONS):
        return Found.of(listing)
    if made := spell_items.named(text, catalog):
        return Found.of(made)
    improvements = _improvements(text, catalog)
    listing = _improvable(improvements.rest, catalog)
    return improvements.of(listing) if listing else None


def best_match(text: str, catalog: Catalog, sections: Sequence[str]) -> Found | None:
    """What `text` names in full, or else the first that a search for it finds."""
    if listing := catalog.find(text, *sections):
        return Found.of(listing)
    item = find_item(text, catalog) if Section.WEAPONS in sections else None
    return item or next(iter(search(text, catalog, sections)), None)


def search(text: str, catalog: Catalog, sections: Sequence[str]) -> list[Found]:
    """Every entry whose name has all the words typed, the closest first."""
    found = [Found.of(each) for each in _matching(text, catalog, sections)]
    improvable = [name for name in sections if name in _IMPROVABLE]
    if Section.MAGIC_ITEMS in sections and (wanted := spell_items.wanted_by(text, catalog)):
        made = spell_items.holding(wanted, _matching(wanted.spell, catalog, [Section.SPELLS]))
        listed = {key(each.name) for each in found}
        found += (Found.of(each) for each in made if key(each.name) not in listed)
    improvements = _improvements(text, catalog) if improvable else None
    if improvements and (improvements.extras or improvements.qualities):
        plain = _matching(improvements.rest, catalog, improvable)
        named = _improvable(improvements.rest, catalog)
        found += map(improvements.of, plain or filter(catalog.allows, filter(None, [named])))
    return found


def _matching(text: str, catalog: Catalog, sections: Sequence[str]) -> list[Listing]:
    words, wanted = re.findall(r"\+?[^\W_]+", key(text)), key(text)
    matches = list(catalog.listings(*sections))
    if Section.ENEMIES in sections:
        matches = _each_name_once(matches)
    for word in words:
        kind = {each for each in sections if each.removesuffix("s") == word}  # "shield spell"
        matches = [each for each in matches if word in each.search_text or each.section in kind]
    if words:
        matches.sort(key=lambda each: (not key(each.name).startswith(wanted), len(each.name)))
    return matches


def _each_name_once(targets: Sequence[Listing]) -> list[Listing]:
    """An enemy hides the creature of its name, whose figures may be those of a companion."""
    enemies = {each.name: each for each in targets if each.section is Section.ENEMIES}
    by_name = {each.name: each for each in targets} | enemies
    return [by_name[name] for name in sorted(by_name)]
