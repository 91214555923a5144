"""In a browser: the bytes of a visit and of a drag, and the memory that uploads leave behind."""

import base64
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import harness
from benchmarks.memory import resident
from svmviz.data.catalog import generate

SCENES = {"rings": "lift", "moons": "rbf"}
# On loopback the stage asks for uncompressed replies, which no visitor on a network gets.
FROM_AFAR = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (message) {
  const ours = this.url.endsWith("svmviz-live");
  send.call(this, ours ? JSON.stringify({ ...JSON.parse(message), near: false }) : message);
};
"""


class Traffic:
    def __init__(self, page: Page) -> None:
        self.received = 0
        self.up: list[int] = []
        self.down: list[int] = []
        self._drafts: set[str] = set()  # the sockets that wait for one
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.on("Network.loadingFinished", self._on_file)
        devtools.on("Network.webSocketFrameSent", self._on_request)
        devtools.on("Network.webSocketFrameReceived", self._on_reply)

    def _on_file(self, event: dict[str, Any]) -> None:
        self.received += event["encodedDataLength"]

    def _on_request(self, event: dict[str, Any]) -> None:
        text = event["response"]["payloadData"]
        if event["response"]["opcode"] == 1 and json.loads(text).get("draft"):
            self.up.append(len(text.encode()))
            self._drafts.add(event["requestId"])

    def _on_reply(self, event: dict[str, Any]) -> None:
        text, binary = event["response"]["payloadData"], event["response"]["opcode"] == 2
        size = len(base64.b64decode(text) if binary else text.encode())
        self.received += size
        if event["requestId"] in self._drafts:
            self._drafts.remove(event["requestId"])
            self.down.append(size)


def count_bytes(browser: Browser, address: str) -> None:
    page = browser.new_page()
    page.add_init_script(FROM_AFAR)
    traffic = Traffic(page)
    for visit in ("a first visit", "a second visit"):
        traffic.received = 0
        page.goto(address)
        harness.settle(page)
        print(f"{visit}: {traffic.received / 1e3:,.0f} kB")
    for dataset, kernel in SCENES.items():
        page.goto(f"{address}?dataset={dataset}&kernel={kernel}&n=400&noise=0.2&seed=0")
        harness.settle(page)
        traffic.up, traffic.down = [], []
        x, y = harness.pixel(page, *generate(dataset, 400, 0.2, 0)[0][0])
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 60, y + 40, steps=20)
        page.mouse.up()
        harness.settle(page)
        print(
            f"a drag frame of {dataset} under {kernel}: at most {max(traffic.up)} bytes up and "
            f"{max(traffic.down):,} down, of {len(traffic.down)} frames"
        )
    page.close()


def table(seed: int) -> bytes:
    """About 19 MB."""
    rows = np.random.default_rng(seed).uniform(1, 9, (95_000, 22))
    lines = (("%.6f," * 22) % tuple(row) + "ab"[int(row[0] > 5)] for row in rows.tolist())
    return "\n".join([",".join(f"x{k}" for k in range(22)) + ",label", *lines]).encode()


def upload(browser: Browser, address: str, content: bytes) -> None:
    page = browser.new_page()
    page.goto(address)
    page.get_by_role("button", name="More data and options").click()
    page.get_by_role("button", name="Your own data…").click()
    with TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        file.write_bytes(content)
        page.locator(".sv-chooser input").set_input_files(file)
        page.locator(".sv-preview table").wait_for(timeout=60_000)
    page.close()


def weigh_uploads(browser: Browser, address: str, pid: int) -> None:
    upload(browser, address, b"x,y,label\n1,2,a\n3,4,b")  # all code is loaded after this
    before = resident(pid)
    for seed in (0, 1):
        upload(browser, address, table(seed))
    time.sleep(3)
    after = resident(pid)
    print(f"after two uploads: {after / before:.2f}x ({after:.0f} MB against {before:.0f} MB)")


def main() -> None:
    port = harness.free_port()
    command = harness.streamlit(port)
    with harness.listening(command, port) as pid, harness.chromium() as browser:
        count_bytes(browser, f"http://127.0.0.1:{port}/")
        weigh_uploads(browser, f"http://127.0.0.1:{port}/", pid)


if __name__ == "__main__":
    main()
