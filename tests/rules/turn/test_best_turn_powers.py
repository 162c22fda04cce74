"""The feats, powers and spells that Best turn tries besides stances."""

import pytest

from builders import after, buff, item, picked
from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.editing import Change
from turn_builders import CLUB, hero, searched


def test_vital_strike_is_tried_on_one_attack_and_never_on_a_full_one():
    """At +6 it hits AC 11 on 16 faces, and its second attack on 11."""
    maul = item("weapon", "Maul", damage="2d6", critical="x1")
    feat = picked(catalog_for("pf1"), "Vital Strike")
    turns = searched(hero("pf1", maul, feat, levels={"Fighter": 6}, str=10)).ranked(by_drop=False)
    assert [(each.words, each.odds.mean) for each in turns[:2]] == [
        ("Maul, one attack, with Vital Strike", pytest.approx(0.8 * 14)),
        ("Maul, full attack", pytest.approx((0.8 + 0.55) * 7)),
    ]


def test_savage_attacker_is_free_and_so_is_always_tried():
    """At +2 it hits AC 13 half the time. The better of two d2 is 1.75, and of two 2d2, 3.375."""
    pick = item("weapon", "Pick", damage="1d2")
    feat = picked(catalog_for("srd52"), "Savage Attacker")
    best = next(
        e for e in searched(hero("srd52", pick, feat, ac=13)).ranked(False) if "Pick" in e.words
    )
    assert (best.words, best.costs) == ("Pick, with Savage Attacker", ())
    assert best.odds.mean == pytest.approx(0.45 * 1.75 + 0.05 * 3.375)


def test_a_power_that_asks_for_a_weapon_is_tried_on_each():
    boon = {
        "name": "Hallow",
        "active": False,
        "asks": "weapon",
        "timing": {"action": "free", "duration": 10, "asks_anew": True},
        "effects": [{"target": "damage", "value": 5, "only_for": "$"}],
    }
    dirk = item("weapon", "Dirk", damage=4, critical="x1")
    sheet = hero("pf1", dirk, CLUB, boon, str=10)
    best = searched(sheet).ranked(by_drop=False)[0]
    assert (best.words, best.odds.mean) == ("Club, with Hallow (Club)", pytest.approx(0.5 * 15))
    assert after(sheet, best.change).character.features[0].choice == "Club"


def test_manyshot_is_tried_as_one_attack():
    """At +6 - 4 it hits AC 11 on 12 faces, with two arrows of 10."""
    bow = item("weapon", "Bow", style="ranged", damage=10, critical="x1", tags=["bow"])
    feat = picked(catalog_for("srd35"), "Manyshot")
    sheet = hero("srd35", bow, feat, levels={"Fighter": 6}, dex=10)
    best = searched(sheet, is_single=True).ranked(by_drop=False)[0]
    assert (best.stances, best.odds.mean) == (("Manyshot, 2 arrows",), pytest.approx(0.6 * 20))


def test_a_bonus_action_spell_is_cast_before_the_attack_if_uses_may_be_spent():
    """At +2 it hits AC 13 half the time, and a critical hit rolls the d6 twice."""
    mark = picked(
        catalog_for("srd5"),
        "Hunter's Mark",
        casting={"cast_as": "Ranger", "spell_level": 1},
        active=False,
    )
    sheet = hero("srd5", item("weapon", "Maul", damage=10), mark, ac=13, levels={"Ranger": 2})
    assert searched(sheet).ranked(False)[0].words == "Maul"
    best = searched(sheet, may_spend=True).ranked(False)[0]
    assert best.odds.mean == pytest.approx(0.5 * 13.5 + 0.05 * 3.5)
    assert best.costs == (
        "spends 1 of your Level 1 slots",
        "casts Hunter's Mark",
        "takes your bonus action",
    )
    assert after(sheet, best.change).spent("slots.level_1") == 1


def test_a_magus_casts_into_his_blade_and_attacks_twice_only_in_spell_combat():
    """At +1 he hits AC 7 on 15 faces, or on 13 in spell combat. The spell is 2d6."""
    blade = item("weapon", "Blade", damage=10, critical="x1")
    grasp = picked(
        catalog_for("pf1"),
        "Shocking grasp",
        casting={"cast_as": "Magus", "spell_level": 1},
        active=False,
    )
    grasp["tags"] = ["always_prepared"]
    sheet = hero("pf1", blade, grasp, ac=7, levels={"Magus": 2}, int=12, str=10)
    turns = {each.words: each for each in searched(sheet, may_spend=True).ranked(False)}
    one = turns["Blade, one attack, with Spellstrike, Shocking grasp"]
    both = turns["Blade, full attack, with Spell combat, Spellstrike, Shocking grasp"]
    assert one.odds.mean == pytest.approx(0.75 * 17)
    assert both.odds.mean == pytest.approx(2 * 0.65 * 10 + (1 - 0.35**2) * 7)
    for taken in (one, both):
        best = searched(after(sheet, taken.change)).ranked(False)[0]
        assert (best.odds.mean, best.verb) == (pytest.approx(taken.odds.mean), "Roll")


def magus(*prepared):
    """Each prepared spell is its name, the level of its slot and any metamagic."""
    casting = {"cast_as": "Magus", "spell_level": 1}
    catalog = catalog_for("pf1")
    spells = [picked(catalog, name, casting=casting, active=False) for name, *_ in prepared]
    ready = [
        {"spell": name, "slots": f"slots.magus_level_{level}", "metamagic": metamagic}
        for name, level, *metamagic in prepared
    ]
    feat, foe = picked(catalog, "Empower Spell"), {"saves": {"ref": 0}}
    return hero("pf1", CLUB, feat, *spells, foe=foe, levels={"Magus": 7}, int=18, prepared=ready)


def test_a_spell_in_a_weapon_is_named_with_its_metamagic():
    best = searched(magus(("Shocking grasp", 3, "empower_spell")), may_spend=True).ranked(False)[0]
    assert best.stances[-1] == "Shocking grasp (empower spell)"


def test_no_other_spell_is_advised_once_one_has_been_cast_into_a_weapon():
    first = searched(magus(("Shocking grasp", 1), ("Burning hands", 1)), may_spend=True)
    assert "Burning hands" in [each.title for each in first.ranked(False)]
    then = searched(after(first.sheet, first.ranked(False)[0].change), may_spend=True)
    assert "Burning hands" not in [each.title for each in then.ranked(False)]
    assert "Left out Burning hands: you have cast a spell in this turn." in then.report


def test_another_type_of_damage_is_chosen_only_where_it_helps():
    """At +2 it hits AC 13 half the time."""
    maul = item("weapon", "Maul", damage=10, hit={"damage_type": "bludgeoning"})
    force = buff("Empowered", "deals_force", 1, situation="Strike with force")
    for resists, words in (("", "Maul"), ("bludgeoning", "Maul, with Strike with force")):
        sheet = hero("srd52", maul, force, ac=13, foe={"resists": resists})
        best = searched(sheet).ranked(by_drop=False)[0]
        assert (best.words, best.odds.mean) == (words, pytest.approx(5))


def test_boots_of_speed_are_tried_for_a_round_of_their_haste():
    """At +1 it hits AC 11 on 11 faces, twice."""
    sheet = hero("pf1", CLUB, picked(catalog_for("pf1"), "Boots of speed", equipped=True), str=10)
    assert searched(sheet).ranked(False)[0].stances == ()
    best = searched(sheet, may_spend=True).ranked(False)[0]
    assert (best.stances, best.odds.mean) == (("Haste",), pytest.approx(2 * 0.55 * 10))


@pytest.mark.parametrize("game", ["pf1", "srd35"])
def test_a_smite_is_not_spent_on_a_target_of_another_alignment(game):
    def best(alignment):
        foe = {"details": {"alignment": alignment}}
        sheet = hero(game, CLUB, foe=foe, levels={"Paladin": 1})
        features = catalog_for(game).find("Paladin", "classes").entry.features
        smite = [each for each in features if each.name == "Smite evil"]
        sheet = after(sheet, Change("", {("classes", 0, "features"): smite}))
        return searched(sheet, may_spend=True).ranked(False)

    assert "Smite evil" in best("CE")[0].words
    assert not any("Smite evil" in each.words for each in best("N"))
