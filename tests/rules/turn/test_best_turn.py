"""Best turn, against setting each combination of stances by hand."""

from itertools import product

import pytest

from builders import after, buff, item, picked, plan_of, read_sheet, rolled
from gambeson_app.catalogs import catalog_for
from gambeson_resources import EXAMPLES
from gambeson_rules.character.editing import Change
from gambeson_rules.game.playing import time_passed
from gambeson_rules.game.target_chips import target_chips
from gambeson_rules.game.targeting import struck
from gambeson_rules.games import GAMES
from gambeson_rules.odds.chances import chances
from gambeson_rules.turn.idle_stances import cannot_affect_attacks
from turn_builders import ARROWS, BOW, CLUB, SWORD, example, hero, searched, stance


def test_it_agrees_with_every_combination_set_by_hand():
    names = ("Power Attack", "Combat Expertise", "Rapid Shot")
    feats = [picked(catalog_for("srd35"), name, active=False) for name in names]
    foe = {"reduction": "5/good", "miss_chance": 20, "hit_points": 38}
    sheet = hero("srd35", SWORD, BOW, ARROWS, *feats, ac=15, foe=foe, str=18, levels={"Fighter": 6})
    by_hand = set()
    for power, expertise, rapid in product(range(7), range(6), (False, True)):
        edits = {("features", 2, "active"): rapid}
        for place, amount in enumerate((power, expertise)):
            edits |= {
                ("features", place, "active"): amount > 0,
                ("features", place, "choice"): amount,
            }
        for weapon in ("Sword", "Bow"):
            plan = plan_of(after(sheet, Change("", edits)), weapon, against=15, full=True, foe=foe)
            odds = chances(plan, 38)
            by_hand.add((round(odds.mean, 9), round(odds.drops, 9), weapon, power, expertise))

    search = searched(sheet)
    assert search.tried == search.count == 7 * 2
    fulls = [
        each
        for each in search.ranked(False)
        if each.title in ("Sword, full attack", "Bow, full attack")
    ]
    found = {(round(each.odds.mean, 9), round(each.odds.drops, 9)) for each in fulls}
    assert found == {each[:2] for each in by_hand if not each[-1]}
    winners = [max(by_hand), max(by_hand, key=lambda each: each[1])]
    assert winners[0] != winners[1]
    for by_drop, (mean, _, weapon, power, _) in enumerate(winners):
        best = search.listed(bool(by_drop))[0]
        assert best.words == f"{weapon}, full attack, with Power Attack ({power})"
        taken = plan_of(after(sheet, best.change), weapon, against=15, full=True, foe=foe)
        assert chances(taken).mean == pytest.approx(mean)
    bow = next(each for each in search.listed(False) if each.title.startswith("Bow"))
    assert bow.costs[-1].endswith("of your Arrows")


@pytest.mark.parametrize("game", ["upheaval", "pf1"])
def test_rival_stances_are_never_on_together(game):
    tiger, crane = stance("Tiger", "style", damage=4, ac=-2), stance("Crane", "style", damage=1)
    sheet = hero(game, CLUB, tiger, crane | {"active": True}, stance("Aim", attack=2))
    search = searched(sheet)
    best = search.ranked(False)[0]
    assert search.tried == 3 * 2
    assert (best.stances, best.odds.mean) == (("Tiger", "Aim"), pytest.approx(0.6 * 14))
    assert best.costs == ("your AC goes from 10 to 8",)
    assert [each.active for each in after(sheet, best.change).character.features] == [1, 0, 1]


def test_a_turn_has_one_swift_action_and_an_idle_stance_is_left_as_it_is():
    swift = (stance(name, action="swift", damage=n) for name, n in (("Edge", 2), ("Spark", 1)))
    search = searched(hero("pf1", CLUB, *swift, stance("Guard", ac=1)))
    assert search.count == search.tried == 3
    assert [each.stances for each in search.ranked(False) if each.title == "Club"] == [
        ("Edge",),
        ("Spark",),
        (),
    ]


def test_what_cannot_add_to_an_attack_is_not_tried_unless_a_formula_asks_for_it():
    wards = [stance(f"Ward {n}", ac=1, saves=1, attack="-(1 + bab / 4)") for n in range(20)]
    search = searched(hero("pf1", CLUB, *wards, stance("Edge", damage=2)))
    assert (search.tried, search.ranked(False)[0].stances) == (2, ("Edge",))
    assert "20 stances could not add to your damage" in search.report
    riposte = buff("Riposte", "damage", 10, when="on.ward_3")
    assert searched(hero("pf1", CLUB, *wards, riposte)).ranked(False)[0].stances == ("Ward 3",)
    bash = buff("Bash", "damage", "5 * (ac - 10)")
    assert searched(hero("pf1", CLUB, wards[0], bash)).ranked(False)[0].stances == ("Ward 0",)


@pytest.mark.parametrize("game", GAMES)
def test_no_attack_reads_the_numbers_that_are_passed_over(game):
    sheet = example(game, defenses={"ac": 8, "touch_ac": 8, "defense": 8})
    book = sheet.hero.book
    beside = (name for name in book.names.targets if cannot_affect_attacks(book, name))
    ward = {"name": "Ward", "effects": [{"target": name, "value": 3} for name in beside]}
    warded = after(sheet, Change("", {("features",): (*sheet.character.features, ward)}))
    assert warded.main_defense.value != sheet.main_defense.value
    turns = [searched(each, may_spend=True).ranked(False) for each in (sheet, warded)]
    assert [each.odds for each in turns[0]] == [each.odds for each in turns[1]]


DIRK = item("weapon", "Dirk", damage=4, tags=["light"])
OFF_HAND = DIRK | {"name": "Main-gauche", "grip": {"off_hand": True}}


@pytest.mark.parametrize("game", ["srd5", "srd52"])
def test_a_bonus_action_adds_the_off_hand_unless_something_else_takes_it(game):
    """At +5 against AC 11, each attack hits 75% of the time."""
    sheet = hero(game, DIRK, OFF_HAND, str=16, levels={"Barbarian": 1})
    best = searched(sheet, may_spend=True).ranked(False)[0]
    assert (best.words, best.costs) == ("Dirk and Main-gauche", ("takes your bonus action",))
    assert best.odds.mean == pytest.approx(0.75 * (7 + 4))
    assert searched(sheet, is_single=True).ranked(False)[0].words == "Dirk"


def test_a_monk_follows_a_staff_with_a_flurry():
    """At +5 against AC 11, 75% of attacks hit and 5% roll their d4 twice."""
    staff = item("weapon", "Staff", damage=8, tags=["monk"])
    best = searched(hero("srd5", staff, dex=16, levels={"Monk": 2}), may_spend=True).ranked(False)[
        0
    ]
    assert best.words == "Staff and Unarmed strike, with Flurry of Blows"
    assert best.odds.mean == pytest.approx(0.75 * 11 + 2 * (0.75 * 5.5 + 0.05 * 2.5))


@pytest.mark.parametrize(("charges", "extra"), [(1, 3), (2, 3 + 2)])
def test_riders_are_tried_together_as_far_as_they_stack_and_can_be_paid_for(charges, extra):
    cost = {"cost": {"pool": "uses.Ki", "paid": "tick"}}
    riders = [
        buff(name, "damage", amount, situation=name, group=group) | cost
        for name, amount, group in (("Flame", 3, "heat"), ("Ember", 1, "heat"), ("Edge", 2, ""))
    ]
    sheet = hero("pf1", CLUB, *riders, buff("Ki", "uses.Ki", charges))
    best = searched(sheet, may_spend=True).ranked(False)[0]
    assert (best.odds.mean, len(best.stances)) == (pytest.approx(0.5 * (10 + extra)), charges)


def test_nothing_is_spent_unless_that_is_asked_for():
    sheet = hero("srd5", CLUB, levels={"Barbarian": 2})
    (free, *_), paid = searched(sheet).ranked(False), searched(sheet, may_spend=True).ranked(False)
    assert (free.stances, free.costs) == (("Reckless Attack",), ("attacks on you have advantage",))
    assert after(sheet, free.change).left("uses.Rage") == 2
    assert set(paid[0].stances) == {"Rage", "Reckless Attack"}
    assert "spends 1 of your Rage" in paid[0].costs
    assert after(sheet, paid[0].change).left("uses.Rage") == 1
    empty = after(sheet, Change("", {("spent", "uses.rage"): 2}))
    assert searched(empty, may_spend=True).count == 2


def test_judgments_are_picked_as_the_power_starts_and_only_so_many_at_once():
    sheet = hero("pf1", CLUB, ac=25, levels={"Inquisitor": 8})
    assert searched(sheet).count == 1
    search = searched(sheet, may_spend=True)
    # Bane goes on the club or a fist. Eight of the 13 judgments only defend.
    assert search.tried == search.count == 1 + 2 + (1 + 5 + 5 * 4 // 2)
    bane, best, *_ = search.ranked(False)
    assert (bane.stances, bane.odds.mean) == (("Bane (Club)",), pytest.approx(0.25 * (10 + 9)))
    assert best.stances == ("Judgment", "Destruction", "Justice")
    assert after(sheet, best.change).strike("Club").bonuses == [6 + 2, 1 + 2]


def test_one_attack_is_ranked_apart_from_the_full_attack():
    sheet = hero("pf1", CLUB, buff("Haste", "extra_attacks", 1))
    full, one = (searched(sheet, is_single=each).ranked(False)[0] for each in (False, True))
    assert (full.title, full.odds.mean) == ("Club, full attack", pytest.approx(10))
    assert (one.title, one.odds.mean) == ("Club, one attack", pytest.approx(5))


def test_a_spell_is_ranked_with_the_weapons_and_one_that_costs_only_when_asked():
    sheet = example("penumbra", defenses={"ac": 15}, saves={"dex": 2})
    free = searched(sheet).ranked(False)
    # +5 for 2d6+3, with the dice twice on a 20; DC 13 halves 3d6, which is odd half the time.
    assert (free[0].words, free[0].verb) == ("Ember lash", "Cast")
    assert free[0].odds.mean == pytest.approx(0.5 * 10 + 0.05 * 17)
    assert "Shard burst" not in [each.title for each in free]
    paid = searched(sheet, may_spend=True).ranked(False)[0]
    assert (paid.words, paid.costs) == ("Shard burst", ("spends 1 of your Shard burst",))
    assert paid.odds.mean == pytest.approx(0.5 * 10.5 + 0.5 * 5)
    empty = after(sheet, Change("", {("spent", "uses.shard_burst"): 2}))
    assert searched(empty, may_spend=True).ranked(False)[0].words == "Ember lash"


def test_a_save_in_false_world_stops_a_spell_unless_it_only_ties():
    sheet = example("false-world", defenses={"defense": 30}, saves={"dex": 2})
    best = searched(sheet, may_spend=True).ranked(False)[0]
    assert (best.words, best.odds.mean) == ("Tremor", pytest.approx(0.6 * 9))  # DC 14


def test_a_smite_is_tried_on_each_hit_but_the_target_is_not_taken_for_a_fiend():
    sheet = example("srd5", defenses={"ac": 15})
    assert not any(each.extras.ticks for each in searched(sheet).ranked(False))
    favored, best, *_ = searched(sheet, may_spend=True).ranked(False)
    assert favored.stances == ("Divine Favor", "Divine Smite")
    assert best.words == "+1 warhammer, all attacks, with Divine Smite"
    assert best.odds.mean == pytest.approx(2 * (0.65 * (13.5 + 4) + 0.05 * 13.5))
    assert best.costs == ("the roll takes at most 2 of your Level 1 slots",)
    (fiend,) = (e for e in target_chips(sheet.hero.book, sheet) if e.words == "Undead or fiend")
    sheet = after(sheet, fiend.switch)
    assert not searched(sheet).ranked(False)[0].costs
    best = searched(sheet, may_spend=True).ranked(False)[1]
    assert best.odds.mean == pytest.approx(2 * (0.65 * (18 + 4) + 0.05 * 18))


def test_what_harms_only_the_undead_is_not_advised_against_just_anyone():
    cleric = hero("pf1", CLUB, foe={"saves": {"will": 0}}, levels={"Cleric": 9})
    search = searched(cleric, may_spend=True)
    assert "Channel energy" not in [each.title for each in search.ranked(False)]
    assert "Left out Channel energy: it harms only undead" in search.report


def test_turning_is_no_damage():
    cleric = hero("srd35", CLUB, foe={"hit_points": 30}, levels={"Cleric": 9})
    name = "Turn or rebuke undead"
    assert name not in [each.title for each in searched(cleric, may_spend=True).ranked(False)]
    change = struck(cleric, cleric.strike(name).name, rolled(cleric, name, 6, 6))
    assert (after(cleric, change) if change else cleric).character.target.hit_points == 30


def test_it_says_what_it_could_not_try():
    crowded = hero("pf1", CLUB, *(stance(f"Form {n}", damage=1) for n in range(13)))
    assert searched(crowded).report.startswith("Your stances make 8,192 combinations")
    ray = item("weapon", "Ray", damage=3, aim={"touch": True})
    assert "Left out Ray: give the target's touch AC." in searched(hero("pf1", CLUB, ray)).report


@pytest.mark.parametrize("game", GAMES)
def test_every_example_has_a_best_turn_that_can_be_taken(game):
    sheet = read_sheet((EXAMPLES / f"{game}.gambeson").read_bytes())
    foe = {"defenses": {"ac": 8, "touch_ac": 8, "defense": 8}, "hit_points": 10}
    sheet = after(sheet, Change("", {("target",): foe}))
    best = searched(sheet).listed(False)[0]
    assert best.odds.mean > 0
    assert not searched(after(sheet, best.change)).listed(False)[0].change.edits


def test_a_stance_that_breaks_a_riders_formula_is_left_out():
    pool = {"name": "Ki", "uses": {"count": "6 / (2 - str)"}}
    rider = buff("Zap", "damage", 3, situation="Zap") | {
        "cost": {"pool": "uses.ki", "paid": "tick"}
    }
    search = searched(hero("pf1", CLUB, stance("Bulk", str=4), pool, rider, str=10), may_spend=True)
    assert "division by zero" in search.report
    assert "Club, with Zap" in [each.words for each in search.ranked(by_drop=False)]


def test_a_stance_that_takes_the_swift_action_says_so():
    best = searched(hero("pf1", CLUB, stance("Surge", action="swift", damage=2))).ranked(False)[0]
    assert (best.words, best.costs) == ("Club, with Surge", ("takes your swift action",))


def test_a_melee_attack_says_that_the_target_is_out_of_reach():
    for distance, costs in ((5, ()), (60, ("you must first close in from 60 ft",))):
        assert (
            searched(hero("pf1", CLUB, foe={"distance": distance})).ranked(False)[0].costs == costs
        )


def test_a_swift_action_that_was_taken_is_not_taken_again_in_that_round():
    stances = (stance(name, action="swift", damage=n) for name, n in (("Surge", 3), ("Swell", 2)))
    sheet = hero("pf1", CLUB, *stances)
    sheet = after(sheet, searched(sheet).ranked(False)[0].change)
    search = searched(sheet)
    assert search.ranked(False)[0].stances == ("Surge",)
    assert "swift action is spent" in search.report
    game = sheet.hero.book
    sheet = after(sheet, time_passed(game, sheet, None, catalog_for("pf1")))
    assert searched(sheet).ranked(False)[0].stances == ("Surge", "Swell")
