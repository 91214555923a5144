import re

import pytest
from playwright.sync_api import expect

from svmviz.lessons import LESSONS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def to_challenge(tab):
    tab.page.get_by_role("button", name=re.compile("Step .*, challenge")).click()
    challenge = tab.page.get_by_test_id("challenge")
    expect(challenge).to_be_visible()
    tab.settle()
    return challenge


def walk(tab):
    """Press Page Down through every step of every lesson, and say where it is at each."""
    page = tab.page
    present = page.get_by_role("navigation", name="Steps").locator("[aria-pressed=true]")
    for name, lesson in LESSONS.items():
        expect(page).to_have_url(re.compile(rf"\?lesson={name}(&|$)"))
        for k, step in enumerate(lesson.steps, 1):
            expect(present).to_have_accessible_name(re.compile(rf"Step {k}\b"))
            tab.settle()
            assert not page.get_by_role("alert").count()
            yield f"{name} {k}", step
            page.keyboard.press("PageDown")


def test_the_search_for_overflow_and_overlap_finds_both(visit):
    tab = visit("lesson=soft-margin")
    assert tab.layout_faults() == []
    tab.page.add_style_tag(content=".sv-saying { margin-top: -3em } .sv-exits { translate: 0 4em }")
    faults = " ".join(tab.layout_faults())
    assert "overlaps" in faults
    assert "Menu is cut off" in faults


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "height", "mode", "least"),
    [(1280, 720, "", 560), (1280, 720, "&present=true", 540), (1024, 768, "&present=true", 360)],
)
def test_nothing_overflows_or_overlaps_in_any_step(visit, width, height, mode, least):
    size = {"width": width, "height": height}
    tab = visit(f"lesson=best-line{mode}", viewport=size, reduced_motion="reduce")
    faults = []
    for where, step in walk(tab):
        faults += [f"{where}: {fault}" for fault in tab.layout_faults()]
        if step.kind != "derivation" and (tall := tab.stage.bounding_box()["height"]) < least:
            faults.append(f"{where}: the picture is {tall} px high")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_on_a_phone_each_step_has_its_subject_on_the_first_screen(visit):
    tab = visit("lesson=best-line", reduced_motion="reduce", **PHONE)
    faults = []
    for where, step in walk(tab):
        faults += [f"{where}: {fault}" for fault in tab.layout_faults(scrolls=True)]
        if step.kind != "derivation":
            view = ".sv-side" if step.views == "side" else ".sv-main"
            box = tab.page.locator(f"{view} .sv-stack:visible").bounding_box()
            if box["y"] + box["height"] > 844 or box["height"] < 290:
                faults.append(f"{where}: {view} is at {box}")
        if step.kind == "challenge":
            box = tab.readouts.locator("b").first.bounding_box()
            if box["y"] + box["height"] > 844:
                faults.append(f"{where}: the read-outs are at {box}")
    assert not faults, "\n".join(faults)


@pytest.mark.light
def test_a_long_read_out_wraps_in_a_presenters_column(visit):
    tab = visit("lesson=beyond-vectors&present=true")
    tab.press("Step 3")
    tab.type("Text", "Fry the onions and the garlic in a little butter")
    expect(tab.readouts).to_contain_text("onions")
    assert tab.settle().layout_faults() == []


def test_a_step_shows_the_chart_and_the_tools_only_if_it_needs_them(visit):
    tab = visit("lesson=support")
    erase = tab.page.get_by_role("button", name="Erase")
    expect(erase).to_be_hidden()
    tab.press("Step 4")
    expect(erase).to_be_visible()
    chart = tab.go("lesson=hulls").page.get_by_test_id("chart")
    expect(chart).to_be_hidden()
    tab.press("Next")
    expect(chart).to_be_visible()
    expect(erase).to_be_hidden()


@pytest.mark.slow
def test_a_chart_that_a_mistake_takes_away_leaves_a_note_and_its_button_in_place(visit):
    tab = visit("lesson=pegasos")
    tab.press("Step 4")
    expect(tab.page.get_by_test_id("chart")).to_be_visible()
    side, note = tab.page.locator(".sv-side"), "node => getComputedStyle(node, '::before').content"
    assert tab.settle() and side.evaluate(note) == "none"
    tab.type("Take", "z")
    expect(tab.page.get_by_test_id("chart")).to_be_hidden()
    assert "Nothing to show" in side.evaluate(note)
    assert side.get_by_role("button", name="View").bounding_box()["y"] > 600


def test_the_clicker_stops_at_the_last_step_and_walks_back_across_lessons(visit):
    *_, last = LESSONS
    tab = visit(f"lesson={last}&present=true", reduced_motion="reduce")
    page = tab.page
    present = page.get_by_role("navigation", name="Steps").locator("[aria-pressed=true]")
    for _ in LESSONS[last].steps:
        page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_hidden()
    *_, earlier, before, _ = LESSONS
    page.keyboard.press("Shift+PageUp")
    expect(page).to_have_url(re.compile(f"lesson={before}"))
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile(f"lesson={earlier}"))
    expect(present).to_have_accessible_name(f"Step {len(LESSONS[earlier].steps)}, derivation")


@pytest.mark.slow
def test_every_worked_answer_outlives_a_reload_but_does_not_count_as_solved(visit):
    tab = visit("lesson=best-line")
    for name in LESSONS:
        expect(tab.page).to_have_url(re.compile(f"lesson={name}"))
        challenge = to_challenge(tab)
        expect(challenge).to_have_attribute("data-solved", "false")
        tab.press("Show me")
        expect(challenge).to_have_attribute("data-solved", "true")
        expect(challenge).to_be_in_viewport(ratio=0.99)
        tab.page.keyboard.press("Shift+PageDown")
    tab.reload()
    for name, lesson in LESSONS.items():
        tab.press("Menu")
        entry = tab.page.get_by_role("button", name=lesson.title)
        expect(entry).not_to_contain_text("solved")
        entry.click()
        expect(tab.page).to_have_url(re.compile(f"lesson={name}"))
        expect(tab.settle().page.get_by_test_id("challenge")).to_have_attribute(
            "data-solved", "true"
        )


def test_a_challenge_says_why_it_refuses_is_met_by_hand_and_is_listed_as_solved(visit):
    tab = visit("lesson=margin")
    challenge = to_challenge(tab)
    tab.click((1.9, 2.2))
    tab.drag((0.35, 0.35), (1.7, 1.9))
    expect(challenge).to_contain_text(re.compile("added"))
    tab.press("Pin")
    tab.press("Erase")
    expect(tab.page.locator(".sv-pins")).to_contain_text("pinned")
    tab.press("Start over")
    expect(tab.page.locator(".sv-pins")).to_be_empty()
    tab.settle().drag((0.35, 0.35), (1.7, 1.9))  # so the eraser has gone too
    expect(challenge).to_contain_text("✓ Solved")
    margin = tab.margin
    tab.press("Open in Explore")
    expect(tab.page.get_by_role("radio", name="linear", exact=True)).to_be_checked()
    assert tab.margin == pytest.approx(margin)
    again = tab.another("lesson=dual")
    again.press("Menu")
    expect(again.page.get_by_role("button", name="solved")).to_have_text(
        re.compile("^2. The margin")
    )


def test_typed_text_is_back_in_another_tab(visit):
    tab = visit("lesson=beyond-vectors")
    to_challenge(tab)
    tab.page.get_by_label("Text", exact=True).fill("<b>Sleet</b> tonight")
    again = tab.another("lesson=beyond-vectors")
    expect(again.page.get_by_label("Text", exact=True)).to_have_value("<b>Sleet</b> tonight")


@pytest.mark.slow
def test_presenting_starts_fresh_and_keeps_the_rehearsal(visit):
    def expect_step(number):
        dot = tab.page.get_by_role("navigation", name="Steps").locator("[aria-pressed=true]")
        expect(dot).to_have_accessible_name(re.compile(rf"Step {number}\b"))

    tab = visit("lesson=margin")
    challenge = to_challenge(tab)
    tab.drag((0.35, 0.35), (1.7, 1.9))
    expect(challenge).to_contain_text("Solved")
    tab.press("Presenter mode")
    expect_step(1)
    tab.settle().page.keyboard.press("PageDown")
    expect_step(2)
    for _ in range(2):  # neither a look at the sidebar nor a reload ends the presentation
        tab.page.mouse.move(600, 300)
        tab.press("Presenter mode")
    tab.settle().reload()
    expect_step(2)
    tab.go("lesson=margin&present=true")
    expect_step(1)
    tab.page.locator(".sv-head summary").click()
    expect(tab.page.get_by_role("button", name="Back to Explore")).to_be_visible()
    expect(tab.page.get_by_text("✓ solved", exact=True)).to_have_count(0)
    tab.my_work().get_by_role("button", name="Open").click()
    expect(challenge).to_contain_text("Solved")


@pytest.mark.slow
def test_a_half_typed_number_stays_behind_on_its_step(visit):
    tab = visit("lesson=best-line")
    tab.press("Step 4")
    tab.page.get_by_label("Value of Jitter").click()
    tab.page.keyboard.type("0.8")
    tab.page.keyboard.press("Shift+PageDown")
    expect(tab.page).to_have_url(re.compile("lesson=margin"))
    expect(tab.settle().page.get_by_role("alert")).to_have_count(0)
    tab.page.keyboard.press("Shift+PageUp")
    tab.press("Step 4")
    expect(tab.page.get_by_label("Value of Jitter")).to_have_value("0.45")


@pytest.mark.slow
def test_only_the_students_own_points_are_said_to_be_one_undo_away_and_not_for_long(visit):
    tab = visit("lesson=lift")
    notice = tab.page.get_by_text("Undo brings yours back")
    for _ in range(8):
        tab.page.keyboard.press("PageDown")
        assert tab.settle() and notice.count() == 0
    tab.press("Step 7")
    (left, _), (_, top) = tab.settle().window["box"]
    tab.click((left + 0.2, top - 0.2))
    tab.press("Step 1")
    expect(notice).to_be_visible()
    tab.page.keyboard.press("Shift+PageDown")
    assert tab.settle() and notice.count() == 0
