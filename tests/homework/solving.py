"""Examples that vary, and LIBSVM's answers to their variants."""

from types import SimpleNamespace

import numpy as np
from sklearn.svm import SVC

from tests.decks.writing import deck_of

HARD = "name,x1,x2,class\nA,1,1,-\nB,0,3,-\nC,3,2,+\nD,5,1,+\nE,4,4,+\nF,-1,0,-\n"
THREE = "name,x1,x2,class\nA,0,0,-\nB,4,0,-\nC,2,-2,-\nD,1,2,+\nE,4,3,+\nF,-1,4,+\n"
SOFT = "name,x1,x2,class\nA,0,0,-\nB,0,3,-\nC,2,1,+\nD,4,2,+\nE,0,1,+\nF,-3,1,-\nG,5,0,+\n"
RING = "name,x1,x2,class\nA,0,0,-\nB,1,0,-\nC,2,2,+\nD,-3,0,+\nE,0,-4,+\n"
LINE = "name,x,class\nA,-3,+\nB,-1,-\nC,1,-\nD,2,+\nE,5,+\n"


def text_of(ask, points=THREE, scene="C = inf", front="", words="", title="A question"):
    blocks = f"```scene\nvary = true\nask = {ask!r}\n{scene}\n```\n```points\n{points}\n```\n"
    return f"---\n{front}\n---\n## {title}\n{words}\n\n{blocks}"


def varying(*parts, **more):
    deck = deck_of(text_of(*parts, **more))
    assert deck.mistakes == []
    return deck.slides[0]


def solved(X, y, C=np.inf, phi=None, kernel=None, weights=None):
    phi = phi or (lambda X: X)
    kernel = kernel or (lambda A, B: phi(A) @ phi(B).T)
    X, y, K = np.array(X, float), np.array(y), kernel(np.array(X, float), np.array(X, float))
    fit = SVC(kernel="precomputed", C=min(C, 1e6), tol=1e-10).fit(K, y, weights)
    alpha = np.zeros(len(y))
    alpha[fit.support_] = np.abs(fit.dual_coef_[0])
    heights, norm = y * fit.decision_function(K), np.sqrt((alpha * y) @ K @ (alpha * y))
    slack = np.maximum(1 - heights, 0)
    return SimpleNamespace(
        alpha=alpha,
        w=(alpha * y) @ phi(X),
        b=fit.intercept_,
        margin=np.array([2 / norm]),
        slack=slack,
        objective=np.array([norm**2 / 2 + (C * slack.sum() if np.inf > C else 0)]),
        distance=np.abs(heights) / norm,
        support=alpha > 1e-5,
        roles=np.digitize(heights, [-1e-4, 1 - 1e-4, 1 + 1e-4]),
        f=lambda Q: fit.decision_function(kernel(np.array(Q, float), X)),
    )
