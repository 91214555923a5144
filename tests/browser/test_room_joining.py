"""A phone joins a room."""

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import PHONE, invite


def test_a_phone_that_follows_has_both_views_on_its_first_screen(visit):
    phone = visit(invite(visit("dataset=rings&kernel=lift&n=40")), **PHONE)
    for view in (phone.stage, phone.lift):
        expect(view).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["room/seat.js", "styles/stage.css"])
def test_a_phone_joins_although_a_file_is_lost_on_its_way(visit, lost):
    address, page = invite(visit("n=40")), visit("n=4", **PHONE).page
    page.route(f"**/{lost}", lambda route: route.abort("internetdisconnected"), times=1)
    page.goto(address, wait_until="commit")
    expect(page.locator(".sv-root")).to_have_css("display", "flex")
    expect(page.get_by_text("Following the lecture")).to_be_visible()
    expect(page.locator(harness.STAGE)).to_have_attribute("data-n", "40")
