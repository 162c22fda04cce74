"""What holds for every entry of every pack."""

import json
from collections import Counter

import pytest

from builders import item, sheet_of
from format_packs import untidy
from gambeson_app.catalogs import catalog_for
from gambeson_resources import PACKS, pack_manifests, revision_of
from gambeson_rules.catalog.catalog import ID_PREFIXES, Catalog, lookup_key
from gambeson_rules.catalog.sections import ITEM_SECTIONS, OFFERED, Section
from gambeson_rules.catalog.updating import updated
from gambeson_rules.character.character import FORMAT, Character
from gambeson_rules.character.classes import Subclass
from gambeson_rules.character.editing import edited
from gambeson_rules.character.effects import CHOICE_OF, CHOSEN, ITSELF, THIS_ITEM
from gambeson_rules.character.features import Feature
from gambeson_rules.character.ownership import digest_of
from gambeson_rules.games import compute
from gambeson_rules.text import key

OPEN_GAMES = sorted({each["game"] for each in pack_manifests().values() if "game" in each})
COPIED = [*(name for name in OFFERED if name is not Section.CREATURES), Section.FEATURES]
WEAPONS = [item("weapon", s, style=s, damage="1d6") for s in ("melee", "ranged", "unarmed")]
ANSWERS = {
    "weapon": ["melee"],
    "skill": ["skill.survival"],
    "ability": ["wis"],
    "number": [2],
    "school": ["evocation"],
    "spell": ["Fireball"],
    "text": ["giants"],
}
each_game = pytest.mark.parametrize("game", OPEN_GAMES)


def pack_section(pack, section):
    paths = [*PACKS.glob(f"{pack}/{section}.json"), *PACKS.glob(f"{pack}/{section}/*.json")]
    return [entry for path in paths for entry in json.loads(path.read_bytes())]


def with_features(copy):
    return [copy] if isinstance(copy, Feature) else [copy, *copy.features]


def everything(game):
    listings = catalog_for(game).listings(*COPIED)
    return [(listing, each) for listing in listings for each in with_features(listing.entry)]


def switched_on(feature):
    """The feature once for each answer that it could be given."""
    options = dict.fromkeys(
        effect.option for effect in feature.effects if effect.option and effect.takes is None
    )
    assert bool(options) == (feature.asks == "option"), feature.name
    for choice in options or ANSWERS.get(feature.asks, [None]):
        extras = tuple({key(each.option) for each in feature.effects if each.takes is not None})
        yield feature.updated(active=True, choice=choice, level=0, running={"extras": extras})


def test_a_fix_of_one_letter_changes_the_revision(tmp_path, monkeypatch):
    for module in ("format_packs", "gambeson_resources"):
        monkeypatch.setattr(f"{module}.PACKS", tmp_path)
    (pack := tmp_path / "book").mkdir()
    (pack / "index").mkdir()
    (pack / "pack.json").write_text('{"licence": "CC0"}')
    revisions = []
    for damage in ("1d6", "1d8", "1d6"):
        (pack / "weapons.json").write_text(f'[{{"damage": "{damage}"}}]')
        for path, text in untidy().items():
            path.write_text(text)
        revisions.append(revision_of(["book"]))
    assert revisions[0] == revisions[2] != revisions[1]


def test_an_entry_is_read_only_for_a_copy_that_differs_from_it():
    catalog, read = catalog_for("pf1"), []

    def noting(pack):
        return pack._replace(in_full=lambda e: read.append(e["name"]) or pack.in_full(e))

    dagger, club = (catalog.find(name, Section.WEAPONS).entry for name in ("Dagger", "Club"))
    club = club.updated(damage="1d4")
    club = club.updated(source=club.source.updated(digest=digest_of(club)))
    character = Character(format=FORMAT, game="pf1", items=(dagger, club))
    character, news = updated(character, Catalog([*map(noting, catalog.packs)], lambda: "new"))
    assert [each.damage for each in character.items] == ["1d4", "1d6"]
    assert (read, news) == (["Club"], ["Club (damage)"])


def test_the_files_are_laid_out_and_no_line_is_long():
    assert not untidy()
    lines = (
        line for path in PACKS.rglob("*.json") for line in path.read_text("utf-8").splitlines()
    )
    assert [line[:80] for line in lines if len(line) > 400] == []


def test_every_file_is_in_a_section():
    names = {
        path.relative_to(PACKS).parts[1].removesuffix(".json") for path in PACKS.rglob("*.json")
    }
    assert names <= {"pack", *Section}


@pytest.mark.parametrize("pack", pack_manifests())
def test_ids_are_unique_and_name_their_section(pack):
    ids = [(each["id"], section) for section in Section for each in pack_section(pack, section)]
    assert [id for (id, _), count in Counter(ids).items() if count > 1] == []
    assert [id for id, section in ids if ID_PREFIXES[id.partition(".")[0]] is not section] == []


def test_what_two_packs_share_is_written_once():
    entries = Counter(
        json.dumps(each, sort_keys=True)
        for pack in pack_manifests()
        for section in Section
        for each in pack_section(pack, section)
    )
    assert [text[:80] for text, count in entries.items() if count > 1] == []


@each_game
def test_no_two_entries_of_a_section_share_a_name(game):
    listings = catalog_for(game).listings(*(s for s in OFFERED if s is not Section.SUBCLASSES))
    names = Counter((each.section, lookup_key(each.name)) for each in listings)
    assert [name for name, count in names.items() if count > 1] == []


@each_game
def test_everything_says_what_it_does_and_leaves_the_notes_to_the_player(game):
    said = [(listing.id, each) for listing, each in everything(game)]
    assert [(id, e.name) for id, e in said if not e.summary.endswith((".", ".)")) or e.notes] == []
    assert [e.id for e in catalog_for(game).listings(Section.CREATURES) if not e.summary] == []


@each_game
def test_every_reference_finds_something(game):
    catalog, entries = catalog_for(game), [each for _, each in everything(game)]
    features = [each for each in entries if isinstance(each, Feature)]
    for pack in catalog.packs:
        records = map(pack.in_full, pack.read(Section.SPELL_LISTS))
        lists = (ids for each in records for ids in each["levels"].values())
        assert [id for ids in lists for id in ids if not catalog.with_id(id)] == []
    assert [each.offers for each in features if each.offers and not catalog.pool(each.offers)] == []
    granted = {key(each.id) for each in features}
    replaced = {id for each in entries if isinstance(each, Subclass) for id in each.replaces}
    assert replaced <= granted
    for listing in catalog.listings(*COPIED):
        ids = Counter(each.id for each in with_features(listing.entry)[1:])
        assert [id for id, count in ids.items() if count > 1 or not id] == [], listing.id

    with_effects = [each for each in entries if hasattr(each, "effects")]
    known = {reference for each in with_effects for reference in each.references}
    known |= {key(each.name) for each in catalog.listings(Section.CLASSES)}
    known |= {name for each in catalog.listings(Section.SPELLS) for name in each.spell_levels}
    known |= {t for e in catalog.listings(*COPIED) for a in e.details.attacks for t in a.tags}
    known |= {pool for each in features for pool in each.pools}
    picks = [each for each in entries if isinstance(each, Subclass)]
    known |= {name for each in picks for name in (key(each.name), *each.pools)}
    beasts = (key(each.name).split("_") for each in catalog.listings(Section.CREATURES))
    known |= {f"{word}_shape" for words in beasts for word in (*words, "roc", "tyrannosaurus")}
    known |= {CHOSEN, key(ITSELF), key(THIS_ITEM), "domain", "spell_attack", "rod", "wand"}
    aims = {
        (each.name, key(e.only_for.removeprefix(CHOICE_OF)))
        for each in with_effects
        for e in each.effects
    }
    assert [(name, aim) for name, aim in aims if aim and aim not in known] == []


@pytest.mark.parametrize("section", COPIED)
@each_game
def test_every_formula_computes(game, section):
    hero = sheet_of(game, *WEAPONS, levels={"Nobody": 20}).character
    for listing in catalog_for(game).listings(section):
        copy = listing.entry
        if section in ITEM_SECTIONS:
            powers = tuple(next(switched_on(each)) for each in copy.features)
            sheet = compute(edited(hero, ("items",), (*hero.items, copy.updated(features=powers))))
            assert not [each for each in sheet.warnings if "no use" in each], listing.name
        elif section is Section.QUALITIES:
            compute(edited(hero, ("items", 0, "effects"), copy.effects))
        else:
            features = (each for each in with_features(copy) if isinstance(each, Feature))
            for feature in (on for each in features if each.effects for on in switched_on(each)):
                compute(edited(hero, ("features",), (feature,)))
