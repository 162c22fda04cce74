"""What adding a catalog entry does to a character."""

from gambeson_rules.catalog.catalog import ITEM_SECTIONS
from gambeson_rules.catalog.search import Found
from gambeson_rules.character.character import Character
from gambeson_rules.character.editing import Change
from gambeson_rules.text import key


def adding(found: Found, character: Character, new_id: str) -> Change:
    """A race or class needs only its name, since `filled_in` does the rest."""
    name, section = f"Add {found.name}", found.listing.section
    if section == "races":
        return Change(f"Become {found.name}", {("race",): found.name})
    if section == "classes":
        named = [each for each in character.classes if each.name.strip()]
        level = 1 if named or not character.classes else character.classes[0].level
        kept = character.classes if named else ()
        return Change(name, {("classes",): (*kept, {"name": found.name, "level": level})})
    holder = "items" if section in ITEM_SECTIONS else "features"
    record = found.record() | {"id": new_id}
    if levels := found.listing.record.get("spell_levels"):
        own = [each.name for each in character.casters() if key(each.name) in levels]
        record["spell_level"] = levels[key(own[0])] if own else min(levels.values())
        record["cast_as"] = own[0] if own else ""
    return Change(name, {(holder,): (*getattr(character, holder), record)})
