"""The static site: how soon it is live, and its lag against the app's, also on a slow device."""

import gzip
import multiprocessing
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

import psutil
from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.drag import USUAL_DEMO, baseline_lag, new_page, open_stage, stage_lags
from svmviz.site.build import build

SLOWER = 4
PERIOD = 0.002  # seconds in which a slowed process runs once and is stopped once
# The milliseconds of one loop in the page, and then in a worker.
TIMED_LOOPS = """async () => {
  const loop = () => {
    const start = performance.now();
    for (let k = 0; k < 1e8; k++) if (Math.sqrt(k) < 0) return 0;
    return performance.now() - start;
  };
  const inPage = loop();
  const worker = new Worker(URL.createObjectURL(new Blob([`postMessage((${loop})())`])));
  const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
  return [inPage, data];
}"""


def renderer(browser: Browser) -> psutil.Process:
    """The process of the one open page, which also runs its worker."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [each for each in found if each["type"] == "renderer"]
    return psutil.Process(max(pages, key=lambda each: each["cpuTime"])["id"])


def megabytes(browser: Browser) -> float:
    """The page's own memory, with its worker's, after a collection of garbage."""
    page = browser.contexts[0].pages[0]
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    return float(renderer(browser).memory_full_info().uss / 1e6)


def throttle(pid: int) -> None:
    process = psutil.Process(pid)
    while True:
        process.resume()
        start = time.perf_counter()
        time.sleep(PERIOD / SLOWER)
        process.suspend()
        time.sleep((SLOWER - 1) * (time.perf_counter() - start))


@contextmanager
def slowed(process: psutil.Process) -> Iterator[None]:
    """Chromium's own throttling leaves workers alone, so this stops the whole process in turns."""
    throttler = multiprocessing.get_context("spawn").Process(target=throttle, args=(process.pid,))
    throttler.start()
    try:
        while process.status() != psutil.STATUS_STOPPED and throttler.is_alive():
            time.sleep(0.05)
        yield
    finally:
        throttler.kill()
        throttler.join()
        process.resume()


def seconds_until(page: Page, address: str, selector: str) -> tuple[float, float]:
    """Those until the first picture, and until the stage also matches this selector."""
    start = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_selector(f"{harness.STAGE}[data-frame]")
    first = time.perf_counter() - start
    page.wait_for_selector(harness.STAGE + selector, timeout=90_000)
    return first, time.perf_counter() - start


def start(browser: Browser, host: harness.StaticHost, folder: Path, app: str) -> None:
    with new_page(browser) as page:
        ours = seconds_until(page, app, "")[0]
    with new_page(browser) as page:
        page.add_init_script("navigator.serviceWorker.register = async () => {}")
        first, live = seconds_until(page, f"{host.address}index.html", "[data-live]")
        sent = [(folder / path[1:]).read_bytes() for path, _ in host.sent if "/plotly-" not in path]
    print(
        f"the first picture after {first:.1f} s, and live after {live:.1f} s, which is "
        f"{live / ours:.1f}x the app's {ours:.1f} s; {sum(map(len, sent)) / 1e6:.1f} MB so far, "
        f"or {sum(len(gzip.compress(each)) for each in sent) / 1e6:.1f} MB compressed"
    )


def against_the_app(browser: Browser, site: str, app: str, n: int) -> None:
    with new_page(browser) as page:
        open_stage(page, app, n)
        served, usual = stage_lags(page, n), megabytes(browser)
    with new_page(browser) as page:
        open_stage(page, site, n)
        page.wait_for_function("navigator.serviceWorker.controller")
        for what, lags in stage_lags(page, n).items():
            lag, base = mean(lags), mean(served[what])
            print(f"{n:>5} points, {what:<6} {lag / base:.2f}x ({lag:.0f} against {base:.0f} ms)")
        print(f"      its process has {megabytes(browser):.0f} MB, and the app's {usual:.0f} MB")


def on_a_slow_device(browser: Browser, site: str, usual: str) -> None:
    with new_page(browser) as page:
        base = baseline_lag(page, f"{usual}?n=400")
    with new_page(browser) as page:
        open_stage(page, site, 400)
        page.wait_for_function("navigator.serviceWorker.controller")
        quick = page.evaluate(TIMED_LOOPS)
        with slowed(renderer(browser)):
            slow, lags = page.evaluate(TIMED_LOOPS), stage_lags(page, 400)
    print(
        f"slowed {slow[0] / quick[0]:.1f}x in the page, and {slow[1] / quick[1]:.1f}x in a worker:"
    )
    for what, lag in ((what, mean(each)) for what, each in lags.items()):
        print(f"  {what:<6} {base / lag:.1f}x quicker than usual ({lag:.0f} against {base:.0f} ms)")


def main() -> None:
    ours, usual = harness.free_port(), harness.free_port()
    app = f"http://127.0.0.1:{ours}/"
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.static_host(Path(folder)) as host,
        harness.listening(harness.streamlit(ours), ours),
        harness.listening(harness.streamlit(usual, USUAL_DEMO), usual),
        harness.chromium() as browser,
    ):
        build(Path(folder))
        start(browser, host, Path(folder), app)
        for n in (400, 2000):
            against_the_app(browser, host.address, app, n)
        on_a_slow_device(browser, host.address, f"http://127.0.0.1:{usual}/")


if __name__ == "__main__":
    main()
