"""A later file changes what has changed in it, and nothing else."""

import pytest

import beyond_files
import foundry_actors
from builders import read_sheet
from gambeson_rules.character.editing import Change, applied
from gambeson_rules.character.file_format import encode
from gambeson_rules.games import compute
from gambeson_rules.importers.again import updated
from moving_files import BRANNA, ILSE, ODO, ability, brought_in, export, owned, pcg


def cleric(*lines, level=1, **more):
    return brought_in(pcg(*lines, Cleric=(8,) * level, **more)).character


def played(character, edits):
    """It is saved and opened in between."""
    return read_sheet(encode(applied(character, Change("Play", edits)))).character


def names(entries):
    return [each.name for each in entries]


def focus(*weapons):
    return ability("FEAT", "Weapon Focus", "FEAT", f"APPLIEDTO:{','.join(weapons)}")


@pytest.mark.parametrize(
    "read",
    [
        lambda: brought_in(export(BRANNA)),
        lambda: brought_in(export(ODO)),
        lambda: brought_in(ILSE),
        lambda: beyond_files.brought_in(beyond_files.TACTICIAN),
        lambda: foundry_actors.brought_in(foundry_actors.NEW),
    ],
)
def test_the_same_file_changes_nothing(read):
    held = played(read().character, {("notes",): "Mine", ("items",): (), ("prepared",): ()})
    assert encode(updated(held, read().character)) == encode(held)


def test_a_level_leaves_what_was_done_here():
    spell = {"name": "Honk", "casting": {"spell_level": 1, "cast_as": "Cleric"}}
    here = {
        ("features",): (spell,),
        ("prepared",): ({"spell": "Honk", "slots": "slots.cleric_level_1"},),
        ("classes", 0, "notes"): "Ordained at the ford",
        ("classes", 0, "features", 0, "notes"): "Ask the GM",
        ("ancestry", "notes"): "Of the marsh",
        ("ranks",): {"skill.heal": 1},
        ("coins",): {"gp": 90},
        ("hit_points", "damage"): 3,
        ("background",): "A miller's child",
        ("companions",): ({"name": "Goose", "id": "g"},),
    }
    after = updated(played(cleric(), here), cleric(level=2))
    (levels,) = after.classes
    assert (compute(after).stats["max_hp"].value, levels.notes) == (8 + 8, "Ordained at the ford")
    assert (levels.features[0].notes, after.ancestry.notes) == ("Ask the GM", "Of the marsh")
    assert (names(after.features), [e.spell for e in after.prepared]) == (["Honk"], ["Honk"])
    assert (after.ranks, after.coins, after.hit_points.damage) == ({"skill.heal": 1}, {"gp": 90}, 3)
    assert (after.background, names(after.companions)) == ("A miller's child", ["Goose"])
    assert levels.is_unedited


def test_the_file_leads_where_both_have_changed():
    held = played(cleric("MONEY:5"), {("coins",): {"gp": 90}, ("abilities", "dex"): 12})
    after = updated(held, cleric("MONEY:7", scores=(11, 10, 10, 10, 10, 10)))
    assert (after.coins, after.abilities["str"], after.abilities["dex"]) == ({"gp": 7}, 11, 12)


def test_an_item_keeps_its_name_and_its_bag_when_the_file_lists_another_first():
    first = cleric(owned("Backpack", "Carried"), owned("Dagger", "Carried", id="0.1.2"))
    bag, dagger = first.items
    dawn = dagger.updated(name="Dawn", place={"inside": bag.id})
    later = cleric(
        owned("Torch", "Carried"),
        owned("Backpack", "Carried", id="0.1.2"),
        owned("Dagger", "Carried", id="0.1.3"),
    )
    items = updated(played(first, {("items",): (bag, dawn)}), later).items
    assert names(items) == ["Torch", "Backpack", "Dawn"]
    assert items[2].place.inside == items[1].id != items[0].id


def test_a_feat_taken_on_both_sides_is_there_once_and_another_weapons_stays():
    held = played(cleric(focus("Dagger")), {})
    taken = (held.features[0].updated(choice=each) for each in ("dagger", "club", "sickle"))
    held = played(held, {("features",): tuple(taken)})
    after = updated(held, cleric(focus("Dagger", "Club", "Spear")))
    focused = [each.choice for each in after.features if each.name == "Weapon Focus"]
    assert focused == ["dagger", "club", "spear", "sickle"]


def test_a_pick_made_here_stays_until_the_file_makes_that_pick():
    picked = cleric("DOMAIN:Sun")
    held = played(cleric(), {("classes",): picked.classes})
    assert names(updated(held, cleric(level=2)).classes[0].picked) == ["Sun domain"]
    levels = updated(held, cleric("DOMAIN:Luck", level=2)).classes[0]
    assert names(levels.picked) == [e.choice for e in levels.features if e.offers and e.choice]
    assert names(levels.picked) == ["Luck domain"]


def test_a_pick_that_the_file_takes_back_is_open_again():
    (levels,) = updated(cleric("DOMAIN:Sun"), cleric()).classes
    assert (levels.picked, [e.choice for e in levels.features if e.choice]) == ((), [])


def test_a_text_is_replaced_unless_the_player_has_written_in_it():
    first, later = cleric("CHARACTERBIO:Young"), cleric("CHARACTERBIO:Old")
    assert "Young" not in updated(first, later).notes
    held = played(first, {("notes",): f"{first.notes}\nOwes the ferryman"})
    assert {"Owes the ferryman", "Old"} <= set(updated(held, later).notes.splitlines())


def test_a_character_made_here_takes_the_files_classes_and_keeps_its_own_things():
    own = b"""{"format": 3, "game": "pf1", "name": "Ilse", "abilities": {"str": 18},
        "classes": [{"name": "Fighter"}], "items": [{"kind": "gear", "name": "Idol"}]}"""
    after = updated(read_sheet(own).character, cleric(level=2))
    assert (names(after.classes), after.abilities["str"]) == (["Cleric"], 10)
    assert (names(after.items), after.ancestry.name) == (["Idol"], "Human")
