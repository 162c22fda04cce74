"""The Gear page, by clicks and keys."""

import pytest
from PySide6.QtWidgets import QLineEdit

from builders import content, item
from gambeson_rules.character.editing import Change
from gambeson_ui.pages.gear import GearPage
from gambeson_ui.widgets.grouped_list import GroupedList


def page(player):
    player.page("Gear")
    return player.visible(GearPage)[0]


def rows(player):
    table = player.find(GroupedList, "Gear")
    cells = (table.model().index(row, 0) for row in range(table.model().rowCount()))
    return [each.data() for each in cells if not table.isIndexHidden(each)]


def type_in(player, name, text):
    player.type_into(player.find(QLineEdit, name), text)


def add(player, *searches):
    for search in searches:
        type_in(player, "Find or add", search)
        player.press("Return")


def test_the_price_follows_a_number_that_has_a_comma(start):
    player = start(content("pf1", coins={"gp": 100}))
    gear = page(player)
    type_in(player, "Find or add", "torch")
    player.click("Buy…")
    type_in(player, "Number", "1,000")
    player.click("Buy")
    assert gear.totals.purse.text() == "90 gp"  # a torch is 1 cp


def test_a_magic_weapon_is_bought_improved_and_sold_for_half(start):
    player = start(content("pf1", coins={"pp": 300}))
    gear = page(player)
    type_in(player, "Find or add", "+1 warhammer")
    assert "2,312 gp" in gear.offer.text()
    player.click("Buy…")
    player.click("Buy")
    assert (gear.totals.purse.text(), gear.totals.wealth.text()) == ("68 pp 8 gp", "3,000 gp")
    player.fill("Enhancement", 2)
    player.click("Done editing")
    assert "8,312 gp" in gear.panel.card.text()
    player.click("Sell…")
    player.press("Return")
    assert (gear.totals.purse.text(), rows(player)) == ("68 pp 4,164 gp", [])
    player.press("Ctrl+Z")
    assert (gear.totals.purse.text(), rows(player)) == ("68 pp 8 gp", ["In hand", "+1 warhammer"])


def test_one_box_adds_and_finds_and_a_container_holds_and_folds(start):
    player = start(content("pf1"))
    page(player)
    add(player, "backpack", "2 silk rope", "chain shirt")
    player.pick_from_menu("Move…", "Into Backpack")
    assert rows(player) == [f"Backpack · {2 + 25} lb", "Chain shirt", "Carried", "Silk rope"]
    assert player.number("ac") == "10"
    player.select("Backpack")
    player.press("Left")
    assert rows(player) == ["Backpack · 27 lb", "Carried", "Silk rope"]
    type_in(player, "Find or add", "chain sh")
    assert rows(player)[:3] == ["Backpack · 27 lb", "Chain shirt", "To add or buy"]
    player.press("Escape")
    player.switch("Chain shirt")
    assert (player.number("ac"), player.number("weight")) == ("14", f"{2 + 25 + 2 * 5} lb")
    assert rows(player)[:3] == ["Worn", "Chain shirt", "Backpack · 2 lb"]


def test_a_game_with_no_catalog_loots_plain_coins_and_makes_what_is_typed(start):
    player = start(content("penumbra"))
    gear = page(player)
    player.click("Loot or spend…")
    type_in(player, "Coins", "5 gems")
    player.press("Return")
    type_in(player, "Coins", "120")
    player.press("Return")
    add(player, "Lantern")
    player.fill("Price", "15")
    assert rows(player) == ["Carried", "Lantern"]
    assert (gear.totals.purse.text(), gear.totals.wealth.text()) == ("120 coins", "135 coins")


def test_a_gift_to_a_companion_is_one_step(start):
    rope = item("gear", "Rope", quantity=3)
    player = start(content("pf1", rope, companions=[{"name": "Mule"}]))
    page(player)
    player.click("Give…")
    type_in(player, "Number", 2)
    player.click("Give")
    character = player.view.document.character
    assert (character.items[0].quantity, character.companions[0].items[0].quantity) == (1, 2)
    player.press("Ctrl+Z")
    character = player.view.document.character
    assert (character.items[0].quantity, character.companions[0].items) == (3, ())


@pytest.mark.parametrize("undone_by", [0, 1])
def test_a_gift_to_another_open_character_is_undone_on_both_sheets(start, undone_by):
    player = start(content("pf1", name="Ana"))
    player.window.workspace.create(lambda: player.view.document.sheet)
    page(player)
    add(player, "dagger")
    player.click("Give…")
    player.click("Give")
    sessions = player.view.session.all_open()

    def daggers():
        return [len(each.document.character.items) for each in sessions]

    assert daggers() == [1, 0]
    sessions[undone_by].undo()
    assert daggers() == [0, 1]
    sessions[undone_by].redo()
    assert daggers() == [1, 0]


@pytest.mark.parametrize("undone_by", [0, 1])
def test_undoing_a_gift_keeps_one_dagger_and_the_other_sheets_later_edits(start, undone_by):
    player = start(content("pf1", name="Ana"))
    player.window.workspace.create(lambda: player.view.document.sheet)
    page(player)
    add(player, "dagger")
    player.click("Give…")
    player.click("Give")
    sessions, told = player.view.session.all_open(), []
    sessions[undone_by].document.refused.connect(told.append)
    sessions[1 - undone_by].do(Change("Rename", {("name",): "Bo"}))
    for step, daggers in (
        (sessions[undone_by].undo, [0, 1]),
        (sessions[undone_by].redo, [1, 0]),
        (sessions[undone_by].undo, [0, 1]),
        (sessions[1 - undone_by].undo, [1, 0]),
    ):
        step()
        assert [len(each.document.character.items) for each in sessions] == daggers
        assert (sessions[1 - undone_by].document.character.name, told) == ("Bo", [])


def test_arrows_that_joined_a_stack_are_taken_back_after_a_later_edit(start):
    player = start(content("pf1", item("ammunition", "Arrows", quantity=20), name="Ana"))
    player.window.workspace.create(lambda: player.view.document.sheet)
    page(player)
    player.click("Give…")
    type_in(player, "Number", 5)
    player.click("Give")
    receiver, giver = sessions = player.view.session.all_open()
    receiver.do(Change("Rename", {("name",): "Bo"}))
    assert [each.document.character.items[0].quantity for each in sessions] == [25, 15]
    giver.undo()
    assert [each.document.character.items[0].quantity for each in sessions] == [20, 20]


def test_undoing_a_gift_says_so_if_it_has_been_sold(start):
    player = start(content("pf1", name="Ana"))
    player.window.workspace.create(lambda: player.view.document.sheet)
    page(player)
    add(player, "dagger")
    player.click("Give…")
    player.click("Give")
    (receiver, giver), told = player.view.session.all_open(), []
    giver.document.refused.connect(told.append)
    receiver.do(Change("Sell", {("items",): ()}))
    giver.undo()
    assert "Dagger is gone" in told[0]


def test_a_weapon_goes_to_the_off_hand_from_its_card(start):
    player = start(content("pf1", item("weapon", "Dirk", damage="1d4")))
    page(player)
    player.click("Move to the off hand")
    assert player.view.document.character.items[0].grip.off_hand
