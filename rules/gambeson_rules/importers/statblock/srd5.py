"""The 5e layout: a table of scores, and attacks as sentences. Its 2024 form too."""

import re
from itertools import pairwise

from gambeson_rules.character.values import ABILITIES
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.record import ArmorPart, Attack, Damage, Guard, Record
from gambeson_rules.importers.spelling import american
from gambeson_rules.importers.statblock import fields, header
from gambeson_rules.importers.statblock.actions import read_multiattack, read_powers
from gambeson_rules.importers.statblock.attacks import MOST_ATTACKS
from gambeson_rules.importers.statblock.damage import ENERGIES, PHYSICAL, read_riders
from gambeson_rules.importers.statblock.gear import read_gear
from gambeson_rules.importers.statblock.lists import LONGEST_ENTRY, bracketed, entries, masked
from gambeson_rules.importers.statblock.protections import read_5e_protections
from gambeson_rules.importers.statblock.sections import Layout, Sections
from gambeson_rules.importers.statblock.spells import read_spells

_LAYOUT = Layout(
    "5e",
    {
        "ac": r"(?:armou?r class|ac)(?=:? \d)",
        "initiative": r"initiative(?=:? [-+]\d)",
        "hp": r"(?:hit points|hp)(?=:? \d)",
        "hit_dice": r"hit dice(?=:? \d)",
        "speed": r"speed(?=:? \w)",
        "scores": r"(?:(?:attributes|abilities|ability scores?|ability|score|mod|save):? ){0,12}"
        r"(?=str(?:ength)? (?:dex|\d))",
        "saves": r"saving throws\b|saves(?=:| [a-z]+ [-+]\d)",
        "skills": r"skills\b",
        "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)\b",
        "resistances": r"damage resistances?\b|resistances\b",
        "immunities": r"damage immunity|(?:damage )?immunities\b",
        "conditions": r"condition immunit(?:y|ies)\b",
        "gear": r"(?:gear|equipment|possessions)\b",
        "feats": r"feats\b",
        "picks": r"class options\b",
        "running": r"active effects\b",
        "senses": r"senses\b",
        "languages": r"languages\b",
        "challenge": r"challenge(?: rating)?(?=:|.? [-\d])|cr(?= \d)",
        "proficiency": r"proficiency bonus(?=:? \+\d)",
        "last": r"actions(?=:?\n| [-\w ()/]{1,40}[.:])",
        # The first trait has no label: it is a few words, a full stop and a sentence.
        "traits": r"traits(?=\n)|(?<!\A\n)(?-i:(?=[A-Z][a-z]+(?: [-A-Za-z']+){0,3}"
        r"(?: \([^()\n]{1,40}\))?\. [A-Z]\w*\s[a-zA-Z]))",
    },
    {"ac": "its Armor Class", "hp": "its Hit Points", "scores": "its six scores"},
    descriptive=("speed", "senses", "challenge", "proficiency", "traits"),
    long=("scores", "challenge", "proficiency", "traits"),
)
_PROSE = ("challenge", "proficiency", "traits", "last")
_GUARDS = {
    "vulnerabilities": Guard.VULNERABILITY,
    "resistances": Guard.RESISTANCE,
    "immunities": Guard.IMMUNITY,
    "conditions": Guard.IMMUNITY,
}
_ATTACK = re.compile(
    r"(?i)[.:]?\s(melee or ranged|melee|ranged) (weapon |spell )?attack(?: roll)?[:.]? ?"
    r"([-+] ?\d{1,2})\b"
)
_HIT = re.compile(
    r"(?:(?<!to )(?<!to-)hit:?|ft\.|target\.) ?(?=\(?\d)(\d{1,3}\b)? ?"
    r"(?:\(?(\d{1,3}d[1-9]\d?)(?: ?([-+] ?\d{1,3}))?\)? ?)?"
    rf"(?:(?:magical )?({'|'.join((*ENERGIES, *PHYSICAL))})(?: damage)?|(?:\w+ )?damage)"
)
_ALTERNATIVE = re.compile(r",? or \d+ \([^()]{1,20}\) \w+ damage (?:(?! plus )[^,.]){0,100}")
_FIGHTING_STYLE = re.compile(r"fighting style(?:[:.] | \()([-a-z ]{1,30})")
_FEATURES = re.compile(r"(?m)^Features\. (?:It has )?(.{1,5000})")
_BESIDE = re.compile(r"(?i)(?<=[\d)]) (?=initiative [-+]\d|proficiency bonus \+\d)")
_LABELLED = re.compile(
    r"(?im)^(race|species|class(?:es)?(?: (?:and|&) level)?|alignment|background): ?(.*)\n?"
)


def read(text: str) -> Record:
    text = _BESIDE.sub("\n", fields.evenly_spaced(text))
    record, sections = Record(SRD5), Sections(text, _LAYOUT)
    _read_header(record, sections.header)
    fields.read_totals(record, sections["ac"], ac="^#")
    fields.read_hit_points(record, sections["hp"])
    if not record.hit_dice:
        fields.read_hit_dice(record, sections["hit_dice"])
    _read_scores(record, sections)
    has_scores = len(record.scores) == len(ABILITIES)
    _LAYOUT.require(ac="ac" in record.totals, hp=sections["hp"], scores=has_scores)
    fields.read_totals(record, sections["initiative"], initiative="^#")
    _read_saves(record, sections)
    worn = re.sub(r" and |\+(?= )| & ", ", ", american(bracketed(sections["ac"]).lower()))
    record.armor_parts = [ArmorPart(n, None) for n in entries(worn) if not n[0].isdecimal()]
    if fields.read_speed(record, sections["speed"]):
        sections.understood("speed")
    fields.read_skills_section(record, sections)
    fields.read_feats(record, sections["feats"])
    fields.read_state(record, sections)
    read_gear(record, sections["gear"])
    for name, guard in _GUARDS.items():
        read_5e_protections(record, guard, sections[name])
    record.languages = fields.read_words(sections, "languages")
    if challenge := re.match(r"(\d\d?)(/)?", sections["challenge"]):
        record.challenge = 0 if challenge[2] else int(challenge[1])
    _read_prose(record, sections)
    for name in (*_GUARDS, "feats", "gear", "hit_dice"):
        sections.understood(name)
    sections.remarked("ac", record, "ac")
    sections.understood("ac", r"\d+(?: ?\([^\d()]*\))?")
    sections.understood("hp", r"[\d/]+(?: ?\([-+\dd ]*\))?")
    sections.understood("initiative", r"[-+]\d+(?: \(\d+\))?")
    sections.understood("scores", rf"(?:[-+\d(),; ]|{fields.ABILITY}|ability|score|mod|save)*")
    sections.understood("saves", r"(?:\w+ [-+]\d+[,;]? ?){1,6}")
    sections.leave_the_rest(record)
    return record


def _read_header(record: Record, text: str) -> None:
    """A player character's classes are under its name, after its type, or have a label."""
    lineage: list[str] = []
    for label, value in _LABELLED.findall(text):
        if label.lower() in ("race", "species"):
            record.race = value.lower()
        elif label.lower() == "alignment":
            record.alignment = value
        else:
            (record.notes if label.lower() == "background" else lineage).append(value)
    above, after = header.read_kind(record, _LABELLED.sub("", text))
    lines = header.without_prose(record, above)
    if len(lines) > 1 and header.names_a_class(lines[-1]):
        lineage.append(lines.pop())
    header.read_name(record, lines)
    beside, *below = header.without_prose(record, after) or [""]
    for words in [*entries(beside), *below]:
        if header.names_a_class(words):
            lineage.append(words)
        elif words in below and not (record.alignment and words.islower()):
            record.unread.append(words)
        else:
            record.alignment = f"{record.alignment} {words}".strip()
    header.read_lineage(record, "/".join(lineage))


def _read_scores(record: Record, sections: Sections) -> None:
    """The names and the numbers come in the same order, however the table is laid out."""
    text = masked(sections["scores"].lower())
    names = list(dict.fromkeys(name[:3] for name in re.findall(rf"\b{fields.ABILITY}\b", text)))
    numbers = re.findall(r"[-+]?\d{1,3}", text)
    if len(numbers) != 3 * len(names):
        scores = [each for each in numbers if each.isdecimal() and each != "0"]
        record.scores = dict(zip(names, map(int, scores), strict=False))
        return
    if record.classes:  # the editions' monsters are alike, but their classes are not
        record.conventions = SRD52
    for at, name in enumerate(names):  # the 2024 form has a modifier and a save after each
        score, modifier, save = map(int, numbers[3 * at : 3 * at + 3])
        record.scores[name] = score
        if save != modifier or record.classes:
            record.totals[f"save.{name}"] = save


def _read_saves(record: Record, sections: Sections) -> None:
    """A save that is little more than its ability's modifier is listed without proficiency."""
    fields.read_totals(
        record, sections["saves"], **{f"save.{a}": rf"\b{a}\w* #" for a in ABILITIES}
    )
    extras = {
        ability: record.totals[f"save.{ability}"] - ((score or 0) - 10) // 2
        for ability, score in record.scores.items()
        if f"save.{ability}" in record.totals
    }
    least = min(extras.values()) if len(extras) == len(ABILITIES) else 0
    shared = least if least < max(extras.values(), default=0) else 0  # such as a cloak's +1
    record.proficient_saves = tuple(name for name, extra in extras.items() if extra > shared + 1)


def _read_prose(record: Record, sections: Sections) -> None:
    lines = sections.wrapping.lines(sections.whole(*_PROSE))
    text = "\n".join(lines)
    found = list(_ATTACK.finditer(text))[:MOST_ATTACKS]
    # An attack's name is the sentence or the line before it.
    starts = [max(text.rfind(end, 0, each.start()) for end in (". ", "\n")) + 1 for each in found]
    for each, (start, end) in zip(found, pairwise([*starts, len(text)]), strict=True):
        name = re.sub(r"(?i)^actions:? ", "", text[start : each.start()].strip())
        attack = _attack(name, each, text[each.end() : end])
        record.routines.append((attack,))
        sentence = text[start:end].strip().partition("\n")[0]
        if not attack.damage.dice and re.search(r"\dd\d", sentence):
            record.unread.append(f"The damage in: {sentence}")
    record.multiattack = read_multiattack(text, [attack for (attack,) in record.routines])
    others = [each for each in lines if not _ATTACK.search(each)]
    record.powers = list(read_powers(others))[:MOST_ATTACKS]
    for line in lines:
        if re.search(r"(?i)[-+]\d+ to[- ]hit,", line) and not _ATTACK.search(f" {line}"):
            record.unread.append(line)
    if re.search(r"(?i)spellcast|cantrips|spells", text):
        read_spells(record, (each for each in lines if not _FEATURES.match(each)))
    if listed := _FEATURES.search(text):
        record.qualities += f"{listed[1].lower()}, "
    if style := _FIGHTING_STYLE.search(text.lower()):
        record.qualities += f"fighting style ({style[1]})"


def _attack(name: str, found: re.Match[str], printed: str) -> Attack:
    rest = " ".join(printed.lower().split())
    reach = re.search(r"reach:? (\d{1,3})", rest)
    distances = re.search(r"ranged?:? ([1-9]\d{0,3})(?: ?(?:ft\.)?/ ?([1-9]\d{0,3}))?", rest)
    damage = Damage()
    if hit := _HIT.search(rest):
        riders = read_riders(_ALTERNATIVE.sub("", rest[hit.end() :].partition(". ")[0]))
        dice = hit[2] or hit[1] or ""
        damage = Damage(dice, fields.number(hit[3] or "0"), "", riders, hit[4] or "")
    return Attack(
        name.lower()[-LONGEST_ENTRY:] or "attack",
        (fields.number(found[3]),),
        damage,
        ranged=found[1].lower() == "ranged",
        spell=(found[2] or "").lower() == "spell ",
        reach=int(reach[1]) if reach else None,
        range=tuple(sorted(int(d) for d in distances.groups() if d)) if distances else (),
    )
