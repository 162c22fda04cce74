"""What is remembered of an entry is never handed to another."""

from weakref import ref

from gambeson_rules.character.editing import edited
from gambeson_rules.character.features import Feature
from gambeson_rules.character.remembering import recently_remembered, remembered


def test_it_is_worked_out_once_for_each_entry():
    asked = []
    name_of = remembered(lambda entry: asked.append(entry.name) or entry.name)
    rage, haste = Feature(name="Rage"), Feature(name="Haste")
    assert list(map(name_of, (rage, haste, rage))) == ["Rage", "Haste", "Rage"]
    assert asked == ["Rage", "Haste"]


def test_a_changed_copy_is_worked_out_afresh():
    rage = Feature(name="Rage")
    assert rage.references == {"rage"}
    assert rage.updated(name="Fury").references == {"fury"}
    assert edited(rage, ("name",), "Wrath").references == {"wrath"}


def test_an_entry_that_takes_a_freed_ones_address_has_its_own_result():
    for number in range(200):
        assert Feature(name=f"feat_{number}").references == {f"feat_{number}"}


def test_an_entry_is_not_kept_alive():
    rage = Feature(name="Rage")
    assert rage.references == {"rage"}
    watched = ref(rage)
    del rage
    assert watched() is None


def test_only_the_latest_are_remembered_and_kept_alive():
    asked = []
    name_of = recently_remembered(lambda entry: asked.append(entry.name) or entry.name)
    rage, haste = Feature(name="Rage"), Feature(name="Haste")
    assert name_of(haste) == "Haste"
    watched = ref(haste)
    del haste
    for number in range(50):
        assert (name_of(rage), name_of(Feature(name=str(number)))) == ("Rage", str(number))
    assert (asked.count("Rage"), watched()) == (1, None)
