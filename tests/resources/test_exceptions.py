"""Rules that bend a general one, each by its book's arithmetic."""

from functools import partial

import pytest

from builders import (
    after,
    buff,
    building,
    item,
    picked,
    plan_of,
    rolled,
    sheet_of,
    switched_on,
    values,
)
from gambeson_app.catalogs import catalog_for
from gambeson_rules.advancement import prerequisites
from gambeson_rules.building.choices import lent_lists
from gambeson_rules.building.creatures import creature_of, shape_added
from gambeson_rules.catalog.adding import class_spells
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.editing import Change
from gambeson_rules.character.foe import Foe
from gambeson_rules.dice.algebra import bounds
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.engine.own_names import caster_level
from gambeson_rules.engine.spells import spell_dc, spell_rounds
from gambeson_rules.game.planning import roll_plan
from gambeson_rules.game.targeting import struck
from gambeson_rules.game.using import ways_to_use
from gambeson_rules.magic import casting, preparing
from gambeson_rules.odds.chances import chances
from gambeson_rules.rolls.request import RollRequest
from gambeson_rules.rolls.riders import Landed
from gambeson_rules.text import key

PF1 = catalog_for("pf1")


def hero(levels, *entries, game="pf1", **fields):
    """A class's level can come with its archetype, as in {"Monk": (4, "Kata master")}."""
    classes = {
        name: {"level": n[0], "subclasses": [{"name": n[1]}]} if isinstance(n, tuple) else n
        for name, n in levels.items()
    }
    held = [picked(catalog_for(game), e) if isinstance(e, str) else e for e in entries]
    return sheet_of(game, *held, levels=classes, format=3, **fields)


def found(sheet, name):
    return next(each for each in sheet.hero.effects.features if each[1].name == name)


def spell(name, level, caster, game="pf1", **fields):
    facts = {"spell_level": level, "cast_as": caster}
    return picked(catalog_for(game), name, casting=facts, **{"active": False} | fields)


def pool(sheet, name):
    return sheet.hero.value(key(sheet.hero.effects.pools.name_for((), f"uses.{name}")))


@pytest.mark.parametrize(
    ("levels", "points"),
    [
        ({"Monk": (1, "Kata master"), "Gunslinger": 1}, 3 + 2),
        ({"Ranger": (1, "Hooded champion"), "Swashbuckler": 1}, 3),
        ({"Investigator": (1, "Sleuth"), "Swashbuckler": 1, "Gunslinger": 1}, 3 + 2),
    ],
)
def test_panache_adds_to_grit_and_counts_charisma_once(levels, points):
    assert pool(hero(levels, cha=16, wis=14), "Panache") == points
    assert pool(hero(levels, "Extra Panache", cha=16, wis=14), "Panache") == points + 2


def test_a_stags_antlers_have_what_helps_any_melee_attack():
    antlers = spell("Aspect of the stag", 4, "Druid")
    favor = {"name": "Favor", "effects": [{"target": t, "value": 2} for t in ("attack", "damage")]}
    sheet = hero({"Druid": 8}, antlers, favor, str=14, dex=18)
    (throw,) = rolled(sheet, "Aspect of the stag", 19, 15, 3, 4, against=20).throws
    assert (throw.total, throw.damage) == (19 + 6 + 4 + 2, 3 + 4 + 2 * (2 + 2))


@pytest.mark.parametrize(
    ("choice", "faces", "damage"),
    [
        (None, (19, 5), 6),
        ("Critical 19-20, ×2", (19, 15, 5, 5), 12),
        ("Critical 20, ×3", (20, 15, 5, 5, 5), 18),
    ],
)
def test_a_spiritual_weapon_has_its_real_weapons_critical_hits(choice, faces, damage):
    sheet = hero({"Cleric": 3}, spell("Spiritual weapon", 2, "Cleric", choice=choice))
    assert (
        rolled(sheet, "Spiritual weapon" + f" ({choice})" * bool(choice), *faces, against=10)
        .throws[0]
        .damage
        == damage
    )


def test_shield_of_swings_shows_the_half_that_it_deals():
    sheet = switched_on(
        hero({"Fighter": 1}, "greatsword", "Shield of Swings", str=18), "Shield of Swings"
    )
    assert bounds(sheet.strike("Greatsword").damage_roll) == ((2 + 6) // 2, (12 + 6) // 2)


@pytest.mark.parametrize(("level", "cold"), [(5, None), (6, 4)])
def test_a_dragon_disciples_bite_has_its_dragons_energy(level, cold):
    sheet = hero({"Sorcerer": (5, "Draconic"), "Dragon disciple": level})
    sheet = after(sheet, Change("", {(*found(sheet, "Dragon type")[0], "choice"): "White"}))
    faces = (10, 1, 4) if cold else (10, 1)
    bite = rolled(switched_on(sheet, "Claws"), "Bite", *faces, against=5).throws[0]
    assert bite.amounts.get("cold") == cold


def test_a_metamagic_rod_does_what_its_feat_does():
    rods = [e for e in PF1.listings(Section.MAGIC_ITEMS) if e.name.endswith(" metamagic rod")]
    feats = {rod: PF1.find(f"{rod.name.split()[-3]} Spell", "feats") for rod in rods}
    pairs = [(rod, feat) for rod, feat in feats.items() if feat]
    assert len(pairs) > 50
    for rod, feat in pairs:
        assert rod.entry.features[0].effects == feat.entry.effects, rod.name


@pytest.mark.parametrize(
    ("creature", "hours", "missing"), [("Dire tiger", 4, ["Druid 6"]), ("Grizzly bear", 8, [])]
)
def test_a_bear_shaman_is_two_levels_behind_but_two_ahead_as_a_bear(creature, hours, missing):
    sheet = hero({"Druid": (6, "Bear shaman")})
    game = sheet.hero.book
    beast = creature_of(game, PF1.find(creature, Section.CREATURES))
    sheet = after(sheet, shape_added(game, sheet, beast, iter("abcdef").__next__))
    path, shape = found(sheet, creature)
    assert spell_rounds(sheet.hero, path, shape) == 600 * hours
    assert prerequisites.unmet(sheet.hero, shape) == missing


@pytest.mark.parametrize(
    ("game", "gear", "feet"),
    [("pf1", (), 60), ("pf1", ("breastplate",), 40), ("srd35", (), 60), ("srd52", (), 60)],
)
def test_fly_gives_a_flying_speed(game, gear, feet):
    sheet = hero({"Wizard": 5}, spell("Fly", 3, "Wizard", game, active=True), *gear, game=game)
    assert values(sheet, "moves.fly") == (feet,)


def test_minor_magic_is_a_spell_that_a_rogue_casts_by_intelligence():
    sheet = hero({"Rogue": 4, "Fighter": 2}, "Rogue talent: minor magic", int=16)
    (choice,) = lent_lists.choices(building(sheet))
    sheet = after(sheet, next(e for e in choice.options() if e.label == "Daze").change())
    path, daze = found(sheet, "Daze")
    assert (spell_dc(sheet.hero, path, daze).value, caster_level(sheet.hero, daze)) == (10 + 3, 4)
    sheet = after(sheet, ways_to_use(sheet.hero.book, sheet, path)[0].change(None))
    assert [way.label for way in casting.ways(sheet, daze, path=path)] == ["Its uses: 2 left"]


@pytest.mark.parametrize(("sharers", "minutes"), [(1, 90), (4, 20), (9, 10)])
def test_a_communal_spell_is_shared_out_in_whole_parts(sharers, minutes):
    ward = spell("Communal stoneskin", 5, "Wizard", running={"sharers": sharers})
    sheet = hero({"Wizard": 9}, ward)
    assert spell_rounds(sheet.hero, *found(sheet, "Communal stoneskin")) == 10 * minutes


def test_mutate_gives_the_best_mutagen_for_both_classes_levels():
    sheet = hero({"Alchemist": 12, "Master chymist": 2}, "Discovery: greater mutagen")
    uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Mutate")[0])
    use = next(each for each in uses if each.label.endswith("Strength, then Dexterity"))
    sheet = after(sheet, use.change(None))
    assert (*values(sheet, "str", "dex"), sheet.left("uses.Mutate")) == (16, 14, 1)
    assert found(sheet, "Discovery: greater mutagen")[1].running.rounds_left == 100 * 14


def landed(sheet, name, *faces, **request):
    whole = sheet.strike(name).name if name[0].isupper() else name
    result = rolled(sheet, name, *faces, **request)
    return Landed(partial(roll_plan, sheet.hero.book), sheet, whole, RollRequest(**request), result)


def test_clear_mind_rerolls_will_and_only_in_a_rage():
    calm = hero({"Barbarian": 8}, "Rage power: clear mind")
    raging = switched_on(calm, "Rage")
    offers = [
        landed(s, save, 2).riders(s)
        for s, save in ((calm, "will"), (raging, "fort"), (raging, "will"))
    ]
    assert list(map(len, offers)) == [0, 0, 1]


@pytest.mark.parametrize(("name", "left"), [("skill.climb", 2), ("ref", 1)])
def test_slingers_luck_takes_one_grit_for_a_skill_and_two_for_a_save(name, left):
    sheet = hero({"Gunslinger": 15}, wis=16)
    roll = landed(sheet, name, 2)
    (luck,) = roll.riders(sheet)
    _, cost = roll.add(luck, sheet, TypedFaces([17]))
    assert (roll.result.throws[0].natural, after(sheet, cost).left("uses.Grit")) == (17, left)


def test_improved_great_fortitude_rerolls_once_a_day():
    sheet = hero({"Fighter": 1}, "Improved Great Fortitude")
    roll = landed(sheet, "fort", 2)
    sheet = after(sheet, roll.add(roll.riders(sheet)[0], sheet, TypedFaces([3]))[1])
    assert not landed(sheet, "fort", 2).riders(sheet)


def smiter(is_prepared=True):
    smite = spell("Shining Smite", 2, "Paladin", "srd52")
    sheet = hero({"Paladin": 5}, "mace", smite, game="srd52")
    return prepared(sheet, "Shining Smite") if is_prepared else sheet


def prepared(sheet, name, *metamagic):
    _, own = found(sheet, name)
    shelf = preparing.shelves_for(sheet, own, metamagic)[0]
    return after(sheet, preparing.prepare(sheet, own, metamagic, shelf))


def test_a_prepared_smite_is_added_to_a_hit_and_doubled_by_a_critical():
    sheet = smiter()
    roll = landed(sheet, "Mace", 20, 1, 1, against=10)
    (smite,) = (each for each in roll.riders(sheet) if each.situation == "Shining Smite")
    sheet = after(sheet, roll.add(smite, sheet, TypedFaces([2, 3, 4, 5]))[1])
    assert roll.result.throws[0].amounts == {"bludgeoning": 2, "radiant": 14}
    assert (sheet.left("slots.level 1"), sheet.left("slots.level 2")) == (4, 1)
    assert found(sheet, "Shining Smite")[1].running.concentrating
    shining = {"situations": {"Against the one who shines": True}}
    assert rolled(sheet, "Mace", 3, 15, 1, against=10, **shining).change is None


def test_a_smite_must_be_prepared_and_a_hit_takes_only_one():
    sheet = smiter(is_prepared=False)
    offers = landed(sheet, "Mace", 15, 1, against=10).riders(sheet)
    assert "Shining Smite" not in {each.situation for each in offers}
    both = {"Shining Smite": True, "Divine Smite": True}
    sheet = smiter()
    result = rolled(sheet, "Mace", 15, 1, 8, 8, against=10, situations=both)
    assert result.throws[0].damage == 17
    left = after(sheet, result.change)
    assert (left.left("slots.level 1"), left.left("slots.level 2")) == (4 - 1, 2)
    smitten = landed(sheet, "Mace", 15, 1, 8, 8, against=10, situations={"Divine Smite": True})
    assert {each.situation for each in smitten.riders(left)} == {"Smiting an undead or fiend"}


def test_conjure_celestial_heals_again_for_no_slot():
    light = spell("Conjure Celestial", 7, "Cleric", "srd52", tags=["always_prepared"])
    sheet = hero({"Cleric": 15}, light, game="srd52", wis=16, hit_points={"damage": 60})
    for label, dice, hurt in (("8", [2] * 5, 60 - 13), ("Again", [1] * 5, 60 - 13 - 8)):
        uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Conjure Celestial")[0])
        use = next(each for each in uses if label in each.label)
        sheet = after(sheet, use.change(TypedFaces(dice)))
        assert sheet.character.hit_points.damage == hurt
    assert (sheet.left("slots.level 7"), sheet.left("slots.level 8")) == (1, 0)


def test_an_arcanist_prepares_an_empowered_spell_two_levels_higher():
    sheet = hero({"Arcanist": 6}, "Empower Spell", spell("Magic missile", 1, "Arcanist"), int=16)
    sheet = prepared(sheet, "Magic missile", "empower_spell")
    assert sheet.character.prepared[0].room.level == 1 + 2
    path, missile = found(sheet, "Magic missile")
    first, *others = casting.ways(sheet, missile, path=path)
    assert (first.metamagic, first.warning) == (("empower_spell",), "")
    assert key(first.slots) == "slots.arcanist_level_3"
    assert all("not prepared" in each.warning for each in others if each.slots)


def offered(sheet):
    return {each.listing.name: each.level for each in class_spells(sheet.character, PF1)}


def test_features_add_to_a_spell_list():
    assert "Mage armor" not in offered(hero({"Magus": 3}))
    blended = offered(hero({"Magus": 3}, "Arcana: spell blending"))
    assert (blended["Mage armor"], "Wish" in blended) == (1, False)
    assert offered(hero({"Shaman": (5, "Speaker for the past")}))["Heroism"] == 3


@pytest.mark.parametrize(("points", "armor"), [(0, 0), (1, 0), (2, 1)])
def test_a_mongrel_mages_second_power_wakes_for_two_points(points, armor):
    sheet = hero({"Sorcerer": (5, "Mongrel mage")})
    sheet = after(
        sheet, Change("", {(*found(sheet, "Bloodline of the day")[0], "choice"): "Draconic"})
    )
    sheet = after(sheet, Change("", {(*found(sheet, "Dragon type")[0], "choice"): "Red"}))
    if points:
        uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Mongrel reservoir")[0])
        sheet = after(sheet, uses[points - 1].change(None))
    assert values(sheet, "ac", "resist.fire") == (10 + armor, 5 * armor)


@pytest.mark.parametrize(
    ("game", "foe", "gained"),
    [
        ("srd35", {"hit_points": 2}, 12),
        ("pf1", {"hit_points": 2, "constitution": 14}, 16),
        ("pf1", {}, 18),
    ],
)
def test_vampiric_touch_takes_no_more_than_kills(game, foe, gained):
    touch = spell("Vampiric touch", 3, "Wizard", game)
    sheet = hero({"Wizard": 6}, touch, game=game, target=foe)
    result = rolled(sheet, "Vampiric touch", 15, 6, 6, 6, against=5)
    sheet = after(sheet, struck(sheet, sheet.strike("Vampiric touch").name, result))
    assert sheet.character.hit_points.temporary == gained


def dead_shot(level=11, **fields):
    gear = [
        picked(PF1, "musket", grip={"ammunition": "Shot"}),
        item("ammunition", "Shot", quantity=1),
    ]
    sheet = hero({"Gunslinger": level}, *gear, wis=14, **fields)
    uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Dead shot")[0])
    return after(sheet, uses[0].change(None))


@pytest.mark.parametrize(
    ("faces", "damage", "misfires"),
    [
        ((10, 15, 3, 7, 8), 7 + 8 - 5, 0),
        ((1, 2, 19, 12), 12 - 5, 0),
        ((1, 2, 1), 0, 1),
        ((20, 20, 3, 7, 6, 6), 12 - 5, 0),
        ((20, 20, 3, 8, *[3] * 8), 4 * 2 * 3 - 5, 0),
    ],
)
def test_a_dead_shot_pools_three_rolls_into_one_bullet(faces, damage, misfires):
    """At +11/+6/+1 against AC 15 and DR 5. Two threats are confirmed at 11 - 5 + 1."""
    sheet = dead_shot()
    result = rolled(sheet, "Musket", *faces, against=15, foe=Foe(reduction="5"))
    assert result.sure_damage == damage
    sheet = after(sheet, result.change)
    gun, shot = sheet.character.items
    assert (gun.firearm.misfires, shot.quantity, sheet.left("uses.Grit")) == (misfires, 0, 1)
    assert not found(sheet, "Dead shot")[1].active


def test_the_odds_of_a_dead_shot():
    """Only a 20 hits AC 40, and only a 20 confirms it for four times the dice."""
    plan = plan_of(dead_shot(7), "Musket", against=40)
    assert chances(plan).mean == pytest.approx(2 * 0.05 * 6.5 * (0.95 + 0.05 * 4))


def test_focused_aim_counts_for_each_hit_of_a_dead_shot():
    sheet = switched_on(dead_shot((7, "Mysterious stranger"), cha=16), "Focused aim")
    assert rolled(sheet, "Musket", 15, 15, 1, 1, against=10).sure_damage == 2 * (1 + 3)


def test_lesser_restoration_eases_exhaustion_to_fatigue():
    sheet = hero({"Cleric": 3}, spell("Lesser restoration", 2, "Cleric"), "Exhausted")
    for strength in (10 - 2, 10):
        uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Lesser restoration")[0])
        sheet = after(sheet, uses[0].change(TypedFaces([1])))
        assert values(sheet, "str") == (strength,)
    assert not found(sheet, "Exhausted")[1].running.is_eased


def test_shaping_focus_raises_a_shapes_hours_and_size_as_well_as_its_uses():
    sheet = hero({"Druid": 4, "Fighter": 5}, "Shaping Focus")
    game = sheet.hero.book
    beast = creature_of(game, PF1.find("Dire tiger", Section.CREATURES))
    sheet = after(sheet, shape_added(game, sheet, beast, iter("abcdef").__next__))
    path, shape = found(sheet, "Dire tiger")
    assert (spell_rounds(sheet.hero, path, shape), *values(sheet, "uses.Wild shape")) == (4800, 3)
    assert not prerequisites.unmet(sheet.hero, shape)


@pytest.mark.parametrize(("alignment", "ac"), [("NG", 10 + 2), ("NE", 10 + 2 + 1)])
def test_an_evil_vindicators_bonus_is_profane(alignment, ac):
    blessing = buff("Blessing", "ac", 2, "sacred")
    sheet = hero({"Cleric": 7, "Holy vindicator": 2}, blessing, alignment=alignment)
    uses = ways_to_use(sheet.hero.book, sheet, found(sheet, "Stigmata")[0])
    sheet = after(sheet, next(e for e in uses if e.label == "Armor Class").change(None))
    assert values(sheet, "ac") == (ac,)


def test_arcane_talent_goes_by_charisma_and_character_level():
    sheet = hero({"Fighter": 3}, "Arcane Talent", cha=14)
    (choice,) = lent_lists.choices(building(sheet))
    sheet = after(sheet, next(e for e in choice.options() if e.label == "Daze").change())
    path, daze = found(sheet, "Daze")
    assert (spell_dc(sheet.hero, path, daze).value, caster_level(sheet.hero, daze)) == (10 + 2, 3)
