"""The buttons of the Play page, by clicks and keys."""

from PySide6.QtWidgets import QLabel, QLineEdit

from builders import content
from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.widgets.action_row import ActionRow


def playing(start, game, levels, **fields):
    player = start(content(game, levels=levels, format=3, **fields))
    player.page("Play")
    return player


def test_a_power_that_is_paid_for_and_rolled_is_one_step_to_undo(start):
    player = playing(start, "pf1", {"Paladin": 4}, cha=16, items=[{"pick": "wand of fireball"}])
    session, before = player.view.session, player.view.document.character
    for name, dice in (("Use Fireball", 5), ("Roll Channel positive energy", 2)):
        session.dice = TypedFaces([4] * dice)
        player.click(name)
        assert session.landed.result.throws[0].damage == 4 * dice
    assert player.number("charges.Wand of fireball") == "49 of 50"
    assert player.number("uses.Lay on hands") == "3 of 5"
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.view.document.character == before


def test_a_spell_and_what_its_roll_ends_are_one_step_to_undo(start):
    features = [{"pick": "Scorching Ray"}, {"pick": "Invisibility", "active": True}]
    player = playing(start, "srd5", {"Sorcerer": 3}, features=features)
    before = player.view.document.character
    player.click("Cast Scorching Ray")
    assert player.number("slots.level 2") == "1 of 2"
    assert not player.view.document.character.features[1].active
    player.press("Ctrl+Z")
    assert player.view.document.character == before


def test_healing_takes_real_dice_and_refuses_too_many(start):
    player = playing(start, "srd5", {"Fighter": 5}, hit_points={"damage": 20})
    player.pick_from_menu("More for Second Wind", "Another way, or my own dice…")
    for faces, damage in (("6 6", 20), ("6", 20 - (6 + 5))):
        player.type_into(player.find(QLineEdit, "Faces of your own dice"), faces)
        player.click("Use")
        assert player.view.document.character.hit_points.damage == damage
    assert player.view.side.last_roll.get().figure.text() == "11"


def test_uncanny_dodge_takes_half_in_place_of_the_damage_just_typed(start):
    player = playing(start, "srd5", {"Rogue": 5})
    player.take(15)
    assert player.view.offers.get().text.text() == "Uncanny Dodge would stop 8 of it."
    player.click("React with Uncanny Dodge")
    assert player.view.document.character.hit_points.damage == 7
    assert not player.view.offers.get().isVisible()
    player.press("Ctrl+Z")
    assert player.view.document.character.hit_points.damage == 0


def test_many_spells_are_found_by_name(start, qtbot):
    spells = [{"name": f"Charm {n}", "casting": {"spell_level": 1}} for n in range(150)]
    player = playing(start, "srd5", {"Sorcerer": 1}, features=spells)
    qtbot.waitUntil(lambda: bool(player.visible(ActionRow)))
    player.type_into(player.find(QLineEdit, "Find an action"), "charm 149")
    assert [each.name.text() for each in player.visible(ActionRow)] == ["Charm 149"]
    player.click("Cast Charm 149")
    assert player.number("slots.level 1") == "1 of 2"
    player.click("Give back one of Level 1 slots")
    assert player.number("slots.level 1") == "2 of 2"


def test_poison_marks_attacks_with_disadvantage(start):
    player = playing(start, "srd5", {"Sorcerer": 1}, features=[{"pick": "Fire Bolt"}])

    def is_marked():
        return any("Disadvantage" in each.text() for each in player.visible(QLabel))

    assert not is_marked()
    player.add_from_catalog("poisoned")
    assert is_marked()


def test_a_rage_powers_bite_is_started_from_play(start):
    player = start(content("pf1", levels={"Barbarian": 6}))
    player.add_from_catalog("rage power: animal fury")
    player.page("Play")
    player.switch("Rage power: animal fury")
    assert [each.label for each in player.view.document.sheet.strikes] == ["Bite"]
