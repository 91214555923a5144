"""The stage under the hand. With two points the hard margin is their distance."""

import json
import re

import pytest
from playwright.sync_api import expect

PIXEL = 0.03  # a click lands within a pixel or two of where it is aimed


def about(distance):
    return pytest.approx(distance, abs=PIXEL)


def test_the_boundary_follows_a_point_before_it_is_let_go_and_undo_returns_it(two_points):
    tab = two_points()
    assert tab.margin == about(2)
    tab.drag((1, 0), (0, 0), release=False)
    assert tab.margin == about(1)
    tab.page.mouse.up()
    tab.press("Undo")
    assert tab.margin == about(2)
    tab.page.keyboard.press("Control+y")
    assert tab.margin == about(1)


def test_the_margin_follows_the_slider_before_it_is_let_go(two_points):
    tab = two_points("dataset=empty&kernel=linear")
    slider = tab.page.get_by_role("slider", name=re.compile("^C"))
    box = slider.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] * 3 / 7, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for share in (0.3, 0.2):
        tab.page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2, steps=4)
        tab.settle()
        C = float(slider.get_attribute("aria-valuetext"))
        assert C < 0.5
        assert tab.margin == pytest.approx(1 / C, rel=0.02)  # both α are C, so w = 2C
    assert "C=" not in tab.page.url
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile(f"C={C}"))
    tab.press("Sweep C (λ)")
    expect(slider).to_have_attribute("aria-valuetext", re.compile(r"^[1-9]"))
    tab.press("Sweep C (λ)")
    assert tab.margin == about(2)


@pytest.mark.light
def test_a_drag_goes_on_where_no_hard_margin_exists(two_points):
    tab = two_points()
    tab.click((-1, 1))
    tab.click((-1, -1))
    tab.expect_points(4)
    tab.drag((-1, 0), (-0.3, 0), release=False)
    expect(tab.page.get_by_role("button", name="Use a finite C")).to_be_visible()
    expect(tab.stage).to_have_attribute("data-margin", "")
    tab.page.mouse.move(*tab.pixel((-1.4, 0)))
    assert tab.margin == about(0.4)
    tab.page.mouse.move(*tab.pixel((-0.3, 0)))
    tab.page.mouse.up()
    tab.press("Use a finite C")
    expect(tab.readouts).to_contain_text("✓")


@pytest.mark.light
def test_from_an_empty_canvas_the_page_says_what_to_add_and_the_tools_work(visit):
    tab = visit("dataset=empty&kernel=linear&C=inf")
    expect(tab.sentence).to_contain_text("Click to add a point")
    tab.click((1, 0))
    expect(tab.sentence).to_contain_text("add a point of class −1")
    tab.click((0, 0))
    tab.click((-1, 0))
    tab.press("Flip")
    tab.click((-1, 0))
    assert tab.margin == about(1)
    tab.press("Erase")
    tab.click((0, 0))
    assert tab.margin == about(2)
    tab.press("Spray")
    tab.drag((1, 1), (1, -1), release=False)
    expect(tab.stage).to_have_attribute("data-n", re.compile(r"\d\d"))
    tab.page.mouse.up()
    tab.press("Undo")
    tab.expect_points(2)


def test_edits_outlive_a_kernel_a_reload_and_an_undone_change_of_data(two_points):
    tab = two_points()
    tab.page.get_by_role("radio", name="lift").check()
    expect(tab.page).to_have_url(re.compile(r"empty&C=inf$"))
    tab.page.reload()
    assert tab.margin == about(2)
    tab.pick("Linear")
    tab.expect_points(400)
    tab.press("Undo")
    assert tab.margin == about(2)
    expect(tab.page).to_have_url(re.compile("dataset=empty"))


@pytest.mark.light
def test_the_keyboard_selects_moves_and_deletes_a_point(two_points):
    tab = two_points()
    tab.stage.focus()
    tab.page.keyboard.press("n")
    tab.page.keyboard.press("Shift+ArrowLeft")
    (left, _), (right, _) = tab.window["box"]
    assert tab.margin == about(2 - 20 * (right - left) / tab.window["width"])
    tab.page.keyboard.press("Delete")
    tab.expect_points(1)


@pytest.mark.light
def test_a_finger_drags_a_point_and_two_zoom(two_points):
    tab = two_points(has_touch=True)
    touch = tab.touch
    touch("touchStart", tab.pixel((1, 0)))
    touch("touchMove", tab.pixel((0.5, 0)))
    touch("touchMove", tab.pixel((0, 0)))
    touch("touchEnd")
    assert tab.margin == about(1)
    height = tab.window["box"][1][1] - tab.window["box"][0][1]
    tab.press("Spray")  # a pinch must not spray
    near, far = ([tab.pixel((side * x, 1)) for side in (-1, 1)] for x in (0.4, 0.8))
    touch("touchStart", *near)
    touch("touchMove", *far)
    touch("touchEnd")
    (_, bottom), (_, top) = tab.settle().window["box"]
    assert top - bottom == pytest.approx(height / 2, rel=0.05)
    tab.expect_points(2)


def test_pan_zoom_reset_and_pin(visit):
    tab = visit("n=40")
    tab.press("Edit points")
    home = tab.settle().window
    tab.drag((0.7, 0), (0.2, 0))
    assert tab.settle().window["box"][0][0] == about(home["box"][0][0] + 0.5)
    tab.page.mouse.wheel(0, -200)
    tab.press("Reset the view")
    assert tab.settle().window == home
    tab.press("Pin")
    tab.page.get_by_role("radio", name="rbf").check()
    tab.press("Pin")
    pins = tab.page.get_by_role("button", name="Go back to")
    expect(pins).to_have_text([re.compile(r"lift, C = 1 \d+ support"), re.compile("rbf.*test")])
    pins.first.click()
    expect(tab.page.get_by_role("radio", name="lift")).to_be_checked()
    tab.press("Remove the pin: lift, C = 1")
    expect(pins).to_have_count(1)
    tab.press("Undo")
    expect(pins).to_have_count(2)
    tab.expect_points(40)


@pytest.mark.light
def test_ctrl_click_deletes_and_a_lost_release_ends_a_pan(two_points):
    tab = two_points()
    tab.page.keyboard.down("Control")
    tab.click((0, 1))
    tab.click((1, 0))
    tab.page.keyboard.up("Control")
    tab.expect_points(1)
    tab.drag((0, 1), (0.3, 1), release=False)
    held = tab.settle().window
    x, y = tab.pixel((1, 1))
    moved = {"type": "mouseMoved", "x": x, "y": y, "buttons": 0}
    tab.page.context.new_cdp_session(tab.page).send("Input.dispatchMouseEvent", moved)
    tab.page.mouse.move(x + 30, y)
    assert tab.settle().window == held


def test_without_the_route_reruns_answer_and_the_socket_is_found_again(two_points):
    blocked = [True]

    def block(page):
        page.route_web_socket(
            re.compile("svmviz-live"), lambda ws: ws.close() if blocked else ws.connect_to_server()
        )

    tab = two_points(before=block)
    expect(tab.stage).to_have_attribute("data-transport", "streamlit")
    tab.drag((1, 0), (0, 0), release=False)
    assert tab.margin == about(1)
    tab.page.mouse.up()
    blocked.clear()
    expect(tab.stage).to_have_attribute("data-transport", "socket")
    tab.drag((0, 0), (0.5, 0))
    assert tab.margin == about(1.5)


@pytest.mark.light
def test_a_slow_reply_shows_that_it_is_being_worked_on(two_points):
    delayed, holding = [], []

    def relay(ws):
        server = ws.connect_to_server()
        server.on_message(lambda m: delayed.append((ws, m)) if holding else ws.send(m))

    tab = two_points(before=lambda page: page.route_web_socket(re.compile("svmviz-live"), relay))
    holding.append(True)
    tab.drag((1, 0), (0, 0))
    expect(tab.page.get_by_text("Working…")).to_be_visible()
    holding.clear()
    frames = [message for _, message in delayed if message[:1] == b"F"]
    assert len(frames) <= 2, "of all the moves, only the first and the last are asked for"
    for ws, message in delayed:
        ws.send(message)
    assert tab.margin == about(1)
    expect(tab.page.get_by_text("Working…")).to_be_hidden()


@pytest.mark.light
def test_a_first_view_that_outlasts_the_drag_leaves_no_draft_behind(two_points):
    asked, delayed, holding = [], [], []

    def relay(ws):
        server = ws.connect_to_server()
        ws.on_message(lambda m: (asked.append(json.loads(m)), server.send(m)))
        server.on_message(lambda m: delayed.append((ws, m)) if holding else ws.send(m))

    tab = two_points(before=lambda page: page.route_web_socket(re.compile("svmviz-live"), relay))
    start, middle, end = (tab.pixel((x, 0)) for x in (1, 0.5, 0))
    # The page's clock stands still, so that the reply is late for the hand but not given up.
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 5)
    holding.append(True)
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    for pixel in (middle, end):
        tab.page.mouse.move(*pixel)
    tab.page.mouse.up()
    tab.page.clock.run_for(300)
    while not delayed:
        tab.page.wait_for_timeout(20)
    assert asked[-1]["ask"] == "firstView"
    holding.clear()
    ws, message = delayed.pop()
    ws.send(message)
    tab.page.wait_for_timeout(500)
    tab.page.clock.resume()
    tab.page.wait_for_timeout(500)
    assert tab.margin == about(1)
    assert not [request for request in asked if request["ask"] == "frame"][-1]["draft"]


@pytest.mark.light
@pytest.mark.parametrize(("shown", "computed"), [(0.1, False), (0.5, True)])
def test_a_drag_computes_the_second_view_only_if_some_of_its_picture_shows(visit, shown, computed):
    asked = []

    def listen(page):
        page.on("websocket", lambda ws: ws.on("framesent", lambda m: asked.append(json.loads(m))))

    tab = visit("dataset=moons&n=40", before=listen, viewport={"width": 390, "height": 844})
    side = tab.page.locator(".sv-side")
    # The window's end cuts the second view, wherever the layout has put it.
    side.evaluate(
        "(node, shown) => Object.assign(node.style, {position: 'fixed', height: '300px', "
        "inset: `${innerHeight - 300 * shown}px 0 auto`})",
        shown,
    )
    expect(side).to_be_in_viewport(ratio=0.9 * shown)
    tab.settle()
    asked.clear()
    tab.page.get_by_role("slider").first.hover()
    tab.page.mouse.down()
    tab.page.mouse.move(100, 0, steps=4)
    tab.page.mouse.up()
    tab.settle()
    assert {request["side"] for request in asked if request.get("draft")} == {computed}


@pytest.mark.slow
def test_a_key_or_another_button_in_a_drag_changes_no_other_point(two_points):
    tab = two_points()
    tab.click((0, 1), button="middle")
    tab.drag((1, 0), (0.5, 0), release=False)
    tab.page.keyboard.press("Delete")
    tab.page.mouse.move(*tab.pixel((0, 0)))
    tab.page.mouse.up()
    assert tab.margin == pytest.approx(1, abs=0.03)
    tab.expect_points(2)
