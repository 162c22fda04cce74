"""Any entry in words, with this character's numbers: as a whole card, or as one line."""

from gambeson_rules.building.creatures import creature_of, creature_rows
from gambeson_rules.catalog.adding import record_for
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.enemies import enemy_of
from gambeson_rules.catalog.listing import Copy, Listing
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Race
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import validated
from gambeson_rules.character.effects import ITSELF
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Item
from gambeson_rules.engine.explaining import Row
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.game import Game, new_character
from gambeson_rules.reports.cards.card import Block, Card, ForYou
from gambeson_rules.reports.cards.enemies import enemy_card
from gambeson_rules.reports.cards.features import feature_card, feature_line, left_text
from gambeson_rules.reports.cards.holders import class_card, race_card, subclass_card
from gambeson_rules.reports.cards.items import item_card, item_line
from gambeson_rules.text import capitalized
from gambeson_rules.upkeep.timing import time_text

__all__ = [
    "OWN_LIBRARY",
    "Block",
    "Card",
    "book_of",
    "card_for",
    "catalog_card",
    "left_text",
    "library_card",
    "line_for",
    "row_for",
]

OWN_LIBRARY = "My Library"


def card_for(sheet: Sheet, entry: Copy, path: Path = (), book: str = "") -> Card:
    """`path` is where the character holds it, if it does."""
    try:
        card = _card(sheet, entry, path)
    except RulesError as error:  # a formula that is switched off may be one that cannot be worked
        trouble = Block("Its numbers cannot be worked out", [Row("", capitalized(error.cause))])
        card = Card(entry.title, summary=entry.summary, blocks=[trouble])
    kind = " · ".join(filter(None, (card.kind, book)))
    return card.reworded(sheet.worded)._replace(kind=kind, notes=entry.notes.strip())


def _card(sheet: Sheet, entry: Copy, path: Path) -> Card:
    match entry:
        case Feature():
            return feature_card(sheet, entry, path)
        case Item():
            return item_card(sheet, entry, path)
        case ClassLevels():
            return class_card(sheet, entry)
        case Subclass():
            return subclass_card(sheet, entry)
        case Race():
            return race_card(entry, sheet.hero.book.forms.race_word)


def catalog_card(game: Game, sheet: Sheet, found: Found) -> Card:
    """Shows an entry of the catalog as it would be if this character had it."""
    listing = found.listing
    book = OWN_LIBRARY if listing.own else listing.book
    if listing.section is Section.ENEMIES:
        return enemy_card(sheet, enemy_of(listing))
    if listing.section is Section.CREATURES:
        first, *rest = creature_rows(creature_of(game, listing))
        numbers = Block("Its numbers", [Row("", first.note), *rest])
        card = Card(found.name, f"Creature · {book}", summary=listing.summary, blocks=[numbers])
        return card.reworded(sheet.worded)
    try:
        entry = validated(type(listing.entry), record_for(found, sheet.character))
    except RulesError as error:  # a library can be edited by hand
        return Card(found.name, book, summary=capitalized(error.cause))
    if isinstance(entry, Feature) and _changes_its_own_roll(entry):
        held = sheet.character.features
        having = game.switched_to(sheet, sheet.character.updated(features=(*held, entry)))
        return card_for(having, having.character.features[-1], ("features", len(held)), book)
    return card_for(sheet, entry, book=book)


def _changes_its_own_roll(feature: Feature) -> bool:
    """Such an effect, like a bomb's extra dice, counts only once the character holds it."""
    own = (each for each in feature.effects if each.only_for == ITSELF and not each.situation)
    return bool(feature.impact.damage) and any(own)


def library_card(game: Game, listing: Listing) -> Card:
    """With no character in view, its numbers are those of a new one."""
    card = card_for(game.compute(new_character(game, "")), listing.entry)
    title = "For a new character"
    blocks = [e._replace(title=title) if isinstance(e, ForYou) else e for e in card.blocks]
    return card._replace(blocks=blocks)


def book_of(entry: Copy, catalog: Catalog) -> str:
    """The book that it was copied from, if any."""
    if entry.source is None:
        return ""
    listing = catalog.with_id(entry.source.id)
    return OWN_LIBRARY if entry.source.library else listing.book if listing else ""


def line_for(sheet: Sheet, entry: Copy, path: Path = ()) -> str:
    """Gives the entry's numbers, or else the first line of its summary or notes."""
    try:
        if isinstance(entry, Feature):
            said = feature_line(sheet, entry, path)
        else:
            said = item_line(sheet, entry, path) if isinstance(entry, Item) else ""
    except RulesError:
        said = ""
    written = (entry.summary or entry.notes).strip().partition("\n")[0]
    return sheet.worded(capitalized(said) or written)


def row_for(sheet: Sheet, entry: Item | Feature, path: Path) -> tuple[str, str]:
    """What a list says beside its name: what it does, and how much of it is left."""
    line = line_for(sheet, entry, path)
    if isinstance(entry, Item):
        return line, f"× {entry.quantity}" if entry.quantity != 1 else ""
    if entry.running.rounds_left is not None:
        return line, f"{time_text(sheet, entry.running.rounds_left)} left"
    if entry.running.concentrating:
        return line, "concentrating"
    try:
        return line, left_text(sheet, entry, path)
    except RulesError:
        return line, ""
