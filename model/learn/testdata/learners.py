"""Fits each learner's counterpart in scikit-learn to the problems on standard input."""

import json
import sys
import warnings

import numpy as np
from scipy import linalg, stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import BayesianRidge, Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

warnings.simplefilter("ignore")
SEEDS = range(20)


def averaged_ridge(x, y, test):
    """The default recipe's learner, from Ridge and SciPy's normal density. Each row is held out by brute force."""
    n = len(y)
    contrasts = linalg.null_space(np.ones((1, n))).T  # they take the intercept out
    spread = ((x - x.mean(axis=0)) ** 2).sum() / n
    logs, predictions, errors, variances = [], [], [], []
    for share in np.arange(12) * 0.05:
        prior = share / (1 - share) / spread
        covariance = np.eye(n) + prior * x @ x.T
        c, z = contrasts @ covariance @ contrasts.T, contrasts @ y
        noise = z @ np.linalg.solve(c, z) / (n - 1)
        logs.append(stats.multivariate_normal(cov=noise * c).logpdf(z))
        ridge = Ridge(alpha=1 / prior if share else 1e30)
        predictions.append(ridge.fit(x, y).predict(test))
        errors.append([y[i] - ridge.fit(np.delete(x, i, 0), np.delete(y, i)).predict(x[[i]])[0] for i in range(n)])
        variances.append(noise / np.diag(contrasts.T @ np.linalg.inv(c) @ contrasts))
    weights = np.exp(logs - np.max(logs))
    weights /= weights.sum()
    errors = np.array(errors)
    variance = weights @ (variances + (errors - weights @ errors) ** 2)
    return weights @ predictions, stats.t(n - 1).ppf(0.9) * np.sqrt(variance.mean())


def solve(problem):
    x, y, classes, test, truth = (np.array(problem[key]) for key in ("X", "Y", "Classes", "Test", "Truth"))

    def error(make):
        return np.mean([np.sqrt(((make(seed).fit(x, y).predict(test) - truth) ** 2).mean()) for seed in SEEDS])

    averaged, margin = averaged_ridge(x, y, test)
    shallow = DecisionTreeRegressor(max_depth=2, random_state=0).fit(x, y)
    return {
        "Exact": {
            "linear": LinearRegression().fit(x, y).predict(test),
            "ridge": Ridge(alpha=0.5).fit(x, y).predict(test),
            "lasso": Lasso(alpha=0.5, tol=1e-13, max_iter=10**6).fit(x, y).predict(test),
            "svr": SVR(tol=1e-9).fit(x, y).predict(test),
            "logistic": LogisticRegression(solver="newton-cg", tol=1e-12).fit(x, classes).decision_function(test),
            "bayesian-ridge": averaged,
        },
        "Errors": {
            "tree": error(lambda seed: DecisionTreeRegressor(random_state=seed)),
            "forest": error(lambda seed: RandomForestRegressor(random_state=seed)),
            "mlp": error(lambda seed: TransformedTargetRegressor(MLPRegressor(random_state=seed), transformer=StandardScaler())),
            "bayesian-ridge": error(lambda _: BayesianRidge()),
        },
        "Margin": margin,
        "Shallow": shallow.predict(test),
        "ShallowImportances": shallow.feature_importances_,
        "FittedByDepth": [DecisionTreeRegressor(max_depth=d, random_state=0).fit(x, y).predict(x) for d in (3, 4, 99)],
    }


json.dump([solve(problem) for problem in json.load(sys.stdin)], sys.stdout, default=np.ndarray.tolist)
