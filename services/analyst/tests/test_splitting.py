"""Seeded properties of contributions and factors."""

import random
from decimal import Decimal

import pytest

from leadline.analyst.cube import Cube
from leadline.analyst.segments import Segments
from leadline.analyst.splitting import combined, factor_effects
from leadline.analyst.telling import PHRASES
from leadline.contracts.breakdown import Leaves, Named, Side
from leadline.contracts.query import Query


def random_cube(chance, sides):
    """With negative totals, leaves of one period only, and each dimension's code for `all the others`."""
    sizes = [chance.randint(1, 12) for _ in range(3)]
    leaves = sorted({tuple(chance.randint(0, size) for size in sizes) for _ in range(chance.randint(1, 80))})

    def side(least):
        values = [Decimal(chance.randint(least, 99_999)) / 100 * (chance.random() > 0.2) for _ in leaves]
        values[0] = abs(values[0]) + 1
        return Side(values=values, squares=[float(value) ** 2 for value in values])

    values = [[f"v{n}" for n in range(size)] for size in sizes]
    totals = [side(-20_000 if at < 2 else 0) for at in range(sides)]
    segments = Segments([Named(name=name, label=name) for name in "abc"], values, Query(metrics=["m"]), PHRASES["en"])
    return Cube(Leaves(values=values, codes=list(zip(*leaves, strict=True)), sides=totals, shared=[], sql=""), segments)


@pytest.mark.parametrize("sides", [2, 4], ids=["total", "ratio"])
def test_contributions_sum_to_the_change(sides):
    chance = random.Random(sides)
    for _ in range(150):
        cube = random_cube(chance, sides)
        current, baseline, *below = (sum(side.values) for side in cube.leaves.sides)
        change = current / below[0] - baseline / below[1] if below else current - baseline

        for columns in ([0], [1], [2], [0, 2], [0, 1, 2]):
            parts = cube.contributions(columns)
            if below:
                assert sum(part.contribution for part in parts) == pytest.approx(float(change), abs=1e-9)
                assert all(part.contribution == pytest.approx(part.rate_effect + part.mix_effect) for part in parts)
            else:
                assert sum(Decimal(repr(part.contribution)) for part in parts) == change
            assert [part.kind for part in parts].count("other") <= 1


@pytest.mark.parametrize("roles", [["times"] * 3, ["times", "over"], ["plus", "minus"]])
def test_factors_sum_to_the_change_and_one_that_stays_gets_nothing(roles):
    chance = random.Random(1)
    for _ in range(200):
        current, baseline = ([chance.uniform(-5, 50) for _ in roles] for _ in range(2))
        current[0] = baseline[0]

        effects = factor_effects(current, baseline, roles)

        assert sum(effects) == pytest.approx(combined(current, roles) - combined(baseline, roles))
        assert effects[0] == 0
