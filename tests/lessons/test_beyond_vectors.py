import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from svmviz.core.kernels.similarity import fingerprint
from svmviz.data.catalog.documents import COOKING, WEATHER
from svmviz.data.catalog.molecules import AROMATIC, NOT_AROMATIC
from svmviz.lessons.beyond_vectors import LESSON
from tests.lessons.formulas import numbers_in
from tests.lessons.reference import at_challenge, at_step, changed, drawn

LABELS = np.repeat([-1, 1], 20)


def scene_of(**knobs):
    return LESSON.compose(changed(at_challenge(LESSON), {"kind": "images"} | knobs))


def check(frame, K, y, row):
    """The formula and the new point's height in the 3D view, against libsvm."""
    svc = SVC(C=10, kernel="precomputed", tol=1e-10).fit(K, y)
    weights, rows = svc.dual_coef_[0], svc.support_
    votes, f = weights * row[rows], svc.decision_function([row])[0]
    expected = [votes[votes > 0].sum(), votes[votes < 0].sum(), svc.intercept_[0], f]
    assert numbers_in(frame.formulas[0]) == pytest.approx(expected, rel=5e-3)
    norm = np.sqrt(weights @ K[np.ix_(rows, rows)] @ weights)
    assert drawn(frame.side(), "handle")[0][0, 2] == pytest.approx(f / norm, abs=1e-4)
    return rows


def test_an_unseen_digit_and_the_pictures_of_the_support_vectors():
    X, digits = load_digits(return_X_y=True)
    rows = np.random.RandomState(0).permutation(np.flatnonzero((digits == 3) | (digits == 8)))
    X, frame = X[rows] / 16, scene_of(digit=24)
    K = np.exp(-0.1 * np.square(X[:124, None] - X[:100]).sum(axis=2))
    support = check(frame, K[:100], digits[rows[:100]], K[123])
    pictures = [m.values[::-1] for m in frame.main.marks if m.style.startswith("image-")]
    assert {tuple(picture.ravel()) for picture in pictures} == set(map(tuple, X[support]))


def test_a_typed_document():
    text = "windy with soup"
    counter = CountVectorizer(analyzer="char_wb", ngram_range=(3, 3))
    phi = normalize(counter.fit_transform([*COOKING, *WEATHER, text])).toarray()
    K = phi @ phi[:-1].T
    check(scene_of(kind="documents", text=text), K[:-1], LABELS, K[-1])


def test_a_typed_molecule():
    prints = list(map(fingerprint, [*NOT_AROMATIC.values(), *AROMATIC.values(), "CCc1ccccc1"]))
    K = np.array([[len(a & b) / len(a | b) for b in prints[:-1]] for a in prints])
    check(scene_of(kind="molecules", smiles="C1=CC=CC=C1CC"), K[:-1], LABELS, K[-1])


@pytest.mark.parametrize(
    ("smiles", "verdict"),
    [
        ("CC(=O)Oc1ccccc1C(=O)O", "aromatic"),
        ("c1ccc2ncccc2c1", "aromatic"),
        ("CCCCO", "not aromatic"),
        ("O=C1CCCCC1", "not aromatic"),
    ],
    ids=["aspirin", "quinoline", "butanol", "cyclohexanone"],
)
def test_unseen_molecules(smiles, verdict):
    assert scene_of(kind="molecules", smiles=smiles).readouts[0].value == verdict


def test_a_mistyped_molecule_is_explained_and_not_classified():
    frame = scene_of(kind="molecules", smiles="CC(=O")
    assert "branch has not been closed" in frame.sentence
    assert not frame.formulas


@pytest.mark.parametrize("text", ["", "zzzz qqq", "Heavy RAIN, snow and storms!", "buttery soups"])
def test_nonsense_known_words_and_the_other_topic_do_not_pass(text):
    assert not scene_of(kind="documents", text=text, checked=text).assessment.solved


def test_cyclooctatetraene_has_the_paths_of_naphthalene():
    # Both are rings of unsaturated carbons, with one path of each length from 0 to 6 bonds.
    paths = fingerprint("C1=CC=CC=CC=C1")
    assert paths == fingerprint(AROMATIC["naphthalene"])
    assert sorted(map(len, paths)) == [2 * bonds + 1 for bonds in range(7)]


def test_a_known_word_is_named_in_the_objection():
    text = "Heavy RAIN, snow and storms!"
    assert not scene_of(kind="documents", text=text).assessment.message
    assert "rain" in scene_of(kind="documents", text=text, checked=text).assessment.message


def test_typed_text_goes_with_the_student():
    context = changed(at_step(LESSON, 2), {"text": "a pinch of salt"})
    assert at_challenge(LESSON, at_step(LESSON, 3, context)).knobs["text"] == "a pinch of salt"
