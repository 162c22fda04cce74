"""Saves, spell resistance and concealment, as rolled and in the odds."""

import icepool
import pytest

from builders import after, buff, item, picked, plan_of, rolled, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.editing import Change
from gambeson_rules.dice.faces import FacesNeeded
from gambeson_rules.game.targeting import struck
from gambeson_rules.games import game_named
from gambeson_rules.odds.chances import chances
from gambeson_rules.odds.outlook import outlook
from gambeson_rules.reports.attack_lines import prospects
from gambeson_rules.rolls.accounts import account, log_rows, preview
from gambeson_rules.rolls.summary import summary_of
from rules.rolls.test_protections import every_total, sword


def power(save="Reflex half", damage="2d4", resisted=True, **impact):
    """A spell of caster level 5, with DC 15."""
    impact = {"damage": damage, "damage_type": "fire", "save": save, "dc": 15, **impact}
    casting = {"spell_level": 1, "caster_level": 5}
    return {"name": "Blast", "impact": impact, "casting": casting, "spell": {"resisted": resisted}}


def caster(game, *entries, **fields):
    return sheet_of(game, *entries, format=3, **fields)


def dealt(sheet, *faces, name="Blast", against=None, **foe):
    return [each.damage for each in rolled(sheet, name, *faces, against=against, foe=foe).throws]


def test_the_save_is_thrown_before_the_damage_that_it_halves():
    sheet = caster("pf1", power())
    assert dealt(sheet, 11, 4, 3, saves={"ref": 3}) == [7]
    assert dealt(sheet, 12, 4, 3, saves={"ref": 3}) == [3]
    assert dealt(sheet, 12, 4, 3, saves={"ref": 3}, resists="fire 2") == [1]
    assert dealt(sheet, 4, 3, saves={"will": 3}) == [7]
    with pytest.raises(FacesNeeded) as needed:
        dealt(sheet, saves={"ref": 3})
    assert needed.value.purpose == "Target's Reflex save, against DC 15. "


@pytest.mark.parametrize(
    ("game", "save", "foe", "if_saved", "if_failed"),
    [
        ("pf1", "Reflex half", {"evasion": "evasion"}, 0, 8),
        ("srd35", "Reflex half", {"evasion": "improved evasion"}, 0, 4),
        ("pf1", "Fortitude half", {"evasion": "improved evasion"}, 4, 8),
        ("pf1", "Reflex negates", {}, 0, 8),
        ("srd5", "Dex half", {"evasion": "evasion"}, 0, 4),
        ("srd52", "Dex half", {"resists": "fire"}, 2, 4),
        ("upheaval", "Dex half", {}, 4, 8),
        ("penumbra", "Dex negates", {}, 0, 8),
        ("false-world", "Dex half", {}, 4, 8),
    ],
)
def test_what_a_save_leaves(game, save, foe, if_saved, if_failed):
    sheet, saves = caster(game, power(save, 8)), {"ref": 0, "fort": 0, "dex": 0}
    assert dealt(sheet, 19, saves=saves, **foe) == [if_saved]
    assert dealt(sheet, 2, saves=saves, **foe) == [if_failed]


@pytest.mark.parametrize(
    ("game", "save", "foe", "fails"),
    [
        ("pf1", "Reflex half", {"saves": {"ref": 30}}, 1 / 20),
        ("pf1", "Reflex half", {"saves": {"ref": -30}}, 19 / 20),
        ("srd5", "Dex half", {"saves": {"dex": 30}}, 0),
        ("srd5", "Dex half", {"saves": {"dex": 2}, "magic_resistance": True}, (12 / 20) ** 2),
        ("false-world", "Dex half", {"saves": {"dex": 2}}, 13 / 20),  # a tie fails
    ],
)
def test_each_game_judges_the_save_as_it_does_a_characters(game, save, foe, fails):
    odds = chances(plan_of(caster(game, power(save, 8)), "Blast", foe=foe))
    assert (odds.fails_save, odds.mean) == pytest.approx((fails, 4 + 4 * fails))


def test_spell_resistance_is_checked_once_for_all_of_a_spells_rays():
    rays = power("", 3, attack="ranged", rays=3)
    sheet = caster("pf1", rays, picked(catalog_for("pf1"), "Spell Penetration"))
    foe = {"against": 10, "spell_resistance": 18}
    assert dealt(sheet, 2, 15, 11, 15, **foe) == [0, 3, 3]  # 11 + 5 + 2
    assert dealt(sheet, 15, 10, 15, 15, **foe) == [0, 0, 0]
    odds = chances(plan_of(sheet, "Blast", against=10, foe={"spell_resistance": 18}), 1)
    assert (odds.overcomes, odds.drops) == pytest.approx((0.5, 0.5 * (1 - 0.45**3)))
    assert dealt(caster("pf1", power("", 3, resisted=False)), spell_resistance=99) == [3]


@pytest.mark.parametrize(
    ("game", "spell", "foe"),
    [
        ("pf1", power(damage="1d4+1"), {"spell_resistance": 12, "resists": "fire 1"}),
        ("pf1", power(damage="1d2+1d3[cold]"), {"evasion": "improved_evasion", "immune": "cold"}),
        ("srd35", power("Will half", "1d2", attack="melee"), {"miss_chance": 25}),
        ("srd5", power("Dex half", "2d3"), {"magic_resistance": True, "vulnerable": "fire"}),
    ],
)
def test_the_odds_match_every_way_that_the_dice_can_fall(game, spell, foe):
    foe |= {"saves": {"ref": 4, "will": 2, "dex": 1}}
    plan = plan_of(caster(game, spell), "Blast", against=17, foe=foe)
    totals = every_total(plan)
    for hit_points in (1, 2, 4):
        odds = chances(plan, hit_points)
        assert odds.drops == pytest.approx(sum(p for n, p in totals.items() if n >= hit_points))
    assert odds.mean == pytest.approx(sum(n * p for n, p in totals.items()))


def test_a_fireball_agrees_with_icepool():
    fireball = picked(catalog_for("pf1"), "Fireball", casting={"spell_level": 3})
    sheet = caster("pf1", fireball, int=18, levels={"Wizard": 9})
    foe = {"saves": {"ref": 6}, "spell_resistance": 20, "resists": "fire 10", "hit_points": 18}
    burn = 9 @ icepool.d6
    saved = icepool.d20.map(lambda n: burn // 2 if n + 6 >= 10 + 4 + 3 else burn)
    wanted = icepool.d20.map(lambda n: (saved - 10).clip(0, None) if n + 9 >= 20 else 0)
    plan = plan_of(sheet, "Fireball", foe=foe)
    odds = chances(plan, 18)
    assert odds.mean == pytest.approx(float(wanted.mean()))
    assert odds.drops == pytest.approx(float(wanted.probability(">=", 18)))
    figures, note = outlook(plan)
    assert list(figures) == ["Fails its save", "Expected damage", "To drop it"]
    assert (figures["Fails its save"], note) == ("50%", "50% to pass spell resistance")


def test_a_save_can_leave_other_dice_which_a_critical_hit_doubles():
    ray = picked(catalog_for("pf1"), "Disintegrate", casting={"spell_level": 6})
    sheet = caster("pf1", ray, int=18, levels={"Wizard": 11})
    asked = {"name": "Disintegrate", "against": 10, "saves": {"fort": 10}}
    assert dealt(sheet, 15, 9, *[1] * 22, **asked) == [22]  # DC 20
    assert dealt(sheet, 15, 10, *[1] * 5, **asked) == [5]
    assert dealt(sheet, 20, 15, 10, *[1] * 10, **asked) == [10]


def test_a_row_on_play_waits_for_the_save_and_then_gives_its_chance():
    def row(**foe):
        sheet = caster("srd5", power("Dex negates", 10), target={"hit_points": 10, **foe})
        return prospects(game_named("srd5"), sheet, sheet.strike("Blast").name)

    assert row() == ""
    assert row(saves={"dex": 2}) == "60% to fail its save · about 6.0 a turn · 60% to drop"


def test_resistance_stops_a_held_spell_and_not_the_blade():
    grasp = picked(catalog_for("pf1"), "Shocking grasp", running={"touches": 1})
    sheet = caster(
        "pf1", sword(), grasp, buff("Spellstrike", "delivers_touch", 1), levels={"Magus": 2}
    )
    asked = {"name": "Sword", "against": 10, "spell_resistance": 15}
    assert dealt(sheet, 15, 13, 1, 6, 6, **asked) == [5 + 12]
    assert dealt(sheet, 15, 12, 1, **asked) == [5]


def test_the_target_is_hurt_once_its_save_is_thrown_and_the_log_shows_each_die():
    foe = {"hit_points": 20, "saves": {"ref": 3}, "spell_resistance": 10}
    sheet = caster("pf1", power(), target=foe)
    name, result = sheet.strike("Blast").name, rolled(sheet, "Blast", 5, 12, 4, 3, foe=foe)
    assert after(sheet, struck(sheet, name, result)).character.target.hit_points == 17
    (row,) = log_rows(result)
    assert row.text.endswith("overcomes its spell resistance, it saves, for half")
    assert "= 10 against spell resistance 10" in row.note
    assert "= 15 against DC 15" in row.note
    assert (summary_of(result).figure, summary_of(result).caption) == ("3", "damage")
    assert "Target's Reflex save, against DC 15" in [row.text for row in preview(result.plan)]

    stopped = rolled(sheet, "Blast", 4, foe=foe)
    assert [row.figure for row in account(stopped)[:2]] == ["0", "9"]
    assert summary_of(stopped).lines[0].remark == "stopped by its spell resistance"
    assert struck(sheet, name, rolled(sheet, "Blast", 4, 3, foe={"hit_points": 20})) is None


def feats(*names, game="pf1"):
    return [picked(catalog_for(game), name) for name in names]


@pytest.mark.parametrize(
    ("names", "concealment", "spoiled"),
    [
        (["Blind-Fight"], 50, 0.25),
        (["Blinded"], 20, 0.5),
        (["Blind-Fight", "Blinded"], 0, 0.25),
        (["Blind-Fight", "Improved Blind-Fight"], 20, 0),
        (["Blind-Fight", "Greater Blind-Fight"], 50, 0.04),
    ],
)
def test_blind_fight_throws_the_miss_chance_again(names, concealment, spoiled):
    plan = plan_of(
        caster("pf1", sword(), *feats(*names)),
        "Sword",
        against=-9,
        foe={"miss_chance": concealment},
    )
    assert chances(plan).hit == pytest.approx(0.95 * (1 - spoiled))


def test_blind_fight_rerolls_once_and_only_in_melee():
    bow = item("weapon", "Bow", style="ranged", damage=2)
    sheet = caster("srd35", sword(), bow, *feats("Blind-Fight", game="srd35"))
    asked = {"against": 10, "miss_chance": 50}
    assert dealt(sheet, 15, 50, 51, 1, name="Sword", **asked) == [5]
    assert dealt(sheet, 15, 50, 50, name="Sword", **asked) == [0]
    assert dealt(sheet, 15, 50, name="Bow", **asked) == [0]


@pytest.mark.parametrize(
    ("names", "reduction", "stopped"),
    [
        (["Penetrating Strike"], "15/good", 10),
        (["Penetrating Strike"], "15/-", 15),
        (["Penetrating Strike", "Greater Penetrating Strike"], "15/good", 5),
        (["Penetrating Strike", "Greater Penetrating Strike"], "15/-", 10),
    ],
)
def test_penetrating_strike_is_for_a_weapon_of_focus(names, reduction, stopped):
    focus = picked(catalog_for("pf1"), "Weapon Focus", choice="Sword")
    arms = (item("weapon", name, damage=20) for name in ("Sword", "Club"))
    sheet = caster("pf1", *arms, focus, *feats(*names))
    assert dealt(sheet, 15, name="Sword", against=10, reduction=reduction) == [20 - stopped]
    assert dealt(sheet, 15, name="Club", against=10, reduction=reduction) == [5]


def test_an_aligned_weapon_passes_that_alignments_reduction():
    spell = picked(catalog_for("srd35"), "Align weapon", choice="Sword", active=True)
    sheet = caster("srd35", item("weapon", "Sword", damage=20), spell)
    asked = {"against": 10, "situations": {"Weapon aligned good": True}}
    for reduction, through in (("10/good", 20), ("10/evil", 10)):
        assert (
            rolled(sheet, "Sword", 15, foe={"reduction": reduction}, **asked).sure_damage == through
        )


def test_immunity_to_critical_hits_leaves_only_a_burst():
    plain = caster("pf1", sword())
    burst = caster("pf1", sword(), buff("Burst", "critical_damage", "1d10[fire]"))
    asked = {"name": "Sword", "against": 10, "immune": "poison, critical hits"}
    assert dealt(plain, 20, 3, **asked) == [7]
    assert dealt(burst, 20, 15, 3, 9, **asked) == [7 + 9]


def test_persistent_spell_makes_it_save_twice_and_piercing_spell_adds_five():
    sheet = caster("pf1", power(), *feats("Persistent Spell", "Piercing Spell"))
    cast = Change(
        "", {("features", 0, "running", "cast_with"): ("persistent_spell", "piercing_spell")}
    )
    for seen, wanted in ((sheet, (0.5, 0.3)), (after(sheet, cast), (0.75, 0.55))):
        odds = chances(plan_of(seen, "Blast", foe={"saves": {"ref": 4}, "spell_resistance": 20}))
        assert (odds.fails_save, odds.overcomes) == pytest.approx(wanted)


def test_in_the_collective_a_percentage_resists_less_five_for_each_level_above_twelve():
    darts = {"name": "Darts", "category": "spell", "impact": {"damage": 10}}
    sheet = sheet_of(
        "collective", darts | {"spell": {"resisted": True}}, levels={"Wizard": 14}, format=3
    )
    foe = {"spell_resistance": 50}
    assert [rolled(sheet, "Darts", face, foe=foe).sure_damage for face in (40, 41)] == [0, 10]
    assert chances(plan_of(sheet, "Darts", foe=foe)).mean == pytest.approx(0.6 * 10)
