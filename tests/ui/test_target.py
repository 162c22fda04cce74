"""The target and the attack rows, by clicks and keys."""

import pytest
from PySide6.QtWidgets import QApplication, QCheckBox

from builders import buff, content, item
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.dialogs.importing import ImportDialog
from gambeson_ui.pages.attack_row import AttackRow

CLUB = item("weapon", "Club", damage=3, critical="x1")
D20_BLOCK = """Ash Stalker CR 5
N Medium undead
Init +0
DEFENSE
AC 13, touch 10, flat-footed 13 (+3 natural)
hp 27 (6d8)
Fort +2, Ref +2, Will +5
STATISTICS
Str 10, Dex 10, Con —, Int 10, Wis 10, Cha 10
Base Atk +4; CMB +4; CMD 14
"""
FIFTH_BLOCK = """Ash Stalker
Medium undead, neutral
Armor Class 13 (natural armor)
Hit Points 27 (6d8)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)
Damage Immunities poison
Challenge 1 (200 XP)
"""


def test_the_dialog_starts_from_the_target_and_leaves_it_as_it_was(start):
    foe = {"name": "Imp", "defenses": {"ac": 15}, "reduction": "1/good"}
    player = start(content("pf1", CLUB, format=3, target=foe))
    player.click("Flanked")
    player.click("Roll dialog for Club")
    assert "2 Damage" in player.roll("13")
    assert player.find(QCheckBox, "Flanking (+2)").isChecked()
    player.fill("Target's AC", 16)
    assert player.roll("13").startswith("15 Miss Club against Imp, AC 16")
    player.click("Close")
    player.click("Roll dialog for Club")
    assert player.field("Target's AC").editor.text() == "15"


def test_a_turns_one_bonus_is_spent_across_clicks_and_hits_wear_the_target_down(start):
    edge = buff("Edge", "damage", 4, once=True)
    foe = {"defenses": {"ac": 10}, "hit_points": 30}
    player = start(content("srd5", CLUB, edge, format=3, target=foe))
    player.view.session.dice = TypedFaces([15] * 3)
    left = []
    for button in ("Roll Club", "Again", "Next round", "Roll Club"):
        player.click(button)
        left.append(player.view.document.character.target.hit_points)
    assert left == [23, 20, 20, 13]
    player.click("Clear the target")
    player.press("Ctrl+Z")
    assert player.view.document.character.target.hit_points == 13


def test_refused_text_keeps_the_form_open_and_a_stowed_weapon_is_drawn(start, qtbot):
    player = start(content("srd35", CLUB | {"equipped": False}))
    player.click("Set the target")
    player.fill_in({"Target's AC": 11, "Damage reduction": "lots"})
    player.press("Return")
    assert "such as 10/good" in player.field("Damage reduction").problem
    player.fill("Damage reduction", "")
    player.press("Return")
    (row,) = (each for each in player.visible(AttackRow) if each.title.text() == "Club")
    qtbot.waitUntil(lambda: row.odds.text() == "50% to hit · about 1.5 a turn")
    player.click("Draw Club")
    assert player.number("attack.0") == "+0"


@pytest.mark.parametrize(
    ("game", "block", "immune"),
    [("srd35", D20_BLOCK, "poison, nonlethal, critical hits"), ("srd52", FIFTH_BLOCK, "poison")],
    ids=["srd35", "srd52"],
)
def test_a_block_of_the_sister_game_is_a_target_by_this_games_rules(start, game, block, immune):
    player = start(content(game, CLUB, format=3))
    player.click("Set the target")
    player.paste_block(block, "target")
    foe = player.view.document.character.target
    assert (foe.defenses["ac"], foe.hit_points, foe.immune) == (13, 27, immune)


def test_a_block_of_an_unlike_game_is_refused(start, qtbot):
    player = start(content("pf1", CLUB))
    player.click("Set the target")
    player.click("Paste a stat block…")
    (dialog,) = player.visible(ImportDialog)
    QApplication.clipboard().setText(FIFTH_BLOCK)
    player.type_into(dialog.text, "")
    player.press("Ctrl+V")
    qtbot.waitUntil(lambda: "block, not a Pathfinder" in dialog.rows.text())
