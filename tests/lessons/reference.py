"""An SVM from another solver, and a way to change a lesson's state."""

from dataclasses import replace

import clarabel
import numpy as np
from scipy import sparse


def least(P, q, G, h, equalities=0):
    """The x that minimises ½ xᵀP x + q·x with G x ≤ h, the first rows being equalities."""
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    cones = [clarabel.ZeroConeT(equalities), clarabel.NonnegativeConeT(len(h) - equalities)]
    P, G = sparse.csc_matrix(np.triu(P)), sparse.csc_matrix(G)
    return np.array(clarabel.DefaultSolver(P, q, G, h, cones, settings).solve().x)


def linear_svm(X, y, C=1e5):
    """w, b and the slacks. The default C is the hard margin of any lesson's points."""
    n, p = X.shape
    rules = np.column_stack([y[:, None] * X, y, np.eye(n)])
    G = -np.vstack([rules, np.eye(p + 1 + n)[p + 1 :]])
    P = np.diag(np.r_[np.ones(p), np.zeros(n + 1)])
    x = least(P, np.r_[np.zeros(p + 1), np.full(n, C)], G, np.r_[-np.ones(n), np.zeros(n)])
    return x[:p], x[p], x[p + 1 :]


def changed(now, knobs=None, **settings):
    knobs = {**now.knobs, **(knobs or {})}
    return replace(now, knobs=knobs, settings=replace(now.settings, **settings))


def moved(now, row, to):
    X = now.data.X.copy()
    X[row] = to
    return replace(now, data=replace(now.data, X=X))


def without(now, rows):
    X, y = np.delete(now.data.X, rows, axis=0), np.delete(now.data.y, rows)
    return replace(now, data=replace(now.data, X=X, y=y))


def at_step(lesson, step, now=None):
    now = now or lesson.start()
    return lesson.turn(step, now).applied_to(now)


def at_challenge(lesson, now=None):
    return at_step(lesson, lesson.challenge_step, now)


def shown_number(frame, label):
    (value,) = (readout.value for readout in frame.readouts if readout.label == label)
    return float(value.replace("−", "-"))


def pressed(lesson, action, now):
    return lesson.change(action, now).applied_to(now)


def drawn(picture, style):
    return [mark.at for mark in picture.marks if mark.style == style]
