import pytest

from builders import after, buff, item, picked, plan_of, read_sheet, sheet_of
from gambeson_app.catalogs import catalog_for
from gambeson_resources import EXAMPLES
from gambeson_rules.character.editing import Change
from gambeson_rules.character.setups import Setup
from gambeson_rules.game.planning import defend, roll_plan
from gambeson_rules.games import GAMES, game_named
from gambeson_rules.odds.attack_chart import AttackQuestion, attack_chart
from gambeson_rules.odds.chances import chances
from gambeson_rules.odds.chart import Series, crossings, percent
from gambeson_rules.odds.defense_chart import DefenseQuestion, defense_chart
from gambeson_rules.odds.dice_chart import DiceQuestion, dice_chart
from gambeson_rules.odds.outlook import outlook
from gambeson_rules.odds.routine import Routine
from gambeson_rules.odds.setups import attacks_of, first_setups, switches_of
from gambeson_rules.rolls.request import Incoming, RollRequest

AXE = item("weapon", "Axe", damage="1d8")
TRADE = {
    "name": "Wild swing",
    "active": False,
    "effects": [{"target": "attack", "value": -2}, {"target": "damage", "value": 3}],
}


def routine(sheet, setup):
    return Routine(game_named(sheet.character.game), sheet, setup)


def setup(sheet, attack, switches=(), **fields):
    """By the labels that the window shows."""
    offered = routine(sheet, Setup()).attack_field.choices
    attacks = {label: key for key, label in offered.items()} | {"": ""}
    keys = {switch.label: key for key, switch in switches_of(sheet).items()}
    own = {keys[label]: on for label, on in dict(switches).items()}
    also = attacks[fields.pop("also", "")]
    return Setup(attack=attacks[attack], also=also, switches=own, **fields)


def chart_of(sheet, *setups, **asked):
    routines = [routine(sheet, each) for each in setups or first_setups(sheet)]
    return attack_chart(routines, AttackQuestion(**asked))


def figures(chart, line=0):
    return dict(zip(chart.xs, chart.series[line].values, strict=True))


def words(chart):
    return "\n".join(" ".join(filter(None, row[:3])) for row in chart.words)


class TestSetups:
    def test_a_trade_of_attack_for_damage_crosses_twice(self):
        chart = chart_of(sheet_of("upheaval", AXE, TRADE), against=11, at_least=8)
        # (21 - AC) × 4.5 and (19 - AC) × 7.5 meet at 16; from 20 up, both need a natural 20.
        assert figures(chart, 0)[11] == pytest.approx(0.5 * 4.5)
        assert figures(chart, 1)[11] == pytest.approx(0.4 * 7.5)
        assert [(c.place + chart.xs[0]) // 1 for c in chart.crossings] == [16, 19]
        assert words(chart).splitlines() == [
            "B is best from AC 4 to 15; A and B are level at AC 16; A is best from AC 17 to 19; "
            "B is best from AC 20 to 25. "
            "A overtakes B between AC 15 and 17. B overtakes A between AC 19 and 20.",
            "Expected damage against AC 11",
            "2.25 A: Axe 50% to hit; 6.3% to deal at least 8",
            "3 B: Axe, Wild swing on 40% to hit; 20% to deal at least 8",
        ]

    def test_the_chance_of_at_least_can_be_charted(self):
        chart = chart_of(sheet_of("upheaval", AXE), at_least=7, measure="at_least")
        assert figures(chart)[16] == pytest.approx(0.25 * 2 / 8)

    def test_a_greatsword_against_two_weapons_that_are_put_away(self):
        great = item("weapon", "Greatsword", damage="2d6", two_handed=True)
        main = item("weapon", "Sword", damage="1d8", equipped=False)
        off = item("weapon", "Dirk", damage="1d4", off_hand=True, tags=["light"], equipped=False)
        sheet = sheet_of("pf1", great, main, off, str=14, levels={"Fighter": 4})
        pair = setup(sheet, "Sword (put away)", {"Dirk": True}, both_hands=True)
        chart = chart_of(sheet, setup(sheet, "Greatsword"), pair)
        # +6 alone; +2 and -2 with no feat. A 20/x2 critical adds a twentieth.
        assert figures(chart, 0)[15] == pytest.approx(0.6 * 10 * 1.05)
        assert figures(chart, 1)[15] == pytest.approx((0.4 * 6.5 + 0.2 * 3.5) * 1.05)
        assert [strike.label for strike in sheet.strikes] == ["Greatsword"]

    def test_power_attack_by_a_number_of_its_own(self):
        feat = picked(catalog_for("srd35"), "Power Attack", active=False, choice=1)
        sheet = sheet_of("srd35", AXE, feat, levels={"Fighter": 5})
        (key,) = (key for key, each in switches_of(sheet).items() if "Power" in each.label)
        by_four = setup(sheet, "Axe").model_copy(
            update={"switches": {key: True}, "amounts": {key: 4}}
        )
        assert routine(sheet, by_four).mean(12) == pytest.approx(0.5 * 8.5 * 1.05)

    def test_a_second_attack_in_the_same_turn(self):
        dirk = item("weapon", "Dirk", damage="1d4", off_hand=True)
        sheet = sheet_of("srd5", AXE, dirk, str=16, levels={"Fighter": 1})
        both = routine(sheet, setup(sheet, "Axe", also="Dirk"))
        assert both.mean(16) == pytest.approx(0.5 * 7.5 + 0.05 * 4.5 + 0.55 * 2.5)
        assert both.at_least(27, 16) == pytest.approx(0.05**2 / 64 / 16)

    def test_a_ticked_situation_and_advantage(self):
        sheet = sheet_of("upheaval", AXE, buff("Sneak", "damage", "2d6", situation="Unseen"))
        unseen = routine(sheet, setup(sheet, "Axe", situations={"Unseen": True}, edge="advantage"))
        assert unseen.mean(11) == pytest.approx(0.75 * 11.5)
        assert unseen.title == "Axe, advantage, unseen"

    def test_a_spell_that_needs_no_attack_roll_is_a_flat_line(self):
        blast = {"name": "Blast", "spell_level": 3, "damage": "5d6", "save": "Reflex half"}
        sheet = sheet_of("pf1", AXE, blast, levels={"Wizard": 5})
        chart = chart_of(sheet, setup(sheet, "Blast"), setup(sheet, "Axe"), at_least=30)
        assert chart.series[0].values == pytest.approx([17.5] * len(chart.xs))
        assert "A: Blast, before any save <0.1% to deal at least 30" in words(chart)
        assert outlook(plan_of(sheet, "Blast")).figures == {"Expected damage": "17.5"}

    def test_one_shape_ends_another(self):
        wolf, bear = (
            buff(name, "damage", bonus, active=bonus == 1) | {"category": "shape"}
            for name, bonus in (("Wolf", 1), ("Bear", 4))
        )
        sheet = sheet_of("upheaval", AXE, wolf, bear)
        assert routine(sheet, setup(sheet, "Axe", {"Bear": True})).mean(11) == pytest.approx(4.25)

    def test_it_follows_entries_that_an_edit_moves(self):
        sheet = sheet_of("upheaval", item("gear", "Rope"), AXE, buff("Luck", "ac", 1), TRADE)
        wild = setup(sheet, "Axe", {"Wild swing": True})
        hero = sheet.character
        fewer = {("items",): hero.items[1:], ("features",): hero.features[1:]}
        assert routine(after(sheet, Change("", fewer)), wild).mean(11) == pytest.approx(3)
        unarmed = after(sheet, Change("", {("items",): ()}))
        assert "choose an attack" in words(chart_of(unarmed, wild))

    def test_descending_ac_runs_from_easy_to_hard(self):
        chart = chart_of(sheet_of("collective", AXE))
        assert chart.xs[0] > 10 > 0 > chart.xs[-1]
        assert figures(chart)[5] == pytest.approx(0.3 * 4.5)
        rising = chart_of(sheet_of("collective", AXE, options={"ascending_ac": True}))
        assert rising.xs.step == 1
        assert figures(rising)[15] == pytest.approx(0.3 * 4.5)

    def test_one_that_is_refused_leaves_the_others(self):
        sheet = sheet_of("upheaval", AXE)
        far, heavy = (
            setup(sheet, "Axe", distance=60),
            setup(sheet, "Axe", damage_modifier="5000d20"),
        )
        chart = chart_of(sheet, far, heavy, setup(sheet, "Axe"))
        assert [each.name for each in chart.series] == ["C: Axe"]
        assert "out of range" in words(chart)
        assert "too long" in words(chart)

    @pytest.mark.parametrize("target", ["damage", "initiative"])
    def test_a_fault_in_what_a_set_up_switches_on_leaves_the_others(self, target):
        faulty = buff("Jinx", target, "1 / (level - level)") | {"active": False}
        sheet = sheet_of("upheaval", AXE, faulty)
        chart = chart_of(sheet, setup(sheet, "Axe", {"Jinx": True}), setup(sheet, "Axe"))
        assert [each.name for each in chart.series] == ["B: Axe"]
        assert "division by zero" in words(chart)


@pytest.mark.parametrize("name", GAMES)
class TestEveryGame:
    @pytest.fixture
    def sheet(self, name):
        return read_sheet((EXAMPLES / f"{name}.gambeson").read_bytes())

    def test_the_chart_agrees_with_the_roll_dialog(self, name, sheet):
        for key, strike in attacks_of(sheet).items():
            ticks = dict.fromkeys(sheet.situations(strike.attack, strike.damage)[:1], True)
            for ac, mean in figures(chart_of(sheet, Setup(attack=key, situations=ticks))).items():
                request = RollRequest(against=ac, situations=ticks)
                plan = roll_plan(game_named(name), sheet, strike.name, request)
                assert mean == pytest.approx(chances(plan).mean)

    def test_defence_agrees_with_the_attacked_box(self, name, sheet):
        game = game_named(name)
        faces = [defend(game, sheet, Incoming(total=n + 7, natural=n)) for n in range(1, 21)]
        wanted = [f"{5 * sum(each.hit for each in one)}%" for one in zip(*faces, strict=True)]
        chart = defense_chart(game, sheet, DefenseQuestion(bonus=7))
        assert [row.figure for row in chart.words[1:]] == wanted


@pytest.mark.parametrize(
    ("game", "asked", "chance"),
    [
        ("srd5", {"bonus": 3}, 14 / 20),
        ("srd5", {"bonus": 3, "edge": "disadvantage"}, (14 / 20) ** 2),
        ("pf1", {"bonus": 10}, 19 / 20),
        ("false-world", {"bonus": 3}, 13 / 20),
        ("collective", {"bonus": 3}, 14 / 20),
    ],
)
def test_the_chance_to_hit_an_unarmored_hero(game, asked, chance):
    chart = defense_chart(game_named(game), sheet_of(game), DefenseQuestion(**asked))
    assert figures(chart)[asked["bonus"]] == pytest.approx(chance)


class TestDice:
    def test_each_total_and_at_least(self):
        chart = dice_chart(sheet_of("pf1", dex=14), DiceQuestion(expression="2d6+dex", total=12))
        assert figures(chart) == pytest.approx({n: (6 - abs(n - 9)) / 36 for n in range(4, 15)})
        assert "16.7% 2d6+2 8.3% for exactly 12; the mean is 9" in words(chart)

    def test_many_totals_are_grouped(self):
        chart = dice_chart(sheet_of("pf1"), DiceQuestion(expression="1d50000", rival="7"))
        assert len(chart.xs) <= 200
        assert figures(chart)[chart.xs[1]] == pytest.approx(chart.xs.step / 50_000)

    @pytest.mark.parametrize(("text", "cause"), [("1d200000", "limit"), ("1d6+zest", "zest")])
    def test_a_refusal_says_why(self, text, cause):
        assert cause in words(dice_chart(sheet_of("pf1"), DiceQuestion(expression=text)))


def test_lines_that_only_touch_do_not_cross():
    assert not crossings([Series("", [3, 2, 3], 0), Series("", [2, 2, 2], 1)])


def test_only_the_impossible_is_0_percent():
    assert [percent(p) for p in (0, 1e-7, 0.05, 1 - 1e-7, 1)] == [
        "0%",
        "<0.1%",
        "5%",
        ">99.9%",
        "100%",
    ]


def test_a_second_weapon_can_be_tried_in_the_off_hand_and_counts_once():
    swords = [
        item("weapon", name, damage=4, tags=["light"], critical="x1") for name in ("Left", "Right")
    ]
    sheet = sheet_of("pf1", *swords)
    main, other, _unarmed = attacks_of(sheet)
    setup = Setup(attack=main, also=other, also_in_off_hand=True, full=True, both_hands=True)
    assert Routine(game_named("pf1"), sheet, setup).mean(10) == pytest.approx(
        4 * (7 + 3) / 20
    )  # -4 and -8


@pytest.mark.parametrize(
    ("game", "weapon", "options"),
    [
        ("false-world", AXE | {"style": "save", "save_dc": 14}, {}),
        ("collective", AXE, {"bonus_attack_on_20": True, "double_damage_on_20": True}),
        ("pf1", AXE | {"critical": "18-20/x3"}, {}),
        ("srd5", AXE, {}),
    ],
)
def test_every_point_of_a_line_counts_the_targets_protections(game, weapon, options):
    foe = {"reduction": "2/good", "miss_chance": 20}
    sheet = sheet_of(game, weapon, buff("Bless", "attack", "1d4"), options=options, target=foe)
    for ac, mean in figures(chart_of(sheet, setup(sheet, "Axe"))).items():
        assert mean == pytest.approx(chances(plan_of(sheet, "Axe", against=ac, foe=foe)).mean)


def test_a_spell_for_a_weapon_goes_on_the_weapon_of_the_set_up():
    """At +2 a flat 4 hits AC 13 half the time, and the spell adds 1 to both."""
    spell = picked(catalog_for("srd52"), "Magic Weapon", active=False)
    sheet = sheet_of("srd52", AXE, item("weapon", "Maul", damage=4), spell)
    enchanted = setup(sheet, "Maul", {"Magic Weapon": True})
    assert routine(sheet, enchanted).mean(13) == pytest.approx(0.55 * 5)
