"""What a race, age and templates do to a character whose file holds only their names."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.character import Race
from gambeson_rules.character.features import Feature
from gambeson_rules.character.values import ABILITIES, SIZES
from gambeson_rules.d20.sizes import resized
from gambeson_rules.dice.algebra import bounds
from gambeson_rules.dice.parser import parse
from gambeson_rules.engine.tally import Tally, line
from gambeson_rules.importers.building.draft import Draft, feature
from gambeson_rules.importers.building.from_parts.d20.monsters import Monster, animal, listed
from gambeson_rules.importers.building.from_parts.entries import names_of
from gambeson_rules.importers.conventions import adds
from gambeson_rules.importers.spelling import singular
from gambeson_rules.importers.stated import Fields, Kind, Thing
from gambeson_rules.importers.stated_d20 import StatedD20
from gambeson_rules.text import capitalized

_BODY = ("str", "dex", "con")
_ANIMAL_INT = 2
_AGES = {
    "dwarf": (125, 188, 250),
    "elf": (175, 263, 350),
    "gnome": (100, 150, 200),
    "half-elf": (62, 93, 125),
    "half-orc": (30, 45, 60),
    "halfling": (50, 75, 100),
    "human": (35, 53, 70),
}
"""When each becomes middle-aged, old and venerable."""
_MEDIUM_DICE = {"bite": "1d6", "gore": "1d6", "tail slap": "1d6"}
_USUAL_DICE = "1d4"
_UNKNOWN_RACE = (
    "The file has only the name of the race {}, and the catalog lacks it. "
    "Add its changes to the scores, its size and its natural armor yourself."
)
_ONLY_ITS_BODY = (
    "Of the race {}, Gambeson knows the scores, size, speed, natural armor and attacks. "
    "Add any other bonuses and powers yourself."
)
_USUAL_ATTACKS = "The file has no dice for {}, so it has the usual ones for its size."
_AGED = "Its age of {} is counted in its scores."


def kind_of(draft: Draft, stated: StatedD20) -> Monster | None:
    """The race's figures, if the catalog has no race of just that name."""
    races = [each for each in stated.things if each.kind is Kind.RACE]
    if not (races and stated.scores_precede_race) or draft.catalog.find(races[0].name, "races"):
        return None
    names = names_of(races[0])
    rows = (listed(draft.catalog, name, Section.MONSTERS) for name in names)
    animals = (animal(draft.catalog, name) for name in names)
    if kind := next(filter(None, chain(rows, animals)), None):
        classes = (each for each in stated.things if each.kind is Kind.CLASS)
        kind = kind.grown_to(sum(each.level for each in classes if each.name.lower() == kind.type))
        races[0].rules |= {"size": kind.size, "speed": kind.speed}
        if kind.natural_armor:
            hide = {"effects": adds("ac", kind.natural_armor, "natural")}
            races[0].parts.append(Thing(Kind.FEATURE, "Natural armor", rules=hide))
        draft.record.type = kind.type
    return kind


def add_body(draft: Draft, stated: StatedD20, kind: Monster | None) -> None:
    """Scores stay typed, with the race in them. A template is a feature that can be removed."""
    race: Race | None = draft.fields.get("ancestry")
    if kind:
        _change_scores(draft, kind.changes)
        draft.guesses.append(_ONLY_ITS_BODY.format(kind.name.lower()))
    elif race and race.source:
        _change_scores(draft, _racial_changes(draft, race))
    elif race:
        draft.guesses.append(_UNKNOWN_RACE.format(race.name))
    for step, age in enumerate(_AGES.get(race.name.lower() if race else "", ()), 1):
        if stated.age >= age:
            _change_scores(draft, {name: -step if name in _BODY else 1 for name in ABILITIES})
            draft.guesses += [_AGED.format(stated.age)] * (step == 1)
    names = dict.fromkeys(re.split(r" \(| ~ ", each)[0] for each in stated.templates)
    templates = list(filter(None, (listed(draft.catalog, e, Section.TEMPLATES) for e in names)))
    draft.features += (_template(draft, each) for each in templates)
    stated.things += _attacks(draft, stated, [*templates, *filter(None, [kind])])


def _racial_changes(draft: Draft, race: Race) -> dict[str, int | None]:
    return {
        effect.target: effect.value
        for each in race.features
        if not (each.active or each.is_switched)
        for effect in each.effects
        if effect.target in ABILITIES and isinstance(effect.value, int)
    }


def _change_scores(draft: Draft, changes: Mapping[str, int | None]) -> None:
    scores = draft.fields["abilities"]
    for name, change in changes.items():
        if change is None:
            draft.fields["absent"][name] = True
        elif name in scores:
            scores[name] = max(1, scores[name] + change)


def _template(draft: Draft, template: Monster) -> Feature:
    _change_scores(draft, {name: None for name, n in template.changes.items() if n is None})
    draft.record.type = template.type or draft.record.type
    if template.hit_die:
        draft.classes[:] = [each.updated(hit_dice=template.hit_die) for each in draft.classes]
    is_spared = template.spares_animals and draft.fields["abilities"].get("int", 0) <= _ANIMAL_INT
    changes = {**template.changes, "int": 0} if is_spared else template.changes
    effects = [adds(name, change)[0] for name, change in changes.items() if change]
    hide = {"target": "ac", "type": "natural", "value": template.natural_armor}
    hide["stacks"] = template.adds_armor
    notes = "The template's changes to scores and natural armor. Its powers are not in the file."
    return feature(template.name, *effects, hide, notes=notes)


def _attacks(draft: Draft, stated: StatedD20, givers: list[Monster]) -> Iterator[Thing]:
    """Where a race and a template give the same attack, the better dice count."""
    size = next((each.size for each in givers if each.size), "medium")
    for printed, is_secondary in stated.natural_attacks.items():
        name = singular(printed)
        usual = (2 if name in ("claw", "wing", "hoof") else 1, "", "medium")
        known = [(*e.attacks[name], e.size or "medium") for e in givers if name in e.attacks]
        count, dice, sized_for = max(known, key=lambda e: _most(e[1], e[2], size), default=usual)
        if not dice:
            dice = _MEDIUM_DICE.get(name, _USUAL_DICE)
            draft.guesses.append(_USUAL_ATTACKS.format(f"its {printed}"))
        rules: Fields = {"kind": "weapon", "style": "natural", "tags": [name, "natural"]}
        rules |= {"damage": dice, "aim": {"secondary": is_secondary}, "grip": {"count": count}}
        rules |= {"hit": {"sized_for": sized_for}}
        yield Thing(Kind.ITEM, capitalized(name), rules=rules, is_own=True)


def _most(dice: str, sized_for: str, size: str) -> int:
    """The highest roll of dice that are listed for one size, at another."""
    steps = SIZES.index(size) - SIZES.index(sized_for)
    return bounds(Tally(resized(line("", parse(dice or "0")), steps)).expression)[1]
