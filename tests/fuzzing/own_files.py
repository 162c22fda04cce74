"""Fuzzers of character files and libraries."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

from builders import read_sheet
from fuzzing.junk import JUNK, NAMES, NUMBERS, ODD_TEXTS, places_in, some, well_formed
from fuzzing.playing import clear_errors, play
from gambeson_app.catalogs import catalog_for
from gambeson_resources import EXAMPLES
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.catalog import Catalog
from gambeson_rules.catalog.filling import filled_in
from gambeson_rules.catalog.library import creation_at, decode_library, encode_library, merged
from gambeson_rules.catalog.search import Found
from gambeson_rules.character.character import Character, HitPoints
from gambeson_rules.character.classes import ClassLevels, Subclass
from gambeson_rules.character.editing import applied
from gambeson_rules.character.effects import Effect
from gambeson_rules.character.features import Feature
from gambeson_rules.character.file_format import encode
from gambeson_rules.character.items import KINDS
from gambeson_rules.character.prepared import Prepared
from gambeson_rules.games import GAMES, compute, game_named
from gambeson_rules.reports.cards import library_card

_SHAPES = {
    "items": KINDS["weapon"],
    "features": Feature,
    "effects": Effect,
    "classes": ClassLevels,
    "subclasses": Subclass,
    "prepared": Prepared,
    "hit_points": HitPoints,
}


@cache
def _samples():
    released = sorted(Path(__file__).parents[1].glob("rules/character/released/*-2.gambeson"))
    return [path.read_text("utf-8") for path in (*sorted(EXAMPLES.iterdir()), *released)]


@cache
def _seen():
    """By field, the values that the examples and the catalogs give it."""
    sections = ("classes", "spells", "feats", "conditions", "creatures", "weapons")
    records = [
        [each.record for each in catalog_for(game).listings(name)]
        for game in GAMES
        for name in sections
    ]
    by_hand = {
        "subclasses": [{"name": "Way", "replaces": "Evasion", "features": [{"level": 2}]}],
        "spell_lists": [{"name": "Day", "spells": [{"spell": "Shield", "slots": "ac"}]}],
        "companions": [{"name": "Rex", "classes": [{"name": "Animal", "level": 2}]}, {}],
        "levels": [{"of": "Wizard", "favored": "hp"}, {}],
        "advances": "Wizard, Druid",
    }
    seen = {}
    for holder, step, _ in places_in([*map(json.loads, _samples()), *records, by_hand]):
        if isinstance(step, str) and len(values := seen.setdefault(step, {})) < 300:
            values[json.dumps(holder[step])] = None
    return {field: list(values) for field, values in seen.items()}


def _value(chance, field, words):
    makers = {
        lambda: json.loads(chance.choice(_seen().get(field, ["1", "true"]))): 8,
        lambda: chance.choice(NUMBERS): 4,
        lambda: chance.choice(words): 3,
        lambda: well_formed(chance, NAMES): 2,
        lambda: {chance.choice(words): chance.choice(NUMBERS)}: 1,
        lambda: chance.choice(ODD_TEXTS): 2,
        lambda: deepcopy(chance.choice(JUNK)): 1,
    }
    return chance.choices(list(makers), makers.values())[0]()


def _mutate(chance, root, words):
    """One change: to a value, to a field that was left out, or to a list."""
    places = list(places_in(root))
    noun = chance.choice(sorted({noun for *_, noun in places}))  # so that rare lists get a turn
    holder, step, _ = chance.choice([place for place in places if place[2] == noun])
    if (luck := chance.random()) < 0.1:
        del holder[step]
    elif isinstance(holder, list) and luck < 0.7:
        holder.insert(chance.randrange(len(holder)), deepcopy(holder[step]))
    else:
        if isinstance(holder, dict) and luck < 0.7:
            model = Character if noun in ("", "companions") else _SHAPES.get(noun)
            model = KINDS.get(str(holder.get("kind")), model)
            step = chance.choice(list(model.model_fields) if model else words)
        holder[step] = _value(chance, step, words)


def _mutated(chance, root, words, read):
    """Several changes, of which those that are refused are taken back."""
    words = [*words, *(holder[step] for holder, step, _ in places_in(root) if step == "name")]
    for _ in range(chance.randint(1, 12)):
        _mutate(chance, trial := deepcopy(root), words)
        with clear_errors():
            read(json.dumps(trial).encode())
            root = trial
    return read(json.dumps(root).encode())


def characters(chance):
    root = json.loads(chance.choice(_samples()))
    sheet = read_sheet(json.dumps(root).encode())
    words = [*sheet.stats, *game_named(root["game"]).names.targets]
    play(chance, _mutated(chance, root, words, read_sheet))


def libraries(chance):
    sheet = read_sheet(chance.choice(_samples()).encode())
    character, game = sheet.character, game_named(sheet.character.game)
    paths = [path for path, entry in character.entries() if entry.name and "variants" not in path]
    paths = some(chance, paths, 2) + [("classes", 0)] * bool(character.classes)
    kept = [creation_at(character, path, game.key) for path in paths]
    root = json.loads(encode_library(kept))
    for stored in root["entries"]:  # so that their fields are mutated as what they are
        extra = chance.choice(("spell_levels", "attacks", "for_class", *Feature.model_fields))
        trial = {"entry": stored["entry"] | {extra: _value(chance, extra, list(sheet.stats))}}
        with clear_errors():
            decode_library(json.dumps(root | {"entries": [stored | trial]}).encode())
            stored |= trial
    creations = _mutated(chance, root, list(sheet.stats), decode_library)
    assert decode_library(encode_library(both := merged(kept, creations))) == both
    catalog = Catalog(own=lambda: [each.listing for each in creations])
    for each in creations:
        after = None
        with clear_errors():
            library_card(game, each.listing)
            change = adding(Found(each.listing, each.listing.name, {}), character, "new")
            after = compute(filled_in(applied(character, change), catalog, character))
        if after:
            play(chance, read_sheet(encode(after.character)))
