"""Blocks as people keep them: nothing is misread, dropped or invented without a word."""

import re

import pytest

from gambeson_rules.errors import RulesError
from gambeson_rules.importers.record import Rider
from gambeson_rules.importers.statblock import read_block
from gambeson_rules.importers.statblock.damage import read_damage
from gambeson_rules.upkeep.health import words_of
from rules.importers.statblock.blocks import FERRY_GUARD, MARSH_STALKER, import_block

# 8 + 2d8 at 4.5 is 17, +3 for Con. The mace: 2 + 2 Str.
PRIEST = """\
Ansa Rell
Female human cleric 3
LN Medium humanoid (human)
Init +1; Senses Perception +3
Defense
AC 16, touch 11, flat-footed 15 (+5 armor, +1 Dex)
hp 20 (3d8+3)
Fort +4, Ref +2, Will +6
Offense
Speed 20 ft.
Melee heavy mace +4 (1d8+2)
Statistics
Str 14, Dex 12, Con 12, Int 10, Wis 16, Cha 10
Base Atk +2; CMB +4; CMD 15
Feats Combat Casting
Gear scale mail, heavy mace, 31 gp
"""


def adds_up(result):
    return all(each.printed == each.computed for each in result.checks + result.minor_checks)


def names(entries):
    return [each.name for each in entries]


def damage_taken(text, amount, kind):
    sheet = import_block(text).sheet
    return sheet.hero.book.health.mitigated(sheet, amount, words_of(kind))[0]


def each_label(form):
    labels = r"Init|AC|hp|Fort|Ref|Will|Speed|Melee|Str|Dex|Base Atk|CMB|CMD|Feats|Gear"
    return lambda text: re.sub(rf"(?m)(?<!\d )\b({labels}) ", form, text)


COPIES = {
    "colons": each_label(r"\1: "),
    "no spaces": lambda t: re.sub(r"(?<=[a-zC]) (?=\+\d[,; ]|1\d,|\(\d)|(?<=[,;]) ", "", t),
    "no commas": lambda t: re.sub(r"(?<=\d), (?=[A-Z])", " ", t),
    "long labels": lambda t: t.replace("Base Atk", "BAB").replace("Fort", "Fortitude"),
    "British": lambda t: t.replace("armor", "armour").replace("ense\n", "ence\n"),
    "HTML": lambda t: (
        "<html><head><title>Ansa, made by a program</title></head>\n<body>"
        + each_label(r"<b>\1&nbsp;</b>\n")(t.replace("\n", "<br/>"))
        + "</body></html>"
    ),
    "Markdown": lambda t: (
        "# " + each_label(r"**\1** ")(t).replace("scale mail", "_[scale mail](a.html#b)_")
    ),
    "wiki": lambda t: (
        each_label(r"'''\1''' ")(t)
        .replace("Defense", "== Defense ==")
        .replace("scale mail", "[[Armor#Scale|scale mail]]")
        + "[[Category:Priests]]"
    ),
    "forum": lambda t: (
        "[spoiler=Stats][img]a.png[/img]" + each_label(r"[B]\1[/B] ")(t) + "[/spoiler]"
    ),
    "a deity": lambda t: t.replace("cleric 3", "cleric of the Old Flame 3"),
    "a citation": lambda t: t.replace("cleric 3", "cleric 3 (Pathfinder RPG Bestiary 12)"),
    "a people": lambda t: t.replace("human cleric", "human (Coastlander) cleric"),
    "a sentence above": lambda t: f"She is tall, and she stoops to pass\nunder the door.\n{t}",
    "a sentence before": lambda t: f"The shrine has only one keeper. {t}",
    "a source": lambda t: t.replace("Rell\n", "Rell CR 2\nSource Shrines pg. 12\nXP 600\n"),
    "a sentence below": lambda t: t.replace("Rell\n", "Rell CR 2\nThis woman is a stern one.\n"),
    "tracked resources": lambda t: f"{t}-----\nTracked Resources\n-----\nTorch - 0/3\n",
    "usual treasure": lambda t: f"{t}Ecology\nTreasure standard (dagger, other treasure)\n",
    "gear in a column": lambda t: t.partition("Gear")[0] + "Gear\nscale mail\nheavy mace\n31 gp",
    "an index's order": lambda t: t.replace("heavy mace", "mace, heavy"),
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
def test_each_way_of_writing_it_makes_the_same_priest(copy):
    result = import_block(copy(PRIEST))
    priest = result.character
    assert (priest.name, priest.race, priest.classes[0].title) == ("Ansa Rell", "Human", "Cleric 3")
    assert (names(priest.items), priest.coins) == (["Scale mail", "Heavy mace"], {"gp": 31})
    assert (len(result.checks), adds_up(result), result.unread) == (12, True, [])


@pytest.mark.parametrize(
    "stray",
    ["She hums, counts, and waits.", "Favorite Things\nbells, rain", "Debts: 40 gp to a baker"],
)
@pytest.mark.parametrize("after", ["31 gp\n", "Combat Casting\n", "(1d8+2)\n"])
def test_text_that_is_no_part_of_a_list_is_reported(stray, after):
    result = import_block(PRIEST.replace(after, f"{after}{stray}\n"))
    assert " ".join(result.unread).split() == stray.split()
    assert (len(result.character.items), result.character.coins) == (2, {"gp": 31})
    assert stray.split()[0] in result.character.notes


def test_a_citation_is_no_race_and_missing_dice_are_a_guess_that_is_told():
    text = PRIEST.replace("human cleric 3", "mule (Pathfinder RPG Bestiary 12)")
    text = text.replace("humanoid (human)", "animal").replace("20 (3d8+3)", "16 (+3)")
    result = import_block(text)
    assert (result.character.race, result.character.classes[0].title) == ("Mule", "Animal 3")
    assert "3d8" in result.guesses[0]


def test_an_archetype_that_the_catalog_lacks_is_named():
    result = import_block(PRIEST.replace("cleric 3", "cleric (bell ringer) of Oss 3"))
    assert (result.character.classes[0].title, result.unmatched) == ("Cleric 3", ["Bell Ringer"])


@pytest.mark.parametrize(
    ("kind", "taken"),
    [("fire", 0), ("acid", 15), ("cold", 30), ("slashing", 17), ("silver slashing", 20)],
)
@pytest.mark.parametrize(
    "text",
    [
        PRIEST.replace(
            "Offense",
            "DR 3/silver; Immune fire, sleep; Resist acid 5, sonic 5\n"
            "Weaknesses vulnerable to cold\nOffense",
        ),
        MARSH_STALKER.replace(
            "Sniffs out coins",
            "Damage reduction 3/silver, immunity to sleep and fire, scent, "
            "resistance to acid and sonic 5, cold vulnerability",
        ),
    ],
    ids=["Pathfinder", "3.5"],
)
def test_protections_change_the_damage_taken(text, kind, taken):
    assert damage_taken(text, 20, kind) == taken


def test_the_fire_subtype_is_an_immunity_and_spell_resistance_is_a_number():
    text = MARSH_STALKER.replace("Aquatic", "Fire").replace("Sniffs out coins", "SR 17")
    assert damage_taken(text, 20, "fire") == 0
    assert import_block(text).sheet.stats["spell_resistance"].value == 17


@pytest.mark.parametrize(
    ("kind", "taken"),
    [
        ("poison", 0),
        ("cold", 10),
        ("fire", 40),
        ("slashing", 10),
        ("magic slashing", 20),
        ("silvered slashing", 20),
    ],
)
def test_5e_protections_change_the_damage_taken(kind, taken):
    lines = (
        "Damage Vulnerabilities fire\nDamage Resistances cold; bludgeoning, piercing, and "
        "slashing from nonmagical attacks that aren't silvered\nDamage Immunities poison\nSenses"
    )
    assert damage_taken(FERRY_GUARD.replace("Senses", lines), 20, kind) == taken


def test_a_protection_with_an_unknown_limit_is_reported_and_not_applied():
    text = FERRY_GUARD.replace("Senses", "Damage Resistances piercing from left hands\nSenses")
    assert damage_taken(text, 20, "piercing") == 20
    assert "left hands" in import_block(text).unread[0]


def test_spells_with_marks_under_an_archetypes_heading_are_prepared():
    spells = (
        "Spell-Like Abilities (CL 5th)\n2/day—daylight\n"
        "Cleric (Bell Ringer) Spells Prepared (CL 3rd; concentration +6)\n"
        "2nd—restoration, lesser, barkskin<sup>D</sup>\n"
        "1st—bless (2), cure light wounds[D], commandAPG (DC 14), ring true*\n"
        "D Domain spell; Domains Healing, Plant (Growth subdomain)\nStatistics"
    )
    result = import_block(PRIEST.replace("Statistics", spells))
    priest = result.character
    prepared = [(each.spell, each.room.level) for each in priest.prepared]
    assert prepared == [
        *(("Lesser restoration", 2), ("Barkskin", 2), ("Bless", 1), ("Bless", 1)),
        *(("Cure light wounds", 1), ("Command", 1), ("Ring true", 1)),
    ]
    assert names(priest.classes[0].subclasses)[:2] == ["Healing domain", "Plant domain"]
    assert (result.sheet.left("uses.Daylight"), result.unread) == (2, [])
    assert "Ring true" in result.unmatched


def test_a_5e_monster_has_its_slots_and_its_daily_spells_among_its_actions():
    text = FERRY_GUARD.replace(
        "Actions", "Spellcasting. It has these spells:\n2nd level (3 slots): aid\nActions"
    )
    sheet = import_block(f"{text}Magic. It casts a spell:\n2/day each: bless, sleep\n").sheet
    assert [sheet.left(each) for each in ("slots.level 2", "uses.Bless", "uses.Sleep")] == [3, 2, 2]


@pytest.mark.parametrize(
    ("printed", "bonus", "riders"),
    [
        ("1d8+2+1d6 fire", 2, [Rider("1d6", "fire")]),
        ("1d8+1d6 cold", 0, [Rider("1d6", "cold")]),
        ("1d8/19-20 plus 2d6 negative energy", 0, [Rider("2d6", "negative energy")]),
        ("1d8 plus 1d4 [acid] and 1 fire", 0, [Rider("1d4", "acid"), Rider("1", "fire")]),
        ("1d8+1 plus 2d6 vs. undead", 1, [Rider("2d6", "", "against undead")]),
        ("1d8 plus 1d4 Con damage and 1d6 bleed", 0, []),
    ],
)
def test_riders_keep_their_types(printed, bonus, riders):
    damage = read_damage(printed)
    assert (damage.dice, damage.bonus, list(damage.riders)) == ("1d8", bonus, riders)


def test_a_5e_rider_of_any_type_is_rolled():
    result = import_block(FERRY_GUARD.replace("3 (1d6) cold", "3 (1d6) slashing"))
    assert str(result.sheet.strikes[0].damage_roll) == "1d8+1d6[slashing]+3"


def test_gear_keeps_its_charges_its_numbers_and_its_commas():
    gear = (
        "wand of bless (14 charges), wand of zap (CL 3rd, 3 charges), ink, black, torch x3, "
        "potion of restoration, lesser, bedroll[APG], 1,031gp 4 sp"
    )
    sheet = import_block(PRIEST.replace("31 gp", gear)).sheet
    wand, zap, ink, torch, potion, bedroll = sheet.character.items[2:]
    assert [sheet.left(f"charges.{each.name}") for each in (wand, zap)] == [14, 3]
    assert ("ink" in ink.name.lower(), torch.quantity, bedroll.name) == (True, 3, "Bedroll")
    assert potion.name == "Potion of lesser restoration"
    assert sheet.character.coins == {"gp": 1031, "sp": 4}


def test_a_weapon_that_the_catalog_lacks_is_listed_once():
    result = import_block(PRIEST.replace("heavy mace", "bell of dusk and dawn"))
    assert names(result.character.items) == ["Scale mail", "Bell of dusk and dawn"]
    assert adds_up(result)


def test_pcgen_has_a_line_for_each_weapon():
    lines = (
        "Melee greatclub (two handed) +4 ((two handed) 1d10+3)\n"
        "Ranged crossbow, light +3 (1d8/19-20), within 30 ft. +4 (1d8+1)\nStatistics"
    )
    result = import_block(PRIEST.replace("Statistics", lines))
    labels = [each.label for each in result.sheet.strikes]
    assert (labels, adds_up(result)) == (["Heavy mace", "Greatclub", "Light crossbow"], True)


def test_5e_saves_that_are_only_modifiers_are_not_proficient():
    saves = "Str +2, Dex +6, Con +2, Int -1, Wis +4, Cha +0"
    result = import_block(FERRY_GUARD.replace("Dex +6, Wis +4", saves))
    assert (result.character.classes[0].saves, adds_up(result)) == (("dex", "wis"), True)


HOMEBREWERY = """\
{{monster,frame
## Reed Scout
*Medium humanoid, neutral*
___
**Armour Class** :: 13 (leather armour)
**Hit Points** :: 16 (3d8 + 3)
___
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|11 (+0)|14 (+2)|12 (+1)|9 (-1)|13 (+1)|8 (-1)|
:
### Actions
***Shortsword.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 5 (1d6 + 2) piercing damage.
}}
"""
OBSIDIAN = """\
```statblock
name: Reed Scout
size: Medium
type: humanoid
ac: 13
ac_class: leather armor
hp: 16
hit_dice: 3d8 + 3
stats: [11, 14, 12, 9, 13, 8]
actions:
  - name: Shortsword
    desc: "*Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 5 (1d6 + 2) piercing damage."
```
"""
# 10 + 6 for the second level, +2 for Con.
HERO_LAB = """\
Name: Reed Scout
Race: Human
Class: Fighter 2
Medium Humanoid, Neutral
Armor Class: 13 (Leather Armor)
Hit Points: 18 (2d10+2)
Attributes: Strength 11 (+0), Dexterity 14 (+2), Constitution 12 (+1), Intelligence 9 (-1), \
Wisdom 13 (+1), Charisma 8 (-1)
Challenge: -none-
Shortsword. Melee Weapon Attack: +4 to-hit, Reach: 5 ft. Hit: 5 (1d6+2) piercing damage.
"""
MYTH_WEAVERS = """\
[b]Reed Scout[/b]
[i]Human Fighter 2 N[/i]
[b]AC[/b] 13 (leather armor) [b]HP[/b] 11/18 [b]Speed[/b] 30ft
[b]Str[/b] 11 (0) [b]Dex[/b] 14 (2) [b]Con[/b] 12 (1) [b]Wis[/b] 13 (1) [b]Int[/b] 9 (-1) \
[b]Cha[/b] 8 (-1)
[b]Attacks[/b]
[b]Shortsword[/b] +4 1d6+2
"""


@pytest.mark.parametrize(
    ("text", "levels", "left"),
    [
        (HOMEBREWERY, "Humanoid 3", 16),
        (OBSIDIAN, "Humanoid 3", 16),
        (HERO_LAB, "Fighter 2", 18),
        (MYTH_WEAVERS, "Fighter 2", 11),
    ],
    ids=["Homebrewery", "Obsidian", "Hero Lab", "Myth-Weavers"],
)
def test_other_layouts_of_5e(text, levels, left):
    result = import_block(text)
    scout, (sword,) = result.character, result.sheet.strikes
    assert (scout.name, scout.classes[0].title) == ("Reed Scout", levels)
    assert (scout.abilities["int"], result.sheet.hit_points) == (9, left)
    assert (sword.label, adds_up(result), result.unread) == ("Shortsword", True, [])


def test_yaml_that_is_unknown_is_reported_and_yaml_that_is_broken_is_refused():
    assert read_block(OBSIDIAN.replace("hp:", "mood: sour\nhp:")).unread == ["mood: sour"]
    with pytest.raises(RulesError, match="line 2"):
        read_block(OBSIDIAN.replace("size: Medium", "size: Medium: or so"))
    with pytest.raises(RulesError, match=r"starts with \*"):
        read_block(OBSIDIAN.replace("hp:", "a: &a [1, 1]\nb: [*a, *a]\nhp:"))


# 2d8 averages 9, +2 for Con. The axe: 2 + 2 Str + 1 Weapon Focus.
FORUM = (
    "Ode Brack; 2nd level Human Warrior; CR 1; Medium humanoid; Str 15, Int 9, Wis 10, Dex 12, "
    "Con 13, Cha 8; Fort +4, Reflex +1, Will +0; HD 2d8+2; HP 11; Init +1; Move 30 feet; AC 13 "
    "(+2 armor, +1 Dex), touch AC 11, flat-footed AC 12; BAB/Grapple +2/+4; handaxe +5 melee "
    "(1d6+2, slashing, 20 x3); hates geese; Feats and Skills: Weapon Focus (handaxe), Climb +6; "
    "Equipment: leather armor, handaxe."
)
# 10 + 1d10 at 5.5 is 15, +4 for Con.
SUMMARY = """\
[URL=sheet.html][B][SIZE=+1]Ode Brack[/SIZE][/B][/URL]
Male LG Human Fighter, [B]Level[/B] 2, [B]Init[/B] 1, [B]HP[/B] 19/19, [B]Speed[/B] 30
[B]AC[/B] 15, [B]Touch[/B] 11, [B]Flat-footed[/B] 14, [B]CMD[/B] 16, [B]Fort[/B] 5, [B]Ref[/B] 1, \
[B]Will[/B] 0, [B]CMB[/B] +5, [B]Base Attack Bonus[/B] 2
[B] Longbow [/B] +3 (1d8, x3)
[B] Chain shirt[/B] (+4 Armor, +1 Dex)
[B]Abilities[/B] Str 16, Dex 12, Con 14, Int 9, Wis 10, Cha 8
hates geese
"""


@pytest.mark.parametrize(
    ("text", "game", "levels", "count"),
    [(FORUM, "srd35", "Warrior 2", 11), (SUMMARY, "pf1", "Fighter 2", 12)],
    ids=["a forum's paragraph", "Myth-Weavers"],
)
def test_blocks_in_no_fixed_order(text, game, levels, count):
    result = import_block(text)
    ode = result.character
    assert (ode.name, ode.game, ode.race, ode.classes[0].title) == (
        "Ode Brack",
        game,
        "Human",
        levels,
    )
    assert (len(ode.items), len(result.checks), adds_up(result)) == (2, count, True)
    assert result.unread == ["hates geese"]


def test_pcgens_spells_and_containers():
    spells = (
        "Prepared Spells\nCleric (CL 3rd):\n1st - *bless (2) , doom\n*: Domain spell.\nStatistics"
    )
    text = PRIEST.replace("Statistics", spells).replace("31 gp", "Backpack [ Torch (x2); ]")
    result = import_block(text)
    assert [each.spell for each in result.character.prepared] == ["Bless", "Bless", "Doom"]
    carried = [(each.name, each.quantity) for each in result.character.items[2:]]
    assert (carried, result.unread) == ([("Backpack", 1), ("Torch", 2)], [])


def test_a_pathfinder_prestige_class_has_its_own_saves():
    text = PRIEST.replace("cleric 3", "cleric 3/assassin 1").replace("3d8+3", "4d8+4")
    saves = {each.stat: each.computed for each in import_block(text).checks}
    assert (saves["fort"], saves["ref"]) == (3 + 0 + 1, 1 + 1 + 1)


def test_text_that_runs_on_from_the_coins_does_not_swallow_them():
    result = import_block(PRIEST.replace("31 gp", "50 gp pearl, 31 gp She hums, and counts"))
    assert (result.character.coins, result.unread) == ({"gp": 31}, ["She hums, and counts"])
    assert len(result.character.items) == 3


@pytest.mark.parametrize(
    ("name", "quality", "pick"),
    [
        ("cavalier", "order of the lion (lion's call)", "Order of the Lion"),
        ("druid", "nature bond (owl animal companion)", "Animal companion"),
        ("ranger", "combat style (two-weapon)", "Two-weapon combat"),
        ("wizard", "arcane bond (raven)", "Familiar"),
    ],
)
def test_a_quality_answers_its_class_s_offer(name, quality, pick):
    text = PRIEST.replace("cleric 3", f"{name} 3").replace("Gear", f"SQ {quality}\nGear")
    (levels,) = import_block(text).character.classes
    assert [(each.name, bool(each.source)) for each in levels.subclasses] == [(pick, True)]


def test_the_printed_caster_level_tells_which_class_a_prestige_class_advances():
    text = PRIEST.replace("cleric 3", "cleric 3/druid 4/loremaster 2")
    spells = "Cleric Spells Prepared (CL 5th)\n1st-bless\nStatistics"
    result = import_block(text.replace("3d8+3", "7d8+2d6+9").replace("Statistics", spells))
    assert [level for _, level in result.character.casting_levels()] == [5, 4, 2]
    (bless,) = (each for each in result.character.features if each.name == "Bless")
    assert bless.casting.caster_level is None
