"""The catalog's enemies as the target."""

import pytest

from builders import after, buff, item, picked, plan_of, rolled, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building.creatures import creature_of
from gambeson_rules.catalog.enemies import enemy_of
from gambeson_rules.catalog.search import Found, search
from gambeson_rules.catalog.sections import TARGETS, Section
from gambeson_rules.game.contests import save_key
from gambeson_rules.game.creature_target import enemy_targeted, targeted
from gambeson_rules.odds.chances import chances
from gambeson_rules.reports.cards import catalog_card
from gambeson_rules.text import key

each_game = pytest.mark.parametrize("game", ["srd35", "pf1", "srd5", "srd52"])


def facing(sheet, name):
    game = sheet.hero.book
    catalog = catalog_for(game.key)
    enemy = enemy_of(catalog.find(name, Section.ENEMIES))
    return after(sheet, enemy_targeted(game, sheet, enemy, catalog))


def dealt(sheet):
    (throw,) = rolled(sheet, "Blade", 15, against=1, foe=sheet.character.target).throws
    return throw.damage


def blade(damage_type="slashing", **fields):
    return item("weapon", "Blade", damage=20, damage_type=damage_type, **fields)


@each_game
def test_every_enemy_makes_a_whole_target(game):
    sheet = sheet_of(game, blade())
    defenses = {key(each.label) for each in sheet.group("defense")}
    saves = set(map(save_key, sheet.saves))
    for listing in catalog_for(game).listings(Section.ENEMIES):
        enemy = enemy_of(listing)
        assert (enemy.foe.defenses.keys(), enemy.foe.saves.keys()) == (defenses, saves), enemy.id
        assert enemy.foe.hit_points, enemy.id
        assert enemy.summary.endswith("."), enemy.id
        assert catalog_card(sheet.hero.book, sheet, Found.of(listing)).title == enemy.name
        (throw,) = rolled(sheet, "Blade", 15, against=1, foe=enemy.foe).throws
        assert 0 <= throw.damage <= 2 * 20, enemy.id


@each_game
def test_the_usual_monsters_are_found_and_each_name_is_listed_once(game):
    catalog = catalog_for(game)
    for words in ("goblin", "orc", "ogre", "troll", "skeleton", "vampire", "red dragon", "wolf"):
        assert key(words) in key(search(words, catalog, TARGETS)[0].name)
    names = [each.name for each in search("", catalog, TARGETS)]
    assert len(set(names)) == len(names)


def test_a_wild_boar_has_its_printed_figures_and_not_those_of_a_companion():
    boar = search("boar", catalog_for("pf1"), TARGETS)[0].listing
    assert (enemy_of(boar).foe.defenses["ac"], enemy_of(boar).foe.hit_points) == (14, 18)


def test_the_2024_rules_offer_a_2014_monster_only_where_they_have_none_like_it():
    catalog = catalog_for("srd52")
    found = [*search("goblin", catalog, TARGETS), *search("orc", catalog, TARGETS)]
    assert [each.name for each in found if each.listing.book.endswith("5.1")] == ["Orc"]


@pytest.mark.parametrize(
    ("game", "name", "weapon", "damage"),
    [
        ("srd35", "Skeleton", {}, 20 - 5),
        ("srd35", "Skeleton", {"damage_type": "bludgeoning"}, 20),
        ("srd35", "Zombie", {"damage_type": "nonlethal"}, 0),
        ("srd35", "Adult red dragon", {"damage_type": "cold"}, 20 + 10),
        ("pf1", "Vampire", {"material": "silver", "enhancement": 1}, 20 + 1 - 1),
        ("pf1", "Vampire", {"enhancement": 1}, 20 + 1 - 10),
        ("pf1", "Iron golem", {"material": "adamantine"}, 20),
        ("pf1", "Spider swarm", {}, 0),
        ("srd5", "Werewolf", {}, 0),
        ("srd5", "Werewolf", {"material": "silver"}, 20),
        ("srd5", "Stone golem", {"material": "silver"}, 0),
        ("srd5", "Stone golem", {"material": "adamantine"}, 20),
        ("srd5", "Vampire", {}, 20 // 2),
        ("srd5", "Vampire", {"enhancement": 1}, 20 + 1),
        ("srd52", "Werewolf", {}, 20),
        ("srd52", "Ghost", {"enhancement": 2}, (20 + 2) // 2),
        ("srd52", "Skeleton", {"damage_type": "bludgeoning"}, 2 * 20),
    ],
)
def test_its_protections_stop_what_the_rule_says(game, name, weapon, damage):
    assert dealt(facing(sheet_of(game, blade(**weapon)), name)) == damage


@pytest.mark.parametrize(
    ("name", "ticked"),
    [
        ("Goblin", {"against_evil", "against_orcs_or_goblinoids"}),
        ("Balor", {"against_evil", "against_a_demon", "against_a_fiend_or_undead"}),
        ("Cloud giant", {"against_giants"}),
    ],
)
def test_its_type_and_alignment_tick_what_is_aimed_at_them(name, ticked):
    kinds = ("evil", "good", "giants", "orcs or goblinoids", "a demon", "a fiend or undead")
    banes = [buff(each, "damage", 2, situation=f"Against {each}") for each in kinds]
    sheet = facing(sheet_of("pf1", blade(), *banes), name)
    assert sheet.character.target.situations.keys() == ticked


def test_reduction_and_resistance_meet_each_arrow_of_a_manyshot():
    """Each arrow is 1d8+1 less 5, which averages 10/8, and 1d6 fire less 4, which averages 3/6."""
    bow = item(
        "weapon", "Bow", style="ranged", damage="1d8+1d6[fire]+1", tags=["bow"], critical="x1"
    )
    feat = picked(catalog_for("srd35"), "Manyshot")
    sheet = sheet_of("srd35", bow, feat, levels={"Fighter": 6}, dex=10)
    foe = {"reduction": "5/-", "resists": "fire 4"}
    asked = {"against": 11, "foe": foe, "situations": {"Manyshot, 2 arrows": True}}
    (throw,) = rolled(sheet, "Bow", 15, 8, 1, 6, 2, **asked).throws
    assert throw.damage == (8 + 1 - 5) + 0 + (6 - 4) + 0
    assert chances(plan_of(sheet, "Bow", **asked)).mean == pytest.approx(0.6 * 2 * (10 / 8 + 3 / 6))


@pytest.mark.parametrize(
    ("name", "alignment", "is_formless"),
    [("Huge fire elemental", "neutral", True), ("Treant", "neutral good", False)],
)
def test_a_creature_has_its_alignment_and_its_subtypes_immunities(name, alignment, is_formless):
    sheet, catalog = sheet_of("pf1", blade()), catalog_for("pf1")
    creature = creature_of(sheet.hero.book, catalog.find(name, Section.CREATURES))
    foe = after(sheet, targeted(sheet.hero.book, sheet, creature, catalog)).character.target
    assert foe.details["alignment"] == alignment
    assert ("precision damage" in foe.immune, "flanking" in foe.immune) == (is_formless,) * 2
