"""A lecturer and phones. Each phone is a browser profile of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks import harness

pytestmark = pytest.mark.slow  # they load several pages each

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def invite(tab):
    tab.press("Invite the room")
    return tab.page.get_by_test_id("join-address").filter(visible=True).get_attribute("href")


def ask(tab, what):
    tab.press("Invite the room")
    tab.press(what)


def expect_margin(tab, margin):
    script = f"Math.abs(document.querySelector('{harness.STAGE}').dataset.margin - {margin}) < 0.05"
    tab.page.wait_for_function(script)


def test_a_phone_follows_tries_it_itself_and_rejoins_and_only_the_lecturer_closes(
    two_points, visit
):
    tab = two_points()
    address = invite(tab)
    expect(tab.page.get_by_role("dialog")).to_contain_text("svmviz --room")
    loaded = []
    phone = visit(
        address.upper().replace("HTTP", "http").replace("/R/", "/r/"),
        before=lambda page: page.on("request", lambda r: loaded.append(r.url)),
        **PHONE,
    )
    expect(tab.page.get_by_role("dialog")).to_contain_text("1 joined")
    tab.page.keyboard.press("Escape")
    tab.drag((1, 0), (0, 0), release=False)
    expect_margin(phone, 1)
    tab.page.mouse.up()
    tab.settle().page.wait_for_timeout(400)
    phone.press("Try it myself")
    expect(phone.page.get_by_role("slider", name=re.compile("^C"))).to_be_visible()
    phone.settle().drag((-1, 0), (-0.5, 0))
    expect_margin(phone.reload(), 0.5)
    assert tab.margin == pytest.approx(1, abs=0.03)
    phone.press("Back to the lecture")
    expect_margin(phone, 1)
    tab.reload().press("Compare")
    tab.press("Along C")
    expect(phone.page.get_by_test_id("compare")).to_be_visible()
    tab.press("Start lesson 1")
    tab.press("Next")
    expect(phone.page.get_by_text("is the width of the empty street")).to_be_visible()
    expect(phone.stage).to_be_in_viewport(ratio=0.99)
    assert not [url for url in loaded if re.search("plotly.min|_stcore", url)]
    assert invite(tab) == address
    tab.press("Close the room")
    expect(phone.page.get_by_text("has closed the room")).to_be_visible()


def test_the_room_draws_lines_adds_points_and_solves_a_challenge(two_points, visit):
    tab = two_points()
    address = invite(tab)
    tab.page.keyboard.press("Escape")
    good, bad = (visit(address, **PHONE) for _ in range(2))
    ask(tab, "Draw your line")
    for phone, x in ((good, 0.5), (bad, 1.3)):
        expect(phone.page.get_by_text("Drag the two squares")).to_be_visible()
        for y in (1, -1):
            phone.settle().click((x, y))
    expect(tab.page.get_by_text("2 of 2 have drawn")).to_be_visible()
    expect(tab.settle().readouts).not_to_contain_text("widest")
    tab.page.keyboard.press("r")
    expect(tab.readouts).to_contain_text(re.compile(r"widest margin (0\.9|1)"))
    expect(tab.stage).to_have_attribute("data-margin", "")
    tab.reload().press("Reveal the SVM")
    expect(
        good.page.get_by_text(re.compile(r"(4[89]|5[01])% of the SVM's. That is place 1 of 2"))
    ).to_be_visible()
    expect(bad.page.get_by_text("gets 1 point wrong")).to_be_visible()

    tab.press("Compare")
    tab.press("Along C")
    expect(good.page.get_by_test_id("compare")).to_be_visible()  # which ends the activity
    tab.page.get_by_test_id("compare").locator("canvas").last.click(position={"x": 80, "y": 30})
    expect(tab.page.get_by_test_id("compare")).to_have_count(0)

    ask(tab, "Add one point")
    for phone, name in ((good, "Class +1"), (bad, "Class −1")):
        phone.press(name)
    good.settle().click((0.5, 0))
    bad.settle().click((-0.5, 0))
    expect_margin(tab, 1)
    good.drag((0.5, 0), (0, 0))
    expect_margin(tab, 0.5)
    tab.expect_points(4)
    tab.press("Freeze")
    expect(good.page.get_by_text("No more answers")).to_be_visible()
    good.click((0.9, 0))
    expect_margin(tab.reload(), 0.5)
    tab.press("Undo all")
    tab.expect_points(2)

    ask(tab.go("lesson=margin"), "Solve this challenge")
    bad.press("Show me")
    expect(good.page.get_by_test_id("challenge")).to_be_visible()
    good.settle().drag((0.35, 0.35), (0.6, 0.6))
    progress = good.margin
    good.press("Back to the lecture")
    expect(good.page.get_by_text("Following the lecture")).to_be_visible()
    good.reload().press("Back to the challenge")
    expect(good.page.get_by_test_id("challenge")).to_be_visible()
    assert good.margin == pytest.approx(progress)
    tab.press("Next")  # to a derivation, which has no picture
    tab.press("Invite the room")
    for drawing in ("Draw your line", "Add one point"):
        expect(tab.page.get_by_role("button", name=drawing)).to_be_disabled()
    tab.page.keyboard.press("Escape")
    good.settle().drag((0.6, 0.6), (1.7, 1.9))
    expect(good.page.get_by_text("Solved, and counted")).to_be_visible()
    expect(tab.page.get_by_text("1 of 2 have solved it")).to_be_visible()
    tab.press("End")
    expect(bad.page.get_by_text("Following the lecture")).to_be_visible()


def test_a_locked_room_and_its_points_go_through_a_restart(two_points, visit):
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        tab = two_points(f"http://127.0.0.1:{port}/?dataset=empty&kernel=linear&C=inf")
        address = invite(tab)
        tab.press("Add one point")
        absent, stays = (visit(address, **PHONE) for _ in range(2))
        for phone, x in ((absent, 0.5), (stays, 0.75)):
            phone.press("Class +1")
            phone.settle().click((x, 0))
        tab.expect_points(4)
        absent.close()
        tab.press("Invite the room")
        tab.press("Lock the room")
        tab.page.keyboard.press("Escape")
    with harness.listening(harness.streamlit(port), port):
        late = absent.page.context.browser.new_page()
        late.goto(address)
        expect(late.get_by_text("has locked this room")).to_be_visible()
        expect(stays.page.get_by_text("Tap to place your point")).to_be_visible()
        tab.press("Invite the room")
        tab.press("Unlock the room")
        tab.page.keyboard.press("Escape")
        late.get_by_role("button", name="Class −1").click()
        harness.settle(late)
        late.mouse.click(*harness.pixel(late, -0.5, 0))
        expect(tab.page.get_by_text("3 of 3 have placed")).to_be_visible()
        tab.expect_points(5)
        late.close()
        tab.press("Erase")
        tab.settle().click((0.75, 0))
        expect(tab.page.get_by_text("2 of 3 have placed")).to_be_visible()
        expect(stays.page.get_by_text("Your point was taken out")).to_be_visible()
        stays.settle().click((0.25, 0))
        expect(tab.page.get_by_text("3 of 3 have placed")).to_be_visible()
        expect_margin(tab, 0.75)


def test_a_phone_follows_a_lesson_in_the_lecturers_notation(visit):
    tab = visit("lesson=dual&objective=mean&symbols=theta")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    tab.press("Next")
    tab.settle().type("Value of λ", "1/4")
    expect(phone.page.locator(".sv-meaning")).to_have_text("minimise mean ξ + 0.25 · ½‖θ‖²")


def test_a_phone_that_follows_lays_the_pictures_out_for_itself(visit):
    tab = visit("n=40&kernel=rbf&compare=grid")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    panels = phone.page.get_by_test_id("compare").locator("canvas")
    expect(panels).to_have_count(9)
    assert min(phone.settle().window[side] for side in ("width", "height")) > 105
    panels.nth(4).click()
    expect(panels).to_have_count(1)
    assert min(phone.settle().window[side] for side in ("width", "height")) > 300
    panels.click()
    expect(panels).to_have_count(9)
    tab.go("lesson=support")
    ask(tab, "Add one point")
    expect(phone.page.get_by_text("Tap to place your point")).to_be_visible()
    expect(phone.settle().stage).to_be_in_viewport(ratio=0.99)
    assert min(phone.window[side] for side in ("width", "height")) > 280


def test_a_phone_follows_into_a_map_that_only_the_lecturer_computes(visit):
    tab = visit("dataset=moons&n=40&kernel=rbf")
    phone = visit(invite(tab), **PHONE)
    tab.page.keyboard.press("Escape")
    tab.press("Tune")
    expect(phone.page.get_by_test_id("chart")).to_be_visible()
    expect(phone.page.get_by_role("progressbar")).to_be_hidden()
    phone.press("Try it myself")
    phone.press("Back to the lecture")
    tab.press("Surface")
    expect(phone.lift).to_be_visible()


def test_a_student_keeps_one_point_through_a_drag_of_it_and_new_tabs_on_both_ends(
    two_points, visit
):
    tab = two_points()
    address = invite(tab)
    tab.page.keyboard.press("Escape")
    first = visit(address, **PHONE)
    ask(tab, "Add one point")
    first.press("Class +1")
    first.settle().click((0.5, 0))
    expect_margin(tab, 1.5)
    tab.settle().drag((0.5, 0), (0, 0))
    expect_margin(tab, 1)
    second = first.another(address)
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    second.click((0.75, 0))
    expect_margin(tab, 1.75)
    tab.expect_points(3)
    expect(tab.page.get_by_text("1 of 1 have placed")).to_be_visible()

    tab.page.wait_for_timeout(400)  # the room's edits are stored once they pause
    query, later = tab.page.url, tab.another("dataset=moons")
    tab.close()
    first.press("Use this tab")
    expect(first.page.get_by_role("button", name="Class +1")).to_be_visible()
    first.settle().click((0.25, 0))
    invite(later.go(query))
    later.page.keyboard.press("Escape")
    expect_margin(later, 1.25)
    later.settle().drag((0.25, 0), (0.6, 0.3))
    later.press("Undo all")
    later.expect_points(2)


def test_a_phone_says_that_the_lecturer_is_away_until_another_tab_takes_over(two_points, visit):
    tab = two_points()
    phone = visit(invite(tab), **PHONE)
    expect(phone.page.get_by_text("Following the lecture")).to_be_visible()
    tab.close()
    expect(phone.page.get_by_text("Waiting for the lecturer")).to_be_visible()
    expect(phone.page.get_by_role("button", name="Try it myself")).to_be_visible()
    invite(tab.another("dataset=empty"))
    expect(phone.page.get_by_text("Following the lecture")).to_be_visible()


def test_a_closed_room_is_still_closed_after_a_reload(two_points, visit):
    tab = two_points()
    phone = visit(invite(tab), **PHONE)
    phone.press("Try it myself")
    expect(phone.page.get_by_role("slider", name=re.compile("^C"))).to_be_visible()
    tab.press("Close the room")
    expect(phone.page.get_by_text("has closed the room")).to_be_visible()
    expect(phone.reload().page.get_by_text("has closed the room")).to_be_visible()


def test_lines_are_drawn_against_the_linear_kernel(visit):
    tab = visit("dataset=rings&kernel=lift&n=40")
    ask(tab, "Draw your line")
    expect(tab.page.get_by_role("radio", name="linear", exact=True)).to_be_checked()


@contextmanager
def hall():
    """A network namespace with one cable to this machine, and no route beyond it."""
    name = f"svmviz{os.getpid()}"
    near = harness.HALL.rpartition(".")[0] + ".1"
    try:
        for line in (
            f"netns add {name}",
            f"link add {name} type veth peer name eth0 netns {name}",
            f"addr add {near}/30 dev {name}",
            f"link set {name} up",
            f"-n {name} addr add {harness.HALL}/30 dev eth0",
            f"-n {name} link set eth0 up",
            f"-n {name} link set lo up",
        ):
            subprocess.run(["ip", *line.split()], check=True)
        yield ["ip", "netns", "exec", name]
    finally:
        for line in (f"link delete {name}", f"netns delete {name}"):
            subprocess.run(["ip", *line.split()], check=False)


@pytest.mark.skipif(
    not (sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip")),
    reason="A network namespace needs root and iproute2.",
)
@pytest.mark.alone
@pytest.mark.skipif("PYTEST_XDIST_WORKER" in os.environ, reason="It would break the other tests.")
def test_over_plain_http_from_another_host_and_through_a_restart(two_points, visit):
    with hall() as inside:
        command = [
            *inside,
            sys.executable,
            "-m",
            "svmviz",
            "--room",
            "--no-browser",
            "--port",
            8501,
        ]
        with harness.listening(command, 8501, host=harness.HALL):
            tab = two_points("http://class.localhost:8501/?dataset=empty&kernel=linear&C=inf")
            link, address = tab.link(), invite(tab)
            assert link.startswith(f"http://{harness.HALL}:8501/?scene=")
            assert re.fullmatch(rf"http://{harness.HALL}:8501/r/\w{{8}}", address)
            expect(tab.page.get_by_role("dialog")).not_to_contain_text("restart")
            tab.page.keyboard.press("Escape")
            phone, home = visit(address, **PHONE), visit(link)
            assert not home.page.evaluate("isSecureContext")
            home.drag((1, 0), (0, 0))
            assert home.reload().margin == pytest.approx(1, abs=0.03)
            home.link()
            home.press("Copy")
            expect(home.page.get_by_text("Copied.")).to_be_visible()
            home.close()
        expect(phone.page.get_by_text("Reconnecting")).to_be_visible()
        with harness.listening(command, 8501, host=harness.HALL):
            expect(phone.page.get_by_text("Following the lecture")).to_be_visible(timeout=30_000)
            tab.settle().drag((1, 0), (0.5, 0))
            expect_margin(phone, 1.5)
