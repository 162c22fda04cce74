"""A sorcerer's turn, by clicks and keys alone."""

from PySide6.QtWidgets import QAbstractButton, QLabel

from gambeson_rules.dice.faces import TypedFaces
from gambeson_ui.widgets.action_row import ActionRow


def edge(player, roll):
    return player.find(QAbstractButton, f"Roll {roll}").accessibleDescription()


def test_the_evening(start):
    player = start()
    player.click("New character: 5e")
    player.fill_in({"Dexterity": 14, "Charisma": 18, "Class": "Sorcerer", "Level": 7})
    player.pick("Sorcerous Origin", "draconic")
    player.pick("Dragon Ancestor", "red")
    player.add_from_catalog(
        *("quickened spell", "twinned spell", "fire bolt"),
        *("shield spell", "scorching ray", "fireball", "haste"),
    )
    player.page("Play")
    assert player.number("ac") == "15"
    assert {"Actions", "Bonus actions", "Reactions"} <= {e.text() for e in player.visible(QLabel)}
    words = {each.name.text(): each.words.text() for each in player.visible(ActionRow)}
    for fact in ("150 ft", "20-ft", "8d6+4", "DC 15"):
        assert fact in words["Fireball"]

    player.view.session.dice = TypedFaces([3] * 8)
    player.pick_from_menu("More for Fireball", "Quickened Spell")
    assert player.view.session.landed.result.throws[0].damage == 8 * 3 + 4
    assert (player.number("uses.Sorcery Points"), player.number("slots.level 3")) == (
        "5 of 7",
        "2 of 3",
    )

    player.click("Next round")
    player.pick_from_menu("More for Haste", "Twinned Spell, on myself")
    assert (player.number("uses.Sorcery Points"), player.number("ac")) == ("2 of 7", "17")
    chip = player.view.header.findChildren(QAbstractButton)
    assert [e.accessibleName() for e in chip if "concentrating" in e.accessibleDescription()] == [
        "End Haste"
    ]

    player.press("Ctrl+T")
    player.fill("Attacked?", 20)
    player.press("Return")
    assert player.view.session.log[0].figure == "Hit"
    assert player.view.offers.get().text.text() == "Shield would turn it: AC 22."
    player.click("React with Shield")
    assert (player.number("ac"), player.number("slots.level 1")) == ("22", "3 of 4")

    assert edge(player, "Strength check") == ""
    player.add_from_catalog("poisoned")
    assert {edge(player, roll) for roll in ("Strength check", "Deception")} == {"With disadvantage"}

    player.click("Short rest")
    assert "Hit dice (d6): 7 of 7" in player.view.offers.get().text.text()
    player.take(9)
    player.click("Short rest")
    player.view.session.dice = TypedFaces([4])
    player.click("Spend a d6")
    assert player.view.document.character.hit_points.damage == 9 - 4
    assert "6 of 7" in player.view.offers.get().text.text()
    player.click("Finish the rest")
    assert not player.view.offers.get().isVisible()
    player.click("Short rest")
    assert player.view.offers.get().isVisible()
    player.click("Long rest")
    assert not player.view.offers.get().isVisible()
