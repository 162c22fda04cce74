"""What is running, and which magic items are worn: as the file says, or as its parts show."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice

from gambeson_rules.catalog.catalog import lookup_key
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.entry import Entry
from gambeson_rules.character.feature_parts import POOLS
from gambeson_rules.character.features import Feature
from gambeson_rules.character.items import Armor, Gear, Weapon
from gambeson_rules.d20.classes import SAVE_LABELS
from gambeson_rules.dice.formula import evaluate
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.wielding import wielded_weapons
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.building import running
from gambeson_rules.importers.building.draft import Draft
from gambeson_rules.importers.building.from_parts import entries
from gambeson_rules.importers.building.from_parts.d20 import itemized
from gambeson_rules.importers.stated import Thing, id_of
from gambeson_rules.importers.stated_d20 import StatedD20

Misfit = dict[itemized.Part, int]
Switch = int | Feature
"""The place of an item to take off, or a feature to switch on."""
_ALSO_MOVE = {"ac": ("natural", "armor", "shield"), **dict.fromkeys(SAVE_LABELS, ("saves",))}
_WARDS = ("Mage armor", "Shield")
"""Spells that are often running from a wand or a potion."""
_MOST_TRIES = 40
_MOST_CHANGES = 8
_HIGHEST_CASTER = 20
_RUNNING = "{} is taken to be switched on, since the file's figures have it in them."
_NOT_WORN = "{} is taken to be put away, since the file's figures leave it out."


def put_away(draft: Draft, stated: StatedD20) -> None:
    """A potion stays at hand wherever it is, and so does a weapon that is in no container."""
    ids = set(map(id_of, stated.only_carried))
    for place, item in enumerate(draft.items):
        is_packed = isinstance(item, Weapon) and item.place.inside
        is_lasting = any(not each.target.startswith(POOLS) for each in item.effects)
        is_worn = isinstance(item, Armor) or item.slot or (isinstance(item, Gear) and is_lasting)
        if item.id in ids and (is_worn or is_packed):
            draft.change_item(place, equipped=False)


def switch_on(draft: Draft, stated: StatedD20) -> None:
    record, size = draft.record, draft.fields["size"]
    record.running += filter(
        None, (_meant(draft, each) for each in stated.switched_on[:_MOST_TRIES])
    )
    record.running += (_as_running(draft, each) for each in stated.buffs)
    running.switch_on(draft)
    if stated.scores_precede_race:  # its size is its race's, and not that of someone enlarged
        draft.fields["size"] = size
    elif stated.bonuses and (shown := _shown_by_the_parts(draft, stated)):
        draft.fields["size"], record.running = size, shown
        running.switch_on(draft)


def _as_running(draft: Draft, buff: Thing) -> str:
    """A spell's bonus tells its caster level. What the catalog lacks is built from its bonuses."""
    name = buff.name.lower()
    if spell := draft.find(Feature, name, Section.SPELLS):
        printed = {each["target"]: each["value"] for each in buff.rules["effects"]}
        scaled = [e for e in spell.effects if e.target in printed and isinstance(e.value, str)]
        for level in range(1, _HIGHEST_CASTER + 1) if scaled else ():
            if _worth(str(scaled[0].value), level) == printed[scaled[0].target]:
                return f"{name} (cl {level})"
        return name
    held = {lookup_key(each.name) for each in draft.reached_features()}
    is_held = not held.isdisjoint(map(lookup_key, entries.names_of(buff)))
    if not (is_held or any(entries.listings_for(draft, buff, Section.CONDITIONS))):
        draft.features.append(entries.built_feature(draft, buff))
    return name


def _worth(formula: str, caster_level: int) -> int | None:
    try:
        return evaluate(parse(formula), lambda _: caster_level)
    except RulesError:  # it is dice
        return None


def _is_off(feature: Feature) -> bool:
    return feature.is_switched and not feature.active


def _meant(draft: Draft, short: str) -> str:
    """An id may start with its class, as "bbn rage" does."""
    own = [each.name for each in draft.reached_features() if _is_off(each)]
    listed = (each.name for each in draft.catalog.listings(Section.CONDITIONS, Section.SPELLS))
    return _begun(short, own) or _begun(short.partition(" ")[2], own) or _begun(short, listed)


def _begun(short: str, names: Iterable[str]) -> str:
    if len(short) < 3 or short.count(" ") > 4:
        return ""
    gap = r"[a-z']*\W+(?:(?:of|the|from|with)\W+)*"
    pattern = re.compile(gap.join(map(re.escape, short.split())))
    return min((name for name in names if pattern.match(name.lower())), key=len, default="").lower()


def _shown_by_the_parts(draft: Draft, stated: StatedD20) -> list[str]:
    """Makes the change that mends most, again and again. Returns the names of what is now on."""
    misfit, shown = _misfit(draft, stated), []
    for _ in range(_MOST_CHANGES):
        changes = islice(_changes(draft, misfit), _MOST_TRIES)
        tried = [(each, _misfit(_changed(draft, each), stated)) for each in changes]
        if not (better := [each for each in tried if _is_better(each[1], misfit)]):
            break
        change, misfit = min(better, key=lambda each: sum(map(abs, each[1].values())))
        _change(draft, change)
        if isinstance(change, int):
            draft.guesses.append(_NOT_WORN.format(draft.items[change].title))
        else:
            shown.append(change.name.lower())
            draft.guesses.append(_RUNNING.format(change.name))
    return shown


def _is_better(now: Misfit, before: Misfit) -> bool:
    """One more part is exactly right, and no other is worse."""
    is_mended = any(before[part] and not gap for part, gap in now.items())
    return is_mended and all(abs(gap) <= abs(before[part]) for part, gap in now.items())


def _changed(draft: Draft, change: Switch) -> Draft:
    trial = copy(draft)
    trial.items, trial.features = list(draft.items), list(draft.features)
    _change(trial, change)
    return trial


def _change(draft: Draft, change: Switch) -> None:
    if isinstance(change, int):
        draft.change_item(change, equipped=False)
    elif any(each.name == change.name for each in draft.reached_features()):
        draft.switch(change.name, on=True)
    else:
        draft.features.append(change.updated(active=True, casting={"by_another": True}))


def _misfit(draft: Draft, stated: StatedD20) -> Misfit:
    """A catalog weapon's printed damage counts as a part, since Power Attack shows nowhere else."""
    hero = draft.hero()
    misfit = itemized.gaps(draft, stated, hero) | {("damage", ""): 0}
    for use in (each for each in draft.uses[:1] if draft.items[each.place].source):
        held = (each for each in wielded_weapons(hero) if f"weapon.{each.key}" == use.strike)
        if (wielded := next(held, None)) and (printed := use.attack.damage.flat) is not None:
            misfit["damage", ""] = printed - draft.game.strike(hero, wielded).damage.value
    return misfit


def _only_adds(item: Gear) -> bool:
    """To take such an item off can mend only a part that is too high."""
    return all(e.mode == "add" and isinstance(e.value, int) and e.value >= 0 for e in item.effects)


def _changes(draft: Draft, misfit: Misfit) -> Iterator[Switch]:
    wrong = {stat for (stat, _), gap in misfit.items() if gap}
    wrong |= {also for stat in wrong for also in _ALSO_MOVE.get(stat, ())}

    def could_help(entry: Entry) -> bool:
        return any(each.target in wrong and not each.situation for each in entry.effects)

    has_too_much = any(gap < 0 for gap in misfit.values())
    for place, item in enumerate(draft.items):
        is_suspect = isinstance(item, Gear) and (has_too_much or not _only_adds(item))
        if is_suspect and item.equipped and could_help(item):
            yield place
    held = {each.name for item in draft.items for each in item.features}
    wards = (draft.find(Feature, name, Section.SPELLS) for name in _WARDS if name in held)
    own = filter(_is_off, draft.reached_features())
    yield from filter(could_help, (*own, *filter(None, wards)))
