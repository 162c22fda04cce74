"""Attack lines, as 3.5 and Pathfinder print them."""

import re

from gambeson_rules.importers.record import Attack, Record, Routine
from gambeson_rules.importers.statblock.damage import read_damage
from gambeson_rules.importers.statblock.fields import number
from gambeson_rules.importers.statblock.lists import (
    LONGEST_ENTRY,
    masked,
    uninverted,
    unmarked,
)
from gambeson_rules.importers.statblock.sections import Sections

MOST_ATTACKS = 50
_MANNER = r"(?: ?(?:melee|ranged|incorporeal|touch|each|to hit)\b\*?){0,3}"
# A weapon's own plus is followed by its name, and an attack bonus never is.
_BONUSES = re.compile(
    r"(?<![\d/])(?!\+[1-5] \(_*\) [-+][-+/\d]{1,50} ?\()"  # as in "flail +1 (heavy) +9 (1d10)"
    r"(?P<bonuses>[-+]\d{1,3}(?: ?/ ?[-+]?\d{1,3}){0,11})\*?"
    r"(?= ?(?:[(,;]|$|(?:melee|ranged|touch|incorporeal|each|or|and|to hit)\b)| \d)"
    rf"{_MANNER}(?: \d\d?(?= ))?(?: ?\((?P<damage>_*)\)?"
    r"|,? (?P<bare>\d+d\d(?:(?!,|;| or | and ).){0,100}))?"
    rf"{_MANNER}(?P<joint>\)? ?(?:[,;] ?(?:or\b|and\b)?|or|and\b|plus\b)? ?)",
    re.IGNORECASE,
)
# "+8 melee (1d6/19-20, short sword)", as 3.5 prints it in a paragraph.
_NAMED_LAST = re.compile(
    r"(^|, | or | and )([-+]\d[-+/\d]{0,50} (?:melee|ranged)(?: touch)?) "
    r"\(([^()]{1,100}), ((?:[^(),]|\([^()]{1,20}\)){1,100})\)",
    re.IGNORECASE,
)
# PCGen names the grip, and repeats a shot with Point-Blank Shot. The sheet works out both.
_WORKED_OUT = re.compile(r"(?i)\(two[- ]handed\) ?|, within 30 ft\. [-+\d/]{2,40} \([^()]{1,40}\)")
_JOINT = re.compile(r"[,;] (?:or |and )?| or | and ", re.IGNORECASE)


def read_attack_sections(
    record: Record, sections: Sections, name: str, *, ranged: bool = False
) -> None:
    """A line with words left over is reported too."""
    read = [read_routines(line, ranged=ranged) for line in sections.each(name)]
    record.routines += [routine for routines, _ in read for routine in routines][:MOST_ATTACKS]
    if all(whole for _, whole in read):
        sections.understood(name)


def read_routines(line: str, *, ranged: bool = False) -> tuple[list[Routine], bool]:
    """An "or" starts a new routine. Also returns whether every word was used."""
    text = uninverted(_NAMED_LAST.sub(r"\1\4 \2 (\3)", _WORKED_OUT.sub("", line)))
    mask, start, whole = masked(text), 0, True
    routines: list[list[Attack]] = [[]]
    for found in list(_BONUSES.finditer(mask))[:MOST_ATTACKS]:
        # What has no attack roll, such as a swarm's damage, is passed over.
        for joint in _JOINT.finditer(mask, start, found.start()):
            if joint[0] != " and " or " of " not in mask[start : joint.start()]:
                start, whole = joint.end(), False
        if found.start() - start > LONGEST_ENTRY:
            break
        routines[-1].append(_attack(text[start : found.start()], text, found, ranged))
        if "or" in found["joint"].lower() or ";" in found["joint"]:
            routines.append([])
        start = found.end()
    return [tuple(each) for each in routines if each], whole and not text[start:].strip(" -.")


def _attack(name: str, text: str, found: re.Match[str], ranged: bool) -> Attack:
    damage = text[slice(*found.span("damage" if found["damage"] else "bare"))]
    name = unmarked(name.strip(" :")).rpartition(": ")[2]  # a label that is printed twice
    counted = re.match(r"([1-9]\d?) (?=\D)", name)
    name = name[counted.end() if counted else 0 :].strip().lower()
    name = re.sub(r"^\+(?!\d) ?", "", name)
    manner = found[0].lower()
    return Attack(
        name or "touch",
        tuple(map(number, found["bonuses"].split("/"))),
        read_damage(damage),
        ranged="ranged" in manner or (ranged and "melee" not in manner),
        touch="touch" in manner or "touch" in name,
        number=int(counted[1]) if counted else 1,
        remark=damage if re.search(r"(?i)[a-z]{2}", damage) else "",
    )
