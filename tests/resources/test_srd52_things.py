"""The items and beasts of 2024, by the book's arithmetic."""

from itertools import count

import pytest

from builders import after, arms, rolled, sheet_of, switched_on, thrown, values
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building.creatures import creature_of, kind_of, shape_added
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.game.using import ways_to_use
from gambeson_rules.games.srd52 import GAME
from gambeson_rules.turn.reactions import to_damage

CATALOG = catalog_for("srd52")


def owner(*gear, levels=None, **fields):
    items = [{"pick": each} for each in gear]
    return sheet_of("srd52", levels=levels or {"Fighter": 3}, format=3, items=items, **fields)


def creature(name):
    return creature_of(GAME, CATALOG.find(name, "creatures"))


def test_every_potion_takes_a_bonus_action():
    potions = [each.entry for each in CATALOG.listings("magic_items")]
    powers = [power for each in potions if "potion" in each.tags for power in each.features]
    assert {each.timing.action for each in powers} == {"bonus_action"}


def test_a_vicious_weapon_adds_to_every_hit_and_a_sharp_one_to_a_natural_twenty():
    assert arms(owner("vicious longsword", str=16), "Vicious longsword")[1] == "1d8+2d6+3"
    sheet = owner("mace of smiting", str=16)
    assert thrown(sheet, "Mace of smiting", 20, 2, 5, against=10)[2] == 2 + 5 + 3 + 1 + 7


def test_a_ring_of_warmth_takes_dice_off_cold_alone():
    sheet = owner("ring of warmth")
    assert to_damage(GAME, sheet, [(12, frozenset({"fire"}))]) == []
    (ward,) = to_damage(GAME, sheet, [(12, frozenset({"cold"}))])
    assert after(sheet, ward.change(TypedFaces([3, 4]))).hit_points == 10 + 6 + 6 - (12 - 7)


def test_a_potion_of_vitality_makes_a_hit_die_heal_its_maximum():
    sheet = owner("potion of vitality", con=14)
    (drink, *_) = ways_to_use(GAME, sheet, ("items", 0, "features", 0))
    sheet = after(sheet, drink.change(None))
    die = next(name for name in sheet.rollable if name.startswith("hit_dice"))
    assert rolled(sheet, die, 1).throws[0].outcome.amount == 10 + 2


def test_demon_armor_can_be_of_any_kind():
    assert values(owner("demonic leather armor", dex=14), "ac") == (11 + 2 + 1,)


@pytest.mark.parametrize(
    ("name", "ac", "hp", "weapon", "bonuses", "dice"),
    [
        ("Wolf", 12, 11, "Bite", [4], "1d6+2"),
        ("Black bear", 11, 19, "Rend", [4, 4], "1d6+2"),
        ("Giant spider", 14, 26, "Bite", [5], "1d8+2d6[poison]+3"),
    ],
)
def test_a_beast_has_its_numbers_alone_and_as_a_shape(name, ac, hp, weapon, bonuses, dice):
    beast, druid = creature(name), owner(levels={"Druid": 9})
    assert (values(beast, "ac", "max_hp"), arms(beast, weapon)) == ((ac, hp), (bonuses, dice))
    druid = after(druid, shape_added(GAME, druid, beast, map(str, count()).__next__))
    assert arms(switched_on(druid, name), weapon) == (bonuses, dice)


@pytest.mark.parametrize(
    ("name", "level"),
    [("Wolf", 2), ("Reef shark", 4), ("Octopus", 2), ("Owl", 8), ("Giant eagle", None)],
)
def test_wild_shape_asks_for_a_beast_and_minds_only_challenge_and_flight(name, level):
    beast = creature(name)
    assert GAME.shapes.least_level(beast, kind_of(beast)) == level


@pytest.mark.parametrize(
    ("name", "ac", "hit_points", "attack", "bonuses", "damage"),
    [
        ("Imp", 13, 21, "Sting", [5], "1d6+2d6[poison]+3"),
        ("Quasit", 13, 25, "Rend", [5], "1d4+3"),
        ("Pseudodragon", 14, 10, "Bite", [4, 4], "1d4+2"),
        ("Air elemental", 15, 90, "Thunderous Slam", [8, 8], "2d8+5"),
        ("Earth elemental", 17, 147, "Slam", [8, 8], "2d8+5"),
        ("Fire elemental", 13, 93, "Burn", [6, 6], "2d6+3"),
        ("Water elemental", 14, 114, "Slam", [7, 7], "2d8+4"),
    ],
)
def test_familiars_and_elementals_have_their_revised_figures(
    name, ac, hit_points, attack, bonuses, damage
):
    sheet = creature(name)
    assert (sheet.stats["ac"].value, sheet.hit_points) == (ac, hit_points)
    assert (sheet.strike(attack).bonuses, str(sheet.strike(attack).damage_roll)) == (
        bonuses,
        damage,
    )
