from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evals.root_causes import INCIDENTS, NOISES, inside, noisy_table, sparse_table
from leadline.analyst.search.leaves import Findings, Leaves
from leadline.analyst.search.searching import search


def grid(*shape):
    return np.indices(shape).reshape(len(shape), -1).T


def table(shape, expected, actual, **more):
    more = {name: np.array(values, dtype=float) for name, values in more.items()}
    return Leaves(grid(*shape), np.array(actual, dtype=float), np.array(expected, dtype=float), **more)


def causes(leaves):
    return sorted((cause.where for cause in search(leaves).causes), key=lambda where: sorted(where.items()))


BY_HAND = {
    "one row": ((1,), [100], [50], []),
    "two rows": ((2,), [100, 100], [100, 50], [{0: 1}]),
    "half of four rows": ((2, 2), [100] * 4, [50, 50, 100, 100], [{0: 0}]),
    "half, among rows that nearly held": ((2, 2), [100, 200, 100, 150], [50, 110, 102, 148], [{0: 0}]),
    "one cell": ((3, 2), [100, 80, 120, 90, 60, 70], [98, 82, 20, 91, 61, 69], [{0: 1, 1: 0}]),
    "most values": ((3,), [100, 200, 300], [100, 100, 150], [{0: 1}, {0: 2}]),
    "nearly all of the total": ((2, 2), [1000, 800, 10, 20], [500, 300, 10, 20], [{0: 0}]),
    "a slight move": ((2, 3), [1000, 800, 500, 400, 300, 200], [950, 760, 475, 400, 300, 200], [{0: 0}]),
    "an uneven move": ((2, 3), [100, 200, 150, 100, 120, 90], [20, 150, 75, 100, 120, 90], [{0: 0}]),
    "causes that cross": ((3, 3), [100] * 9, [25, 50, 50, 50, 100, 100, 50, 100, 100], [{0: 0}, {1: 0}]),
    "opposite moves": ((4, 3), [100] * 12, [50] * 3 + [100] * 5 + [170] + [100] * 3, [{0: 0}, {0: 2, 1: 2}]),
    "a new value": ((4,), [100, 200, 0, 50], [100, 200, 80, 50], [{0: 2}]),
    "a vanished value": ((4,), [100, 200, 70, 50], [100, 200, 0, 50], [{0: 2}]),
    "refunds": ((4,), [100, 200, -20, 50], [100, 200, -90, 50], [{0: 2}]),
    "a turn to loss": ((4,), [100, 200, 20, 50], [100, 200, -90, 50], [{0: 2}]),
    "a constant dimension": ((1, 4), [100, 200, 300, 50], [101, 198, 150, 51], [{1: 2}]),
    "no change": ((2, 2), [1, 2, 3, 4], [1, 2, 3, 4], []),
    "a uniform drop": ((2, 2), [100, 200, -300, 400], [90, 180, -270, 360], []),
    "a uniform drop and more": ((3, 2), [100, 80, 120, 90, 60, 70], [90, 72, 108, 81, 20, 21], [{0: 2}]),
    "a zero baseline": ((2, 2), [0] * 4, [1, 2, 3, 4], []),
    "a renamed value": ((3,), [100, 0, 300], [0, 100, 300], []),
    "a renamed value and a cause": ((5,), [100, 0, 300, 200, 150], [0, 100, 300, 100, 150], [{0: 3}]),
    "a new version": ((2, 2), [100, 0, 200, 0], [40, 60, 90, 110], []),
    "a new version and a cause": ((3, 2), [100, 0, 200, 0, 100, 0], [40, 60, 90, 110, 10, 10], [{0: 2}]),
}


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
@pytest.mark.parametrize("name", BY_HAND)
def test_a_table_typed_by_hand_gets_the_obvious_answer(name, unit):
    shape, expected, actual, answer = BY_HAND[name]
    assert causes(table(shape, np.multiply(expected, unit), np.multiply(actual, unit))) == answer


def test_nothing_to_compare_gives_nothing():
    nothing = Findings([], 0, 0)
    assert search(Leaves(np.zeros((0, 2), dtype=np.int64), np.zeros(0), np.zeros(0))) == nothing
    assert search(table((2,), [0, 0], [0, 0])) == nothing
    assert search(table((2,), [1, 2], [0, 0], actual_denominator=[0, 0], expected_denominator=[5, 5])) == nothing


def test_a_table_without_dimensions_has_only_a_common_change():
    findings = search(Leaves(np.zeros((1, 0), dtype=np.int64), np.array([50.0]), np.array([100.0])))
    assert (findings.causes, findings.common_change) == ([], -0.5)


def test_the_shorter_description_wins_and_then_the_earlier():
    country, platform = grid(6, 4).T
    codes = np.column_stack([country // 2, platform, country, country])
    expected = np.full(len(codes), 100.0)
    assert causes(Leaves(codes, np.where(country == 3, 40.0, 100), expected)) == [{2: 3}]
    assert causes(Leaves(codes, np.where(country < 2, 40.0, 100), expected)) == [{0: 0}]


def test_a_ratio_is_moved_by_rates_and_not_by_mix():
    def rates(actual, denominators):
        return table((2, 2), [10, 20, 30, 40], actual, actual_denominator=denominators, expected_denominator=[100] * 4)

    mixed = search(rates([30, 40, 15, 40], [300, 200, 50, 100]))
    assert (mixed.causes, mixed.common_change) == ([], pytest.approx(0))
    assert causes(rates([20, 40, 15, 20], [200, 200, 100, 100])) == [{0: 1}]


def test_a_renaming_does_not_hide_a_rate_that_moved():
    denominators = {"expected_denominator": [100, 0] * 4, "actual_denominator": [0, 100] * 4}
    assert causes(table((4, 2), [20, 0] * 4, [0, 20, 0, 20, 0, 5, 0, 20], **denominators)) == [{0: 2}]


def test_events_tell_a_move_from_chance():
    def counts(expected, actual):
        return table((len(actual),), expected, actual, actual_events=actual, expected_events=expected)

    assert causes(counts([55, 55], [55, 5])) == [{0: 1}]
    assert causes(counts([3, 2], [3, 0])) == []


def test_rows_of_daily_totals_are_not_taken_for_lone_events():
    ones = {"actual_events": [1] * 6, "expected_events": [1] * 6}
    assert causes(table((3, 2), [100, 80, 120, 90, 60, 70], [98, 82, 60, 40, 61, 69], **ones)) == [{0: 1}]


@pytest.mark.parametrize("noise", [noise for noise in NOISES if noise != "lognormal 20%"])
def test_a_tenth_off_a_segment_is_found_in_noise(noise):
    tables = [noisy_table(seed, noise, drop=0.1) for seed in range(18)]
    assert sum(causes(leaves) == [where] for leaves, where in tables) >= 15


def test_noise_is_seldom_given_a_cause():
    assert sum(bool(causes(noisy_table(seed, noise)[0])) for noise in NOISES for seed in range(40)) <= 7


@pytest.mark.parametrize("noise", NOISES)
def test_a_uniform_drop_is_common_and_hides_no_cause(noise):
    uniform = search(noisy_table(0, noise, common=0.15)[0])
    assert (uniform.causes, uniform.common_change) == ([], pytest.approx(-0.15, abs=0.04))
    assert uniform.common_confidence > 0.99
    leaves, where = noisy_table(0, noise, drop=0.2, common=0.15)
    assert causes(leaves) == [where]


def test_opposite_moves_in_one_dimension_are_causes_unless_they_cancel_everywhere():
    leaves, _ = noisy_table(0, "lognormal 2%")
    first, second = (inside(leaves.codes, {1: code}) for code in (0, 1))
    moved = leaves.actual[first] / 2
    traded, unrelated = leaves.actual.copy(), leaves.actual.copy()
    traded[first] = unrelated[first] = moved
    traded[second] += moved
    unrelated[second] *= 1 + moved.sum() / unrelated[second].sum()
    assert causes(replace(leaves, actual=traded)) == []
    assert causes(replace(leaves, actual=unrelated)) == [{1: 0}, {1: 1}]


@pytest.mark.parametrize("upgraded", [0, 0.45])
@pytest.mark.parametrize("name", INCIDENTS)
def test_an_incident_is_found_in_sparse_leaves_even_on_a_release_day(name, upgraded):
    metric, where, factor = INCIDENTS[name]
    assert sum(causes(sparse_table(seed, metric, where, factor, (0, upgraded))) == [where] for seed in range(60)) >= 40


@pytest.mark.parametrize("with_events", [True, False])
def test_a_quiet_day_is_seldom_given_a_cause(with_events):
    days = [sparse_table(seed, metric) for metric in ("revenue", "whales", "actives", "installs") for seed in range(50)]
    days = days if with_events else [replace(day, actual_events=None, expected_events=None) for day in days]
    assert sum(bool(causes(day)) for day in days) <= 6


def test_a_cause_deeper_than_the_scan_is_reached_among_twelve_dimensions():
    random = np.random.default_rng(0)
    codes = np.unique(random.integers(3, size=(8000, 12)), axis=0)
    where = {1: 0, 4: 2, 7: 1, 11: 0}
    expected = random.lognormal(3, 1, len(codes))
    actual = expected * random.lognormal(0, 0.05, len(codes)) * np.where(inside(codes, where), 0.5, 1)
    assert causes(Leaves(codes, actual, expected)) == [where]


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    codes = grid(*draw(st.lists(st.integers(1, 5), min_size=1, max_size=4)))
    codes = codes[random.random(len(codes)) < draw(st.sampled_from([0.5, 1]))]
    usual = random.lognormal(draw(st.sampled_from([-1, 2, 6])), 1, len(codes))
    moved = usual * np.where(codes[:, 0] == 0, draw(st.sampled_from([0, 0.5, 1, 4])), 1)
    now, before = random.poisson(moved).astype(float), random.poisson(usual).astype(float)
    price = random.choice(draw(st.sampled_from([[1], [0.99, 29.99], [-5, 3, 20]])), len(codes))
    more = {"actual_events": now, "expected_events": before} if draw(st.booleans()) else {}
    if draw(st.booleans()):
        more |= {name: random.poisson(usual * 3) * 1.0 for name in ("actual_denominator", "expected_denominator")}
    return Leaves(codes, now * price, before * price, **more)


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(tables(), st.integers(0, 2**32), st.sampled_from([1e-30, 0.37, 1, 1000, 1e30]))
def test_findings_are_sound_whatever_the_order_of_rows_and_the_unit(leaves, seed, unit):
    findings = search(leaves)
    assert np.isfinite(findings.common_change) and 0 <= findings.common_confidence <= 1
    assert all(0 < cause.confidence <= 1 and inside(leaves.codes, cause.where).any() for cause in findings.causes)
    order = np.random.default_rng(seed).permutation(len(leaves.actual))
    shuffled = Leaves(**{name: values[order] for name, values in vars(leaves).items() if values is not None})
    other = search(replace(shuffled, actual=shuffled.actual * unit, expected=shuffled.expected * unit))
    assert [cause.where for cause in other.causes] == [cause.where for cause in findings.causes]
    assert [c.confidence for c in other.causes] == pytest.approx([c.confidence for c in findings.causes], abs=0.01)
    assert other.common_change == pytest.approx(findings.common_change, abs=1e-9)
