"""Fits the readability model with SciPy's bounded least squares, and holds out each set in turn."""

import json
import sys
from typing import Any

import numpy as np
from scipy.optimize import lsq_linear
from scipy.stats import spearmanr

PENALTY, LEAST_EFFECT = 0.1, 0.015

problem = json.load(sys.stdin)
signs = np.array([i["Sign"] for i in problem["Inputs"]])


def fit(sets: list[dict[str, Any]]) -> np.ndarray:
    def stacked(key: str) -> np.ndarray:
        parts = [np.array(s[key]).T for s in sets]
        return np.concatenate([(p - p.mean(0)) / np.sqrt(len(sets) * len(p)) for p in parts])

    x, y = stacked("Inputs") * signs, stacked("Ratings")
    deviations = np.linalg.norm(x, axis=0)
    a = np.vstack([x / deviations, np.sqrt(PENALTY) * np.eye(len(signs))])
    b = np.concatenate([y, np.zeros(len(signs))])
    return lsq_linear(a, b, bounds=(LEAST_EFFECT, np.inf), method="bvls").x * signs / deviations


sets = problem["Sets"]
skill = [
    spearmanr(scores, s["Ratings"]).statistic
    for i, s in enumerate(sets)
    for scores in (fit(sets[:i] + sets[i + 1 :]) @ np.array(s["Inputs"]), s["Posnett"], -np.array(s["Volume"]))
]
json.dump({"Weights": fit(sets).tolist(), "Skill": skill}, sys.stdout)
