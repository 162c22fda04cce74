"""The spells that a character has, and those that its classes could add."""

from typing import NamedTuple

from gambeson_rules.catalog.adding import Learnable, as_buff, class_spells, is_learnable
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.search import Found
from gambeson_rules.character.editing import Change, validated
from gambeson_rules.character.features import Feature
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import cantrip_word, is_known_spell
from gambeson_rules.errors import Path
from gambeson_rules.magic.preparing import too_high
from gambeson_rules.text import key

_MOST_BUFFS = 8
_BLANK = Feature.model_construct()


def _level_zero(sheet: Sheet) -> str:
    """One heading serves all of a character's classes."""
    words = {f"{cantrip_word(sheet.hero, each.name)}s" for each in sheet.character.casters()}
    return " and ".join(sorted(words)).capitalize() or "Cantrips"


class Known(NamedTuple):
    path: Path
    spell: Feature
    """It has only a name, a level and a class while the spell is `learnable`."""
    learnable: Learnable | None = None

    def heading(self, sheet: Sheet) -> str:
        if self.path[0] == "items":
            return "From items"
        level = self.spell.casting.spell_level
        if level is None:
            return "Spells"
        heading = f"Level {level}" if level else _level_zero(sheet)
        return f"{heading}, to learn" if self.learnable else heading

    def origin(self, sheet: Sheet) -> str:
        """Names the spell's item, or its list or class if there is more than one."""
        if self.path[0] == "items":
            return sheet.character.items[int(self.path[1])].title
        if self.learnable and key(self.learnable.list_name) != key(self.learnable.caster):
            return self.learnable.list_name
        return self.spell.casting.cast_as if sheet.character.casters()[1:] else ""

    def is_like(self, other: "Known") -> bool:
        return _identity(self.spell) == _identity(other.spell)

    def whole(self, new_id: str = "") -> Feature:
        if self.learnable is None:
            return self.spell
        return validated(Feature, self.learnable.found().record() | {"id": new_id})


def _identity(spell: Feature) -> tuple[str, int, str]:
    return key(spell.name), spell.casting.spell_level or 0, key(spell.casting.cast_as)


def spellbook(sheet: Sheet, catalog: Catalog, search: str, with_lists: bool) -> list[Known]:
    """The character's own spells come first. A search also looks in its classes' lists."""
    words = key(search).split("_")

    def matches(name: str) -> bool:
        return all(word in key(name) for word in words)

    def order(each: Known) -> tuple[object, ...]:
        name, level, _ = _identity(each.spell)
        return not name.startswith(key(search)), each.path[0] == "items", level, name

    own = [Known(at, each) for at, each in sheet.hero.effects.features if each.is_cast_by_holder]
    shown = sorted((each for each in own if matches(each.spell.title)), key=order)
    if not (with_lists or search.strip()):
        return shown
    highest = highest_slot(sheet)
    held = {_identity(e.spell) for e in own if is_known_spell(e.path, e.spell)}
    end = ("features", len(sheet.character.features))
    others = [
        Known(end, _outline(each), each)
        for each in class_spells(sheet.character, catalog)
        if matches(each.listing.name) and (search.strip() or each.level <= highest)
    ]
    return shown + sorted((each for each in others if _identity(each.spell) not in held), key=order)


def highest_slot(sheet: Sheet) -> int:
    return max((stat.room.slot_level for stat in sheet.listed("slots")), default=0)


def _outline(spell: Learnable) -> Feature:
    casting = {"spell_level": spell.level, "cast_as": spell.caster}
    return _BLANK.updated(name=spell.listing.name, casting=casting)


def learned(sheet: Sheet, spell: Feature) -> Change:
    features = (*sheet.character.features, spell)
    return Change(f"Learn {spell.title}", {("features",): features}, too_high(sheet, spell))


def offered(
    sheet: Sheet, catalog: Catalog, found: list[Found], search: str
) -> list[tuple[Found, str]]:
    """What a search of the catalog's spells has found, each with its label.

    Those that the character could cast come first, and alone until something is typed.
    """
    own = [each.learnable for each in spellbook(sheet, catalog, search, True) if each.learnable]
    listed = [
        (each.found(), f"{each.listing.name} · {each.list_name} {each.level}") for each in own
    ]
    names = {each.listing.name for each in own}
    others = [(each, each.name) for each in found if each.name not in names]
    return listed + others if search.strip() or not listed else listed


def with_buffs(
    sheet: Sheet, labelled: list[tuple[Found, str]], is_learning: bool
) -> list[tuple[Found, str]]:
    """The best few spells that a search found, each also as an ally casts it on the character.

    That comes first where it is the likelier: for a spell that it could not cast itself.
    """
    character, highest = sheet.character, highest_slot(sheet)
    rows: list[tuple[Found, str]] = []
    seen: set[str] = set()
    for found, label in labelled[:_MOST_BUFFS]:
        listing, buff = found.listing, f"{found.name} · cast on you by another"
        if not listing.spell_levels or found.name in seen:
            rows.append((found, label))
        elif not character.casters():
            rows.append((as_buff(found), buff))
        else:
            both = [(found, label), (as_buff(found), buff)]
            is_own = is_learning or is_learnable(listing, character, highest)
            rows += both if is_own else reversed(both)
        seen |= {found.name} if listing.spell_levels else set()
    return rows + labelled[_MOST_BUFFS:]


def forgotten(sheet: Sheet, spell: Feature) -> Change:
    character = sheet.character
    prepared = [each for each in character.prepared if key(each.spell) != key(spell.reference)]
    features = [each for each in character.features if each is not spell]
    return Change(f"Forget {spell.title}", {("features",): features, ("prepared",): prepared})
