"""What a turn lists, what its buttons do, and which reactions are offered."""

import pytest

from builders import after, buff, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_rules.dice.faces import TypedFaces
from gambeson_rules.game.playing import switched, time_passed
from gambeson_rules.game.using import Target
from gambeson_rules.magic import preparing
from gambeson_rules.rolls.request import Incoming
from gambeson_rules.turn import body, choices, reactions, resting
from gambeson_rules.turn.actions import Left, Verb, actions_of, left_of, verb_of, words_for
from gambeson_rules.turn.reactions import to_damage


def hero(game, levels, *, spells=(), gear=(), own=(), **fields):
    features = [{"pick": name} for name in spells] + list(own)
    items = [{"pick": name} for name in gear]
    return sheet_of(game, levels=levels, format=3, features=features, items=items, **fields)


def listed(sheet, search=""):
    return {each.title: [a.name for a in each.actions] for each in actions_of(sheet, search)}


def action(sheet, name):
    (found,) = (a for each in actions_of(sheet) for a in each.actions if a.name == name)
    return found


def uses(sheet, name):
    game = sheet.hero.book
    return choices.at_a_click(game, sheet, action(sheet, name), catalog_for(game.key))


def clicked(sheet, name, *faces):
    (use,) = uses(sheet, name)
    return after(sheet, use.change(TypedFaces(faces)))


def wizard(*names):
    """With one spell prepared for each name, and Sleep known but not prepared."""
    known = dict.fromkeys((*(name for name, *_ in names), "Sleep", "Empower Spell"))
    sheet = hero("pf1", {"Wizard": 5}, spells=known, int=18)
    for name, *metamagic in names:
        spell = next(each for each in sheet.character.features if each.name == name)
        shelf = preparing.shelves_for(sheet, spell, metamagic)[0]
        sheet = after(sheet, preparing.prepare(sheet, spell, metamagic, shelf))
    return sheet


def test_quick_spells_and_cantrips_go_by_their_action_and_the_rest_by_level():
    spells = ("Fire Bolt", "Misty Step", "Counterspell", "Fireball", "Haste")
    headings = listed(hero("srd5", {"Sorcerer": 7}, spells=spells))
    assert headings == {
        "Actions": ["Fire Bolt"],
        "Bonus actions": ["Create a spell slot", "Convert a spell slot", "Misty Step"],
        "Reactions": ["Counterspell"],
        "Level 3 spells": ["Fireball", "Haste"],
    }
    assert listed(hero("srd5", {"Sorcerer": 7}, spells=spells), "fire b") == {
        "Actions": ["Fire Bolt"],
        "Level 3 spells": ["Fireball"],
    }


def test_prepared_copies_share_a_row_and_metamagic_has_its_own():
    sheet = wizard(("Magic missile",), ("Magic missile",), ("Magic missile", "empower_spell"))
    empowered = "Magic missile (empower spell)"
    assert listed(sheet, "m")["Level 1 spells"] == ["Magic missile"]
    assert listed(sheet)["Level 3 spells"] == [empowered]
    assert not listed(sheet, "sleep")
    sheet = clicked(sheet, empowered)
    assert left_of(sheet, action(sheet, empowered)) == Left(0, 1)
    assert left_of(sheet, action(sheet, "Magic missile")) == Left(2, 2)
    assert words_for(sheet, action(sheet, "Magic missile")).startswith("3d4+3 force")
    assert not choices.with_metamagic(sheet.hero.book, sheet, action(sheet, "Magic missile"))


def test_a_row_does_not_keep_the_slot_that_it_was_last_cast_with():
    sheet = hero("srd5", {"Sorcerer": 7}, spells=["Fireball"])
    ways = choices.all_ways(sheet.hero.book, sheet, action(sheet, "Fireball"))
    sheet = after(sheet, ways[1].change(None))
    assert sheet.left("slots.level 4") == 0
    assert words_for(sheet, action(sheet, "Fireball")).startswith("8d6 fire")


def test_a_potion_is_drunk_at_a_click_and_a_wand_asks_on_whom():
    gear = ("potion of cure light wounds", "wand of cure moderate wounds")
    sheet = hero("pf1", {"Fighter": 3}, gear=gear, hit_points={"damage": 10})
    wand = action(sheet, "Cure moderate wounds")
    assert (verb_of(sheet, wand), left_of(sheet, wand).words) == (Verb.USE, "50 charges")
    assert [each.target for each in uses(sheet, wand.name)] == [Target.SELF, Target.ANOTHER]
    assert verb_of(sheet, action(sheet, "Cure light wounds")) is Verb.DRINK
    sheet = clicked(sheet, "Cure light wounds", 6)
    assert sheet.character.hit_points.damage == 10 - (6 + 1)
    assert not listed(sheet, "light")


def test_second_wind_heals_and_pays_at_a_click():
    sheet = hero("srd5", {"Fighter": 5}, hit_points={"damage": 20})
    sheet = clicked(sheet, "Second Wind", 6)
    assert sheet.character.hit_points.damage == 20 - (6 + 5)
    assert left_of(sheet, action(sheet, "Second Wind")) == Left(0, 1)


@pytest.mark.parametrize(("damage", "amount"), [(0, 1), (7, 7), (14, 10)])
def test_lay_on_hands_first_offers_just_enough(damage, amount):
    sheet = hero("srd5", {"Paladin": 2}, hit_points={"damage": damage})
    assert uses(sheet, "Lay on Hands")[0].label == f"{amount} of your 10"


def test_rage_starts_and_ends():
    sheet = hero("srd5", {"Barbarian": 3})
    assert verb_of(sheet, action(sheet, "Rage")) is Verb.START
    sheet = clicked(sheet, "Rage")
    rage = action(sheet, "Rage")
    assert (verb_of(sheet, rage), left_of(sheet, rage)) == (Verb.END, Left(2, 3))
    assert not action(clicked(sheet, "Rage"), "Rage").feature.active


def test_a_homemade_power_that_only_counts_is_paid_for_each_time():
    sheet = hero("penumbra", {}, own=[{"name": "Luck", "uses": {"count": 3}}])
    sheet = clicked(clicked(sheet, "Luck"), "Luck")
    assert left_of(sheet, action(sheet, "Luck")) == Left(1, 3)


def parry(bonus, **more):
    timing = {"action": "reaction", "duration": 1}
    return buff("Parry", "ac", bonus, active=False) | {"timing": timing} | more


@pytest.mark.parametrize(("total", "offered"), [(9, 0), (10, 1), (12, 1), (13, 0)])
def test_a_reaction_is_offered_only_if_it_turns_the_hit(total, offered):
    sheet = hero("srd5", {"Fighter": 1}, own=[parry(3)])
    assert len(reactions.to_a_hit(sheet.hero.book, sheet, Incoming(total=total))) == offered


def test_no_reaction_is_offered_against_a_natural_20_or_with_nothing_left():
    sheet = hero("srd5", {"Fighter": 1}, own=[parry(3, uses={"count": 1})])
    game = sheet.hero.book
    assert not reactions.to_a_hit(game, sheet, Incoming(total=11, natural=20))
    (reaction,) = reactions.to_a_hit(game, sheet, Incoming(total=11))
    sheet = after(sheet, reaction.change(TypedFaces(())))
    sheet = after(sheet, time_passed(game, sheet, None, catalog_for("srd5")))
    assert not reactions.to_a_hit(game, sheet, Incoming(total=11))


def softened(sheet, blows, *faces):
    (reaction,) = reactions.to_damage(sheet.hero.book, sheet, blows)
    return after(sheet, reaction.change(TypedFaces(faces))).character.hit_points.damage


def test_uncanny_dodge_halves_a_hit_before_resistance_does():
    sheet = hero("srd5", {"Rogue": 5}, own=[buff("Ring", "resist.fire", 1)])
    assert softened(sheet, [(9, frozenset({"slashing"})), (9, frozenset({"cold"}))]) == 9
    assert softened(sheet, [(21, frozenset({"fire"}))]) == 21 // 2 // 2
    novice = hero("srd5", {"Rogue": 4})
    assert not reactions.to_damage(novice.hero.book, novice, [(9, frozenset())])


def test_deflect_missiles_rolls_what_it_stops():
    assert softened(hero("srd5", {"Monk": 3}, dex=16), [(15, frozenset())], 4) == 15 - (4 + 3 + 3)


def test_a_reaction_that_gives_resistance_is_offered_for_that_damage_alone():
    timing = {"action": "reaction", "duration": 1}
    ward = buff("Ward", "resist.fire", 1, active=False) | {"timing": timing}
    sheet = hero("srd5", {"Fighter": 5}, own=[ward])
    assert softened(sheet, [(10, frozenset({"fire"}))]) == 5
    assert not reactions.to_damage(sheet.hero.book, sheet, [(10, frozenset({"cold"}))])


def test_a_rest_says_what_came_back_and_a_short_one_offers_more():
    spent = {"slots.level_1": 2}
    sheet = hero("srd5", {"Wizard": 3}, hit_points={"damage": 5}, spent=spent)
    game = sheet.hero.book
    short, long = game.rests
    assert [each.member for each in resting.dice_on_offer(sheet, short)] == ["d6"]
    assert [each.name for each in resting.powers_on_offer(sheet, short)] == ["Arcane Recovery"]
    assert not resting.dice_on_offer(sheet, long)
    change = time_passed(game, sheet, long, catalog_for("srd5"))
    told = resting.told(change, sheet, after(sheet, change))
    assert told.note == "Back: 5 hit points, Level 1 slots +2"


def test_advantage_and_disadvantage_cancel_in_the_mark():
    keen = buff("Keen", "skill.perception", 1, mode="advantage")
    sheet = hero("srd5", {"Fighter": 1}, spells=["Poisoned"], own=[keen])
    names = ("skill.stealth", "skill.perception", "save.dex")
    edges = [sheet.hero.book.dice.edge_on(sheet, sheet.stats[name]) for name in names]
    assert edges == ["disadvantage", "", ""]


def test_only_gear_that_is_switched_in_a_fight_is_offered():
    gear = ("wand of cure light wounds", "ring of protection +1", "longsword", "torch")
    sheet = hero("pf1", {}, gear=gear)
    assert [item.name for _, item in body.arms_of(sheet)] == ["Longsword"]
    assert [item.name for _, item in body.switchable_gear(sheet)] == ["Ring of protection +1"]


def test_a_power_that_only_attacks_is_rolled_and_never_ended():
    ray = {"name": "Ray", "uses": {"count": 2}, "impact": {"attack": "ranged"}}
    sheet = hero("pf1", {"Fighter": 1}, own=[ray])
    assert verb_of(sheet, action(sheet, "Ray")) is Verb.ROLL


def test_senses_come_from_a_race_and_from_a_spell_while_it_lasts():
    sheet = hero("pf1", {"Sorcerer": 4}, spells=["darkvision"], race="Elf")
    assert body.senses_text(sheet) == "Senses: Low-light vision"
    senses = body.senses_text(clicked(sheet, "Darkvision"))
    assert "Darkvision" in senses
    assert "Low-light vision" in senses


@pytest.mark.parametrize(
    ("words", "offered"), [("piercing", 1), ("critical", 1), ("fire", 0), ("magic cold", 0)]
)
def test_deflect_missiles_answers_only_the_damage_of_weapons(words, offered):
    sheet = hero("srd5", {"Monk": 3})
    blows = [(9, frozenset(words.split()))]
    assert len(reactions.to_damage(sheet.hero.book, sheet, blows)) == offered


def ailing(spell, **conditions):
    own = [{"pick": name, "active": True, "choice": level} for name, level in conditions.items()]
    return hero("srd5", {"Bard": 9}, spells=[spell], own=own)


def ailments(sheet):
    return [e.title for e in sheet.character.features if e.active and e.category == "condition"]


def test_lesser_restoration_ends_the_one_condition_that_is_picked():
    sheet = ailing("Lesser Restoration", Blinded=None, Poisoned=None, Prone=None)
    ways = {(each.label, each.target): each for each in uses(sheet, "Lesser Restoration")}
    label = "Level 2 slots: 3 left, to cure Poisoned"
    cured = after(sheet, ways[label, Target.SELF].change(None))
    assert (ailments(cured), cured.left("slots.level 2")) == (["Blinded", "Prone"], 2)
    assert len(ailments(after(sheet, ways[label, Target.ANOTHER].change(None)))) == 3


@pytest.mark.parametrize(("level", "left"), [(3, ["Exhaustion (2)"]), (1, [])])
def test_greater_restoration_takes_off_one_level_of_exhaustion(level, left):
    sheet = ailing("Greater Restoration", Exhaustion=level)
    assert ailments(after(sheet, uses(sheet, "Greater Restoration")[0].change(None))) == left


def test_a_wand_does_not_keep_the_price_of_its_last_use():
    sheet = hero("srd5", {"Fighter": 1}, gear=["wand of magic missiles"])
    sheet = after(sheet, uses(sheet, "Magic Missile")[2].change(None))
    assert left_of(sheet, action(sheet, "Magic Missile")).words == "4 charges"


def test_a_potion_is_drunk_whatever_its_name_and_can_be_given_to_another():
    items = [{"pick": "potion of healing", "name": "Red flask"}]
    sheet = sheet_of("srd5", levels={"Fighter": 3}, items=items, hit_points={"damage": 10})
    potion = action(sheet, "Potion of healing")
    assert verb_of(sheet, potion) is Verb.DRINK
    assert clicked(sheet, potion.name, 1, 2).character.hit_points.damage == 10 - (1 + 2 + 2)
    _, giving = choices.all_ways(sheet.hero.book, sheet, potion)
    given = after(sheet, giving.change(TypedFaces((1, 2)))).character
    assert (given.hit_points.damage, given.items[0].quantity) == (10, 0)


def test_a_potion_of_any_spell_is_drunk():
    sheet = hero("pf1", {"Fighter": 3}, gear=["potion of cure light wounds (CL 3)"])
    assert verb_of(sheet, action(sheet, "Cure light wounds")) is Verb.DRINK


def test_falling_to_0_says_which_spell_it_ends():
    sheet = hero("srd5", {"Sorcerer": 5}, spells=["Hold Person"])
    sheet = clicked(sheet, "Hold Person")
    fall = sheet.hero.book.health.damaged(sheet, (sheet.hit_points, frozenset()))
    assert fall.note == "Hold Person ends"


def test_a_power_that_is_ended_in_its_first_round_costs_that_round():
    sheet, catalog = sheet_of("pf1", levels={"Inquisitor": 5}), catalog_for("pf1")
    (bane,) = (at for at, each in sheet.hero.effects.features if each.name == "Bane")
    for left in (5, 4):
        sheet = after(sheet, switched(sheet.hero.book, sheet, bane, catalog))
        assert sheet.left("uses.bane") == left


def test_a_reaction_that_gives_resistance_does_not_halve_what_is_resisted():
    hunter = {"Ranger": {"level": 15, "subclasses": [{"name": "Hunter"}]}}
    sheet = sheet_of("srd52", buff("Ring", "resist.necrotic", 1), levels=hunter, format=3)

    def offered(kind):
        return [e.promise for e in to_damage(sheet.hero.book, sheet, [(21, frozenset({kind}))])]

    assert offered("fire") == ["Superior Hunter's Defense would stop 11 of it."]
    assert offered("necrotic") == []
