"""Starting gear: the book's lists of "this or that", or else a kit or its gold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from gambeson_rules.building.choices.choice import Building, Choice, Option
from gambeson_rules.catalog.adding import adding, item_for
from gambeson_rules.catalog.details import GearChoice, Kit, Start
from gambeson_rules.catalog.listing import Listing
from gambeson_rules.catalog.search import Found, find_item
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Character, GearTaken
from gambeson_rules.character.editing import Change, applied, edited
from gambeson_rules.character.features import Category
from gambeson_rules.character.items import Armor, Item, Weapon
from gambeson_rules.character.money import METALS
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.roller import roll
from gambeson_rules.engine.effect_index import Scope
from gambeson_rules.text import in_a_list

_KIT_OR_GOLD = "Starting gear"


def choices(building: Building) -> Iterator[Choice]:
    """A character that came by its gear in another way is not asked."""
    character = building.character
    has_other_gear = character.coins or any(each.source for each in character.items)
    if character.bond or (has_other_gear and not character.starting_gear):
        return
    if not (listing := building.first_class) or not (start := listing.details.start):
        return
    made = {e.choice: e.words for e in character.starting_gear if e.source == listing.id}
    listed = {e.name: partial(_alternatives, building, listing, e) for e in start.gear_choices}
    for name, options in (
        listed or {_KIT_OR_GOLD: partial(_kit_or_gold, building, listing)}
    ).items():
        title = f"Gear: {name}" if listed else name
        yield Choice(("gear", name), title, made.get(name, ""), int(name not in made), options)
    for each in filter(_offers_gold, _backgrounds(building, character)):
        words = next((e.words for e in character.starting_gear if e.source == each.id), "")
        options = partial(_kit_or_gold, building, each)
        yield Choice(("gear", each.id), "Background's gear", words, int(not words), options)


def _backgrounds(building: Building, character: Character) -> list[Listing]:
    sources = (e.source for e in character.features if e.category == Category.BACKGROUND)
    return list(filter(None, (building.catalog.original_of(each) for each in sources if each)))


def _offers_gold(listing: Listing) -> bool:
    return bool(listing.details.start and listing.details.start.gold)


def _found(building: Building, start: Start, names: Iterable[str]) -> list[Found]:
    found = filter(None, (find_item(name, building.catalog) for name in names))
    return [
        each._replace(extras=each.extras | {"quantity": start.quantities[each.name]})
        if each.name in start.quantities
        else each
        for each in found
    ]


def _in_words(items: Sequence[Found]) -> str:
    counts: Counter[str] = Counter()
    for each in items:
        counts[each.name] += each.extras.get("quantity", 1)
    return in_a_list(name + f" × {count}" * (count > 1) for name, count in counts.items())


def _alternatives(building: Building, listing: Listing, choice: GearChoice) -> Iterator[Option]:
    kits = [_found(building, building.start, names) for names in choice.options]
    for each in building.catalog.listings(Section.WEAPONS) if choice.or_any else ():
        weapon = each.entry
        is_named = any(names[0] == each.name for names in choice.options if len(set(names)) == 1)
        if isinstance(weapon, Weapon) and {*weapon.tags, weapon.style} >= set(choice.or_any):
            kits += [] if is_named else [[Found.of(each)] * choice.any_count]
    for kit in kits:
        taken = GearTaken(source=listing.id, choice=choice.name, words=_in_words(kit))
        lacks = partial(_untrained, building, kit)
        yield Option(taken.words, partial(_chosen, building, taken, kit), kit, lacks=lacks)


def _untrained(building: Building, kit: Sequence[Found]) -> list[str]:
    items = (each.listing.entry for each in kit)
    arms = (each for each in items if isinstance(each, Weapon | Armor))
    hero = building.sheet.hero
    lacking = (e.name for e in arms if hero.amount("proficient", Scope().including((), e)) <= 0)
    return [f"proficiency with {name.lower()}" for name in dict.fromkeys(lacking)]


def _kit_or_gold(building: Building, listing: Listing) -> Iterator[Option]:
    start = listing.details.start or Start()
    usual = Kit(name=f"{listing.name}'s kit", gear=start.gear, gp=start.gp)
    for each in (usual, *start.other_kits):
        kit = _found(building, start, each.gear)
        taken = GearTaken(source=listing.id, choice=_KIT_OR_GOLD, words=_in_words(kit), gp=each.gp)
        about = f"It leaves you {each.gp} gp."
        yield Option(each.name, partial(_chosen, building, taken, kit), kit, about)
    is_fixed = start.gold.isdecimal()

    def rolled() -> Change:
        gold = roll(parse_dice(start.gold), building.dice).total
        change = _chosen(building, taken.updated(words=f"{gold} gp", gp=gold), [])
        return change._replace(note=f"{'Took' if is_fixed else 'Rolled'} {gold} gp")

    if start.gold:
        amount = f"{'Take' if is_fixed else 'Roll'} {start.gold.replace('*', '×')} gp"
        about = f"{amount}, and buy what you like on the Gear page."
        yield Option("Starting gold", rolled, about=about)


def _chosen(building: Building, taken: GearTaken, kit: Sequence[Found]) -> Change:
    character = _with_kit(building, building.character, taken, kit)
    return Change("Take starting gear", {(): with_what_always_comes(building, character)})


def with_what_always_comes(building: Building, character: Character) -> Character:
    """Adds the gear that the class and background always give, in place of earlier ones'."""
    givers = list(filter(None, (building.first_class, *_backgrounds(building, character))))
    for taken in character.starting_gear:
        if taken.source not in [each.id for each in givers]:
            character = _without_kit(building, character, taken)
    given = {each.source for each in character.starting_gear if not each.choice}
    for each in givers:
        start = each.details.start
        if (
            start
            and each.id not in given
            and (start.gear_choices or (each.section != Section.CLASSES and not start.gold))
        ):
            kit = _found(building, start, start.gear)
            character = _with_kit(building, character, GearTaken(source=each.id, gp=start.gp), kit)
    return character


def _with_kit(
    building: Building, character: Character, taken: GearTaken, kit: Sequence[Found]
) -> Character:
    for old in character.starting_gear:
        if (old.source, old.choice) == (taken.source, taken.choice):
            character = _without_kit(building, character, old)
    ids = tuple(building.new_id() for _ in kit)
    for found, id in zip(kit, ids, strict=True):
        character = applied(character, adding(found, character, id))
    records = (*character.starting_gear, taken.updated(items=ids))
    return _with_gold(edited(character, ("starting_gear",), records), taken.gp)


def _without_kit(building: Building, character: Character, taken: GearTaken) -> Character:
    giver = building.catalog.with_id(taken.source)
    start = (giver and giver.details.start) or Start()
    items = [
        each
        for each in character.items
        if each.id not in taken.items or not _is_as_given(building, start, each)
    ]
    records = [each for each in character.starting_gear if each != taken]
    character = applied(character, Change("", {("items",): items, ("starting_gear",): records}))
    return _with_gold(character, -taken.gp)


def _is_as_given(building: Building, start: Start, item: Item) -> bool:
    """An item is the player's own once it is renamed, noted on, improved or added to."""
    listing = item.source and building.catalog.original_of(item.source)
    if not (listing and item.is_unedited):
        return False
    given = item_for(Found.of(listing), building.character, "", None)
    own = ("name", "notes", "enhancement", "masterwork", "material", "qualities")
    is_alike = all(getattr(item, name) == getattr(given, name) for name in own)
    return is_alike and item.quantity <= start.quantities.get(item.name, given.quantity)


def _with_gold(character: Character, gained: int) -> Character:
    return edited(character, ("coins",), METALS.purse_after(character.coins, {"gp": gained}))
