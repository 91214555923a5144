"""The memory of a page with ten live figures, against that of a page with one."""

import tempfile
from html import escape
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import harness
from benchmarks.drag import new_page
from benchmarks.site import megabytes
from svmviz.site.build import build

ADDRESSES = [
    f"dataset={name}&kernel={kernel}"
    for name in ("moons", "rings", "overlapping", "spirals", "xor")
    for kernel in ("rbf", "lift")
]


def memory_with(browser: Browser, folder: Path, home: str, count: int) -> float:
    tags = (f'<svm-figure address="{escape(each)}"></svm-figure>' for each in ADDRESSES[:count])
    script = '<!doctype html><script type="module" src="svmviz.js"></script>'
    (folder / f"{count}.html").write_text(script + "".join(tags))
    with new_page(browser) as page:
        page.goto(f"{home}{count}.html")
        for figure in page.locator("svm-figure").all():
            figure.scroll_into_view_if_needed()
            figure.locator(f"{harness.STAGE}[data-live]").wait_for(timeout=90_000)
            page.wait_for_timeout(500)
        page.wait_for_timeout(3000)
        return megabytes(browser)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        harness.static_host(Path(folder)) as host,
        harness.chromium() as browser,
    ):
        build(Path(folder))
        one, ten = (memory_with(browser, Path(folder), host.address, count) for count in (1, 10))
    print(f"ten figures take {ten / one:.2f}x the memory of one ({ten:.0f} against {one:.0f} MB)")


if __name__ == "__main__":
    main()
