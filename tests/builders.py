"""Short ways to write characters in tests."""

import json
from itertools import count

from gambeson_app.catalogs import catalog_for
from gambeson_rules import games
from gambeson_rules.building.choices import Building
from gambeson_rules.catalog.filling import filled_in
from gambeson_rules.catalog.search import find_item
from gambeson_rules.catalog.sections import FEATURE_SECTIONS
from gambeson_rules.character.editing import applied, edited, validated
from gambeson_rules.character.items import KINDS
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.game.consequences import settled
from gambeson_rules.game.planning import defend, roll_plan
from gambeson_rules.games import game_named
from gambeson_rules.magic.casting import Way, cast
from gambeson_rules.rolls.request import Incoming, RollRequest
from gambeson_rules.rolls.resolve import resolve
from gambeson_rules.upkeep.timing import running, started

_IDS = map(str, count())


def read_sheet(data):
    return games.read_sheet(data, catalog_for)


def content(game, *entries, levels=(), **fields):
    """A file's JSON. `levels` maps class names to a level, or to all of the class's fields."""
    scores = {name: fields.pop(name) for name in ABILITIES if name in fields}
    classes = [
        {"name": name} | (level if isinstance(level, dict) else {"level": level})
        for name, level in dict(levels).items()
    ]
    items = [entry for entry in entries if "kind" in entry]
    features = [entry for entry in entries if "kind" not in entry]
    core = {"format": 1, "game": game, "abilities": scores, "classes": classes}
    return core | {"items": items, "features": features} | fields


def sheet_of(game, *entries, **fields):
    return read_sheet(json.dumps(content(game, *entries, **fields)).encode())


def after(sheet, change):
    game, catalog = sheet.hero.book, catalog_for(sheet.character.game)
    changed = filled_in(applied(sheet.character, change), catalog, sheet.character)
    return settled(game, games.compute(changed), catalog)[0]


def building(sheet, *faces):
    game = sheet.hero.book
    return Building(game, sheet, catalog_for(game.key), _IDS.__next__, TypedFaces(faces))


def chose(sheet, **choices):
    """Each keyword is a feature of the first class."""
    character = sheet.character
    names = [each.name.lower().replace(" ", "_") for each in character.classes[0].features]
    for name, choice in choices.items():
        path = ("classes", 0, "features", names.index(name), "choice")
        character = edited(character, path, choice)
    return games.compute(filled_in(character, catalog_for(character.game), sheet.character))


def item(kind, name, **fields):
    return {"kind": kind, "name": name} | fields


def buff(name, target, value, type="untyped", *, active=True, **more):
    effect = {"target": target, "value": value, "type": type} | more
    return {"name": name, "active": active, "effects": [effect]}


def values(sheet, *names):
    return tuple(sheet.stats[name].value for name in names)


def line_of(tally, source):
    (found,) = (line for line in tally.lines() if line.source == source)
    return found


def arms(sheet, name):
    """A weapon's bonuses and damage."""
    strike = sheet.strike(name)
    return strike.bonuses, str(strike.damage_roll)


def plan_of(sheet, name, **request):
    """`name` is a stat's or a weapon's."""
    subject = name if name in sheet.rollable else sheet.strike(name).name
    return roll_plan(game_named(sheet.character.game), sheet, subject, RollRequest(**request))


def rolled(sheet, name, *faces, **request):
    dice = TypedFaces(faces)
    result = resolve(plan_of(sheet, name, **request), dice)
    dice.finish()
    return result


def thrown(sheet, name, *faces, **request):
    """The only throw: whether it succeeded, its total and its damage."""
    (throw,) = rolled(sheet, name, *faces, **request).throws
    return throw.outcome.success, throw.total, throw.damage


def attacked(sheet, total, natural=None):
    verdicts = defend(
        game_named(sheet.character.game), sheet, Incoming(total=total, natural=natural)
    )
    return {verdict.label: verdict.hit for verdict in verdicts}


def picked(catalog, name, **fields):
    """A catalog entry as a file holds it; a feature is switched on."""
    if listing := catalog.find(name, *FEATURE_SECTIONS):
        return listing.entry.model_dump() | {"active": True} | fields
    record = find_item(name, catalog).record()
    return validated(KINDS[record["kind"]], record).model_dump() | fields


def switched_on(sheet, name):
    path, feature = next(each for each in sheet.character.entries() if each[1].name == name)
    return after(sheet, started(sheet, path, feature))


def cast_with(sheet, path, spell, slots, on_self=True):
    return cast(sheet, path, spell, Way("", slots or ""), on_self)


def running_for(sheet):
    return {
        each.name: each.running.rounds_left
        for _, each in running(sheet)
        if each.running.rounds_left
    }


def stalker(alignment, kind, defenses):
    """A plain Pathfinder stat block, to use as a target."""
    return f"""Ash Stalker CR 5
{alignment} Medium {kind}
Init +0
DEFENSE
AC 10, touch 10, flat-footed 10
hp 33 (6d10)
Fort +2, Ref +5, Will +5
{defenses}
STATISTICS
Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
Base Atk +6; CMB +6; CMD 16
"""
