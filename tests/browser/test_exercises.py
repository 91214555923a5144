"""A student checks an exercise: typed points, a notation, a formula and an own line."""

import math
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
CANVAS = "dataset=empty&kernel=linear&C=inf"


def type_points(tab, rows):
    """Each row has a name, its coordinates and a sign."""
    tab.press("The points as a table")
    table = tab.page.get_by_role("dialog", name="The points")
    if len(rows[0]) == 3:
        tab.press("Use one feature")
    for k, (*texts, sign) in enumerate(rows):
        tab.press("Add a point")
        row = table.locator("tbody tr").nth(k)
        for box, text in zip(row.get_by_role("textbox").all(), texts, strict=True):
            box.fill(text)
            box.press("Enter")
        row.get_by_role("combobox").select_option(str(sign))
    return table


def test_typed_fractions_give_an_exact_answer_that_survives_undo_and_a_reload(visit):
    tab = visit(CANVAS)
    table = type_points(tab, [("A", "0", "0", -1), ("<b>", "1/2", "1", 1)])
    # α = 2/d², with d² = 5/4.
    expect(table.locator("tbody tr").first).to_contain_text("8/5")
    box = table.get_by_label("x₁ of point 2")
    box.fill("a half")
    box.press("Enter")
    expect(table).to_contain_text("“▸a half”: this is no number")
    expect(box).to_have_value("0.5")
    box.fill("0")
    box.press("Enter")
    assert tab.margin == pytest.approx(1)
    tab.page.keyboard.press("Escape")
    tab.press("Undo")
    assert tab.margin == pytest.approx(math.sqrt(5) / 2)
    tab.reload().press("The points as a table")
    expect(table.get_by_label("Name of point 2")).to_have_value("<b>")


def test_points_on_a_line_can_be_typed(visit):
    tab = visit("dataset=empty&kernel=poly&degree=2&C=inf")
    table = type_points(tab, [("", "-1", 1), ("", "0", -1), ("", "1", 1)])
    # f = 2x² − 1, so α is 1, 2, 1 and ‖w‖ = 2.
    assert tab.margin == pytest.approx(1)
    expect(
        table.locator("tbody tr").nth(1).get_by_role("cell", name="2", exact=True)
    ).to_be_visible()


def test_a_root_can_be_typed_and_phi_starts_with_one_feature(visit):
    tab = visit(CANVAS)
    table = type_points(tab, [("", "0", -1), ("", "sqrt(2)", 1)])
    expect(table.get_by_label("x₁ of point 2")).to_have_value("√2")
    tab.page.keyboard.press("Escape")
    tab.kernel("phi")
    # (x, x²) takes the points to (0, 0) and (√2, 2).
    assert tab.margin == pytest.approx(math.sqrt(6))


def test_the_notation_is_chosen_once_and_links_carry_it(two_points):
    tab = two_points("dataset=empty&kernel=linear")
    tab.press("For exercises")
    tab.kernel("mean ξ + (λ/2)‖w‖²")
    tab.kernel("1/‖w‖")
    tab.settle().type("Value of λ", "2")
    # C = 1/(nλ) = ¼ gives w = ½. The test hook keeps its meaning.
    assert tab.margin == pytest.approx(4)
    expect(tab.readouts).to_contain_text("margin 2 support")
    assert {"objective=mean", "margin=half", "C=0.25"} <= set(tab.page.url.split("?")[1].split("&"))
    tab.page.keyboard.press("Escape")
    tab.click((0.5, 1))
    tab.expect_points(3)
    expect(tab.page.get_by_label("Value of λ", exact=True).filter(visible=True)).to_have_value("2")
    assert "objective=mean" in tab.go("dataset=moons").page.url


def test_a_lessons_link_brings_its_notation_to_the_slider_and_to_other_lessons(visit):
    tab = visit("lesson=soft-margin&objective=mean&margin=half")
    for _ in range(2):
        tab.press("Next")
        tab.settle()
    expect(tab.page.get_by_label("Value of λ", exact=True)).to_have_value("0.5556")  # 1/(18 · 0.1)
    expect(tab.go("lesson=margin").sentence).to_contain_text("1/‖w‖ is the margin")


def shown(tab, symbol):
    return tab.settle().page.get_by_label(f"Value of {symbol}", exact=True).filter(visible=True)


def test_lambda_stays_through_a_slide_other_data_an_upload_and_undo(visit):
    tab = visit("dataset=moons&n=20&kernel=linear&objective=mean&C=0.5")
    tab.page.get_by_role("slider", name="λ").press("ArrowRight")
    expect(shown(tab, "λ")).to_have_value("0.105")  # a fiftieth of a decade past 0.1
    assert float(parse_qs(tab.page.url)["C"][0]) == pytest.approx(1 / (20 * 0.105))
    tab.type("Value of λ", "1/10")
    tab.pick("Iris")
    tab.expect_points(100)
    expect(shown(tab, "λ")).to_have_value("0.1")
    tab.bring("four.csv", b"a,b,class\n0,0,x\n1,0,x\n3,1,y\n4,2,y\n")
    tab.expect_points(4)
    expect(shown(tab, "λ")).to_have_value("0.1")
    expect(shown(tab.reload(), "λ")).to_have_value("0.1")
    tab.type("Value of λ", "inf")
    expect(tab.page.locator(".sv-root")).to_contain_text("For a hard margin, type 0.")
    tab.type("Value of λ", "0")
    assert "C=inf" in tab.settle().page.url
    expect(shown(tab, "λ")).to_have_value("0")


def test_a_lessons_menu_chooses_the_notation_and_back_keeps_it(visit):
    tab = visit("n=20")
    tab.press("Start lesson 1")
    tab.settle().press("For exercises")
    tab.kernel("θ, θ₀")
    tab.kernel("mean ξ + (λ/2)‖w‖²")
    tab.settle().page.go_back()
    expect(shown(tab, "λ")).to_have_value("0.05")
    tab.go("lesson=soft-margin")
    for _ in range(2):
        tab.press("Next")
        tab.settle()
    tab.type("Value of λ", "2")
    tab.settle().click((2.5, 2.5))
    tab.expect_points(19)
    expect(shown(tab, "λ")).to_have_value("2")
    expect(tab.page.locator(".sv-meaning")).to_contain_text("½‖θ‖²")


def test_a_handouts_sliders_move_the_fit_under_lambda_and_sigma(two_points, visit, tmp_path):
    tab = two_points("dataset=empty&kernel=rbf&objective=mean&width=sigma&snap=1")
    tab.share()
    tab.download("Handout").save_as(tmp_path / "handout.html")
    paper = visit((tmp_path / "handout.html").as_uri(), offline=True)
    for symbol, key in (("λ", "End"), ("σ", "End")):
        paper.settle().page.get_by_role("slider", name=symbol).press(key)
    lam, sigma = (float(shown(paper, symbol).input_value()) for symbol in "λσ")
    # Both α are C = 1/(2λ), and the points are 2 apart.
    norm = math.sqrt(2 - 2 * math.exp(-2 / sigma**2)) / (2 * lam)
    assert (lam, sigma) == (500, 7.07)
    assert paper.margin == pytest.approx(2 / norm)


def test_a_kernel_without_gamma_leaves_its_comparison_and_other_data_their_variant(visit):
    tab = visit("dataset=moons&n=20&kernel=linear&compare=grid&bias=0")
    expect(tab.page.get_by_role("radio", name="rbf", exact=True)).to_be_checked()
    tab.kernel("linear")
    assert parse_qs(urlsplit(tab.settle().page.url).query)["compare"] == ["C"]
    tab.press("Compare")
    tab.press("One model")
    expect(tab.readouts).to_contain_text("fixed b = 0")
    tab.pick("Iris")
    tab.expect_points(100)
    expect(tab.readouts).not_to_contain_text("fixed")


def test_a_typed_width_passes_the_sliders_end(visit):
    tab = visit("dataset=moons&n=20&kernel=rbf&width=sigma")
    tab.type("Value of σ", "0.01")
    assert "gamma=5000" in tab.settle().page.url
    assert "gamma=5000" in tab.reload().page.url


def test_a_formula_points_at_its_mistake_and_then_fits(two_points):
    tab = two_points()
    tab.kernel("phi")
    tab.type("φ(x) =", "(3*x1, tan(x2))")
    expect(tab.sentence).to_contain_text("▸tan(x2)")
    tab.type("φ(x) =", "(3*x1, x2)")
    assert tab.margin == pytest.approx(6, rel=0.02)


def test_a_drag_snaps_and_moves_an_own_line(two_points):
    tab = two_points(f"{CANVAS}&snap=0.5")
    tab.drag((1, 0), (1.42, 0.1))
    assert tab.margin == pytest.approx(2.5, abs=1e-9)
    tab.press("For exercises")
    tab.type("Your line", "1, 0, 0")
    expect(tab.readouts).to_contain_text("2 / 2.5")
    tab.page.keyboard.press("Escape")
    tab.drag((0, 0), (-0.5, 0))
    expect(tab.readouts).to_contain_text("1 / 2.5")


@pytest.mark.slow
def test_a_long_reading_goes_under_its_box_and_leaves_it_wide(visit):
    tab = visit("dataset=overlapping&n=20&kernel=linear")
    tab.press("For exercises")
    tab.type("Your line", "A: x2 = 4x1; B: x1 + x2 = 0.5; ‖x‖ = 1")
    expect(tab.page.locator(".sv-exercise .sv-reading .katex")).to_be_visible()
    box = tab.settle().page.get_by_label("Your line", exact=True).filter(visible=True)
    assert box.evaluate("node => node.scrollWidth <= node.clientWidth")
