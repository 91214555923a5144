"""The controls of the data that a phone has on the stage, also when their replies come late."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_lessons import PHONE

pytestmark = pytest.mark.slow


class SlowNetwork:
    """It holds back the requests of one kind, until it is told to let them go."""

    def __init__(self, visit):
        self.holding, self.held = None, []
        address = re.compile("svmviz-live")
        self.tab = visit(
            "dataset=overlapping",
            before=lambda page: page.route_web_socket(address, self.relay),
            **PHONE,
        )
        self.tab.press("More data")
        self.seed = self.box("Seed")
        expect(self.tab.page.get_by_role("button", name="Moons")).to_be_visible()

    def box(self, label):
        return self.tab.page.get_by_label(label, exact=True).filter(visible=True)

    def relay(self, socket):
        self.server = socket.connect_to_server()
        socket.on_message(self.pass_on)

    def pass_on(self, message):
        late = json.loads(message).get("ask") == self.holding
        (self.held.append if late else self.server.send)(message)

    def wait_for_request(self):
        while not self.held:
            self.tab.page.wait_for_timeout(20)

    def let_go(self):
        self.wait_for_request()
        self.holding = None
        self.server.send(self.held.pop())


@pytest.fixture
def slow(visit):
    return SlowNetwork(visit)


def test_a_phone_has_the_controls_of_the_data_on_the_stage(visit):
    tab = visit(**PHONE)
    page = tab.page
    tab.press("Overlapping")
    expect(page).to_have_url(re.compile("dataset=overlapping"))
    tab.press("More data")
    page.get_by_role("slider", name="Points").fill("2")
    tab.expect_points(20)
    tab.type("Seed", "7")
    expect(page).to_have_url(re.compile("seed=7"))
    page.get_by_role("checkbox", name="Logistic").check()
    expect(page).to_have_url(re.compile("rivals=logistic"))
    tab.press("Iris")
    page.get_by_role("combobox", name="Across").select_option(index=0)
    expect(page).to_have_url(re.compile(r"dataset=iris.*\bx=1"))
    tab.press("Regress")
    expect(tab.readouts).to_contain_text("R²")
    tab.press("Undo")
    expect(page.get_by_role("button", name="Iris", exact=True, pressed=True)).to_be_visible()


def test_a_late_reply_leaves_a_half_typed_seed_in_its_box(slow):
    page, slow.holding = slow.tab.page, "dataControls"
    page.get_by_role("slider", name="Points").fill("2")
    slow.tab.expect_points(20)
    slow.wait_for_request()
    slow.seed.fill("7")
    slow.let_go()
    page.wait_for_timeout(500)
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("seed=71"))
    expect(slow.seed).to_have_value("71")


def test_undo_before_the_reply_takes_the_slider_back_too(slow):
    slow.holding = "dataControls"
    slow.tab.page.get_by_role("slider", name="Points").fill("2")
    slow.tab.expect_points(20)
    slow.tab.press("Undo")
    slow.tab.expect_points(400)
    slow.let_go()
    expect(slow.box("Value of Points")).to_have_value("400")


def test_a_second_tick_before_the_reply_keeps_the_first(slow):
    page, slow.holding = slow.tab.page, "dataControls"
    for rival in ("Logistic", "Perceptron"):
        page.get_by_role("checkbox", name=rival).check()
    expect(page).to_have_url(re.compile("rivals=logistic,perceptron"))


def test_a_typed_number_goes_to_its_own_data_set_and_not_to_the_next(slow):
    slow.holding = "number"
    slow.box("Value of Overlap").fill("0.9")
    slow.tab.press("Moons")
    slow.let_go()
    expect(slow.tab.page).to_have_url(re.compile("dataset=moons"))
    assert "noise" not in slow.tab.settle().page.url
    slow.tab.press("Undo")
    expect(slow.tab.page).to_have_url(re.compile("dataset=overlapping.*noise=0.9"))
