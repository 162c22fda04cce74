"""Several sheets at once: companions' tabs, and windows of their own."""

from builders import content

WOLF = {"id": "wolf", "name": "Wolf"}


def with_wolf_in_front(start, **fields):
    player = start(content("srd5", name="Ana", levels={"Druid": 1}, companions=[WOLF], **fields))
    player.page("Companions")
    player.click("Open its sheet")
    return player


def test_a_tab_at_the_back_follows_its_characters_name(start):
    player = with_wolf_in_front(start)
    player.press("Ctrl+PgUp")
    player.fill("Name", "Fang")
    assert [player.window.tabs.tabText(place) for place in (0, 1)] == ["Ana", "Fang"]


def test_a_window_of_its_own_follows_its_characters_name(start):
    player = start(content("upheaval", name="Ana"))
    view = player.view
    player.page("Character")
    view.detach_wanted.emit()
    player.fill("Name", "Bo")
    assert view.windowTitle() == "Bo"


def test_a_round_passed_from_a_companions_tab_shows_what_its_master_is_asked(start):
    player = with_wolf_in_front(start, hit_points={"damage": 8})
    player.press("Ctrl+E")
    player.click("Roll it")
    assert "death" in player.view.side.log.text().lower()
