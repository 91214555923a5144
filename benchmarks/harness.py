"""A server on loopback and a real Chromium, for the benchmarks, the pictures and the tests."""

import json
import math
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
# The one other host that a browser may reach: a network namespace that a test makes. Under the
# name `class.localhost` it stands for a lecturer's own computer.
HALL = "198.18.77.2"
QUIET = (
    *("--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--no-proxy-server",
    # The address bar's pop-ups cost each new profile a second. This list replaces Playwright's.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,"
    "SpareRendererForSitePerProcess,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,"
    "NetworkTimeServiceQuerying,PreconnectToSearch",
    f"--host-resolver-rules=MAP class.localhost {HALL}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, "
    f"EXCLUDE {HALL}",
)
STAGE, LIFT = '[data-testid="stage"]', '[data-testid="lift"]'


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def listening(
    command: Sequence[object], port: int, cwd: Path = ROOT, host: str = "127.0.0.1"
) -> Iterator[int]:
    """Run a server for as long as the block lasts. Gives its process id once it is up."""
    process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 90
        while True:
            with socket.socket() as probe:
                if probe.connect_ex((host, port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start: {command}")
            time.sleep(0.1)
        yield process.pid
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class StaticHost(ThreadingHTTPServer):
    """It sends files as they are, at up to `rate` bytes a second in all. `sent` has the path and
    the size of each."""

    request_queue_size = 64

    def __init__(self, folder: Path, rate: float = math.inf) -> None:
        sent: list[tuple[str, int]] = []
        wire = threading.Lock()

        class Handler(SimpleHTTPRequestHandler):
            def copyfile(self, source: Any, outputfile: Any) -> None:
                size = 0
                with suppress(ConnectionError):  # the visitor has left
                    while packet := source.read(16_384):
                        with wire:
                            time.sleep(len(packet) / rate)
                        size += outputfile.write(packet)
                sent.append((self.path, size))

            def end_headers(self) -> None:
                self.send_header("Access-Control-Allow-Origin", "*")  # as GitHub Pages does
                super().end_headers()

            def log_message(self, *_: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.sent, self.address = sent, f"http://127.0.0.1:{self.server_port}/"


@contextmanager
def static_host(folder: Path, rate: float = math.inf) -> Iterator[StaticHost]:
    with StaticHost(folder, rate) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def streamlit(port: int, script: Path = ROOT / "app.py", *flags: str) -> list[object]:
    """The command that serves a script on loopback."""
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    return [sys.executable, "-m", "streamlit", "run", script, *options, *flags]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one that $CHROMIUM names, or the one on PATH, or else Playwright's own."""
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page, at_rest: bool = True) -> None:
    """Wait until both views show the present state; `at_rest`, until Plotly has drawn it too.

    A page learns of a new size only in its next screen frame, after that frame's poll. So the
    state must hold at three polls in a row."""
    page.wait_for_function(
        """(wait) => {
          const [stage, lift] = wait.views.map((selector) => document.querySelector(selector));
          const still = stage?.dataset.frame && stage.ariaBusy !== "true"
            && !document.querySelector("sv-tex:empty") && document.fonts.status === "loaded"
            && lift.dataset.playing !== "true"
            && (!wait.atRest || !lift.offsetParent || lift.dataset.stale === "false");
          wait.polls = still ? wait.polls + 1 : 0;
          return wait.polls === 3;
        }""",
        arg={"views": [STAGE, LIFT], "atRest": at_rest, "polls": 0},
        timeout=60_000,
    )


def pixel(page: Page, x: float, y: float) -> tuple[float, float]:
    """Where a point of the data's plane is in the window."""
    stage = page.locator(STAGE).first
    plot, corner = json.loads(stage.get_attribute("data-window") or ""), stage.bounding_box()
    assert corner
    (left, bottom), (right, top) = plot["box"]
    return (
        corner["x"] + plot["x"] + plot["width"] * (x - left) / (right - left),
        corner["y"] + plot["y"] + plot["height"] * (top - y) / (top - bottom),
    )
