"""From an input to the frame that shows its fit, in Chromium, against the usual demo."""

import itertools
import json
import math
import random
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Browser, Page
from websockets.sync.server import ServerConnection, serve

import svmviz
from benchmarks import harness
from svmviz.data.catalog import generate

RATE, MOVES = 30, 150
USUAL_DEMO = Path(__file__).with_name("usual_demo.py")

# Both timers run from the event's own timestamp to a task queued behind the frame's painting.
BASELINE_TIMER = """() => {
  const chart = () => document.querySelector(".js-plotly-plot"), before = chart().layout.meta;
  let pressed;
  const note = (event) => (pressed = event.timeStamp);
  addEventListener("keydown", note, { once: true, capture: true });
  window.lag = new Promise((resolve) => {
    const look = () => {
      const drawn = chart()?._fullLayout?.meta;
      const fresh = drawn !== undefined && drawn !== before && chart().querySelector(".point");
      if (fresh) setTimeout(() => resolve(performance.now() - pressed));
      else requestAnimationFrame(look);
    };
    look();
  });
}"""
STAGE_TIMER = """
let moved, asked, answered;
window.lags = new Map();
for (const type of ["pointerrawupdate", "pointermove"]) {
  addEventListener(type, (event) => event.buttons && (moved = event.timeStamp), true);
}
window.WebSocket = class extends WebSocket {
  constructor(address, ...rest) {
    super(address, ...rest);
    if (!this.url.endsWith("svmviz-live")) return;
    this.addEventListener("message", () => (answered = asked));
  }
  send(message) {
    if (this.url.endsWith("svmviz-live")) asked = moved;
    super.send(message);
  }
};
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (answered = asked));
  }
  postMessage(message) {
    asked = moved;
    super.postMessage(message);
  }
};
window.watch = (stage) => new MutationObserver(() => {
  const input = answered;
  const note = () => lags.has(input) || lags.set(input, performance.now() - input);
  if (input) requestAnimationFrame(() => setTimeout(note));
}).observe(stage, { attributeFilter: ["data-frame"] });
"""
ECHO_PAGE = """async (address) => {
  document.body.innerHTML = "<canvas width=900 height=500></canvas>";
  const [canvas, socket] = [document.querySelector("canvas"), new WebSocket(address)];
  await new Promise((resolve) => (socket.onopen = resolve));
  addEventListener("pointerrawupdate", ({ x, y }) => socket.send(JSON.stringify([x, y])));
  socket.onmessage = ({ data }) => {
    canvas.getContext("2d").fillRect(...JSON.parse(data), 4, 4);
    canvas.dataset.frame = data;
  };
  watch(canvas);
}"""


def baseline_lag(page: Page, address: str) -> float:
    page.goto(address)
    page.wait_for_selector(".js-plotly-plot .point", timeout=90_000)
    page.get_by_role("slider").focus()
    lags = []
    for _ in range(13):
        page.wait_for_timeout(400)
        page.evaluate(BASELINE_TIMER)
        page.keyboard.press("ArrowRight")
        lags.append(page.evaluate("lag"))
    return float(median(lags[3:]))


def free_mouse(page: Page) -> Callable[[float, float], None]:
    """Moves with the button down. Playwright's own wait for a screen frame, as no hand does."""
    assert page.context.browser
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    devtools = page.context.browser.new_browser_cdp_session()
    session = devtools.send("Target.attachToTarget", {"targetId": target["targetId"]})
    ids = itertools.count()

    def move(x: float, y: float) -> None:
        event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        message = {"id": next(ids), "method": "Input.dispatchMouseEvent", "params": event}
        devtools.send("Target.sendMessageToTarget", session | {"message": json.dumps(message)})

    return move


def drag(page: Page, path: Callable[[int], tuple[float, float]]) -> list[float]:
    """The lag of each fit that is drawn. The moves come at irregular times, or they would lock to
    the screen's frames."""
    move, gaps = free_mouse(page), random.Random(0)
    page.mouse.move(*path(0))
    page.mouse.down()
    page.mouse.move(*path(1))
    page.wait_for_timeout(200)
    page.evaluate("lags.clear()")
    due = time.perf_counter()
    for step in range(MOVES):
        due += gaps.uniform(0.4, 1.6) / RATE
        time.sleep(max(0, due - time.perf_counter()))
        move(*path(step + 2))
    page.wait_for_timeout(150)
    lags: list[float] = page.evaluate("[...lags.values()]")
    page.mouse.up()
    return lags


def circle(x: float, y: float) -> Callable[[int], tuple[float, float]]:
    return lambda k: (x + 60 * math.sin(k / 10), y + 60 * (1 - math.cos(k / 10)))


def echo_lag(page: Page) -> float:
    """The least that any server could give: no fit, no geometry, and one square to paint."""

    def echo(socket: ServerConnection) -> None:
        for message in socket:
            socket.send(message)

    with serve(echo, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.evaluate(f"() => {{{STAGE_TIMER}}}")
        page.evaluate(ECHO_PAGE, f"ws://127.0.0.1:{server.socket.getsockname()[1]}/svmviz-live")
        return mean(drag(page, circle(300, 200)))


def open_stage(page: Page, address: str, n: int) -> None:
    page.add_init_script(STAGE_TIMER)
    page.goto(f"{address}?dataset=moons&noise=0.25&kernel=rbf&n={n}")
    harness.settle(page)
    page.locator(harness.STAGE).evaluate("stage => watch(stage)")


def stage_lags(page: Page, n: int) -> dict[str, list[float]]:
    page.wait_for_timeout(1500)
    X, y = generate("moons", n, noise=0.25)
    solution = svmviz.fit(X, y, kernel="rbf")
    x, up = harness.pixel(page, *X[solution.roles == "margin"][0])
    point = drag(page, circle(x, up))
    harness.settle(page)
    page.wait_for_timeout(1500)
    box = page.get_by_role("slider", name=re.compile("^C")).bounding_box()
    assert box
    left, width, middle = box["x"], box["width"], box["y"] + box["height"] / 2
    # To and fro over C from 0.1 to 10, which is the baseline's range.
    slider = drag(page, lambda k: (left + width * (2 + abs((k + 20) % 80 - 40) / 20) / 7, middle))
    return {"point": point, "slider": slider}


def new_page(browser: Browser, phone: bool = False) -> Page:
    width, height = (390, 844) if phone else (1280, 720)
    return browser.new_page(viewport={"width": width, "height": height})


def compare(browser: Browser, ours: int, usual: int, n: int) -> None:
    with new_page(browser) as page:
        base = baseline_lag(page, f"http://127.0.0.1:{usual}/?n={n}")
    with new_page(browser) as page:
        open_stage(page, f"http://127.0.0.1:{ours}/", n)
        results = stage_lags(page, n)
    for what, lags in results.items():
        lag, share = mean(lags), len(lags) / MOVES
        print(
            f"{n:>5} points, {what:<6} {base / lag:5.1f}x quicker "
            f"({lag:.0f} ms against {base:.0f} ms), a drawn fit for {share:.0%} of the moves"
        )


def main() -> None:
    ours, usual = harness.free_port(), harness.free_port()
    demo = harness.streamlit(usual, USUAL_DEMO)
    with (
        harness.listening(harness.streamlit(ours), ours),
        harness.listening(demo, usual),
        harness.chromium() as browser,
    ):
        for n in (400, 2000):
            compare(browser, ours, usual, n)
        with new_page(browser) as page:
            page.goto(f"http://127.0.0.1:{ours}/_stcore/health")
            print(f"an echo takes {echo_lag(page):.0f} ms")


if __name__ == "__main__":
    main()
