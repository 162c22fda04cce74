"""The effects that are in force, found by what they aim at."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from gambeson_rules.character.character import Bond, Character
from gambeson_rules.character.effects import CHOICE_OF, DIE_MODES, ITSELF, THIS_ITEM, Effect
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import ALWAYS_PREPARED, Category, Feature
from gambeson_rules.character.items import Ammunition, Gear, Item, Variant, Weapon
from gambeson_rules.character.remembering import remembered
from gambeson_rules.dice.formula import survey
from gambeson_rules.engine.names import EMBODIES, JOINS_POOL, OWN_STATS, PIECE_TARGETS
from gambeson_rules.engine.pools import Pools
from gambeson_rules.engine.rulebook import Rulebook
from gambeson_rules.errors import Path
from gambeson_rules.text import key

_DEEPEST = 8
_NO_FACTS = frozenset[str]()


class Scope(NamedTuple):
    """The weapon or piece of armor that a number is for."""

    keys: tuple[Path | str, ...] = ()
    """The paths and references of the entries that it is made of."""
    facts: frozenset[str] | None = None

    def including(self, path: Path, entry: Entry) -> "Scope":
        keys = dict.fromkeys([*self.keys, path, *sorted(entry.references)])
        return Scope(tuple(keys), self.facts)

    def has(self, fact: str) -> bool:
        """Whether a fact such as "ranged" is true of its weapon."""
        return fact in (self.facts or ())

    def facts_among(self, names: frozenset[str]) -> frozenset[str]:
        """Formulas that read only these names are the same for all scopes that agree on this."""
        return names & self.facts if self.facts else _NO_FACTS


WHOLE_HERO = Scope()
AN_ITEM = Scope(facts=frozenset())


class Granted(NamedTuple):
    """An effect, what grants it, and where the player can mend it."""

    effect: Effect
    entry: Entry
    path: Path
    group: str = ""
    """What it does not stack with."""


@remembered
def names_read_by(effect: Effect) -> frozenset[str]:
    formulas = (e for e in (effect.value, effect.when, effect.up_to) if isinstance(e, str) and e)
    return frozenset(name for each in formulas for name in survey(each)[0])


def formula_names(entry: Entry) -> frozenset[str]:
    """What `on.` can call it. Its name with its choice, as in `element_fire`, is one."""
    if isinstance(entry, Feature) and entry.choice:
        return entry.references | {key(f"{entry.name} {entry.choice}")}
    return entry.references


class EffectIndex:
    def __init__(self, character: Character, book: Rulebook, is_out_cold: bool) -> None:
        self.spellings: dict[str, str] = {}
        """Each target in use, as the player first spelled it."""
        self.situations: dict[str, list[Effect]] = {}
        self.ceilinged: set[str] = set()
        """The targets that some effect raises only up to a limit."""
        self.grouped: set[str] = set()
        """The targets that have several effects of one group."""
        self.once: list[Effect] = []
        self.heeds_distance = False
        self._groups: set[tuple[str, str]] = set()
        self._has_magic = book.magic is not None
        self._situation_names: dict[str, str] = {}
        self._general: dict[tuple[str, str], list[Granted]] = defaultdict(list)
        self._local: dict[tuple[str, str], dict[Path | str, list[Granted]]] = defaultdict(dict)
        self._character = character
        self._defense = book.main_defense
        self._item_targets = book.names.item_targets
        self.entries = entries = character.reached_entries()
        """These entries are reached, whether they are on or off."""
        self._reached = [(at, each) for at, each in entries if isinstance(each, Feature)]
        on = [(at, each) for at, each in self._reached if each.active]
        self.shape = next(((at, each) for at, each in on if each.category == Category.SHAPE), None)
        self._melds = {each.melds for _, each in on if each.shape.melds} - {None}
        self.features = [(at, each) for at, each in self._reached if self.is_at_hand(at, each)]
        """These features are reached and at hand, whether they are on or off."""
        self.superseded = {
            name: each for _, each in self.features if each.active for name in each.supersedes
        }
        """By name, what takes a feature's place."""
        self._idle_hosts = {
            key(effect.only_for): each
            for _, each in self.features
            if not (each.active or each.is_spell)
            for effect in each.effects
            if effect.target == EMBODIES
        }
        self._names_read: dict[str, frozenset[str]] = {}
        self._pooled: list[Granted] = []
        for feature in (*book.innate(character), *(character.bond or Bond(0)).features):
            self._add((), feature)
        if is_out_cold and book.out_cold:
            self._add((), book.out_cold)
        for path, entry in (each for each in entries if each[1].chosen_effects):
            holder = character.items[int(path[1])] if path[0] == "items" else entry
            is_left = isinstance(holder, Item) and holder.place.left_behind
            if isinstance(entry, Feature):
                is_on = entry.active and self.is_at_hand(path, entry)
            else:
                is_on = self.is_on(holder)
            if is_on or not is_left:
                self._add(path, entry, is_on)
        self.pools = Pools([(e.path[:-2], e.entry, e.effect.target) for e in self._pooled])
        for each in self._pooled if JOINS_POOL in self.spellings else ():
            for effect in (e for e in each.entry.effects if e.target == JOINS_POOL):
                self.pools.join(each.effect.target, effect.only_for)
        for each in self._pooled:
            name = self.pools.name_for(each.path, each.effect.target)
            self.spellings.setdefault(key(name), name)
            self._general[key(name), each.effect.mode].append(each)
            self._note_limits(each, key(name))
        self.reshaped = {name for name, mode in (*self._general, *self._local) if mode != "add"}
        """The targets that some effect sets, limits or offers another base for."""

    def is_at_hand(self, path: Path, feature: Feature) -> bool:
        """A power needs its item, unless it is a spell or a draught that is still working."""
        if path[0] != "items":
            return True
        if feature.outlasts_its_item and (feature.active or feature.running.concentrating):
            return True
        item = self._character.items[int(path[1])]
        return item.quantity > 0 and self.is_on(item)

    def _is_ready(self, spell: Entry) -> bool:
        """Whether it is a spell that a tick can cast just now."""
        if not (isinstance(spell, Feature) and spell.rides_a_roll):
            return False
        casters = self._character.casters(spell.casting.cast_as)
        if ALWAYS_PREPARED in spell.tags or not all(each.prepares for each in casters):
            return True
        return any(key(each.spell) in spell.references for each in self._character.prepared)

    @cached_property
    def equipped(self) -> set[str]:
        return {
            ref for item in self._character.items if self.is_on(item) for ref in item.references
        }

    @cached_property
    def active(self) -> set[str]:
        return {ref for _, each in self.features if each.active for ref in formula_names(each)}

    def features_named(self, reference: str) -> list[tuple[Path, Feature]]:
        """Finds the features that have this id, name or tag."""
        return self._named.get(reference, [])

    @cached_property
    def _named(self) -> dict[str, list[tuple[Path, Feature]]]:
        named = defaultdict(list)
        for found in self.features:
            for reference in found[1].references:
                named[reference].append(found)
        return named

    def host_awaited_by(self, entry: Entry) -> Feature | None:
        """The feature that is off, and without which the members of its pool do nothing."""
        pools = entry.pools if self._idle_hosts and isinstance(entry, Feature) else ()
        return next(filter(None, map(self._idle_hosts.get, pools)), None)

    @cached_property
    def _granting(self) -> set[str]:
        """A title has the choice in it, so one option of a spell can have attacks of its own."""
        on = (each for _, each in self._reached if each.active and not self.host_awaited_by(each))
        return {ref for each in on for ref in (*each.references, key(each.title))}

    @cached_property
    def _gear(self) -> dict[str, Item]:
        gear = (item for item in self._character.items if isinstance(item, Gear))
        return {key(name): item for item in gear for name in (item.name, item.id) if name}

    def containers_of(self, item: Item) -> list[Item]:
        """Lists an item's containers from the inside out. Bags in each other stop a few deep."""
        holders: list[Item] = []
        while (
            item.place.inside and key(item.place.inside) in self._gear and len(holders) < _DEEPEST
        ):
            holders.append(item := self._gear[key(item.place.inside)])
        return holders

    def is_carried(self, item: Item) -> bool:
        """Gear that does nothing has no other use for its tick box, so unticked it is dropped."""
        return not any(
            each.place.left_behind
            or (isinstance(each, Gear) and not (each.equipped or each.has_a_use))
            for each in (item, *self.containers_of(item))
        )

    def is_melded(self, item: Item) -> bool:
        """Whether a shape has taken it out of use."""
        if (
            not self._melds
            or "wild" in item.tags
            or (isinstance(item, Weapon) and item.grip.granted_by)
        ):
            return False
        if self._melds == {"armor"}:
            return item.kind == "armor"
        return "all" in self._melds or not isinstance(item, Gear)

    def is_on(self, entry: Entry) -> bool:
        if not isinstance(entry, Item):
            return isinstance(entry, Feature) and entry.active
        if (
            not entry.equipped
            or entry.place.left_behind
            or (entry.place.inside and not self.is_carried(entry))
        ):
            return False
        return not self.is_melded(entry) and (
            not (isinstance(entry, Weapon) and entry.grip.granted_by)
            or key(entry.grip.granted_by) in self._granting
        )

    def general(self, target: str, mode: str) -> list[Granted]:
        return self._general.get((target, mode), [])

    def names_read_for(self, target: str) -> frozenset[str]:
        """Gathers the names in the formulas of all the general effects that add to `target`."""
        if target not in self._names_read:
            read = (names_read_by(each.effect) for each in self.general(target, "add"))
            self._names_read[target] = frozenset().union(*read)
        return self._names_read[target]

    def local(self, target: str, mode: str, scope: Scope) -> list[Granted]:
        """The effects that touch this scope alone: its entries' own, and those that name them."""
        found = self._local.get((target, mode))
        if not found or found.keys().isdisjoint(scope.keys):
            return []
        return [each for name in scope.keys for each in found.get(name, ())]

    def adds_to(self, target: str, scope: Scope) -> bool:
        local = self._local.get((target, "add"), {})
        return bool(self.general(target, "add")) or not local.keys().isdisjoint(scope.keys)

    def _add(self, path: Path, entry: Entry, on: bool = True) -> None:
        kind = entry.kind if isinstance(entry, Item) else ""
        wielded = isinstance(entry, Weapon | Ammunition | Variant)
        kin = self._kin(entry) if on else ""
        earlier: dict[str, int] = {}
        for place, effect in enumerate(entry.chosen_effects):
            if effect is None:
                continue
            if effect.target.startswith(POOLS):
                where = (*path, "effects", place) if path else ()
                self._pooled.append(Granted(effect, entry, where, effect.group))
                continue
            if not (on or effect.only_for == ITSELF or (effect.once and self._is_ready(entry))):
                if effect.target.startswith(OWN_STATS):  # formulas may name it
                    self.spellings.setdefault(key(effect.target), effect.target)
                continue
            target, mode = key(effect.target), "add" if effect.mode in DIE_MODES else effect.mode
            self.spellings.setdefault(target, effect.target)
            if effect.value == 0 and effect.is_plain:  # as in a form that has just been opened
                continue
            if target == effect.type and target in PIECE_TARGETS:
                target = self._defense  # an armor bonus to armor is simply an armor bonus
            elif kind in PIECE_TARGETS and (target, effect.type, mode) == (
                self._defense,
                "enhancement",
                "add",
            ):
                target = kind  # on armor or a shield, it enhances that piece
            group = effect.group
            if kin and not (group or effect.stacks):
                group = kin + "+" * earlier.get(target, 0)  # a spell's own effects still add up
                earlier[target] = earlier.get(target, 0) + 1
            granted = Granted(effect, entry, (*path, "effects", place) if path else (), group)
            if effect.only_for in (THIS_ITEM, ITSELF):
                own = granted._replace(effect=effect.updated(only_for=""))
                owner = path if effect.only_for == ITSELF else path[:2]
                self._local[target, mode].setdefault(owner, []).append(own)
            elif effect.only_for and (
                target in self._item_targets or target in ("armor", "shield")
            ):
                for each in self._for_each_choice(granted):
                    self._local[target, mode].setdefault(key(each.effect.only_for), []).append(each)
            elif target == kind or (wielded and target in self._item_targets):
                self._local[target, mode].setdefault(path, []).append(granted)
            else:
                self._general[target, mode] += self._for_each_choice(granted)
            if group or not effect.is_plain:
                self._note_limits(granted, target)

    def _for_each_choice(self, granted: Granted) -> list[Granted]:
        """A sacred weapon is any that Weapon Focus was taken for. Most effects name their own."""
        effect = granted.effect
        if not effect.only_for.startswith(CHOICE_OF):
            return [granted]
        name = key(effect.only_for.removeprefix(CHOICE_OF))
        named = (each for _, each in self.features_named(name))
        choices = {key(str(each.choice)) for each in named if each.choice}
        return [granted._replace(effect=effect.updated(only_for=each)) for each in sorted(choices)]

    def _kin(self, entry: Entry) -> str:
        """The name of a spell or a book's condition, which is no stronger for being had twice."""
        if not (self._has_magic and isinstance(entry, Feature)):
            return ""
        is_condition = entry.category == Category.CONDITION and entry.source and not entry.asks
        return key(entry.name) if entry.is_spell or is_condition else ""

    def _note_limits(self, granted: Granted, target: str) -> None:
        effect = granted.effect
        if effect.tick:
            name = self._situation_names.setdefault(key(effect.tick), effect.tick)
            self.situations.setdefault(name, []).append(effect)
        if granted.group:
            if (target, granted.group) in self._groups:
                self.grouped.add(target)
            self._groups.add((target, granted.group))
        if effect.up_to != "":
            self.ceilinged.add(target)
        if effect.once:
            self.once.append(effect)
        self.heeds_distance |= bool(effect.within)
