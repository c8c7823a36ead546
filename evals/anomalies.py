"""Scores the detector on generated and public series: `python -m evals.anomalies --data FOLDER`.

The public files are split in two by a hash of their names, to show whether a change helps in both halves. The detector
was developed with sight of both. Generated series get fresh seeds unless `--seed` is given.
"""

import argparse
import csv
import json
import math
import secrets
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from leadline.analysis.detector.detecting import Sensitivity, detect

SETS = ("daily", "hourly", "cloud", "nab", "speed")
HALVES = ("first", "second")
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
WEEKS = {
    "office": (1, 1.03, 1.02, 1, 0.93, 0.55, 0.5),
    "game": (0.92, 0.9, 0.92, 0.95, 1.05, 1.25, 1.2),
    "slight": (1.04, 1.06, 1.03, 1, 0.98, 0.93, 0.96),
    "closed on Saturday": (1, 1.1, 1, 1.2, 0.9, 0, 0.6),
}
GROWTHS = (-0.3, 0, 0.4, 1, 4)
"""Over a year."""

Values = NDArray[np.float64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Series:
    times: list[datetime]
    values: Values
    incidents: list[tuple[int, int]]
    """The first and last index of each."""


def _runs(flags: Flags) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [(first, end - 1) for first, end in zip(edges[::2], edges[1::2], strict=True)]


def _judge(times: Sequence[datetime], values: Values, sensitivity: Sensitivity) -> tuple[Flags, Values]:
    judgements = detect(times, [None if math.isnan(v) else v for v in values.tolist()], sensitivity=sensitivity)
    return np.array([each.anomalous for each in judgements]), np.array([each.score for each in judgements])


def three_sigma(values: Values, window: int) -> Flags:
    flags = np.zeros(len(values), dtype=bool)
    past = sliding_window_view(values[:-1], window)
    flags[window:] = np.abs(values[window:] - np.nanmean(past, axis=1)) > 3 * np.nanstd(past, axis=1)
    return flags


def business_series(
    random: np.random.Generator, step: timedelta, count: int, week: Sequence[float], growth: float, noise: float
) -> tuple[list[datetime], Values]:
    """A weekly shape, compound growth and normal noise; at steps under a day, also a shape of the day."""
    start = datetime(2025, 1, 1) + DAY * int(random.integers(365))
    times = [start + step * i for i in range(count)]
    usual = 10 ** random.uniform(2, 6) * (1 + growth) ** (np.arange(count) * (step / DAY) / 365)
    usual *= np.array([week[each.weekday()] for each in times])
    if step < DAY:
        angle = (np.array([each.hour + each.minute / 60 for each in times]) - random.uniform(11, 21)) * np.pi / 12
        usual *= np.exp(random.uniform(0.3, 1) * np.cos(angle) + random.uniform(0, 0.3) * np.sin(2 * angle))
    return times, usual * random.normal(1, noise, count)


@dataclass(frozen=True)
class Trial:
    """A quiet run counts false alerts. A second run of the same series has a drop about every `apart` points."""

    step: timedelta
    history: int
    scored: int
    noise: float
    drop: float
    length: int
    apart: int
    baseline_window: int


TRIALS = {
    "daily": Trial(DAY, history=182, scored=365, noise=0.03, drop=0.15, length=1, apart=30, baseline_window=28),
    "hourly": Trial(HOUR, history=672, scored=672, noise=0.05, drop=0.2, length=4, apart=120, baseline_window=168),
}


def run_trial(
    trial: Trial, random: np.random.Generator, week: Sequence[float], growth: float, sensitivity: Sensitivity = "normal"
) -> tuple[float, float, float]:
    """Points flagged in a quiet year, and the shares of drops that the detector and rolling 3-sigma catch."""
    times, values = business_series(random, trial.step, trial.history + trial.scored, week, growth, trial.noise)
    false = _judge(times, values, sensitivity)[0][trial.history :].mean() * (DAY * 365 / trial.step)
    starts = np.arange(trial.history, len(times) - trial.apart, trial.apart)
    drops = (starts + random.integers(trial.apart // 2, size=len(starts)))[:, None] + np.arange(trial.length)
    drops = drops[values[drops].all(axis=1)]
    values[drops] *= 1 - trial.drop
    caught, baseline = _judge(times, values, sensitivity)[0], three_sigma(values, trial.baseline_window)
    return false, caught[drops].any(axis=1).mean(), baseline[drops].any(axis=1).mean()


def _score_generated(name: str, seed: int, repeats: int, sensitivity: Sensitivity) -> None:
    random = np.random.default_rng(seed)
    cases = list(product(WEEKS, GROWTHS, range(repeats)))
    results = np.array([run_trial(TRIALS[name], random, WEEKS[week], growth, sensitivity) for week, growth, _ in cases])
    groups = {week: [case[0] == week for case in cases] for week in WEEKS}
    groups |= {f"{growth:+.0%} a year": [case[1] == growth for case in cases] for growth in GROWTHS}
    for group, chosen in {**groups, "all": [True] * len(cases)}.items():
        false, caught, baseline = results[chosen].mean(axis=0)
        print(
            f"{name:7}{group:20}{sum(chosen):4} series  {false:5.2f} false alerts a year  "
            f"{caught:6.1%} of drops caught (3-sigma {baseline:.1%})"
        )


def _half(path: Path) -> str:
    return HALVES[zlib.crc32(path.stem.encode()) % 2]


def _read(path: Path) -> tuple[list[datetime], Values, list[list[str]]]:
    with path.open(newline="") as file:
        rows = list(csv.reader(file))[1:]
    return [datetime.fromisoformat(row[0]) for row in rows], np.array([float(row[1] or "nan") for row in rows]), rows


def read_cloud(folder: Path, half: str) -> Iterator[Series]:
    """The hourly series only."""
    for path in sorted(folder.glob("*.csv")):
        if _half(path) == half:
            times, values, rows = _read(path)
            if median((later - earlier) / HOUR for earlier, later in pairwise(times)) == 1:
                yield Series(times, values, _runs(np.array([row[2] == "1" for row in rows])))


def count_incidents(series: Series, flags: Flags) -> NDArray[np.int64]:
    """Incidents caught, false alerts, incidents missed, points flagged and points scored."""
    labelled = np.zeros(len(flags), dtype=bool)
    for first, last in series.incidents:
        labelled[first : last + 1] = True
    labelled, flags = labelled[168:], flags[168:]
    caught = [flags[first : last + 1].any() for first, last in _runs(labelled)]
    false = 0
    for first, last in _runs(flags):
        inside = labelled[first : last + 1]
        false += max(math.ceil((~inside).sum() / 24) - int(inside.any()), 0)
    return np.array([sum(caught), false, len(caught) - sum(caught), flags.sum(), len(flags)])


def _f1(counts: NDArray[np.int64]) -> Values:
    caught, false, missed = np.moveaxis(counts, -1, 0)[:3]
    return np.asarray(2 * caught / np.maximum(2 * caught + false + missed, 1))


def _score_cloud(folder: Path, halves: Sequence[str], sensitivity: Sensitivity) -> None:
    counts = {
        half: [
            [count_incidents(each, _judge(each.times, each.values, sensitivity)[0]) for each in series],
            [count_incidents(each, three_sigma(each.values, 168)) for each in series],
        ]
        for half in halves
        if (series := list(read_cloud(folder, half)))
    }
    pooled = {half: np.array(each) for half, each in counts.items()}
    if len(pooled) > 1:
        pooled["all"] = np.concatenate(list(pooled.values()), axis=1)
    for half, methods in pooled.items():
        totals = methods.sum(axis=1)
        scores = _f1(totals)
        for method, score, (caught, false, missed, flagged, points) in zip(
            ("detector", "3-sigma"), scores, totals, strict=True
        ):
            print(
                f"cloud  {half:12}{methods.shape[1]:3} series  {method:9} F1 {score:.3f}  "
                f"{caught:3} caught {false:3} false {missed:3} missed  {flagged / points:.2%} of points flagged"
            )
        draws = np.random.default_rng(0).integers(methods.shape[1], size=(2000, methods.shape[1]))
        ours, theirs = _f1(methods[:, draws].sum(axis=2))
        low, high = np.quantile(ours[theirs > 0] / theirs[theirs > 0], [0.05, 0.95])
        print(
            f"cloud  {half:12}{scores[0] / scores[1]:.2f} times the F1 of 3-sigma; "
            f"{low:.2f} to {high:.2f} in 90% of resamplings of the series"
        )


def read_nab(folder: Path, half: str) -> Iterator[Series]:
    for name, windows in json.loads((folder / "labels" / "combined_windows.json").read_text()).items():
        if _half(path := folder / "data" / name) == half:
            times, values, _ = _read(path)
            spans = [[times.index(datetime.fromisoformat(end)) for end in window] for window in windows]
            yield Series(times, values, [(first, last) for first, last in spans])


def windowed_gaussian(values: Values) -> Values:
    """NAB's baseline: one less the normal tail, under a window of 6,400 points that moves 100 at a time."""
    index = np.arange(len(values))
    end = np.where(index <= 6400, index, index - index % 100)
    start = np.maximum(end - 6400, 0)
    centred = values - values[0]
    totals = (np.concatenate([[0], np.cumsum(power)]) for power in (centred, centred**2))
    mean, square = ((total[end] - total[start]) / np.maximum(end - start, 1) for total in totals)
    distances = np.abs(centred - mean) / np.sqrt(np.maximum(square - mean**2, 1e-12))
    return np.array([1 - math.erfc(each / math.sqrt(2)) / 2 for each in distances])


def _sigmoid(position: Values | float) -> Values:
    return np.asarray(2 / (1 + np.exp(5 * position)) - 1)


def nab_gains(series: Series, scores: Values) -> tuple[Values, Values]:
    """Scores, and what each adds to the raw score of never alerting once the threshold falls to it."""
    gains = np.full(len(scores), -0.11)
    for first, last in series.incidents:
        past = np.arange(1, len(scores) - last) / (last - first)
        gains[last + 1 :] = 0.11 * np.where(past > 3, -1, _sigmoid(np.minimum(past, 3)))
    ignored = min(int(0.15 * len(scores)), 750)
    for first, last in series.incidents:
        gains[first : last + 1] = 0
        # A window pays for its earliest alert alone, so an earlier one adds only the difference.
        earned = 0.0
        for index in sorted(range(max(first, ignored), last + 1), key=lambda i: -scores[i]):
            worth = 1 + float(_sigmoid(-(last - index + 1) / (last - first + 1)) / _sigmoid(-1))
            gains[index], earned = max(worth - earned, 0), max(worth, earned)
    return scores[ignored:], gains[ignored:]


def nab_score(corpus: Sequence[tuple[Series, Values]], threshold: float | None = None) -> tuple[float, float, float]:
    """The score, the threshold (the best one, if none is given), and the share of points that reach it."""
    scores, gains = (np.concatenate(each) for each in zip(*(nab_gains(*each) for each in corpus), strict=True))
    if threshold is None:
        levels, level = np.unique(-scores, return_inverse=True)
        threshold = -float(levels[np.bincount(level, gains).cumsum().argmax()])
    flagged = scores >= threshold
    return 50 * gains[flagged].sum() / sum(len(series.incidents) for series, _ in corpus), threshold, flagged.mean()


def _score_nab(folder: Path, halves: Sequence[str], sensitivity: Sensitivity) -> None:
    corpora = {
        half: [(each, _judge(each.times, each.values, sensitivity)[1]) for each in read_nab(folder, half)]
        for half in halves
    }
    chosen = nab_score(corpora[halves[0]])[1]
    if len(corpora) > 1:
        corpora["all"] = [each for corpus in corpora.values() for each in corpus]
    for half, corpus in corpora.items():
        baseline = [(series, windowed_gaussian(series.values)) for series, _ in corpus]
        for name, (score, threshold, share) in {
            "its best threshold": nab_score(corpus),
            f"the {halves[0]} half's best": nab_score(corpus, chosen),
            "every anomalous point": nab_score(corpus, math.nextafter(1, 2)),
            "windowed Gaussian": nab_score(baseline),
        }.items():
            print(
                f"nab    {half:12}{len(corpus):3} series  {name:24}{score:6.1f} at {threshold:.2f}, {share:.2%} flagged"
            )


def _seconds(call: Callable[[], object]) -> float:
    began = time.process_time()
    call()
    return time.process_time() - began


def _score_speed(seed: int) -> None:
    for step, count, repeats in ((DAY, 180, 101), (HOUR, 1000, 11), (HOUR / 12, 20_000, 3)):
        times, values = business_series(np.random.default_rng(seed), step, count, WEEKS["office"], 0.4, 0.05)
        seconds = median(_seconds(partial(detect, times, values.tolist())) for _ in range(repeats))
        print(f"speed  {count:6} points, {step / HOUR * 60:.0f} minutes apart: {seconds * 1000:.1f} CPU milliseconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds anomalies/")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--halves", nargs="+", choices=HALVES, default=HALVES)
    parser.add_argument("--sensitivity", choices=("low", "normal", "high"), default="normal")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--repeats", type=int, default=20, help="series for each weekly shape and rate of growth")
    arguments = parser.parse_args()
    print(f"seed {arguments.seed}")
    for name in arguments.sets:
        if name in TRIALS:
            _score_generated(name, arguments.seed, arguments.repeats, arguments.sensitivity)
        elif name == "speed":
            _score_speed(arguments.seed)
        else:
            score = _score_cloud if name == "cloud" else _score_nab
            score(arguments.data / "anomalies" / name, arguments.halves, arguments.sensitivity)


if __name__ == "__main__":
    main()
