"""Best turn, a creature as the target, and saved set-ups, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from builders import buff, content, item, picked
from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.file_format import decode, encode
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.widgets.chips import Chip

MAUL = item("weapon", "Maul", damage=10, two_handed=True, critical="x1")
BLOCK = """Ash Stalker CR 5
XP 1,600
CE Medium outsider
Init +3; Senses darkvision 60 ft.; Perception +1
DEFENSE
AC 17, touch 13, flat-footed 14 (+3 Dex, +4 natural)
hp 45 (6d10+12)
Fort +4, Ref +8, Will +6
Defensive Abilities evasion; DR 5/good; Immune poison; Resist cold 10, fire 5; SR 16
OFFENSE
Speed 30 ft.
Melee bite +8 (1d6+3)
STATISTICS
Str 14, Dex 16, Con 14, Int 10, Wis 12, Cha 10
Base Atk +6; CMB +8; CMD 21
"""
WIGHT = """Bog Wight
Medium Undead, Neutral Evil
AC 15 Initiative +2 (12)
HP 22 (4d8 + 4)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 15 +2 +2 Dex 14 +2 +4 Con 12 +1 +1
Int 10 +0 +0 Wis 13 +1 +1 Cha 15 +2 +2
Resistances Piercing, Fire
CR 3 (XP 700; PB +2)
"""


@pytest.fixture
def fighter(start):
    """+5 for 10, and 2 more for each point of Power Attack."""
    feat = picked(catalog_for("srd35"), "Power Attack", active=False)
    return start(content("srd35", MAUL, feat, levels={"Fighter": 5}, str=10))


def listed(player, qtbot):
    dialog = player.view.best_turn
    qtbot.waitUntil(lambda: not dialog.is_searching)
    player.settle()
    return [(each.words, *each.figures) for each in dialog.turns]


def test_the_best_turn_is_taken_with_a_click_and_undone_in_one_step(fighter, qtbot):
    player = fighter
    player.click("Set the target")
    player.fill_in({"Target's AC": 15, "Hit points left": 19})
    player.press("Return")
    before = player.view.document.character
    player.click("Best turn")
    # With n points it hits on 11 - n faces for 10 + 2n, and only 5 points deal 19.
    assert listed(player, qtbot)[0] == ("Maul, with Power Attack (3)", "6.4", "0%")
    assert player.view.best_turn.status.text().startswith("Tried 6 combinations")
    player.click("Rank by chance to drop")
    assert listed(player, qtbot)[0] == ("Maul, with Power Attack (5)", "6", "30%")
    assert player.view.document.character is before

    player.click("Take Maul, with Power Attack (5)")
    assert not player.view.best_turn.isVisible()
    assert player.number("attack.0") == "+0"
    player.press("Ctrl+Z")
    assert player.view.document.character == before


def test_by_keys_alone_and_it_follows_the_sheet(fighter, qtbot):
    player = fighter
    player.press("Ctrl+Shift+T")
    assert listed(player, qtbot) == []
    assert "give the target's AC" in player.view.best_turn.status.text()
    QTest.keyClicks(player.field("Target's AC").editor, "15")
    player.press("Return")
    assert listed(player, qtbot)[0][0] == "Maul, with Power Attack (3)"
    player.press("Ctrl+Shift+T")
    for _ in range(6):
        if not QApplication.focusWidget().accessibleName().startswith("Take"):
            player.press("Tab")
    player.press("Return")
    assert player.number("attack.0") == "+2"
    player.click("Best turn")
    listed(player, qtbot)
    player.view.session.dice = TypedFaces([13])
    player.click("Roll Maul, with Power Attack (3)")
    assert player.view.session.log[0].text == "Maul: hit, 16 damage"


def test_a_pasted_block_is_a_target_whose_save_and_resistance_are_thrown(start):
    fireball = picked(catalog_for("pf1"), "Fireball", casting={"spell_level": 3})
    player = start(content("pf1", fireball, int=18, levels={"Wizard": 5}))
    player.click("Set the target")
    player.paste_block(BLOCK, "target")
    foe = player.view.document.character.target
    assert (foe.name, foe.defenses["touch_ac"], foe.hit_points) == ("Ash Stalker", 13, 45)
    assert (foe.reduction, foe.resists, foe.immune) == ("5/good", "cold 10, fire 5", "poison")
    assert (foe.spell_resistance, foe.evasion) == (16, "evasion")
    assert player.field("Target's Reflex save").editor.text() == "8"

    player.press("Ctrl+R")
    player.choose("What to roll", "Fireball")
    player.settle()
    assert player.view.dialog.odds.text().startswith("Fails its save 40%.")  # DC 17
    player.fill("Faces of your own dice", "11")
    assert player.view.dialog.status.text().startswith("Target's Reflex save, against DC 17.")
    assert player.roll("11 8 6 6 6 6 6").startswith("25 Fireball against Ash Stalker")
    assert player.view.document.character.target.hit_points == 20


def test_a_catalog_creature_is_a_target_that_the_chart_counts(fighter):
    player = fighter
    player.click("Set the target")
    player.click("Pick a creature…")
    player.type_into(player.view.picker.query, "treant")
    player.press("Return")
    assert not player.view.picker.isVisible()
    foe = player.view.document.character.target
    assert (foe.defenses["ac"], foe.reduction, foe.vulnerable) == (20, "10/slashing", "fire")
    player.press("Ctrl+Shift+O")
    words = player.view.odds.attacks.words.text()
    assert "against Treant, AC 20 Counting DR 10/slashing" in words
    assert "0 A: Maul 30% to hit; 0% to drop it" in words
    assert "0.8 B: Maul, Power Attack by 2 20% to hit" in words


def test_an_enemy_is_picked_as_the_target_but_not_as_a_companion(start):
    bane = buff("Bane", "damage", 2, situation="Against undead")
    sword = item("weapon", "Sword", damage=10, damage_type="slashing")
    player = start(content("srd35", sword, bane, levels={"Fighter": 5}, str=10))
    player.click("Set the target")
    player.click("Pick a creature…")
    player.type_into(player.view.picker.query, "skeleton")
    card = player.view.picker.details.text()
    assert "Medium undead, neutral evil" in card
    assert "Saves: Fort +0, Ref +1, Will +2" in card
    assert "Damage reduction: 5/bludgeoning" in card
    player.press("Return")
    assert not player.view.picker.isVisible()
    foe = player.view.document.character.target
    assert (foe.name, foe.defenses["ac"], foe.hit_points) == ("Skeleton", 15, 6)
    player.press("Ctrl+Shift+O")
    # +5 hits AC 15 on 11 faces of 20, for 10 + 2 - 5, which drops it.
    assert "55% to hit; 55% to drop it" in player.view.odds.attacks.words.text()
    player.view.odds.close()

    player.page("Companions")
    player.click("Pick a creature…")
    player.type_into(player.view.picker.query, "skeleton")
    assert player.view.picker.found == []


def test_a_spell_is_cast_and_a_smite_is_paid_for_from_the_list(start, qtbot):
    fireball = picked(catalog_for("srd5"), "Fireball", casting={"spell_level": 3})
    foe = {"defenses": {"ac": 15}, "saves": {"dex": 0}, "hit_points": 99}
    levels = {"Sorcerer": 5, "Paladin": 2}
    player = start(content("srd5", MAUL, fireball, levels=levels, format=3, target=foe))
    for name, faces, slots, left in (
        ("Cast Fireball", [1, *[2] * 8], "slots.level_3", 99 - 16),
        ("Roll Maul, with Divine Smite", [19, 3, 4], "slots.level_1", 99 - 16 - 17),
    ):
        player.click("Best turn")
        if slots == "slots.level_3":
            player.click("Try what costs uses")
        listed(player, qtbot)
        player.view.session.dice = TypedFaces(faces)
        player.click(name)
        sheet = player.view.document.sheet
        assert (sheet.spent(slots), sheet.character.target.hit_points) == (1, left)


def test_a_bonus_attack_is_rolled_from_the_list_and_a_chip_counts_at_once(start, qtbot):
    """At +2 against AC 13, each attack hits half the time."""
    dirk = item("weapon", "Dirk", damage=4, tags=["light"])
    second = dirk | {"name": "Main-gauche", "grip": {"off_hand": True}}
    hatred = buff("Hatred", "damage", 2, situation="Against giants")
    player = start(content("srd5", dirk, second, hatred, format=3, target={"defenses": {"ac": 13}}))
    player.click("Best turn")
    assert listed(player, qtbot)[0] == ("Dirk and Main-gauche", "4", "")
    (chip,) = (
        e for e in player.view.best_turn.findChildren(Chip) if e.accessibleName() == "Giants"
    )
    qtbot.mouseClick(chip, Qt.MouseButton.LeftButton)
    assert listed(player, qtbot)[0] == ("Dirk and Main-gauche", "6", "")
    player.view.session.dice = TypedFaces([15, 15])
    player.click("Roll Dirk and Main-gauche")
    assert [each.damage for each in player.view.session.landed.result.throws] == [6, 6]


def test_a_monsters_block_is_a_target_in_the_2024_rules(start):
    player = start(content("srd52", MAUL))
    player.click("Set the target")
    player.paste_block(WIGHT, "target")
    foe = player.view.document.character.target
    assert (foe.defenses, foe.hit_points, foe.saves["dex"]) == ({"ac": 15}, 22, 4)
    assert foe.resists == "piercing, fire"


def test_a_game_without_creatures_offers_none_as_a_target(start):
    player = start(content("upheaval", MAUL))
    player.click("Set the target")
    with pytest.raises(LookupError):
        player.find(QAbstractButton, "Pick a creature…")


def test_what_helps_only_your_own_cmd_is_not_asked_of_a_target(start):
    player = start()
    player.click("Example: Pathfinder")  # a dwarf, who is hard to trip and hates orcs
    player.click("Set the target")
    chips = [each.accessibleName() for each in player.visible(Chip)]
    assert "Orcs or goblinoids" in chips
    assert "Trip" not in chips


def test_set_ups_are_saved_with_the_character(fighter):
    fighter.press("Ctrl+Shift+O")
    assert fighter.view.document.character.setups == ()
    fighter.click("Add a copy")
    fighter.click("Add a copy")
    saved = encode(fighter.view.document.character)
    assert len(decode(saved).setups) == len(fighter.view.odds.attacks.plot.chart.series) == 4
    fighter.press("Ctrl+Z")
    assert len(fighter.view.odds.attacks.plot.chart.series) == 2
    fighter.press("Ctrl+Shift+Z")
    assert fighter.view.document.character.setups == decode(saved).setups
    assert len(fighter.view.odds.attacks.plot.chart.series) == 4


def test_another_reduction_is_refused_as_it_is_typed(fighter):
    fighter.click("Set the target")
    fighter.fill_in({"Damage reduction": "10/good", "Other reductions": "silver"})
    fighter.press("Return")
    assert fighter.field("Other reductions").isVisible()
    assert fighter.view.document.character.target.details == {}


@pytest.mark.parametrize("from_the_list", [False, True])
def test_the_last_scroll_is_rolled_as_it_is_used_up(start, qtbot, from_the_list):
    foe = {"defenses": {"ac": 15}, "saves": {"ref": 0}, "hit_points": 99}
    player = start(content("pf1", levels={"Wizard": 5}, int=16, format=3, target=foe))
    player.add_from_catalog("scroll of fireball")
    player.page("Play")
    if from_the_list:
        player.click("Best turn")
        player.click("Try what costs uses")
        listed(player, qtbot)
    player.view.session.dice = TypedFaces([13, *[4] * 5])  # a 13 fails DC 14
    player.click("Use Fireball")
    character = player.view.document.character
    assert (character.items[0].quantity, character.target.hit_points) == (0, 99 - 20)
