"""The limits and exceptions of the later books' rules, by their arithmetic."""

import pytest

from builders import after, arms, cast_with, picked, plan_of, rolled, sheet_of, switched_on, values
from gambeson_app.catalogs import catalog_for
from gambeson_rules.advancement import prerequisites
from gambeson_rules.catalog.adding import class_spells
from gambeson_rules.catalog.updating import updated
from gambeson_rules.character.editing import Change
from gambeson_rules.character.foe import Foe
from gambeson_rules.character.ownership import digest_of
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.engine.spells import spell_dc, spell_dice
from gambeson_rules.game.playing import time_passed
from gambeson_rules.game.targeting import request_for, struck
from gambeson_rules.game.using import ways_to_use
from gambeson_rules.magic import casting
from gambeson_rules.odds.chances import chances
from gambeson_rules.turn import reactions

PF1, SRD52 = catalog_for("pf1"), catalog_for("srd52")


def hero(name, level, *entries, subclass=None, game="pf1", **fields):
    levels = {"level": level, "subclasses": [{"name": subclass}] if subclass else []}
    held = [picked(catalog_for(game), e) if isinstance(e, str) else e for e in entries]
    return sheet_of(game, *held, levels={name: levels} | fields.pop("also", {}), format=3, **fields)


def found(sheet, name):
    return next(each for each in sheet.hero.effects.features if each[1].name == name)


def spell(name, level, caster, **fields):
    casting = {"spell_level": level, "cast_as": caster}
    return picked(PF1, name, casting=casting, active=False, **fields)


def answered(sheet, name, choice):
    return after(sheet, Change("", {(*found(sheet, name)[0], "choice"): choice}))


def next_round(sheet):
    return after(sheet, time_passed(sheet.hero.book, sheet, None, SRD52))


@pytest.mark.parametrize(
    ("level", "condition", "goes_on"),
    [(14, "Incapacitated", False), (15, "Incapacitated", True), (15, "Unconscious", False)],
)
def test_a_2024_rage_ends_with_incapacity_until_it_is_persistent(level, condition, goes_on):
    sheet = switched_on(hero("Barbarian", level, game="srd52"), "Rage")
    features = (*sheet.character.features, picked(SRD52, condition))
    assert found(after(sheet, Change("", {("features",): features})), "Rage")[1].active is goes_on


def duelist():
    mastery = [{"target": flag, "value": 1} for flag in ("vex", "nick")]
    mastery[0]["only_for"], mastery[1]["only_for"] = "shortsword", "scimitar"
    scimitar = picked(SRD52, "scimitar")
    scimitar["grip"]["off_hand"] = True
    entries = ("shortsword", scimitar, {"name": "Masteries", "effects": mastery})
    return hero("Fighter", 1, *entries, game="srd52", dex=16)


def test_vex_lasts_until_the_end_of_the_next_turn():
    sheet = duelist()
    sheet = next_round(after(sheet, rolled(sheet, "Shortsword", 15, 1, against=10).change))
    assert sheet.character.target.details == {"vex": True}
    assert not next_round(sheet).character.target.details


def test_nick_joins_the_attack_action_and_uses_up_the_vex():
    sheet = duelist()
    assert sheet.hero.book.has_full_attack(sheet, sheet.strike("Shortsword"))
    result = rolled(sheet, "Shortsword", 15, 4, 2, 12, 4, both_hands=True, against=10)
    assert [(each.total, each.damage) for each in result.throws] == [(20, 4 + 3), (17, 4)]
    assert result.change is None
    plain = hero("Fighter", 1, "shortsword", "scimitar", game="srd52")
    assert len(plan_of(plain, "Shortsword", both_hands=True).swings) == 1


def test_the_warriors_reduction_is_offered_and_never_taken_for_granted():
    sheet = hero("Samurai", 8, subclass="Order of the Warrior")
    game, blow = sheet.hero.book, [(10, frozenset({"slashing"}))]
    assert not reactions.to_damage(game, sheet, blow)
    sheet = switched_on(sheet, "Challenge")
    assert after(sheet, game.health.damaged(sheet, *blow)).character.hit_points.damage == 10
    (offer,) = reactions.to_damage(game, sheet, blow)
    assert after(sheet, offer.change(TypedFaces([]))).character.hit_points.damage == 10 - 3
    assert not reactions.to_damage(game, sheet, [(10, frozenset({"fire"}))])


@pytest.mark.parametrize(("dex", "sixes"), [(8, 2), (14, 3)])
def test_derring_do_rolls_again_as_often_as_the_dexterity_modifier(dex, sixes):
    sheet = hero("Swashbuckler", 1, dex=dex)
    result = rolled(sheet, "skill.climb", 10, *[6] * sixes, situations={"Derring-do": True})
    assert result.throws[0].total == 10 + 6 * sixes


def test_a_slayers_dc_is_higher_against_a_studied_target():
    sheet = hero("Slayer", 10, "Slayer talent: assassinate", int=14)
    studied = after(sheet, Change("", {("target", "situations", "against_a_studied_target"): True}))
    dcs = [
        spell_dc(e.hero, *found(e, "Slayer talent: assassinate")).value for e in (sheet, studied)
    ]
    assert dcs == [10 + 5 + 2, 10 + 5 + 2 + 3]


@pytest.mark.parametrize(("element", "dc"), [("Fire", 13), ("Water", 12)])
def test_an_ifrits_affinity_is_for_fire_alone(element, dc):
    sheet = hero("Sorcerer", 1, subclass="Elemental", race="Ifrit", cha=14)
    assert values(answered(sheet, "Element", element), "spell_dc.Sorcerer") == (dc,)


def test_a_styles_wisdom_is_multiplied_and_its_die_is_not():
    sheet = hero("Fighter", 9, "Elemental Fist", "Djinni Style", wis=16)
    fist = {"situations": {"Elemental Fist": True}, "against": 5}
    assert rolled(sheet, "Unarmed strike", 20, 20, 2, 2, 5, **fist).throws[0].damage == 2 * 5 + 5


def test_a_fixed_amount_of_energy_meets_resistance_and_not_damage_reduction():
    sheet = hero("Fighter", 9, "Elemental Fist", "Djinni Style", wis=16)
    fist = {"situations": {"Elemental Fist": True}, "against": 5}
    foes = (Foe(reduction="10"), Foe(resists="electricity 2"))
    blows = (rolled(sheet, "Unarmed strike", 10, 2, 5, foe=foe, **fist) for foe in foes)
    assert [each.throws[0].damage for each in blows] == [0 + 5 + 3, 2 + 5 + 1]


def test_drunken_ki_starts_empty_and_each_drink_gives_one_up_to_its_limit():
    sheet, counts = hero("Monk", 5, subclass="Drunken Master"), []
    for _ in range(4):
        counts.append(sheet.left("uses.Drunken ki"))
        drink = ways_to_use(sheet.hero.book, sheet, found(sheet, "Drunken ki")[0])[0]
        sheet = after(sheet, drink.change(None))
    assert counts == [0, 1, 2, 2]


def test_a_stone_discus_is_a_ranged_attack_with_every_bonus_against_full_ac():
    defenses = {"defenses": {"ac": 20, "touch_ac": 11}}
    entries = (spell("Stone discus", 2, "Wizard"), "Heroism")
    sheet = hero("Wizard", 7, *entries, dex=14, int=18, race="Gnome", target=defenses)
    (discus,) = (e for e in sheet.rollable.values() if e.label == "Stone discus")
    assert discus.bonuses == [3 + 2 + 1 + 2] * 2
    assert request_for(sheet.hero.book, sheet, discus.name).against == 20


@pytest.mark.parametrize(("level", "dealt"), [(4, 12 - 5), (5, 12)])
def test_a_stone_discus_counts_as_magic_from_level_five(level, dealt):
    sheet = hero("Wizard", level, spell("Stone discus", 2, "Wizard"), int=14)
    (discus,) = (e.name for e in sheet.rollable.values() if e.label == "Stone discus")
    hit = rolled(sheet, discus, 10, 3, 3, 3, 3, against=5, foe=Foe(reduction="5/magic"))
    assert hit.throws[0].damage == dealt


def test_lesser_restoration_cures_its_die_of_the_worst_ability_damage():
    damage = {"str": 2, "con": 5}
    sheet = hero("Cleric", 3, spell("Lesser restoration", 2, "Cleric"), ability_damage=damage)
    use = ways_to_use(sheet.hero.book, sheet, found(sheet, "Lesser restoration")[0])[0]
    assert after(sheet, use.change(TypedFaces([3]))).character.ability_damage == damage | {"con": 2}


def test_a_fast_healer_gains_more_from_a_spell_and_from_a_night():
    entries = ("Fast Healer", spell("Cure light wounds", 1, "Cleric"))
    sheet = hero("Cleric", 3, *entries, con=18, wis=14, hit_points={"damage": 20})
    game = sheet.hero.book
    cure = ways_to_use(game, sheet, found(sheet, "Cure light wounds")[0])[0]
    assert after(sheet, cure.change(TypedFaces([4]))).character.hit_points.damage == 20 - 7 - 2
    assert after(sheet, game.health.after_a_night(sheet)).character.hit_points.damage == 20 - 3 - 2


def test_a_judgment_surges_by_three_levels():
    sheet = hero("Inquisitor", 3, "club", picked(PF1, "Judgment Surge", active=False))
    sheet = switched_on(switched_on(sheet, "Judgment"), "Destruction")
    surging = switched_on(sheet, "Judgment Surge")
    assert (arms(sheet, "Club")[1], arms(surging, "Club")[1]) == ("1d6+2", "1d6+3")


def test_a_bomb_reads_as_one_pool_and_a_targeted_one_does_not_splash():
    def bomb(*entries):
        sheet = hero("Alchemist", 9, *entries, int=18)
        return next(each for each in sheet.rollable.values() if each.label == "Bomb")

    assert (bomb().damage_stat.text, "splash 9" in str(bomb().details)) == ("5d6+4", True)
    targeted = bomb("Targeted bomb admixture")
    assert (targeted.damage_stat.text, "splash" in str(targeted.details)) == ("5d6+8", False)


def test_a_bomb_that_misses_splashes_a_target_in_its_first_increment():
    """+3 to hit for 1d6+4, so it splashes 5, or 2 after a save against DC 14."""
    sheet = hero("Alchemist", 1, int=18, dex=14)
    aim = {"against": 14, "foe": {"saves": {"ref": 3}}}
    assert [rolled(sheet, "Bomb", 2, save, **aim).sure_damage for save in (10, 11)] == [5, 2]
    assert rolled(sheet, "Bomb", 11, 6, **aim).sure_damage == 10
    (far,) = rolled(sheet, "Bomb", 2, distance=25, **aim).throws
    assert (far.damage, "from 2 squares away" in far.outcome.sequel) == (0, True)
    hits = 0.5 * 7.5 + 0.05 * 0.5 * 7.5
    assert chances(plan_of(sheet, "Bomb", **aim)).mean == pytest.approx(hits + 0.5 * 3.5)


def test_holy_ice_throws_a_javelin_for_each_level_at_one_bonus():
    sheet = hero("Cleric", 9, "Holy ice", wis=18)
    assert [each.bonus.value for each in plan_of(sheet, "Holy ice").swings] == [6 + 4] * 9


def test_shield_of_swings_halves_each_type_of_damage():
    sheet = hero("Fighter", 1, "flaming greatsword", "Shield of Swings", str=16)
    (throw,) = rolled(sheet, "Flaming greatsword", 10, 3, 4, 5, against=5).throws
    assert throw.amounts == {"slashing": (7 + 4) // 2, "fire": 5 // 2}
    warded = rolled(sheet, "Flaming greatsword", 10, 3, 4, 5, against=5, foe=Foe(immune="fire"))
    assert warded.throws[0].damage == 5


def test_inspiration_cannot_be_paid_for_where_it_is_free():
    sheet = hero("Investigator", 1, ranks={"skill.spellcraft": 1})
    offered = [sheet.situations(sheet.stats[f"skill.{n}"].tally) for n in ("spellcraft", "climb")]
    assert ["Inspiration" in each for each in offered] == [False, True]


def test_a_synthesists_evolutions_count_only_while_fused():
    sheet = hero("Summoner", 1, "Evolution: improved natural armor", subclass="Synthesist")
    assert values(sheet, "ac") == (10,)
    fused = switched_on(answered(sheet, "Fused eidolon", "Biped"), "Fused eidolon")
    assert values(fused, "ac") == (10 + 1 + 2 + 2,)


def test_vampiric_touch_through_a_blade_gives_only_its_own_damage():
    sheet = hero("Magus", 7, "scimitar", spell("Vampiric touch", 3, "Magus"), int=16, str=14)
    sheet = switched_on(sheet, "Spellstrike")
    sheet = after(sheet, cast_with(sheet, *found(sheet, "Vampiric touch"), ""))
    hit = rolled(sheet, "Scimitar", 10, 6, 1, 2, 4, against=5)
    sheet = after(sheet, struck(sheet, sheet.strike("Scimitar").name, hit))
    assert sheet.character.hit_points.temporary == 1 + 2 + 4


def test_grit_and_panache_are_one_pool():
    sheet = hero("Gunslinger", 3, "rapier", "pistol", also={"Swashbuckler": 3}, wis=14, cha=16)
    (pool,) = (each for each in sheet.family("uses") if "grit" in each.label.lower())
    assert (pool.label, pool.value) == ("Grit and panache", 2 + 3)
    for _ in range(4):
        daring = rolled(sheet, "skill.climb", 10, 1, situations={"Derring-do": True})
        sheet = after(sheet, daring.change)
    assert (sheet.left(pool.name), arms(sheet, "Rapier")[1]) == (1, "1d6+3")
    shot = rolled(sheet, "Pistol", 20, 20, 1, 1, 1, 1, against=10)
    assert after(sheet, struck(sheet, sheet.strike("Pistol").name, shot)).left(pool.name) == 2


def test_an_amateur_starts_with_one_grit_and_earns_up_to_the_modifier():
    sheet, counts = hero("Fighter", 1, "pistol", "Amateur Gunslinger", wis=14), []
    shot = rolled(sheet, "Pistol", 20, 20, 1, 1, 1, 1, against=10)
    for _ in range(3):
        counts.append(sheet.left("uses.Grit"))
        gain = struck(sheet, sheet.strike("Pistol").name, shot)
        sheet = after(sheet, gain) if gain else sheet
    assert counts == [1, 2, 2]


def test_an_always_prepared_spell_is_cast_without_being_prepared():
    def warning(*tags):
        sheet = hero("Cleric", 1, spell("Bless", 1, "Cleric", tags=tags), wis=14)
        return casting.ways(sheet, found(sheet, "Bless")[1])[0].warning

    assert (warning(), warning("always_prepared")) == ("Bless is not prepared.", "")


@pytest.mark.parametrize(
    ("name", "archetype", "added", "levels"),
    [
        ("Paladin", "Oath of Vengeance", "Blessing of fervor", ([], [3])),
        ("Magus", "Hexcrafter", "Bestow curse", ([], [4])),
        ("Arcanist", "Occultist", "Plane shift", ([7], [5])),
    ],
)
def test_an_archetype_adds_to_its_classs_spell_list(name, archetype, added, levels):
    def levels_with(subclass):
        spells = class_spells(hero(name, 13, subclass=subclass).character, PF1)
        return [each.level for each in spells if each.listing.name == added]

    assert (levels_with(None), levels_with(archetype)) == levels


def warned_of(sheet):
    return [each.partition(" needs")[0] for each in prerequisites.warnings(sheet.hero)]


def test_a_warpriests_level_counts_for_no_more_feats_than_he_has_bonus_feats():
    """At level 6 his base attack is +4, and he has two bonus feats."""
    feats = ("Vital Strike", "Lunge", "Hammer the Gap")
    assert warned_of(hero("Warpriest", 6, *feats)) == ["Hammer the Gap"]
    focused = picked(PF1, "Weapon Focus", choice="mace")
    special = picked(PF1, "Weapon Specialization", choice="mace")
    assert warned_of(hero("Warpriest", 6, focused, special, "Lunge")) == []
    assert warned_of(hero("Warpriest", 3, focused, special)) == ["Weapon Specialization (mace)"]


def test_a_sacred_fist_is_a_monk_for_his_style_feat():
    def warnings(level):
        feats = ("Elemental Fist", "Djinni Style")
        return warned_of(hero("Warpriest", level, *feats, subclass="Sacred Fist", wis=16, con=14))

    assert ("Djinni Style" in warnings(5), "Djinni Style" in warnings(6)) == (True, False)


def test_a_blood_arcanist_goes_without_the_bloodlines_class_skill():
    arcanist = answered(hero("Arcanist", 1, subclass="Blood arcanist"), "Bloodline", "Draconic")
    sorcerer = hero("Sorcerer", 1, subclass="Draconic")
    assert found(arcanist, "Claws")
    assert [e.hero.is_class_skill("skill.perception") for e in (sorcerer, arcanist)] == [
        True,
        False,
    ]


def test_a_races_spell_is_cast_at_the_characters_level_with_charisma_and_no_slot():
    sheet = hero("Wizard", 1, "full plate", also={"Fighter": 3}, race="Ifrit", int=18, cha=12)
    path, hands = found(sheet, "Burning hands")
    assert spell_dc(sheet.hero, path, hands).value == 10 + 1 + 1
    assert str(spell_dice(sheet.hero, path, hands, "damage")) == "4d4"
    assert casting.failure_chance(sheet, path, hands) == 0
    (way,) = casting.ways(sheet, hands, path=path)
    spent = after(sheet, casting.cast(sheet, path, hands, way))
    assert (spent.left("uses.Burning hands"), spent.left("slots.Wizard level 1")) == (0, 2)


def test_a_gnomes_illusion_has_its_racial_bonus_and_goes_with_the_trait():
    sheet = hero("Fighter", 1, race="Gnome", cha=14)
    assert spell_dc(sheet.hero, *found(sheet, "Ghost sound")).value == 10 + 0 + 2 + 1
    traded = hero("Fighter", 1, {"name": "Other", "replaces": ["gnome.gnome_magic"]}, race="Gnome")
    assert not any(each.is_spell for _, each in traded.hero.effects.features)


def test_to_be_given_a_price_is_no_news():
    sheet = hero("Fighter", 1, "longsword", game="srd5")
    old = sheet.character.items[0].updated(listed={"price": ""})
    old = old.updated(source=old.source.updated(digest=digest_of(old)))
    character, news = updated(
        sheet.character.updated(items=(old,), catalog=""), catalog_for("srd5")
    )
    assert (character.items[0].listed.price, news) == ("15 gp", [])
