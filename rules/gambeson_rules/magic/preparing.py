"""Which slots a spell can use, preparing spells into them, and saved lists."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gambeson_rules.character.character import Character
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.editing import Change
from gambeson_rules.character.features import ALWAYS_PREPARED, AT_WILL, RITUAL_ONLY, Feature
from gambeson_rules.character.prepared import Prepared, SpellList, SpellRoom
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.spells import is_known_spell, levels_added, spell_amount
from gambeson_rules.engine.stat import Stat
from gambeson_rules.errors import Path, RulesError
from gambeson_rules.text import key, plural, quoted, spaced
from gambeson_rules.upkeep.paying import price_of
from gambeson_rules.upkeep.spending import slots_from, spend


class Readied(NamedTuple):
    """A prepared spell, with what it refers to."""

    place: int
    prepared: Prepared
    path: Path
    spell: Feature
    size: int
    """How many slots it takes."""

    @property
    def title(self) -> str:
        return with_metamagic(self.spell, self.prepared.metamagic)


class Shelf(NamedTuple):
    """The room for prepared spells of one class and level."""

    stat: Stat
    room: SpellRoom
    caster: ClassLevels
    spells: list[Readied]
    reserved: set[str]
    """The schools or domains that one of its slots is kept for."""
    spent: int
    """These slots were spent today, whether or not on a spell that is still listed."""

    @property
    def free(self) -> int:
        waiting = sum(each.size for each in self.spells if not each.prepared.used)
        used = sum(each.size for each in self.spells if each.prepared.used)
        return self.stat.value - waiting - max(used, self.spent)

    @property
    def text(self) -> str:
        state = f"{self.free} free" if self.free > 0 else f"{-self.free} too many"
        kept = ", one for " + self._kept_for if self.reserved and not self._reserve_used else ""
        return f"{self.stat.label}: {state if self.free else 'full'}{kept}"

    def problem_with(self, spell: Feature, size: int) -> str:
        if size > self.free:
            needed = f": {spell.title} takes {plural(size, 'slot')}" if self.free > 0 else ""
            return f"{self.stat.label} has no room{needed}."
        if self._is_only_a_domains(spell) and any(
            self._is_only_a_domains(e.spell) for e in self.spells
        ):
            return f"Only the domain slot holds {spell.title}, and it is taken."
        last = size == self.free and self.reserved and not self._reserve_used
        if last and self.reserved.isdisjoint(spell.references):
            return f"The last of {self.stat.label} is for {self._kept_for}."
        return ""

    def _is_only_a_domains(self, spell: Feature) -> bool:
        """A catalog tags a domain's spell with each class that has it too, as in "cleric_3"."""
        of_its_class = (
            f"{key(self.caster.published_name)}_{spell.casting.spell_level}" in spell.tags
        )
        fits_any = of_its_class or self.caster.singled_out("any_slot").keys() & set(spell.tags)
        return bool(spell.source and self.reserved.intersection(spell.tags)) and not fits_any

    @property
    def _reserve_used(self) -> bool:
        return any(self.reserved & each.spell.references for each in self.spells)

    @property
    def _kept_for(self) -> str:
        return (
            "a domain"
            if "domain" in self.reserved
            else " or ".join(sorted(self.reserved)).replace("_", " ")
        )


def with_metamagic(spell: Feature, metamagic: Sequence[str]) -> str:
    names = (spaced(name) for name in metamagic)
    return spell.title + (f" ({', '.join(names)})" if metamagic else "")


def caster_of(character: Character, spell: Feature) -> ClassLevels | None:
    return next(iter(character.casters(spell.casting.cast_as)), None)


def metamagic_entries(sheet: Sheet) -> dict[str, tuple[Path, Feature]]:
    """Finds metamagic by name. Of two rods that are alike, one with uses left is taken."""
    found: dict[str, tuple[Path, Feature]] = {}
    for path, each in sheet.hero.effects.features:
        if each.metamagic is not None and each.active:
            price = price_of(sheet, path, each)
            if key(each.name) not in found or (price and price.left):
                found[key(each.name)] = path, each
    return found


def metamagic_of(sheet: Sheet) -> dict[str, Feature]:
    return {name: feature for name, (_, feature) in metamagic_entries(sheet).items()}


def metamagic_for(sheet: Sheet, spell: Feature) -> dict[str, Feature]:
    """Keeps the metamagic that this spell can take."""
    words = spell.references | spell.spell_traits
    return {
        name: each
        for name, each in metamagic_of(sheet).items()
        if not each.metamagic_for or words.intersection(each.metamagic_for)
    }


def added_in_casting(sheet: Sheet, metamagic: Sequence[str]) -> list[str]:
    """Metamagic that an item gives or uses pay for is added in casting, and is never prepared."""
    entries = metamagic_entries(sheet) if metamagic else {}
    unprepared = {name for name, (at, each) in entries.items() if at[0] == "items" or each.payer}
    return [name for name in metamagic if name in unprepared]


def level_with(sheet: Sheet, spell: Feature, metamagic: Sequence[str]) -> int:
    feats = metamagic_of(sheet) if metamagic else {}
    costs = [feats[name].metamagic or 0 for name in metamagic if name in feats]
    return (spell.casting.spell_level or 0) + levels_added(sheet.hero, spell, costs)


def usable_slots(sheet: Sheet, spell: Feature, metamagic: Sequence[str] = ()) -> list[Stat]:
    """A class with slots of its own uses only those. An endless cantrip uses none."""
    if RITUAL_ONLY in spell.tags or (AT_WILL in spell.tags and not spell.cost.or_slot):
        return []
    level, caster = level_with(sheet, spell, metamagic), caster_of(sheet.character, spell)
    slots = slots_from(sheet, level)
    if caster and caster.slots:
        slots = [stat for stat in slots if stat.room.is_of(caster.name)]
    return slots if level or any(stat.room.slot_level == 0 for stat in slots) else []


def too_high(sheet: Sheet, spell: Feature) -> str:
    """A warning, if the spell is beyond its class."""
    magic, caster = sheet.hero.book.magic, caster_of(sheet.character, spell)
    if not (caster and spell.casting.cast_as and magic and magic.highest):
        return ""
    for levels, level in sheet.character.casting_levels():
        is_its_class = levels.name == caster.name
        if is_its_class and (spell.casting.spell_level or 0) > magic.highest(levels, level):
            return f"{levels.title} has no spells of level {spell.casting.spell_level}."
    return ""


def is_opposed(sheet: Sheet, caster: ClassLevels, spell: Feature) -> bool:
    is_named = not spell.references.isdisjoint(caster.singled_out("opposed"))
    return is_named and not spell_amount(sheet.hero, (), spell, "unopposed")


def _is_always_prepared(caster: ClassLevels, spell: Feature) -> bool:
    """Where classes share their slots, a domain's spells need no preparing."""
    if spell.cost.or_slot or AT_WILL in spell.tags:
        return True
    marks = (ALWAYS_PREPARED, *caster.singled_out("extra_slot"))
    if caster.casts_freely:
        return ALWAYS_PREPARED in spell.tags
    return not (caster.slots or spell.references.isdisjoint(marks))


def size_of(sheet: Sheet, caster: ClassLevels, spell: Feature) -> int:
    if _is_always_prepared(caster, spell):
        return 0
    magic = sheet.hero.book.magic
    return max(1, magic.opposed_slots) if magic and is_opposed(sheet, caster, spell) else 1


def shelves(sheet: Sheet) -> list[Shelf]:
    """Lists the shelves of each class that prepares, from the lowest level up."""
    known = {
        ref: (at, each) for at, each in sheet.hero.effects.features for ref in _names(at, each)
    }
    pooled, owned, held, found = defaultdict(list), defaultdict(list), defaultdict(list), []
    for stat in sorted(sheet.family("prepared"), key=lambda stat: stat.room.slot_level):
        pooled[key(stat.room.owner)].append(stat)
    for stat in sheet.group("slots"):
        owned[key(stat.room.owner)].append(stat)
    for place, each in enumerate(sheet.character.prepared):
        held[each.slots].append((place, each))
    for caster in filter(lambda each: each.prepares, sheet.hero.classes):
        pools, slots = pooled[key(caster.name)], owned[key(caster.name)]
        slots = [] if caster.casts_freely else slots
        reserved = set(caster.singled_out("extra_slot"))
        for stat in (*pools, *slots):
            spells = [
                Readied(place, each, *entry, size_of(sheet, caster, entry[1]))
                for place, each in held[key(stat.name)]
                if (entry := known.get(key(each.spell)))
            ]
            kept = reserved if caster.slots and stat.room.level else set()
            spent = sheet.character.spent.get(key(stat.name), 0)
            if stat.value or spells:
                found.append(Shelf(stat, stat.room, caster, spells, kept, spent))
    return found


def _names(path: Path, spell: Feature) -> set[str]:
    return {key(spell.id), key(spell.name)} - {""} if is_known_spell(path, spell) else set()


def shelves_for(
    sheet: Sheet,
    spell: Feature,
    metamagic: Sequence[str] = (),
    among: Sequence[Shelf] | None = None,
) -> list[Shelf]:
    """Where it could be prepared, the likeliest first. Empty if it needs no preparing.

    `among` are all the shelves, for a caller that asks about many spells.
    """
    caster, level = caster_of(sheet.character, spell), level_with(sheet, spell, metamagic)
    if caster is None:
        return []
    own = [e for e in (shelves(sheet) if among is None else among) if e.caster.name == caster.name]
    pools = [each for each in own if each.room.is_pool]
    if not caster.slots:
        return pools if level and size_of(sheet, caster, spell) else []
    if caster.casts_freely:
        fitting = (each for each in pools if each.room.level == level)
        return list(fitting) if size_of(sheet, caster, spell) else []
    slots = [each for each in own if not each.room.is_pool and each.room.slot_level >= level]
    return slots if level else pools + slots


def readied_beside(sheet: Sheet, spell: Feature) -> list[Readied]:
    """All that is prepared where this spell could be, with or without metamagic."""
    caster = caster_of(sheet.character, spell)
    if caster and caster.casts_freely:
        own = [each for each in shelves(sheet) if each.caster.name == caster.name]
    else:
        own = shelves_for(sheet, spell)
    return [each for shelf in own for each in shelf.spells]


def prepare(sheet: Sheet, spell: Feature, metamagic: Sequence[str], shelf: Shelf) -> Change:
    magic, size = sheet.hero.book.magic, size_of(sheet, shelf.caster, spell)
    warning = too_high(sheet, spell) or shelf.problem_with(spell, size)
    if magic and not magic.opposed_slots and is_opposed(sheet, shelf.caster, spell):
        warning = f"{spell.spell.school.capitalize()} is a school that you have given up."
    in_pool = shelf.room.is_pool
    metamagic = [name for name in metamagic if name not in added_in_casting(sheet, metamagic)]
    twins = (set(each.prepared.metamagic) for each in shelf.spells if each.spell is spell)
    if in_pool and set(metamagic) in twins:
        raise RulesError(f"{spell.title} is already prepared")
    prepared = Prepared(spell=spell.reference, slots=shelf.stat.name, metamagic=tuple(metamagic))
    edits: dict[Path, object] = {("prepared",): (*sheet.character.prepared, prepared)}
    return Change(f"Prepare {with_metamagic(spell, metamagic)}", edits, warning)


def unprepare(sheet: Sheet, readied: Readied) -> Change:
    rest = [each for at, each in enumerate(sheet.character.prepared) if at != readied.place]
    return Change(f"Unprepare {readied.title}", {("prepared",): rest})


def marked(sheet: Sheet, readied: Readied, used: bool) -> Change:
    """Marks a prepared spell as used or as regained, and its slots along with it."""
    name = f"{'Use up' if used else 'Regain'} {readied.title}"
    change = spend(sheet, name, {readied.prepared.slots: readied.size * (1 if used else -1)})
    return change.plus({("prepared", readied.place, "used"): used})


def recalled(sheet: Sheet, levels: range, caster: str = "") -> list[Change]:
    """Gives a change that regains each prepared spell of these levels that has been cast."""
    own = (shelf for shelf in shelves(sheet) if caster in ("", shelf.caster.name))
    spells = (each for shelf in own for each in shelf.spells if each.prepared.used)
    changes = (marked(sheet, e, used=False) for e in spells if e.prepared.room.level in levels)
    return list({change.name: change for change in changes}.values())


def save_list(character: Character, name: str) -> Change:
    if not name.strip():
        raise RulesError("give the list a name first")
    spells = tuple(each.model_copy(update={"used": False}) for each in character.prepared)
    others = [each for each in character.spell_lists if key(each.name) != key(name)]
    lists = [*others, SpellList(name=name.strip(), spells=spells)]
    return Change(f"Save the list {name.strip()}", {("spell_lists",): lists})


def _saved(character: Character, name: str) -> SpellList:
    for each in character.spell_lists:
        if key(each.name) == key(name):
            return each
    raise RulesError(f"no list is saved as {quoted(name)}")


def prepare_list(character: Character, name: str) -> Change:
    """What has been cast today stays used."""
    saved, spells = _saved(character, name), []
    used = [each for each in character.prepared if each.used]
    for each in saved.spells:
        twin = each.model_copy(update={"used": True})
        spells.append(used.pop(used.index(twin)) if twin in used else each)
    return Change(f"Prepare the list {saved.name}", {("prepared",): spells})


def delete_list(character: Character, name: str) -> Change:
    saved = _saved(character, name)
    rest = [each for each in character.spell_lists if each is not saved]
    return Change(f"Delete the list {saved.name}", {("spell_lists",): rest})
