"""The app as it is installed, and behind a reverse proxy."""

import base64
import os
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import PHONE, invite
from tests.protocol.test_route import until


@pytest.mark.slow
def test_the_command_from_a_wheel_opens_a_file_and_builds_the_site(visit, tmp_path, monkeypatch):
    source, site, elsewhere = (tmp_path / name for name in ("source", "site", "elsewhere"))
    shutil.copytree(harness.ROOT / "svmviz", source / "svmviz")
    for name in ("pyproject.toml", "requirements.txt", "README.md"):
        shutil.copy(harness.ROOT / name, source)
    build = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        tmp_path,
        source,
    ]
    subprocess.run(build, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    elsewhere.mkdir()
    (elsewhere / "mine.csv").write_text("a,b,kind\n0,0,p\n-1,0.5,p\n3,4,q\n5,4.5,q\n")
    monkeypatch.setenv("PYTHONPATH", str(site))
    port = harness.free_port()
    command = [sys.executable, "-m", "svmviz", "open", "mine.csv", "--port", port, "--no-browser"]
    with harness.listening(command, port, elsewhere):
        tab = visit(f"http://127.0.0.1:{port}/", color_scheme="dark")
        assert tab.margin == pytest.approx(5)
        expect(tab.page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(15, 20, 27)")
    subprocess.run([sys.executable, "-m", "svmviz", "site", "out"], check=True, cwd=elsewhere)
    with harness.static_host(elsewhere / "out") as host:
        assert visit(f"{host.address}?n=40", service_workers="block").margin > 0


@pytest.mark.slow
def test_only_the_lecturer_gets_an_opened_file_and_others_only_the_columns_in_use(
    visit, tmp_path, monkeypatch
):
    rows = ("0,0,p,71.125,Zoltan", "-1,0.5,p,72.125,Yara", "3,4,q,73.125,Xu", "5,4.5,q,74.125,Wim")
    (tmp_path / "grades.csv").write_text("\n".join(["a,b,kind,salary,pupil", *rows]))
    private = re.compile(r"salary|pupil|Zoltan|71\.125")
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo \"$0\" > {opened}' %s")
    port = harness.free_port()
    command = [sys.executable, "-m", "svmviz", "open", tmp_path / "grades.csv", "--port", port]
    options = ["--label", "kind", "--features", "a", "b", "--allow-host", "svm.example"]
    with harness.listening([*command, *options], port):
        home, heard = f"http://127.0.0.1:{port}/", []

        def listen(page):
            page.on("websocket", lambda ws: ws.on("framereceived", lambda m: heard.append(str(m))))

        # To the server, a visitor behind a proxy is no local one.
        proxied = {"extra_http_headers": {"X-Forwarded-For": "198.18.0.9"}}
        other = visit(home, before=listen, **proxied)
        other.more_data().press("Your own data…")
        expect(other.page.get_by_role("dialog")).to_contain_text("Bring a table")
        assert heard and "grades" not in "".join(heard)

        address = until(lambda: opened.exists() and opened.read_text().strip())
        tab = visit(address, **proxied)
        assert tab.margin == pytest.approx(5)
        assert "token" not in tab.page.url
        tab.reload().press("Columns or file…")
        expect(tab.page.get_by_role("dialog")).to_contain_text("5 columns")
        tab.page.keyboard.press("Escape")
        scene = zlib.decompress(base64.urlsafe_b64decode(tab.link().split("scene=")[1] + "=="))
        handout = tab.download("Handout").path().read_text("utf-8")
        packed = re.findall(r'"([A-Za-z0-9+/]{200,}=*)"', handout)
        frames = [zlib.decompress(base64.b64decode(each)[1:]) for each in packed]
        phone = visit(invite(tab), before=listen, **PHONE)
        phone.press("Try it myself")
        expect(phone.page.get_by_text("This copy is yours")).to_be_visible()
        assert frames and '"features":["a","b"]' in scene.decode() and '"X":[[0' in "".join(heard)
        assert not private.search(f"{scene} {handout} {frames} {heard}")


@pytest.mark.slow
def test_the_first_click_counts_during_an_outage_and_after_a_restart(two_points):
    port = harness.free_port()
    with harness.listening(harness.streamlit(port), port):
        tab = two_points(f"http://127.0.0.1:{port}/?dataset=empty&kernel=linear&C=inf")
        tab.page.evaluate(
            """new MutationObserver((changes) => changes.forEach(({addedNodes}) => {
              window.warned ||= [...addedNodes].some((node) => node.matches?.(".stDialog"));
            })).observe(document.body, {childList: true})"""
        )
    tab.page.wait_for_function("window.warned")  # by Streamlit's own dialog
    expect(tab.page.get_by_test_id("stDialog")).to_have_count(0)
    tab.click((0.5, 0))
    with harness.listening(harness.streamlit(port), port):
        tab.expect_points(3)
        tab.press("Clear the canvas")
        tab.expect_points(0)


@pytest.mark.slow
def test_the_documented_nginx_configuration_serves_the_live_stage(
    two_points, visit, tmp_path, monkeypatch
):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx and not os.environ.get("SVMVIZ_REQUIRE_BROWSER"):
        pytest.skip("nginx is not installed.")
    site = re.search(
        r"```nginx\n(.*?)```", (harness.ROOT / "docs/hosting.md").read_text("utf-8"), re.S
    )[1]
    front, first, second = (harness.free_port() for _ in range(3))
    site = site.replace("listen 80;", f"listen 127.0.0.1:{front};")
    site = site.replace(":8501;", f":{first};").replace(":8502;", f":{second};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {tmp_path}/{kind};" for kind in kinds)
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {folders} {site} }}"
    )
    command = [sys.executable, "-m", "svmviz", "--no-browser", "--allow-host", "svm.example.edu"]
    monkeypatch.setenv("STREAMLIT_SERVER_BASE_URL_PATH", "svm")
    with (
        harness.listening([*command, "--port", first], first),
        harness.listening([*command, "--port", second], second),
        harness.listening([nginx, "-e", "stderr", "-c", config], front),
    ):
        for name, status in (("svm.example.edu", 200), ("other.example.edu", 403)):
            with closing(HTTPConnection("127.0.0.1", front, timeout=60)) as proxy:
                proxy.request("GET", "/svm/embed", headers={"Host": name})
                assert proxy.getresponse().status == status
        tab = two_points(f"http://127.0.0.1:{front}/svm/?dataset=empty&kernel=linear&C=inf")
        expect(tab.stage).to_have_attribute("data-transport", "socket")
        tab.drag((1, 0), (0, 0))
        assert tab.margin == pytest.approx(1, abs=0.03)
        assert re.search(rf":{front}/svm/?\?scene=", tab.link())
        assert len(tab.download("Table").path().read_text("utf-8-sig").splitlines()) == 3
        address = invite(tab)
        assert re.search(rf":{front}/svm/r/[0-9a-f]\w{{8}}$", address)
        for _ in range(4):  # each would land on either server by chance
            assert visit(address).margin == pytest.approx(1, abs=0.03)


@pytest.mark.slow
def test_an_old_browser_is_told_so(browser, server):
    with browser.new_context() as context:
        context.add_init_script("delete window.DecompressionStream")
        for address in ("", "embed"):
            page = context.new_page()
            page.goto(server + address)
            expect(page.get_by_text("This browser is too old")).to_be_visible()
