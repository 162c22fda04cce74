from collections import Counter

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gambeson_rules.dice.faces import FacesNeeded, TypedFaces
from gambeson_rules.dice.formula import parse_dice
from gambeson_rules.dice.odds import odds
from gambeson_rules.dice.roller import roll
from gambeson_rules.errors import RulesError


def chances(text):
    return dict(odds(parse_dice(text)))


def by_every_face(text, faintest=0.0):
    """Roll every sequence of faces; also gives the chance of those too faint to follow."""
    found, pending = Counter(), [((), 1.0)]
    while pending:
        faces, chance = pending.pop()
        try:
            found[roll(parse_dice(text), TypedFaces(faces)).total] += chance
        except FacesNeeded as needed:
            if chance > faintest:
                sides = needed.sides
                pending += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return found, 1 - sum(found.values())


def assert_same(got, wanted, margin=0.0):
    assert sum(got.values()) == pytest.approx(1, abs=1e-9)
    for total in got.keys() | wanted.keys():
        assert got.get(total, 0) == pytest.approx(wanted.get(total, 0), abs=margin + 1e-9)


operators = st.sampled_from(["kh2", "kl1", "dh1", "dl1", "ro1", "ro>2", "rr1", "mi2", "ma3", "!"])


@settings(max_examples=80)
@given(st.integers(1, 3), st.lists(operators, max_size=3, unique=True))
def test_any_pool_matches_rolling_every_face(count, steps):
    text = f"{count}d4{''.join(steps)}"
    try:
        got = chances(text)
    except RulesError as error:
        assert "too long" in error.cause
        assert sum(step[0] in "kd" for step in steps) == 2
    else:
        assert_same(got, *by_every_face(text, faintest=1e-5))


@pytest.mark.parametrize(
    "text",
    [
        "1d4 * 1d6 - 1d3",
        "(1d6 - 4) / 2",
        "12 / 1d4",
        "max(1d6, 1d4 + 1, 3)",
        "min(2d4, 1d8)",
        "1d4 * 1000000 + 1d6",
        "1d4 * 10 + 1d4 * 20",
        "4d4kh3ro1kh2",
    ],
)
def test_arithmetic_matches_rolling_every_face(text):
    wanted, _ = by_every_face(text)
    assert chances(text).keys() == wanted.keys()
    assert_same(chances(text), wanted)


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("20d10", lambda: 20 @ icepool.d10),
        ("10d20kh4", lambda: icepool.d20.highest(10, 4)),
        ("9d8dl2dh3", lambda: icepool.d8.pool(9)[2:-3].sum()),
        ("3d6!", lambda: 3 @ icepool.d6.explode(depth=20)),
    ],
)
def test_large_pools_match_icepool(text, peer):
    die = peer()
    assert_same(chances(text), {total: float(die.probability(total)) for total in die})


def test_an_exploding_die_never_totals_its_top_face():
    assert 8 not in chances("1d8!")
    assert odds(parse_dice("1d8!")).mean == pytest.approx(4.5 * 8 / 7)


def test_a_total_too_unlikely_for_a_float_is_still_possible():
    assert len(chances("1000d6")) == 5001


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d100001", "100,000 possible totals"),
        ("10000d20", "100,000 possible totals"),
        ("1d1001 * 1d1000", "1,000,000 pairs"),
        ("2d101kh1", "100 sides"),
        ("51d20kh1", "1,000 in dice times sides"),
        ("(5000+1)d2 + (5000+1)d2", "10,000 dice"),
        ("6 / (1d3 - 1)", "zero"),
        ("1d4 * 1000000000000", r"10\^12"),
    ],
)
def test_odds_past_a_limit_are_refused(text, cause):
    with pytest.raises(RulesError, match=cause):
        chances(text)
