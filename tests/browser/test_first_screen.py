"""What a newcomer sees, and the ways from there to everything else."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_lessons import PHONE

pytestmark = pytest.mark.slow
# Whatever is on the screen and can be clicked or focused. A label counts in place of its input,
# and the area that scrolls the page does not count.
CONTROLS = """() => {
  const all = "a[href], button, summary, input, select, textarea, [role=slider], [role=button], "
    + "[tabindex]:not([tabindex='-1'], :has(.sv-root))";
  const found = [...document.querySelectorAll(all)].map((node) => node.closest("label") ?? node);
  return [...new Set(found)].filter((node) => {
    const { top, left, bottom, right } = node.getBoundingClientRect();
    return node.checkVisibility({ visibilityProperty: true })
      && top < innerHeight && left < innerWidth && bottom > 0 && right > 0;
  }).map((node) => node.ariaLabel || node.textContent);
}"""
SLIDER = re.compile("^C")


def search(tab, words):
    tab.page.keyboard.press("Control+k")
    tab.page.keyboard.type(words)  # at once, as one who knows the shortcut does
    tab.page.keyboard.press("Enter")
    return tab.settle()


@pytest.mark.parametrize(("options", "most"), [({}, 25), (PHONE, 14)], ids=["laptop", "phone"])
def test_it_says_what_it_is_and_what_to_do_with_few_controls(visit, options, most):
    tab = visit(**options)
    page = tab.page
    for part in (
        page.get_by_role("heading", name="Support vector machines"),
        page.get_by_text("with the widest margin"),
        page.get_by_text("Drag a point"),
        page.get_by_role("button", name="Start lesson 1"),
        page.get_by_role("radio", name="lift"),
        page.get_by_role("slider", name=SLIDER),
        *(page.get_by_text(name, exact=True).filter(visible=True) for name in ("Linear", "Rings")),
        tab.stage,
        tab.sentence,
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    controls = page.evaluate(CONTROLS)
    assert 10 < len(controls) <= most, controls
    assert tab.layout_faults(scrolls=bool(options)) == []
    tab.press("Start lesson 1")
    expect(page).to_have_url(re.compile("lesson=best-line"))


def test_the_invitation_points_at_a_point_and_goes_once_that_is_dragged(visit):
    tab = visit()
    ring, before = tab.page.locator(".sv-hint i"), tab.margin
    box = ring.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x, y + 50, steps=4)
    tab.page.mouse.up()
    assert tab.margin != pytest.approx(before)
    expect(ring).to_be_hidden()
    tab.go("dataset=moons")
    expect(ring).to_be_hidden()


def test_doors_stay_as_they_were_left(visit):
    tab = visit("n=20")
    names = {"Edit points": "Spray", "View": "Tune", "More": "Sweep C (λ)"}
    behind = [tab.page.get_by_role("button", name=name, exact=True) for name in names.values()]
    behind.append(tab.page.get_by_role("radiogroup", name="Task"))
    for control in behind:
        expect(control).to_be_hidden()
    for door in names:
        tab.press(door)
    tab.more_data().reload()
    for control in behind:
        expect(control).to_be_visible()
    assert tab.layout_faults() == []
    tab.press("View")
    other = tab.another("n=20").page
    expect(other.get_by_role("button", name="Spray")).to_be_visible()
    expect(other.get_by_role("button", name="Tune")).to_be_hidden()


def test_the_search_finds_data_sets_lessons_views_and_actions(visit):
    tab = visit("n=20")
    for words, address in (
        ("moons", "dataset=moons"),
        ("sigmoid", "kernel=sigmoid"),
        ("gaussian", "kernel=rbf"),
        ("polynomial", "kernel=poly"),
        ("feature space", "view=features"),
        ("hold out", "holdout=true"),
        ("soft margin", "lesson=soft-margin"),
        ("pegasos", "lesson=pegasos"),
        ("islands", "task=outliers.*dataset=islands|dataset=islands.*task=outliers"),
        ("presenter", "present=true"),
    ):
        expect(search(tab, words).page).to_have_url(re.compile(address))
    search(tab, "zebra")
    expect(tab.page.get_by_text("Nothing has that name.")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(search(tab, "upload csv").page.locator("dialog input[type=file]").first).to_be_attached()


def test_the_search_puts_the_focus_on_a_slider(visit):
    tab = visit("n=20&kernel=rbf")
    for words, label in (("gamma", "γ"), ("noise", "Noise")):
        expect(search(tab, words).page.locator(":focus")).to_have_attribute("aria-label", label)


def test_the_slider_shows_the_objective_and_no_box_clips_its_number(visit):
    tab = visit("n=20&kernel=rbf&gamma=0.0625&C=0.856")
    objective = tab.page.locator(".sv-meaning")
    expect(objective).to_have_text("minimise ½‖w‖² + 0.856 · Σξ")
    tab.type("Value of C (λ)", "0.001234")
    expect(objective).to_have_text("minimise ½‖w‖² + 0.001234 · Σξ")
    assert tab.settle().layout_faults() == []
    tab.type("Value of C (λ)", "inf")
    expect(objective).to_have_text("minimise ½‖w‖², with no slack")


def test_a_small_phone_has_a_row_of_data_sets_and_opens_a_panel_with_a_tap(visit):
    small = PHONE | {"viewport": {"width": 360, "height": 640}}
    tab = visit("dataset=breast_cancer&compare=C", **small)
    samples = tab.page.get_by_role("group", name="Data sets").get_by_role("button")
    expect(samples).to_have_count(4)
    assert len({sample.bounding_box()["y"] for sample in samples.all()}) == 1
    tab.page.locator(".sv-tile canvas").first.tap()
    expect(tab.page.get_by_test_id("compare")).to_have_count(0)
    expect(tab.settle().page.get_by_role("tooltip")).to_be_hidden()
    assert tab.layout_faults(scrolls=True) == []
