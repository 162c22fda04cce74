"""PCGen's `.pcg`, which holds names, rolls and ranks, but neither totals nor rules."""

import re
from collections.abc import Iterator

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.errors import RulesError
from gambeson_rules.importers.conventions import Conventions
from gambeson_rules.importers.conventions.d20 import PATHFINDER, SRD35
from gambeson_rules.importers.files import Beside
from gambeson_rules.importers.files.pcgen import abilities, bonuses, classes, equipment, followers
from gambeson_rules.importers.files.pcgen.lines import Lines, number, upright
from gambeson_rules.importers.record import Record
from gambeson_rules.importers.stated import Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import quoted

_ALIGNMENTS = {"L": "Lawful", "N": "Neutral", "C": "Chaotic", "T": "True", "G": "Good", "E": "Evil"}
_FACTS = {
    "DEITY": "Deity",
    "GENDER": "Gender",
    "AGE": "Age",
    "HEIGHT": "Height in inches",
    "WEIGHT": "Weight in pounds",
    "SKINCOLOR": "Skin",
    "EYECOLOR": "Eyes",
    "HAIRCOLOR": "Hair",
    "HAIRSTYLE": "Hair style",
    "BIRTHDAY": "Birthday",
    "BIRTHPLACE": "Birthplace",
    "CITY": "Home",
    "LOCATION": "Location",
    "PERSONALITYTRAIT1": "Personality",
    "PERSONALITYTRAIT2": "Also",
    "SPEECHPATTERN": "Speech",
    "PHOBIAS": "Fears",
    "INTERESTS": "Interests",
    "CATCHPHRASE": "Catchphrase",
}
_TEXTS = ("BIO", "DESC", "COMP", "ASSET", "MAGIC", "DMNOTES")
_NOTHING = ("", "0", "None", "<none selected>")


def read(data: bytes, beside: Beside) -> list[Record]:
    lines = Lines(data)
    record = _alone(lines)
    if master := lines.get("MASTER"):
        record.unread.append(f"What it gains from its master, {master}, is not in this file")
    followers.join(record, lines, beside, _alone)
    return [record]


def _alone(lines: Lines) -> Record:
    stated = StatedD20(scores_precede_race=True)
    record = Record(
        _conventions(lines),
        program="PCGen",
        name=lines.get("CHARACTERNAME") or lines.get("TABNAME"),
        stated=stated,
        alignment=_alignment(lines.get("ALIGN")),
        languages=", ".join(name for e in lines.all("LANGUAGE") for name in e.all("LANGUAGE")),
        notes=list(filter(None, _notes(lines))),
    )
    for each in lines.all("STAT"):
        if each.value.lower() in ABILITIES:
            record.scores[each.value.lower()] = number(each.get("SCORE"))
    if not record.scores:
        raise RulesError("this PCGen file holds no character")
    stated.age = number(lines.get("AGE"))
    stated.fields["experience"] = max(0, number(lines.get("EXPERIENCE")))
    _read_race(lines, stated)
    _read_skills(lines, stated)
    classes.read_classes(lines, record, stated)
    abilities.read_abilities(lines, record, stated)
    classes.read_spells(lines, stated)
    equipment.read_equipment(lines, record, stated)
    stated.buffs += bonuses.buffs_of(lines)
    stated.hints += followers.hints(lines)
    if lines.get("PORTRAIT"):
        record.unread.append("Its portrait is in a file of its own")
    return record


def _conventions(lines: Lines) -> Conventions:
    mode = lines.get("GAMEMODE") or lines.get("CAMPAIGN")
    if re.search(r"(?i)pathfinder(?!.?2)", mode):
        return PATHFINDER
    if re.search(r"(?i)3\.?5|rsrd|\b3e\b|dnd", mode):
        return SRD35
    raise RulesError(
        f"this PCGen file is for {quoted(mode)}. Only those for Pathfinder and 3.5 can be imported"
    )


def _alignment(initials: str) -> str:
    is_known = len(initials) <= 2 and set(initials) <= _ALIGNMENTS.keys()
    return " ".join(_ALIGNMENTS[each] for each in initials) if is_known else ""


def _read_race(lines: Lines, stated: StatedD20) -> None:
    if (printed := lines.get("RACE")) not in _NOTHING:
        head, _, tail = printed.replace(" ~ ", " (").partition(" (")
        aliases = (tail.strip(")"), head)  # "Elf (Drow)" is a race, and "Elf (Wood)" an elf
        stated.things.append(Thing(Kind.RACE, upright(printed), aliases=aliases))
        stated.fields["race"] = upright(printed)
    for line in lines.all("TEMPLATESAPPLIED"):
        stated.templates += (each.value for each in line.inner("TEMPLATESAPPLIED"))


def _read_skills(lines: Lines, stated: StatedD20) -> None:
    for each in lines.all("SKILL"):
        ranks = (bought.amount("RANKS") for bought in each.inner("CLASSBOUGHT"))
        stated.skill_ranks[each.value.lower()] = int(sum(ranks))


def _notes(lines: Lines) -> Iterator[str]:
    facts = {label: lines.get(name) for name, label in _FACTS.items()}
    yield "; ".join(f"{label}: {fact}" for label, fact in facts.items() if fact not in _NOTHING)
    yield from (lines.text(f"CHARACTER{name}") for name in _TEXTS)
    yield from (f"{e.value}: {e.get('VALUE')}" for e in lines.all("NOTE") if e.get("VALUE"))
