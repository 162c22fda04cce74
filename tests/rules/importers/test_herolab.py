"""Hero Lab's exports and portfolios."""

import pytest

from gambeson_rules.character.editing import edited
from gambeson_rules.character.file_format import encode
from gambeson_rules.errors import RulesError
from gambeson_rules.games import compute
from gambeson_rules.importers.files import read_file
from moving_files import (
    BRANNA,
    BRANNAS_PICKS,
    ODO,
    brought_in,
    export,
    hero,
    named,
    pick,
    portfolio,
    portfolio_members,
    tag,
    zipped,
)


def differences(result):
    checks = (*result.checks, *result.minor_checks)
    return {
        each.stat: each.printed - each.computed for each in checks if each.printed != each.computed
    }


def picks_of(result):
    return [each.name for levels in result.character.classes for each in levels.picked]


def test_a_portfolio_gives_every_total_from_its_parts():
    result = brought_in(portfolio(BRANNA, picks=BRANNAS_PICKS))
    assert differences(result) == {}
    # 12 + 3 + 10 + 9 rolled, 4 a level for a raging Con of 18, and 3 from the favored class
    assert (result.sheet.stats["max_hp"].value, result.sheet.hit_points) == (53, 47)
    assert picks_of(result) == ["Invulnerable Rager"]
    assert (result.character.ranks, result.character.coins) == (
        {"skill.climb": 4},
        {"gp": 12, "sp": 3},
    )
    copies = {each.name for each in result.character.features if each.source}
    assert {"Rage power: powerful blow", "Heart of the Fields", "Reactionary"} <= copies
    assert b"Someone Real" not in encode(result.character)


def test_a_wrong_total_changes_nothing_that_is_computed():
    wrong = BRANNA.replace('ac="14"', 'ac="19"').replace('hitpoints="53"', 'hitpoints="50"')
    result = brought_in(portfolio(wrong, picks=BRANNAS_PICKS))
    assert differences(result) == {"ac": 5, "max_hp": -3}
    assert result.sheet.stats["ac"].value == 19


def test_an_export_shows_what_is_running_and_worn_by_its_parts():
    character = brought_in(export(BRANNA)).character
    (path,) = (
        at for at, each in character.reached_features() if each.name == "Rage" and each.active
    )
    calm = compute(edited(character, (*path, "active"), False))
    assert (calm.stats["str"].value, calm.stats["ac"].value) == (16, 10 + 4 + 2)
    assert [each.name for each in character.items if not each.equipped] == ["Ring of protection +2"]


def test_what_is_spent_stays_spent():
    sheet = brought_in(export(BRANNA)).sheet
    pools = ("uses.Rage", "uses.Goose Call", "charges.Wand of bless")
    assert [sheet.left(each) for each in pools] == [12 - 5, 2 - 1, 9 - 2]
    assert [e.quantity for e in sheet.character.items if e.name.startswith("Potion")] == [3 - 1]


def test_what_the_catalog_lacks_is_built_from_the_file():
    character = brought_in(export(BRANNA)).character
    (thorn,) = (each for each in character.items if each.name == "Thorn")
    assert (thorn.damage, thorn.critical, thorn.enhancement) == ("1d6", "18-20/x2", 7 - 5)
    assert [each.notes for each in character.features if each.name == "Goose Call"] == [
        "A loud cry."
    ]


def test_a_specialist_has_his_school_and_his_spells_as_they_stand():
    result = brought_in(export(ODO))
    assert set(picks_of(result)) == {"Evocation", "Familiar"}
    ready = [(e.spell, e.room.level, e.metamagic, e.used) for e in result.character.prepared]
    assert ready == [
        *(("Magic missile", 1, (), used) for used in (True, True, False)),
        ("Shield", 2, ("extend_spell",), False),
        ("Honk", 3, (), False),
    ]


def test_a_familiar_has_its_masters_gifts_once_and_grows_with_him():
    result = brought_in(export(ODO))
    (cat,) = result.sheet.companions
    assert [cat.stats[each].value for each in ("ac", "will", "max_hp", "int")] == [17, 5, 11, 8]
    (older,) = compute(edited(result.character, ("classes", 0, "level"), 7)).companions
    assert older.stats["ac"].value == 18
    assert result.sheet.stats["skill.stealth"].value == 2 + 3  # a cat's gift


@pytest.mark.parametrize(
    ("classes", "specials", "picked"),
    [
        (
            {"Cleric": 1},
            ["Cleric Domain (Sun)", "Cleric Domain (Luck)"],
            ["Sun domain", "Luck domain"],
        ),
        ({"Cleric": 1}, ["Cleric Domain (Feather)"], ["Feather subdomain"]),
        ({"Sorcerer": 1}, ["Bloodline Arcana: Fey (Ex)"], ["Fey"]),
        ({"Oracle": 1}, ["Battlecry +1 (1/day) (Ex)", "Lame"], ["Battle mystery", "Lame curse"]),
        ({"Wizard": 1}, ["Hand of the Apprentice (5/day) (Su)"], ["Universalist"]),
        ({"Conjurer (Teleportation)": 1}, [], ["Teleportation"]),
        ({"Fighter (Goose Knight)": 1}, [], ["Goose Knight"]),
    ],
)
def test_a_classs_picks_are_told_from_its_abilities(classes, specials, picked):
    result = brought_in(export(hero("A", classes, named("otherspecials", "special", *specials))))
    found = picks_of(result)
    assert len(found) == len(picked)
    assert all(name.startswith(start) for name, start in zip(found, picked, strict=True))


def test_racial_dice_and_an_unknown_class_take_the_files_dice_and_base_saves():
    ogre = hero(
        "Grub",
        {"Goose Herd": 2},
        tag("types", tag("type", name="Humanoid", active="yes")),
        race="ogre",
        health={"hitdice": "6 HD; 4d8+2d10"},
        armorclass={"fromnatural": "+5"},
        fort={"base": 4 + 0},
        ref={"base": 1 + 3},
        will={"base": 1 + 0},
    )
    sheet = brought_in(portfolio(ogre, picks=[pick("rOgre", "bgRace", cHP="19.")])).sheet
    classes = [(e.name, e.level, e.hit_dice, e.saves) for e in sheet.character.classes]
    assert classes == [("Humanoid", 4, "d8", ("fort",)), ("Goose Herd", 2, "d10", ("ref",))]
    assert [sheet.stats[e].value for e in ("bab", "ac", "touch_ac", "max_hp")] == [
        5,
        15,
        10,
        19 + 11,
    ]


def test_an_unchained_monk_has_a_table_of_its_own():
    sheet = brought_in(export(hero("A", {"Monk (Unchained)": 4}, health={"hitdice": "4d10"}))).sheet
    assert [sheet.stats[each].value for each in ("bab", "will", "max_hp")] == [4, 1, 10 + 3 * 6]


def test_armor_for_a_tiny_wearer_gives_half():
    worn = tag("defenses", tag("armor", name="Breastplate", ac="+3", equipped="yes"))
    imp = hero("A", {"Fighter": 1}, worn, size={"name": "Tiny"}, armorclass={"fromarmor": "+3"})
    assert brought_in(export(imp)).sheet.stats["ac"].value == 10 + 2 + 6 // 2


def test_a_wands_price_tells_its_caster_level():
    wand = tag("item", tag("cost", value=750 * 7), name="Wand of magic missile")
    (item,) = brought_in(export(hero("A", {"Wizard": 1}, tag("magicitems", wand)))).character.items
    assert [each.casting.caster_level for each in item.features] == [7]


def test_without_maneuvers_it_is_35():
    skills = tag("skills", tag("skill", name="Knowledge: Arcana", ranks="2.5", value="2.5"))
    specials = named("otherspecials", "special", "Healing", "Travel", "Type - Humanoid")
    result = brought_in(export(hero("A", {"Cleric": 2}, skills, specials, maneuvers=None)))
    assert (result.character.game, result.character.ranks) == (
        "srd35",
        {"skill.knowledge_arcana": 2},
    )
    assert picks_of(result) == ["Healing domain", "Travel domain"]


def test_a_portfolio_has_several_characters_and_their_pictures():
    records = read_file(portfolio(BRANNA, ODO, picture=b"a picture"))
    assert [(e.name, e.portrait) for e in records] == [("Branna", b"a picture"), ("Odo", b"")]


def test_stray_bytes_in_pasted_text_do_no_harm():
    data = export(BRANNA).encode().replace(b"cry.", b"cry\x92s\x0b.")
    assert "A loud cry\ufffds." in [each.notes for each in brought_in(data).character.features]


_ENTITY = '<?xml version="1.0"?><!DOCTYPE document [<!ENTITY a "b">]><document>&a;</document>'
_REFUSED = {
    "entities": lambda: _ENTITY.encode(),
    "declares entities": lambda: zipped({"index.xml": _ENTITY}),
    "damaged at line 1": lambda: export(BRANNA)[:500].encode(),
    "zip is damaged": lambda: portfolio(BRANNA)[:900],
    "no Hero Lab portfolio": lambda: zipped({"notes.txt": "Dear diary"}),
    "without its stat blocks": lambda: zipped(
        portfolio_members(ODO) | {"statblocks_xml/1.xml": ""}
    ),
    "shadowrun": lambda: portfolio(tag("character"), folder="shadowrun"),
    "another game": lambda: export(tag("character", name="A")).encode(),
    "no character": lambda: export().encode(),
    "100 characters": lambda: export(*[ODO] * 101).encode(),
    "limit of 100": lambda: portfolio(*[ODO] * 101),
    "50 MB": lambda: zipped(portfolio_members(ODO) | {"more": bytes(50_000_001)}),
    "1,000,000 tags": lambda: export("<a/>" * 1_000_001).encode(),
    "5,000 entries": lambda: export(
        hero("A", {}, named("feats", "feat", *["Run"] * 5_001))
    ).encode(),
}


@pytest.mark.parametrize("cause", _REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(RulesError, match=cause):
        read_file(_REFUSED[cause]())


def test_a_spell_that_starts_like_metamagic_keeps_its_name():
    book = tag("spellbook", tag("spell", name="Heightened Awareness", level=1, class_="Wizard"))
    features = brought_in(export(hero("Odo", {"Wizard": 1}, book))).character.features
    assert "Heightened awareness" in [each.name for each in features]
