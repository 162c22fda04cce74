"""A sheet as a stat block, and that block imported again."""

from random import Random

import pytest

from builders import buff, item, picked, read_sheet, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_resources import EXAMPLES
from gambeson_rules.catalog.sections import Section
from gambeson_rules.character.values import ABILITIES
from gambeson_rules.games import GAMES
from gambeson_rules.importers.imported import imported
from gambeson_rules.importers.statblock import read_block
from gambeson_rules.reports.statblock import lists, stat_block_of

D20 = ("ac", "touch_ac", "flat_footed_ac", "bab", "fort", "ref", "will")
FIFTH = ("ac", "proficiency", *(f"save.{each}" for each in ABILITIES))
TOTALS = {"pf1": (*D20, "cmb", "cmd"), "srd35": (*D20, "grapple"), "srd5": FIFTH, "srd52": FIFTH}
EVERYWHERE = (*ABILITIES, "initiative", "max_hp", "speed", "size")
WEAPONS = ("longsword", "+1 rapier", "dagger", "greataxe", "longbow", "light crossbow", "javelin")
WORN = ("leather armor", "+2 breastplate", "chain shirt")
D20_BUFFS = ("haste", "bless", "enlarge person", "mage armor", "cat's grace", "heroism", "shaken")
FIFTH_BUFFS = ("haste", "bless", "shield of faith", "mage armor", "longstrider", "aid", "poisoned")


def character(game, seed):
    """Of any class, archetype and race, with gear, feats and buffs."""
    random, catalog = Random(f"{game} {seed}"), catalog_for(game)

    def some(section, most, suits=lambda _: True):
        listings = list(filter(suits, catalog.listings(section)))
        return random.sample(listings, min(len(listings), random.randint(0, most)))

    levels = {}
    for each in random.sample(list(catalog.listings(Section.CLASSES)), random.randint(1, 3)):
        kinds = some(Section.SUBCLASSES, 1, lambda e, name=each.name: e.details.for_class == name)
        subclasses = [{"name": kind.name} for kind in kinds]
        levels[each.name] = {"level": random.randint(1, 6), "subclasses": subclasses}
    buffs = D20_BUFFS if "bab" in TOTALS[game] else FIFTH_BUFFS
    names = [
        *random.sample(WEAPONS, 2),
        *random.sample(WORN, random.randint(0, 1)),
        *random.sample(buffs, random.randint(0, 3)),
        *(each.name for each in some(Section.FEATS, 4)),
    ]
    own = buff("A lucky day", random.choice(TOTALS[game][2:]), random.choice((-2, 1, 3)))
    return sheet_of(
        game,
        *(picked(catalog, name) for name in names),
        *[own] * random.randint(0, 1),
        format=3,
        name="Wren Ashby",
        race=random.choice(list(catalog.listings(Section.RACES))).name,
        levels=levels,
        **{each: random.randint(8, 18) for each in ABILITIES},
    )


def brought_back(sheet):
    return imported(read_block(stat_block_of(sheet)), catalog_for)


def totals(sheet, skills):
    names = (*EVERYWHERE, *TOTALS[sheet.character.game], *skills)
    return {name: sheet.stats[name].value for name in names}


def attacks(sheet):
    return {(each.attack.value, *lists.damage(each)) for each in lists.strikes(sheet)}


def classes(sheet):
    return [(each.name, each.level) for each in sheet.character.classes]


def assert_comes_back(sheet):
    back, skills = brought_back(sheet).sheet, [stat.name for stat in lists.skills(sheet)]
    assert back.character.game == sheet.character.game
    assert classes(back) == classes(sheet)
    assert totals(back, skills) == totals(sheet, skills)
    assert attacks(sheet) <= attacks(back)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", TOTALS)
def test_importing_an_export_gives_the_same_totals(game, seed):
    assert_comes_back(character(game, seed))


@pytest.mark.parametrize("game", TOTALS)
def test_an_example_comes_back_with_nothing_unread(game):
    sheet = read_sheet((EXAMPLES / f"{game}.gambeson").read_bytes())
    assert_comes_back(sheet)
    assert brought_back(sheet).unread == []


def test_the_bestiary_layout_holds_the_rules_own_figures():
    catalog = catalog_for("pf1")
    entries = (picked(catalog, name) for name in ("longsword", "chain shirt", "dodge", "haste"))
    sheet = sheet_of("pf1", *entries, name="Ida", levels={"Fighter": 1}, str=16, dex=12, con=14)
    lines = stat_block_of(sheet).splitlines()
    assert "AC 17, touch 13, flat-footed 14 (+1 Dex, +4 armor, +2 dodge)" in lines
    assert "hp 12 (1d10+2)" in lines
    assert "Melee longsword +5/+5 (1d8+3/19-20)" in lines
    assert "Active Effects Haste" in lines


def test_a_buff_comes_back_as_itself_and_needs_no_line_to_hold_a_difference():
    catalog = catalog_for("pf1")
    entries = (picked(catalog, name) for name in ("longsword", "enlarge person", "haste"))
    result = brought_back(sheet_of("pf1", *entries, levels={"Fighter": 1}, str=16))
    assert [each for each in result.checks if each.printed != each.computed] == []
    assert (result.character.size, result.character.abilities["str"]) == ("medium", 16)


@pytest.mark.parametrize("game", GAMES)
def test_a_players_text_stays_on_its_line(game):
    def block(text):
        gear = item("gear", f"Rope{text}")
        fields = {"name": f"Ida{text}", "race": f"Mer{text}", "languages": f"Elvish{text}"}
        return stat_block_of(sheet_of(game, gear, levels={"Scout": 1}, **fields)).splitlines()

    assert len(block("\nAC 40\r\u2028hp 900\x0b")) == len(block(""))


def test_what_is_stowed_stays_so():
    amulet = picked(catalog_for("srd5"), "amulet of health", equipped=False)
    back = brought_back(sheet_of("srd5", amulet, levels={"Bard": 1}, con=12))
    assert (back.sheet.stats["con"].value, back.character.items[0].equipped) == (12, False)


def test_a_subclass_that_is_named_like_a_class_is_read():
    monk = {"level": 3, "subclasses": [{"name": "Warrior of the Open Hand"}]}
    assert_comes_back(sheet_of("srd52", format=3, levels={"Monk": monk}))


def test_a_homemade_weapon_comes_back_for_blows_and_for_throws():
    cane = item("weapon", "Cane", damage="1d6", range=[10])
    assert_comes_back(sheet_of("pf1", cane, levels={"Bard": 1}, dex=16))


def test_an_open_bracket_in_a_name_swallows_nothing():
    sheet = sheet_of("pf1", item("gear", "Map (torn, old"), item("gear", "Key"), levels={"Bard": 1})
    assert [each.name for each in brought_back(sheet).character.items][:2] == [
        "Map torn old",
        "Key",
    ]


def test_a_game_with_no_usual_layout_uses_its_own_words():
    sheet = sheet_of("collective", item("weapon", "Axe", damage="1d8"), name="Ida")
    text = stat_block_of(sheet)
    assert "AC 10, Ascending AC 10, THAC0 20" in text
    assert "Attacks: Axe +0 (1d8" in text


@pytest.mark.parametrize(("game", "type"), [("pf1", "magical beast"), ("srd35", "Magical Beast")])
def test_a_creature_with_racial_hit_dice_has_its_own_type(game, type):
    beast = sheet_of(game, format=3, levels={"Magical beast": {"level": 3, "hit_dice": "d10"}})
    assert f"Medium {type}\n" in stat_block_of(beast)


@pytest.mark.parametrize(("race", "type"), [("Tiefling", "outsider"), ("Elf", "humanoid")])
def test_a_race_gives_its_type(race, type):
    sheet = sheet_of("pf1", format=3, race=race, levels={"Rogue": {"level": 1}})
    assert f"Medium {type}\n" in stat_block_of(sheet)


def test_a_casters_block_has_its_dcs_and_no_bookkeeping():
    casting = {"spell_level": 1, "cast_as": "Sorcerer"}
    names = ("burning hands", "magic missile")
    spells = (picked(catalog_for("pf1"), name, casting=casting) for name in names)
    sheet = sheet_of("pf1", *spells, format=3, race="Human", levels={"Sorcerer": 2}, cha=16)
    block = stat_block_of(sheet)
    assert "Sorcerer Spells Known (CL 2nd; concentration +5)" in block
    assert "—burning hands (DC 14), magic missile\n" in block
    assert "eschew materials" in block
    assert not any(each in block for each in ("bonus feat", "skilled", "proficiencies"))
    assert brought_back(sheet).unread == []


def test_a_subclass_and_a_race_that_the_catalog_lacks_come_back_as_they_were():
    block = (
        "Ida\nMedium humanoid\nRace: Marsh Half-Orc\nClass: Warlock (The Mire) 2\n"
        "Armor Class 10\nHit Points 13 (2d8)\nSTR DEX CON INT WIS CHA\n10 10 10 10 10 10\n"
    )
    traits = "Traits\nFeatures. It has Bog Walk, Otherworldly Patron (The Mire), Spellcasting."
    back = imported(read_block(block + traits), catalog_for).character
    assert [each.name for each in back.classes[0].subclasses] == ["The Mire"]
    assert (back.race, back.ancestry.features) == ("Marsh half-orc", ())
    assert back.notes.count("Patron") == 1
    assert "traits of the Half-orc" in imported(read_block(block), catalog_for).guesses[0]


def test_gear_under_another_programs_name_comes_back_from_the_catalog():
    names = {
        "hempen rope (50 feet)": "Rope, Hempen (50 feet)",
        "potion of greater healing": "Potion of Healing (Greater)",
    }
    gear = [picked(catalog_for("srd5"), name) | {"name": other} for name, other in names.items()]
    oil = item("gear", "Lamp oil (1 Pt. Flask)")
    back = brought_back(sheet_of("srd5", oil, *gear, levels={"Bard": 1}))
    assert [bool(each.source) for each in back.character.items[:3]] == [False, True, True]
    assert back.unread == []


def test_each_class_has_its_own_save_dc():
    levels = {"Cleric": 1, "Wizard": 1}
    spells = ({"name": "Zap", "casting": {"spell_level": 0, "cast_as": each}} for each in levels)
    block = stat_block_of(sheet_of("srd5", *spells, format=3, levels=levels, wis=16, int=12))
    assert "cleric spells (spell save DC 13)" in block
    assert "wizard spells (spell save DC 11)" in block
