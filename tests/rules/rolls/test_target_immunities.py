"""Targets in 3.5 and Pathfinder that have no weak spots, no body, or the wrong alignment."""

import pytest

from builders import after, buff, item, line_of, picked, sheet_of, stalker
from gambeson_app.catalogs import catalog_for
from gambeson_rules.building.creatures import creature_of
from gambeson_rules.catalog.enemies import enemy_of
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.alignment import rules_out
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.game.creature_target import enemy_targeted, targeted
from gambeson_rules.game.planning import roll_plan
from gambeson_rules.game.targeting import request_for
from gambeson_rules.games import game_named
from gambeson_rules.importers.imported import imported
from gambeson_rules.importers.statblock import read_block
from gambeson_rules.odds.chances import chances
from gambeson_rules.reports.attack_lines import attack_line
from gambeson_rules.rolls.accounts import account, log_rows
from gambeson_rules.rolls.resolve import resolve

each_game = pytest.mark.parametrize("game", ["srd35", "pf1"])
SNEAK = buff("Sneak attack", "damage", "2d6", situation="Sneak attack", within=30)
SNEAKING = {"situations": {"sneak_attack": True}}
FLANKED = {"details": {"flanking": True}}


def blade(**fields):
    return item("weapon", "Blade", **{"damage": 10, "critical": "x2"} | fields)


def bolt(damage_type="fire", name="Bolt", **spell):
    impact = {"damage": 20, "damage_type": damage_type}
    return {"name": name, "category": "spell", "impact": impact, "spell": spell}


def hero(game, *entries, immune="", **foe):
    return sheet_of(game, *entries, format=3, target={"immune": immune, **foe})


def plan(sheet, name="Blade", **fields):
    """Against AC 11, a bonus of +0 hits half the time, and confirms half its threats."""
    game, name = sheet.hero.book, sheet.strike(name).name
    return roll_plan(game, sheet, name, request_for(game, sheet, name, against=11, **fields))


def mean(sheet, name="Blade", **fields):
    return pytest.approx(chances(plan(sheet, name, **fields), None).mean)


def rolled(sheet, *faces, name="Blade"):
    dice = TypedFaces(faces)
    result = resolve(plan(sheet, name), dice)
    dice.finish()
    return result


def facing(sheet, name):
    game = sheet.hero.book
    catalog = catalog_for(game.key)
    if listing := catalog.find(name, Section.ENEMIES):
        return after(sheet, enemy_targeted(game, sheet, enemy_of(listing), catalog))
    creature = creature_of(game, catalog.find(name, Section.CREATURES))
    return after(sheet, targeted(game, sheet, creature, catalog))


@pytest.mark.parametrize(
    ("game", "immune", "expected"),
    [
        ("srd35", "", 0.5 * 17 + 0.025 * 10),
        ("srd35", "critical hits", 0.5 * 10),
        ("pf1", "critical hits", 0.5 * 17),
        ("pf1", "sneak attacks", 0.5 * 10 + 0.025 * 10),
        ("pf1", "critical hits, precision damage", 0.5 * 10),
    ],
)
def test_each_game_says_what_stops_a_sneak_attack(game, immune, expected):
    assert mean(hero(game, blade(), SNEAK, immune=immune, **SNEAKING)) == expected


def test_precision_damage_that_does_not_count_says_why():
    precise = buff("Precise strike", "damage", 3, "precision")
    brutal = buff("Brutality", "damage", 4, "precision") | {"tags": ["forceful"]}
    sheet = hero("srd35", blade(), SNEAK, precise, brutal, immune="critical hits", **SNEAKING)
    assert rolled(sheet, 20).sure_damage == 10 + 4
    shown = attack_line(sheet.hero.book, sheet, sheet.strike("Blade")).strike.damage
    for source in ("Sneak attack", "Precise strike"):
        assert line_of(shown, source).reason == "the target is immune to critical hits"


@pytest.mark.parametrize(
    ("game", "kind", "defenses", "immune"),
    [
        ("srd35", "plant", "", "poison, critical hits"),
        ("pf1", "plant", "", "poison"),
        ("pf1", "ooze", "", "poison, critical hits, precision damage, flanking"),
        ("pf1", "animal (swarm)", "", "critical hits, flanking"),
        ("pf1", "aberration", "Defensive Abilities amorphous", "critical hits, precision damage"),
        ("pf1", "fey (incorporeal)", "", "nonmagical attacks (incorporeal)"),
    ],
)
def test_a_pasted_creature_has_the_immunities_of_its_type(game, kind, defenses, immune):
    block = read_block(stalker("N", kind, defenses))
    sheet, creature = sheet_of(game), imported(block, catalog_for).sheet
    change = targeted(sheet.hero.book, sheet, creature, catalog_for(game))
    assert after(sheet, change).character.target.immune == immune


@each_game
def test_the_catalogs_enemies_have_the_immunities_of_their_types(game):
    for enemy in map(enemy_of, catalog_for(game).listings(Section.ENEMIES)):
        given = game_named(game).targets.immunities_of(enemy.kind)
        assert set(given) <= set(enemy.foe.immune.split(", ")), enemy.id


@pytest.mark.parametrize(
    ("game", "weapon", "expected"),
    [
        ("srd35", {}, 0),
        ("pf1", {}, 0),
        ("srd35", {"enhancement": 1}, 0.55 * 0.5 * 11),
        ("pf1", {"enhancement": 1}, 0.55 * (11 // 2)),
        ("srd35", {"enhancement": 1, "tags": ["ghost_touch"]}, 0.55 * 11),
        ("pf1", {"enhancement": 1, "tags": ["ghost_touch"]}, 0.55 * (11 + 7) + 0.05 * 0.55 * 11),
    ],
)
def test_only_magic_harms_the_incorporeal(game, weapon, expected):
    assert mean(hero(game, blade(**weapon), SNEAK, immune="incorporeal", **SNEAKING)) == expected


@each_game
def test_force_and_a_catalogs_ghost_touch_pass_in_full(game):
    dagger = picked(catalog_for(game), "+1 ghost touch dagger") | {"name": "Blade"}
    sheet = facing(sheet_of(game, dagger, bolt(), bolt("force", "Dart")), "Shadow")
    assert (mean(sheet, "Bolt"), mean(sheet, "Dart")) == (10, 20)
    assert rolled(sheet, 15, 4).sure_damage == 4 + 1


def test_the_incorporeal_chance_is_thrown_for_a_spell_and_adds_to_concealment():
    sheet = hero("srd35", blade(enhancement=1), bolt(), immune="incorporeal", miss_chance=20)
    ignored, felt = (rolled(sheet, face, name="Bolt") for face in (50, 51))
    assert (ignored.sure_damage, felt.sure_damage) == (0, 20)
    assert "miss chance of 50" in str(account(ignored))
    assert "miss chance of 50" in str(log_rows(ignored))
    assert mean(sheet) == 0.55 * 0.8 * 0.5 * 11


@each_game
def test_a_golem_stops_only_spells_that_allow_spell_resistance(game):
    spells = (bolt(resisted=True), bolt("acid", "Splash", resisted=False))
    sheet = facing(sheet_of(game, *spells), "Stone golem")
    assert (mean(sheet, "Bolt"), mean(sheet, "Splash")) == (0, 20)
    assert rolled(sheet, name="Bolt").throws[0].verdicts == ["it is immune to magic"]
    assert mean(hero(game, *spells, immune="magic missile, non-magical fear"), "Bolt") == 20


@each_game
@pytest.mark.parametrize(("name", "counts"), [("Owlbear", 0), ("Wolf", 0), ("Ogre", 1), ("", 1)])
def test_smite_evil_adds_nothing_against_what_is_known_not_to_be_evil(game, name, counts):
    sheet = sheet_of(game, blade(), buff("Smite evil", "damage", 5))
    assert rolled(facing(sheet, name) if name else sheet, 15).sure_damage == 10 + 5 * counts


def test_an_alignment_that_leaves_it_open_rules_nothing_out():
    for alignment in ("any chaotic", "Any non-good", "of varying alignment", "usually CE"):
        assert not rules_out(alignment, "evil")
    for alignment in ("N", "any good", "Usually lawful neutral"):
        assert rules_out(alignment, "evil")


@each_game
def test_flanking_brings_a_sneak_attack_in_melee(game):
    arms = (blade(critical="x1"), item("weapon", "Sling", style="thrown", damage=10, critical="x1"))
    sheet = hero(game, *arms, SNEAK, **FLANKED)
    assert (mean(sheet), mean(sheet, "Sling")) == (0.6 * 17, 0.5 * 10)
    assert mean(hero(game, *arms, SNEAK, miss_chance=20, **FLANKED)) == 0.6 * 0.8 * 10
    assert mean(hero(game, *arms, SNEAK, immune="flanking", **FLANKED)) == 0.5 * 10


@each_game
def test_an_untrained_fist_takes_4_to_harm_what_nonlethal_damage_cannot(game):
    feat = picked(catalog_for(game), "Improved Unarmed Strike")
    sheets = (hero(game), hero(game, immune="nonlethal"), hero(game, feat, immune="nonlethal"))
    assert [plan(each, "Unarmed strike").swings[0].bonus.value for each in sheets] == [0, -4, 0]


@pytest.mark.parametrize(
    ("game", "weapon", "feats", "penalty"),
    [
        ("srd35", "Sap", [], -4),
        ("pf1", "Sap", ["Improved Unarmed Strike"], -4),
        ("pf1", "Whip", [], -4),
        ("pf1", "Whip", ["Whip Mastery"], 0),
        ("pf1", "Club", [], 0),
    ],
)
def test_a_nonlethal_weapon_takes_the_same_penalty(game, weapon, feats, penalty):
    entries = [picked(catalog_for(game), name) for name in (weapon, *feats)]
    sheets = (hero(game, *entries), hero(game, *entries, immune="nonlethal"))
    usual, lethal = (plan(each, weapon).swings[0].bonus.value for each in sheets)
    assert lethal - usual == penalty


@pytest.mark.parametrize(("immune", "damage"), [("", 10 + 1), ("critical hits", 10)])
def test_a_duelists_precise_strike_needs_a_target_that_takes_critical_hits(immune, damage):
    rapier = item("weapon", "Rapier", damage=10, hit={"damage_type": "piercing"})
    foe = {"defenses": {"ac": 1}, "immune": immune}
    sheet = sheet_of("pf1", rapier, levels={"Duelist": 1}, str=10, format=3, target=foe)
    assert resolve(plan(sheet, "Rapier"), TypedFaces([15])).sure_damage == damage
