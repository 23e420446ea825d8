"""Prints SciPy's answers for the lab's statistics. To renew the fixture:

    python tests/oracles/statistics-scipy.py > tests/oracles/statistics.json && npm run format
"""

import json
from types import SimpleNamespace

import numpy as np
import scipy
from scipy import stats

rng = np.random.default_rng(1)


def mulberry32(state):
    """The stream of src/core/random.ts, so that SciPy can be given the very same resamples."""
    mask = 0xFFFFFFFF
    while True:
        state = (state + 0x6D2B79F5) & mask
        mixed = ((state ^ (state >> 15)) * (state | 1)) & mask
        mixed ^= (mixed + (mixed ^ (mixed >> 7)) * (mixed | 61)) & mask
        yield (mixed ^ (mixed >> 14)) / 2**32


def difference(left, right, axis=-1):
    return np.mean(left, axis=axis) - np.mean(right, axis=axis)


def interval(left, right, **options):
    return list(stats.bootstrap((left, right), difference, confidence_level=0.99, **options).confidence_interval)


def sample_case(name, left, right):
    # Whole numbers add up without rounding, so that both programs see the same ties.
    left, right = (np.round(np.asarray(side) * 4096).astype(int).tolist() for side in (left, right))
    stream = mulberry32(0)

    def resampled(side):
        return [side[int(next(stream) * len(side))] for _ in side]

    same = np.array([difference(resampled(left), resampled(right)) for _ in range(9999)])
    return {
        "name": name,
        "left": left,
        "right": right,
        "statistic": stats.ranksums(left, right).statistic,
        "pValue": min(stats.ranksums(left, right, alternative=side).pvalue for side in ("less", "greater")),
        "deviation": np.std(left, ddof=1),
        "correlation": stats.pearsonr(left[:5], right[:5]).statistic,
        "sameResamples": interval(
            left, right, n_resamples=0, bootstrap_result=SimpleNamespace(bootstrap_distribution=same)
        ),
        "ownResamples": interval(left, right, n_resamples=200_000, rng=rng),
    }


print(json.dumps({
    "scipy": scipy.__version__,
    "samples": [
        sample_case("far apart", rng.normal(0.57, 0.008, 20), rng.normal(0.55, 0.008, 20)),
        sample_case("alike", rng.normal(0.55, 0.01, 20), rng.normal(0.55, 0.01, 20)),
        sample_case("five a side", rng.normal(0.4, 0.02, 5), rng.normal(0.5, 0.02, 5)),
        sample_case("skewed and unequal", rng.lognormal(-2, 1, 12), rng.lognormal(-2.5, 0.4, 7)),
        sample_case("many ties", rng.binomial(16, 0.6, 10) / 16, rng.binomial(16, 0.4, 10) / 16),
    ],
    "paired": [
        {"wins": wins, "losses": losses, "pValue": stats.binomtest(wins, wins + losses).pvalue}
        for wins, losses in [(1, 0), (7, 0), (8, 0), (5, 5), (3, 14), (84, 32), (1400, 1290)]
    ],
    "normal": [[value, stats.norm.cdf(value)] for value in (-12, -5, -3.01, -3, -1, 0, 0.3, 2.5, 4)],
}))
