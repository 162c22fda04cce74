"""A way to attack, with switches of its own. It is laid over a character and never changes it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from gambeson_rules.character.editing import value_at
from gambeson_rules.character.features import Category, Feature
from gambeson_rules.character.items import Item, Weapon
from gambeson_rules.character.setups import Setup
from gambeson_rules.engine.hero import Hero
from gambeson_rules.engine.on_demand import OnDemand
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.engine.strike import Strike
from gambeson_rules.errors import Path
from gambeson_rules.game import Game
from gambeson_rules.game.targeting import request_for
from gambeson_rules.rolls.request import RollRequest

T = TypeVar("T")


class Switch(NamedTuple):
    label: str
    path: Path
    """This leads to the value that says whether it is on."""
    is_on: bool
    entry: Item | Feature | None = None
    """It is None for a condition."""

    @property
    def is_shape(self) -> bool:
        return isinstance(self.entry, Feature) and self.entry.category == Category.SHAPE

    def worded(self, on: bool) -> str:
        states = ("put away", "equipped") if isinstance(self.entry, Item) else ("off", "on")
        return f"{self.label} {states[on]}"


def _could_matter(feature: Feature, path: Path) -> bool:
    """What a race or class always gives is no choice of set-up."""
    return bool(feature.effects) and (
        path[0] == "features" or feature.is_switched or not feature.active
    )


def switches_of(sheet: Sheet) -> Mapping[str, Switch]:
    """Whatever could change an attack; what plainly does comes first."""
    return sheet.hero.once(_switches)


def _switches(hero: Hero) -> dict[str, Switch]:
    character, book = hero.character, hero.book
    features, gear = [], []
    for path, entry in character.reached_entries():
        if (
            isinstance(entry, Feature)
            and (entry.category == Category.SHAPE or _could_matter(entry, path))
            and entry.metamagic is None
        ):
            switch = Switch(entry.title, (*path, "active"), entry.active, entry)
            features.append((f"feature {entry.reference}", switch))
        elif isinstance(entry, Item) and (entry.effects or entry.kind != "gear"):
            switch = Switch(entry.title, (*path, "equipped"), entry.equipped, entry)
            gear.append((f"item {entry.reference}", switch))
    conditions = [
        (name, Switch(label, ("conditions", name), bool(value_at(character, ("conditions", name)))))
        for name, label in book.conditions.all.items()
    ]
    telling = {*book.names.item_targets, *book.abilities, "attacks"} - {"proficient"}

    def rank(named: tuple[str, Switch]) -> int:
        entry = named[1].entry
        if isinstance(entry, Weapon):
            return 1
        if entry is None or telling.isdisjoint(effect.target for effect in entry.effects):
            return 3
        return 2 if named[1].is_on else 0

    return dict(sorted(_numbered([*features, *gear, *conditions]).items(), key=rank))


def attack_names(sheet: Sheet) -> dict[str, str]:
    """Gives each attack's name on the sheet, by the key that a set-up knows it by."""
    weapons = {
        name: _attack_key(each.weapon.reference, each.variant)
        for name, each in sheet.wielded.items()
    }
    checks = {rule.name for rule in sheet.hero.rules.values()}
    labels = ((name, label) for name, label in sheet.labels.items() if name not in checks)
    return _numbered((weapons.get(name) or _attack_key(label), name) for name, label in labels)


def attacks_of(sheet: Sheet) -> Mapping[str, Strike]:
    """By key. Each is worked out only when it is asked for, since a caster has many."""
    return OnDemand({key: partial(sheet.attack, name) for key, name in attack_names(sheet).items()})


def stowed_weapons(sheet: Sheet, switches: Mapping[str, Switch]) -> dict[str, str]:
    """By the key that its attack would have, the switch of each weapon that is put away."""
    weapons = (
        (_attack_key(each.entry.reference), name)
        for name, each in switches.items()
        if isinstance(each.entry, Weapon) and not each.is_on
    )
    ready = attack_names(sheet)
    return {attack: name for attack, name in _numbered(weapons).items() if attack not in ready}


def setup_for(sheet: Sheet, name: str, request: RollRequest) -> Setup:
    """The roll of `sheet.rollable[name]`, which is an attack."""
    attack = next(key for key, each in attack_names(sheet).items() if each == name)
    return Setup.model_validate(request.manner | {"attack": attack})


def usual_setup(game: Game, sheet: Sheet) -> Setup | None:
    """The first full attack, with all that applies against the target."""
    if not (strike := next(iter(attacks_of(sheet).values()), None)):
        return None
    request = request_for(game, sheet, strike.name, full=True, both_hands=True)
    return setup_for(sheet, strike.name, request)


def first_setups(sheet: Sheet, first: Setup | None = None) -> list[Setup]:
    """`first` or the first full attack, and a likely rival: a stance, or else the next attack."""
    attacks = list(attack_names(sheet))
    first = first or Setup(attack=next(iter(attacks), ""), full=True, both_hands=True)
    for name, switch in switches_of(sheet).items():
        entry = switch.entry
        if isinstance(entry, Feature) and not entry.is_spell and _is_a_trade(entry):
            amounts = {name: 2} if entry.asks == "number" and not entry.choice else {}
            rival = {"switches": {name: not switch.is_on}, "amounts": amounts}
            return [first, first.model_copy(update=rival)]
    others = [attack for attack in attacks if attack != first.attack]
    return [first, *(Setup(attack=each, full=first.full) for each in others[:1])]


def _is_a_trade(feature: Feature) -> bool:
    """Whether it gives up attack for damage."""
    plain = {e.target: str(e.value) for e in feature.effects if not e.situation}
    return plain.get("attack", "").startswith("-") and plain.get("damage", "-")[:1] != "-"


def _attack_key(reference: str, variant: int | str | None = None) -> str:
    return f"{reference}/{variant}"


def _numbered(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Namesakes are told apart by their order."""
    seen: Counter[str] = Counter()
    numbered = {}
    for name, each in named:
        seen[name] += 1
        numbered[f"{name}#{seen[name]}"] = each
    return numbered
