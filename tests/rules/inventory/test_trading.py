"""Coins, buying, selling and giving, against arithmetic."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import after, item, picked, sheet_of, values
from gambeson_app.catalogs import catalog_for
from gambeson_rules.catalog.adding import adding
from gambeson_rules.catalog.search import Found
from gambeson_rules.catalog.sections import ITEM_SECTIONS
from gambeson_rules.character.editing import Change
from gambeson_rules.character.money import METALS, PLAIN, sum_of
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.errors import RulesError
from gambeson_rules.game.playing import switched
from gambeson_rules.game.using import used
from gambeson_rules.games import game_named
from gambeson_rules.inventory import trading
from gambeson_rules.inventory.places import moves
from gambeson_rules.inventory.pricing import wealth, worth_text
from gambeson_rules.reports.inventory import load_of

FIRST = ("items", 0)


def owner(*names, game="pf1", **fields):
    return sheet_of(game, *(picked(catalog_for(game), name) for name in names), **fields)


def use_the_first(sheet, *faces):
    power, game = sheet.character.items[0].features[0], game_named(sheet.character.game)
    return after(sheet, used(game, sheet, (*FIRST, "features", 0), power, TypedFaces(faces)))


def ids():
    return map("id{}".format, count()).__next__


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("120 gp, 3 sp", {"gp": 120, "sp": 3}),
        ("−5gp 2sp", {"gp": -5, "sp": -2}),
        ("-10 gp +1 pp", {"gp": -10, "pp": 1}),
        ("1,200 Gold pieces and 4 copper", {"gp": 1_200, "cp": 4}),
        ("2.55 gp", {"gp": 2, "sp": 5, "cp": 5}),
        ("40", {"gp": 40}),
    ],
)
def test_coins_are_read_as_people_type_them(typed, coins):
    assert METALS.read(typed) == coins


@pytest.mark.parametrize("typed", ["", "gp", "5 gems", "5 gp 3", "1,20 gp", "0.5 cp", "9" * 30])
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(RulesError):
        METALS.read(typed)


def test_a_game_that_names_no_money_has_one_coin():
    assert PLAIN.read("15") == PLAIN.read("15 coins") == {"coins": 15}
    sheet = sheet_of("upheaval", item("gear", "Lamp", price="15"))
    assert trading.offered_price(sheet, FIRST, 1) == "7 coins"


@given(st.dictionaries(st.sampled_from(METALS.coins), st.integers(0, 30)), st.integers(0, 20_000))
def test_paying_takes_exactly_the_price_or_all_there_is(purse, price):
    paid = {coin: -number for coin, number in METALS.counted_out(price).items()}
    left = METALS.purse_after(purse, paid)
    assert sum_of(left) == max(0, sum_of(purse) - price)
    assert all(number > 0 for number in left.values())


def test_spending_makes_change_and_is_named_for_the_journal():
    sheet = sheet_of("srd5", coins={"pp": 1, "cp": 7})
    change = trading.looted(sheet, "-2 gp 5 sp")
    assert (change.name, change.warning) == ("Spend 2 gp 5 sp", "")
    assert sum_of(after(sheet, change).character.coins) == 1_007 - 250
    assert trading.looted(sheet, "9 gp", " The troll's  hoard").name == "The troll's hoard"


def test_buying_while_short_is_refused_and_what_is_paid_for_joins_the_stack():
    sheet = owner("potion of fly", coins={"gp": 1_000})
    potion = owner("potion of fly").character.items[0]
    with pytest.raises(RulesError, match=f"{2 * 750 - 1_000} gp short"):
        trading.bought(sheet, potion, 2, worth_text(sheet, potion, 2))
    change = trading.bought(sheet, potion, 2, "1,000 gp")
    character = after(sheet, change).character
    assert ([each.quantity for each in character.items], character.coins) == ([3], {})


def test_a_second_wand_is_its_own():
    sheet = owner("wand of fly")
    twice = after(sheet, trading.added(sheet, sheet.character.items[0], 1))
    assert [each.quantity for each in twice.character.items] == [1, 1]


def test_what_is_bought_joins_no_stack_in_a_chest_that_was_left_behind():
    chest = item("gear", "Chest", id="chest", place={"left_behind": True})
    sheet = sheet_of("pf1", item("gear", "Anvil", weight=10, place={"inside": "chest"}), chest)
    anvil = sheet.character.items[0].updated(place={"inside": ""})
    richer = after(sheet, trading.bought(sheet, anvil, 2, "0"))
    assert richer.hero.value("weight") == 2 * 10


def test_a_magic_bow_sells_for_half():
    sheet = owner("+2 holy composite longbow (+2 Str)")
    half = (100 + 2 * 100 + 300 + 2_000 * 4**2) // 2
    change = trading.sold(sheet, FIRST, 1, trading.offered_price(sheet, FIRST, 1))
    character = after(sheet, change).character
    assert (character.coins, character.items) == ({"gp": half}, ())
    assert change.name == "Sell +2 holy composite longbow (+2 Str)"


def test_part_of_a_bundle_sells_by_the_piece_at_any_price():
    sheet = owner("arrows")
    assert trading.offered_price(sheet, FIRST, 8) == "2 sp"
    character = after(sheet, trading.sold(sheet, FIRST, 8, "3 gp")).character
    assert (character.items[0].quantity, character.coins) == (12, {"gp": 3})
    with pytest.raises(RulesError, match="below 0"):
        trading.sold(sheet, FIRST, 8, "-3 gp")


def test_wealth_counts_coins_stacks_and_the_charges_that_are_left():
    sheet = owner("wand of cure light wounds", "arrows", coins={"sp": 5}, levels={"Cleric": 1})
    assert wealth(use_the_first(sheet, 4)) == 100 * (750 * 49 // 50 + 1) + 50


def test_a_wand_is_given_with_its_charges_as_they_are():
    giver = use_the_first(owner("wand of cure light wounds", levels={"Cleric": 1}), 4)
    receiver = owner()
    gift = trading.gift(giver.character, FIRST, 1, receiver, ids())
    assert (wealth(after(giver, gift.given)), wealth(after(receiver, gift.received))) == (0, 73_500)


def test_a_draught_goes_on_working_for_the_one_who_drank_it():
    giver = owner("potion of bull's strength")
    giver = use_the_first(after(giver, trading.added(giver, giver.character.items[0], 1)))
    gift = trading.gift(giver.character, FIRST, 1, owner(), ids())
    assert after(giver, gift.given).hero.value("str") == 14
    assert after(owner(), gift.received).hero.value("str") == 10


def test_a_container_is_given_with_its_contents_and_sold_without_them():
    sack, purse = item("gear", "Sack"), item("gear", "Purse", place={"inside": "Sack"})
    giver = sheet_of("pf1", sack, purse, item("gear", "Gem", place={"inside": "Purse"}))
    gift = trading.gift(giver.character, FIRST, 1, owner(), ids())
    sack, purse, gem = after(owner(), gift.received).character.items
    assert (purse.place.inside, gem.place.inside) == (sack.id, purse.id)
    assert after(giver, gift.given).character.items == ()
    assert len(after(giver, trading.sold(giver, FIRST, 1, "0")).character.items) == 2


def test_a_container_never_moves_into_its_own_contents_and_is_left_behind_with_them():
    purse = item("gear", "Purse", weight=1, tags=["container"], place={"inside": "Sack"})
    sheet = sheet_of("pf1", item("gear", "Sack", weight=2), purse, item("gear", "Hat", weight=4))
    ((words, change),) = moves(sheet.character, FIRST, ids())
    assert (words, after(sheet, change).hero.value("weight")) == ("Leave it behind", 4)


def test_fifth_edition_arrows_cost_a_gold_piece_for_twenty_and_magic_has_no_price():
    assert wealth(owner("arrows", "+1 arrows", "+1 longsword", game="srd5")) == 100


def test_a_second_suit_of_armor_is_bought_put_away_and_then_takes_the_place_of_the_first():
    catalog, sheet = catalog_for("pf1"), owner("scale mail", str=18)
    spare = owner("chain shirt").character.items[0]
    sheet = after(sheet, trading.bought(sheet, spare, 1, "0 gp"))
    assert values(sheet, "ac", "check_penalty") == (10 + 5, -4)
    sheet = after(sheet, switched(game_named("pf1"), sheet, ("items", 1), catalog))
    assert values(sheet, "ac", "check_penalty") == (10 + 4, -2)


def browsed(sheet, name):
    (found, *_) = (e for e in catalog_for("pf1").listings(*ITEM_SECTIONS) if e.name == name)
    return after(sheet, adding(Found.of(found), sheet.character, name.lower()[:4]))


def test_a_first_suit_from_the_catalog_is_worn_and_a_second_is_put_away():
    sheet = browsed(browsed(owner(), "Breastplate"), "Chainmail")
    assert [each.equipped for each in sheet.character.items] == [True, False]


@pytest.mark.parametrize(("count", "bonuses"), [(1, [11]), (2, [11, 6]), (5, [11, 6, 1])])
def test_a_full_attack_throws_no_more_javelins_than_there_are(count, bonuses):
    sheet = browsed(owner(levels={"Fighter": 11}), "Javelin")
    sheet = after(sheet, Change("", {(*FIRST, "quantity"): count}))
    assert sheet.strike("Javelin").bonuses == bonuses


def test_a_files_javelin_with_no_quantity_keeps_its_routine():
    sheet = sheet_of("pf1", item("weapon", "Javelin", style="thrown"), levels={"Fighter": 11})
    assert sheet.strike("Javelin").bonuses == [11, 6, 1]


def test_an_overloaded_character_is_just_that():
    sheet = sheet_of("pf1", item("gear", "Anvil", weight=150))
    assert load_of(sheet).title == "Overloaded"
