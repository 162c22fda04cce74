"""What any reader's records go through in the window: the proof, the library, and a later file."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage

from gambeson_rules.character.editing import Change
from gambeson_rules.importers.conventions.d20 import PATHFINDER
from gambeson_rules.importers.record import Attack, Carried, Damage, Dice, Level, Record
from gambeson_ui.dialogs.file_import import FileImportDialog
from gambeson_ui.widgets.portrait import portrait_image


def fighter(level=2, name="Ysolde", gear=("chain shirt", "dagger"), **more):
    return Record(
        PATHFINDER,
        program="Elsewhere",
        key="17",
        name=name,
        race="human",
        classes=[Level("fighter", level)],
        scores={"str": 14, "dex": 14},
        gear=[Carried(each) for each in gear],
        **more,
    )


def shown(player, *records):
    dialog = FileImportDialog(records, player.window.workspace, player.window)
    dialog.open()
    player.settle()
    return dialog


def test_the_proof_comes_before_the_character(start):
    player = start()
    record = fighter(feats=["dodge", "goose whisperer"], totals={"ac": 18, "fort": 3})
    text = shown(player, record).rows.text()
    order = ("1 of 2 agree", "AC: Elsewhere has 18", "Only text (1)", "Goose", "Matched", "Dodge")
    assert sorted(order, key=text.index) == list(order)
    player.click("Make the character")
    lines = player.view.document.sheet.stats["ac"].tally.lines()
    # 10 + 4 armor + 2 Dex + 1 Dodge is 17, so one more is held.
    assert [each.counted for each in lines if each.source == "As in Elsewhere: AC"] == [1]


def test_a_portrait_is_shrunk_and_a_familiar_joins_its_master(start):
    picture = QImage(3_000, 1_500, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(buffer := QBuffer(), "PNG")
    cat = Record(PATHFINDER, name="Soot", type="animal", hit_dice=[Dice(1, "d8")], bond="familiar")
    player = start()
    shown(player, fighter(portrait=buffer.data().data(), minions=[cat]))
    player.click("Make the character")
    character = player.view.document.character
    assert portrait_image(character.portrait).size().toTuple() == (1_024, 512)
    assert [(e.name, e.choices["bond"]) for e in character.companions] == [("Soot", "familiar")]


@pytest.mark.parametrize(
    ("side", "remark", "is_kept"),
    [(90, "", True), (90, "Taken at home", False), (1_025, "", False)],
)
def test_only_a_small_plain_jpeg_is_kept_as_it_is(start, side, remark, is_kept):
    Image.new("RGB", (side, side), "red").save(picture := BytesIO(), "JPEG", comment=remark)
    player = start()
    shown(player, fighter(portrait=picture.getvalue()))
    player.click("Make the character")
    stored = player.view.document.character.portrait
    assert portrait_image(stored).width() == min(side, 1_024)
    assert (b64decode(stored) == picture.getvalue()) == is_kept
    assert b"home" not in b64decode(stored)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (b"GIF8", "could not be read"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "could not be read"),
        (b"GIF89a\x40\x1f\x40\x1f\0\0\0,\0\0\0\0\x40\x1f\x40\x1f\0\2\1\0\0;", "has more than"),
    ],
    ids=["broken", "a drawing", "8,000 pixels a side"],
)
def test_a_portrait_that_cannot_be_read_is_told_of(start, picture, cause):
    assert f"portrait {cause}" in shown(start(), fighter(portrait=picture)).rows.text()


def test_only_the_ticked_characters_of_a_file_are_made(start):
    player = start()
    dialog = shown(player, *(fighter(name=name) for name in ("Ysolde", "Bram", "Cade")))
    player.press("Down")
    player.press("Space")
    assert "Bram" in dialog.rows.text()
    player.click("Import 2 characters")
    assert [view.document.character.name for view in player.window.views] == ["Ysolde", "Cade"]


def test_what_was_built_goes_to_the_library_in_one_step(start):
    player = start()
    shown(player, fighter(routines=[(Attack("moonfang", (4,), Damage("1d6", 2)),)]))
    player.click("Save what was built to my library")
    assert [each.record["name"] for each in player.window.library.own.read()] == ["Moonfang"]


@pytest.mark.parametrize("is_open", [True, False])
def test_a_later_file_updates_the_character_as_one_step(start, is_open):
    player = start()
    shown(player, fighter())
    player.click("Make the character")
    items = player.view.document.character.items
    here = {
        ("journal",): [{"date": "2027-01-02", "text": "Owes the ferryman"}],
        ("items",): (items[0].updated(notes="Dented"), items[1], {"kind": "gear", "name": "Idol"}),
    }
    player.view.document.apply(Change("Play", here))
    path = player.view.autosave.file.path
    if not is_open:
        player.press("Ctrl+W")

    later = shown(player, fighter(level=3, name="Ysolde the Red", gear=["chain shirt"]))
    assert "Base attack +2 → +3" in later.rows.text()
    player.click("Update Ysolde")
    (view,) = player.window.views
    character = view.document.character
    assert (character.level, view.autosave.file.path.parent) == (3, path.parent)
    assert [(e.name, e.notes) for e in character.items] == [("Chain shirt", "Dented"), ("Idol", "")]
    assert [each.gained or each.text for each in character.journal] == [
        "Owes the ferryman",
        "level 2 → 3",
    ]
    assert view.autosave.file.versions()
    player.press("Ctrl+Z")
    assert (view.document.character.level, len(view.document.character.items)) == (2, 3)


def test_a_namesake_with_another_key_is_a_new_character(start):
    player = start()
    for key in ("17", "18"):
        record = fighter()
        record.key = key
        shown(player, record)
        player.click("Make the character")
    assert len(player.window.views) == 2


def test_an_unknown_file_is_answered_with_what_can_be_read(start, tmp_path):
    (path := tmp_path / "hero.bin").write_bytes(b"\xff\x00\xfe")
    player = start()
    player.window.import_files([path])
    assert "hero.bin" in player.window.message.text
    assert "stat blocks as text" in player.window.message.text


def test_the_proof_signs_a_bonus_but_no_armor_class(start):
    text = shown(start(), fighter(totals={"ac": 17, "fort": 5})).rows.text()
    assert "AC: Elsewhere has 17" in text
    assert "Fortitude: Elsewhere has +5" in text
