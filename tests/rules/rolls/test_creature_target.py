"""A stat block as the target: its several reductions, and the situations that it fits."""

import pytest

from builders import after, buff, item, rolled, sheet_of, stalker
from gambeson_app.catalogs import catalog_for
from gambeson_rules.game.creature_target import targeted
from gambeson_rules.game.targeting import target_facts
from gambeson_rules.importers.imported import imported
from gambeson_rules.importers.statblock import read_block


def facing(sheet, kind="undead"):
    creature = imported(read_block(stalker("CE", kind, "DR 10/silver, DR 4/—")), catalog_for).sheet
    game = sheet.hero.book
    return after(sheet, targeted(game, sheet, creature, catalog_for(game.key)))


@pytest.mark.parametrize("game", ["pf1", "srd35"])
@pytest.mark.parametrize(("material", "stopped"), [({}, 10), ({"material": "mithral"}, None)])
def test_the_reduction_that_stops_most_of_an_attack_counts(game, material, stopped):
    sheet = facing(sheet_of(game, item("weapon", "Mace", damage=20, **material)))
    stopped = stopped or (4 if game == "pf1" else 10)  # only Pathfinder's mithral counts as silver
    (throw,) = rolled(sheet, "Mace", 15, against=10, foe=sheet.character.target).throws
    assert throw.damage == 20 - stopped
    assert {"DR 10/silver", "DR 4/—"} <= set(target_facts(sheet.hero.book, sheet))


@pytest.mark.parametrize(
    ("kind", "ticked"),
    [
        ("undead", {"against_undead", "against_evil", "against_a_fiend_or_undead"}),
        ("humanoid (elf)", {"against_evil", "against_dwarves_or_elves"}),
        ("outsider (fire)", {"against_evil"}),
        (
            "outsider (evil)",
            {"against_evil", "against_outsider_(evil)", "against_a_fiend_or_undead"},
        ),
    ],
)
def test_its_type_and_alignment_tick_what_is_aimed_at_them(kind, ticked):
    kinds = ("undead", "evil", "good", "a fiend or undead", "dwarves or elves", "outsider (evil)")
    banes = [buff(name, "damage", 2, situation=f"Against {name}") for name in (*kinds, "your mark")]
    sheet = facing(sheet_of("pf1", item("weapon", "Mace", damage=1), *banes), kind)
    assert sheet.character.target.situations.keys() == ticked
