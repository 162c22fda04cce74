import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import buff, content, item, read_sheet, values
from gambeson_resources import EXAMPLES
from gambeson_rules.character import file_format
from gambeson_rules.character.character import FORMAT
from gambeson_rules.character.editing import edited
from gambeson_rules.character.file_format import check_that_it_opens, decode, encode
from gambeson_rules.errors import RulesError
from gambeson_rules.games import GAMES

BOW = item("weapon", "Bow", style="ranged", damage="1d8", range=[50, 100, 150])
GOOD = content(
    "upheaval",
    item("armor", "Jack", bonus=3),
    BOW,
    buff("Dance", "ac", 1, "dodge"),
    dex=14,
    name="Åsa 龍",
)


def data(changes=(), encoding="utf-8"):
    return json.dumps(GOOD | dict(changes), indent=2, ensure_ascii=False).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_notepads_encodings_read_the_same(encoding):
    assert decode(data(encoding=encoding)) == decode(data())


def test_names_and_numbers_read_as_people_type_them():
    typed = {
        "FORMAT": "1",
        "Game": " UPHEAVAL",
        "Size": "Medium ",
        "Abilities": {"Dexterity": "14"},
        "Items": [
            {"Kind": "Armor", "Bonus": "+3", "Max Dex": 2.0},
            {"KIND": "WEAPON", "Style": "Ranged", "two-handed": "yes", "range": "50/100/150 ft"},
        ],
        "Features": [{"Effects": [{"Target": "Flat-Footed AC", "Type": "Dodge", "Value": "− 1"}]}],
        "Options": {"Natural 20 Damage": "DICE"},
    }
    sheet = read_sheet(json.dumps(typed).encode())
    assert values(sheet, "ac", "flat_footed_ac") == (15, 12)
    assert sheet.character.items[1].range == (50, 100, 150)
    assert sheet.hero.option("natural_20_damage") == "dice"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": FORMAT + 1}, "newer version"),
        ({"format": FORMAT + 1, "hologram": True}, "newer version"),
        ({"format": 0}, "format: cannot be less than 1"),
        ({"game": "upheavl"}, 'unknown game "upheavl"; the nearest is "upheaval"'),
        ({"size": "smal"}, 'nearest is "small"'),
        ({"nmae": "x"}, 'unknown field "nmae"; the nearest is "name"'),
        ({"abilities": {"dexx": 3}}, 'nearest is "dex"'),
        ({"abilities": {"dex": 3, "DEX": 4}}, '"dex" is given twice'),
        ({"abilities": {"dex": True}}, "abilities, dex: needs a whole number"),
        ({"abilities": {"dex": 10**13}}, r"10\^12"),
        ({"options": {"natural_20": 1}}, 'nearest is "natural_20_damage"'),
        ({"options": {"natural_20_damage": "die"}}, 'nearest is "dice"'),
        ({"items": [{"name": "Hat"}]}, 'item 1 "Hat": needs a kind'),
        ({"items": [item("armour", "Hat")]}, 'nearest is "armor"'),
        ({"items": [7]}, "item 1: needs names and values"),
        ({"items": [BOW | {"style": "range"}]}, 'item 1 "Bow", style: .* nearest is "ranged"'),
        ({"items": [BOW | {"damage": "d"}]}, 'item 1 "Bow", damage'),
        ({"items": [BOW | {"range": [60]}]}, "needs 3 distances"),
        ({"items": [BOW | {"range": [9, 5, 1]}]}, "nearest first"),
        ({"items": [BOW | {"critical": "often"}]}, "19-20/x2"),
        ({"features": [buff("F", "atack", 1)]}, 'feature 1 "F", effect 1, target: .* "attack"'),
        ({"features": [buff("F", "ac", 1, "luck")]}, 'unknown type "luck"'),
        ({"features": [{"effects": [{"target": "ac"}]}]}, "value: is missing"),
        ({"classes": [{"name": "Bard", "hit_dice": "lute"}]}, 'class 1 "Bard", hit_dice'),
        ({"features": [{}] * 5001}, "5,000 entries"),
        ({"items": [BOW] * 501}, "500 weapons"),
        ({"features": [{"effects": [{"target": "ac", "value": 1}] * 5000}] * 5}, "20,000 effects"),
        ({"notes": "n" * 21 * 2**20}, "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_content_is_refused_with_its_place_and_cause(changes, cause):
    with pytest.raises(RulesError, match=cause):
        read_sheet(data(changes))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b" \n", "empty"),
        (b'{\n"format": 1,\n"game" "upheaval"}', "line 3"),
        (b"[1]", "not a character"),
        (b'{"format": 1}', "game: is missing"),
        (b'{"format": 1, "game": "upheaval", "items": [], "items": []}', "given twice"),
        (b'{"format": 1,\n"game": "upheaval", "name": "\xc5sa"}', "line 2 is not UTF-8"),
        (b'{"format": 1, "game": "upheaval", "name": "\\ud83d"}', "name"),
        (b'{"format": 1, "game": "upheaval", "speed": ' + b"9" * 5000 + b"}", "limit"),
        (b'{"format": 1, "game": "upheaval",\n}', "line .*remove the comma"),
        ("{“format”: 1}".encode(), "line 1, column 2: use straight double quotes"),
        (b'{"format": 1, // mine\n}', "no comments"),
        (b"```json\n{}\n```", "remove the lines with ```"),
        ("{\n\xa0\xa0}".encode(), "no-break spaces"),
        (b'{"format": 1, "game": "pf1", "features": [{"uses": "\\ud83d"}]}', "not a character"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_bytes_are_refused_with_their_cause(raw, cause):
    with pytest.raises(RulesError, match=cause):
        read_sheet(raw)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_is_inside_a_text_does_not_count_as_entries(encoding):
    notes = '\\"{,' * 100_001 + "," * 10**6
    assert decode(data({"name": "\\", "notes": notes}, encoding)).notes == notes


def test_a_file_that_could_not_be_opened_is_not_saved():
    levels = edited(decode(data()), ("classes",), [{"features": [{}] * 5000}]).classes
    with pytest.raises(RulesError, match="100,000 entries"):
        encode(edited(decode(data()), ("classes",), levels * 20))


def test_a_file_is_written_as_pydantic_would_write_it_in_one_piece():
    notes = 'Two lines\n  "items": ['
    tricky = decode(json.dumps(GOOD | {"notes": notes, "companions": [GOOD]}).encode())
    for character in (
        tricky,
        edited(tricky, ("items", 1, "name"), notes),
        tricky.updated(items=()),
    ):
        whole = character.model_dump_json(exclude_defaults=True, indent=2)
        assert encode(character).decode() == whole + "\n"


def test_an_entry_that_is_not_in_the_last_file_is_read_back():
    character = decode(json.dumps(GOOD).encode())
    jack, bow = character.items
    spoiled = character.updated(items=(jack, bow.updated(quantity=-1)))
    with pytest.raises(RulesError, match='item 2 "Bow", quantity: cannot be less than 0'):
        check_that_it_opens(spoiled, encode(character))


def test_an_accent_matches_however_it_is_stored():
    sheet = read_sheet(data({"items": [BOW | {"name": "E\u0301pe\u0301e"}]}))
    assert sheet.strike("épée") is sheet.strikes[0]


def test_a_number_said_in_words_is_saved_as_it_is_held():
    character = decode(data({"features": [{"duration": "21, rounded down"}]}))
    assert character.features[0].timing.duration == 21


@pytest.mark.parametrize("game", GAMES)
def test_each_example_opens_with_no_warning_and_saves_whole(game):
    sheet = read_sheet((EXAMPLES / f"{game}.gambeson").read_bytes())
    assert (sheet.warnings, sheet.questions, sheet.news) == ((), (), [])
    assert decode(encode(sheet.character)) == sheet.character


def test_an_edit_is_validated_and_shares_what_it_did_not_touch():
    before = decode(data())
    after = edited(before, ("items", 0, "bonus"), " +5")
    assert (before.items[0].bonus, after.items[0].bonus) == (3, 5)
    assert after.items[1] is before.items[1]
    assert after.features[0] is before.features[0]
    with pytest.raises(RulesError) as refusal:
        edited(before, ("items", 0, "bonus"), "five")
    assert refusal.value.path == ("items", 0, "bonus")


@given(st.text(), st.text())
def test_any_text_survives_saving(name, notes):
    character = edited(edited(decode(data()), ("items", 1, "name"), name), ("notes",), notes)
    assert decode(encode(character)) == character


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[step], (*path, step))


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("d1-+ .aé\ud800", max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("ab", max_size=1), inner),
    max_leaves=3,
)


@pytest.mark.parametrize("game", GAMES)
@given(st.data(), junk)
def test_any_value_anywhere_gives_a_sheet_that_saves_or_a_clear_error(game, choice, value):
    root = holder = json.loads((EXAMPLES / f"{game}.gambeson").read_bytes())
    *steps, last = choice.draw(st.sampled_from(list(paths(root))[1:]))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    try:
        character = read_sheet(json.dumps(root).encode()).character
    except RulesError as error:
        assert "Input should" not in error.cause
    else:
        assert decode(encode(character)) == character


@pytest.mark.parametrize(
    "header",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\4\1\0\0\0\1", b"\xff\xd8\xff\xc0\0\x11\x08\0\1\4\1"],
)
def test_a_portrait_that_is_too_large_is_refused_by_its_header(header):
    with pytest.raises(RulesError, match="1,024 pixels"):
        read_sheet(data({"portrait": b64encode(header).decode()}))


def test_formulas_count_towards_their_limit_in_any_letter_case(monkeypatch):
    monkeypatch.setattr(file_format, "MAX_OBJECTS", 20)
    monkeypatch.setattr(file_format, "MAX_FORMULA_TEXT", 10)

    def file_with(*formulas):
        return ", ".join(f'"İ": "é", "VALUE": "{each}"' for each in formulas).encode()

    file_format.limit_size(file_with("1d6+10", "1d6+10"))
    with pytest.raises(RulesError, match="10 characters of formulas"):
        file_format.limit_size(file_with("1d6+10", "1D6+10"))
