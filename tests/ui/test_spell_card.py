"""Reading and casting a spell on the Spells page."""

from PySide6.QtWidgets import QLineEdit

from gambeson_ui.widgets.entry_card import CardView


def test_a_spell_shows_its_facts_and_asks_about_its_target(start):
    player = start()
    player.click("New character: Pathfinder")
    player.fill_in({"Class": "Bard", "Level": 10, "Charisma": 18})
    player.page("Spells")
    player.type_into(player.find(QLineEdit, "Find a spell"), "shout")
    card = player.find(CardView, "Spell").text()
    assert "deafens for 2d6 rounds" in card
    assert "Casting time: 1 standard action\nRange: 30 ft" in card
    player.click("Learn")
    player.click("Cast")
    assert "5d6 sonic" in player.view.dialog.rows.text()
    player.click("Against crystal")
    assert "10d6 sonic" in player.view.dialog.rows.text()


def test_casting_a_mark_marks_the_target_as_it_does_on_play(start):
    ranger = {"format": 3, "game": "srd5", "classes": [{"name": "Ranger", "level": 2}]}
    player = start(ranger | {"features": [{"pick": "Hunter's Mark"}]})
    player.page("Spells")
    player.select("Hunter's Mark")
    player.click("Cast")
    assert player.view.document.character.target.situations == {"against_your_mark": True}
