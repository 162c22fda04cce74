"""Actors of Foundry's dnd5e."""

import json
from base64 import b64encode

import pytest

from builders import arms, switched_on, values
from foundry_actors import (
    ADD,
    DOWNGRADE,
    NEW,
    OLD,
    OVERRIDE,
    UPGRADE,
    actor,
    as_old,
    brought_in,
    document,
    effect,
    levels,
)
from gambeson_rules.character.editing import edited
from gambeson_rules.character.file_format import encode
from gambeson_rules.errors import RulesError
from gambeson_rules.games import compute
from gambeson_rules.importers.files import read_file

FIGHTER = levels("Fighter", 5, "d10")


def entry(sheet, name):
    return next(each for _, each in sheet.character.entries() if each.name == name)


def test_a_new_actor_arrives_with_its_state():
    result = brought_in(NEW)
    sheet = result.sheet
    assert (sheet.character.game, result.unread, sheet.warnings) == ("srd52", [], ())
    # Dice of 8, 5, 2, 8 and 5 with Con +2 on each; leather, its enchantment and Dex +2.
    assert values(sheet, "max_hp", "ac") == (38, 14)
    assert (sheet.hit_points, sheet.character.hit_points.temporary) == (30, 4)
    assert values(sheet, "skill.arcana", "skill.deception") == (3, 3 + 6)
    assert (sheet.left("slots.pact level 3"), sheet.left("short_uses.Gloom Well")) == (1, 2)
    assert entry(sheet, "Potion of healing").place.inside == entry(sheet, "Backpack").id


def test_what_the_catalog_lacks_works_from_the_file():
    sheet = brought_in(NEW).sheet
    assert arms(sheet, "Thornpick") == ([2 + 3 + 1], "1d4+1d6[poison]+3")
    assert str(sheet.strike("Dusk Needle").damage_roll).startswith("2d8")
    assert entry(sheet, "Gloom Lash").cost.pool == "short_uses.Gloom Well"
    shrouded = switched_on(sheet, "Shroud")
    assert (shrouded.stats["ac"].value, shrouded.left("uses.Shroud")) == (14 + 3, 0)


def test_only_what_is_prepared_is_prepared():
    book = (
        document("spell", "Shield", level=1, prepared=1),
        document("spell", "Sleep", level=1, prepared=0),
        document("spell", "Web", level=2, preparation={"mode": "prepared", "prepared": True}),
    )
    character = brought_in(actor(levels("Wizard", 3, "d6"), *book)).character
    assert [each.spell for each in character.prepared] == ["Shield", "Web"]


def test_a_features_weapon_attack_uses_strength():
    bite = document("feat", "Bite", actionType="mwak", damage={"parts": [["1d6 + @mod", "acid"]]})
    abilities = {"str": {"value": 18}, "cha": {"value": 8}}
    strike = brought_in(actor(levels("Bard", 1), bite, abilities=abilities)).sheet.strike("Bite")
    assert (strike.attack.value, strike.damage.value) == (4 + 2, 4)


def test_a_weapon_stays_one_though_the_catalog_has_gear_of_its_name():
    staff = document("weapon", "Staff", type={"baseItem": "quarterstaff"}, equipped=True)
    assert arms(brought_in(actor(FIGHTER, staff)).sheet, "Staff") == ([3, 3], "1d6")


def test_a_lasting_spells_dice_are_ticked_on_a_hit():
    lasting = {"activation": {"type": "bonus"}, "duration": {"value": 1, "units": "hour"}}
    jinx = document("spell", "Jinx", level=1, damage={"parts": [["1d6", "cold"]]}, **lasting)
    (rider,) = entry(brought_in(actor(levels("Warlock", 1), jinx)).sheet, "Jinx").effects
    assert (rider.target, rider.value, rider.situation) == ("damage", "1d6[cold]", "Jinx")


def test_a_spell_with_an_aside_in_its_name_still_takes_its_invocation():
    parts = document("spell", "Eldritch Blast (2x)"), document("feat", "Agonizing Blast")
    sheet = brought_in(actor(levels("Warlock", 5), *parts)).sheet
    assert sheet.strike("Eldritch Blast").damage.value == 3


def test_a_scale_value_grows_with_the_level():
    sheet = brought_in(NEW).sheet
    later = compute(edited(sheet.character, ("classes", 0, "level"), 6))
    dice = [str(each.strike("Gloom Lash").damage_roll)[:3] for each in (sheet, later)]
    assert dice == ["1d6", "2d8"]


def test_text_is_plain_and_nothing_of_macros_owners_or_addresses_is_kept():
    sheet = brought_in(NEW).sheet
    assert entry(sheet, "Gloom Well").notes == "See Darkness, roll 1d4 or prone."
    saved = encode(sheet.character).decode()
    assert [
        each for each in ("steal", "someone-else", "example.org", "Compendium") if each in saved
    ] == []


def test_an_old_actor_keeps_its_stored_totals_in_visible_lines():
    result = brought_in(OLD)
    sheet = result.sheet
    differing = {c.stat: (c.printed, c.computed) for c in result.checks if c.printed != c.computed}
    assert differing == {"ac": (13, 12), "max_hp": (35, 10 + 3 * 6 + 4 * 2)}
    assert (sheet.character.game, sheet.character.race, sheet.hit_points) == (
        "srd5",
        "Wood Elf",
        20,
    )
    assert values(sheet, "ac", "max_hp", "speed", "resist.fire") == (13, 35, 20, 1)
    assert (sheet.left("hit_dice.d10"), sheet.left("short_uses.Riposte Dice")) == (3, 1)
    assert arms(sheet, "Widow") == ([0 + 2 + 2], "1d8+1d4[fire]+2")


def test_a_typed_bonus_counts_once_where_the_catalog_gives_it_too():
    assert arms(brought_in(OLD).sheet, "Longbow")[0] == [2 + 2 + 2]
    bow = document("weapon", "Longbow", equipped=True)
    alone = brought_in(actor(FIGHTER, bow, bonuses={"rwak": {"attack": "1"}}))
    assert arms(alone.sheet, "Longbow")[0][0] == 2 + 3 + 1


@pytest.mark.parametrize(
    ("change", "stat", "wanted"),
    [
        (("abilities.str.value", UPGRADE, "19"), "str", 19),
        (("abilities.cha.value", UPGRADE, "15"), "cha", 16),
        (("abilities.cha.value", DOWNGRADE, "8"), "cha", 8),
        (("abilities.int.value", OVERRIDE, "3"), "int", 3),
        (("abilities.wis.proficient", UPGRADE, "1"), "save.wis", 1 + 3),
        (("abilities.dex.bonuses.check", ADD, "+1"), "skill.stealth", 2 + 1),
        (("bonuses.abilities.save", ADD, "@abilities.cha.mod"), "save.int", 3),
        (("skills.ste.value", UPGRADE, "2"), "skill.stealth", 2 + 6),
        (("attributes.init.bonus", ADD, "@prof"), "initiative", 2 + 3),
        (("attributes.hp.bonuses.level", ADD, "2"), "max_hp", 10 + 4 * 6 + 5 * (2 + 2)),
        (("attributes.movement.walk", 1, "2"), "speed", 60),
        (("attributes.ac.calc", OVERRIDE, "unarmoredBard"), "ac", 10 + 2 + 3),
        (("attributes.ac.min", UPGRADE, "17"), "ac", 17),
        (("traits.di.value", ADD, "cold"), "immune.cold", 1),
    ],
)
def test_an_active_effect_changes_its_number(change, stat, wanted):
    gift = document("feat", "Gift", effect("Gift", change))
    assert brought_in(actor(FIGHTER, gift)).sheet.stats[stat].value == wanted


def test_an_effect_raises_a_score_though_the_catalog_has_its_feature():
    champion = document("feat", "Primal Champion", effect("Up", ("abilities.str.value", ADD, "4")))
    assert brought_in(actor(levels("Barbarian", 20), champion)).sheet.stats["str"].value == 10 + 4


@pytest.mark.parametrize(
    ("name", "kind", "armor", "bonus", "wanted"),
    [
        ("Leather Armor", "light", {"value": 12}, 0, 12 + 2),
        ("Studded Leather +1", "light", {"value": 12}, 1, 12 + 1 + 2),
        ("Breastplate", "medium", {"value": 14, "dex": 1}, 0, 14 + 1),
    ],
)
def test_armor_is_worth_what_the_file_says(name, kind, armor, bonus, wanted):
    more = effect("More", ("attributes.ac.bonus", ADD, str(bonus)))
    type = {"value": kind, "baseItem": "leather"}
    worn = document("equipment", name, more, armor=armor, type=type, equipped=True)
    assert brought_in(actor(FIGHTER, worn)).sheet.stats["ac"].value == wanted


def test_a_translated_class_keeps_its_name_and_initiative_its_ability():
    file = actor(
        levels("Kämpfer", 5, identifier="fighter"), attributes={"init": {"ability": "cha"}}
    )
    sheet = brought_in(file).sheet
    assert (sheet.character.classes[0].name, sheet.stats["initiative"].value) == ("Kämpfer", 3)
    assert sheet.hero.value("attacks") == 2


def test_a_skill_answers_the_trait_that_gives_it():
    elf = document("race", "Elf", source={"rules": "2024"})
    file = actor(levels("Wizard", 1, rules="2024"), elf, skills={"sur": {"value": 1}})
    character = brought_in(file).character
    assert "Survival" in [each.choice for each in character.ancestry.features]
    assert character.ranks == {}


@pytest.mark.parametrize(
    ("ac", "wanted"),
    [
        ({"calc": "default", "flat": 3}, 10 + 2 + 2),
        ({"calc": "flat", "flat": 19}, 19),
        ({"calc": "natural", "flat": 17}, 17 + 2),
        ({"calc": "mage"}, 13 + 2 + 2),
        ({"calc": "unarmoredBarb"}, 10 + 2 + 2 + 2),
        ({"calc": "custom", "formula": "12 + @abilities.con.mod"}, 12 + 2 + 2),
        ({"calc": "custom", "formula": "@attributes.ac.armor + @attributes.ac.dex + 1"}, 15),
    ],
)
def test_each_ac_calculation_with_a_shield(ac, wanted):
    shield = document("equipment", "Shield", equipped=True)
    assert (
        brought_in(actor(FIGHTER, shield, attributes={"ac": ac})).sheet.stats["ac"].value == wanted
    )


@pytest.mark.parametrize(("attunement", "wanted"), [(1, 12), (2, 13)])
def test_an_old_items_effect_counts_once_and_only_if_attuned(attunement, wanted):
    ward = effect("Ward", ("attributes.ac.bonus", ADD, "1"))
    charm = document("equipment", "Charm", ward, equipped=True, attunement=attunement)
    old = as_old(actor(FIGHTER, charm, effects=[ward | {"origin": "Actor.x.Item.Charm"}]))
    assert brought_in(old).sheet.stats["ac"].value == wanted


def test_a_score_that_foundry_did_not_raise_stays_as_it_has_it():
    gauntlets = document("equipment", "Gauntlets of Ogre Power", equipped=True)
    result = brought_in(actor(FIGHTER, gauntlets))
    assert [(c.printed, c.computed) for c in result.checks if c.stat == "str"] == [(10, 19)]
    assert result.sheet.stats["str"].value == 10


def test_a_running_spell_and_a_condition_are_on():
    running = [effect("Shield of Faith", duration={"rounds": 100}), effect("Prone")]
    sheet = brought_in(actor(FIGHTER, effects=running, attributes={"exhaustion": 2})).sheet
    assert values(sheet, "ac", "speed") == (12 + 2, 15)
    assert entry(sheet, "Prone").active


def test_an_option_answers_its_feature_and_counts_once():
    learned = effect("Learned", ("skills.arc.bonuses.check", ADD, "@abilities.wis.mod"))
    order = document("feat", "Divine Order: Thaumaturge", learned)
    assert (
        brought_in(actor(levels("Cleric", 1, rules="2024"), order))
        .sheet.stats["skill.arcana"]
        .value
        == 1
    )


def test_what_has_no_counterpart_is_told_of():
    odd = effect("Odd", ("bonuses.spell.dc", ADD, "@world.secret"), ("macro.execute", 0, "steal"))
    assert brought_in(actor(FIGHTER, document("feat", "Gift", odd))).unread == [
        'Gift: a part of the effect "Odd" has no counterpart here, and is left out',
        "Gift: a formula has no counterpart here, and is left out",
    ]


@pytest.mark.parametrize(
    ("img", "wanted"),
    [(f"data:image/png;base64,{b64encode(b'face').decode()}", b"face"), ("worlds/a/b.png", b"")],
)
def test_only_an_embedded_portrait_is_read(img, wanted):
    (record,) = read_file(json.dumps(actor() | {"img": img}).encode())
    assert record.portrait == wanted


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (actor() | {"type": "npc"}, "only a player character"),
        (actor() | {"_stats": {"systemId": "pf2e"}}, '"pf2e", and only dnd5e'),
        ({"items": [], "system": {}}, "no actor of Foundry's dnd5e"),
        (actor(*[{}] * 5_001), "5,000 entries"),
        (actor(*[{"type": "weapon"}] * 501), "500 weapons"),
        (actor(effects=[{}] * 2_001), "2,000 active effects"),
    ],
)
def test_a_clear_refusal(value, cause):
    with pytest.raises(RulesError, match=cause):
        brought_in(value)


def test_an_effect_for_one_attack_this_turn_ends_with_either():
    endings = {"dae": {"specialDuration": ["1Attack", "turnEndSource"]}}
    aimed = effect("Aimed", ("bonuses.rwak.attack", ADD, "2"), transfer=False, flags=endings)
    aim = document("feat", "Take Aim", aimed, activation={"type": "bonus"})
    character = brought_in(actor(levels("Rogue", 3), aim)).character
    (power,) = (each for each in character.features if each.name == "Take Aim")
    assert (power.active, power.timing.duration, power.timing.spent_by) == (False, 1, "attack")
