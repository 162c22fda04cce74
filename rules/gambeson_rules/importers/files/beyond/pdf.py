"""D&D Beyond's PDF export to a record. It has names and totals. The player's name is not read."""

import re
from collections.abc import Iterator

from gambeson_rules.character.items import COINS
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.errors import RulesError
from gambeson_rules.fifth.advancement import BACKGROUND_SKILLS
from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.conventions.srd5 import SRD5, SRD52
from gambeson_rules.importers.files.beyond import codes, printed_tables
from gambeson_rules.importers.files.beyond.printed import Printed, sections_of
from gambeson_rules.importers.files.beyond.printed_features import (
    features_in,
    is_of_2024,
    with_subclass,
)
from gambeson_rules.importers.files.pdf_forms import boxes_of
from gambeson_rules.importers.files.values import LOOKS
from gambeson_rules.importers.record import Guard, Protection, Record
from gambeson_rules.importers.stated import Fields, Kind, Stated, Thing, inspiration

_NOT_AN_EXPORT = (
    "this PDF has no class and scores in the boxes of a D&D Beyond sheet. Use the file that "
    '"Export to PDF" gives, and not a printed or scanned copy'
)
_MOST_CLASSES, _MOST_TEXT = 20, 400_000
_RANKS = {"P": 1, "•": 1, "E": 2}
_GUARDS = {"res": Guard.RESISTANCE, "imm": Guard.IMMUNITY, "vul": Guard.VULNERABILITY}
_BORROWS_SPELLS = ("Fighter", "Rogue")
"""These cast only by a subclass, with a third of their levels."""
_STORY = {
    "additionalsenses": "Senses",
    "savemodifiers": "Saves",
    "personalitytraits": "Personality",
    "ideals": "Ideals",
    "bonds": "Bonds",
    "flaws": "Flaws",
    "appearance": "Appearance",
    "backstory": "Backstory",
    "alliesorganizations": "Allies",
    "additionalnotes1": "Notes",
    "additionalnotes2": "More notes",
}


def read(data: bytes) -> list[Record]:
    printed = Printed(boxes_of(data))
    levels = re.findall(r"([^\d/]{1,100}?) (\d\d?)\b", printed.text("classlevel")[:500])
    scores = dict(_scores(printed))
    if not (0 < len(levels) <= _MOST_CLASSES and scores):
        raise RulesError(_NOT_AN_EXPORT)
    classes = [Thing(Kind.CLASS, name.strip() or "Class", level=int(n)) for name, n in levels]
    sections = dict(sections_of(printed.flowing("featurestraits")[:_MOST_TEXT]))
    is_new = any(is_of_2024(_section(sections, each)[:300]) for each in classes)
    training = dict(sections_of(printed.text("proficiencieslang")))
    stated = Stated(list(_things(printed, classes, sections, is_new)), scores_are_totals=True)
    stated.ranks = {stat: rank for stat, box in _skills() if (rank := _rank(printed, box))}
    stated.trained = [
        codes.training_tag(name)
        for part in ("ARMOR", "WEAPONS")
        for name in _listed(re.sub(r"Crossbow, ", "Crossbow ", training.get(part, "")))
    ]
    stated.fields = {
        "options": {"ignore_load": True},  # the printed speed does
        "experience": max(0, printed.number("experiencepoints") or 0),
        "hit_points": {"temporary": max(0, printed.number("temphp") or 0)},
    }
    if (left := printed.number("currenthp")) is not None:
        stated.left["max_hp"] = left
    size, speed = printed.text("size").lower(), printed.number("speed")
    record = Record(
        SRD52 if is_new else SRD5,
        program=codes.PROGRAM,
        name=" ".join(printed.text("charactername")[:200].split()),
        stated=stated,
        size=size if size in codes.SIZES.values() else None,
        alignment=printed.text("alignment")[:100],
        languages=", ".join(_listed(training.get("LANGUAGES", ""))),
        scores=dict(scores),
        speed=None if speed is None else abs(speed),
        slowed=True,
        proficient_saves=tuple(name for name in ABILITIES if printed.text(f"{name}prof")),
        totals={stat: n for stat, box in _totals() if (n := printed.number(box)) is not None},
        protections=list(_protections(printed.text("defenses"))),
        coins={coin: held for coin in COINS if (held := printed.number(coin) or 0) > 0},
        notes=list(_story(printed, training.get("TOOLS", ""))),
    )
    return [record]


def _scores(printed: Printed) -> Iterator[tuple[str, int]]:
    """A score and its modifier can be in either box. Only the modifier has a sign."""
    for name in ABILITIES:
        texts = (printed.text(box) for box in (name, f"{name}mod"))
        if plain := [int(text) for text in texts if text.isdecimal() and len(text) < 3]:
            yield name, max(plain)


def _skills() -> Iterator[tuple[str, str]]:
    return ((stat, name.replace("-", "")) for name, stat in codes.SKILL_STATS.items())


def _rank(printed: Printed, box: str) -> int:
    return _RANKS.get(printed.text(f"{box}prof").upper(), 0)


def _totals() -> Iterator[tuple[str, str]]:
    yield from (("ac", "ac"), ("initiative", "init"), ("max_hp", "maxhp"))
    yield from ((f"save.{code}", f"st{name}") for name, code in codes.ABILITY_NAMES.items())
    yield from ((stat, box.removesuffix("handling")) for stat, box in _skills())


def _section(sections: dict[str, str], levels: Thing) -> str:
    return sections.get(f"{levels.name.upper()} FEATURES", "")


def _things(
    printed: Printed, classes: list[Thing], sections: dict[str, str], is_new: bool
) -> Iterator[Thing]:
    own = {f"{each.name.upper()} FEATURES" for each in classes}
    traits = next((name for name in sections if name.endswith(" TRAITS")), "")
    if race := " ".join(printed.text("race")[:200].split()):
        text = sections.get(traits, "")
        parts = list(features_in(text, Kind.FEATURE, is_new))
        yield Thing(Kind.RACE, race, parts=parts, is_own=bool(text) and is_of_2024(text) != is_new)
        own.add(traits)
    for each in classes:
        features = features_in(_section(sections, each), Kind.FEATURE, is_new)
        each.parts = list(with_subclass(list(features)))
        _add_table(printed, each, classes)
    spells = printed_tables.spells_of(printed, classes)
    yield from classes
    if background := " ".join(printed.text("background")[:200].split()):
        has_increases = f"{background} Ability Score" in "".join(sections.values())
        skills = {"effects": adds("skill_points", BACKGROUND_SKILLS)}  # it does not say which
        yield Thing(Kind.BACKGROUND, background, rules=skills, is_own=has_increases != is_new)
    for name, text in sections.items():
        if name not in own:
            yield from features_in(text, Kind.FEAT if name == "FEATS" else Kind.FEATURE, is_new)
    in_a_class = {id(part) for each in classes for part in each.parts}
    yield from (each for each in spells if id(each) not in in_a_class)
    yield from printed_tables.items_of(printed, spells)
    if printed.text("inspiration"):
        yield inspiration()


def _add_table(printed: Printed, levels: Thing, classes: list[Thing]) -> None:
    """Its hit die and its casting, for a class or a subclass that the catalog lacks."""
    dice = re.findall(r"(\d\d?)(d\d\d?)", printed.text("total"))
    fitting = (die for count, die in dice if int(count) == levels.level)
    levels.rules = {"hit_dice": next(fitting, dice[0][1] if len(dice) == 1 else "d8")}
    if levels is classes[0]:
        levels.rules["saves"] = [name for name in ABILITIES if printed.text(f"{name}prof")][:2]
    names, abilities = (printed.text(f"spellcasting{b}0").split("/") for b in ("class", "ability"))
    pairs = zip(names, abilities, strict=False)
    prime = next((a.strip().lower() for name, a in pairs if name.strip() == levels.name), "")
    if prime not in ABILITIES:
        return
    features = {part.name for part in levels.parts}
    casting: Fields = {"prime": prime, "caster": "pact" if "Pact Magic" in features else "half_up"}
    levels.rules |= casting
    for part in levels.parts:
        if part.kind is Kind.SUBCLASS and levels.name in _BORROWS_SPELLS:
            part.rules = {"changes": casting | {"caster": "third"}}


def _listed(text: str) -> list[str]:
    return [name for each in re.split(r"[,\n]", text) if (name := each.strip()[:100])][:100]


def _protections(text: str) -> Iterator[Protection]:
    """From lines such as "Resistances - Fire, Poison"."""
    for kind, names in re.findall(r"(?m)^(\w{3})\w* - (.*)", text.lower()):
        if kind in _GUARDS:
            yield from (Protection(_GUARDS[kind], name) for name in _listed(names))


def _story(printed: Printed, tools: str) -> Iterator[str]:
    if names := _listed(tools):
        yield f"Also proficient with: {', '.join(names)}"
    yield "; ".join(f"{n.capitalize()}: {printed.text(n)}" for n in LOOKS if printed.text(n))
    for box, label in _STORY.items():
        if text := printed.text(box):
            yield f"{label}: {text}"
