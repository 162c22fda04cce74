"""The 5e catalog gives the numbers that the rules do."""

import pytest

from builders import arms, read_sheet, sheet_of, thrown, values
from gambeson_app.catalogs import catalog_for
from gambeson_rules.catalog.catalog import FEATURE_SECTIONS
from gambeson_rules.catalog.copies import copy_of
from gambeson_rules.catalog.search import find_item
from gambeson_rules.character.editing import edited
from gambeson_rules.character.file_format import encode
from gambeson_rules.character.values import ABILITIES

CLASSES = {
    "Barbarian": (12, "str con", [5]),
    "Bard": (8, "dex cha", []),
    "Cleric": (8, "wis cha", []),
    "Druid": (8, "int wis", []),
    "Fighter": (10, "str con", [5, 11, 20]),
    "Monk": (8, "str dex", [5]),
    "Paladin": (10, "wis cha", [5]),
    "Ranger": (10, "str dex", [5]),
    "Rogue": (8, "dex int", []),
    "Sorcerer": (6, "con cha", []),
    "Warlock": (8, "wis cha", []),
    "Wizard": (6, "int wis", []),
}
"""Each class's hit die, its saves, and the levels that bring another attack."""


def plain(copy):
    return copy.model_dump(mode="json", exclude_defaults=True)


def gear(name, **fields):
    found = find_item(name, catalog_for("srd5"))
    effects = [*found.listing.record.get("effects", ()), *found.extras.get("effects", ())]
    return plain(copy_of(found.listing)) | found.extras | {"effects": effects} | fields


def feature(name, **fields):
    return plain(copy_of(catalog_for("srd5").find(name, *FEATURE_SECTIONS))) | fields


def hero(*entries, using=(), **fields):
    """`using` maps the class features to switch on to their choices."""
    sheet = sheet_of("srd5", *entries, **fields)
    if not using:
        return sheet
    character = sheet.character
    for path, entry in character.entries():
        if entry.name in using:
            character = edited(character, (*path, "active"), True)
            character = edited(character, (*path, "choice"), using[entry.name])
    return read_sheet(encode(character))


def edges(tally):
    return {line.edge for line in tally.lines()} - {""}


@pytest.mark.parametrize(("level", "proficiency"), [(1, 2), (10, 4), (20, 6)])
@pytest.mark.parametrize("name", CLASSES)
def test_a_bare_class_gives_hit_points_saves_and_attacks(name, level, proficiency):
    die, trained, more_attacks = CLASSES[name]
    sheet = hero(gear("dagger"), levels={name: level})
    champion = 2 if (name, level) == ("Barbarian", 20) else 0
    aura = 1 if name == "Paladin" and level >= 6 else 0
    late = {("Monk", 20): " ".join(ABILITIES), ("Rogue", 20): "wis"}.get((name, level), "")
    assert values(sheet, "max_hp") == (die + (level - 1) * (die // 2 + 1) + champion * level,)
    for ability in ABILITIES:
        save = proficiency * (ability in f"{trained} {late}") + champion * (ability in "str con")
        assert values(sheet, f"save.{ability}") == (save + aura,)
    attacks = 1 + sum(level >= each for each in more_attacks)
    assert list(sheet.strike("Dagger").bonuses) == [proficiency + champion] * attacks


def test_a_second_class_gives_fewer_proficiencies_and_no_second_extra_attack():
    sheet = hero(gear("longsword"), gear("plate"), levels={"Ranger": 5, "Fighter": 5}, str=16)
    assert list(sheet.strike("Longsword").bonuses) == [7, 7]
    assert thrown(sheet, "Longsword", 19, 2, against=15)[:2] == (False, 9)


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (8, 2), (9, 3), (15, 3), (16, 4)])
def test_rage_adds_to_strength_melee_damage(level, bonus):
    sheet = hero(gear("javelin"), levels={"Barbarian": level}, using={"Rage": None}, str=16)
    assert arms(sheet, "Javelin")[1] == f"1d6+{3 + bonus}"
    assert arms(sheet, "Javelin (thrown)")[1] == "1d6+3"


@pytest.mark.parametrize(("level", "dice"), [(8, 2), (9, 3), (12, 3), (13, 4), (17, 5), (19, 5)])
def test_brutal_critical_adds_weapon_dice(level, dice):
    sheet = hero(gear("greataxe"), levels={"Barbarian": level})
    assert thrown(sheet, "Greataxe", 20, *[7] * dice, against=10)[2] == 7 * dice


@pytest.mark.parametrize(
    ("level", "die", "speed"),
    [(1, 4, 30), (2, 4, 40), (5, 6, 40), (6, 6, 45), (10, 6, 50), (11, 8, 50), (18, 10, 60)],
)
def test_a_monk_grows(level, die, speed):
    sheet = hero(gear("unarmed strike"), levels={"Monk": level}, dex=16, wis=14)
    assert arms(sheet, "Unarmed strike")[1] == f"1d{die}+3"
    assert values(sheet, "ac", "speed") == (15, speed)


def test_armor_ends_martial_arts():
    sheet = hero(gear("club"), gear("leather"), levels={"Monk": 11}, dex=16, wis=18)
    assert (arms(sheet, "Club")[1], values(sheet, "ac", "speed")) == ("1d4", (14, 30))


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (2, 1), (3, 2), (20, 10)])
def test_sneak_attack_needs_finesse_or_a_ranged_weapon(level, dice):
    sheet = hero(gear("rapier"), gear("mace"), levels={"Rogue": level})
    ticked = {"against": 10, "situations": {"Sneak Attack": True}}
    assert thrown(sheet, "Rapier", 15, 1, *[3] * dice, **ticked)[2] == 1 + 3 * dice
    assert not sheet.situations(sheet.strike("Mace").damage)


def test_a_paladin_smites_on_a_critical_hit():
    sheet = hero(
        *(gear("plate"), gear("shield"), gear("+1 longsword")),
        levels={"Paladin": 7},
        using={"Fighting Style": "Defense"},
        str=18,
        dex=8,
        con=14,
        cha=16,
    )
    assert values(sheet, "ac", "max_hp", "save.wis", "save_dc") == (21, 60, 6, 14)
    smite = {"Divine Smite, level 2 slot": True}
    assert thrown(sheet, "Longsword", 20, *[2] * 8, against=10, situations=smite)[2] == 21


@pytest.mark.parametrize(
    ("style", "weapon", "fields", "bonus", "damage"),
    [
        ("Archery", "Longbow", {}, 6, "1d8+2"),
        ("Archery", "Longsword", {}, 5, "1d8+3"),
        ("Dueling", "Longsword", {}, 5, "1d8+5"),
        ("Dueling", "Longsword", {"two_handed": True}, 5, "1d10+3"),
        ("Great Weapon Fighting", "Greatsword", {}, 5, "2d6ro<=2+3"),
        ("Two-Weapon Fighting", "Scimitar", {"off_hand": True}, 5, "1d6+3"),
        ("Protection", "Scimitar", {"off_hand": True}, 5, "1d6"),
    ],
)
def test_fighting_styles(style, weapon, fields, bonus, damage):
    using = {"Fighting Style": style}
    sheet = hero(gear(weapon, **fields), levels={"Fighter": 1}, using=using, str=16, dex=14)
    assert (sheet.strike(weapon).bonuses[0], arms(sheet, weapon)[1]) == (bonus, damage)


def test_subclasses():
    champion = hero(gear("mace"), levels={"Fighter": 7}, using={"Martial Archetype": "Champion"})
    assert values(champion, "initiative", "skill.arcana") == (2, 0)
    assert thrown(champion, "Mace", 19, 3, 3, against=30)[2] == 6
    dragon = hero(levels={"Sorcerer": 3}, using={"Sorcerous Origin": "Draconic Bloodline"}, dex=14)
    assert values(dragon, "ac", "max_hp") == (15, 6 + 4 + 4 + 3)


def test_proficiency_counts_once():
    sheet = hero(
        levels={"Bard": 5}, using={"Expertise": "skill.stealth"}, ranks={"skill.arcana": 1}
    )
    assert values(sheet, "skill.stealth", "skill.arcana", "initiative") == (6, 3, 1)


@pytest.mark.parametrize(("level", "count"), [(4, 1), (5, 2), (10, 2), (11, 3), (17, 4), (20, 4)])
def test_cantrips_grow(level, count):
    using = {"Agonizing Blast": None}
    sheet = hero(
        gear("fire bolt"), gear("eldritch blast"), levels={"Warlock": level}, using=using, cha=16
    )
    beams, damage = arms(sheet, "Eldritch blast")
    assert (len(beams), damage, arms(sheet, "Fire bolt")[1]) == (count, "1d10+3", f"{count}d10")


def test_races():
    dwarf = hero(gear("plate"), gear("warhammer"), race="Hill dwarf", levels={"Wizard": 3})
    assert values(dwarf, "speed", "max_hp", "con") == (25, 6 + 4 + 4 + 3, 10)
    assert list(dwarf.strike("Warhammer").bonuses) == [2]
    assert values(hero(race="Elf", levels={"Wizard": 1}), "passive_perception") == (12,)
    assert values(hero(race="Rock gnome"), "size", "speed") == (-1, 25)


@pytest.mark.parametrize(
    ("names", "stat", "value"),
    [
        (["studded leather"], "ac", 12 + 3),
        (["half plate", "+1 shield"], "ac", 15 + 2 + 3),
        (["dwarven plate", "ring of protection", "cloak of protection"], "ac", 18 + 2 + 1 + 1),
        (["plate"], "speed", 20),
        (["mithral plate"], "speed", 30),
        (["bracers of defense", "robe of the archmagi"], "ac", 15 + 3 + 2),
        (["bracers of defense", "shield"], "ac", 10 + 3 + 2),
        (["gauntlets of ogre power", "belt of fire giant strength"], "str", 25),
        (["ioun stone of agility"], "dex", 18),
        (["luckstone", "luck blade rapier"], "save.dex", 3 + 1 + 1),
        (["potion of storm giant strength"], "str", 10),
    ],
)
def test_items(names, stat, value):
    assert values(hero(*map(gear, names), dex=16), stat) == (value,)


def test_a_quality_does_not_double_a_typed_plus():
    sheet = hero(gear("+3 holy avenger longsword"), levels={"Paladin": 1})
    assert (sheet.strike("Longsword").bonuses[0], arms(sheet, "Longsword")[1]) == (5, "1d8+3")


@pytest.mark.parametrize(
    ("name", "fields", "stat", "value"),
    [
        ("Mage Armor", {}, "ac", 13 + 2),
        ("Shield", {}, "ac", 12 + 5),
        ("Barkskin", {}, "ac", 16),
        ("Haste", {}, "ac", 12 + 2),
        ("Longstrider", {}, "speed", 40),
        ("Aid", {"choice": 4}, "max_hp", 6 + 15),
        ("Slow", {}, "speed", 30),
        ("Slow", {"active": True}, "speed", 15),
        ("Bestow Curse", {"active": True, "choice": "wis"}, "passive_perception", 5),
        ("Grappled", {}, "speed", 0),
        ("Exhaustion", {"choice": 1}, "speed", 30),
        ("Exhaustion", {"choice": 2}, "speed", 15),
        ("Exhaustion", {"choice": 5}, "speed", 0),
    ],
)
def test_spells_and_conditions(name, fields, stat, value):
    assert values(hero(feature(name, **fields), levels={"Wizard": 1}, dex=14), stat) == (value,)


def test_spells_and_conditions_reach_attacks():
    entries = (gear("club"), feature("Shillelagh"), feature("Bless"))
    sheet = hero(*entries, levels={"Druid": 1}, str=8, wis=16)
    assert thrown(sheet, "Club", 10, 4, 8, against=10) == (True, 10 + 4 + 5, 8 + 3)
    assert edges(hero(gear("club"), feature("Poisoned")).strike("Club").attack) == {"disadvantage"}


def test_a_net_is_one_attack_without_damage():
    bonuses, damage = arms(hero(gear("net"), levels={"Fighter": 11}, dex=16), "Net")
    assert (list(bonuses), damage) == ([7], "0")
