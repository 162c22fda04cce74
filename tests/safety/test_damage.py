import random
import shutil
import time

import pytest

from safety.driving import name_in, names_beside, text_of

ODD_SETTINGS = rb"""[General]
open=@Variant(\0\0\0\x7f\xff)
geometry=\xd800
theme=a,b
recent=\xd800
"""
DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "noise": lambda data: random.Random(1).randbytes(2_000),
    "nested": lambda data: b"[" * 100_000,
    "wrong shapes": lambda data: (
        b'[["\\ud800", 1, null, "x"]]' if data.startswith(b"[[") else ODD_SETTINGS
    ),
}


@pytest.fixture
def played(launch, hero):
    """The hero has been edited and rolled for, and the app has quit."""
    app = launch(hero)
    app.rename("Bo", "player.press('Ctrl+I')")
    app.quit()
    return app.data


def test_a_damaged_file_offers_its_last_good_version_and_its_bytes_are_kept(launch, hero, played):
    hero.write_bytes(damaged := hero.read_bytes()[:30])
    app = launch()
    assert "broken JSON" in app.says("Its last good version is from ")
    assert hero.read_bytes() == damaged
    app.click("Restore that version")
    assert (app.names, name_in(hero)) == (["Bo"], "Bo")
    assert hero.with_stem("hero (damaged)").read_bytes() == damaged
    assert app.said == f"Restored to {hero}. The damaged file is kept as hero (damaged).gambeson."


def test_a_damaged_version_is_passed_over(launch, hero, played):
    hero.write_text("")
    max(played.glob("History/*/*")).write_text("{")
    app = launch()
    app.click("Restore that version")
    assert app.names == ["Ana"]


def test_a_file_whose_folder_is_gone_is_restored_among_the_characters(launch, hero, played):
    shutil.rmtree(hero.parent)
    launch().click("Restore that version")
    assert name_in(played.parent / "Characters" / "Bo.gambeson") == "Bo"


@pytest.mark.parametrize("version", [1, 99])
def test_a_file_that_arrives_whole_after_the_offer_is_left_alone(launch, hero, played, version):
    hero.write_text("{")
    app = launch()
    app.says("last good version")
    hero.write_text(text := text_of("Synced", format=version))
    app.click("Restore that version")
    assert (hero.read_text(), names_beside(hero)) == (text, [hero.name])
    assert app.names == ["Synced"] * (version == 1)


def test_a_later_format_is_refused_and_is_not_taken_for_damage(launch, hero, played):
    hero.write_text(later := text_of("Bo", format=99))
    app = launch()
    assert "last good" not in app.says("written by a newer version")
    app.click("Example: Upheaval")
    app(
        "from gambeson_ui.widgets import system_dialogs as dialogs",
        f"dialogs.file_to_save = lambda _, old: type(old)({str(hero)!r})",
        "player.press('Ctrl+Shift+S')",
    )
    app.says("was not replaced")
    app.quit()
    assert (hero.read_text(), names_beside(hero)) == (later, [hero.name])


@pytest.mark.parametrize("damage", [*DAMAGE, "wrong kind"])
def test_damage_to_everything_else_stops_neither_a_start_nor_a_save(launch, hero, played, damage):
    library = played.parent / "Characters" / "Library.gambeson-library"
    library.parent.mkdir()
    for extra in (library, played / "opening", played / "settings.ini.lock"):
        extra.write_text("{}")
    for path in [each for each in played.parent.rglob("*") if each.is_file()]:
        if damage in DAMAGE:
            path.write_bytes(DAMAGE[damage](path.read_bytes()))
        else:
            path.unlink()
            path.mkdir()
    began, app = time.monotonic(), launch(hero)
    app.rename("Cy", "player.press('Ctrl+K', 'Escape', 'Ctrl+Shift+H')")
    app.click("Close")
    assert "Something went wrong" not in app.said
    app.quit()
    assert name_in(hero) == "Cy"
    assert time.monotonic() - began < 25  # Qt waits 30 seconds for a lock that it cannot read
    if damage in DAMAGE:
        assert launch().names == ["Cy"]
