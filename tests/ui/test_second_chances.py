"""Rolling a d20 again, from the last roll."""

import pytest
from PySide6.QtWidgets import QComboBox

from builders import content
from gambeson_rules.dice.faces import TypedFaces


def test_a_human_spends_heroic_inspiration_on_a_miss(start):
    foe = {"defenses": {"AC": 15}, "hit_points": 20}
    fields = {"format": 3, "race": "Human", "items": [{"pick": "mace"}], "target": foe}
    player = start(content("srd52", levels={"Fighter": 1}, **fields))
    player.page("Play")
    player.view.session.dice = TypedFaces([2, 14, 5])
    player.click("Roll Mace")
    player.choose("Roll it again", "Resourceful, rerolling the d20")
    assert player.view.document.character.target.hit_points == 20 - 5
    player.view.session.dice = TypedFaces([2])
    player.click("Roll Mace")
    assert "Roll it again" not in [each.accessibleName() for each in player.visible(QComboBox)]


def offered(player):
    boxes = (
        e for e in player.visible(QComboBox) if e.itemText(0).startswith(("Roll it", "Add to"))
    )
    return [box.itemText(place) for box in boxes for place in range(1, box.count())]


def roll(player, name, *faces):
    player.view.session.dice = TypedFaces(faces)
    player.click(f"Roll {name}")


def test_an_oracle_s_fortune_rolls_a_save_again_once_a_day(start):
    features = [{"pick": "Revelation: fortune"}]
    player = start(content("pf1", levels={"Oracle": 5}, format=3, features=features))
    player.page("Play")
    roll(player, "Will", 3, 15)
    player.choose("Roll it again", "Revelation: fortune, rerolling the d20")
    assert player.view.side.last_roll.get().figure.text() == str(15 + 4)
    assert player.number("uses.Revelation: fortune") == "0 of 1"
    roll(player, "Will", 3)
    assert offered(player) == []


def test_a_second_chance_at_will_saves_is_offered_for_no_other_roll(start):
    oracle = {"level": 7, "subclasses": [{"name": "Possessed Oracle"}]}
    player = start(content("pf1", levels={"Oracle": oracle}, format=3))
    player.page("Play")
    roll(player, "Reflex", 3)
    assert offered(player) == []
    roll(player, "Will", 3)
    assert len(offered(player)) == 1


@pytest.mark.parametrize(
    ("game", "check", "label", "faces", "total"),
    [
        ("pf1", "Will", "Using guidance", [9], 9 + 1),
        ("srd5", "Strength check", "Guidance", [9, 3], 9 + 3),
    ],
)
def test_guidance_is_offered_after_one_click_and_is_then_gone(
    start, game, check, label, faces, total
):
    features = [{"pick": "Guidance", "active": True}]
    player = start(content(game, levels={"Fighter": 1}, format=3, features=features))
    player.page("Play")
    roll(player, check, *faces)
    player.choose("Add to the roll", label)
    assert player.view.side.last_roll.get().figure.text() == str(total)
    roll(player, check, 9)
    assert offered(player) == []


def test_guidance_turns_a_miss_by_one_into_a_hit(start):
    fields = {
        "items": [{"pick": "heavy mace"}],
        "features": [{"pick": "Guidance", "active": True}],
        "target": {"defenses": {"AC": 15}, "hit_points": 20},
    }
    player = start(content("pf1", levels={"Fighter": 1}, format=3, **fields))
    player.page("Play")
    roll(player, "Heavy mace", 13, 5)
    player.choose("Add to the roll", "Using guidance")
    assert player.view.document.character.target.hit_points == 20 - 5


@pytest.mark.parametrize(
    ("game", "smite", "more", "slots"),
    [
        ("srd5", "Divine Smite, level 1 slot", "Smiting an undead or fiend", "1 of 2"),
        ("srd52", "Divine Smite, level 1 slot", "Smiting an undead or fiend", "1 of 2"),
        ("srd52", "Paladin's Smite", "Paladin's Smite on an undead or fiend", "2 of 2"),
    ],
)
def test_a_smite_s_die_against_a_fiend_costs_nothing_more(start, game, smite, more, slots):
    fields = {"items": [{"pick": "mace"}], "target": {"defenses": {"AC": 10}, "hit_points": 30}}
    player = start(content(game, levels={"Paladin": 2}, format=3, **fields))
    player.page("Play")
    roll(player, "Mace", 15, 1)
    for rider, faces in ((smite, [2, 3]), (more, [4])):
        player.view.session.dice = TypedFaces(faces)
        player.choose("Add to the hit", rider)
    assert player.view.document.character.target.hit_points == 30 - (1 + 2 + 3 + 4)
    assert player.number("slots.level 1") == slots


@pytest.mark.parametrize(
    ("label", "typed"), [("", ""), ("Target's name", "Other"), ("Hit points left", 30)]
)
def test_nothing_is_added_to_a_hit_that_is_undone_or_was_on_another_target(start, label, typed):
    fields = {"items": [{"pick": "mace"}], "target": {"defenses": {"AC": 10}, "hit_points": 30}}
    player = start(content("srd5", levels={"Paladin": 2}, format=3, **fields))
    player.page("Play")
    roll(player, "Mace", 15, 1)
    offer = player.find(QComboBox, "Add to the hit")
    if not label:
        player.press("Ctrl+Z")
    else:
        player.click("Edit the target")
        player.fill(label, typed)
    assert not offer.isVisible()
