"""Fuzzers of the files that other programs save."""

import re
from copy import deepcopy

import beyond_files
import foundry_actors
import moving_files
from builders import read_sheet
from fuzzing.junk import JUNK, NUMBERS, ODD_TEXTS, places_in, some, well_formed
from fuzzing.playing import clear_errors, play
from gambeson_rules.character.file_format import encode

_ODD_NAMES = ("(", "()", "a (", " ~ ", "+9 ", "0d0", "999d99+1", "x0", "Giant", "Troll", "9" * 400)


def foundry(chance):
    """An actor with a few values changed, to others of the format's own or to junk."""
    root = deepcopy(chance.choice((foundry_actors.NEW, foundry_actors.OLD)))
    own = [holder[step] for holder, step, _ in places_in([foundry_actors.NEW, foundry_actors.OLD])]
    for _ in range(chance.randint(1, 12)):
        holder, step, _ = chance.choice(list(places_in(root)))
        formulas = [well_formed(chance, ("@prof", "@mod", "@scale.gloam.gloom", "@item.level"))]
        pool = chance.choice((own, own, NUMBERS, ODD_TEXTS, JUNK, formulas))
        holder[step] = deepcopy(chance.choice(pool))
    _play_if_read(chance, foundry_actors, root)


def _changed_by_chance(chance, samples):
    """One of the samples with a few values changed, to others of theirs or to junk."""
    root = deepcopy(chance.choice(samples))
    own = [holder[step] for holder, step, _ in places_in(samples)]
    for _ in range(chance.randint(1, 12)):
        holder, step, _ = chance.choice(list(places_in(root)))
        holder[step] = deepcopy(chance.choice(chance.choice((own, own, NUMBERS, ODD_TEXTS, JUNK))))
    return root


def _play_if_read(chance, program, data):
    character = None
    with clear_errors():
        character = program.brought_in(data).character
    if character:
        play(chance, read_sheet(encode(character)))


def beyond_json(chance):
    _play_if_read(chance, beyond_files, _changed_by_chance(chance, beyond_files.CHARACTERS))


def beyond_pdf(chance):
    """Wrong words in its boxes, and sometimes wrong bytes."""
    pages = deepcopy(beyond_files.PAGES)
    words = [word for page in pages for text in page.values() for word in (text, *text.split())]
    for page in chance.choices(pages, k=chance.randint(1, 10)):
        other = str(chance.choice(chance.choice((words, NUMBERS, ODD_TEXTS[:-4]))))
        text = page[name := chance.choice(list(page))]
        page[name] = text.replace(chance.choice([text, *text.split()]), other)
    data = bytearray(beyond_files.pdf_of(pages))
    for _ in range(chance.choice((0, 0, 1, 20))):
        data[chance.randrange(len(data))] = chance.randrange(256)
    _play_if_read(chance, beyond_files, bytes(data))


def _mangled(chance, text, splitter):
    """Some values are changed, to others of its own or to junk, and some pieces are moved."""
    pieces = re.split(splitter, text)
    values = pieces[1::2]
    for _ in range(chance.randint(1, 12)):
        at = chance.randrange(1, len(pieces), 2)
        pool = chance.choice((values, values, NUMBERS, ODD_TEXTS[:-4], _ODD_NAMES))
        pieces[at] = str(chance.choice(pool))
    if chance.random() < 0.1:
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.randrange(9)] = some(chance, pieces, 3)
    return "".join(pieces).encode(errors="replace")


def herolab(chance):
    hero = chance.choice((moving_files.BRANNA, moving_files.ODO))
    members = moving_files.portfolio_members(hero, picks=moving_files.BRANNAS_PICKS)
    name = chance.choice([*["statblocks_xml/1.xml"] * 6, "herolab/lead1.xml", "index.xml"])
    members[name] = _mangled(chance, members[name], r'(?<==")([^"]*)')
    data = bytearray(moving_files.zipped(members))
    if chance.random() < 0.2:
        data[chance.randrange(len(data))] = chance.randrange(256)
    is_export = name.startswith("statblocks") and chance.random() < 0.5
    _play_if_read(chance, moving_files, members[name] if is_export else bytes(data))


def pcgen(chance):
    text = moving_files.ILSE.replace("Pathfinder_RPG", chance.choice(("Pathfinder", "35e")))
    _play_if_read(chance, moving_files, _mangled(chance, text, r"(?<=[:=])([^|\r\n\[\]$:]*)"))
