"""Spells: known, prepared, or cast a number of times a day."""

import re
from collections.abc import Iterator
from typing import Any

from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.classes import ClassLevels
from gambeson_rules.character.features import AT_WILL, Category, Feature
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.engine.sheet import Sheet
from gambeson_rules.importers.building.draft import Draft, feature
from gambeson_rules.importers.building.progressions import SPECIALISTS
from gambeson_rules.importers.record import Spell
from gambeson_rules.importers.spelling import METAMAGIC
from gambeson_rules.magic.preparing import shelves
from gambeson_rules.text import capitalized, key

_MOST_SPELLS = 300
_MOST_TIMES = 20


def add_spells(draft: Draft) -> None:
    _settle_advanced_casters(draft)
    casts_at = {e.name: e.caster_level_at(at) for e, at in draft.hero().character.casting_levels()}
    powers = {key(each.name) for each in draft.reached_features()}
    spells: dict[tuple[str, bool], Feature] = {}
    for printed in draft.record.spells[:_MOST_SPELLS]:
        entry, metamagic = _entry(draft, printed.name)
        if printed.level is None and not entry.source and key(entry.name) in powers:
            continue  # a domain's power, which its class already has
        caster = _caster(draft, printed)
        raised = (draft.find(Feature, name, Section.FEATS) for name in metamagic)
        spell = _as_cast(draft, entry, printed, caster, sum(e.metamagic or 0 for e in raised if e))
        if not caster or printed.caster_level != casts_at.get(caster.name):
            spell = spell.updated(casting={"caster_level": printed.caster_level})
        spells.setdefault((spell.name, caster is None), spell)
        if caster and caster.prepares and printed.level is not None:
            ready = Prepared(spell=spell.name, slots="", metamagic=tuple(map(key, metamagic)))
            draft.prepared += [(caster.name, printed.level, ready)] * min(
                printed.prepared, _MOST_TIMES
            )
    # Where a name is there twice, the later one is the one that is prepared.
    draft.features += (spells[each] for each in sorted(spells, key=lambda each: not each[1]))
    _note_the_dc(draft)
    if draft.record.slots and not any(each.prime for each in draft.classes):
        slots = (
            {"target": f"slots.level {at}", "value": n} for at, n in draft.record.slots.items()
        )
        draft.features.append(feature("Spell slots", *slots))


def _note_the_dc(draft: Draft) -> None:
    """In 5e one DC is printed for a class's spells, and is a total like any other."""
    record = draft.record
    printed = {each.dc for each in record.spells[:_MOST_SPELLS] if each.dc and _caster(draft, each)}
    is_the_only = len(printed) == len(draft.so_far().casters()) == 1
    if record.conventions.by_proficiency and is_the_only:
        record.totals.setdefault("save_dc", printed.pop())


def _settle_advanced_casters(draft: Draft) -> None:
    """A prestige class has advanced those that cast above their own level."""
    printed = ((_caster(draft, each), each.caster_level or 0) for each in draft.record.spells)
    raised = {key(e.name) for e, level in printed if e and level > e.caster_level_at(e.level)}
    draft.classes = [
        each.updated(chosen_casters=tuple(sorted(raised))) if each.may_advance else each
        for each in draft.classes
    ]


def _entry(draft: Draft, name: str) -> tuple[Feature, list[str]]:
    """The spell and its metamagic feats. One that the catalog lacks is kept by its name."""
    for bare, metamagic in _readings(name):
        # Without capitals, the D of a domain spell looks like part of its name.
        for spelling in (bare, re.sub(r" ?(?:d|s|m|apg|u[cm])$", "", bare)):
            if spell := draft.find(Feature, spelling, Section.SPELLS):
                return spell, metamagic
    return feature(capitalized(name), category=Category.SPELL), []


def _readings(name: str) -> Iterator[tuple[str, list[str]]]:
    """The whole name is tried first, since "silent image" has no metamagic."""
    words = name.split()
    for at, word in enumerate(words):
        yield " ".join(words[at:]), [METAMAGIC[each] for each in words[:at]]
        if word not in METAMAGIC:
            return


def _caster(draft: Draft, printed: Spell) -> ClassLevels | None:
    if printed.level is None:
        return None
    words = ["wizard" if each in SPECIALISTS else each for each in printed.caster.split()]
    casters = [each.altered for each in draft.classes if each.altered.prime]
    named = (each for each in casters if each.name.lower() in words)
    return next(named, casters[0] if casters else None)


def _as_cast(
    draft: Draft, spell: Feature, printed: Spell, caster: ClassLevels | None, raised: int
) -> Feature:
    """A class gives its spells their slots and figures. Any other spell carries its own."""
    has_slots = caster or printed.level == 0 or draft.record.slots
    level = max(0, printed.level - raised) if has_slots and printed.level is not None else None
    casting: dict[str, Any] = {"spell_level": level, "cast_as": caster.name if caster else ""}
    spell = spell.updated(active=False, casting=casting, choice="" if spell.asks else None)
    if uses := printed.daily_uses or (0 if has_slots else printed.prepared):
        spell = spell.updated(uses={"count": uses})
    elif printed.level is None:
        spell = spell.updated(tags=(*spell.tags, AT_WILL))
    if printed.dc and not caster and spell.impact.save:
        spell = spell.updated(impact={"dc": printed.dc})
    return spell


def prepare_spells(draft: Draft, sheet: Sheet) -> None:
    """Each goes in its class's slots of the printed level, or else among those kept ready."""
    rooms: dict[tuple[str, int | None], str] = {}
    for shelf in shelves(sheet) if draft.prepared else ():
        room = shelf.stat.room
        rooms[shelf.caster.name, None if room.is_pool else room.slot_level] = key(shelf.stat.name)
    draft.fields["prepared"] = tuple(
        ready.updated(slots=name)
        for caster, level, ready in draft.prepared
        if (name := rooms.get((caster, level)) or _pool(draft, rooms.get((caster, None)), level))
    )


def _pool(draft: Draft, pool: str | None, level: int) -> str | None:
    """Where classes share their slots, cantrips are known and never prepared."""
    return None if level == 0 and draft.record.conventions.by_proficiency else pool
