"""A room through a restart, a lecturer who is away, its closing, and another network."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import PHONE, expect_margin, invite

pytestmark = pytest.mark.slow  # they load several pages each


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
