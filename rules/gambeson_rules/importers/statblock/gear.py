"""What a creature carries, and its money."""

import re

from gambeson_rules.importers.record import Carried, Record
from gambeson_rules.importers.statblock.cleaning import without_thousands
from gambeson_rules.importers.statblock.lists import entries, masked, uninverted, unmarked

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_COINS = re.compile(
    rf"(\d{{1,9}})(?:\.(\d\d?))? ?(?:([pgesc]p)\b\.?|({'|'.join(_METALS)})(?: pieces?| coins?)?)"
)
_PURSE = re.compile(rf"(?:^| and )(?:{_COINS.pattern},? ?(?:and )?){{1,5}}(?: in coins?)?$")
_STOWED = " (stowed)"
_CHANGE = ("gp", "sp", "cp")
_LEAD = re.compile(
    r"^(?:combat gear plus|(?:combat |other )?gear|other$|and|money|coins?|wealth|an?(?= ))\b:? ?"
)
_SENTENCE_END = re.compile(
    r"(?:(?<!\bft)(?<!\blb)(?<!\blbs)(?<!\boz)(?<!\bSt)(?<!\bsq)\.|(?<=\d [pgesc]p)) (?=[A-Z])"
)
_CHARGES = re.compile(
    r"(?:with )?(\d{1,3})(?:/\d{1,3})? ?(?:charges?|ch\b\.?)(?: left| remaining)?"
)
_CHARGES_LAST = re.compile(r"charges?:? (\d{1,3})|(?<=\()(\d{1,3})/50(?=\))")
_CASTER_LEVEL = re.compile(r"\b(?:cl|caster level) ?(\d\d?)(?:st|nd|rd|th)?")
_QUANTITY = re.compile(
    r"^(\d{1,4})(?: ?x)? (?!ft|feet|lb|[pgesc]p)(?=\D)| \(x? ?(\d{1,4})\)| x ?(\d{1,4})$"
)
_CONTENTS = re.compile(r" \[ ([^\[\]]{0,2000})\]")
"""PCGen lists what is in a container after it."""
_EMPTIED = re.compile(r" ?[(\[][,; ]*[)\]]|(?<=\()[,; ]+|[,; ]+(?=\))")


def read_gear(record: Record, text: str) -> None:
    """The list ends with its sentence, or where a capital follows the coins."""
    listed, after = without_thousands(text), []
    mask = masked(listed)  # the full stop of "oil (1 Pt. Flask)" ends nothing
    is_balanced = mask.count("(") == mask.count(")")
    if end := _SENTENCE_END.search(mask if is_balanced else listed):
        listed, after = listed[: end.start()], [listed[end.end() :]]
    listed = _CONTENTS.sub(r"; \1;", listed)
    for entry in entries(uninverted(unmarked(listed)), record.unread):
        entry = _LEAD.sub("", entry.lower())
        if purse := _PURSE.search(entry):
            _add_coins(record, purse[0])
            entry = entry[: purse.start()]
        if _CHARGES.fullmatch(entry) and record.gear:
            record.gear[-1] = record.gear[-1]._replace(charges=_carried(entry).charges)
        elif entry and not entry.endswith("treasure"):
            record.gear.append(_carried(entry))
    record.unread += after


def _add_coins(record: Record, text: str) -> None:
    for whole, fraction, coin, metal in _COINS.findall(text):
        coin = coin or _METALS[metal]
        amounts = {coin: whole}
        if coin in _CHANGE:
            amounts |= zip(_CHANGE[_CHANGE.index(coin) + 1 :], fraction, strict=False)
        for name, amount in amounts.items():
            record.coins[name] = record.coins.get(name, 0) + int(amount)


def _carried(name: str) -> Carried:
    def taken(*patterns: re.Pattern[str]) -> int | None:
        nonlocal name
        for pattern in patterns:
            if found := pattern.search(name):
                name = _EMPTIED.sub("", name[: found.start()] + name[found.end() :]).strip()
                return int(found[found.lastindex or 1])
        return None

    is_stowed, name = name.endswith(_STOWED), name.removesuffix(_STOWED)
    charges, caster_level = taken(_CHARGES, _CHARGES_LAST), taken(_CASTER_LEVEL)
    # The number after "longbow with arrows" counts the arrows.
    quantity = None if " with " in name else taken(_QUANTITY)
    if name.startswith("wand ") and charges is None and (quantity or 0) > 2:
        charges, quantity = quantity, None
    return Carried(name, quantity, charges, caster_level, is_stowed)
