import math
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from evals.anomalies import (
    DAY,
    HOUR,
    TRIALS,
    WEEKS,
    Series,
    business_series,
    count_incidents,
    nab_score,
    run_trial,
)
from leadline.analysis.detector.detecting import Judgement, Study, detect

MONDAY = datetime(2025, 1, 6)


def spaced(count, step=DAY):
    return [MONDAY + step * i for i in range(count)]


def months(count):
    return [datetime(2022 + i // 12, i % 12 + 1, 1) for i in range(count)]


def shop(seed=0, count=180, week="office", step=DAY):
    times, values = business_series(np.random.default_rng(seed), step, count, WEEKS[week], 0.4, 0.03)
    return times, values.tolist()


def flagged(judgements, since=0):
    return [i for i, each in enumerate(judgements) if each.anomalous and i >= since]


def messy(seed):
    """Any step, with gaps, repeats, missing values, holidays, spikes and shifts, of any magnitude and sign."""
    random = np.random.default_rng(seed)
    step = [HOUR / 3600, HOUR / 12, HOUR, DAY, 7 * DAY, 30 * DAY][seed % 6]
    count = int(random.integers(30, 420))
    gaps = random.choice([1, 1, 1, 1, 1, 1, 1, 0, 3, 0.37], count) if seed % 4 == 0 else np.ones(count)
    times = [MONDAY + step * float(each) for each in gaps.cumsum()]
    values = [
        random.poisson(random.choice([0.05, 1, 30]), count),
        random.lognormal(0, 0.05, count) * 10.0 ** random.integers(-30, 30),
        random.normal(2, 1, count),
        random.lognormal(3, 2, count) * (random.random(count) < 0.3),
        np.full(count, random.choice([0, 1, 0.1, -4])),
    ][seed % 5].astype(float)
    values[random.integers(count) :] *= random.choice([1, 0, 0.5, 1000])
    values[random.integers(count)] *= 1e6
    values[: random.choice([0, 0, 1, 12])] = 0
    return times, [None if random.random() < 0.05 else v for v in values.tolist()], times[5::23]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_any_series_is_judged_consistently_and_from_the_past_alone(seed):
    times, values, skipped = messy(seed)
    judgements = detect(times, values, skipped=skipped)
    assert len(judgements) == len(times)
    been_negative = False
    for when, value, each in zip(times, values, judgements, strict=True):
        judged = value is not None and when not in skipped
        if each.expected is None:
            assert each == Judgement(None, None, None, 0, False)
        else:
            assert -math.inf < each.low <= each.expected <= each.high < math.inf
            assert been_negative or each.low >= 0
            assert each.anomalous == (judged and not each.low <= value <= each.high) == (each.score > 1)
            assert 0 <= each.score <= (100 if judged else 0)
        been_negative |= judged and value < 0
    for end in np.random.default_rng(seed).integers(1, len(times), 4):
        assert detect(times[:end], values[:end], skipped=skipped) == judgements[:end]
        other = detect(times[: end + 1], [*values[:end], -1e9], skipped=skipped)[-1]
        assert (other.expected, other.low, other.high) == judgements[end][:3]


def test_daily_drops_are_caught_with_few_false_alerts():
    random = np.random.default_rng(1)
    trials = [run_trial(TRIALS["daily"], random, week, growth) for week in WEEKS.values() for growth in (0, 1) * 4]
    false_alerts, caught, _ = np.mean(trials, axis=0)
    assert false_alerts <= 2
    assert caught >= 0.93


def test_four_hour_drops_are_caught():
    random = np.random.default_rng(1)
    trials = [run_trial(TRIALS["hourly"], random, week, growth) for week in WEEKS.values() for growth in (0, 1)]
    false_alerts, caught, _ = np.mean(trials, axis=0)
    assert false_alerts <= 12
    assert caught >= 0.85


@pytest.mark.parametrize("factor", [0, 0.6, 2, 100])
def test_a_shift_is_anomalous_for_a_few_days_and_then_expected(factor):
    times, values = shop()
    values[120:] = [factor * each for each in values[120:]]
    judgements = detect(times, values)
    assert flagged(judgements, 120)[:4] == [120, 121, 122, 123]
    assert len(flagged(judgements, 125)) <= 1
    assert judgements[130].expected == pytest.approx(values[130], rel=0.12)


@pytest.mark.parametrize("days", [1, 3, 6])
def test_an_outage_neither_echoes_nor_hides_the_next_drop(days):
    times, values = shop()
    unharmed = [each.expected for each in detect(times, values)]
    values[120 : 120 + days] = [0] * days
    values[150] *= 0.75
    judgements = detect(times, values)
    assert flagged(judgements[:135], 120) == list(range(120, 120 + min(days, 4)))
    assert [each.expected for each in judgements[127:150]] == pytest.approx(unharmed[127:150], rel=0.1)
    assert judgements[150].anomalous


def test_promotions_and_glitches_do_not_hide_a_drop():
    times, values = shop()
    values[20:120:15] = [2 * each for each in values[20:120:15]]
    values[2] = values[100] = 1e12
    values[140] *= 0.8
    assert flagged(detect(times, values), 120) == [140]


def spiky_hours(seed):
    """Four weeks of 5% noise, with a spike in one hour of fifty, but none on the last day."""
    random = np.random.default_rng(seed)
    spikes = (random.random(672) < 0.02) * random.lognormal(0, 1, 672)
    spikes[-24:] = 0
    return random.normal(100, 5, 672) * (1 + spikes)


def ends_in_an_alert(values, points, step=HOUR):
    return bool(flagged(detect(spaced(len(values), step), values.tolist()), len(values) - points))


@pytest.mark.parametrize(("factor", "hours", "alerts"), [(0.75, 4, True), (1.6, 8, True), (1, 8, False)])
@pytest.mark.parametrize("seed", range(4))
def test_a_habit_of_spikes_does_not_hide_a_lasting_change(seed, factor, hours, alerts):
    values = spiky_hours(seed)
    values[300] *= 100
    values[-hours:] *= factor
    assert ends_in_an_alert(values, hours) == alerts


def test_a_lasting_change_in_hours_is_soon_expected():
    values = spiky_hours(0)
    values[-24:] *= 0.75
    assert ends_in_an_alert(values, 24)
    assert not ends_in_an_alert(values, 18)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_incident_does_not_hide_a_later_spike(seed):
    values = spiky_hours(seed)
    values[400:520] *= 1 + 4 * np.hanning(120)
    values[-1] *= 6
    assert ends_in_an_alert(values, 1)


@pytest.mark.parametrize("seed", range(4))
def test_an_incident_in_the_first_week_is_not_expected_in_the_second(seed):
    times, values = business_series(np.random.default_rng(seed), HOUR, 336, WEEKS["slight"], 0.4, 0.05)
    values[70:110] *= 1 + 3 * np.hanning(40)
    assert len(flagged(detect(times, values.tolist()), 168)) <= 2


@pytest.mark.parametrize(("step", "count", "mean", "spell"), [(DAY, 180, 3, 5), (HOUR, 672, 1, 24)])
@pytest.mark.parametrize("seed", range(4))
def test_small_counts_may_be_zero_but_not_for_long(seed, step, count, mean, spell):
    values = np.random.default_rng(seed).poisson(mean, count)
    values[-spell - 1 :] = [mean] + [0] * spell
    assert not ends_in_an_alert(values[: 1 - spell], 1, step)
    assert ends_in_an_alert(values, spell, step)


def test_habitual_spells_of_zeros_are_quiet():
    random = np.random.default_rng(0)
    values = random.normal(100, 5, 960) * np.repeat(np.arange(96) % 2, 10)
    assert not [i for i in flagged(detect(spaced(960, HOUR), values.tolist()), 336) if values[i] == 0]


def test_the_zeros_before_a_launch_are_forgotten():
    times, values = shop()
    values[:60] = [0] * 60
    values[85] *= 0.7
    judgements = detect(times, values)
    assert judgements[60].anomalous
    assert flagged(judgements[:100], 67) == [85]


def test_a_closed_day_is_expected_and_a_new_one_is_learned():
    times, values = shop(week="closed on Saturday")
    sundays = [i for i in range(100, 180) if times[i].weekday() == 6]
    for index in sundays:
        values[index] = 0
    assert [i for i in flagged(detect(times, values)) if values[i] == 0] == sundays[:3]


def test_a_monthly_billing_day_is_learned_and_missed_when_it_fails():
    times = spaced(180)
    values = np.random.default_rng(0).normal(1000, 30, 180) * [4 if each.day == 1 else 1 for each in times]
    july = times.index(datetime(2025, 7, 1))
    values[july] = 1000
    assert [i for i in flagged(detect(times, values.tolist()), 60) if times[i].day == 1] == [july]


def test_holidays_and_missing_values_get_a_forecast_and_teach_nothing():
    times, values = shop()
    missing = detect(times, [*values[:100], None, math.nan, math.inf, *values[103:]])
    assert detect(times, [*values[:100], 0, 1e9, -5, *values[103:]], skipped=times[100:103]) == missing
    assert missing[100].expected == pytest.approx(values[100], rel=0.1)
    assert (missing[100].score, missing[100].anomalous) == (0, False)


def test_the_rhythm_survives_a_gap():
    times, values = shop()
    del times[100:110], values[100:110]
    assert detect(times, values)[100].expected == pytest.approx(values[100], rel=0.1)


@pytest.mark.parametrize("step", [HOUR, DAY])
def test_the_rhythm_survives_a_clock_change(step):
    zone = ZoneInfo("Europe/London")
    start = datetime(2025, 9, 15, tzinfo=UTC)
    if step == HOUR:
        local = [(start + HOUR * i).astimezone(zone) for i in range(1100)]
        times = local
    else:
        local = [start.replace(tzinfo=zone) + DAY * i for i in range(70)]
        times = [each.astimezone(UTC) for each in local]
    values = [(100.0 if each.weekday() < 5 else 40.0) * (1 + each.hour) for each in local]
    assert not flagged(detect(times, values), len(times) // 2)


@pytest.mark.parametrize("mean", [0.05, 0.5, 3, 15])
def test_small_counts_are_quiet_until_they_leap(mean):
    values = [*np.random.default_rng(0).poisson(mean, 300).tolist(), 5 * mean // 1 + 15]
    judgements = detect(spaced(301), values)
    assert len(flagged(judgements)) <= 2
    assert judgements[-1].anomalous
    assert np.mean([each.expected for each in judgements[50:]]) == pytest.approx(
        np.mean(values[:-1]), rel=0.1, abs=0.05
    )


def test_a_rate_near_one_is_quiet_until_it_drops():
    values = [*(np.random.default_rng(0).binomial(200, 0.997, 180) / 200).tolist(), 0.95]
    assert flagged(detect(spaced(181), values), 30) == [180]


@pytest.mark.parametrize(
    ("usual", "last", "anomalous"),
    [(100, 100, False), (100, 101, False), (100, 80, True), (5, 0, True), (0, 1, False), (0, 30, True)],
)
def test_a_constant_series(usual, last, anomalous):
    judgements = detect(spaced(61), [usual] * 60 + [last])
    assert judgements[-1].expected == pytest.approx(usual)
    assert flagged(judgements) == [60] * anomalous


def test_a_series_that_crosses_zero_has_a_negative_band():
    times = spaced(120)
    values = np.random.default_rng(0).normal(0, 10, 120) + [-200 if each.weekday() > 4 else 150 for each in times]
    saturday = detect(times, values.tolist())[117]
    assert -260 < saturday.low < -200 < saturday.high < -140


@pytest.mark.parametrize("times", [spaced(8, 7 * DAY), months(8)])
@pytest.mark.parametrize("first", [1000, 250])
def test_eight_points_are_enough_even_if_the_first_is_incomplete(times, first):
    history = [first, 1040, 985, 1020, 1060, 1010, 1045]
    assert flagged(detect(times, [*history, 1075])) == []
    assert flagged(detect(times, [*history, 700])) == [7]


def test_a_trend_is_expected_to_go_on():
    values = [1000 + 100 * i + 10 * (-1) ** i for i in range(12)]
    assert detect(spaced(12, 7 * DAY), values)[-1].expected == pytest.approx(2100, rel=0.02)


def test_february_and_a_second_december_are_no_surprise():
    times = months(24)
    days = [(later - earlier) / DAY for earlier, later in zip(times, months(25)[1:], strict=True)]
    values = np.random.default_rng(0).normal(100, 0.5, 24) * days * [1 + (each.month == 12) for each in times]
    assert flagged(detect(times, values.tolist()), 12) == []


def test_sensitivity_changes_the_band_and_not_the_forecast():
    low, normal, high = (detect(*shop(), sensitivity=each)[-1] for each in ("low", "normal", "high"))
    assert low.low < normal.low < high.low < normal.expected < high.high < normal.high < low.high
    assert low.expected == high.expected


def test_the_score_grows_with_the_miss_and_is_one_at_the_edge():
    times, values = shop()
    last = detect(times, values)[-1]
    tried = [last.expected, last.low, 0.95 * last.low, 0.5 * last.low, 0]
    scores = [detect(times, [*values[:-1], each])[-1].score for each in tried]
    assert scores[:2] == pytest.approx([0, 1])
    assert scores == sorted(set(scores))


def test_too_little_says_nothing():
    assert detect([], []) == []
    assert [each.expected for each in detect(spaced(3), [1, 2, 900])] == [None] * 3
    assert [each.expected for each in detect(spaced(40), [None] * 40)] == [None] * 40
    with pytest.raises(ValueError, match="2 times but 1 values"):
        detect(spaced(2), [1])


def test_the_evaluation_counts_incidents_and_false_alerts():
    flags = np.zeros(500, dtype=bool)
    flags[10] = flags[195:228] = flags[300:325] = True
    series = Series(spaced(500, timedelta(hours=1)), np.zeros(500), [(200, 208), (400, 402)])
    assert count_incidents(series, flags).tolist() == [1, 2, 1, 58, 332]


def test_the_evaluation_scores_as_nab_does():
    series, scores = Series(spaced(1000), np.zeros(1000), [(300, 349)]), np.zeros(1000)
    assert nab_score([(series, scores)], 1)[0] == 0
    scores[[100, 300, 320]] = 1
    assert nab_score([(series, scores)], 1)[0] == pytest.approx(100)
    scores[[200, 900]] = 1
    assert nab_score([(series, scores)], 1)[0] == pytest.approx(89)


@pytest.mark.parametrize("seed", [2, 3, 8])
def test_one_study_serves_every_sensitivity_in_any_order(seed):
    times, values, skipped = messy(seed)
    study = Study(times, values, skipped)

    for each in ("high", "low", "normal", "high"):
        assert study.judgements(each) == detect(times, values, sensitivity=each, skipped=skipped)
