"""This checkout against a release, in alternating runs: the app's lag, and the site on a phone."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from benchmarks import harness, rates
from benchmarks.drag import new_page, open_stage, stage_lags
from benchmarks.site import megabytes, renderer, seconds_until, slowed

RELEASE = "6488c86"
RUNS = int(os.environ.get("RUNS", 3))
NETWORK = 10e6 / 8  # bytes a second
Builds = Mapping[str, str]  # the address of each
Measure = Callable[[str], Mapping[str, list[float]]]


@contextmanager
def checkouts() -> Iterator[dict[str, Path]]:
    """The release's folder also has the one library that only it needs."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=harness.ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
        install = ["pip", "install", "--quiet", "--no-deps", "--target", folder, "latex2mathml"]
        subprocess.run([sys.executable, "-m", *install], check=True)
        yield {"release": Path(folder), "now": harness.ROOT}


def alternating(title: str, builds: Builds, measure: Measure, unit: str = "ms") -> None:
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run in range(RUNS):
        for name in sorted(builds, reverse=bool(run % 2)):
            for what, values in measure(builds[name]).items():
                found[what][name] += values
    for what, of in found.items():
        (now, now_90), (old, old_90) = (
            (np.mean(of[name]), np.percentile(of[name], 90)) for name in ("now", "release")
        )
        print(
            f"{title}, {what}: {now / old:.2f}x; mean {now:.3g} against {old:.3g} {unit}, "
            f"90th percentile {now_90:.3g} against {old_90:.3g}",
            flush=True,
        )


def app(browser: Browser, folders: Mapping[str, Path]) -> None:
    def lags(address: str, n: int) -> Mapping[str, list[float]]:
        with new_page(browser) as page:
            open_stage(page, address, n)
            return stage_lags(page, n)

    def lifted(address: str) -> Mapping[str, list[float]]:
        with new_page(browser) as page:
            screen = page.evaluate(rates.SCREEN_RATE)
            return {
                " under ".join(source): [
                    100 * rates.drag(page, f"{address}?n=400", source)[1] / screen
                ]
                for source in (rates.RINGS, rates.MOONS)
            }

    with ExitStack() as servers:
        builds = {}
        for name, folder in folders.items():
            command = harness.streamlit(port := harness.free_port(), folder / "app.py")
            servers.enter_context(
                harness.listening(["env", f"PYTHONPATH={folder}", *command], port, folder)
            )
            builds[name] = f"http://127.0.0.1:{port}/"
        alternating("the app, 400 points", builds, lambda address: lags(address, 400))
        alternating("the app, 2,000 points", builds, lambda address: lags(address, 2000))
        alternating("new 3D pictures", builds, lifted, "% of the screen's frames")


def site(browser: Browser, folders: Mapping[str, Path]) -> None:
    def on_a_phone(address: str) -> Mapping[str, list[float]]:
        with new_page(browser, phone=True) as page:
            open_stage(page, address, 400)
            page.wait_for_function("navigator.serviceWorker.controller")
            with slowed(renderer(browser)):
                found = {f"slowed, {what} (ms)": x for what, x in stage_lags(page, 400).items()}
            return found | {"memory (MB)": [megabytes(browser)]}

    def first_picture(address: str) -> Mapping[str, list[float]]:
        with new_page(browser, phone=True) as page:
            start = time.perf_counter()
            page.goto(f"{address}?lesson=margin", wait_until="commit")
            page.wait_for_selector(f"{harness.STAGE}[data-frame]", timeout=90_000)
            return {"until its picture": [time.perf_counter() - start]}

    with ExitStack() as stack:
        quick, slow = {}, {}
        for name, folder in folders.items():
            out = Path(stack.enter_context(tempfile.TemporaryDirectory()), "site")
            command = [sys.executable, "-m", "svmviz", "site", str(out)]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            host = stack.enter_context(harness.static_host(out))
            quick[name] = host.address
            slow[name] = stack.enter_context(harness.static_host(out, NETWORK)).address
            with new_page(browser, phone=True) as page:
                page.add_init_script("navigator.serviceWorker.register = async () => {}")
                seconds_until(page, f"{host.address}index.html", "[data-live]")
            sent = ((out / path[1:]).read_bytes() for path, _ in host.sent if "plotly-" not in path)
            size = sum(len(gzip.compress(each)) for each in sent)
            print(f"{name}: {size / 1e6:.2f} MB compressed until live", flush=True)
        alternating("a lesson's link at 10 Mbit/s", slow, first_picture, "s")
        alternating("the site on a phone", quick, on_a_phone, "")


def main() -> None:
    with checkouts() as folders, harness.chromium() as browser:
        for part in (app, site):
            if os.environ.get("PART", part.__name__) == part.__name__:
                part(browser, folders)


if __name__ == "__main__":
    main()
