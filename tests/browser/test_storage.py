"""A storage that refuses, or holds damaged records or those of another release."""

import json

import pytest
from playwright.sync_api import expect

from svmviz.document.scenefile import scene_from_file

pytestmark = pytest.mark.slow  # they load several pages each


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("IDBObjectStore.prototype.put = refuse('QuotaExceededError')", "storage is full"),
        ("IDBFactory.prototype.open = refuse('SecurityError')", "forbids storage"),
    ],
    ids=["full", "forbidden"],
)
def test_a_storage_that_refuses_says_so_and_offers_the_file(two_points, fault, words):
    script = "const refuse = (name) => () => { throw new DOMException('', name); };" + fault
    tab = two_points(before=lambda page: page.add_init_script(script))
    expect(tab.page.get_by_role("alert")).to_contain_text(words)
    assert len(scene_from_file(tab.download("Save it as a file").path().read_bytes()).data.y) == 2


def test_what_the_first_release_stored_is_carried_over(visit):
    data = {"name": "empty", "features": ["x", "y"], "classes": ["−1", "+1"], "held": []}
    data |= {"X": [[0, 0], [3, 0]], "y": [-1, 1], "scaling": None, "edited": True}
    settings = {"standardize": None, "holdout": False}
    entries = [
        {"slot": slot, "data": data, "settings": settings} for slot in ("empty", "lesson hulls")
    ]
    tab = visit("n=10")
    tab.page.evaluate("text => localStorage.setItem('svmviz-points-1', text)", json.dumps(entries))
    for address in ("dataset=empty&kernel=linear&C=inf", "lesson=hulls"):
        assert tab.another(address).margin == pytest.approx(3)
    expect(tab.my_work()).to_have_count(2)


@pytest.mark.parametrize(
    ("damage", "points"),
    [("s.doc.knobs.jitter = 0.8; s.doc.settings.C = -1", 13), ("s.doc.lesson = 'gone'", 12)],
)
def test_a_damaged_record_leaves_the_page_usable(visit, damage, points):
    tab = visit("lesson=margin")
    (left, _), (_, top) = tab.window["box"]
    tab.click((left + 0.3, top - 0.3))
    tab.expect_points(13)
    home = tab.settle().home
    tab.page.goto(f"{home}_stcore/health")
    tab.page.evaluate(
        """() => new Promise((done) => {
        indexedDB.open("svmviz-work-2").onsuccess = ({ target: { result: db } }) => {
            const store = db.transaction("summaries", "readwrite").objectStore("summaries");
            store.getAll().onsuccess = ({ target }) =>
                target.result.forEach((s) => { DAMAGE; store.put(s, s.id); });
            store.transaction.oncomplete = () => done(db.close());
        };
    })""".replace("DAMAGE", damage)
    )
    tab.go("lesson=margin").expect_points(points)


def test_an_open_tab_that_gets_a_newer_release_reloads_with_its_work(two_points):
    tab = two_points()
    sheet = tab.page.locator("link[href$='stage.css']").get_attribute("href")
    with tab.page.expect_event("load"):
        newer = sheet.replace("styles/stage.css", "hosts/streamlit.js?newer")
        tab.page.evaluate("address => void import(address)", newer)
    tab.settle().expect_points(2)
