"""A spell that is cast at will spends no slot, whichever program it comes from."""

import pytest

import beyond_files as beyond
import foundry_actors as foundry
from builders import read_sheet
from gambeson_app.catalogs import catalog_for
from gambeson_rules.character.file_format import encode
from gambeson_rules.importers.files.worded_rules import cast_at_will
from gambeson_rules.importers.imported import imported
from gambeson_rules.importers.statblock import read_block
from gambeson_rules.magic.casting import ways
from gambeson_rules.reports.statblock import stat_block_of
from gambeson_rules.turn.actions import actions_of

MAGE_ARMOR = {"definition": {"name": "Mage Armor", "level": 1}}
INVOKED = {"class": [MAGE_ARMOR | {"usesSpellSlot": False}]}
WARLOCK = beyond.character(beyond.levels("Warlock", 2, 8), spells=INVOKED)


def slots_offered(result, name="mage armor"):
    """For each copy of the spell, whether each way to cast it takes a slot."""
    sheet = read_sheet(encode(result.character))
    copies = ((at, e) for at, e in sheet.hero.effects.features if e.name.lower() == name)
    return sorted([bool(way.slots) for way in ways(sheet, e, (), at)] for at, e in copies)


def test_an_invocations_spell_is_free_and_stays_so_in_a_stat_block():
    result = beyond.brought_in(WARLOCK)
    assert slots_offered(result) == [[False]]
    block = stat_block_of(result.sheet)
    assert "At will: mage armor" in block.splitlines()
    assert slots_offered(imported(read_block(block), catalog_for)) == [[False]]


def test_a_wizards_own_copy_still_takes_a_slot():
    book = [{"characterClassId": "Wizard", "spells": [MAGE_ARMOR | {"prepared": True}]}]
    file = beyond.character(beyond.levels("Wizard", 1, 6), spells=INVOKED, classSpells=book)
    assert slots_offered(beyond.brought_in(file)) == [[False], [True, False]]


@pytest.mark.parametrize(("method", "slots"), [("atwill", [False]), ("pact", [False, True])])
def test_foundry_says_so_by_the_spell_or_only_by_its_invocation(method, slots):
    spell = foundry.document("spell", "Mage Armor", level=1, method=method)
    invocation = [foundry.document("feat", "Armor of Shadows")] * (method == "pact")
    file = foundry.actor(foundry.levels("Warlock", 2), spell, *invocation)
    assert slots_offered(foundry.brought_in(file)) == [slots]


def test_a_pdf_says_so_in_a_features_text():
    text = "=== FEATS === \n\n* Old Knack • HB 1 \nYou can cast mage armor at will.\n"
    spells = {"spellHeader0": "=== 1st LEVEL ===", "spellName0": "Mage Armor"}
    pages = [beyond.PAGES[0], {"FeaturesTraits1": text}, spells | {"spellSource0": "Old Knack"}]
    assert slots_offered(beyond.brought_in(beyond.pdf_of(pages))) == [[False]]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("You can cast Jump on yourself without expending a spell slot.", ["jump on yourself"]),
        ("You can cast Jump without expending a spell slot. You must then finish a rest.", []),
        ("You can cast Jump once without expending a spell slot.", []),
    ],
)
def test_a_free_casting_with_a_limit_is_not_at_will(text, said):
    assert cast_at_will(text) == said


def test_a_fighters_own_cantrip_is_no_buff_from_an_ally():
    file = foundry.actor(foundry.levels("Fighter", 1), foundry.document("spell", "Light", level=0))
    headings = actions_of(foundry.brought_in(file).sheet)
    assert [e.title for e in headings if any(a.name == "Light" for a in e.actions)] == ["Actions"]
