"""Pictures a second while the hand moves, in Chromium: the 3D view, its story, and Compare."""

import math
import time

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.drag import free_mouse, new_page
from svmviz.document.settings import Settings
from svmviz.document.source import dataset_for
from svmviz.drawing.context import FrameContext

SECONDS, RATE = 4, 60
RINGS, MOONS = ("rings", "lift"), ("moons", "rbf")
OTHER_TASKS = (("three_rings", "rbf"), ("sine", "rbf"), ("islands", "rbf"))
SCREEN_RATE = """async () => {
  const start = await new Promise(requestAnimationFrame);
  for (let k = 0; k < 59; k++) await new Promise(requestAnimationFrame);
  return 60_000 / ((await new Promise(requestAnimationFrame)) - start);
}"""
# For each view, the screen frames in a second that show a picture which the one before did not.
COUNT = """([selectors, seconds]) => {
  const views = selectors.map((selector) => document.querySelector(selector));
  const [shown, last] = [views.map(() => 0), views.map((view) => view.dataset.frame)];
  window.rates = (async () => {
    const end = performance.now() + 1000 * seconds;
    while ((await new Promise(requestAnimationFrame)) < end) {
      views.forEach(({ dataset }, k) => {
        shown[k] += dataset.frame !== last[k];
        last[k] = dataset.frame;
      });
    }
    return shown.map((count) => count / seconds);
  })();
}"""


def start_counting(page: Page) -> None:
    page.evaluate(COUNT, [[harness.STAGE, harness.LIFT], SECONDS])


def support_vector(dataset: str, kernel: str) -> list[float]:
    """Of two classes, one that is on the margin."""
    settings = Settings.from_query({"dataset": dataset, "kernel": kernel})[0]
    context = FrameContext(settings, dataset_for(settings))
    assert context.fit
    rows = context.solution.roles == "margin" if context.solution else context.fit.support
    return list(context.data.X[rows][0])


def drag(
    page: Page, address: str, source: tuple[str, str], alone: bool = False
) -> tuple[float, float]:
    """Circle a support vector. If `alone`, the 2D view has the whole stage."""
    dataset, kernel = source
    page.goto(f"{address}&dataset={dataset}&kernel={kernel}")
    harness.settle(page)
    if alone:
        for name in ("Edit points", "Enlarge the first view", "Edit points"):
            page.get_by_role("button", name=name).click()
        page.wait_for_timeout(500)
    x, up = harness.pixel(page, *support_vector(dataset, kernel))
    page.mouse.move(x, up)
    page.mouse.down()
    move = free_mouse(page)
    start_counting(page)
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        move(x + 40 * math.sin(3 * elapsed), up + 40 * (1 - math.cos(3 * elapsed)))
        time.sleep(-time.perf_counter() % (1 / RATE))
    flat, lifted = page.evaluate("rates")
    page.mouse.up()
    return flat, lifted


def story(page: Page, address: str) -> float:
    page.goto(address)
    harness.settle(page)
    page.get_by_role("button", name="Play the lift").click()
    start_counting(page)
    return float(page.evaluate("rates")[1])


def main() -> None:
    port = harness.free_port()
    address = f"http://127.0.0.1:{port}/?n=400"
    with harness.listening(harness.streamlit(port), port), harness.chromium() as browser:

        def fresh() -> Page:
            for context in browser.contexts:
                context.close()
            return new_page(browser)

        screen = fresh().evaluate(SCREEN_RATE)
        for source in (RINGS, MOONS):
            alone, (flat, lifted) = (
                drag(fresh(), address, source, True)[0],
                drag(fresh(), address, source),
            )
            print(
                f"{' under '.join(source)}: the 3D view at {lifted:.0f} a second, which is "
                f"{lifted / screen:.0%} of the screen's {screen:.0f}; the 2D view at "
                f"{flat / alone:.2f}x its rate alone ({flat:.0f} against {alone:.0f})"
            )
            four = drag(fresh(), f"{address}&compare=C", source)[0]
            print(
                f"    four panels of Compare at {four / alone:.2f}x that rate ({four:.0f} a second)"
            )
        for source in OTHER_TASKS:
            flat = drag(fresh(), address, source)[0]
            print(f"{' under '.join(source)}: {flat:.0f} a second, of {RATE} moves")
        print(f"the story of the lift at {story(fresh(), address):.0f} a second")


if __name__ == "__main__":
    main()
