import pytest
from PySide6.QtWidgets import QPushButton

from builders import buff, content, item
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.widgets.number import Number

AXE = item("weapon", "Axe", damage="1d8")
BOW = item("weapon", "Bow", style="ranged", damage="1d6", range=[50, 100, 150], ammunition="Arrows")
FLANKING = buff("Flanking", "attack", 2, situation="Flanking")


@pytest.fixture
def player(start):
    arrows = item("ammunition", "Arrows", quantity=5)
    return start(
        content("upheaval", AXE, BOW, arrows, FLANKING, str=14, wis=16, levels={"Fighter": 6})
    )


def log(player):
    return player.view.side.log.text()


def test_one_click_rolls_to_the_log(player):
    player.view.session.dice = TypedFaces([12, 3, 7])
    player.click("Roll Axe")
    player.click("Roll Wisdom save")
    assert log(player).splitlines() == [
        "10 Wisdom save 1d20 (7) + 3",
        "20 Axe: 5 damage if it hits 1d20 (12) + 8; damage 1d8 (3) + 2",
    ]


def test_the_routine_with_real_dice(player):
    player.click("Roll dialog for Axe")
    player.fill("Target's AC", 18)
    player.click("All attacks")
    shown = player.roll("9, 10, 4")
    assert shown.startswith("6 Damage in all 1 of 2 attacks hit")
    assert shown.index("17 Miss") < shown.index("18 Hit")


def test_advantage_cover_and_one_off_modifiers_are_terms(player):
    player.click("Roll dialog for Bow")
    player.choose("Roll", "Advantage")
    player.fill_in({"Target's AC": 15, "Target's cover": 4, "One-off modifier": "1d4"})
    shown = player.roll("3 11 2 6")
    for part in ("15 Hit", "3 dropped, 11", "-4 Target's cover", "+2 1d4 (2)", "6 Damage"):
        assert part in shown


def test_a_tick_and_a_one_off_last_one_roll_and_the_target_stays(player):
    player.click("Roll dialog for Axe")
    player.fill("Target's AC", 30)
    player.click("Flanking")
    player.fill("One-off modifier", -1)
    assert player.roll("10").startswith("19 Miss")
    assert player.roll("10").startswith("18 Miss")


def test_a_touch_attack_asks_for_touch_ac(player):
    player.click("Roll dialog for Axe")
    player.click("Touch attack")
    player.fill("Target's touch AC", 12)
    assert "against touch AC 12" in player.roll("2")


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda player: player.fill("Distance (ft)", 155), "out of range"),
        (lambda player: player.click("In line of sight"), "line of sight"),
        (lambda player: player.fill("Faces of your own dice", 21), "d20 cannot show 21"),
        (lambda player: player.fill("One-off modifier", "luck"), "luck"),
    ],
)
def test_a_refused_roll_says_why_and_cannot_be_made(player, prepare, cause):
    player.click("Roll dialog for Bow")
    prepare(player)
    assert cause in player.view.dialog.status.text()
    assert not player.find(QPushButton, "Roll").isEnabled()


def test_nothing_is_rolled_while_a_field_is_bad(player):
    player.click("Roll dialog for Axe")
    player.fill("Target's AC", "1x")
    player.click("Roll")
    assert "Axe" not in log(player)


def test_real_dice_are_asked_for_in_turn_and_the_app_can_finish(player):
    player.view.session.dice = TypedFaces([8])
    player.click("Roll dialog for Axe")
    player.fill("Faces of your own dice", 15)
    assert "1d8" in player.view.dialog.status.text()
    player.click("Roll the rest for me")
    assert "10 damage" in log(player)


def test_saves_initiative_and_any_dice_roll_in_the_dialog(player):
    player.press("Ctrl+R")
    player.choose("What to roll", "Wisdom save")
    player.fill("DC", 14)
    assert player.roll("11").startswith("14 Success")
    player.choose("What to roll", "Initiative")
    assert player.roll("11").startswith("11 Initiative")
    player.choose("What to roll", "Any dice")
    player.fill("Dice", "3d6kh2 + wis")
    assert player.roll("1 4 6") == "13 3d6+3, keeping the highest 2 3d6 (1 dropped, 4, 6) + 3"


def test_shots_spend_arrows_as_one_step_to_undo(player):
    player.click("All attacks with Bow")
    assert player.view.document.character.items[2].quantity == 3
    player.press("Ctrl+Z")
    assert player.view.document.character.items[2].quantity == 5
    assert log(player).count("Bow:") == 2


def test_the_attacked_box_marks_each_defence_and_logs(player):
    player.press("Ctrl+T")
    player.fill("Attacked?", 25)
    assert player.find(Number, "AC 10").verdict is True
    player.choose("Their d20", "1")
    assert player.find(Number, "AC 10").verdict is False
    player.click("Log it")
    assert log(player).startswith("Miss Attacked with 25, a natural 1, against AC 10")
    assert player.find(Number, "AC 10").verdict is None


def test_the_dialog_stays_with_its_weapon_when_the_gear_moves(player):
    player.click("Roll dialog for Bow")
    player.page("Gear")
    player.click("Remove")
    assert player.view.dialog.rows.text().startswith("+6 Bow")


def test_the_dialog_tells_two_weapons_of_one_name_apart(start):
    spears = [item("weapon", "Spear", damage=dice) for dice in ("1d4", "1d6", "1d8")]
    player = start(content("upheaval", *spears))
    player.view.session.dialog_wanted.emit("weapon.1", None)
    player.page("Gear")
    player.click("Remove")
    assert "1d6" in player.view.dialog.rows.text()


def test_the_roll_dialog_keeps_the_cursor_when_the_sheet_changes(start):
    player = start(content("pf1", AXE))
    player.click("Roll dialog for Axe")
    player.fill("Target's AC", 15)
    player.view.session.change_hit_points("1")
    player.settle()
    assert player.field("Target's AC").editor.hasFocus()
