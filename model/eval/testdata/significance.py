"""Works out the evaluation's figures with SciPy."""

import json
import sys

import numpy as np
from scipy import stats

job = json.load(sys.stdin)
scores, truth, average = (np.array(job[key]) for key in ("Scores", "Truth", "Average"))


def rmse(a, b, axis=-1):
    return np.sqrt(((a - b) ** 2).mean(axis))


def with_interval(figure):
    data = (scores, truth, average)
    interval = stats.bootstrap(data, figure, paired=True, method="percentile", n_resamples=20000, rng=1).confidence_interval
    return [float(figure(*data)), interval.low, interval.high]


def compare(table):
    table = np.array(table)  # a row for each recipe, a column for each trait
    k, blocks = table.shape
    ranks = stats.rankdata(table, axis=0).mean(axis=1)
    # SciPy divides Friedman's statistic by a correction for ties, and STAC does not.
    correction = np.mean([stats.tiecorrect(column) for column in stats.rankdata(table, axis=0).T])
    chi2 = stats.friedmanchisquare(*table).statistic * correction
    f = (blocks - 1) * chi2 / (blocks * (k - 1) - chi2)
    error, pairs = np.sqrt(k * (k + 1) / (6 * blocks)), k * (k - 1) / 2
    return {
        "Friedman": [chi2, f, stats.f.sf(f, k - 1, (k - 1) * (blocks - 1)), stats.norm.isf(0.025 / pairs) * error],
        "Ranks": ranks.tolist(),
        "Pairs": np.minimum(1, pairs * 2 * stats.norm.sf(abs(ranks[:, None] - ranks) / error)).tolist(),
    }


json.dump(
    {
        "RMSE": with_interval(lambda s, t, a, axis=-1: rmse(s, t, axis)),
        "Ratio": with_interval(lambda s, t, a, axis=-1: rmse(s, t, axis) / rmse(a, t, axis)),
        "PCC": with_interval(lambda s, t, a, axis=-1: stats.pearsonr(s, t, axis=axis).statistic),
        "P": stats.permutation_test(
            (scores[:5],), lambda s: rmse(s, truth[:5]), permutation_type="pairings", alternative="less"
        ).pvalue,
        "Comparisons": [compare(table) for table in job["Tables"]],
    },
    sys.stdout,
)
