"""Damage reduction, resistances, immunities and vulnerabilities."""

import re

from gambeson_rules.importers.record import Guard, Protection, Record
from gambeson_rules.importers.spelling import american
from gambeson_rules.importers.statblock.damage import ENERGIES, PHYSICAL
from gambeson_rules.importers.statblock.lists import MOST_ENTRIES, entries, parted

_AFFLICTIONS = (
    *("ability damage", "ability drain", "charm", "confusion", "critical hits", "death effects"),
    *("disease", "energy drain", "fear", "magic", "mind-affecting effects", "paralysis"),
    *("petrification", "polymorph", "sleep", "sleep effects", "stunning"),
)
_ENERGY = "|".join(ENERGIES)
_REDUCTION = re.compile(r"(\d{1,3}) ?/ ?(-+|[a-z+][-a-z\d ]{0,60}?)")
_AMOUNT = re.compile(rf"({_ENERGY})(?: (\d{{1,3}}))?|(\d{{1,3}}) ({_ENERGY})")
_MEASURED = re.compile(rf"\d|{_ENERGY}")
_SPELL_RESISTANCE = re.compile(r"(?:sr|spell resistance):? ?(\d\d?)")
_LEADS = {
    Guard.REDUCTION: re.compile(r"(?:dr|damage reduction)(?::? |(?=\d))"),
    Guard.IMMUNITY: re.compile(r"immun(?:e|ity|ities)(?: to|:)? "),
    Guard.RESISTANCE: re.compile(r"(?:energy )?resist(?:ances?|ant)?(?: to|:)? "),
    Guard.VULNERABILITY: re.compile(r"vulnerab(?:le|ility|ilities)(?: to|:)? "),
}
_NAMED_FIRST = re.compile(
    rf"^((?:{_ENERGY})(?: and (?:{_ENERGY}))?) (immunity|resistance|vulnerability)\b"
)
_OTHER_LABEL = re.compile(r"^(?:defensive abilities|weakness(?:es)?):? ")
_REMARK = re.compile(r" ?\(.*")
_SAME_AS = {"electrical": "electricity", "sonics": "sonic", "nonlethal damage": "nonlethal"}
_NONMAGICAL = re.compile(
    r"(?:damage )?(?:from|that is|by) non-?magical(?: attacks| weapons)?"
    r"(?: (?:that are(?:n't| not)|not made with) (silver|adamantine)(?:ed)?(?: weapons)?)?"
)


def read_protections(record: Record, text: str, *, mixed: bool = False) -> list[str]:
    """As 3.5 and Pathfinder print them. Returns the entries that are something else.

    A list such as "Immune cold, fire" runs to a semicolon, unless it is `mixed` with other
    qualities, where only a harm that is known by name can go on with it.
    """
    others = []
    for clause in parted(american(text.lower()), ";")[:MOST_ENTRIES]:
        guard, run = None, list[str]()
        for entry in entries(_OTHER_LABEL.sub("", clause), record.unread):
            entry = _NAMED_FIRST.sub(r"\2 \1", entry).replace("*", "")
            bare = _REMARK.sub("", entry)
            lead = next(((g, m) for g, p in _LEADS.items() if (m := p.match(bare))), None)
            if mixed and lead and lead[0] is Guard.RESISTANCE and not _MEASURED.search(bare):
                lead = None  # such as "resist nature's lure"
            if lead or not (guard and _goes_on(guard, bare.removeprefix("and "), mixed)):
                _add(record, guard, run)
                guard, run = None, []
            if lead:
                guard, bare = lead[0], bare[lead[1].end() :]
            if resistance := _SPELL_RESISTANCE.fullmatch(bare):
                record.spell_resistance = int(resistance[1])
            elif guard:
                run.append(bare.removeprefix("and "))
            else:
                others.append(entry)
            if (guard or resistance) and _REMARK.search(entry):
                record.unread.append(f"The part in brackets: {entry}")
        _add(record, guard, run)
    return others


def _goes_on(guard: Guard, entry: str, mixed: bool) -> bool:
    first = entry.partition(" and ")[0]
    if guard is Guard.REDUCTION:
        return bool(_REDUCTION.fullmatch(entry))
    if guard is Guard.RESISTANCE:
        return bool(_AMOUNT.fullmatch(first))
    if guard is Guard.IMMUNITY and not mixed:
        return not _SPELL_RESISTANCE.match(entry)
    return first in (*ENERGIES, *PHYSICAL, *_AFFLICTIONS)


def _add(record: Record, guard: Guard | None, run: list[str]) -> None:
    if guard is None:
        return
    joint = r" and (?=\d)" if guard is Guard.REDUCTION else " and "
    amount = None
    found: list[Protection] = []
    # In "cold and fire 10", a number serves those before it too.
    for words in reversed([each for entry in run for each in re.split(joint, entry)]):
        if guard is Guard.REDUCTION and (reduction := _REDUCTION.fullmatch(words)):
            passed_by = reduction[2].strip("- ").replace("none", "") or "nothing"
            found.append(Protection(guard, passed_by, int(reduction[1])))
        elif guard is Guard.RESISTANCE and (energy := _AMOUNT.fullmatch(words)):
            if amount := energy[2] or energy[3] or amount:
                found.append(Protection(guard, energy[1] or energy[4], int(amount)))
            else:
                record.unread.append(f"Resistance with no amount: {words}")
        elif guard in (Guard.IMMUNITY, Guard.VULNERABILITY):
            found += (Protection(guard, harm) for harm in reversed(_harms(words)))
        else:
            record.unread.append(f"{guard.name.capitalize()}: {words}")
    record.protections += reversed(found)


def _harms(words: str) -> list[str]:
    if words == "weapon damage":
        return list(PHYSICAL)
    type = words.removesuffix(" damage")
    return [type if type in (*ENERGIES, *PHYSICAL) else _SAME_AS.get(words, words)]


def read_5e_protections(record: Record, guard: Guard, text: str) -> None:
    """Such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks"."""
    for clause in parted(american(text.lower()), ";")[:MOST_ENTRIES]:
        limit = _NONMAGICAL.search(clause) or re.search("non-?magical ", clause)
        listed = clause.replace(limit[0], "") if limit else clause
        harms = [h for entry in entries(listed) for h in re.split(r"(?:^| )and ", entry) if h]
        unclear = [harm for harm in harms if " " in harm.removesuffix(" damage")]
        if unclear:
            record.unread.append(f"{guard.name.capitalize()}: {clause}")
        spared = ["nonmagical", *(f"non{each}" for each in limit.groups() if each)] if limit else []
        for harm in (each.removesuffix(" damage") for each in harms if each not in unclear):
            # A limit that was not understood is on all three kinds of weapon damage.
            if harm not in PHYSICAL:
                record.protections.append(Protection(guard, harm))
            elif not unclear:
                record.protections.append(Protection(guard, " ".join([*spared, harm])))
